//! Finds the mistakes in lists, rulesets, scripts, league files, strategy trees and settings.

mod target;

use std::collections::BTreeMap;

use anyhow::{Error, Result, anyhow, bail};

pub use self::target::Target;
use crate::bots::{BotSpec, Limits, Sweep, WatchCommand};
use crate::catalog::files::{self, Limit};
use crate::catalog::{Catalog, CatalogError, Entry, Kind, Pack, RuleOptions, Setup};
use crate::league::Group;
use crate::player::home;
use polydle_core::game::{Difficulty, Game, Rules};
use polydle_core::text::{Fields, Mistake, Mistakes, Source, count, listed, thousands};
use polydle_lua::{Kind as Hook, Script};
use polydle_solver::Tree;

/// The ruleset of a tree, unless the user chose one.
const USUAL_RULES: &str = "wordle";

/// A feedback script may be meant for one kind of list, so it is sound if it works on any.
fn feedback(script: &Script, setups: &[Setup]) -> Result<String> {
    let lists: BTreeMap<_, _> = setups.iter().map(|it| (it.list.name(), &it.list)).collect();
    let (mut sound, mut faults) = (Vec::new(), Vec::new());
    for (name, list) in lists {
        match polydle_lua::feedback(script, list) {
            Ok(_) => sound.push(name),
            Err(slow) if slow.is_over_budget() || slow.is_timeout() => bail!(slow),
            Err(fault) => faults.push((name, fault)),
        }
    }
    match faults.into_iter().next() {
        None => Ok("a feedback script".to_owned()),
        Some((_, fault)) if sound.is_empty() => bail!(fault),
        Some((other, _)) => {
            Ok(format!("a feedback script for {} only; --words {other} says why", listed(&sound)))
        }
    }
}

pub struct Checker<'a> {
    catalog: &'a Catalog,
    /// The one ruleset to try scripts and trees with, if the user chose one.
    chosen: Option<Setup>,
    /// That ruleset as it was typed, and the changes to it.
    rules: Option<&'a str>,
    changes: &'a RuleOptions,
    sweep: Sweep<'a>,
}

impl<'a> Checker<'a> {
    pub fn new(
        catalog: &'a Catalog,
        rules: Option<&'a str>,
        changes: &'a RuleOptions,
        sweep: Sweep<'a>,
    ) -> Result<Self> {
        let mut chosen = None;
        if rules.is_some() || *changes != RuleOptions::default() {
            let setup = chosen.insert(changes.setup(catalog, rules.unwrap_or(USUAL_RULES))?);
            // Rules that make no game would pass any bot.
            polydle_lua::sample_game(&setup.rules, &setup.list)?;
        }
        Ok(Self { catalog, chosen, rules, changes, sweep })
    }

    /// What a sound file is, or else all that is wrong with it.
    pub fn check(&self, target: &Target) -> Result<String, Vec<Error>> {
        let mut faults = Vec::new();
        let found = self.describe(target, &mut faults).map_err(|fault| faults.insert(0, fault));
        found.ok().filter(|_| faults.is_empty()).ok_or(faults)
    }

    /// What the file is. An error stopped the check, and `faults` gets those that did not.
    fn describe(&self, target: &Target, faults: &mut Vec<Error>) -> Result<String> {
        match target {
            Target::Known(entry) => match entry.kind {
                Kind::List => self.list(entry),
                Kind::Ruleset => self.ruleset(entry, faults),
                Kind::Pack => self.pack(entry),
                Kind::Group => Group::load(self.catalog, entry)
                    .map(|_| "a group's rules for its league".into()),
                kind => self.script(kind.script_kind(), entry, faults),
            },
            Target::Script(path) => self.script(None, &Entry::at(Kind::Bot, path), faults),
            Target::Tree(path) => self.tree(&files::read_text(path, Limit::SCRIPT)?),
            Target::Settings(path) => {
                let source = files::read_text(path, Limit::TOML)?;
                faults.extend(self.missing_choices(&source).map(Error::from));
                home::read_settings(&source, &mut home::Settings::default())?;
                Ok("settings".to_owned())
            }
            Target::Totals(path) => {
                let totals = home::Totals::parse(&files::read_text(path, Limit::TOML)?);
                totals.map_err(|why| anyhow!("{}: {why}", path.display()))?;
                Ok("totals carried in from another site".to_owned())
            }
        }
    }

    fn list(&self, entry: &Entry) -> Result<String> {
        let list = self.catalog.list_of(entry)?;
        Ok(format!(
            "the word list {}: {} of {} tiles, {} accepted, fingerprint {}",
            list.name(),
            count(list.answers().len(), "answer", "answers"),
            list.length(),
            thousands(list.accepted_count()),
            list.fingerprint(),
        ))
    }

    /// An answer that the list lacks is no mistake, but may be a slip.
    fn pack(&self, entry: &Entry) -> Result<String> {
        let Pack { name, puzzles, .. } = self.catalog.pack_of(entry)?;
        let unlisted = puzzles.iter().zip(1..).filter(|(it, _)| it.1.remark().is_some());
        let numbers: Vec<usize> = unlisted.map(|(_, number)| number).collect();
        let lacking = match numbers.len() {
            0 => String::new(),
            1..=10 => format!("; the list lacks an answer of number {}", listed(&numbers)),
            many => format!("; the list lacks an answer of {}", thousands(many)),
        };
        Ok(format!("the pack {name}: {}{lacking}", count(puzzles.len(), "puzzle", "puzzles")))
    }

