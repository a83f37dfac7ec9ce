//! What the rows so far require of the next guess.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::clues::{Clue, WordleList, clues_of, replies};
use super::node::Node;
use super::split::Split;
use super::table::Row;
use super::worker::Worker;
use crate::colors;
use crate::kernel::Columns;
use polydle_core::game::Difficulty;
use polydle_core::words::{Word, WordList};

/// Under Wordle's colours they are clues. Other feedback can only list the words that fit.
#[derive(Clone, Default)]
pub(super) struct Demands {
    clues: SmallVec<[(Clue, bool); 10]>,
    only: Option<Arc<Listed>>,
}

struct Listed {
    words: Vec<Word>,
    columns: OnceLock<Columns>,
}

impl Demands {
    /// Whether `guess` meets them.
    pub fn allow(&self, list: &WordList, guess: Word) -> bool {
        match WordleList::of(list).filter(|_| !self.clues.is_empty()) {
            Some(list) => {
                let clues = clues_of(list, guess);
                self.clues().all(|(clue, holds)| clues.contains(&clue) == holds)
            }
            None => self.only().is_none_or(|only| only.binary_search(&guess).is_ok()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.clues.is_empty() && self.only.is_none()
    }

    /// The legal guesses in list order, if they are listed.
    pub fn only(&self) -> Option<&[Word]> {
        self.only.as_ref().map(|only| &only.words[..])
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
        let only = demands.only.as_deref();
        let legal = only.map_or(table.pool.guesses(), |only| &only.words);
        let codes = split.codes.get_or_init(|| {
            let columns = match only {
                Some(only) => only.columns.get_or_init(|| Columns::new(list, legal)),
                None => table.pool.columns(),
            };
            let mut codes = vec![0; legal.len()];
            columns.color_guess(list.tiles(guess), &mut codes);
            codes
        });
        let told = colors(list, guess, answer).code();
        let fitting = legal.iter().zip(codes).filter(|&(_, &code)| code == told);
        let only =
            Listed { words: fitting.map(|(&word, _)| word).collect(), columns: OnceLock::new() };
        Demands { clues: SmallVec::new(), only: Some(Arc::new(only)) }
    }
}
