//! Games on answers that someone chose, which may be of any length.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::rulesets::USUAL_SPARE_GUESSES;
use super::{Catalog, CatalogError, Entry, Kind, Setup};
use polydle_core::game::{Game, Puzzle};
use polydle_core::protocol::NewGame;
use polydle_core::replay::{Clue, portable_challenge};
use polydle_core::text::{count, excerpt};
use polydle_core::words::{MAX_LENGTH, MIN_LENGTH, WordList};

/// The rulesets of 1, 2, 4 and more boards.
const FAMILY: [&str; 6] = ["wordle", "dordle", "quordle", "octordle", "sedecordle", "duotrigordle"];

/// A puzzle, the game that it is for, and what its maker says of it.
#[derive(Clone)]
pub struct OwnPuzzle {
    pub setup: Setup,
    pub puzzle: Puzzle,
    pub clue: Option<Clue>,
}

impl OwnPuzzle {
    /// `setup` is one for the length of `answers`.
    pub fn new(setup: Setup, answers: Vec<String>, clue: Option<Clue>) -> Result<Self> {
        setup.rules.validate()?;
        let wanted = NewGame { answers: Some(answers), ..NewGame::default() };
        let puzzle = wanted.puzzle(&setup.list)?.unwrap_or(Puzzle::Adversary);
        match puzzle.fault(&setup.rules, &setup.list) {
            Some(fault) => bail!(fault),
            None => Ok(Self { setup, puzzle, clue }),
        }
    }

    pub fn game(&self) -> Result<Game> {
        Ok(self.setup.game(self.puzzle.clone())?)
    }

    /// What its maker should know: that the list lacks an answer, or that there is no list.
    pub fn remark(&self) -> Option<String> {
        let (list, Puzzle::Unlisted(answers)) = (&self.setup.list, &self.puzzle) else {
            return None;
        };
        let lacking = answers.iter().filter(|answer| list.find(answer).is_err()).count();
        let (name, length) = (list.name(), list.length());
        Some(match (lacking, answers.len()) {
            _ if !list.has_words() => {
                format!("There is no list of {length}-letter words, so any letters may be guessed.")
            }
            (_, 1) => format!("The list {name} lacks the answer, but this game accepts it."),
            (1, _) => format!("The list {name} lacks one answer, but this game accepts it."),
            _ => format!("The list {name} lacks {lacking} answers, but this game accepts them."),
        })
    }
}

/// The words of a text, parted by spaces, commas or semicolons.
pub fn split_answers(text: &str) -> Vec<String> {
    let words = text.split(|it: char| it.is_whitespace() || matches!(it, ',' | ';'));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// How many of the list's tiles each of the answers has.
pub(super) fn common_length(list: &WordList, answers: &[String]) -> Result<usize> {
    let alphabet = list.alphabet();
    let length = |word: &str| alphabet.pieces(&alphabet.fold(word)).count();
    let letters = |word: &str| count(length(word), "letter", "letters");
    let has = |word: &str| format!("`{}` has {}", excerpt(word), letters(word));
    let [first, others @ ..] = answers else { bail!("a puzzle needs an answer") };
    if let Some(other) = others.iter().find(|word| length(word) != length(first)) {
        bail!("the answers must be of one length, but {} and {}", has(first), has(other));
    }
    let fits = (MIN_LENGTH..=MAX_LENGTH).contains(&length(first));
    ensure!(fits, "an answer has {MIN_LENGTH} to {MAX_LENGTH} letters, but {}", has(first));
    Ok(length(first))
}

impl Catalog {
    /// The puzzle of these answers, whose length sets the game's.
    pub fn own_puzzle(&self, setup: Setup, answers: &[String]) -> Result<OwnPuzzle> {
        let length = common_length(&setup.list, answers)?;
        OwnPuzzle::new(self.for_length(setup, length)?, answers.to_vec(), None)
    }

    /// `setup` on the built-in list of its language for this length, or else on its alphabet alone.
    pub(super) fn for_length(&self, setup: Setup, length: usize) -> Result<Setup, CatalogError> {
        if setup.list.length() == length {
            return Ok(setup);
        }
        let source = Arc::clone(setup.list.source());
        let language = source.name().as_str().trim_end_matches(|it: char| it.is_ascii_digit());
        let sibling = format!("{language}{length}").parse().ok().filter(|_| self.ships(&source));
        let list = match sibling.map(|name| self.list_of(&Entry::built_in(Kind::List, name))) {
            Some(Ok(sibling)) => sibling,
            _ if source.length() == length => source,
            _ => Arc::new(source.letters(length)),
        };
        self.on_list(setup, &list)
    }

    /// The usual game for this many answers.
    pub fn ruleset_for(&self, boards: usize) -> Result<Setup, CatalogError> {
        let named = (0..).zip(FAMILY).find(|(power, _)| 1 << power == boards);
        let name = named.map_or(FAMILY[0], |it| it.1).parse().expect("this is a valid name");
        let mut setup = self.named_ruleset(&name)?;
        if named.is_none() {
            (setup.rules.boards, setup.rules.guesses) = (boards, boards + USUAL_SPARE_GUESSES);
        }
        Ok(setup)
    }

    /// The game's puzzle as one word, for a friend who may have only the built-in files.
    pub fn challenge(&self, game: &Game, clue: Option<&Clue>) -> String {
        portable_challenge(game, clue, self.ships(game.list().source()))
    }
}
