//! The engine's move, its advice, and its opinion of someone else's move.

use std::cell::OnceCell;

use super::many::{self, Position, RaceBudget};
use super::rank::measure;
use super::single_board::{SingleBoard, WORK_PER_MOVE};
use super::{LastBoard, Objective, Ranked, Solver};
use crate::game::{Difficulty, Rules, View};
use crate::words::Word;

/// A guess, and what the engine expects of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Advice {
    /// The guess and its measures.
    pub(crate) ranked: Ranked,
    /// How many more guesses the game is expected to take, this one included; or, if that is the
    /// objective, its expected final score.
    pub(crate) expected: f64,
    /// Whether a win is sure here, and is known not to be after this guess.
    pub(crate) is_risky: bool,
}

/// The engine's rating of a guess.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Appraisal {
    /// What the engine would have played.
    pub(crate) best: Word,
    /// 100, less a point for each hundredth of a guess that the move is expected to cost beside
    /// the engine's, down to 0.
    pub(crate) skill: u8,
}

/// The engine's view of one position. It never stops to work out an opener.
pub struct Analysis<'a> {
    position: Position<'a>,
    best: OnceCell<Option<Word>>,
    finalists: OnceCell<Vec<Word>>,
}

impl Solver {
    /// The engine's move; none once no board is open, or if no word fits the colours.
    ///
    /// The first move of a game comes from the opening book. Where that has no entry yet, working
    /// one out takes some seconds, once.
    pub fn best(&self, view: &View) -> Option<Word> {
        self.best_for(view, Objective::Guesses)
    }

    /// As [`Solver::best`], for either objective.
    pub(crate) fn best_for(&self, view: &View, objective: Objective) -> Option<Word> {
        self.opener(view, objective).or_else(|| self.analyse(view, objective).best())
    }

    /// Starts on a position. The result remembers its searches.
    pub(crate) fn analyse<'a>(&'a self, view: &'a View, objective: Objective) -> Analysis<'a> {
        let position = Position::of(self, view).with_objective(objective);
        Analysis { position, best: OnceCell::new(), finalists: OnceCell::new() }
    }
}

impl Analysis<'_> {
    /// The engine's move.
    pub(crate) fn best(&self) -> Option<Word> {
        *self.best.get_or_init(|| self.choose())
    }

    fn choose(&self) -> Option<Word> {
        let Position { solver, view, objective, .. } = self.position;
        let race = || self.finalists(None).first().copied();
        let known = solver.known_opener(view, objective);
        if let Some(word) = known.or_else(|| self.position.certain().next()) {
            return Some(word);
        }
        let Some(candidates) = self.position.last_board() else { return race() };

        #[rustfmt::skip]
        let Rules { name: _, boards: _, guesses: _, sequence: _, prefilled: _, difficulty, adversary } =
            *view.rules();
        let binds = difficulty != Difficulty::Normal;
        let key = LastBoard {
            candidates: candidates.clone(),
            guesses_left: view.guesses_left(),
            is_adversary: adversary,
            difficulty,
            history: if binds { view.history().to_vec() } else { Vec::new() },
        };
        solver.last_moves.get(key, 256 + 64 * candidates.len(), || {
            if adversary {
                return Some(solver.shortest_win(view, candidates, None)?.0);
            }
            let exact = SingleBoard::new(solver, view, candidates).best(WORK_PER_MOVE, || ());
            exact.map(|(word, _)| word).or_else(race)
        })
    }

    /// A few good legal guesses, best first: of `pool`, or of all accepted words.
    pub(crate) fn finalists(&self, pool: Option<&[Word]>) -> Vec<Word> {
        let search = || {
            let finalists = many::search_among(&self.position, pool, RaceBudget::FULL);
            finalists.into_iter().map(|it| it.word).collect()
        };
        if pool.is_some() { search() } else { self.finalists.get_or_init(search).clone() }
    }

    /// Judges `word` by what the view shows, and by nothing that came after.
    pub(crate) fn appraise(&self, word: Word) -> Appraisal {
        let position = &self.position;
        let best = self.best().unwrap_or(word);
        if word == best || position.certain().any(|certain| certain == word) {
            return Appraisal { best, skill: 100 };
        }
        if position.view.history().contains(&word) || position.learns_nothing_from(word) {
            // It costs a whole guess, which rollouts from a large set are too rough to see.
            return Appraisal { best, skill: 0 };
        }
        let regret = match self.expected(&[best, word])[..] {
            [after_best, after_word] => (after_word - after_best) / position.cost_of_miss(),
            _ => 0.0,
        };
        Appraisal { best, skill: (100.0 * (1.0 - regret).clamp(0.0, 1.0)).round() as u8 }
    }

    /// What to expect of each of `words`, in their order; nothing if no board is open. Estimates
    /// of one call are made by one method on the same deals, so only they compare.
    pub(crate) fn assess(&self, words: &[Word]) -> Vec<Advice> {
        let advice = |(&word, expected)| Advice {
            ranked: measure(&self.position.shown, word),
            expected,
            is_risky: false,
        };
        words.iter().zip(self.expected(words)).map(advice).collect()
    }

    fn expected(&self, words: &[Word]) -> Vec<f64> {
        let position @ &Position { solver, view, objective, .. } = &self.position;
        let exact = position.last_board().and_then(|candidates| {
            if view.rules().adversary {
                let length =
                    |&word| Some(solver.shortest_win(view, candidates, Some(word))?.1 as f64 - 1.0);
                return words.iter().map(length).collect();
            }
            let board = SingleBoard::new(solver, view, candidates);
            words.iter().map(|&word| Some(board.mean_after(word)? - 1.0)).collect()
        });
        let rolled_out = || many::compare(position, words).iter().map(|it| it.waste).collect();
        let wastes: Vec<f64> = exact.unwrap_or_else(rolled_out);
        wastes.into_iter().map(|waste| objective.at_best(view) + waste).collect()
    }
}
