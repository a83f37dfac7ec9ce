//! polydle's own CPU time for each move of an outside bot, beside a bare round trip through pipes.
//!
//! The bot is this program again, which answers at once. It needs Linux for the figures.

#[path = "support/process.rs"]
mod process;

use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write, stdin, stdout};
use std::process::{Command, Stdio};

type Outcome<T> = Result<T, Box<dyn Error>>;

const AS_BOT: &str = "--as-bot";
const TARGET_MICROS: f64 = 30.0;

/// It loses every game, so the observations are as long as they can be.
fn be_the_bot() -> Outcome<()> {
    let mut out = stdout().lock();
    for line in stdin().lock().split(b'\n') {
        if line?.starts_with(br#"{"type":"turn""#) {
            out.write_all(b"aahed\n")?;
        }
    }
    Ok(())
}

/// Microseconds that this process takes to send the bot a line and read its answer.
fn bare_round_trip() -> Outcome<f64> {
    const TRIPS: u32 = 300_000;
    let mut bot = Command::new(std::env::current_exe()?);
    let mut bot = bot.arg(AS_BOT).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = bot.stdin.take().ok_or("no input")?;
    let mut answers = BufReader::new(bot.stdout.take().ok_or("no output")?);
    let before = process::cpu_seconds(std::process::id())?;
    for _ in 0..TRIPS {
        input.write_all(b"{\"type\":\"turn\"}\n")?;
        answers.skip_until(b'\n')?;
    }
    drop(input);
    bot.wait()?;
    Ok((process::cpu_seconds(std::process::id())? - before) * 1e6 / f64::from(TRIPS))
}

/// Microseconds of polydle's CPU time for a move, with dealing and statistics, and of the clock.
fn a_move(rules: &str, games: u32) -> Outcome<(f64, f64)> {
    let (home, own) = (tempfile::tempdir()?, std::env::current_exe()?);
    let bot = format!("exec:{} {AS_BOT}", shlex::try_quote(&own.to_string_lossy())?);
    let mut arena = Command::new(env!("CARGO_BIN_EXE_polydle"))
        .args([
            "arena",
            &bot,
            "--rules",
            rules,
            "--games",
            &games.to_string(),
            "--jobs=1",
            "--json",
        ])
        .env("POLYDLE_HOME", home.path())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut figures = String::new();
    arena.stdout.take().ok_or("no output")?.read_to_string(&mut figures)?;
    let seconds = process::cpu_seconds(arena.id())?;
    assert!(arena.wait()?.success());
    let figures: serde_json::Value = serde_json::from_str(&figures)?;
    let figure = |key| figures[key].as_f64().ok_or(key);
    Ok((seconds * 1e6 / figure("total_guesses")?, figure("seconds_a_move")? * 1e6))
}

fn main() -> Outcome<()> {
    if std::env::args().any(|argument| argument == AS_BOT) {
        return be_the_bot();
    }
    let bare = bare_round_trip()?;
    writeln!(stdout(), "a bare round trip: {bare:.1} µs of CPU time")?;
    for (rules, games) in [("wordle", 50_000), ("octordle", 20_000)] {
        let (cpu, clock) = a_move(rules, games)?;
        writeln!(
            stdout(),
            "{rules}: {cpu:.1} µs of CPU time a move (target {TARGET_MICROS}), or {:.1} round trips; {clock:.1} µs by the clock",
            cpu / bare
        )?;
    }
    Ok(())
}
