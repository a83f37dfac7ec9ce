//! The bots of a match, and what they are called.

use std::path::{Path, is_separator};
use std::sync::Arc;

use anyhow::{Result, bail};

use crate::bots::command::suggestion_for_pair;
use crate::bots::{AnyBot, BotSpec, PREFIX, Recording, Sweep};
use crate::catalog::Catalog;
use polydle_core::text::{excerpt, printable};

/// The lists are in the same order.
#[derive(Default)]
pub struct Entrants {
    pub bots: Vec<AnyBot>,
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
    /// Those that are files of replays have been read as `recordings`.
    pub fn load(
        catalog: &Catalog,
        bots: &[String],
        baseline: Option<&String>,
        recordings: &[Arc<Recording>],
        sweep: &Sweep,
        load: impl Fn(BotSpec) -> Result<AnyBot>,
    ) -> Result<Self> {
        // In `arena python3 bot.py`, with or without `exec:`, the shell has cut one bot in two.
        let joined = bots.windows(2).find_map(|it| suggestion_for_pair(catalog, &it[0], &it[1]));
        if let Some(command) = joined {
            bail!("a program and its arguments are one bot; give it as {command}");
        }
        let is_live = |typed: &&String| recordings.iter().all(|it| it.file != **typed);
        let find = |typed: &String| BotSpec::find(catalog, typed);
        let mut typed = Vec::from_iter(bots);
        let mut found = bots.iter().filter(is_live).map(find).collect::<Result<Vec<_>>>()?;
        if let Some(wanted) = baseline
            && !bots.iter().any(|typed| may_mean(wanted, typed))
            && !found.iter().any(|bot| may_mean(wanted, bot.identity().0.as_str()))
        {
            typed.push(wanted);
            found.extend(baseline.filter(is_live).map(find).transpose()?);
        }

        let (mut entrants, mut long_labels) = (Self::default(), Vec::new());
        let mut live = sweep.entries(&found)?.into_iter();
        for typed in typed {
            let recorded = recordings.iter().filter(|it| it.file == *typed).cloned();
            let mut entries = Vec::from_iter(recorded.map(AnyBot::Recorded));
            if entries.is_empty() {
                entries = live.next().into_iter().flatten().map(&load).collect::<Result<_>>()?;
            }
            let is_alone = entries.len() == 1;
            for bot in entries {
                let inputs = |show| match &bot {
                    _ if is_alone => String::new(),
                    AnyBot::Recorded(it) => format!("[{}]", it.player),
                    _ => bot.inputs().label(show),
                };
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
        let shown = excerpt(wanted);
        match (long_labels.iter().rposition(|label| label == wanted), &called[..]) {
            (Some(bot), _) | (None, &[bot]) => Ok(bot),
            (None, []) => bail!("give --baseline one entry: {}", long_labels.join(", ")),
            _ => bail!(
                "several bots are called {shown}; give --baseline one of them as it was typed"
            ),
        }
    }

    /// Bots with the same label go by what was typed for them, or else by their place in the match.
    fn tell_namesakes_apart(&mut self, long_labels: &[String]) {
        let is_shared = |all: &[String], bot| all.iter().filter(|it| **it == all[bot]).count() > 1;
        let short = self.labels.clone();
        for (bot, long) in long_labels.iter().enumerate().filter(|it| is_shared(&short, it.0)) {
            let (number, is_twin) = (format!(" #{}", bot + 1), is_shared(long_labels, bot));
            let mut words = long.split([' ', ':', '=', ',', '[', '"', '\'']);
            if is_twin || long.contains("..") || words.any(|word| Path::new(word).has_root()) {
                self.labels[bot] += &number;
            } else {
                self.labels[bot] = printable(long).into_owned();
            }
            // In JSON, what was typed tells apart all others.
            self.names[bot].extend(is_twin.then_some(number));
        }
    }
}

/// Whether `wanted` names this bot, or one of its entries as `mine[top=5]` does.
fn may_mean(wanted: &str, bot: &str) -> bool {
    wanted.strip_prefix(bot).is_some_and(|rest| rest.is_empty() || rest.starts_with('['))
}

/// A path or a bot as others may see it: without its folders, or a program's command.
pub fn file_name(typed: &str) -> &str {
    let name = typed.rsplit(is_separator).next().unwrap_or(typed);
    if typed.starts_with(PREFIX) { "exec:…" } else { name }
}
