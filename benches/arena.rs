//! Games a second in the arena, beside what a bare Lua state costs, and memory over a long match.
//!
//! `cargo bench --bench arena [-- GAMES]` sets the length of the long match; the default is 200,000.

use std::error::Error;
use std::io::{Write, stdout};
use std::time::Instant;

use polydle::internals::bots::AnyBot;
use polydle::internals::bots::arena::{Deals, Judging, Match};
use polydle::internals::catalog::Catalog;
use polydle_lua::{Bot, Kind};

type Outcome<T> = Result<T, Box<dyn Error>>;

// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Games a second. Each match has its own catalog, so no solver remembers an earlier one.
fn rate(bot: &str, ruleset: &str, games: u64, jobs: usize) -> Outcome<f64> {
    let catalog = Catalog::new(None);
    let setup = catalog.ruleset(ruleset)?;
    let bot = Bot::new(catalog.script(Kind::Bot, bot)?)?;
    let solver = catalog.solver(&setup.list);
    let contest = Match {
        rules: setup.rules,
        solver,
        seed: "bench".parse()?,
        deals: Deals::Run(0..games),
        jobs,
    };
    let started = Instant::now();
    let standings = contest.play(
        &[AnyBot::Script(bot)],
        Judging::default(),
        false,
        &mut |_| Ok(()),
        &|| true,
    )?;
    assert_eq!((standings.games(), standings.tallies[0].forfeits), (games, 0));
    Ok(games as f64 / started.elapsed().as_secs_f64())
}

/// The rate on one thread, and the gain from a second: medians over matches in turn, since a
/// machine's speed drifts.
fn rate_and_gain(bot: &str, ruleset: &str, games: u64) -> Outcome<(f64, f64)> {
    const PAIRS: usize = 7;
    let (mut rates, mut gains) = ([0.0; PAIRS], [0.0; PAIRS]);
    for (one, gain) in rates.iter_mut().zip(&mut gains) {
        *one = rate(bot, ruleset, games, 1)?;
        *gain = rate(bot, ruleset, games, 2)? / *one;
    }
    let median =
        |mut values: [f64; PAIRS]| *values.select_nth_unstable_by(PAIRS / 2, f64::total_cmp).1;
    Ok((median(rates), median(gains)))
}

/// Bare Lua states made and closed in a second.
fn bare_states() -> f64 {
    const STATES: u32 = 10_000;
    let started = Instant::now();
    (0..STATES).for_each(|_| drop(mlua::Lua::new()));
    f64::from(STATES) / started.elapsed().as_secs_f64()
}

/// The most memory that this process has held, in KiB, where the system tells.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.split_whitespace().next()?.parse().ok()
}

fn main() -> Outcome<()> {
    let mut out = stdout();
    let long = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(200_000);

    // First, before any other match has raised the peak.
    rate("first", "wordle", 10_000, 2)?;
    let short = peak_memory();
    rate("first", "wordle", long, 2)?;
    if let Some((short, peak)) = short.zip(peak_memory()) {
        writeln!(out, "peak memory: {short} KiB after 10000 games, {peak} KiB after {long}")?;
        assert!(peak < short + short / 4, "memory grows with the number of games");
    }

    let bare = bare_states();
    writeln!(out, "a bare Lua state: {:.0} µs", 1e6 / bare)?;
    writeln!(out, "bot         rules     games/s  in bare states  two threads")?;
    for (bot, ruleset, games) in [
        ("first", "wordle", 10_000),
        ("first", "octordle", 5_000),
        ("frequency", "wordle", 2_000),
        ("lookahead", "wordle", 1_000),
        ("entropy", "wordle", 5_000),
        ("entropy", "octordle", 2_000),
        ("best", "octordle", 400),
        ("scorer", "octordle", 400),
    ] {
        let (one, gain) = rate_and_gain(bot, ruleset, games)?;
        writeln!(out, "{bot:<11} {ruleset:<8} {one:>8.0} {:>15.1} {gain:>11.2}x", bare / one)?;
    }
    Ok(())
}
