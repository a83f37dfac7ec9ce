//! Supplies a verifier from a catalog.

use std::sync::Arc;

use super::{Catalog, CatalogError, Scripts};
use polydle_core::audit::{BotRun, Lookup, RulesAndList, Verifier};
use polydle_core::game::{Daily, FeedbackId, Game, Rules, Seed};
use polydle_core::replay::Replay;
use polydle_core::text::Name;
use polydle_core::words::{Fingerprint, WordList};
use polydle_lua::inputs::{self, Files, Inputs};
use polydle_lua::{Bot, DailyScript, Kind, Script, ScriptError};

/// A match's record alternates between its entries. Keeping them loaded runs each `setup` once.
const MAX_LOADED: usize = 512;

impl Catalog {
    /// Knows all that is built in or installed.
    pub fn verifier(&self) -> Verifier<'_> {
        Verifier::new(CatalogLookup::new(self))
    }
}

/// A catalog, which threads may share, and the scripts that one verifier has loaded.
pub struct CatalogLookup<'a> {
    pub catalog: &'a Catalog,
    pub dailies: Scripts<DailyScript>,
    bots: Scripts<Script>,
    pub bot_files: Files,
    loaded: Vec<(Fingerprint, Inputs, Result<Bot, ScriptError>)>,
}

impl<'a> CatalogLookup<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        let dailies = Scripts::new(Kind::Daily, DailyScript::new);
        let bots = Scripts::new(Kind::Bot, Ok);
        Self { catalog, dailies, bots, bot_files: Files::default(), loaded: Vec::new() }
    }

    /// Adds a script that the user named.
    pub fn add_bot(&mut self, script: Script) -> Result<(), ScriptError> {
        // One that reads its inputs may not load without them.
        if !script.mentions("params") && !script.mentions("data") {
            Bot::new(script.clone())?;
        }
        self.bots.add(script)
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
        let script = self.catalog.feedbacks.named(self.catalog, name);
        script.map(|it| it.fingerprint()).map_err(|it| it.to_string())
    }

    fn with_feedback(
        &self,
        list: &Arc<WordList>,
        feedback: Option<&FeedbackId>,
    ) -> Result<Arc<WordList>, String> {
        self.catalog.as_replayed(list, feedback).map_err(|error| match error {
            CatalogError::Script(it) => format!("its feedback script fails: {}", it.summary()),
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

    /// The bot is given what it had when it played.
    fn run_bot(&mut self, replay: &Replay, game: &mut Game) -> Option<Result<BotRun, String>> {
        let Self { catalog, bots, bot_files, loaded, .. } = self;
        let wanted = inputs::script_of(replay)?;
        let script = bots.find(catalog, wanted)?.ok()?;
        Some(Inputs::read(replay, game.list(), bot_files).and_then(|inputs| {
            let known = loaded.iter().position(|it| it.0 == wanted && it.1 == inputs);
            let place = known.unwrap_or_else(|| {
                loaded.truncate(MAX_LOADED - 1);
                loaded.push((wanted, inputs.clone(), Bot::new(script.clone().with_inputs(inputs))));
                loaded.len() - 1
            });
            let bot = loaded[place].2.as_ref().map_err(ScriptError::summary)?;
            let solver = catalog.solver(game.list());
            let error = bot.play(game, &solver).map_err(|it| it.summary())?.map(|it| it.error);
            let over_budget = error.filter(|it| it.is_over_budget()).map(|it| it.summary());
            Ok(BotRun { name: bot.name().clone(), over_budget })
        }))
    }
}
