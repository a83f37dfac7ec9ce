//! Flags that several commands share. Each is added with `#[command(flatten)]`.

use std::num::NonZeroUsize;

use anyhow::{Context, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::catalog::{Catalog, Kind, Setup};
use crate::game::Difficulty;
use crate::solver::thread_pool;

/// Wordle and most of its family allow five guesses more than they have boards.
const USUAL_SPARE_GUESSES: usize = 5;

// Plain comments, here and below: clap would make a doc comment the help of the whole command.
// Changes to a ruleset.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub(crate) struct RuleOptions {
    /// Use this word list, by name or path
    #[arg(long, value_name = "LIST", help_heading = "Rules")]
    pub(crate) words: Option<String>,
    /// Use this many boards
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub(crate) boards: Option<usize>,
    /// Allow this many guesses
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub(crate) guesses: Option<usize>,
    /// Keep greens in place, and use every letter found so far
    #[arg(long, help_heading = "Rules")]
    pub(crate) hard: bool,
    /// Guess only words that could still be an answer
    #[arg(long, conflicts_with = "hard", help_heading = "Rules")]
    pub(crate) ultra: bool,
}

impl RuleOptions {
    /// The ruleset of this name or path, changed as the flags say.
    pub(crate) fn setup(&self, catalog: &Catalog, ruleset: &str) -> anyhow::Result<Setup> {
        self.apply(catalog, catalog.ruleset(ruleset)?)
    }

    pub(crate) fn apply(&self, catalog: &Catalog, mut setup: Setup) -> anyhow::Result<Setup> {
        if let Some(list) = &self.words {
            setup.list = catalog.list(list)?;
        }
        let rules = &mut setup.rules;
        rules.boards = self.boards.unwrap_or(rules.boards);
        rules.guesses = self.guesses.unwrap_or(rules.guesses);
        if self.ultra {
            rules.difficulty = Difficulty::Ultra;
        } else if self.hard {
            rules.difficulty = Difficulty::Hard;
        }
        if let Err(fault) = rules.validate() {
            if fault.key() == "guesses" && self.guesses.is_none() {
                bail!("{fault}; try --guesses {}", rules.hand() + USUAL_SPARE_GUESSES);
            }
            bail!(fault);
        }
        Ok(setup)
    }
}

// How many threads to use.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub(crate) struct Jobs {
    /// Use this many threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub(crate) fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.jobs.map_or_else(cores, usize::from)
    }

    /// Holds rayon to this many threads wherever it is called outside a pool, from now on.
    pub(crate) fn limit_all(&self) {
        // It fails only once the threads have started, and then they stay as they are.
        thread_pool(self.count()).build_global().ok();
    }

    /// Runs `work` with rayon held to this many threads.
    pub(crate) fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
        let pool = thread_pool(self.count()).build();
        Ok(pool.context("cannot start threads; try a smaller --jobs")?.install(work))
    }
}

/// Parses an argument that names one of `kinds`. Help shows the first name of each.
pub(crate) fn kind_parser(
    kinds: &'static [(Kind, &[&str])],
) -> impl TypedValueParser<Value = Kind> {
    let value = |names: &[&'static str]| PossibleValue::new(names[0]).aliases(&names[1..]);
    PossibleValuesParser::new(kinds.iter().map(|(_, names)| value(names))).map(move |typed| {
        let found = kinds.iter().find(|(_, names)| value(names).matches(&typed, true));
        found.expect("clap has checked the name").0
    })
}
