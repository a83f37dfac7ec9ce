//! Flags that several commands share. Each is added with `#[command(flatten)]`.

use std::num::NonZeroUsize;

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::catalog::Kind;
use polydle_solver::thread_pool;

// Plain comments: clap would make a doc comment the help of the whole command.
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
