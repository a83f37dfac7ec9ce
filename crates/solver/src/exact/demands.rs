//! What the rows so far require of the next guess.

use std::sync::Arc;

use smallvec::SmallVec;

use super::clues::{Clue, WordleList, clues_of, replies};
use super::node::Node;
use super::split::Split;
use super::table::Row;
use super::worker::Worker;
use crate::colors;
use polydle_core::game::{Difficulty, Guess};
use polydle_core::words::{Word, WordList};

/// Under Wordle's colours they are clues. Other feedback can only list the words that fit.
#[derive(Clone, Default)]
pub(super) struct Demands {
    clues: SmallVec<[(Clue, bool); 10]>,
    /// The legal guesses, in list order.
    pub only: Option<Arc<[Word]>>,
}

impl Demands {
    /// Whether `guess` meets them.
    pub fn allow(&self, list: &WordList, guess: Word) -> bool {
        match WordleList::of(list).filter(|_| !self.clues.is_empty()) {
            Some(list) => {
                let clues = clues_of(list, guess);
                self.clues().all(|(clue, holds)| clues.contains(&clue) == holds)
            }
            None => self.only.as_ref().is_none_or(|only| only.binary_search(&guess).is_ok()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.clues.is_empty() && self.only.is_none()
    }

    /// Each clue, and whether it must or must not hold.
    pub fn clues(&self) -> impl Iterator<Item = (Clue, bool)> + '_ {
        self.clues.iter().copied()
    }
}

impl Worker<'_> {
    /// What is demanded once the guess that made `split` has left `rows`.
    pub fn demands_after(&self, node: Node<'_>, split: &Split, rows: &[Row]) -> Demands {
        let (Node { table, demands, .. }, difficulty) = (node, self.search.position.difficulty);
        if difficulty == Difficulty::Normal {
            return Demands::default();
        }
        let (list, guess, answer) = (table.list, split.guess, table.answer(rows[0]));
        if let Some(list) = WordleList::of(list) {
            let mut clues = SmallVec::from_slice(&demands.clues);
            replies(list, guess, answer, |clue, holds| {
                let binds = holds || difficulty == Difficulty::Ultra;
                if binds && !demands.clues.contains(&(clue, holds)) {
                    clues.push((clue, holds));
                }
            });
            return Demands { clues, only: None };
        }
        let legal = split.legal.get_or_init(|| {
            let guess = Guess::new(list.feedback(), list.tiles(guess));
            let legal = demands.only.as_deref().unwrap_or(table.pool.guesses()).iter();
            let mut told: Vec<_> =
                legal.map(|&word| (guess.against(list.tiles(word)).code(), word)).collect();
            told.sort_unstable();
            told
        });
        let code = colors(list, guess, answer).code();
        let first_of = |code| legal.partition_point(|&(told, _)| told < code);
        let fitting = legal[first_of(code)..first_of(code + 1)].iter().map(|&(_, word)| word);
        Demands { clues: SmallVec::new(), only: Some(fitting.collect()) }
    }
}
