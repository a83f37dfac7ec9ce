//! What the server needs of whoever keeps the games.

use jiff::ZonedDateTime;

use super::{Error, Result};
use crate::catalog::Setup;
use crate::league::{PlayerId, Role};
use crate::player::home::{Library, Setting, Settings};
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

    /// The pages that the caller can go to, as paths and labels.
    pub(super) fn menu(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Owner => &[
                ("/", "Play"),
                ("/past", "Past games"),
                ("/coach", "Coach"),
                ("/make", "Make a puzzle"),
                ("/packs", "Packs"),
                ("/paste", "Paste a chat"),
                ("/assist", "Assist"),
                ("/transfer", "Export and import"),
            ],
            Self::League(Role::Member(_)) => {
                &[("/", "Play"), ("/league", "League"), ("/past", "Past games")]
            }
            Self::League(Role::Guest(_)) => &[("/", "Play"), ("/past", "Past games")],
            Self::League(Role::Organiser) => &[("/organiser", "Organiser"), ("/league", "League")],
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
    fn now(&self) -> ZonedDateTime;

    /// Must be quick.
    fn identify(&self, key: &str) -> Result<Option<Caller>>;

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

    /// `id` is a game's, or a key from the library's history.
    fn reviewable(&self, caller: Caller, id: &str) -> Result<Reviewable>;

    fn settings(&self, caller: Caller) -> Result<Settings>;

    fn store_settings(&self, caller: Caller, all: &Settings, changed: &[Setting]) -> Result<()>;
}
