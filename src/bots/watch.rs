//! The command that has a bot play a particular game again.

use std::path::Path;

use super::command::PREFIX;
use super::program::Limits;
use crate::catalog::{Catalog, RuleOptions};
use polydle_core::game::Puzzle;
use polydle_core::text::{printable, shell_word};
use polydle_lua::Budget;
use polydle_lua::inputs::Inputs;

/// The flags that a game was played with, as the user typed them.
#[derive(Clone, Copy)]
pub(crate) struct WatchCommand<'a> {
    pub catalog: &'a Catalog,
    pub rules: &'a str,
    pub changes: &'a RuleOptions,
    pub weights: Option<&'a Path>,
    pub limits: Limits,
}

impl WatchCommand<'_> {
    /// `bot` is as it was typed. It and every path go through `show`. Given answers are left out.
    pub fn text(
        &self,
        bot: &str,
        inputs: &Inputs,
        puzzle: &Puzzle,
        show: fn(&str) -> &str,
    ) -> String {
        let flags = self.flags(Some(bot), inputs, Some(puzzle), show);
        format!("polydle play {}{flags}", printable(&shell_word(show(self.rules))))
    }

    /// The flags alone, each after a space.
    pub fn flags(
        &self,
        bot: Option<&str>,
        inputs: &Inputs,
        puzzle: Option<&Puzzle>,
        show: fn(&str) -> &str,
    ) -> String {
        let RuleOptions { words, feedback, boards, guesses, hard, ultra } = self.changes;
        let (seed, deal) = match puzzle {
            Some(Puzzle::Dealt { seed, deal }) => (Some(seed.to_string()), Some(deal.to_string())),
            _ => (None, None),
        };
        let budget = Some(self.catalog.budget).filter(|&budget| budget != Budget::default());
        let weights = self.weights.filter(|_| inputs.weights.is_some());
        let mut flags = vec![
            ("bot", bot.map(|bot| show(bot).to_owned())),
            ("seed", seed),
            ("deal", deal),
            ("words", words.as_deref().map(|list| show(list).to_owned())),
            ("feedback", feedback.as_deref().map(|script| show(script).to_owned())),
            ("boards", boards.map(|boards| boards.to_string())),
            ("guesses", guesses.map(|guesses| guesses.to_string())),
            ("budget", budget.map(|budget| budget.to_string())),
            ("data", inputs.data.as_ref().map(|data| show(&data.path).to_owned())),
            ("weights", weights.map(|path| show(&path.to_string_lossy()).to_owned())),
        ];
        flags.extend(inputs.params.iter().map(|param| ("param", Some(param.to_string()))));
        if bot.is_some_and(|bot| bot.starts_with(PREFIX)) {
            let Limits { retries, move_time, .. } = self.limits;
            let seconds = (move_time != Limits::MOVE_TIME).then_some(move_time.as_secs_f64());
            flags.push(("retries", (retries > 0).then(|| retries.to_string())));
            flags.push(("move-time", seconds.map(|seconds| seconds.to_string())));
        }

        let mut parts = vec![String::new()];
        parts.extend(flags.into_iter().filter_map(|(name, value)| Some(flag(name, &value?))));
        parts.extend(hard.then(|| "--hard".to_owned()));
        parts.extend(ultra.then(|| "--ultra".to_owned()));
        printable(&parts.join(" ")).into_owned()
    }
}

pub(super) fn flag(name: &str, value: &str) -> String {
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{joint}{}", shell_word(value))
}
