//! What the Python package needs beyond the Rust API. Nothing here is promised.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};
use parking_lot::Mutex;

pub use crate::bots::Function;
pub use crate::caller::Caller;
use crate::catalog::{Catalog, RuleOptions, built_in_look};
use crate::cli;
pub use crate::cli::output::explained;
use crate::player::home::{now, random_seed};
use polydle_core::game::{Difficulty, Game, Puzzle};
use polydle_core::protocol::NewGame;
use polydle_core::replay::{Header, Reader, Record};
use polydle_solver::Solver;
use polydle_view::theme::Manner;
use polydle_view::{Depth, Painter};

/// A ruleset, a list and a feedback script, each by name or path.
pub type Files = (String, Option<String>, Option<String>);

/// Runs the program, and gives its exit status.
pub fn main(args: Vec<OsString>) -> u8 {
    cli::run_with(args)
}

/// Runs one command for `caller`.
pub fn call(args: Vec<OsString>, caller: Caller) -> Caller {
    caller.call(|| _ = cli::run_command(args))
}

/// Says which command line leads to [`main`], since the running program does not.
pub fn set_own_command(words: Vec<OsString>) {
    crate::bots::OWN_COMMAND.set(words).ok();
}

/// A new game, on a random puzzle unless one is `wanted`, and the solver of its list.
pub fn deal(
    files: &Files,
    [boards, guesses]: [Option<usize>; 2],
    difficulty: Option<Difficulty>,
    wanted: &NewGame,
) -> Result<(Record, Arc<Solver>)> {
    with_catalog(|catalog| {
        let options = RuleOptions { boards, guesses, ..lookup(files) };
        let mut setup = options.setup(catalog, &files.0)?;
        setup.rules.difficulty = difficulty.unwrap_or(setup.rules.difficulty);
        let game = if let NewGame { seed: None, deal: None, answers: Some(answers) } = wanted {
            catalog.own_puzzle(setup, answers)?.game()?
        } else {
            let puzzle = match wanted.puzzle(&setup.list)? {
                Some(puzzle) => puzzle,
                None if setup.rules.adversary => Puzzle::Adversary,
                None => Puzzle::Dealt { seed: random_seed()?, deal: 0 },
            };
            setup.game(puzzle)?
        };
        let solver = catalog.solver(game.list().base());
        Ok((record(game), solver))
    })
}

/// Starts the record of a game. Given answers with no time would mean a game played elsewhere.
pub fn record(game: Game) -> Record {
    let started = game.puzzle().is_chosen().then(|| now().timestamp());
    Record::new(game, Header { started, ..Header::default() })
}

/// The game of a replay that was played with `files`, and the solver of its list.
pub fn resume(files: &Files, replay: &str) -> Result<(Record, Arc<Solver>)> {
    with_catalog(|catalog| {
        // This makes known what was given by path. The replay may do without it.
        let found = lookup(files).setup(catalog, &files.0);
        let replay = Reader::new(replay.as_bytes()).next().context("there is no replay")??;
        let report = catalog.verifier().verify(replay);
        if let Some(problem) = report.problem {
            return Err(found.err().unwrap_or(anyhow!("{problem}")));
        }
        let record = report.record.context("the replay stops before its puzzle")?;
        let solver = catalog.solver(record.game().list().base());
        Ok((record, solver))
    })
}

/// Draws in the default theme.
pub fn painter(depth: Depth) -> Painter {
    Painter::new(Ok::<_, String>(built_in_look(Manner::Tiles).into()), depth, built_in_look)
}

fn lookup((_, words, feedback): &Files) -> RuleOptions {
    RuleOptions { words: words.clone(), feedback: feedback.clone(), ..RuleOptions::default() }
}

/// Each file that a catalog keeps once it has read it, with its time and its size.
type Versions = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// One catalog serves the process, so that games share their solver, until one of its files changes.
fn with_catalog<T>(action: impl FnOnce(&Catalog) -> T) -> T {
    static KEPT: Mutex<Option<(Catalog, Versions)>> = Mutex::new(None);
    let versions = |catalog: &Catalog| -> Versions {
        let version = |it: std::fs::Metadata| Some((it.modified().ok()?, it.len()));
        let paths = catalog.cached_paths().into_iter();
        paths.map(|path| (path.clone(), path.metadata().ok().and_then(version))).collect()
    };
    let (mut kept, fresh) = (KEPT.lock(), Catalog::open());
    let is_current = |(catalog, known): &(Catalog, Versions)| {
        catalog.home().ok() == fresh.home().ok() && versions(catalog) == *known
    };
    let catalog = kept.take().filter(is_current).map_or(fresh, |(catalog, _)| catalog);
    let (result, known) = (action(&catalog), versions(&catalog));
    *kept = Some((catalog, known));
    result
}
