//! What a player can do, and why it may be refused.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::game::{Puzzle, Refusal, Seed};
use crate::text::excerpt;
use crate::words::{WordError, WordList};

/// What a player does. Keys that are not known are passed over.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "action", rename_all = "lowercase", expecting = "an object with an `action`")]
pub enum Action {
    /// Play a word on every unsolved board.
    Guess {
        word: String,
        /// Which guess this is meant to be, from 1. It makes a retry safe.
        turn: Option<usize>,
    },
    /// Take help, which the replay records.
    Hint,
    /// End the game as a loss.
    GiveUp,
    /// Start the next game. One that is under way is given up.
    New(NewGame),
}

/// The puzzle of the next game: a seed, answers, or with neither the next of the same kind.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NewGame {
    /// 1 to 64 of `A-Z a-z 0-9 . _ -`. A whole number is read as its digits.
    #[serde(default, deserialize_with = "seed")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub seed: Option<Seed>,
    /// Which deal of the seed, from 0.
    pub deal: Option<u64>,
    /// A word for each board. The list need not have it.
    pub answers: Option<Vec<String>>,
}

fn seed<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Seed>, D::Error> {
    let text = match serde_json::Value::deserialize(json)? {
        serde_json::Value::Null => return Ok(None),
        serde_json::Value::String(text) => text,
        serde_json::Value::Number(number) if !number.is_f64() => number.to_string(),
        _ => return Err(de::Error::custom("a seed is a string")),
    };
    text.parse().map(Some).map_err(de::Error::custom)
}

impl Action {
    pub fn guess(word: &str) -> Self {
        Self::Guess { word: word.to_owned(), turn: None }
    }

    /// Reads an action, or a bare word.
    pub fn from_line(line: &str) -> Result<Self, Refused> {
        match line.trim() {
            "" => Err(Reason::BadRequest.because("the line is empty; send an action or a word")),
            json if json.starts_with(['{', '[', '"']) => Self::from_json(json.as_bytes()),
            word => Ok(Self::guess(word)),
        }
    }

    pub fn from_json(json: &[u8]) -> Result<Self, Refused> {
        let unreadable =
            |why: &str| Reason::BadRequest.because(format!("this is not an action: {why}"));
        // serde would take the items of an array for the keys in order.
        if json.trim_ascii_start().starts_with(b"[") {
            return Err(unreadable("expected an object with an `action`"));
        }
        serde_json::from_slice(json)
            .map_err(|error| unreadable(&String::from_iter(error.to_string().chars().take(200))))
    }
}

impl NewGame {
    /// The puzzle that is asked for, if one is.
    pub fn puzzle(&self, list: &Arc<WordList>) -> Result<Option<Puzzle>, Refused> {
        let refusal = |(word, error): (&str, WordError)| {
            let why = match list.alphabet().cut(&list.alphabet().fold(word)) {
                Err(other) => format!("{} has no letter `{other}`", list.source().name()),
                Ok(_) => error.to_string(),
            };
            Reason::from(error).because(format!("`{}` cannot be an answer: {why}", excerpt(word)))
        };
        match (self.seed.clone(), self.deal, &self.answers) {
            (None, None, None) => Ok(None),
            (Some(seed), deal, None) => Ok(Some(Puzzle::Dealt { seed, deal: deal.unwrap_or(0) })),
            (None, None, Some(words)) => {
                let words: Vec<_> = words.iter().map(String::as_str).collect();
                Puzzle::chosen(list, &words).map(Some).map_err(refusal)
            }
            (None, Some(_), _) => Err(Reason::BadRequest.because("a `deal` needs a `seed`")),
            _ => Err(Reason::BadRequest.because("give a `seed` or `answers`, not both")),
        }
    }
}

/// An action that changed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[error("{message}")]
pub struct Refused {
    pub reason: Reason,
    /// For people. Its wording may change.
    pub message: String,
}

/// The kind of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    TooShort,
    TooLong,
    NotAWord,
    Illegal,
    WrongTurn,
    Over,
    NotAllowed,
    BadRequest,
    Unavailable,
}

impl Reason {
    pub fn because(self, message: impl ToString) -> Refused {
        Refused { reason: self, message: message.to_string() }
    }
}

impl From<WordError> for Reason {
    fn from(error: WordError) -> Self {
        match error {
            WordError::TooShort => Self::TooShort,
            WordError::TooLong => Self::TooLong,
            WordError::NotAWord => Self::NotAWord,
        }
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        let reason = match refusal {
            Refusal::Word(error) => error.into(),
            Refusal::Breach(_) => Reason::Illegal,
            Refusal::GameOver => Reason::Over,
            Refusal::NoGuessYet => Reason::NotAllowed,
        };
        reason.because(refusal)
    }
}
