//! Checks one file of each kind.

use std::path::Path;
use std::sync::Arc;

use anyhow::anyhow;

use super::target::Target;
use crate::catalog::files::{self, Limit};
use crate::catalog::{Catalog, CatalogError, Entry, Kind, Origin, Setup};
use crate::cli::bot_command;
use crate::cli::bot_inputs::BotInputs;
use crate::cli::options::RuleOptions;
use crate::game::{Difficulty, Game, Rules};
use crate::home;
use crate::league::Group;
use crate::script::{self, Script};
use crate::solver::{Solver, Tree};
use crate::text::{Fields, Mistake, Mistakes, Source, count, thousands};

/// The ruleset of a tree, and the one that flags change, unless `--rules` names another.
const PLAIN_RULES: &str = "wordle";

/// What a sound file is, or else all that is wrong with it.
type Findings = Result<String, Vec<anyhow::Error>>;

fn only(fault: impl Into<anyhow::Error>) -> Vec<anyhow::Error> {
    vec![fault.into()]
}

pub(super) struct Checker<'a> {
    catalog: &'a Catalog,
    /// The one ruleset to try scripts and trees with, if the user chose one.
    chosen: Option<Setup>,
    /// That ruleset as it was typed, and the changes to it.
    rules: Option<&'a str>,
    changes: &'a RuleOptions,
    inputs: &'a BotInputs,
}

impl<'a> Checker<'a> {
    pub(super) fn new(
        catalog: &'a Catalog,
        rules: Option<&'a str>,
        changes: &'a RuleOptions,
        inputs: &'a BotInputs,
    ) -> anyhow::Result<Self> {
        let is_chosen = rules.is_some() || !changes.is_empty();
        let chosen = is_chosen.then(|| changes.setup(catalog, rules.unwrap_or(PLAIN_RULES)));
        Ok(Self { catalog, chosen: chosen.transpose()?, rules, changes, inputs })
    }

    pub(super) fn check(&self, target: &Target) -> Findings {
        let script = |kind, entry: &Entry| {
            self.script(kind, &self.catalog.script_of(entry).map_err(only)?, &target.label())
        };
        match target {
            Target::Known(entry) => match entry.kind {
                Kind::List => self.list(entry),
                Kind::Ruleset => self.ruleset(entry),
                Kind::Group => {
                    Group::load(self.catalog, entry).map_err(only)?;
                    Ok("a group's rules for its league".to_owned())
                }
                kind => {
                    script(script::Kind::ALL.into_iter().find(|&it| Kind::from(it) == kind), entry)
                }
            },
            Target::Script(path) => script(None, &Entry::at(Kind::Bot, path)),
            Target::Tree(path) => self.tree(path).map_err(only),
            Target::Settings(path) => self.settings(path),
            Target::Program(path, bot) => Err(only(anyhow!(
                "{} is a program; `polydle arena {bot} --games 1` tries it",
                path.display()
            ))),
        }
    }

    fn list(&self, entry: &Entry) -> Findings {
        let list = self.catalog.list_of(entry).map_err(only)?;
        Ok(format!(
            "the word list {}: {} of {} tiles, {} accepted, fingerprint {}",
            list.name(),
            count(list.answers().len(), "answer", "answers"),
            list.length(),
            thousands(list.accepted_count()),
            list.fingerprint(),
        ))
    }

    fn ruleset(&self, entry: &Entry) -> Findings {
        let Setup { rules, list, .. } = self.catalog.setup_of(entry).map_err(|first| {
            // A ruleset with mistakes of its own has not had its list looked at.
            let of_list = self
                .catalog
                .fault_in_list_of(entry)
                .filter(|it| it.to_string() != first.to_string());
            [Some(first), of_list]
                .into_iter()
                .flatten()
                .map(anyhow::Error::from)
                .collect::<Vec<_>>()
        })?;
        if let Err(error) = script::sample_game(&rules, &list) {
            return Err(only(anyhow!("{}: {error}", entry.origin)));
        }
        let (boards, guesses) =
            (count(rules.boards, "board", "boards"), count(rules.guesses, "guess", "guesses"));
        Ok(format!("the ruleset {}: {boards} and {guesses} on {}", rules.name, list.name()))
    }

