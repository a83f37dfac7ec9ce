//! What a player can see.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::{Color, Colors, Game, Rules, View};
use crate::replay::Record;
use crate::words::WordList;

/// What a player can see. Until the game is over it holds no seed, unsolved answer or hidden row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Observation {
    pub rules: ObservedRules,
    /// The number of the next guess, from 1.
    pub turn: usize,
    pub guesses_left: usize,
    /// The words guessed, prefilled ones included.
    pub history: Vec<String>,
    /// How often the player has taken help.
    pub hints: usize,
    pub boards: Vec<ObservedBoard>,
    /// `won`, `lost`, `gave-up` or `forfeit`; null until the game is over.
    pub outcome: Option<String>,
    /// The sum of the turns that solved the boards; null until the game is over.
    pub score: Option<usize>,
    /// One for each board; null until the game is over.
    pub answers: Option<Vec<String>>,
}

/// The rules, and the list that they are played on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ObservedRules {
    pub name: String,
    /// The name of the word list.
    pub words: String,
    /// Tiles in a word.
    pub length: usize,
    pub boards: usize,
    pub guesses: usize,
    /// `normal`, `hard` or `ultra`.
    pub difficulty: String,
    pub sequence: bool,
    pub prefilled: usize,
    pub adversary: bool,
    /// The name of the feedback script. It is absent for Wordle's colours.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
}

/// One board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ObservedBoard {
    pub solved: bool,
    /// Whether a sequence has yet to reach it. It then has no rows.
    pub hidden: bool,
    /// Up to the guess that solved it.
    pub rows: Vec<ObservedRow>,
}

/// One guess on one board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ObservedRow {
    pub word: String,
    /// `G`, `Y` or `.` for each tile.
    #[cfg_attr(feature = "schema", schemars(pattern("^[GY.]+$")))]
    pub colors: String,
}

impl Observation {
    pub fn of(record: &Record) -> Self {
        Self::of_game(record.game(), record.hints())
    }

    pub fn of_game(game: &Game, hints: usize) -> Self {
        let answers = || game.answers().iter().map(|&it| game.list().text(it).to_owned()).collect();
        Self {
            outcome: game.outcome().map(|outcome| outcome.to_string()),
            score: game.outcome().map(|_| game.score()),
            answers: game.outcome().map(|_| answers()),
            ..Self::in_progress(&game.view(), hints)
        }
    }

    /// Whether this shows the guesses and the colours of `record`.
    pub fn is_of(&self, record: &Record) -> bool {
        let own = Self::of(record);
        (&self.history, &self.boards, &self.outcome) == (&own.history, &own.boards, &own.outcome)
    }

    /// The game in progress that this shows, on `list`. None if no game could look like that.
    pub fn view(&self, list: &Arc<WordList>) -> Option<View> {
        let history =
            self.history.iter().map(|word| list.find(word).ok()).collect::<Option<_>>()?;
        let row = |row: &ObservedRow| {
            row.colors.parse().ok().filter(|colors: &Colors| colors.length() == list.length())
        };
        let colors = self.boards.iter().map(|board| board.rows.iter().map(row).collect());
        let colors: Vec<_> = colors.collect::<Option<_>>()?;
        let view = View::seen(self.rules.read(list)?, list.clone(), history, &colors);
        let is_sound = Self::in_progress(&view, 0).boards == self.boards
            && view.open_boards().all(|board| view.rows(board).len() == self.history.len())
            && view.unsolved() > 0
            && view.guesses_left() > 0;
        is_sound.then_some(view)
    }

    pub(super) fn in_progress(view: &View, hints: usize) -> Self {
        let text = |word| view.list().text(word).to_owned();
        let row = |(word, colors): (_, Colors)| ObservedRow {
            word: text(word),
            colors: colors.iter().map(Color::symbol).collect(),
        };
        let boards = view.boards().iter().enumerate().map(|(index, board)| ObservedBoard {
            solved: board.is_solved(),
            hidden: board.is_hidden(),
            rows: view.rows(index).map(row).collect(),
        });
        Self {
            rules: ObservedRules::of(view),
            turn: view.history().len() + 1,
            guesses_left: view.guesses_left(),
            history: view.history().iter().copied().map(text).collect(),
            hints,
            boards: boards.collect(),
            outcome: None,
            score: None,
            answers: None,
        }
    }
}

impl ObservedRules {
    fn read(&self, list: &WordList) -> Option<Rules> {
        let Self { boards, guesses, sequence, prefilled, adversary, .. } = *self;
        let (name, difficulty) = (self.name.parse().ok()?, self.difficulty.parse().ok()?);
        let feedback = list.feedback().id().cloned();
        let rules =
            Rules { name, boards, guesses, difficulty, sequence, prefilled, adversary, feedback };
        rules.validate().ok().map(|()| rules)
    }

    pub(super) fn of(view: &View) -> Self {
        #[rustfmt::skip]
        let &Rules { ref name, boards, guesses, difficulty, sequence, prefilled, adversary, ref feedback } =
            view.rules();
        Self {
            name: name.to_string(),
            words: view.list().name().to_string(),
            length: view.list().length(),
            boards,
            guesses,
            difficulty: difficulty.to_string(),
            sequence,
            prefilled,
            adversary,
            feedback: feedback.as_ref().map(|it| it.name.to_string()),
        }
    }
}
