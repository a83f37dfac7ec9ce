//! From start to first frame, and from a last guess to its result, as the games at home pile up,
//! and with a large pack.
//!
//! `cargo bench --bench startup [-- PROGRAM]` times the real program in a pseudo-terminal.

use std::error::Error;
use std::io::{Read, Write, stdout};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use polydle::internals::catalog::Catalog;
use polydle::{Game, Header, Puzzle, Record};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 21;
const GAMES_AT_HOME: [u64; 3] = [0, 1_000, 10_000];

/// Fills a home with won games of Octordle, one a file.
fn fill(home: &Path, games: u64) -> Outcome<()> {
    let setup = Catalog::new(None).ruleset("octordle")?;
    std::fs::create_dir_all(home.join("replays"))?;
    std::fs::write(home.join("settings.toml"), "animation = false\n")?;
    for deal in 0..games {
        let puzzle = Puzzle::Dealt { seed: "bench".parse()?, deal };
        let header = Header {
            started: Some(jiff::Timestamp::from_second(1_700_000_000 + 600 * deal as i64)?),
            ..Header::default()
        };
        let mut record =
            Record::new(Game::new(setup.rules.clone(), setup.list.clone(), puzzle)?, header);
        for word in record.game().answers().to_vec() {
            record.play(word, Some(Duration::from_secs(60).into()))?;
        }
        std::fs::write(
            home.join(format!("replays/2023-11-14-{deal:06}-octordle.replay")),
            record.to_string(),
        )?;
    }
    Ok(())
}

/// Runs the program, and gives the time that the last step took. A step is keys to press, and the
/// text that must then appear. The first is timed from the start of the process.
fn time(program: &str, home: &Path, args: &[&str], steps: &[(&str, &str)]) -> Outcome<Duration> {
    let pair = native_pty_system().openpty(PtySize::default())?;
    let (mut screen, mut keyboard) = (pair.master.try_clone_reader()?, pair.master.take_writer()?);
    let mut command = CommandBuilder::new(program);
    command.args(args);
    command.env("POLYDLE_HOME", home);
    command.env("TERM", "xterm-256color");

    let mut started = Instant::now();
    let mut child = pair.slave.spawn_command(command)?;
    drop(pair.slave);
    let mut taken = Duration::ZERO;
    for (keys, text) in steps {
        keyboard.write_all(keys.as_bytes())?;
        let (mut seen, mut buffer) = (Vec::new(), [0; 1 << 14]);
        while memchr::memmem::find(&seen, text.as_bytes()).is_none() {
            match screen.read(&mut buffer)? {
                0 => {
                    return Err(format!("no {text:?} in {}", String::from_utf8_lossy(&seen)).into());
                }
                length => seen.extend(&buffer[..length]),
            }
        }
        (taken, started) = (started.elapsed(), Instant::now());
    }
    child.kill()?;
    child.wait()?;
    Ok(taken)
}

/// The median of some runs, in milliseconds.
fn median(mut run: impl FnMut() -> Outcome<Duration>) -> Outcome<f64> {
    let mut times = (0..RUNS).map(|_| run()).collect::<Outcome<Vec<_>>>()?;
    times.sort();
    Ok(times[RUNS / 2].as_secs_f64() * 1e3)
}

/// The first frame of a large pack beside that of any game, and the length of its challenges.
fn pack(program: &str) -> Outcome<()> {
    const PUZZLES: usize = 10_000;
    const CLUE: &str = "Whose birthday is it this week?";
    let (home, list) = (tempfile::tempdir()?, Catalog::new(None).ruleset("wordle")?.list);
    let (home, mut out) = (home.path(), stdout());
    let write = |name: &str, answers: &mut dyn Iterator<Item = &str>| {
        let days = jiff::civil::date(2020, 1, 1).series(jiff::Span::new().days(1));
        let puzzle = |(answer, date)| {
            format!("[[puzzle]]\ndate = {date}\nanswers = '{answer}'\nclue = '{CLUE}'\n")
        };
        let puzzles: String = answers.zip(days).map(puzzle).collect();
        std::fs::write(
            home.join(format!("words/packs/{name}.toml")),
            format!("name = '{name}'\n{puzzles}"),
        )
    };
    std::fs::create_dir_all(home.join("words/packs"))?;
    write("large", &mut list.accepted().take(PUZZLES).map(|word| list.text(word)))?;
    let frame = |args| median(|| time(program, home, args, &[("", "first guess")]));
    let (plain, packed) = (frame(&["play", "wordle"])?, frame(&["play", "--pack", "large"])?);
    writeln!(
        out,
        "a pack of {PUZZLES}: {packed:.1}, {:.1} times any game's {plain:.1}",
        packed / plain
    )?;

    let answers = ["plant", "priya", "mum", "christmas", "misunderstanding"];
    write("few", &mut answers.into_iter())?;
    let codes =
        Command::new(program).args(["challenges", "few"]).env("POLYDLE_HOME", home).output()?;
    let codes = String::from_utf8(codes.stdout)?;
    let lengths: Vec<_> =
        codes.lines().filter_map(|line| line.split(' ').next_back()).map(str::len).collect();
    writeln!(
        out,
        "challenges for {answers:?}, with a clue of {}: {lengths:?} characters",
        CLUE.len()
    )?;
    assert!(lengths.len() == answers.len() && lengths.iter().all(|&length| length < 300));
    assert!(
        packed < 100.0_f64.max(10.0 * plain),
        "a large pack opens with a wait that can be seen"
    );
    Ok(())
}

fn main() -> Outcome<()> {
    let named = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let program = named.as_deref().unwrap_or(env!("CARGO_BIN_EXE_polydle"));
    let start = [("", "first guess")];
    let ending = [start[0], ("aahed\r", "12 guesses left"), (":giveup\r", "Played")];

    let mut out = stdout();
    writeln!(out, "Milliseconds, median of {RUNS}. The target for the first frame is 20.")?;
    writeln!(out, "replays  first frame  of a daily  end of a game  stats  once, with no index")?;
    let mut first_frames = Vec::new();
    for games in GAMES_AT_HOME {
        let folder = tempfile::tempdir()?;
        let home = folder.path();
        fill(home, games)?;
        let cold = time(program, home, &[], &start)?.as_secs_f64() * 1e3;
        let first = median(|| time(program, home, &[], &start))?;
        let daily = median(|| time(program, home, &["--daily"], &start))?;
        let end = median(|| time(program, home, &[], &ending))?;
        let stats = median(|| time(program, home, &["stats"], &[("", "Played")]))?;
        writeln!(
            out,
            "{games:>7}  {first:>11.1}  {daily:>10.1}  {end:>13.1}  {stats:>5.1}  {cold:>19.1}"
        )?;
        first_frames.push(first);
    }
    let growth = first_frames[2] / first_frames[1];
    writeln!(out, "ten times the replays make the first frame take {growth:.1} times as long")?;
    assert!(growth < 10.0, "start-up grows faster than the home folder");
    pack(program)
}
