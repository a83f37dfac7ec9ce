//! What an outside bot reads, and what it answers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::observation::ObservedRules;
use super::{Observation, Reason, Refused};
use crate::game::{Color, Colors, View};
use crate::words::WordList;

const VERSION: u32 = 1;

/// One line of an outside bot's input.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum BotMessage<'a> {
    /// The first line. It takes no answer.
    Hello {
        protocol: u32,
        rules: ObservedRules,
        /// The words that can be dealt.
        answers: Vec<&'a str>,
        /// The words that can be guessed, the answers among them.
        accepted: Vec<&'a str>,
        /// With `--weights`: how likely each of `answers` is, beside the others.
        #[serde(skip_serializing_if = "Option::is_none")]
        weights: Option<&'a [f64]>,
        /// Under a feedback script: how it answers a guess.
        #[serde(skip_serializing_if = "Option::is_none")]
        feedback: Option<FeedbackTables<'a>>,
    },
    /// Asks for one line: a word, or an object with a `word`.
    Turn {
        /// The game's place in the match, from 0.
        id: u64,
        game: Observation,
        /// Why the last answer was not played, when the turn is asked again.
        refused: Option<Refused>,
    },
    /// The game is over. It takes no answer.
    End { id: u64, game: Observation },
}

impl<'a> BotMessage<'a> {
    pub fn hello(view: &'a View, weights: Option<&'a [f64]>) -> Self {
        let list = view.list();
        Self::Hello {
            protocol: VERSION,
            rules: ObservedRules::of(view),
            answers: list.answers().iter().map(|&word| list.text(word)).collect(),
            accepted: list.accepted().map(|word| list.text(word)).collect(),
            weights,
            feedback: FeedbackTables::of(list),
        }
    }
}

/// The word in a bot's answer.
pub fn answered_word(line: &str) -> Result<String, Refused> {
    #[derive(Deserialize)]
    struct Answer {
        word: String,
    }
    let unreadable = || Reason::BadRequest.because("an answer is a word, or {\"word\": …}");
    match line.trim_start_matches('\u{feff}').trim() {
        "" => Err(unreadable()),
        json if json.starts_with('{') => {
            serde_json::from_str(json).map(|Answer { word }| word).map_err(|_| unreadable())
        }
        json if json.starts_with('"') => serde_json::from_str(json).map_err(|_| unreadable()),
        word => Ok(word.to_owned()),
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_a_word_or_an_object() {
        for line in ["slate", "\u{feff} slate\r", r#"{"why": 1, "word": "slate"}"#, r#""slate""#] {
            assert_eq!(answered_word(line).unwrap(), "slate");
        }
        for line in ["", " \r", "{", r#"{"word": 5}"#, r#"{"guess": "slate"}"#] {
            assert_eq!(answered_word(line).unwrap_err().reason, Reason::BadRequest);
        }
    }
}
