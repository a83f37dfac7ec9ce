//! What the server needs of whoever keeps the games.

use jiff::ZonedDateTime;

use super::error::{Error, Result};
use crate::catalog::Setup;
use crate::league::{PlayerId, Role};
use crate::player::home::{Library, Setting, Settings, Tally};
use crate::player::{GameRequest, Snapshot};
use polydle_core::protocol::Action;
use polydle_core::replay::Record;
use polydle_core::text::Name;

/// Who holds a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Caller {
    /// The one player of `serve`.
    Owner,
    League(Role),
}

impl Caller {
    pub(super) fn is_guest(self) -> bool {
        matches!(self, Self::League(Role::Guest(_)))
    }

    pub(super) fn member(self) -> Result<PlayerId> {
        match self {
            Self::League(Role::Member(id)) => Ok(id),
            _ => Err(Error::forbidden("this is for members of the league")),
        }
    }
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
    fn own_rulesets(&self) -> &[Setup] {
        &[]
    }

    /// A league's ruleset whose game of today the caller has yet to finish.
    fn waiting(&self, _: Caller) -> Result<Option<Name>> {
        Ok(None)
    }

    fn start(&self, caller: Caller, request: GameRequest) -> Result<Snapshot>;

    /// The game that a person plays after this one, which is left as it is.
    fn start_over(&self, caller: Caller, id: &str) -> Result<Snapshot>;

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

    fn store_settings(
        &self,
        caller: Caller,
        settings: &Settings,
        changed: &[Setting],
    ) -> Result<()>;
}
