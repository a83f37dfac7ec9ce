//! Flags that several commands share. Each is added with `#[command(flatten)]`.
//!
//! They have no doc comments, as clap would make one the help of the whole command.

use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::output;
use crate::bots::{BotSpec, Sweep};
use crate::catalog::Kind;
use crate::player::home::{Setting, Settings};
use polydle_core::words::Weights;
use polydle_lua::inputs::ParamValues;
use polydle_solver::{Objective, thread_pool};

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub(crate) struct Jobs {
    /// Use this many threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.jobs.map_or_else(cores, usize::from)
    }

    /// Holds rayon to this many threads wherever it is called outside a pool, from now on.
    pub fn limit_all(&self) {
        // It fails only once the threads have started, and then they stay as they are.
        thread_pool(self.count()).build_global().ok();
    }

    /// Runs `work` with rayon held to this many threads.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let pool = thread_pool(self.count()).build();
        Ok(pool.context("cannot start threads; try a smaller --jobs")?.install(work))
    }
}

/// Parses the name of a kind, other than `except`. Help shows the names for one or for several.
pub(crate) fn kind_parser(
    is_plural: bool,
    except: Option<Kind>,
) -> impl TypedValueParser<Value = Kind> {
    let value = move |kind: Kind| {
        PossibleValue::new(kind.names()[usize::from(is_plural)]).aliases(kind.names())
    };
    let offered = Kind::ALL.into_iter().filter(|&kind| except != Some(kind));
    PossibleValuesParser::new(offered.map(value)).map(move |typed| {
        let found = Kind::ALL.into_iter().find(|&kind| value(kind).matches(&typed, true));
        found.expect("clap has checked the name")
    })
}

#[derive(clap::Args)]
pub(super) struct ByOption {
    /// Judge moves by the number of guesses or by the score [default: the `by` setting]
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = objectives())]
    by: Option<Objective>,
}

pub(super) fn objectives() -> impl TypedValueParser<Value = Objective> {
    let names = PossibleValuesParser::new(Setting::By.choices());
    names.try_map(|name| Settings::objective_named(&name))
}

impl ByOption {
    pub fn or(&self, settings: &Settings) -> Objective {
        self.by.unwrap_or(settings.by)
    }
}

#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct BotInputs {
    /// Set polydle.params.NAME, and enter the bot once for each value
    #[arg(long = "param", value_name = "NAME=A,B,C", help_heading = "Lua bots")]
    params: Vec<ParamValues>,
    /// Give this file to the bot as polydle.data; repeat it to enter the bot with each
    #[arg(long, value_name = "[BOT=]FILE", help_heading = "Lua bots")]
    data: Vec<String>,
}

impl BotInputs {
    pub fn sweep(&self, weights: Option<Arc<Weights>>) -> Sweep<'_> {
        let params = self.params.iter().flat_map(|values| &values.0).collect();
        Sweep { params, data: &self.data, weights, warn: output::warning }
    }

    /// The bot with its inputs, where it plays one game.
    pub fn give(&self, bot: BotSpec, weights: Option<Arc<Weights>>) -> Result<BotSpec> {
        let mut entries = self.sweep(weights).entries(&[bot])?.remove(0);
        ensure!(
            entries.len() == 1,
            "one game takes one value of each --param and one --data; `polydle arena` compares several"
        );
        Ok(entries.remove(0))
    }
}
