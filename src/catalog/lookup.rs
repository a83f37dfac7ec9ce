//! Supplies a verifier from a catalog.

use std::sync::Arc;

use super::bots::Bots;
use super::{Catalog, CatalogError, Scripts};
use polydle_core::audit::{BotRun, Lookup, RulesAndList, Verifier};
use polydle_core::game::{Daily, FeedbackId, Game, Rules, Seed};
use polydle_core::replay::Replay;
use polydle_core::text::Name;
use polydle_core::words::{Fingerprint, WordList};
use polydle_lua::{DailyScript, Kind, ScriptError};

impl Catalog {
    /// Knows all that is built in or installed.
    pub(crate) fn verifier(&self) -> Verifier<'_> {
        Verifier::new(CatalogLookup::new(self))
    }
}

/// A catalog, which threads may share, and the scripts that one verifier has loaded.
pub(crate) struct CatalogLookup<'a> {
    catalog: &'a Catalog,
    pub dailies: Scripts<DailyScript>,
    pub bots: Bots,
}

impl<'a> CatalogLookup<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let dailies = Scripts::new(Kind::Daily, DailyScript::new);
        Self { catalog, dailies, bots: Bots::new() }
    }
}

impl Lookup for CatalogLookup<'_> {
    fn ruleset(&self, name: &Name) -> Result<RulesAndList, String> {
        match self.catalog.named_ruleset(name) {
            Ok(setup) => Ok((setup.rules, setup.list)),
            Err(error @ CatalogError::Unknown { .. }) => Err(error.to_string()),
            Err(_) => Err(format!("the ruleset {name} cannot be loaded; see `polydle check`")),
        }
    }

    fn standard_ruleset(&self, name: &Name) -> Option<RulesAndList> {
        self.catalog.standard_ruleset(name).map(|setup| (setup.rules, setup.list))
    }

    fn list(&self, name: &Name) -> Result<Arc<WordList>, Option<String>> {
        let list = self.catalog.named_list(name);
        list.map_err(|it| matches!(it, CatalogError::Unknown { .. }).then(|| it.to_string()))
    }

    fn list_by_fingerprint(&self, wanted: Fingerprint, name: &Name) -> Option<Arc<WordList>> {
        self.catalog.list_by_fingerprint(wanted, name)
    }

    fn feedback_named(&self, name: &Name) -> Result<Fingerprint, String> {
        self.catalog.named_feedback(name).map(|id| id.fingerprint).map_err(|it| it.to_string())
    }

    fn with_feedback(
        &self,
        list: &Arc<WordList>,
        feedback: Option<&FeedbackId>,
    ) -> Result<Arc<WordList>, String> {
        self.catalog.as_replayed(list, feedback).map_err(|error| match error {
            CatalogError::Script(error) => {
                format!("its feedback script fails: {}", error.summary())
            }
            other => other.to_string(),
        })
    }

    fn run_daily_script(
        &mut self,
        script: Fingerprint,
        daily: &Daily,
        rules: &Rules,
        list: &Arc<WordList>,
    ) -> Option<Result<(Seed, u64), String>> {
        let script = self.dailies.find(self.catalog, script)?.map_err(ScriptError::summary);
        Some(script.and_then(|script| script.puzzle(daily, rules, list).map_err(|it| it.summary())))
    }

    fn run_bot(&mut self, replay: &Replay, game: &mut Game) -> Option<Result<BotRun, String>> {
        let bot = self.bots.find(self.catalog, replay, game.list())?;
        Some(bot.and_then(|bot| {
            let solver = self.catalog.solver(game.list());
            let forfeit = bot.play(game, &solver).map_err(|it| it.summary())?;
            let over_budget = forfeit.filter(|it| it.error.is_over_budget());
            Ok(BotRun {
                name: bot.name().clone(),
                over_budget: over_budget.map(|it| it.error.summary()),
            })
        }))
    }
}