    fn ruleset(&self, entry: &Entry, faults: &mut Vec<Error>) -> Result<String> {
        let Setup { rules, list, .. } = self.catalog.setup_of(entry).inspect_err(|first| {
            // A ruleset with mistakes of its own has not had its list looked at.
            let of_list = self.catalog.fault_in_list_of(entry);
            faults
                .extend(of_list.filter(|it| it.to_string() != first.to_string()).map(Error::from));
        })?;
        polydle_lua::sample_game(&rules, &list).map_err(|it| anyhow!("{}: {it}", entry.origin))?;
        let boards = count(rules.boards, "board", "boards");
        let guesses = count(rules.guesses, "guess", "guesses");
        let under = rules.feedback.map(|it| format!(", under {}", it.name)).unwrap_or_default();
        Ok(format!("the ruleset {}: {boards} and {guesses} on {}{under}", rules.name, list.name()))
    }

    /// Without a `kind`, the script's hooks tell it.
    fn script(&self, kind: Option<Hook>, entry: &Entry, faults: &mut Vec<Error>) -> Result<String> {
        let script = self.catalog.script_of(entry)?;
        if script.is_tree() {
            return self.tree(script.source());
        }
        let mut entries = vec![BotSpec::Script(script)];
        if matches!(kind, None | Some(Hook::Bot)) {
            entries = self.sweep.entries(&entries)?.remove(0);
        }
        let scripts = Vec::from_iter(entries.iter().filter_map(BotSpec::script));
        let kind = kind.map_or_else(|| Hook::of(scripts[0]), Ok)?;
        let chosen = self.chosen.clone().map(|setup| vec![setup]);
        let setups = chosen.unwrap_or_else(|| self.catalog.built_in_rulesets());
        if kind == Hook::Feedback {
            return feedback(scripts[0], &setups);
        }
        let games = setups.into_iter().map(|it| (it.rules, self.catalog.solver(&it.list)));
        let (games, typed) = (Vec::from_iter(games), Target::Known(entry.clone()).label());
        let check =
            |it| polydle_lua::check(kind, it, &games, &|game| self.command(&typed, it, game));
        let first_wrong = scripts.into_iter().map(check).find(|found| !found.is_empty());
        faults.extend(first_wrong.into_iter().flatten().map(Error::from));
        let rulesets = count(games.len(), "ruleset", "rulesets");
        Ok(match kind {
            Hook::Bot => format!("a bot that plays {rulesets} legally"),
            other => format!("a {}", Kind::from(other).noun()),
        })
    }

    /// The command that has a bot play this game again.
    fn command(&self, typed: &str, bot: &Script, game: &Game) -> String {
        let Rules { name, difficulty, .. } = game.rules();
        let (hard, ultra) = (*difficulty == Difficulty::Hard, *difficulty == Difficulty::Ultra);
        let changes = &RuleOptions { hard, ultra, ..self.changes.clone() };
        let (catalog, rules) = (self.catalog, self.rules.unwrap_or(name.as_str()));
        let (weights, limits) = (None, Limits::DEFAULT);
        let watch = WatchCommand { catalog, rules, changes, weights, limits, show_path: |it| it };
        watch.text("play", Some(typed), bot.inputs(), Some(game.puzzle()))
    }

    fn tree(&self, source: &Source) -> Result<String> {
        let list = self.chosen.clone().map_or_else(|| self.catalog.ruleset(USUAL_RULES), Ok)?.list;
        let tree = Tree::parse(source, &list)?;
        Ok(format!(
            "a strategy for {} on {}, which has {}: {} in all, at worst {}",
            count(tree.answers(), "word", "words"),
            list.name(),
            count(list.answers().len(), "answer", "answers"),
            count(tree.total(), "guess", "guesses"),
            tree.worst(),
        ))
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
        let words =
            missing("words", &|name| self.catalog.list(name).err().filter(|_| !name.is_empty()));
        let theme = missing("theme", &|name| self.catalog.script(Hook::Theme, name).err());
        let mistakes = Vec::from_iter([rules, words, theme].into_iter().flatten());
        (!mistakes.is_empty()).then(|| Mistakes::new(settings, mistakes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_that_names_no_list_is_a_mistake() {
        let (catalog, changes) = (Catalog::new(None), RuleOptions::default());
        let sweep = Sweep { params: Vec::new(), data: &[], weights: None, warn: drop };
        let checker = Checker::new(&catalog, None, &changes, sweep).unwrap();
        let missing = |text| checker.missing_choices(&Source::new("settings.toml", text));
        let mistakes = missing("words = \"klingon5\"").unwrap().to_string();
        assert!(mistakes.contains("there is no word list named `klingon5`"), "{mistakes}");
        assert!(missing("words = \"es5\"").is_none());
        assert!(missing("words = \"\"").is_none());
    }
}
