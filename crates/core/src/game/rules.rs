//! What kind of game is played.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};

use super::FeedbackId;
use crate::text::{Name, excerpt, nearest};

/// The most boards in a game.
pub const MAX_BOARDS: usize = 256;
/// The most guesses in a game.
pub const MAX_GUESSES: usize = 999;

/// How far earlier rows bind a guess. Later ones are harder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub enum Difficulty {
    /// Any accepted word may be guessed.
    #[default]
    Normal,
    /// Greens stay in place, and every revealed tile is used. Under a feedback script, as ultra.
    Hard,
    /// The guess must be a word that could be the answer.
    Ultra,
}

impl Difficulty {
    const ALL: [Difficulty; 3] = [Difficulty::Normal, Difficulty::Hard, Difficulty::Ultra];

    /// `normal`, `hard` or `ultra`.
    pub fn as_str(self) -> &'static str {
        match self {
            Difficulty::Normal => "normal",
            Difficulty::Hard => "hard",
            Difficulty::Ultra => "ultra",
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// By its name, as it is read. A derived form would be a number in a binary format.
impl Serialize for Difficulty {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl FromStr for Difficulty {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Difficulty, RulesError> {
        let known = Difficulty::ALL.into_iter().find(|it| it.as_str().eq_ignore_ascii_case(text));
        known.ok_or_else(|| {
            let advice = match nearest(text, Difficulty::ALL.map(Difficulty::as_str)) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => "use normal, hard or ultra".to_owned(),
            };
            RulesError::new("difficulty", format!("\"{}\" is unknown; {advice}", excerpt(text)))
        })
    }
}

impl TryFrom<String> for Difficulty {
    type Error = RulesError;

    fn try_from(text: String) -> Result<Difficulty, RulesError> {
        text.parse()
    }
}

/// The rules of a game, its words aside: all that a replay's `rules` line says.
// Code that must consider every rule names each field and has no `..`, so a new rule breaks it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Rules {
    /// The ruleset's name.
    pub name: Name,
    /// How many answers there are to find.
    pub boards: usize,
    /// How many guesses there are, prefilled ones included.
    pub guesses: usize,
    /// How far earlier rows bind a guess.
    pub difficulty: Difficulty,
    /// Whether the boards after the first unsolved one are hidden.
    pub sequence: bool,
    /// How many guesses the deal makes for the player.
    pub prefilled: usize,
    /// Whether the answer dodges for as long as it can.
    pub adversary: bool,
    /// The script that answers guesses, if not as Wordle does. The game's list holds its table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback: Option<FeedbackId>,
}

/// See [`Rules::deal_key`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct DealKey {
    boards: usize,
    prefilled: usize,
}

/// Why [`Rules`] make no game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    key: &'static str,
    message: String,
}

impl RulesError {
    fn new(key: &'static str, message: String) -> RulesError {
        RulesError { key, message }
    }

    /// The ruleset key at fault.
    pub fn key(&self) -> &'static str {
        self.key
    }
}

impl Rules {
    /// Plain rules: normal difficulty, every board shown, nothing prefilled, no adversary.
    pub fn new(name: Name, boards: usize, guesses: usize) -> Rules {
        let difficulty = Difficulty::Normal;
        Rules {
            name,
            boards,
            guesses,
            difficulty,
            sequence: false,
            prefilled: 0,
            adversary: false,
            feedback: None,
        }
    }

    /// How many answers one deal takes from the deck.
    #[doc(hidden)]
    pub fn hand(&self) -> usize {
        self.boards.saturating_add(self.prefilled)
    }

    /// These rules at normal difficulty. A player who chooses a harder one plays the same game.
    #[doc(hidden)]
    pub fn at_normal_difficulty(&self) -> Rules {
        Rules { difficulty: Difficulty::Normal, ..self.clone() }
    }

    /// The rules that decide which answers a puzzle has. An adversary is a puzzle of its own.
    #[doc(hidden)]
    pub fn deal_key(&self) -> DealKey {
        let Rules {
            name: _,
            boards,
            guesses: _,
            difficulty: _,
            sequence: _,
            prefilled,
            adversary: _,
            feedback: _,
        } = *self;
        DealKey { boards, prefilled }
    }

    /// Whether these rules make a game.
    pub fn validate(&self) -> Result<(), RulesError> {
        self.faults().into_iter().next().map_or(Ok(()), Err)
    }

    pub(super) fn faults(&self) -> Vec<RulesError> {
        #[rustfmt::skip]
        let Rules { name: _, boards, guesses, difficulty: _, sequence: _, prefilled, adversary, feedback: _ } =
            *self;
        let mut faults = Vec::new();
        let mut fault = |key, message| faults.push(RulesError::new(key, message));
        let boards_fit = (1..=MAX_BOARDS).contains(&boards);
        if !boards_fit {
            fault("boards", format!("a game has 1 to {MAX_BOARDS} boards, not {boards}"));
        }
        if !(1..=MAX_GUESSES).contains(&guesses) {
            fault("guesses", format!("a game has 1 to {MAX_GUESSES} guesses, not {guesses}"));
        } else if boards_fit && guesses < self.hand() {
            let also =
                if prefilled > 0 { format!(" and {prefilled} prefilled") } else { String::new() };
            let least = self.hand();
            let need = format!("at least {least} guesses are needed, one for each board{also}");
            fault("guesses", format!("{need}, but there are only {guesses}"));
        }
        if adversary && (boards != 1 || prefilled != 0) {
            fault("adversary", "an adversary needs one board and no prefilled guesses".to_owned());
        }
        faults
    }
}
