//! What the server needs of whoever keeps the games.

use std::sync::Arc;

use jiff::ZonedDateTime;
use serde::Deserialize;

use super::error::{Error, Result};
use crate::catalog::{Catalog, Setup};
use crate::game::Daily;
use crate::home::{Library, Setting, Settings, Tally};
use crate::protocol::{Action, NewGame, Refused};
use crate::referee::Role;
use crate::replay::Record;
use crate::session::Event;
use crate::text::Name;

/// Who holds a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Caller {
    /// The one player of `serve`.
    Owner,
    League(Role),
}

/// The body of `POST /api/games`. It names installed things only.
#[derive(Default, Deserialize)]
pub(crate) struct GameRequest {
    pub rules: Option<String>,
    /// A list in place of the ruleset's own.
    pub words: Option<String>,
    /// In place of the setting.
    pub hard: Option<bool>,
    pub daily: Option<bool>,
    /// A past day's daily.
    pub date: Option<String>,
    pub challenge: Option<String>,
    /// Lets the `mode` setting choose between the daily and a random game.
    #[serde(default)]
    pub as_usual: bool,
    #[serde(flatten)]
    pub puzzle: NewGame,
}

/// A game just after a request. It holds the answers, and is never sent as it is.
pub(crate) struct Snapshot {
    pub id: String,
    pub record: Record,
    pub friend: Option<Arc<Record>>,
    pub events: Vec<Event>,
    pub refused: Option<Refused>,
    /// The day of a referee's league that it counts for.
    pub league: Option<Daily>,
}

/// A finished game that the caller may look at.
pub(crate) struct Reviewable {
    pub record: Record,
    pub caveats: Vec<String>,
    pub is_own: bool,
}

/// Every method may block. One that changes a game returns only once that is on the disk.
pub(crate) trait Backend: Send + Sync {
    /// Tells this server's cookies from those of another on the same host.
    fn tag(&self) -> String;

    fn now(&self) -> ZonedDateTime;

    /// Must be quick.
    fn identify(&self, key: &str) -> Result<Option<Caller>>;

    /// The pages that the caller can go to, as paths and labels.
    fn menu(&self, caller: Caller) -> Vec<(&'static str, &'static str)>;

    /// Rulesets that a request may name though they need not be installed.
    fn own_rulesets(&self) -> Vec<Name> {
        Vec::new()
    }

    fn start(&self, caller: Caller, request: &GameRequest) -> Result<Snapshot>;

    /// With no action, it only looks.
    fn act(&self, caller: Caller, id: &str, action: Option<&Action>) -> Result<Snapshot>;

    /// The path of a link that gives a friend the puzzle of this game.
    fn challenge(&self, caller: Caller, id: &str) -> Result<String>;

    fn library(&self, caller: Caller) -> Result<Library>;

    fn statistics(&self, caller: Caller) -> Result<Vec<Tally>> {
        Ok(self.library(caller)?.statistics(self.now().date()))
    }

    /// `id` is a game's, or a key from the library's history.
    fn reviewable(&self, caller: Caller, id: &str) -> Result<Reviewable>;

    fn settings(&self, caller: Caller) -> Result<Settings>;

    fn store_setting(&self, caller: Caller, settings: &Settings, setting: Setting) -> Result<()>;
}

impl GameRequest {
    pub fn is_daily(&self) -> bool {
        self.daily == Some(true) || self.date.is_some()
    }

    pub fn check(&self) -> Result<()> {
        let NewGame { seed, deal, answers } = &self.puzzle;
        let is_fixed = seed.is_some() || deal.is_some() || answers.is_some();
        let kinds = [self.is_daily(), is_fixed, self.challenge.is_some()];
        if kinds.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(Error::bad_request("give at most one of `daily`, `seed` and `challenge`"));
        }
        Ok(())
    }

    /// The ruleset as it is written, and with the list that is asked for.
    pub fn setups(
        &self,
        catalog: &Catalog,
        usual: impl FnOnce() -> Result<Setup>,
    ) -> Result<[Setup; 2]> {
        let name = |text: &String| text.parse().map_err(Error::bad_request);
        let ruleset = match &self.rules {
            Some(rules) => catalog.named_ruleset(&name(rules)?).map_err(Error::bad_request)?,
            None => usual()?,
        };
        let mut setup = ruleset.clone();
        if let Some(words) = &self.words {
            setup.list = catalog.named_list(&name(words)?).map_err(Error::bad_request)?;
        }
        Ok([ruleset, setup])
    }
}
