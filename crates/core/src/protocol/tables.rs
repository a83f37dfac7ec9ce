//! A feedback script's answers, for a program that has no Lua.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::game::{Color, Colors};
use crate::words::WordList;

/// All that a feedback script says.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct FeedbackTables<'a> {
    /// For each tile of a guess, the answer's tiles that make it yellow. Null if tiles are coloured
    /// as in Wordle.
    compare: Option<BTreeMap<&'a str, Vec<&'a str>>>,
    /// What is shown for each row of colours that is not shown as it is.
    show: BTreeMap<String, String>,
    /// Whether the marks do not belong to the tiles.
    pegs: bool,
}

impl<'a> FeedbackTables<'a> {
    /// None for Wordle's colours.
    pub fn of(list: &'a WordList) -> Option<Self> {
        let (table, alphabet) = (list.feedback().table()?, list.alphabet());
        let yellows = |(guess, colors): (_, &[Color; 256])| {
            let answers = alphabet.tiles().filter(|&it| colors[usize::from(it)] == Color::Yellow);
            (alphabet.text(guess), answers.map(|it| alphabet.text(it)).collect())
        };
        let row = |code| Colors::from_code(code, list.length()).to_string();
        let changed = (0..).zip(table.shown().unwrap_or_default()).filter(|it| it.0 != *it.1);
        Some(Self {
            compare: table.compared().map(|it| alphabet.tiles().zip(it).map(yellows).collect()),
            show: changed.map(|(code, &shown)| (row(code), row(shown))).collect(),
            pegs: table.legend.pegs,
        })
    }
}