    /// `typed` is the name or path that finds it.
    fn script(&self, kind: Option<script::Kind>, script: &Script, typed: &str) -> Findings {
        let entries = match kind {
            None | Some(script::Kind::Bot) => {
                self.inputs.enter_scripts(&[script], None).map_err(only)?.concat()
            }
            Some(_) => vec![script.clone()],
        };
        let kind = kind.map_or_else(|| script::Kind::of(&entries[0]), Ok).map_err(only)?;
        // Rules that make no game would pass any bot.
        if let (script::Kind::Bot, Some(Setup { rules, list, .. })) = (kind, &self.chosen) {
            script::sample_game(rules, list).map_err(only)?;
        }
        let trials = self.trials();
        let mut faults = entries.iter().map(|entry| {
            script::check(kind, entry, &trials, &|game| self.command_to_watch(typed, entry, game))
        });
        if let Some(faults) = faults.find(|faults| !faults.is_empty()) {
            return Err(faults.into_iter().map(anyhow::Error::from).collect());
        }
        Ok(match kind {
            script::Kind::Bot => {
                format!("a bot that plays {} legally", count(trials.len(), "ruleset", "rulesets"))
            }
            other => format!("a {}", Kind::from(other).noun()),
        })
    }

    fn command_to_watch(&self, typed: &str, bot: &Script, game: &Game) -> String {
        let Rules { name, difficulty, .. } = game.rules();
        let (hard, ultra) = (*difficulty == Difficulty::Hard, *difficulty == Difficulty::Ultra);
        let changes = RuleOptions { hard, ultra, ..self.changes.clone() };
        bot_command::to_watch(typed, self.rules.unwrap_or(name.as_str()), &changes, game.puzzle())
            + &bot_command::flags(bot.inputs().flags())
    }

    fn trials(&self) -> Vec<(Rules, Arc<Solver>)> {
        let built_in = || {
            let entries = self.catalog.entries(Kind::Ruleset).into_iter();
            let entries = entries.filter(|entry| entry.origin == Origin::BuiltIn);
            entries.filter_map(|entry| self.catalog.standard_ruleset(&entry.name)).collect()
        };
        let setups: Vec<Setup> = self.chosen.clone().map_or_else(built_in, |setup| vec![setup]);
        setups.into_iter().map(|setup| (setup.rules, self.catalog.solver(&setup.list))).collect()
    }

    fn tree(&self, path: &Path) -> anyhow::Result<String> {
        let list = self.chosen.clone().map_or_else(|| self.catalog.ruleset(PLAIN_RULES), Ok)?.list;
        let tree = Tree::parse(&files::read_text(path, Limit::SCRIPT)?, &list)?;
        Ok(format!(
            "a strategy for {} on {}, which has {}: {} guesses in all, at worst {}",
            count(tree.answers(), "word", "words"),
            list.name(),
            count(list.answers().len(), "answer", "answers"),
            thousands(tree.total()),
            tree.worst(),
        ))
    }

    fn settings(&self, path: &Path) -> Findings {
        let source = files::read_text(path, Limit::TOML).map_err(only)?;
        let own = home::check_settings(&source).err();
        let faults: Vec<_> =
            own.into_iter().chain(self.missing_choices(&source)).map(Into::into).collect();
        if faults.is_empty() { Ok("settings".to_owned()) } else { Err(faults) }
    }

    /// The settings that name something which is not installed.
    fn missing_choices(&self, settings: &Source) -> Option<Mistakes> {
        let mut fields = Fields::parse(settings).ok()?;
        let mut missing = |key, load: &dyn Fn(&str) -> Option<CatalogError>| {
            let choice = fields.optional::<String>(key)?;
            let error = load(choice.get_ref()).filter(CatalogError::is_missing)?;
            Some(Mistake::new(choice.span(), error.to_string()))
        };
        let rules = missing("rules", &|name| self.catalog.ruleset(name).err());
        let theme = missing("theme", &|name| self.catalog.script(script::Kind::Theme, name).err());
        let mistakes: Vec<Mistake> = rules.into_iter().chain(theme).collect();
        (!mistakes.is_empty()).then(|| Mistakes::new(settings, mistakes))
    }
}
