//! A game as a whole: what luck did to its result, and how the engine plays the same puzzle.

use std::sync::Arc;

use super::moves::seen;
use super::{Adviser, Left, Move, Remark};
use crate::{COST_OF_LOSING, Objective, WordSet};
use polydle_core::game::{Game, Puzzle, Rules, View};

/// A result, accounted for: `par + cost - luck` is the game's guesses or its score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breakdown {
    /// What the engine expects on an average puzzle.
    pub par: f64,
    /// What the player's choices cost.
    pub cost: f64,
    /// What the colours saved; below 0, what they cost.
    pub luck: f64,
    /// What losing the game added to its result.
    pub loss: f64,
}

/// A game that was not won counts as if the engine had played it on to the end. One that ran out of
/// guesses also pays the price that the moves' costs put on losing.
pub(super) fn account(game: &View, moves: &[Move], adviser: &Adviser) -> Option<Breakdown> {
    let (rules, turns) = (game.rules(), game.history().len());
    moves.iter().find(|played| played.verdict.is_some())?;
    // Nothing can be expected of a board that no word fits.
    moves.last().filter(|last| !last.left.contains(&Left::Few(Vec::new())))?;
    let par = outlook(&seen(game, rules.clone(), rules.prefilled), adviser)?;
    // With the guesses back that repeats took at the end, it is a position that has been searched.
    let is_repeat = |played: &&Move| matches!(played.remarks[..], [Remark::Repeated { .. }, ..]);
    let left = game.guesses_left() + moves.iter().rev().take_while(is_repeat).count();
    let ample = Rules { guesses: turns + left.max(2 * rules.boards + 20), ..rules.clone() };
    let is_lost = game.guesses_left() == 0 && game.unsolved() > 0;
    let miss = adviser.objective.cost_of_miss(game.unsolved());
    let loss = if is_lost { COST_OF_LOSING * miss } else { 0.0 };
    let result = outlook(&seen(game, ample, turns), adviser)? + loss;
    let cost = moves.iter().filter_map(|played| Some(played.verdict.as_ref()?.cost)).sum();
    Some(Breakdown { par, cost, luck: par + cost - result, loss })
}

/// The guesses in all, or the final score, that the engine expects from here.
fn outlook(view: &View, adviser: &Adviser) -> Option<f64> {
    let solved_at = view.boards().iter().filter_map(|board| board.solved_at());
    let analysis = adviser.solver.analyse(view, adviser.objective);
    let expected = || Some(analysis.assess(&[analysis.best()?]).first()?.expected);
    match (adviser.objective, view.unsolved()) {
        (Objective::Guesses, 0) => Some(view.history().len() as f64),
        (Objective::Score, 0) => Some(solved_at.sum::<usize>() as f64),
        (Objective::Guesses, _) => Some(view.history().len() as f64 + expected()?),
        (Objective::Score, _) => expected(),
    }
}

/// The engine's game from `start` on.
pub(super) fn engine_game(mut start: Game, adviser: &Adviser) -> Option<Game> {
    while start.outcome().is_none() {
        start.play(adviser.solver.analyse(&start.view(), adviser.objective).best()?).ok()?;
    }
    Some(start)
}

/// The start of a game that was played elsewhere, once it is over and its colours leave no doubt.
pub(super) fn puzzle_of(game: &View, adviser: &Adviser) -> Option<Game> {
    let rules = game.rules();
    if game.unsolved() > 0 && game.guesses_left() > 0 {
        return None;
    }
    let only = |words: &WordSet| (words.len() == 1).then(|| words.words()[0]);
    let answers = || adviser.solver.possible(game).iter().map(only).collect::<Option<_>>();
    let puzzle = if rules.adversary { Puzzle::Adversary } else { Puzzle::Given(answers()?) };
    let by_hand = Rules { prefilled: 0, ..rules.clone() };
    let mut start = Game::new(by_hand, Arc::clone(game.list()), puzzle).ok()?;
    game.history().iter().take(rules.prefilled).try_for_each(|&word| start.play(word)).ok()?;
    Some(start)
}
