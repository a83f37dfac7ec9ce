//! Words and colours as a bot passes them.

use mlua::{BorrowedBytes, Value};

use crate::values::bad_argument;
use polydle_core::game::Colors;
use polydle_core::words::{Tiles, Word, WordError, WordList};

/// No word is longer. Longer texts are refused unread, since folding them is not charged for.
const MAX_WORD_BYTES: usize = 1024;

/// The price of reading one word.
pub(super) const READ_STEPS: u64 = 20;

/// The price of putting one value into a table.
pub(super) const ITEM_STEPS: u64 = 25;

pub(super) fn find_word(list: &WordList, text: &[u8]) -> Result<Word, WordError> {
    if text.len() > MAX_WORD_BYTES {
        return Err(WordError::TooLong);
    }
    list.find(str::from_utf8(text).map_err(|_| WordError::NotAWord)?)
}

/// An argument of a method, with its name and position for error messages.
#[derive(Clone, Copy)]
pub(super) struct Argument<'a> {
    pub method: &'static str,
    pub position: usize,
    pub value: &'a Value,
}

/// No method takes more than two.
pub(super) type Arguments<'a> = [Argument<'a>; 2];

impl<'a> Argument<'a> {
    pub fn two(method: &'static str, first: &'a Value, second: &'a Value) -> Arguments<'a> {
        [(1, first), (2, second)].map(|(position, value)| Self { method, position, value })
    }

    pub fn wrong(&self, expected: &str) -> mlua::Error {
        bad_argument(self.method, self.position, expected, self.value)
    }

    pub fn text(&self) -> mlua::Result<BorrowedBytes> {
        self.value.as_string().map(|text| text.as_bytes()).ok_or_else(|| self.wrong("a word"))
    }

    pub fn word(&self, list: &WordList) -> mlua::Result<Word> {
        find_word(list, &self.text()?).map_err(|_| self.wrong("an accepted word"))
    }

    /// The tiles of a text as long as a word, whether or not the list accepts it.
    pub fn tiles(&self, list: &WordList) -> mlua::Result<Tiles> {
        let text = self.text()?;
        let text = str::from_utf8(&text).ok().filter(|text| text.len() <= MAX_WORD_BYTES);
        let tiles = text.and_then(|text| list.alphabet().cut(&list.alphabet().fold(text)).ok());
        (tiles.filter(|tiles| tiles.len() == list.length()))
            .ok_or_else(|| self.wrong(&format!("a word of {} tiles", list.length())))
    }

    pub fn colors(&self, list: &WordList) -> mlua::Result<Colors> {
        let text = self.value.as_string().filter(|text| text.as_bytes().len() == list.length());
        text.and_then(|text| text.to_str().ok()?.parse().ok())
            .ok_or_else(|| self.wrong(&format!("{} colours, each G, Y or .", list.length())))
    }
}

/// The error for `thing.method(...)` where `thing:method(...)` was meant.
pub(super) fn needs_colon(owner: &str, method: &str) -> mlua::Error {
    let advice = format!("call it with a colon, {owner}:{method}(...)");
    mlua::Error::runtime(format!("'{method}' is a method: {advice}"))
}
