//! Finds the mistakes in lists, rulesets, scripts, league files, strategy trees and settings.

mod target;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::anyhow;

pub(crate) use self::target::Target;
use crate::bots::{BotSpec, Limits, Sweep, WatchCommand};
use crate::catalog::files::{self, Limit};
use crate::catalog::{Catalog, CatalogError, Entry, Kind, Pack, RuleOptions, Setup};
use crate::league::Group;
use crate::player::home;
use polydle_core::game::{Difficulty, Game, Rules};
use polydle_core::text::{Fields, Mistake, Mistakes, Source, count, listed, printable, thousands};
use polydle_lua::Script;
use polydle_solver::Tree;

/// The ruleset of a tree, unless the user chose one.
const DEFAULT_RULES: &str = "wordle";

/// What a sound file is, or else all that is wrong with it.
type Findings = Result<String, Vec<anyhow::Error>>;

fn only(fault: impl Into<anyhow::Error>) -> Vec<anyhow::Error> {
    vec![fault.into()]
}

/// A feedback script may be meant for one kind of list, so it is sound if it works on any.
fn feedback(script: &Script, setups: &[Setup]) -> Findings {
    let lists: BTreeMap<_, _> = setups.iter().map(|it| (it.list.name(), &it.list)).collect();
    let (mut sound, mut faults) = (Vec::new(), Vec::new());
    for (name, list) in lists {
        match polydle_lua::feedback(script, list) {
            Ok(_) => sound.push(name),
            Err(slow) if slow.is_over_budget() || slow.is_timeout() => return Err(only(slow)),
            Err(fault) => faults.push((name, fault)),
        }
    }
    match faults.into_iter().next() {
        None => Ok("a feedback script".to_owned()),
        Some((_, fault)) if sound.is_empty() => Err(only(fault)),
        Some((other, _)) => {
            Ok(format!("a feedback script for {} only; --words {other} says why", listed(&sound)))
        }
    }
}

