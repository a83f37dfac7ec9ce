//! The engine's move, its advice, and its opinion of someone else's move.

use std::cell::OnceCell;

use super::many::{self, Position, RaceBudget};
use super::rank::measure;
use super::risk;
use super::single_board::{SingleBoard, Win};
use super::single_opener::first_sure;
use super::{LastBoard, Objective, Ranked, Solver, WordSet};
use crate::game::{Difficulty, MAX_GUESSES, Rules, View};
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
    /// Whether a win is sure here, and is not known to be after this guess. A risky one is in doubt.
    pub(crate) is_in_doubt: bool,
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
    objective: Objective,
    best: OnceCell<Option<Word>>,
    finalists: OnceCell<Vec<Word>>,
    is_win_sure: OnceCell<bool>,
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
        let (best, finalists, is_win_sure) = Default::default();
        Analysis { position, objective, best, finalists, is_win_sure }
    }
}

impl LastBoard {
    fn of(view: &View, candidates: &WordSet) -> Self {
        #[rustfmt::skip]
        let Rules { name: _, boards: _, guesses: _, sequence: _, prefilled: _, difficulty, adversary } =
            *view.rules();
        let binds = difficulty != Difficulty::Normal;
        LastBoard {
            candidates: candidates.clone(),
            guesses_left: view.guesses_left(),
            is_adversary: adversary,
            difficulty,
            history: if binds { view.history().to_vec() } else { Vec::new() },
        }
    }

    /// Roughly what one takes in a memo.
    fn bytes(candidates: &WordSet) -> usize {
        256 + 64 * candidates.len()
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
        if let Some(word) = known.or_else(|| self.position.forced()) {
            return Some(word);
        }
        let Some(candidates) = self.position.last_board() else { return race() };

        let key = LastBoard::of(view, candidates);
        solver.last_moves.get(key, LastBoard::bytes(candidates), || {
            if view.rules().adversary {
                return Some(solver.shortest_win(view, candidates, None)?.0);
            }
            let opener = || view.history().is_empty().then(|| first_sure(solver, view)).flatten();
            SingleBoard::new(solver, view, candidates).best().or_else(opener).or_else(race)
        })
    }

    /// A few good legal guesses, best first: of `pool`, or of all accepted words.
    pub(crate) fn finalists(&self, pool: Option<&[Word]>) -> Vec<Word> {
        let budget = RaceBudget::for_move(self.position.objective);
        let search = || {
            let finalists = many::search_among(&self.position, pool, budget);
            finalists.into_iter().map(|it| it.word).collect()
        };
        if pool.is_some() { search() } else { self.finalists.get_or_init(search).clone() }
    }

    /// Judges `word` by what the view shows, and by nothing that came after.
    pub(crate) fn appraise(&self, word: Word) -> Appraisal {
        let position = &self.position;
        let best = self.best().unwrap_or(word);
        if word == best || position.forced().is_some() && position.certain().any(|it| it == word) {
            return Appraisal { best, skill: 100 };
        }
        if position.view.history().contains(&word) || position.learns_nothing_from(word) {
            // It costs a whole guess, which rollouts from a large set are too rough to see.
            return Appraisal { best, skill: 0 };
        }
        let regret = match self.expected(&[best, word]).0[..] {
            [after_best, after_word] => (after_word - after_best) / position.cost_of_miss(),
            _ => 0.0,
        };
        Appraisal { best, skill: (100.0 * (1.0 - regret).clamp(0.0, 1.0)).round() as u8 }
    }

    /// What to expect of each of `words`, in their order; nothing if no board is open. Estimates
    /// of one call are made by one method on the same deals, so only they compare.
    pub(crate) fn assess(&self, words: &[Word]) -> Vec<Advice> {
        let (expected, is_each_sure) = self.expected(words);
        let is_win_sure = || {
            let keeps_win = |best| risk::win_after_best(&self.position, best) == Win::Sure;
            *self.is_win_sure.get_or_init(|| self.best().is_some_and(keeps_win))
        };
        let advice = |(&word, expected)| {
            let is_at_stake = !is_each_sure && Some(word) != self.best() && is_win_sure();
            let win = if is_at_stake { risk::win_after(&self.position, word) } else { Win::Sure };
            let ranked = measure(&self.position.shown, word);
            Advice { ranked, expected, is_risky: win == Win::Risked, is_in_doubt: win != Win::Sure }
        };
        words.iter().zip(expected).map(advice).collect()
    }

    /// The guesses to go or the final score after each of `words`, and whether the search for those
    /// has shown that each always wins.
    fn expected(&self, words: &[Word]) -> (Vec<f64>, bool) {
        let position @ &Position { solver, view, .. } = &self.position;
        let mut is_each_sure = false;
        let lengths: Option<Vec<f64>> = position.last_board().and_then(|candidates| {
            if view.rules().adversary {
                let length =
                    |&word| Some(solver.shortest_win(view, candidates, Some(word))?.1 as f64);
                return words.iter().map(length).collect();
            }
            let board = SingleBoard::new(solver, view, candidates);
            let means_within = |guesses_left| -> Option<Vec<f64>> {
                let mean = |&word: &Word| {
                    let key = (LastBoard { guesses_left, ..LastBoard::of(view, candidates) }, word);
                    let search = || board.mean_after(word, guesses_left);
                    solver.last_means.get(key, LastBoard::bytes(candidates), search)
                };
                words.iter().map(mean).collect()
            };
            let means = means_within(view.guesses_left());
            is_each_sure = means.is_some();
            means.or_else(|| means_within(MAX_GUESSES))
        });
        let wastes: Vec<f64> = match lengths {
            Some(lengths) => lengths.into_iter().map(|length| length - 1.0).collect(),
            None => many::compare(position, words).iter().map(|it| it.waste).collect(),
        };
        let at_best = self.objective.at_best(view);
        (wastes.into_iter().map(|waste| at_best + waste).collect(), is_each_sure)
    }
}
