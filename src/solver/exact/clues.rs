//! A guess as a set of yes-or-no questions.
//!
//! The colours of EERIE answer exactly these: is the first tile E, is the second E, ... is there an
//! E, a second E, a third E, an R, an I? So one guess tells more than another if it asks all the same
//! questions, and hard mode is "every yes so far must hold for the next guess too".

use smallvec::SmallVec;

use crate::game::Difficulty;
use crate::words::{Tile, Word, WordList};

/// How many words one bit mask, and one step of a scan, covers.
pub(super) const LANES: usize = 64;

/// "This tile is in this place", or "there are at least so many of this tile", as an index.
pub(super) type Clue = u16;

/// How many different clues the words of `list` could have.
pub(super) fn clue_count(list: &WordList) -> usize {
    2 * list.length() * list.alphabet().len()
}

/// What is true of `word`, which is also what it asks when guessed: two clues for each tile.
pub(super) fn clues_of(list: &WordList, word: Word) -> impl Iterator<Item = Clue> + '_ {
    let tiles = list.tiles(word);
    tiles.iter().enumerate().flat_map(move |(place, &tile)| {
        let copies_before = count(&tiles[..place], tile);
        let first = usize::from(tile) * 2 * tiles.len();
        [(first + place) as Clue, (first + tiles.len() + copies_before) as Clue]
    })
}

fn count(tiles: &[Tile], tile: Tile) -> usize {
    tiles.iter().filter(|&&other| other == tile).count()
}

/// What the rows so far require of the next guess.
#[derive(Clone, Default)]
pub(super) struct Demands(SmallVec<[(Clue, bool); 16]>);

impl Demands {
    /// The demands once `guess` has been coloured against `answer`.
    pub fn after(
        &self,
        list: &WordList,
        difficulty: Difficulty,
        guess: Word,
        answer: Word,
    ) -> Self {
        let mut demands = self.clone();
        if difficulty == Difficulty::Normal {
            return demands;
        }
        let facts: SmallVec<[Clue; 32]> = clues_of(list, answer).collect();
        for clue in clues_of(list, guess) {
            let demand = (clue, facts.contains(&clue));
            if (demand.1 || difficulty == Difficulty::Ultra) && !demands.0.contains(&demand) {
                demands.0.push(demand);
            }
        }
        demands
    }

    /// Each clue, and whether it must or must not hold.
    pub fn iter(&self) -> impl Iterator<Item = (Clue, bool)> + '_ {
        self.0.iter().copied()
    }
}

/// For each clue, a bit for each word of a growing sequence: whether the clue holds.
pub(super) struct ClueIndex {
    blocks: usize,
    bits: Vec<u64>,
}

impl ClueIndex {
    /// An index with room for `words` words.
    pub fn new(clues: usize, words: usize) -> Self {
        let blocks = words.div_ceil(LANES);
        Self { blocks, bits: vec![0; clues * blocks] }
    }

    pub fn insert(&mut self, word: usize, clues: impl Iterator<Item = Clue>) {
        for clue in clues {
            self.bits[usize::from(clue) * self.blocks + word / LANES] |= 1 << (word % LANES);
        }
    }

    /// The words of which `clue` holds.
    pub fn holders(&self, clue: Clue) -> &[u64] {
        &self.bits[usize::from(clue) * self.blocks..][..self.blocks]
    }
}
