//! A game gone over move by move: skill and luck, advice in familiar words, and the reasons.

mod adviser;
pub mod coach;
mod familiarity;
mod luck;
mod moves;
mod reasons;
mod remarks;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use adviser::{Adviser, Hint, Offer, Role};
pub(crate) use familiarity::Familiarity;
pub use luck::Breakdown;
pub use moves::{Left, Move, NOTICEABLE, Verdict};
pub use reasons::Reason;
pub use remarks::Remark;

use self::moves::{judge, seen, unjudged};
use crate::{Objective, Solver, WordSet};
use polydle_core::game::{Game, Puzzle, Rules, View};
use polydle_core::replay::Record;
use polydle_core::words::WordList;

/// A choice with this much skill is called good, and outranks a forced move as the best of a game.
pub const GOOD_SKILL: u8 = 80;
/// With so many guesses to spare, one more or less changes no figure.
const AMPLE_SPARE: usize = 20;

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
        let start = game.outcome().filter(|_| game.list().has_words()).map(|_| game.restarted());
        Self::whole(game.unmasked(), start, adviser, step)
    }

    /// As [`Review::by`], for a game that may have been played elsewhere.
    pub fn of_record(record: &Record, solver: &Solver, by: Objective, step: &dyn Fn()) -> Self {
        Self::by(record.game(), solver_for(record, solver), by, step)
    }

    /// As [`Review::by`], for a game that was played elsewhere, of which only colours are known.
    pub(crate) fn of_colors(game: &View, solver: &Solver, by: Objective, step: &dyn Fn()) -> Self {
        let adviser = Adviser::new(solver, objective_in(game, by));
        Self::whole(game, puzzle_of(game, &adviser), &adviser, step)
    }

    /// The engine plays on from `start`, if the puzzle is known.
    fn whole(game: &View, start: Option<Game>, adviser: &Adviser, step: &dyn Fn()) -> Self {
        let review = Self::moves_only(game, adviser, step);
        let account = luck::account(game, &review.moves, adviser);
        Self { account, engine: start.and_then(|start| engine_game(start, adviser)), ..review }
    }

    fn moves_only(game: &View, adviser: &Adviser, step: &dyn Fn()) -> Self {
        let (list, objective) = (Arc::clone(game.list()), adviser.objective);
        let moves = if list.has_words() { judge(game, adviser, step) } else { unjudged(game) };
        let has_luck = list.has_words() && !game.rules().adversary;
        let answers = adviser.solver.all_candidates().len();
        Self { list, answers, objective, moves, account: None, engine: None, has_luck }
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
        let worthy = others.filter(|(_, verdict)| verdict.skill > 0 && !verdict.is_risky);
        worthy.max_by_key(|&(&Move { turn, .. }, verdict)| {
            let is_a_find = verdict.skill >= GOOD_SKILL && !verdict.is_forced;
            let is_sound = is_a_find && !verdict.is_improvable();
            (is_sound, is_a_find && turn > 1, is_a_find, verdict.skill, Reverse(turn))
        })
    }

    /// The earliest of the moves that cost most, of those that the advice improves on.
    pub fn costliest_move(&self) -> Option<(&Move, &Verdict)> {
        let improvable = self.judged().filter(|(_, verdict)| verdict.is_improvable());
        improvable.min_by(|(_, a), (_, b)| b.cost.total_cmp(&a.cost))
    }

    /// Reviews each game with the solver of its list, on the current rayon pool. A review is either
    /// `whole`, or has only its moves, and those with their evaluations. `should_continue` is called
    /// before each game, and there is no result once it is false.
    pub fn of_each(
        games: &[(&Record, Arc<Solver>)],
        objective: Objective,
        whole: bool,
        should_continue: &(dyn Fn() -> bool + Sync),
    ) -> Option<Vec<Self>> {
        // Games that share an adviser share its work on the positions that they have in common.
        let mut advisers = FxHashMap::default();
        let games = Vec::from_iter(games.iter().map(|(record, solver)| {
            let (game, solver) = (record.game(), solver_for(record, solver));
            let by = objective_in(game.unmasked(), objective);
            let adviser = advisers.entry((std::ptr::from_ref(solver), by));
            (game, Arc::clone(adviser.or_insert_with(|| Arc::new(Adviser::new(solver, by)))))
        }));
        let review = |(game, adviser): &(&Game, Arc<Adviser>)| {
            should_continue().then(|| match whole || !game.list().has_words() {
                true => Self::advised(game, adviser, &|| ()),
                false => Self::evaluated(game.unmasked(), adviser),
            })
        };
        games.par_iter().with_max_len(1).map(review).collect()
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

/// A replay that takes any guess, or has given answers and no starting time, was played elsewhere.
/// Its answers could have been any accepted words.
fn solver_for<'a>(record: &Record, solver: &'a Solver) -> &'a Solver {
    let list = record.game().list();
    let is_typed = record.game().puzzle().is_chosen() && record.header().started.is_none();
    if list.has_words() && (is_typed || list.takes_any()) { solver.open() } else { solver }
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

/// The engine's game from `start` on.
fn engine_game(mut start: Game, adviser: &Adviser) -> Option<Game> {
    while start.outcome().is_none() {
        start.play(adviser.solver.analyse(&start.view(), adviser.objective).best()?).ok()?;
    }
    Some(start)
}

/// The start of a game that was played elsewhere, once it is over and its colours leave no doubt.
fn puzzle_of(game: &View, adviser: &Adviser) -> Option<Game> {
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
