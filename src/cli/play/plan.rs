//! What the flags and the settings, between them, ask to play.

use std::sync::Arc;

use anyhow::Result;

use super::Args;
use crate::audit::Verifier;
use crate::catalog::{Catalog, Setup};
use crate::cli::options::RuleOptions;
use crate::game::Game;
use crate::home::{self, Home, Setting, Settings};
use crate::protocol::NewGame;
use crate::repl::Notices;
use crate::replay::Record;
use crate::script::{DailyScript, Kind};
use crate::session::{Answers, Plan};
use crate::text::Name;

impl Args {
    pub(super) fn plan(
        &self,
        catalog: &Catalog,
        settings: &Settings,
        friend: Option<Record>,
        notices: &Notices,
    ) -> Result<Plan> {
        let open = |code: &String| Verifier::new(catalog).open_challenge(code);
        let challenge = self.challenge.as_ref().map(open).transpose()?;
        let shared = challenge.as_ref().or(friend.as_ref().map(Record::game));
        let league = self.league.clone().or(settings.league.clone());
        let unknown_rules = self.referees_own_rules(catalog);
        let typed_rules = self.rules.as_ref().filter(|_| unknown_rules.is_none());
        let ruleset = match (shared, typed_rules) {
            (Some(game), _) => Setup::of(game),
            (None, Some(rules)) => catalog.ruleset(rules)?,
            (None, None) => {
                or_default(settings, Setting::Rules, notices, |it| Ok(catalog.ruleset(it)?))?
            }
        };
        let words = self.changes.words.clone().filter(|_| shared.is_none());
        let setup =
            RuleOptions { words, ..self.changes.clone() }.apply(catalog, ruleset.clone())?;

        let script = |name: &String| {
            Ok::<_, anyhow::Error>(DailyScript::new(catalog.script(Kind::Daily, name)?)?)
        };
        let answers = match shared.map(Game::puzzle) {
            Some(puzzle) => Answers::Fixed(
                puzzle.clone(),
                friend.as_ref().and_then(|it| it.header().daily.clone()),
            ),
            None => self.answers(&setup, settings)?,
        };
        let mut plan = Plan {
            league,
            named_rules: unknown_rules.or(typed_rules.map(|_| ruleset.rules.name.clone())),
            // With a friend's game, the script only serves to check it.
            script: self
                .daily_script
                .as_ref()
                .filter(|_| shared.is_none())
                .map(script)
                .transpose()?,
            setup,
            ..Plan::new(ruleset, answers, settings)
        };
        // A bot's game must be the same on every machine, and a friend's is played by their rules.
        if settings.hard && self.bot.is_none() && shared.is_none() {
            plan.set_hard(true);
        }
        Ok(Plan { friend: friend.map(Arc::new), ..plan })
    }

    /// A referee tells its rules, so a ruleset of a joined league need not be installed.
    fn referees_own_rules(&self, catalog: &Catalog) -> Option<Name> {
        let is_joined = Home::new(catalog).has_joined(self.league.as_ref()?);
        self.rules.as_ref().filter(|it| is_joined && catalog.ruleset(it).is_err())?.parse().ok()
    }

    fn answers(&self, setup: &Setup, settings: &Settings) -> Result<Answers> {
        let is_daily = self.daily || self.league.is_some() || self.daily_script.is_some();
        let answers = (!self.answers.is_empty()).then(|| self.answers.clone());
        let wanted = NewGame { seed: self.seed.clone(), deal: self.deal, answers };
        Ok(if let Some(puzzle) = wanted.puzzle(&setup.list)? {
            Answers::Fixed(puzzle, None)
        } else if is_daily || self.date.is_some() {
            Answers::daily(self.date, home::now().date())
        } else if self.random || self.bot.is_some() {
            Answers::Random
        } else {
            Answers::by_default(settings.mode, &setup.rules)
        })
    }
}

/// What a setting names, or its default: a file that has gone must not lock the player out.
pub(super) fn or_default<T>(
    settings: &Settings,
    setting: Setting,
    notices: &Notices,
    load: impl Fn(&str) -> Result<T>,
) -> Result<T> {
    load(settings.get(setting)).or_else(|error| {
        let defaults = Settings::default();
        let (key, default) = (setting.key(), defaults.get(setting));
        notices.add(format!("the `{key}` setting gives way to {default}: {error}"));
        load(default)
    })
}
