//! A game gone over move by move: skill and luck, advice in familiar words, and the reasons.

mod adviser;
pub mod coach;
mod familiarity;
mod grading;
mod hint;
mod luck;
mod moves;
mod position;
mod prior;
mod reasons;
mod remarks;
mod summary;
#[cfg(test)]
mod tests;
mod turn;
mod verdict;

use std::cmp::Reverse;
use std::sync::Arc;

pub use adviser::{Adviser, Offer, Role};
pub(crate) use familiarity::Familiarity;
pub use hint::Hint;
pub use moves::{Left, Move};
pub(crate) use prior::open_solver;
pub use reasons::Reason;
pub use remarks::Remark;
pub(crate) use summary::Breakdown;
pub use verdict::{NOTICEABLE, Verdict};

use crate::{Objective, Solver};
use polydle_core::game::{Game, View};
use polydle_core::replay::Record;
use polydle_core::words::WordList;

/// A choice with this much skill is called good, and outranks a forced move as the best of a game.
pub const GOOD_SKILL: u8 = 80;

/// The review of a game, finished or not.
pub struct Review {
    pub list: Arc<WordList>,
    /// The candidates of each board before any guess.
    pub answers: usize,
    /// On one board the score is the number of guesses, so there it is always `Guesses`.
    pub objective: Objective,
    pub moves: Vec<Move>,
    pub account: Option<Breakdown>,
    /// The engine's game on the same puzzle. None until the game is over: it shows the answers.
    pub engine: Option<Game>,
    /// Whether the colours were left to chance, as they are not by an adversary.
    pub has_luck: bool,
}

impl Review {
    /// Reviews a game with the solver of its list, and a call to `step` after each move.
    pub fn by(game: &Game, solver: &Solver, objective: Objective, step: &dyn Fn()) -> Self {
        Self::advised(game, &Adviser::new(solver, objective_in(game.unmasked(), objective)), step)
    }

    fn advised(game: &Game, adviser: &Adviser, step: &dyn Fn()) -> Self {
        if !game.list().has_words() {
            let objective = adviser.objective;
            let (list, moves) = (Arc::clone(game.list()), moves::unjudged(game.unmasked()));
            let (answers, account, engine, has_luck) = (0, None, None, false);
            return Self { list, answers, objective, moves, account, engine, has_luck };
        }
        let review = Self::of_moves(game.unmasked(), adviser, step);
        let engine = game.outcome().and_then(|_| summary::engine_game(game.restarted(), adviser));
        Self { engine, ..review }
    }

    /// As [`Review::by`]. The answers of a game played elsewhere could have been any accepted words.
    pub fn of_record(
        record: &Record,
        solver: &Solver,
        objective: Objective,
        step: &dyn Fn(),
    ) -> Self {
        let game = record.game();
        match is_from_elsewhere(record) {
            true => Self::by(game, &open_solver(solver), objective, step),
            false => Self::by(game, solver, objective, step),
        }
    }

    /// As [`Review::by`], for a game that was played elsewhere, of which only colours are known.
    pub(crate) fn of_colors(
        game: &View,
        solver: &Solver,
        objective: Objective,
        step: &dyn Fn(),
    ) -> Self {
        let adviser = Adviser::new(solver, objective_in(game, objective));
        let review = Self::of_moves(game, &adviser, step);
        let start = summary::puzzle_of(game, &adviser);
        Self { engine: start.and_then(|start| summary::engine_game(start, &adviser)), ..review }
    }

    fn of_moves(game: &View, adviser: &Adviser, step: &dyn Fn()) -> Self {
        let review = Self::moves_only(game, adviser, step);
        Self { account: summary::account(game, &review.moves, adviser), ..review }
    }

    fn moves_only(game: &View, adviser: &Adviser, step: &dyn Fn()) -> Self {
        Self {
            list: Arc::clone(game.list()),
            answers: adviser.solver.all_candidates().len(),
            objective: adviser.objective,
            moves: moves::judge(game, adviser, step),
            account: None,
            engine: None,
            has_luck: !game.rules().adversary,
        }
    }

    /// The moves that the player chose.
    pub fn judged(&self) -> impl Iterator<Item = (&Move, &Verdict)> {
        self.moves.iter().filter_map(|played| Some((played, played.verdict.as_ref()?)))
    }

    /// The mean over the player's own moves.
    pub fn skill(&self) -> Option<u8> {
        mean(self.judged().map(|(_, verdict)| verdict.skill))
    }

    /// The mean over all moves.
    pub fn luck(&self) -> Option<u8> {
        mean(self.moves.iter().map(|played| played.luck)).filter(|_| self.list.has_words())
    }

    /// The move that took most to find: not a forced one, nor an opener, if there is another. It is
    /// never the costliest.
    pub fn best_move(&self) -> Option<(&Move, &Verdict)> {
        let costliest = self.costliest_move().map(|(played, _)| played.turn);
        let others = self.judged().filter(|(played, _)| Some(played.turn) != costliest);
        others.filter(|(_, verdict)| verdict.skill > 0 && !verdict.is_risky).max_by_key(
            |(played, verdict)| {
                let is_a_find = verdict.skill >= GOOD_SKILL && !verdict.is_forced;
                let is_sound = is_a_find && !verdict.is_improvable();
                (
                    is_sound,
                    is_a_find && played.turn > 1,
                    is_a_find,
                    verdict.skill,
                    Reverse(played.turn),
                )
            },
        )
    }

    /// The earliest of the moves that cost most, of those that the advice improves on.
    pub fn costliest_move(&self) -> Option<(&Move, &Verdict)> {
        let improvable = self.judged().filter(|(_, verdict)| verdict.is_improvable());
        improvable.min_by(|(_, a), (_, b)| b.cost.total_cmp(&a.cost))
    }
}

/// Whether the replay takes any guess, or has given answers and no starting time.
fn is_from_elsewhere(record: &Record) -> bool {
    let game = record.game();
    let is_typed = game.puzzle().is_chosen() && record.header().started.is_none();
    game.list().has_words() && (is_typed || game.list().takes_any())
}

fn objective_in(game: &View, asked: Objective) -> Objective {
    if game.boards().len() == 1 { Objective::Guesses } else { asked }
}

/// Estimates are good to no more than this. Adding 0 takes the sign from a negative zero.
pub fn hundredths(figure: f64) -> f64 {
    (100.0 * figure).round() / 100.0 + 0.0
}

fn mean(marks: impl Iterator<Item = u8>) -> Option<u8> {
    let (total, count) = marks.fold((0, 0), |(sum, count), it| (sum + usize::from(it), count + 1));
    (total + count / 2).checked_div(count)?.try_into().ok()
}
