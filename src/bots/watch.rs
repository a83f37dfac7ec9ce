//! The command that has a bot play a particular game again.

use std::path::Path;

use super::{Limits, PREFIX};
use crate::catalog::{Catalog, RuleOptions};
use polydle_core::game::Puzzle;
use polydle_core::text::{printable, shell_word};
use polydle_lua::Budget;
use polydle_lua::inputs::Inputs;

/// The flags that a game was played with, as the user typed them.
#[derive(Clone, Copy)]
pub struct WatchCommand<'a> {
    pub catalog: &'a Catalog,
    pub rules: &'a str,
    pub changes: &'a RuleOptions,
    pub weights: Option<&'a Path>,
    pub limits: Limits,
    /// The bot and every path are shown through this.
    pub show_path: fn(&str) -> &str,
}

impl WatchCommand<'_> {
    /// `bot` is as it was typed. Given answers are left out.
    pub fn text(
        &self,
        verb: &str,
        bot: Option<&str>,
        inputs: &Inputs,
        puzzle: Option<&Puzzle>,
    ) -> String {
        let RuleOptions { words, feedback, boards, guesses, hard, ultra } = self.changes;
        let show = self.show_path;
        let mut parts = vec![format!("polydle {verb}"), shell_word(show(self.rules))];
        let mut add = |name, value: Option<String>| parts.extend(value.map(|it| flag(name, &it)));
        add("bot", bot.map(|bot| show(bot).to_owned()));
        if let Some(Puzzle::Dealt { seed, deal }) = puzzle {
            add("seed", Some(seed.to_string()));
            add("deal", Some(deal.to_string()));
        }
        add("words", words.as_deref().map(|list| show(list).to_owned()));
        add("feedback", feedback.as_deref().map(|script| show(script).to_owned()));
        add("boards", boards.map(|boards| boards.to_string()));
        add("guesses", guesses.map(|guesses| guesses.to_string()));
        let budget = self.catalog.budget;
        add("budget", (budget != Budget::default()).then(|| budget.to_string()));
        add("data", inputs.data.as_ref().map(|data| show(&data.path).to_owned()));
        let weights = self.weights.filter(|_| inputs.weights.is_some());
        add("weights", weights.map(|path| show(&path.to_string_lossy()).to_owned()));
        inputs.params.iter().for_each(|param| add("param", Some(param.to_string())));
        if bot.is_some_and(|bot| bot.starts_with(PREFIX)) {
            let Limits { retries, move_time: time, .. } = self.limits;
            add("retries", (retries > 0).then(|| retries.to_string()));
            let is_usual = time == Limits::DEFAULT.move_time;
            add("move-time", (!is_usual).then(|| time.as_secs_f64().to_string()));
        }
        parts.extend(hard.then(|| "--hard".to_owned()));
        parts.extend(ultra.then(|| "--ultra".to_owned()));
        printable(&parts.join(" ")).into_owned()
    }
}

pub(super) fn flag(name: &str, value: &str) -> String {
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{joint}{}", shell_word(value))
}