pub(crate) struct Checker<'a> {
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
    ) -> anyhow::Result<Self> {
        let mut chosen = None;
        if rules.is_some() || *changes != RuleOptions::default() {
            let setup = chosen.insert(changes.setup(catalog, rules.unwrap_or(DEFAULT_RULES))?);
            // Rules that make no game would pass any bot.
            polydle_lua::sample_game(&setup.rules, &setup.list)?;
        }
        Ok(Self { catalog, chosen, rules, changes, sweep })
    }

    pub fn check(&self, target: &Target) -> Findings {
        match target {
            Target::Known(entry) => match entry.kind {
                Kind::List => self.list(entry).map_err(only),
                Kind::Ruleset => self.ruleset(entry),
                Kind::Pack => self.pack(entry).map_err(only),
                Kind::Group => {
                    Group::load(self.catalog, entry).map_err(only)?;
                    Ok("a group's rules for its league".to_owned())
                }
                kind => self.script(kind.script_kind(), entry, &target.label()),
            },
            Target::Script(path) => self.script(None, &Entry::at(Kind::Bot, path), &target.label()),
            Target::Tree(path) => {
                self.tree(&files::read_text(path, Limit::SCRIPT).map_err(only)?).map_err(only)
            }
            Target::Settings(path) => self.settings(path),
            Target::Totals(path) => {
                let source = files::read_text(path, Limit::TOML).map_err(only)?;
                toml::from_str::<home::Totals>(source.text())
                    .map_err(|it| only(anyhow!("{}", printable(it.message()))))?;
                Ok("totals carried in from another site".to_owned())
            }
        }
    }

    fn list(&self, entry: &Entry) -> anyhow::Result<String> {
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
    fn pack(&self, entry: &Entry) -> anyhow::Result<String> {
        let Pack { name, puzzles, .. } = self.catalog.pack_of(entry)?;
        let unlisted = puzzles.iter().zip(1..).filter(|(it, _)| it.1.remark().is_some());
        let numbers: Vec<String> =
            unlisted.map(|(_, number): (_, usize)| number.to_string()).collect();
        let lacking = match numbers.len() {
            0 => String::new(),
            1..=10 => format!("; the list lacks an answer of number {}", listed(&numbers)),
            many => format!("; the list lacks an answer of {}", thousands(many)),
        };
        Ok(format!("the pack {name}: {}{lacking}", count(puzzles.len(), "puzzle", "puzzles")))
    }

    fn ruleset(&self, entry: &Entry) -> Findings {
        let Setup { rules, list, .. } = self.catalog.setup_of(entry).map_err(|first| {
            // A ruleset with mistakes of its own has not had its list looked at.
            let of_list = self.catalog.fault_in_list_of(entry);
            let of_list = of_list.filter(|it| it.to_string() != first.to_string());
            Vec::from_iter([first].into_iter().chain(of_list).map(anyhow::Error::from))
        })?;
        polydle_lua::sample_game(&rules, &list)
            .map_err(|it| only(anyhow!("{}: {it}", entry.origin)))?;
        let boards = count(rules.boards, "board", "boards");
        let guesses = count(rules.guesses, "guess", "guesses");
        let under = rules.feedback.map(|it| format!(", under {}", it.name)).unwrap_or_default();
        Ok(format!("the ruleset {}: {boards} and {guesses} on {}{under}", rules.name, list.name()))
    }

    /// Without a `kind`, the script's hooks tell it. `typed` is the name or path that finds it.
    fn script(&self, kind: Option<polydle_lua::Kind>, entry: &Entry, typed: &str) -> Findings {
        let script = self.catalog.script_of(entry).map_err(only)?;
        if script.is_tree() {
            return self.tree(script.source()).map_err(only);
        }
        let mut entries = vec![BotSpec::Script(script)];
        if kind.is_none_or(|kind| kind == polydle_lua::Kind::Bot) {
            entries = self.sweep.entries(&entries).map_err(only)?.remove(0);
        }
        let entries = Vec::from_iter(entries.iter().filter_map(BotSpec::script));
        let kind = kind.map_or_else(|| polydle_lua::Kind::of(entries[0]), Ok).map_err(only)?;
        let setups =
            self.chosen.clone().map_or_else(|| self.catalog.built_in_rulesets(), |it| vec![it]);
        if kind == polydle_lua::Kind::Feedback {
            return feedback(entries[0], &setups);
        }
        let games =
            Vec::from_iter(setups.into_iter().map(|it| (it.rules, self.catalog.solver(&it.list))));
        for script in entries {
            let faults =
                polydle_lua::check(kind, script, &games, &|it| self.command(typed, script, it));
            if !faults.is_empty() {
                return Err(faults.into_iter().map(anyhow::Error::from).collect());
            }
        }
        let rulesets = count(games.len(), "ruleset", "rulesets");
        Ok(match kind {
            polydle_lua::Kind::Bot => format!("a bot that plays {rulesets} legally"),
            other => format!("a {}", Kind::from(other).noun()),
        })
    }

    /// The command that has a bot play this game again.
    fn command(&self, typed: &str, bot: &Script, game: &Game) -> String {
        let Rules { name, difficulty, .. } = game.rules();
        let (hard, ultra) = (*difficulty == Difficulty::Hard, *difficulty == Difficulty::Ultra);
        let changes = &RuleOptions { hard, ultra, ..self.changes.clone() };
        let (catalog, rules) = (self.catalog, self.rules.unwrap_or(name.as_str()));
        let watch =
            WatchCommand { catalog, rules, changes, weights: None, limits: Limits::DEFAULT };
        watch.text(typed, bot.inputs(), game.puzzle(), |path| path)
    }

    fn tree(&self, source: &Source) -> anyhow::Result<String> {
        let list =
            self.chosen.clone().map_or_else(|| self.catalog.ruleset(DEFAULT_RULES), Ok)?.list;
        let tree = Tree::parse(source, &list)?;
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
        let theme =
            missing("theme", &|name| self.catalog.script(polydle_lua::Kind::Theme, name).err());
        let mistakes: Vec<Mistake> = rules.into_iter().chain(theme).collect();
        (!mistakes.is_empty()).then(|| Mistakes::new(settings, mistakes))
    }
}
