//! What kind of game is played, and the TOML file of a ruleset that says so.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::FeedbackId;
use crate::text::{Fields, Mistake, Mistakes, Name, Source, excerpt, nearest};

/// The most boards in a game.
pub const MAX_BOARDS: usize = 256;
/// The most guesses in a game.
pub const MAX_GUESSES: usize = 999;

/// How far earlier rows bind a guess. Later ones are harder.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Deserialize,
    derive_more::Display,
)]
#[serde(try_from = "String")]
#[display("{}", self.as_str())]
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

// By its name, as it is read. A derived form would be a number in a binary format.
serde_plain::derive_serialize_from_display!(Difficulty);

impl FromStr for Difficulty {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Difficulty, RulesError> {
        let known = Difficulty::ALL.into_iter().find(|it| it.as_str().eq_ignore_ascii_case(text));
        known.ok_or_else(|| {
            let advice = match nearest(text, Difficulty::ALL.map(Difficulty::as_str)) {
                Some(meant) => format!("did you mean \"{meant}\"?"),
                None => "use normal, hard or ultra".to_owned(),
            };
            let message = format!("\"{}\" is unknown; {advice}", excerpt(text));
            RulesError { key: "difficulty", message }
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

/// The boards and the prefilled guesses: see [`Rules::deal_key`].
pub type DealKey = (usize, usize);

/// Why [`Rules`] make no game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    key: &'static str,
    message: String,
}

impl RulesError {
    /// The ruleset key at fault.
    pub fn key(&self) -> &'static str {
        self.key
    }
}

impl Rules {
    /// Plain rules: normal difficulty, every board shown, nothing prefilled, no adversary.
    pub fn new(name: Name, boards: usize, guesses: usize) -> Rules {
        let (difficulty, sequence, prefilled, adversary, feedback) = Default::default();
        Rules { name, boards, guesses, difficulty, sequence, prefilled, adversary, feedback }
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
        (boards, prefilled)
    }

    /// Whether these rules make a game.
    pub fn validate(&self) -> Result<(), RulesError> {
        self.faults().into_iter().next().map_or(Ok(()), Err)
    }

    fn faults(&self) -> Vec<RulesError> {
        #[rustfmt::skip]
        let Rules { name: _, boards, guesses, difficulty: _, sequence: _, prefilled, adversary, feedback: _ } =
            *self;
        let mut faults = Vec::new();
        let mut fault = |key, message| faults.push(RulesError { key, message });
        let boards_fit = (1..=MAX_BOARDS).contains(&boards);
        if !boards_fit {
            fault("boards", format!("a game has 1 to {MAX_BOARDS} boards, not {boards}"));
        }
        if !(1..=MAX_GUESSES).contains(&guesses) {
            fault("guesses", format!("a game has 1 to {MAX_GUESSES} guesses, not {guesses}"));
        } else if boards_fit && guesses < self.hand() {
            let mut need =
                format!("at least {} guesses are needed, one for each board", self.hand());
            need.extend((prefilled > 0).then(|| format!(" and {prefilled} prefilled")));
            fault("guesses", format!("{need}, but there are only {guesses}"));
        }
        if adversary && (boards != 1 || prefilled != 0) {
            fault("adversary", "an adversary needs one board and no prefilled guesses".to_owned());
        }
        faults
    }
}

/// Rules together with the list that they are played on.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruleset {
    /// The rules.
    pub rules: Rules,
    /// What the game is, in its author's words.
    pub description: Option<String>,
    /// A list's name, or a path relative to the ruleset's file.
    pub words: String,
    /// Where `words` stands in the file, for an error that the list is not found.
    #[doc(hidden)]
    pub words_span: std::ops::Range<usize>,
    /// A feedback script's name or path. `rules` has none until that is loaded.
    #[doc(hidden)]
    pub feedback: Option<Spanned<String>>,
}

impl Ruleset {
    /// Reads a ruleset's TOML file.
    pub fn from_toml(source: &Source) -> Result<Ruleset, Mistakes> {
        let mut fields = Fields::parse(source)?;
        let name = fields.required("name").map(Spanned::into_inner);
        let description = fields.optional("description").map(Spanned::into_inner);
        let words = fields.required::<String>("words");
        let boards = fields.required::<usize>("boards");
        let guesses = fields.required::<usize>("guesses");
        let difficulty = fields.optional("difficulty").map(Spanned::into_inner).unwrap_or_default();
        let sequence = fields.optional("sequence").is_some_and(Spanned::into_inner);
        let prefilled = fields.optional("prefilled").map_or(0, Spanned::into_inner);
        let adversary = fields.optional("adversary").unwrap_or(Spanned::new(0..0, false));
        let feedback = fields.optional("feedback");

        let (Some(boards), Some(guesses)) = (boards, guesses) else { return fields.finish(None) };
        // A stand-in name lets the numbers be checked in the same run as a bad name.
        let name = name.unwrap_or_else(|| "unnamed".parse().expect("this is a valid name"));
        let plain = Rules::new(name, *boards.get_ref(), *guesses.get_ref());
        let rules =
            Rules { difficulty, sequence, prefilled, adversary: *adversary.get_ref(), ..plain };
        for RulesError { key, message } in rules.faults() {
            let span = match key {
                "boards" => boards.span(),
                "guesses" => guesses.span(),
                _ => adversary.span(),
            };
            fields.report(Mistake::new(span, message));
        }
        let Some(words) = words else { return fields.finish(None) };
        let (words_span, words) = (words.span(), words.into_inner());
        fields.finish(Some(Ruleset { rules, description, words, words_span, feedback }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(body: &str) -> Result<Ruleset, String> {
        let source = Source::new("t.toml", format!("name = 'T'\nwords = 'en5'\n{body}"));
        Ruleset::from_toml(&source).map_err(|mistakes| mistakes.to_string())
    }

    #[test]
    fn optional_keys_have_defaults() {
        let rules = read("boards = 2\nguesses = 7\ndifficulty = 'Hard'").unwrap().rules;
        let plain = Rules::new("t".parse().unwrap(), 2, 7);
        assert_eq!(rules, Rules { difficulty: Difficulty::Hard, ..plain });
    }

    #[test]
    fn rules_that_make_no_game_are_refused() {
        for (body, expected) in [
            ("boards = 257\nguesses = 300", "1 to 256 boards"),
            ("boards = 1\nguesses = 1000", "1 to 999 guesses"),
            ("boards = -1\nguesses = 6", "a whole number"),
            ("boards = 8\nguesses = 11\nprefilled = 4", "at least 12 guesses"),
            ("boards = 2\nguesses = 9\nadversary = true", "t.toml:5:13"),
            ("boards = 1\nguesses = 6\ndifficulty = 'hrad'", "did you mean \"hard\"?"),
            ("boards = 1\ngueses = 6", "did you mean `guesses`?"),
        ] {
            let shown = read(body).unwrap_err();
            assert!(shown.contains(expected), "{body}\n{shown}");
        }
    }
}
