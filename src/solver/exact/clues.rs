//! A guess as a set of yes-or-no questions.
//!
//! The colours of EERIE answer exactly these: is the first tile E, is the second E, and so on; is
//! there an E, a second E, a third E, an R, an I? So a guess tells at least as much as another if it
//! asks all the same questions. In hard mode every yes so far must hold for the next guess too, and
//! in ultra mode so must every no.

use std::ops::Deref;

use smallvec::SmallVec;

use crate::game::Difficulty;
use crate::solver::kernel::LANES;
use crate::words::{MAX_LENGTH, Word, WordList};

/// "This tile is in this place", or "there are at least so many of this tile", as an index.
pub(super) type Clue = u16;

/// How many different clues the words of `list` could have.
pub(super) fn clue_count(list: &WordList) -> usize {
    2 * list.length() * list.alphabet().len()
}

/// Some of one word's clues.
pub(super) struct Clues {
    clues: [Clue; 2 * MAX_LENGTH],
    count: usize,
}

/// What is true of `word`, which is also what it asks when guessed: two clues for each tile.
#[inline]
pub(super) fn clues_of(list: &WordList, word: Word) -> Clues {
    let tiles = list.tiles(word);
    let mut clues = [0; 2 * MAX_LENGTH];
    for (place, (&tile, pair)) in tiles.iter().zip(clues.as_chunks_mut().0).enumerate() {
        let copies_before = tiles[..place].iter().filter(|&&other| other == tile).count();
        let first = usize::from(tile) * 2 * tiles.len();
        *pair = [first + place, first + tiles.len() + copies_before].map(|clue| clue as Clue);
    }
    Clues { clues, count: 2 * tiles.len() }
}

impl Clues {
    pub fn retain(&mut self, keep: impl Fn(Clue) -> bool) {
        let mut kept = 0;
        for index in 0..self.count {
            self.clues[kept] = self.clues[index];
            kept += usize::from(keep(self.clues[index]));
        }
        self.count = kept;
    }
}

impl Deref for Clues {
    type Target = [Clue];

    fn deref(&self) -> &[Clue] {
        &self.clues[..self.count]
    }
}

/// What the rows so far require of the next guess.
#[derive(Default)]
pub(super) struct Demands(SmallVec<[(Clue, bool); 10]>);

impl Demands {
    /// The demands once `guess` has been coloured against `answer`.
    pub fn after(
        &self,
        list: &WordList,
        difficulty: Difficulty,
        guess: Word,
        answer: Word,
    ) -> Self {
        if difficulty == Difficulty::Normal {
            return Self::default();
        }
        let mut demands = SmallVec::from_slice(&self.0);
        let facts = clues_of(list, answer);
        for &clue in clues_of(list, guess).iter() {
            let holds = facts.contains(&clue);
            if (holds || difficulty == Difficulty::Ultra) && !demands.contains(&(clue, holds)) {
                demands.push((clue, holds));
            }
        }
        Self(demands)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each clue, and whether it must or must not hold.
    pub fn iter(&self) -> impl Iterator<Item = (Clue, bool)> + '_ {
        self.0.iter().copied()
    }
}

/// For each clue, a bit for each of some words: whether the clue holds.
pub(super) struct ClueIndex {
    blocks: usize,
    bits: Vec<u64>,
}

impl ClueIndex {
    /// An index with room for `words` words.
    pub fn new(clues: usize, words: usize) -> Self {
        let blocks = words.div_ceil(LANES).next_multiple_of(Self::STRETCH);
        Self { blocks, bits: vec![0; clues * blocks] }
    }

    /// How many blocks are looked through at once.
    const STRETCH: usize = 8;

    pub fn insert(&mut self, word: usize, clues: &[Clue]) {
        for &clue in clues {
            self.bits[usize::from(clue) * self.blocks + word / LANES] |= 1 << (word % LANES);
        }
    }

    /// The words of which `clue` holds.
    pub fn holders(&self, clue: Clue) -> &[u64] {
        &self.bits[usize::from(clue) * self.blocks..][..self.blocks]
    }

    /// Whether `first` and all of `others` hold for any word, when `words` have been inserted.
    pub fn any_holds_all(&self, words: usize, first: Clue, others: &[Clue]) -> bool {
        (0..words.div_ceil(LANES * Self::STRETCH)).any(|stretch| {
            let holders = |clue| self.holders(clue).as_chunks::<{ Self::STRETCH }>().0[stretch];
            let common = others.iter().fold(holders(first), |common, &clue| {
                let holders = holders(clue);
                std::array::from_fn(|block| common[block] & holders[block])
            });
            common.iter().fold(0, |any, block| any | block) != 0
        })
    }
}
