//! The bots of a match, and what they are called.

use std::sync::atomic::AtomicBool;

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;

use super::args::Args;
use crate::bot::{AnyBot, Typed, suggestion_for_pair};
use crate::catalog::{Catalog, files};
use crate::cli::output;
use crate::text::{excerpt, printable};
use crate::words::{Weights, WordList};

/// The three lists are in the same order.
pub(super) struct Entrants {
    pub bots: Vec<AnyBot>,
    /// What was typed for each.
    pub typed: Vec<String>,
    /// What the tables call each.
    pub labels: Vec<String>,
    /// The bot that `--baseline` names.
    pub baseline: Option<usize>,
}

/// What the bots of one match share.
pub(super) struct Surroundings<'a> {
    pub catalog: &'a Catalog,
    pub list: &'a WordList,
    pub weights: Option<&'a std::sync::Arc<Weights>>,
    pub bar: &'a ProgressBar,
    pub interrupt: &'static AtomicBool,
}

impl Entrants {
    pub fn load(args: &Args, around: &Surroundings) -> Result<Self> {
        let mut entrants = Self { bots: vec![], typed: vec![], labels: vec![], baseline: None };
        for (place, typed) in args.bots.iter().enumerate() {
            refuse_unquoted(&args.bots[place..], around.catalog)?;
            entrants.enter(typed, args, around)?;
        }
        if let Some(wanted) = &args.baseline {
            let known = entrants.find(wanted)?;
            entrants.baseline = Some(known.unwrap_or(entrants.bots.len()));
            if known.is_none() {
                entrants.enter(wanted, args, around)?;
            }
        }
        entrants.tell_apart();
        Ok(entrants)
    }

    fn enter(&mut self, typed: &str, args: &Args, around: &Surroundings) -> Result<()> {
        ensure!(
            !(args.csv && files::extension(typed.as_ref()) == "csv"),
            "--csv prints to standard output; to keep the rows, add `> {}`",
            output::quoted(typed.as_ref())
        );
        let bar = around.bar.clone();
        let print = move |line: &str| bar.suspend(|| output::pass_on(line));
        let mut bot = Typed::find(around.catalog, typed)?.load(args.programs.limits(), print)?;
        if let AnyBot::Program(program) = &mut bot {
            program.set_interrupt(around.interrupt);
            around.weights.inspect(|weights| program.set_weights(weights, around.list));
        }
        self.labels.push(bot.label());
        self.typed.push(typed.to_owned());
        self.bots.push(bot);
        Ok(())
    }

    /// The bot that was typed so or, failing that, is called so.
    fn find(&self, wanted: &str) -> Result<Option<usize>> {
        let places = |names: &[String]| -> Vec<usize> {
            (0..names.len()).filter(|&bot| names[bot] == wanted).collect()
        };
        let typed = places(&self.typed).pop();
        let called = places(&self.labels);
        ensure!(
            typed.is_some() || called.len() < 2,
            "several bots are called {}; give --baseline one of them as it was typed",
            excerpt(wanted)
        );
        Ok(typed.or(called.first().copied()))
    }

    /// Bots with the same label go by what was typed for them.
    fn tell_apart(&mut self) {
        let labels = self.labels.clone();
        for (label, typed) in self.labels.iter_mut().zip(&self.typed) {
            if labels.iter().filter(|other| *other == label).count() > 1 {
                *label = printable(typed).into_owned();
            }
        }
    }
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
