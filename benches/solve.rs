//! Times `polydle solve` as a whole process, on one thread and on two, and beside alex1770/wordle.
//!
//! `POLYDLE_REFERENCE` names the folder with `wordle-2021.toml`; without it the list is `en5`.
//! `POLYDLE_PEER` names a built `wordle` program; without it that comparison is left out.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io, thread};

use anyhow::{Context, Result, ensure};
use polydle::{Source, Word, WordList};

/// Each job's arguments, and the peer's for the same work.
const JOBS: [(&str, &str); 4] = [
    ("--opener salet", "-w salet"),
    ("--opener salet --hard", "-w salet -H"),
    ("--opener crane", "-w crane"),
    ("--breadth 10", "-n 10"),
];
const RUNS: usize = 9;
const PAIRS: usize = 41;
const PEER_RUNS: usize = 2;
const LEAST_LEAD: f64 = 3.0;
const MOST_MEGABYTES: u64 = 200;

fn main() -> Result<()> {
    let list_file = match env::var_os("POLYDLE_REFERENCE") {
        Some(folder) => Path::new(&folder).join("wordle-2021.toml"),
        None => Path::new(env!("CARGO_MANIFEST_DIR")).join("words/lists/en5.toml"),
    };
    let folder = tempfile::tempdir()?;
    let peer = env::var_os("POLYDLE_PEER").map(fs::canonicalize).transpose();
    let peer: Option<PathBuf> = peer.context("POLYDLE_PEER names no program")?;
    write_peer_lists(&list_file, folder.path())?;

    let mut out = io::stdout();
    writeln!(out, "{}, best of {RUNS} runs", list_file.display())?;
    for (arguments, peer_arguments) in JOBS {
        let solve = |threads: &str| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_polydle"));
            command.env("POLYDLE_HOME", folder.path()).args(["solve", "--json", "--jobs", threads]);
            command.arg("--words").arg(&list_file).args(arguments.split(' '));
            command
        };
        let (one, printed) = fastest(&mut solve("1"), RUNS)?;
        let gain = gain(&mut solve("1"), &mut solve("2"))?;
        let total = &serde_json::from_str::<serde_json::Value>(&printed)?["total"];
        write!(out, "{arguments:22} total {total}  {:4.0} ms", one * 1000.0)?;
        write!(out, "  {gain:.2}x on two threads")?;
        if let Some(megabytes) = peak_megabytes(&mut solve("1"))? {
            write!(out, "  {megabytes:3} MB")?;
            ensure!(megabytes < MOST_MEGABYTES, "over {MOST_MEGABYTES} MB");
        }
        if let Some(peer) = &peer {
            let mut command = Command::new(peer);
            command.current_dir(folder.path()).args(["-a", "accepted", "-h", "answers"]);
            let (theirs, printed) = fastest(command.args(peer_arguments.split(' ')), PEER_RUNS)?;
            let score =
                printed.lines().find_map(|line| line.strip_prefix("Best first guess score = "));
            let score = score.context("the peer printed no score")?;
            write!(out, "  peer: total {score}, {theirs:.2} s, {:.0}x as long", theirs / one)?;
            ensure!(theirs / one >= LEAST_LEAD, "less than {LEAST_LEAD}x the peer's speed");
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The peer reads a word on each line.
fn write_peer_lists(list_file: &Path, folder: &Path) -> Result<()> {
    let text = fs::read_to_string(list_file).with_context(|| list_file.display().to_string())?;
    let list = WordList::from_toml(&Source::new("list", text))?;
    let line = |word: Word| format!("{}\n", list.text(word));
    fs::write(
        folder.join("answers"),
        list.answers().iter().copied().map(line).collect::<String>(),
    )?;
    fs::write(folder.join("accepted"), list.accepted().map(line).collect::<String>())?;
    Ok(())
}

/// How many times as fast `two` is: the median over runs in turn, since a machine's speed drifts.
fn gain(one: &mut Command, two: &mut Command) -> Result<f64> {
    let pair = |_| Ok(fastest(one, 1)?.0 / fastest(two, 1)?.0);
    let mut gains = (0..PAIRS).map(pair).collect::<Result<Vec<_>>>()?;
    gains.sort_by(f64::total_cmp);
    Ok(gains[PAIRS / 2])
}

/// The shortest of `runs` runs in seconds, and what the command prints.
fn fastest(command: &mut Command, runs: usize) -> Result<(f64, String)> {
    let (mut shortest, mut printed) = (f64::MAX, Vec::new());
    for _ in 0..runs {
        let started = Instant::now();
        let output = command.output()?;
        shortest = shortest.min(started.elapsed().as_secs_f64());
        ensure!(
            output.status.success(),
            "{command:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        printed = output.stdout;
    }
    Ok((shortest, String::from_utf8(printed)?))
}

/// The most memory that the command holds, on systems that show it under /proc.
fn peak_megabytes(command: &mut Command) -> Result<Option<u64>> {
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kilobytes = line.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok());
        peak = peak.max(kilobytes);
        thread::sleep(Duration::from_millis(1));
    }
    Ok(peak.map(|kilobytes| kilobytes / 1024))
}
