//! Flags that several commands share. Each is added with `#[command(flatten)]`.
//!
//! They have no doc comments, as clap would make one the help of the whole command.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::output;
use crate::bots::{BotSpec, Limits, Sweep};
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

/// Each kind of file, with its names: that for one, that for several, and any others.
const KINDS: [(Kind, &[&str]); 9] = [
    (Kind::Ruleset, &["ruleset", "rulesets", "rules"]),
    (Kind::List, &["list", "lists", "words"]),
    (Kind::Pack, &["pack", "packs"]),
    (Kind::Bot, &["bot", "bots"]),
    (Kind::Theme, &["theme", "themes"]),
    (Kind::Daily, &["daily", "daily"]),
    (Kind::Score, &["score", "scores"]),
    (Kind::Feedback, &["feedback", "feedback"]),
    (Kind::Group, &["league", "groups", "group"]),
];

/// Parses the name of a kind, other than `except`. Help shows the names for one or for several.
pub(crate) fn kind_parser(
    is_plural: bool,
    except: Option<Kind>,
) -> impl TypedValueParser<Value = Kind> {
    let value =
        move |it: &[&'static str]| PossibleValue::new(it[usize::from(is_plural)]).aliases(it);
    let offered = KINDS.iter().filter(|it| except != Some(it.0));
    PossibleValuesParser::new(offered.map(|(_, names)| value(names))).map(move |typed| {
        let found = KINDS.iter().find(|(_, names)| value(names).matches(&typed, true));
        found.expect("clap has checked the name").0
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

const DEFAULT_MOVE_TIME: f64 = Limits::MOVE_TIME.as_secs_f64();
const HEADING: &str = "Bots given as exec:COMMAND";

#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct ProgramOptions {
    /// Ask again after a refused word, up to this many times in a turn
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = HEADING)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=10_000))]
    retries: u32,
    /// Forfeit the game after waiting this long for an answer
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_MOVE_TIME, help_heading = HEADING)]
    #[arg(value_parser = read_seconds)]
    move_time: f64,
}

impl ProgramOptions {
    pub fn limits(&self) -> Limits {
        let move_time = Duration::from_secs_f64(self.move_time);
        Limits { move_time, retries: self.retries, interrupt: None }
    }
}

fn read_seconds(text: &str) -> Result<f64, &'static str> {
    let is_time = |&seconds: &f64| seconds > 0.0 && Duration::try_from_secs_f64(seconds).is_ok();
    text.parse().ok().filter(is_time).ok_or("give a number of seconds above 0, such as 2.5")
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
