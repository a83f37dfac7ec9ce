//! The bots of a match, and what they are called.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;

use super::args::Args;
use crate::bot::{AnyBot, Typed, suggestion_for_pair};
use crate::catalog::{Catalog, files};
use crate::cli::output;
use crate::text::{excerpt, printable, shell_word};
use crate::words::{Weights, WordList};

/// The lists are in the same order.
#[derive(Default)]
pub(super) struct Entrants {
    pub bots: Vec<AnyBot>,
    /// What was typed for each.
    pub typed: Vec<String>,
    /// The name of each, with its inputs if it is entered several times.
    pub names: Vec<String>,
    /// What the tables call each.
    pub labels: Vec<String>,
    /// The bot that `--baseline` names.
    pub baseline: Option<usize>,
}

/// What the bots of one match share.
pub(super) struct Surroundings<'a> {
    pub catalog: &'a Catalog,
    pub list: &'a WordList,
    pub weights: Option<&'a Arc<Weights>>,
    pub bar: &'a ProgressBar,
    pub interrupt: &'static AtomicBool,
}

impl Entrants {
    pub fn load(args: &Args, around: &Surroundings) -> Result<Self> {
        let (mut typed, mut found) = (Vec::from_iter(&args.bots), Vec::new());
        for (place, text) in args.bots.iter().enumerate() {
            refuse_unquoted(&args.bots[place..], around.catalog)?;
            found.push(find(text, args, around.catalog)?);
        }
        if let Some(wanted) = &args.baseline
            && !typed.iter().zip(&found).any(|(typed, bot)| may_mean(wanted, typed, bot))
        {
            typed.push(wanted);
            found.push(find(wanted, args, around.catalog)?);
        }

        let mut entrants = Self::default();
        for (typed, entries) in typed.iter().zip(args.inputs.enter(found, around.weights.cloned())?)
        {
            let is_alone = entries.len() == 1;
            for entry in entries {
                let bot = load(entry, args, around)?;
                let inputs = if is_alone { String::new() } else { bot.inputs().label() };
                entrants.names.push(bot.label() + &inputs);
                entrants.labels.push(printable(&format!("{typed}{inputs}")).into_owned());
                entrants.typed.push((*typed).clone());
                entrants.bots.push(bot);
            }
        }
        entrants.baseline = args.baseline.as_ref().map(|it| entrants.place_of(it)).transpose()?;
        entrants.shorten_labels();
        Ok(entrants)
    }

    /// The bot that was typed so or, failing that, is called so.
    fn place_of(&self, wanted: &str) -> Result<usize> {
        let places = |names: &[String], wanted: &str| -> Vec<usize> {
            (0..names.len()).filter(|&bot| names[bot] == wanted).collect()
        };
        let typed = places(&self.labels, &printable(wanted)).pop();
        match (typed, &places(&self.names, wanted)[..]) {
            (Some(bot), _) | (None, &[bot]) => Ok(bot),
            (None, []) => bail!("give --baseline one entry: {}", self.labels.join(", ")),
            _ => bail!(
                "several bots are called {}; give --baseline one of them as it was typed",
                excerpt(wanted)
            ),
        }
    }

    /// Only bots with the same name go by what was typed for them.
    fn shorten_labels(&mut self) {
        for (label, name) in self.labels.iter_mut().zip(&self.names) {
            if self.names.iter().filter(|other| *other == name).count() == 1 {
                *label = printable(name).into_owned();
            }
        }
    }
}

fn find(typed: &str, args: &Args, catalog: &Catalog) -> Result<Typed> {
    ensure!(
        !(args.csv && files::extension(typed.as_ref()) == "csv"),
        "--csv prints to standard output; to keep the rows, add `> {}`",
        shell_word(typed)
    );
    Typed::find(catalog, typed)
}

/// Whether `wanted` names this bot, or one of its entries as `mine[top=5]` does.
fn may_mean(wanted: &str, typed: &str, bot: &Typed) -> bool {
    let (name, _) = bot.identity();
    let mut rests = [typed, name.as_str()].into_iter().filter_map(|it| wanted.strip_prefix(it));
    rests.any(|rest| rest.is_empty() || rest.starts_with('['))
}

fn load(bot: Typed, args: &Args, around: &Surroundings) -> Result<AnyBot> {
    let bar = around.bar.clone();
    let print = move |line: &str| bar.suspend(|| output::pass_on(line));
    let mut bot = bot.load(args.programs.limits(), print)?;
    if let AnyBot::Program(program) = &mut bot {
        program.set_interrupt(around.interrupt);
        around.weights.inspect(|weights| program.set_weights(weights, around.list));
    }
    Ok(bot)
}

/// In `arena python3 bot.py`, with or without `exec:`, the shell has cut one bot in two.
fn refuse_unquoted(bots: &[String], catalog: &Catalog) -> Result<()> {
    if let [program, file, ..] = bots
        && let Some(command) = suggestion_for_pair(catalog, program, file)
    {
        bail!("a program and its arguments are one bot; give it as {command}");
    }
    Ok(())
}
