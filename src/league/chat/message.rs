//! One message, whichever chat it is from.

use std::sync::LazyLock;

use jiff::civil::{DateTime, Time};
use memchr::memmem::Finder;

use super::dates::Fields;

#[derive(Default)]
pub(super) struct Message {
    /// None if the export does not say.
    pub sender: Option<Account>,
    pub time: Option<Stamp>,
    pub text: String,
    /// Where it starts in its file.
    pub line: usize,
    /// Whom the text names with an `@`, if the export says.
    pub mentions: Vec<Account>,
}

#[derive(Clone, Default)]
pub(super) struct Account {
    /// Tells two people of one name apart. Empty if the export has only names.
    pub id: String,
    pub name: String,
}

impl Account {
    pub fn named(name: &str) -> Self {
        Self { id: String::new(), name: name.to_owned() }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Stamp {
    /// As the exporter's clock showed it.
    Known(DateTime),
    /// In a phone's own order and calendar, which only the whole file can settle.
    Written(Fields, Time),
}

impl Stamp {
    /// The clock time of `2026-11-11T08:04:17.123-05:00`.
    pub fn from_iso(text: &str) -> Option<Self> {
        text.trim_end_matches('Z').parse().ok().map(Self::Known)
    }
}

/// False for nearly all chatter, and never for a game: every title has one of these in it.
pub(super) fn may_hold_game(text: &[u8]) -> bool {
    static SIGNS: LazyLock<[Finder; 4]> =
        LazyLock::new(|| ["dle", "Daily", "DLE", "/6: "].map(Finder::new));
    SIGNS.iter().any(|sign| sign.find(text).is_some())
}
