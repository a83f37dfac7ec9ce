//! One message, whichever chat it is from.

use std::sync::LazyLock;

use jiff::civil::{DateTime, Time};
use memchr::memmem::Finder;

use super::dates::Fields;

pub(super) struct Message<'a> {
    /// Tells two people of one name apart. Empty if the export has only names.
    pub sender_id: &'a str,
    /// Empty, with no id, if it is not known.
    pub sender: &'a str,
    pub time: Stamp,
    pub text: &'a str,
    /// Where it starts in its file.
    pub line: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Stamp {
    /// As the exporter's clock showed it.
    Known(DateTime),
    /// In a phone's own order, which only the whole file can settle.
    Written(Fields, Time),
    Missing,
}

/// Is given the messages that may hold a game.
pub(super) type Sink<'a> = dyn FnMut(Message) + 'a;

/// False for nearly all chatter, and never for a game: every title has one of these in it.
pub(super) fn may_hold_game(text: &[u8]) -> bool {
    static SIGNS: LazyLock<[Finder; 3]> =
        LazyLock::new(|| ["dle", "Daily", "DLE"].map(Finder::new));
    SIGNS.iter().any(|sign| sign.find(text).is_some())
}
