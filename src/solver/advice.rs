//! The engine's move, its advice, and its opinion of someone else's move.

use std::cell::LazyCell;

use super::many::{self, Position, RaceBudget};
use super::rank::measure;
use super::single_board::{SingleBoard, WORK_PER_MOVE};
use super::{LastBoard, Ranked, Solver};
use crate::game::{Difficulty, Rules, View};
use crate::words::Word;

/// A guess that the engine recommends.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Advice {
    /// The guess and its measures.
    pub(crate) ranked: Ranked,
    /// How many more guesses the game is expected to take, this one included.
    pub(crate) expected: f64,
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

impl Solver {
    /// The engine's move; none once no board is open, or if no word fits the colours.
    ///
    /// The first move of a game comes from the opening book. Where that has no entry yet, working
    /// one out takes some seconds, once.
    pub fn best(&self, view: &View) -> Option<Word> {
        self.opener(view).or_else(|| self.choose(&Position::of(self, view)))
    }

    /// As [`Solver::best`], but it never stops to work out an opener.
    fn choose(&self, position: &Position) -> Option<Word> {
        self.choose_or(position, || Some(many::search(position, RaceBudget::FULL).first()?.word))
    }

    /// `race` gives the winner of the full search, where nothing surer applies.
    fn choose_or(&self, position: &Position, race: impl FnOnce() -> Option<Word>) -> Option<Word> {
        let view = position.view;
        if let Some(word) = self.known_opener(view).or_else(|| position.certain().next()) {
            return Some(word);
        }
        let Some(candidates) = position.last_board() else { return race() };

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
        self.last_moves.get(key, 256 + 64 * candidates.len(), || {
            if adversary {
                return Some(self.shortest_win(view, candidates, None)?.0);
            }
            let exact = SingleBoard::new(self, view, candidates).best(WORK_PER_MOVE, || ());
            exact.map(|(word, _)| word).or_else(race)
        })
    }

    /// The engine's move and then a few others, up to `top` in all, within about a second.
    pub(crate) fn advise(&self, view: &View, top: usize) -> Vec<Advice> {
        let position = Position::of(self, view);
        let finalists = LazyCell::new(|| many::search(&position, RaceBudget::FULL));
        let race = || Some(finalists.first()?.word);
        let Some(best) = self.choose_or(&position, race) else { return Vec::new() };
        let mut words = vec![best];
        if top > 1 && !view.rules().adversary {
            let others = finalists.iter().map(|it| it.word).filter(|&word| word != best);
            words.extend(others.filter(|&word| !position.learns_nothing_from(word)));
        }
        words.truncate(top);
        let expected = self.expected_guesses(&position, &words);
        let mut advice: Vec<Advice> = (words.iter().zip(&expected))
            // Estimates are noisy, and one that beats the engine's fuller search is raised to it.
            .map(|(&word, own)| Advice {
                ranked: measure(&position.shown, word),
                expected: own.max(expected[0]),
            })
            .collect();
        advice.sort_by(|a, b| a.expected.total_cmp(&b.expected));
        advice
    }

    /// Judges `word` by what `view` shows, and by nothing that came after.
    pub(crate) fn appraise(&self, view: &View, word: Word) -> Appraisal {
        let position = Position::of(self, view);
        let best = self.choose(&position).unwrap_or(word);
        if word == best || position.certain().any(|certain| certain == word) {
            return Appraisal { best, skill: 100 };
        }
        if view.history().contains(&word) || position.learns_nothing_from(word) {
            // It costs a whole guess, which rollouts from a large set are too rough to see.
            return Appraisal { best, skill: 0 };
        }
        let regret = match self.expected_guesses(&position, &[best, word])[..] {
            [after_best, after_word] => after_word - after_best,
            _ => 0.0,
        };
        Appraisal { best, skill: (100.0 * (1.0 - regret).clamp(0.0, 1.0)).round() as u8 }
    }

    /// How many guesses the game should take from each of `words` on, all by one method so that
    /// they compare.
    fn expected_guesses(&self, position: &Position, words: &[Word]) -> Vec<f64> {
        let view = position.view;
        let exact = position.last_board().and_then(|candidates| {
            if view.rules().adversary {
                let length =
                    |&word| Some(self.shortest_win(view, candidates, Some(word))?.1 as f64);
                return words.iter().map(length).collect();
            }
            let board = SingleBoard::new(self, view, candidates);
            words.iter().map(|&word| board.mean_after(word)).collect()
        });
        let total = |it: many::Estimate| position.boards() as f64 + it.waste;
        exact.unwrap_or_else(|| many::compare(position, words).into_iter().map(total).collect())
    }
}
