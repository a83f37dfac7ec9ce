//! Many games reviewed at once, with what each move was worth.

use std::sync::Arc;

use rayon::prelude::*;

use super::moves::seen;
use super::{Adviser, Review, is_from_elsewhere, objective_in, open_solver};
use crate::{Objective, Solver};
use polydle_core::game::View;
use polydle_core::replay::Record;

/// With so many guesses to spare, one more or less changes no figure.
const AMPLE_SPARE: usize = 20;

impl Review {
    /// Reviews each game with the solver of its list, on the current rayon pool. A review is either
    /// `whole`, or has only its moves, and those with their evaluations. `should_continue` is called
    /// before each game, and there is no result once it is false.
    pub fn of_each(
        games: &[(&Record, Arc<Solver>)],
        objective: Objective,
        whole: bool,
        should_continue: &(dyn Fn() -> bool + Sync),
    ) -> Option<Vec<Self>> {
        let method = |(record, solver): &(&Record, Arc<Solver>)| {
            let solver =
                if is_from_elsewhere(record) { open_solver(solver) } else { Arc::clone(solver) };
            (solver, objective_in(record.game().unmasked(), objective))
        };
        let methods = Vec::from_iter(games.iter().map(method));
        // Games that share an adviser share its work on the positions that they have in common.
        let mut advisers: Vec<Arc<Adviser>> = Vec::new();
        for (solver, objective) in &methods {
            let fits = |it: &&Arc<Adviser>| {
                std::ptr::eq(it.solver, &**solver) && it.objective == *objective
            };
            let known = advisers.iter().find(fits).cloned();
            advisers.push(known.unwrap_or_else(|| Arc::new(Adviser::new(solver, *objective))));
        }
        let review = |((record, _), adviser): (&(&Record, _), &Arc<Adviser>)| {
            let game = record.game();
            should_continue().then(|| match whole || !game.list().has_words() {
                true => Self::advised(game, adviser, &|| ()),
                false => Self::evaluated(game.unmasked(), adviser),
            })
        };
        games.par_iter().zip(&advisers).with_max_len(1).map(review).collect()
    }

    fn evaluated(game: &View, adviser: &Adviser) -> Self {
        let mut review = Self::moves_only(game, adviser, &|| ());
        let (rules, mut before) = (game.rules(), None);
        for played in &mut review.moves {
            let Some(verdict) = &played.verdict else { continue };
            let is_stuck = game.history()[..played.turn].ends_with(&[played.word; 3])
                && played.turn + rules.boards + AMPLE_SPARE < rules.guesses;
            played.evaluations = before.filter(|_| is_stuck).or_else(|| {
                let view = seen(game, rules.clone(), played.turn - 1);
                let evaluate = |word| adviser.solver.evaluate(&view, word);
                Some([evaluate(played.word)?, evaluate(verdict.best)?])
            });
            before = played.evaluations;
        }
        review
    }
}
