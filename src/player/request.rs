//! A request for a game, from the command line or over HTTP, and the plan that it resolves to.

use std::sync::Arc;

use anyhow::{Error, Result};
use serde::Deserialize;

use super::home::{Home, Setting, Settings, Variant};
use super::pack::Place;
use super::plan::{check_has_daily, on_chosen_list};
use super::{Answers, Note, Plan, read_date};
use crate::catalog::{Catalog, OwnPuzzle, RuleOptions, Setup};
use polydle_core::protocol::NewGame;
use polydle_core::replay::Record;
use polydle_core::text::Name;
use polydle_lua::{DailyScript, Kind};

/// As JSON, it is the body of `POST /api/games`, and names installed things only.
#[derive(Default, Deserialize)]
pub struct GameRequest {
    pub rules: Option<String>,
    /// A list in place of the ruleset's own.
    pub words: Option<String>,
    /// In place of the setting.
    pub hard: Option<bool>,
    pub daily: Option<bool>,
    /// A past day's daily.
    pub date: Option<String>,
    pub challenge: Option<String>,
    pub pack: Option<String>,
    /// Which puzzle of the pack, from 1.
    #[serde(rename = "puzzle")]
    pub number: Option<usize>,
    /// Lets the `mode` setting choose between the daily and a random game.
    #[serde(default)]
    pub as_usual: bool,
    /// Whether it comes from the page, and not from a program.
    #[serde(skip)]
    pub is_from_page: bool,
    #[serde(flatten)]
    pub puzzle: NewGame,
    /// A game to race, on its puzzle and by its rules.
    #[serde(skip)]
    pub friend: Option<Arc<Record>>,
    /// With these, `rules` may be a path.
    #[serde(skip)]
    pub flags: Option<Flags>,
}

/// What only the machine's own user may ask for.
#[derive(Clone, Default)]
pub struct Flags {
    pub changes: RuleOptions,
    pub league: Option<Name>,
    /// A bot's game must be the same on every machine, whatever the settings.
    pub is_for_bot: bool,
    pub daily_script: Option<String>,
}

impl GameRequest {
    /// The game of the settings.
    pub fn usual() -> Self {
        Self { as_usual: true, ..Self::default() }
    }

    /// For a game on another site, of which the `hard` setting says nothing.
    pub fn elsewhere(rules: Option<String>, changes: RuleOptions) -> Self {
        let flags = Some(Flags { changes, ..Flags::default() });
        Self { rules, hard: Some(false), flags, ..Self::default() }
    }

    /// A ruleset on a list, each by default as the settings say. None if one is not installed.
    pub fn variant(
        home: Home,
        settings: &Settings,
        (rules, words): (Option<&str>, Option<&str>),
        own: &[Setup],
    ) -> Option<Variant> {
        let request =
            Self { rules: rules.map(Into::into), words: words.map(Into::into), ..Self::default() };
        let Setup { rules, list, .. } = request.resolve(home, settings, own).ok()?.setup;
        Some(Variant::of(home.catalog, &rules, &list))
    }

    pub fn is_daily(&self) -> bool {
        self.daily == Some(true) || self.date.is_some()
    }

    /// Fails if it asks for two kinds of puzzle at once.
    pub fn check(&self) -> Result<()> {
        let NewGame { seed, deal, answers } = &self.puzzle;
        let is_fixed = seed.is_some() || deal.is_some() || answers.is_some();
        let kinds = [self.is_daily(), is_fixed, self.challenge.is_some(), self.pack.is_some()];
        let given = kinds.into_iter().filter(|&is_given| is_given).count();
        anyhow::ensure!(given <= 1, "give at most one of `daily`, `seed`, `challenge` and `pack`");
        anyhow::ensure!(self.number.is_none() || self.pack.is_some(), "a `puzzle` needs a `pack`");
        Ok(())
    }

    /// What to play, with `settings` for all that is left out. A name finds one of `own_rulesets`
    /// before an installed one.
    pub fn resolve(&self, home: Home, settings: &Settings, own_rulesets: &[Setup]) -> Result<Plan> {
        let (catalog, flags) = (home.catalog, self.flags.clone().unwrap_or_default());
        let puzzle_of = |record: &Record, claim| {
            let answers = Answers::Fixed(record.game().puzzle().clone(), claim);
            Plan { clue: record.clue(), ..Plan::new(Setup::of(record.game()), answers, settings) }
        };
        let mut plan = if let Some(friend) = &self.friend {
            home.spoilers().allow_race(friend)?;
            puzzle_of(friend, friend.header().daily.clone())
        } else if let Some(code) = &self.challenge {
            puzzle_of(&catalog.verifier().open_challenge(code)?, None)
        } else if let Some(name) = &self.pack {
            let pack = match self.flags {
                Some(_) => catalog.pack(name)?,
                None => catalog.named_pack(&name.parse()?)?,
            };
            Place::find(pack.into(), self.number, home)?.plan(settings)
        } else {
            return self.own_plan(home, settings, own_rulesets);
        };
        // A friend's list and script only serve to check their game, and the settings do not apply.
        let changes = RuleOptions { words: None, feedback: None, ..flags.changes };
        plan.setup = changes.apply(catalog, plan.setup)?;
        Ok(Plan { friend: self.friend.clone(), is_borrowed: true, ..plan })
    }

