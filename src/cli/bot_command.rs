//! The command that has a bot play a particular game again.

use std::path::Path;

use super::options::RuleOptions;
use crate::bot::AnyBot;
use crate::game::Puzzle;
use crate::script::Budget;
use crate::text::{printable, shell_word};

/// `bot` and `rules` are as the user typed them. Given answers are left for the caller to add.
pub(crate) fn to_watch(bot: &str, rules: &str, changes: &RuleOptions, puzzle: &Puzzle) -> String {
    let RuleOptions { words, boards, guesses, hard, ultra } = changes;
    let (seed, deal) = match puzzle {
        Puzzle::Dealt { seed, deal } => (Some(seed.to_string()), Some(deal.to_string())),
        _ => (None, None),
    };
    let budget = super::BUDGET.get().filter(|&&budget| budget != Budget::default());
    let options = [
        ("bot", Some(bot.to_owned())),
        ("seed", seed),
        ("deal", deal),
        ("words", words.clone()),
        ("boards", boards.map(|boards| boards.to_string())),
        ("guesses", guesses.map(|guesses| guesses.to_string())),
        ("budget", budget.map(Budget::to_string)),
    ];
    let mut parts = vec![format!("polydle play {}", shell_word(rules))];
    parts.extend(options.into_iter().filter_map(|(name, value)| Some(flag(name, &value?))));
    parts.extend(hard.then(|| "--hard".to_owned()));
    parts.extend(ultra.then(|| "--ultra".to_owned()));
    printable(&parts.join(" ")).into_owned()
}

/// What to add to that command, to give a Lua bot the same inputs. `weights` is their file.
pub(crate) fn inputs(bot: &AnyBot, weights: Option<&Path>) -> String {
    let inputs = bot.inputs();
    let weights = weights.filter(|_| bot.has_weights());
    flags(inputs.flags().chain(weights.map(|path| ("weights", path.display().to_string()))))
}

/// Flags with their values, each after a space.
pub(crate) fn flags(flags: impl Iterator<Item = (&'static str, String)>) -> String {
    let text: String = flags.map(|(name, value)| format!(" {}", flag(name, &value))).collect();
    printable(&text).into_owned()
}

fn flag(name: &str, value: &str) -> String {
    let joint = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{joint}{}", shell_word(value))
}
