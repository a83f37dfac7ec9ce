//! The engine's move, its advice, and its opinion of someone else's move.

use super::rank::{Alike, measure};
use super::{Measure, Ranked, Ranking, Solver};
use crate::game::View;
use crate::words::Word;

/// A guess that the engine recommends.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The guess and its measures.
    pub ranked: Ranked,
    /// How many more guesses the game is expected to take, this one included.
    pub expected: f64,
}

/// What the engine makes of a guess.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Appraisal {
    /// What the engine would have played.
    pub best: Word,
    /// 100, less a point for each hundredth of a guess that the move is expected to cost beside
    /// the engine's, down to 0.
    pub skill: u8,
}

impl Solver {
    /// The engine's move; none once no board is open.
    pub fn best(&self, view: &View) -> Option<Word> {
        self.advise(view, 1).first().map(|advice| advice.ranked.word)
    }

    /// Up to `top` good guesses, best first.
    pub(crate) fn advise(&self, view: &View, top: usize) -> Vec<Advice> {
        let boards = Alike::gather(view.open_boards().map(|board| self.possible_on(view, board)));
        let ranked = self.rank(view, &Ranking { by: Measure::Bits, pool: None, top });
        let first = boards.iter().map(|alike| alike.set.words()[0]);
        let mut advice: Vec<_> = first
            .chain(ranked.iter().map(|it| it.word))
            .map(|word| greedy(&boards, word))
            .collect();
        advice.sort_by(|a, b| a.expected.total_cmp(&b.expected));
        advice.dedup();
        advice.truncate(if boards.is_empty() { 0 } else { top });
        advice
    }

    /// Judges `word` by what `view` shows, and by nothing that came after.
    pub(crate) fn appraise(&self, view: &View, word: Word) -> Appraisal {
        let boards = Alike::gather(view.open_boards().map(|board| self.possible_on(view, board)));
        let best = self.best(view).unwrap_or(word);
        let regret = greedy(&boards, word).expected - greedy(&boards, best).expected;
        Appraisal { best, skill: (100.0 * (1.0 - regret).clamp(0.0, 1.0)).round() as u8 }
    }
}

fn greedy(boards: &[Alike], word: Word) -> Advice {
    let ranked = measure(boards, word);
    let open: usize = boards.iter().map(|alike| alike.boards).sum();
    let doubt: f64 =
        boards.iter().map(|it| it.boards as f64 * super::logarithm::log2(it.set.len())).sum();
    let waste = 1.0 - ranked.solves + 0.4 * (doubt - ranked.bits) / open.max(1) as f64;
    Advice { ranked, expected: open as f64 + waste }
}
impl Solver {
    pub fn lab_move(&self, view: &View) -> (Word, f64, f64) {
        use super::many::*;
        let doubts = Doubts::of(self, view);
        if let Some(w) = doubts.certain().next() { return (w, 0.0, -1.0) }
        let e = self.search(view, &doubts, Effort::full())[0];
        (e.word, 1.0 - super::rank::chance_of_solving(&doubts.shown, e.word), e.waste)
    }
}