    fn own_plan(&self, home: Home, settings: &Settings, own: &[Setup]) -> Result<Plan> {
        let (catalog, today) = (home.catalog, home.system.now().date());
        let flags = self.flags.clone().unwrap_or_default();
        let find = |name: &str, may_be_path: bool| -> Result<Setup> {
            Ok(match own.iter().find(|it| it.rules.name.as_str().eq_ignore_ascii_case(name)) {
                Some(setup) => setup.clone(),
                None if may_be_path => catalog.ruleset(name)?,
                None => catalog.named_ruleset(&name.parse()?)?,
            })
        };
        let usual = || setting_or_default(catalog, settings, Setting::Rules, |it| find(it, true));
        let is_member = || flags.league.as_ref().is_some_and(|it| home.has_joined(it));
        let found =
            self.rules.as_ref().map(|name| (find(name, self.flags.is_some()), name.parse()));
        let (mut ruleset, named_rules) = match found {
            None => (usual()?, None),
            Some((Ok(setup), _)) => (setup.clone(), Some(setup.rules.name)),
            // A referee tells its rules, so a ruleset of a joined league need not be installed.
            Some((Err(_), Ok(name))) if is_member() => (usual()?, Some(name)),
            Some((Err(error), _)) => return Err(error),
        };
        if self.words.is_none() && flags.changes.words.is_none() && !flags.is_for_bot {
            let on_list = |words: &str| on_chosen_list(catalog, ruleset.clone(), words);
            ruleset = setting_or_default(catalog, settings, Setting::Words, on_list)?;
        }
        let mut setup = flags.changes.apply(catalog, ruleset.clone())?;
        if let Some(words) = &self.words {
            setup = catalog.on_list(setup, &catalog.named_list(&words.parse()?)?)?;
        }
        let NewGame { seed, deal, answers } = &self.puzzle;
        let chosen = answers.as_ref().filter(|_| seed.is_none() && deal.is_none());
        let own = chosen.map(|words| catalog.own_puzzle(setup.clone(), words)).transpose()?;
        let note = own.as_ref().and_then(OwnPuzzle::remark).map(Note::Own);
        let setup = own.map_or(setup, |own| own.setup);
        let answers = match self.puzzle.puzzle(&setup.list)? {
            Some(puzzle) => {
                setup.game(puzzle.clone())?;
                Answers::Fixed(puzzle, None)
            }
            None if self.is_daily() => {
                let date = self.date.as_ref().map(|date| read_date(date, today)).transpose();
                Answers::daily(date.map_err(Error::msg)?, today)
            }
            None if self.as_usual => Answers::by_default(settings.mode, &setup.rules),
            None => Answers::Random,
        };
        let is_borrowed = self.flags.is_none() && matches!(answers, Answers::Daily(Some(_)));
        let mut plan =
            Plan { setup, named_rules, is_borrowed, note, ..Plan::new(ruleset, answers, settings) };
        plan.league = flags.league.or(plan.league);
        if let Some(script) = &flags.daily_script {
            plan.script = Some(DailyScript::new(catalog.script(Kind::Daily, script)?)?);
        }
        if self.hard.unwrap_or(settings.hard && !flags.is_for_bot) {
            plan.set_hard(true);
        }
        if self.is_daily() && plan.joined_league(home).is_none() {
            check_has_daily(&plan.setup.rules)?;
        }
        Ok(plan)
    }
}

/// What a setting names, or its default: a file that has gone must not lock the player out.
pub fn setting_or_default<T>(
    catalog: &Catalog,
    settings: &Settings,
    setting: Setting,
    load: impl Fn(&str) -> Result<T>,
) -> Result<T> {
    load(settings.get(setting)).or_else(|error| {
        let defaults = Settings::default();
        let (key, default) = (setting.key(), defaults.get(setting));
        let shown = if default.is_empty() { "its default" } else { default };
        catalog.notify(format!("the `{key}` setting gives way to {shown}: {error}"));
        load(default)
    })
}
