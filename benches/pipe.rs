//! `polydle play --json --no-save` on Wordle: actions for each CPU second, and memory.
//!
//! Each line is sent once the last has been answered, as a program that plays would. It reads the
//! process's own figures, and needs Linux for that.

#[path = "support/process.rs"]
mod process;

use std::error::Error;
use std::io::{BufRead, BufReader, Write, stdout};
use std::process::{Command, Stdio};

const ROUNDS: [u64; 2] = [20_000, 180_000];
const TARGET: f64 = 50_000.0;

fn main() -> Result<(), Box<dyn Error>> {
    let home = tempfile::tempdir()?;
    let mut child = Command::new(env!("CARGO_BIN_EXE_polydle"))
        .args(["play", "wordle", "--json", "--no-save"])
        .env("POLYDLE_HOME", home.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = child.stdin.take().ok_or("no input")?;
    let mut replies = BufReader::new(child.stdout.take().ok_or("no output")?).lines();
    replies.next().transpose()?;

    let (mut actions, mut deal, mut sizes) = (0_u32, 0, Vec::new());
    for games in ROUNDS {
        for _ in 0..games {
            deal += 1;
            let new = format!(r#"{{"action": "new", "seed": "bench", "deal": {deal}}}"#);
            let guess = |word| format!(r#"{{"action": "guess", "word": "{word}"}}"#);
            let guesses = ["aahed", "aargh", "slats", "crows", "humps", "fuzes"].map(guess);
            for line in [new].into_iter().chain(guesses) {
                input.write_all((line + "\n").as_bytes())?;
                let reply = replies.next().ok_or("no reply")??;
                assert!(reply.contains(r#""refused":null"#), "{reply}");
                actions += 1;
            }
        }
        let (rate, size) =
            (f64::from(actions) / process::cpu_seconds(child.id())?, process::peak_mb(child.id())?);
        writeln!(
            stdout(),
            "{actions:>9} actions: {rate:.0} a CPU second (target {TARGET}), {size:.1} MB"
        )?;
        sizes.push(size);
    }
    drop(input);
    child.wait()?;
    let growth = sizes[1] / sizes[0];
    writeln!(stdout(), "ten times the games take {growth:.2} times the memory")?;
    assert!(growth < 1.5, "memory grows with the games played");
    Ok(())
}
