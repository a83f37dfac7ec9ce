//! The bots of a match, and what they are called.

use std::path::{Path, is_separator};

use anyhow::{Result, bail};

use crate::bots::{AnyBot, BotSpec, PREFIX, Sweep, suggestion_for_pair};
use crate::catalog::Catalog;
use polydle_core::text::{excerpt, printable};

/// The lists are in the same order.
#[derive(Default)]
pub(crate) struct Entrants {
    pub bots: Vec<AnyBot>,
    /// What was typed for each.
    pub typed: Vec<String>,
    /// The name of each, with its inputs if it is entered several times.
    pub names: Vec<String>,
    /// What the tables call each. No label has a path that starts outside the current folder.
    pub labels: Vec<String>,
    /// The bot that the user chose to compare the others with.
    pub baseline: Option<usize>,
}

impl Entrants {
    /// Finds `bots`, and `baseline` if it is none of them, and has `load` make each entry ready.
    pub fn load(
        catalog: &Catalog,
        bots: &[String],
        baseline: Option<&String>,
        sweep: &Sweep,
        load: impl Fn(BotSpec) -> Result<AnyBot>,
    ) -> Result<Self> {
        // In `arena python3 bot.py`, with or without `exec:`, the shell has cut one bot in two.
        let joined = bots.windows(2).find_map(|it| suggestion_for_pair(catalog, &it[0], &it[1]));
        if let Some(command) = joined {
            bail!("a program and its arguments are one bot; give it as {command}");
        }
        let mut typed = Vec::from_iter(bots);
        let mut found =
            bots.iter().map(|it| BotSpec::find(catalog, it)).collect::<Result<Vec<_>>>()?;
        if let Some(wanted) = baseline
            && !typed.iter().zip(&found).any(|(typed, bot)| may_mean(wanted, typed, bot))
        {
            typed.push(wanted);
            found.push(BotSpec::find(catalog, wanted)?);
        }

        let (mut entrants, mut long_labels) = (Self::default(), Vec::new());
        for (typed, entries) in typed.into_iter().zip(sweep.entries(&found)?) {
            let is_alone = entries.len() == 1;
            for entry in entries {
                let bot = load(entry)?;
                let inputs = |show| if is_alone { String::new() } else { bot.inputs().label(show) };
                long_labels.push(typed.clone() + &inputs(|path| path));
                entrants.names.push(bot.label() + &inputs(|path| path));
                entrants.labels.push(printable(&(bot.label() + &inputs(file_name))).into_owned());
                entrants.typed.push(typed.clone());
                entrants.bots.push(bot);
            }
        }
        entrants.baseline = baseline.map(|it| entrants.place_of(it, &long_labels)).transpose()?;
        entrants.tell_namesakes_apart(&long_labels);
        Ok(entrants)
    }

    /// The bot that was typed so or, failing that, is called so.
    fn place_of(&self, wanted: &str, long_labels: &[String]) -> Result<usize> {
        let is_called = |&bot: &usize| self.names[bot] == wanted || self.labels[bot] == wanted;
        let called = Vec::from_iter((0..self.bots.len()).filter(is_called));
        match (long_labels.iter().rposition(|label| label == wanted), &called[..]) {
            (Some(bot), _) | (None, &[bot]) => Ok(bot),
            (None, []) => bail!("give --baseline one entry: {}", long_labels.join(", ")),
            _ => bail!(
                "several bots are called {}; give --baseline one of them as it was typed",
                excerpt(wanted)
            ),
        }
    }

    /// Bots with the same label go by what was typed for them, or else by their place in the match.
    fn tell_namesakes_apart(&mut self, long_labels: &[String]) {
        let short = self.labels.clone();
        for (place, (label, long)) in self.labels.iter_mut().zip(long_labels).enumerate() {
            if short.iter().filter(|other| *other == label).count() > 1 {
                let mut words = long.split([' ', ':', '=', ',', '[', '"', '\'']);
                *label = match words.any(|word| Path::new(word).has_root() || word.contains("..")) {
                    true => format!("{label} #{}", place + 1),
                    false => printable(long).into_owned(),
                };
            }
        }
    }
}

/// Whether `wanted` names this bot, or one of its entries as `mine[top=5]` does.
fn may_mean(wanted: &str, typed: &str, bot: &BotSpec) -> bool {
    let (name, _) = bot.identity();
    let mut rests = [typed, name.as_str()].into_iter().filter_map(|it| wanted.strip_prefix(it));
    rests.any(|rest| rest.is_empty() || rest.starts_with('['))
}

/// A path or a bot as others may see it: without its folders, or a program's command.
pub(super) fn file_name(typed: &str) -> &str {
    if typed.starts_with(PREFIX) {
        "exec:…"
    } else {
        typed.rsplit(is_separator).next().unwrap_or(typed)
    }
}
