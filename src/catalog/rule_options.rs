//! Changes to a ruleset, which every command that takes one has as flags.

use anyhow::bail;

use super::{Catalog, Setup};
use polydle_core::game::Difficulty;

/// Wordle and most of its family allow five guesses more than they have boards.
pub(super) const USUAL_SPARE_GUESSES: usize = 5;

// Not a doc comment, which clap would make the help of the whole command.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub(crate) struct RuleOptions {
    /// Use this word list, by name or path
    #[arg(long, value_name = "LIST", help_heading = "Rules")]
    pub(crate) words: Option<String>,
    /// Answer guesses by this feedback script, by name or path
    #[arg(long, value_name = "SCRIPT", help_heading = "Rules")]
    pub(crate) feedback: Option<String>,
    /// Use this many boards
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub(crate) boards: Option<usize>,
    /// Allow this many guesses
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub(crate) guesses: Option<usize>,
    /// Keep greens in place, and use every letter found so far; under a feedback script, as --ultra
    #[arg(long, help_heading = "Rules")]
    pub(crate) hard: bool,
    /// Guess only words that could still be an answer
    #[arg(long, conflicts_with = "hard", help_heading = "Rules")]
    pub(crate) ultra: bool,
}

impl RuleOptions {
    /// The ruleset of this name or path, changed as the flags say.
    pub(crate) fn setup(&self, catalog: &Catalog, ruleset: &str) -> anyhow::Result<Setup> {
        self.apply(catalog, catalog.ruleset(ruleset)?)
    }

    pub(crate) fn apply(&self, catalog: &Catalog, mut setup: Setup) -> anyhow::Result<Setup> {
        if let Some(script) = &self.feedback {
            setup.rules.feedback = Some(catalog.feedback(script)?);
        }
        let list = self.words.as_ref().map_or(Ok(setup.list.clone()), |it| catalog.list(it))?;
        let mut setup = catalog.on_list(setup, &list)?;
        let rules = &mut setup.rules;
        rules.boards = self.boards.unwrap_or(rules.boards);
        rules.guesses = self.guesses.unwrap_or(rules.guesses);
        if self.ultra {
            rules.difficulty = Difficulty::Ultra;
        } else if self.hard {
            rules.difficulty = Difficulty::Hard;
        }
        if let Err(fault) = rules.validate() {
            if fault.key() == "guesses" && self.guesses.is_none() {
                bail!("{fault}; try --guesses {}", rules.hand() + USUAL_SPARE_GUESSES);
            }
            bail!(fault);
        }
        Ok(setup)
    }
}
