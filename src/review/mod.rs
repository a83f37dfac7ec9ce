//! A game gone over move by move: what was left, what the engine would have played, skill and luck.

mod hint;
mod luck;
mod remarks;
#[cfg(test)]
mod tests;
mod turn;

use std::sync::Arc;

pub(crate) use hint::Hint;
pub(crate) use remarks::Remark;
use turn::Turn;

use crate::game::{Game, View};
use crate::solver::{Appraisal, Solver};
use crate::words::{Word, WordList};

/// Candidates are named when there are no more than this.
const MAX_NAMED: usize = 4;

/// The review of every move of a game.
pub(crate) struct Review {
    pub(crate) list: Arc<WordList>,
    /// The candidates of each board before any guess.
    pub(crate) answers: usize,
    pub(crate) moves: Vec<Move>,
}

/// One guess, and what came of it.
pub(crate) struct Move {
    /// From 1.
    pub(crate) turn: usize,
    pub(crate) word: Word,
    /// For each board, after the guess.
    pub(crate) left: Vec<Left>,
    /// None for a prefilled guess, which nobody chose.
    pub(crate) appraisal: Option<Appraisal>,
    /// From 0 to 100.
    pub(crate) luck: u8,
    pub(crate) remarks: Vec<Remark>,
}

/// The words that a board's colours still allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Left {
    SolvedNow,
    SolvedBefore,
    Few(Vec<Word>),
    Many(usize),
}

impl Left {
    fn of(turn: &Turn, board: usize) -> Self {
        match (turn.game.solved_at(board), turn.after[board].words()) {
            (Some(solved), _) if solved == turn.number => Self::SolvedNow,
            (Some(solved), _) if solved < turn.number => Self::SolvedBefore,
            (_, words) if words.len() <= MAX_NAMED => Self::Few(words.to_vec()),
            (_, words) => Self::Many(words.len()),
        }
    }

    /// How many candidates there are: 0 once the board is solved.
    pub(crate) fn count(&self) -> usize {
        match self {
            Self::SolvedNow | Self::SolvedBefore => 0,
            Self::Few(words) => words.len(),
            Self::Many(count) => *count,
        }
    }
}

impl Review {
    /// Reviews a game, finished or not, with the solver of its list.
    pub(crate) fn of(game: &Game, solver: &Solver) -> Self {
        Self::with_progress(game, solver, || ())
    }

    /// As [`Review::of`], with a call to `step` after each move.
    pub(crate) fn with_progress(game: &Game, solver: &Solver, mut step: impl FnMut()) -> Self {
        let (rules, list) = (game.rules(), game.list());
        let mut unmasked = View::blank(rules.clone(), Arc::clone(list));
        let mut before = solver.possible(&unmasked);
        let mut moves = Vec::new();
        for (&word, number) in game.history().iter().zip(1..) {
            let cells: Vec<_> = (0..rules.boards).map(|board| game.colors(number, board)).collect();
            unmasked.push(word, &cells);
            let after = solver.possible(&unmasked);
            let turn = Turn { game, number, word, before: &before, after: &after };
            let seen = (number > rules.prefilled).then(|| view_after(game, number - 1));
            let appraisal = seen.as_ref().map(|seen| solver.appraise(seen, word));
            let choice = seen.as_ref().zip(appraisal);
            moves.push(Move {
                turn: number,
                word,
                left: (0..rules.boards).map(|board| Left::of(&turn, board)).collect(),
                appraisal,
                luck: luck::of(&turn),
                remarks: remarks::on(&turn, choice),
            });
            before = after;
            step();
        }
        Self { list: Arc::clone(list), answers: list.answers().len(), moves }
    }

    /// The mean over the player's own moves.
    pub(crate) fn skill(&self) -> Option<u8> {
        mean(self.moves.iter().filter_map(|played| Some(played.appraisal?.skill)))
    }

    /// The mean over all moves.
    pub(crate) fn luck(&self) -> Option<u8> {
        mean(self.moves.iter().map(|played| played.luck))
    }
}

/// What the player saw after `turns` guesses; the prefilled ones are there from the start.
pub(crate) fn view_after(game: &Game, turns: usize) -> View {
    let rules = game.rules();
    let mut again = Game::new(rules.clone(), Arc::clone(game.list()), game.puzzle().clone())
        .expect("this game has been set up before");
    for &word in game.history().iter().take(turns).skip(rules.prefilled) {
        again.play(word).expect("this guess has been played before");
    }
    again.view()
}

fn mean(marks: impl Iterator<Item = u8>) -> Option<u8> {
    let (total, count) = marks.fold((0, 0), |(sum, count), it| (sum + usize::from(it), count + 1));
    (total + count / 2).checked_div(count)?.try_into().ok()
}
