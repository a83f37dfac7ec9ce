//! Times reviews: a game of Octordle, games of 999 repeated guesses, and the coach with and without
//! its cache.
//!
//! `cargo bench --bench review`.

use std::error::Error;
use std::fs;
use std::io::{Write, stdout};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

type Outcome<T> = Result<T, Box<dyn Error>>;

const RUNS: usize = 5;
const GAMES_COACHED: usize = 50;
/// Repeats that were each searched anew would take hundreds of times as long as a game.
const MOST_FOR_REPEATS: f64 = 25.0;
const LEAST_GAIN_OF_CACHE: f64 = 10.0;

/// Milliseconds for one run.
fn time(home: &Path, args: &[&str]) -> Outcome<f64> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_polydle"));
    command.args(args).current_dir(home).env("POLYDLE_HOME", home);
    let started = Instant::now();
    let output = command.stdout(Stdio::null()).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(started.elapsed().as_secs_f64() * 1e3)
}

fn median(home: &Path, args: &[&str]) -> Outcome<f64> {
    let mut times = (0..RUNS).map(|_| time(home, args)).collect::<Outcome<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

fn replay(rules: &str, deal: usize, guesses: &[&str], result: &str) -> String {
    let moves: String = (1..).zip(guesses).map(|(turn, word)| format!("{turn} {word}\n")).collect();
    format!("polydle 1\nrules {rules}\nseed bench deal={deal}\n{moves}result {result}\n")
}

fn main() -> Outcome<()> {
    let (folder, mut out) = (tempfile::tempdir()?, stdout());
    let home = folder.path();
    writeln!(out, "Milliseconds, median of {RUNS}.")?;

    let sample = |name| format!("{}/replays/{name}.replay", env!("CARGO_MANIFEST_DIR"));
    let game = median(home, &["review", &sample("octordle")])?;
    let by_score = median(home, &["review", &sample("octordle"), "--by", "score"])?;
    writeln!(out, "Octordle {game:.0}, by score {by_score:.0}; the target is 500")?;
    writeln!(out, "Wordle {:.0}", median(home, &["review", &sample("wordle")])?)?;

    for rules in ["wordle", "octordle"] {
        let text = replay(&format!("{rules} guesses=999"), 0, &["fuzzy"; 999], "lost");
        fs::write(home.join("repeats.replay"), text)?;
        let repeats = median(home, &["review", "repeats.replay"])?;
        let ratio = repeats / game;
        writeln!(
            out,
            "999 repeats of {rules} {repeats:.0}, or {ratio:.1} games; the target is 2000"
        )?;
        assert!(ratio < MOST_FOR_REPEATS, "repeated guesses are searched again");
    }

    let games = (0..GAMES_COACHED)
        .map(|deal| replay("octordle", deal, &["tares", "doily", "chump"], "gave-up"));
    fs::create_dir(home.join("replays"))?;
    fs::write(home.join("replays/games.replay"), games.collect::<Vec<_>>().join("\n"))?;
    let (first, again) = (time(home, &["stats", "--coach"])?, median(home, &["stats", "--coach"])?);
    writeln!(
        out,
        "The coach on {GAMES_COACHED} games of Octordle {first:.0}, and then {again:.0}"
    )?;
    assert!(first / again > LEAST_GAIN_OF_CACHE, "the coach does not use its cache");
    Ok(())
}
