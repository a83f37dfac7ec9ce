//! `polydle verify` on 100,000 games of Octordle, beside `LC_ALL=C wc -w` on the same file.
//!
//! It compares the CPU time of whole processes, and needs Linux for that and for their memory.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use polydle::internals::catalog::{Catalog, Setup};
use polydle::{Daily, DailyClaim, Game, Header, Puzzle, Record, Seed};

type Outcome<T> = Result<T, Box<dyn Error>>;

const GAMES: u64 = 100_000;
const RUNS: usize = 5;
const TARGET: f64 = 4.0;

/// Who made the file, which decides how much shuffling each game takes.
#[derive(Clone, Copy, Debug)]
enum Kind {
    /// Successive deals of one seed, with no clock.
    Arena,
    /// A seed of its own for each game, with a name and times.
    Random,
    /// Like those, but twenty different dailies for each day.
    Dailies,
}

fn game(setup: &Setup, kind: Kind, number: u64) -> Outcome<Record> {
    let mut header = Header::default();
    let puzzle = match kind {
        Kind::Arena => Puzzle::Dealt { seed: "bench".parse()?, deal: number },
        Kind::Random => {
            Puzzle::Dealt { seed: Seed::from_bytes(u128::from(number).to_le_bytes()), deal: 0 }
        }
        Kind::Dailies => {
            let date = jiff::civil::date(2020, 1, 1) + jiff::Span::new().days(number as i64 / 20);
            let daily = Daily { date, game: number % 20 + 1, league: None };
            header.daily = Some(DailyClaim { daily: daily.clone(), script: None });
            daily.puzzle(&setup.rules.name).ok_or("no daily")?
        }
    };
    let is_timed = !matches!(kind, Kind::Arena);
    header.player = is_timed.then(|| "Player One".parse()).transpose()?;

    let mut record =
        Record::new(Game::new(setup.rules.clone(), setup.list.clone(), puzzle)?, header);
    let answers = setup.list.answers();
    let openers = [7, 131, 1021].map(|step| answers[number as usize * step % answers.len()]);
    let words: Vec<_> = openers.iter().chain(record.game().answers()).copied().collect();
    for (turn, word) in (1..).zip(words) {
        let time = is_timed.then(|| Duration::from_millis(turn * 12_345).into());
        // An opener may have solved the last board.
        record.play(word, time).ok();
    }
    Ok(record)
}

fn write_games(path: &Path, kind: Kind) -> Outcome<()> {
    let setup = Catalog::new(None).ruleset("octordle")?;
    let mut file = BufWriter::new(File::create(path)?);
    for number in 0..GAMES {
        write!(file, "{}", game(&setup, kind, number)?)?;
    }
    Ok(file.flush()?)
}

/// The CPU time of this process's finished children, in the hundredths of a second of `/proc`.
fn children_ticks() -> Outcome<u64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(fields.skip(13).take(2).map(str::parse::<u64>).sum::<Result<_, _>>()?)
}

/// The least CPU time of a few runs.
fn cpu_seconds(command: &mut Command) -> Outcome<f64> {
    let mut least = u64::MAX;
    for _ in 0..RUNS {
        let before = children_ticks()?;
        assert!(command.stdout(Stdio::null()).status()?.success(), "{command:?} failed");
        least = least.min(children_ticks()? - before);
    }
    Ok(least as f64 / 100.0)
}

/// The most that `command` has held after reading `file` once, and then after three more times.
fn peak_memory(command: &mut Command, file: &Path) -> Outcome<[u64; 2]> {
    let mut child = command.arg("-").stdin(Stdio::piped()).stdout(Stdio::null()).spawn()?;
    let mut input = child.stdin.take().ok_or("no pipe")?;
    let mut peak_after = |copies| -> Outcome<u64> {
        for _ in 0..copies {
            io::copy(&mut File::open(file)?, &mut input)?;
        }
        let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        Ok(peak.ok_or("no VmHWM")?.parse()?)
    };
    let peaks = [peak_after(1)?, peak_after(3)?];
    drop(input);
    assert!(child.wait()?.success());
    Ok(peaks)
}

fn main() -> Outcome<()> {
    let mut out = io::stdout();
    if !cfg!(target_os = "linux") {
        return Ok(writeln!(out, "this benchmark reads /proc, so it runs only on Linux")?);
    }
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("games.replay");
    let verify = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_polydle"));
        command.arg("verify").env("POLYDLE_HOME", folder.path());
        command
    };

    let mut worst: f64 = 0.0;
    writeln!(out, "games      MB   wc -w   verify   ratio   with --json")?;
    for kind in [Kind::Arena, Kind::Random, Kind::Dailies] {
        write_games(&file, kind)?;
        let count = cpu_seconds(Command::new("wc").arg("-w").arg(&file).env("LC_ALL", "C"))?;
        let plain = cpu_seconds(verify().arg(&file))?;
        let json = cpu_seconds(verify().arg(&file).arg("--json"))? / count;
        let (name, megabytes) = (format!("{kind:?}"), file.metadata()?.len() / 1_000_000);
        let ratio = plain / count;
        writeln!(
            out,
            "{name:<8} {megabytes:>4} {count:>5.2} s {plain:>6.2} s {ratio:>6.1}x {json:>12.1}x"
        )?;
        worst = worst.max(ratio);
    }
    let [once, longer] = peak_memory(&mut verify(), &file)?;
    writeln!(
        out,
        "peak memory: {once} KiB after {GAMES} games, {longer} KiB after four times as many"
    )?;
    assert!(longer < once + once / 10, "memory grows with the file");
    assert!(worst <= TARGET, "verify takes over {TARGET} times the CPU time of wc");
    Ok(())
}
