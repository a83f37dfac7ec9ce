//! A guess as a set of yes-or-no questions.
//!
//! The colours of EERIE answer exactly these: is the first tile E, is the second E, and so on; is
//! there an E, a second E, a third E, an R, an I? So a guess tells at least as much as another if it
//! asks all the same questions. In hard mode every yes so far must hold for the next guess too, and
//! in ultra mode so must every no.

use std::ops::{Deref, DerefMut};

use crate::kernel::LANES;
use polydle_core::words::{MAX_LENGTH, Tile, Word, WordList};

/// A list whose guesses get Wordle's colours. Under other feedback a guess asks other questions, so
/// all that rests on clues or on tiles being coloured apart takes this type.
#[derive(Clone, Copy)]
pub(crate) struct WordleList<'a>(&'a WordList);

impl<'a> WordleList<'a> {
    #[inline]
    pub fn of(list: &'a WordList) -> Option<Self> {
        list.feedback().is_wordle().then_some(Self(list))
    }
}

impl Deref for WordleList<'_> {
    type Target = WordList;

    fn deref(&self) -> &WordList {
        self.0
    }
}

/// "This tile is in this place", or "there are at least so many of this tile", as an index.
pub(super) type Clue = u16;

/// How many different clues the words of `list` could have.
pub(super) fn clue_count(list: WordleList<'_>) -> usize {
    2 * list.length() * list.alphabet().len()
}

/// Some of one word's clues.
pub(super) struct Clues {
    clues: [Clue; 2 * MAX_LENGTH],
    count: usize,
}

/// What is true of `word`, which is also what it asks when guessed: two clues for each tile.
#[inline]
pub(super) fn clues_of(list: WordleList<'_>, word: Word) -> Clues {
    let tiles = list.tiles(word);
    let mut clues = [0; 2 * MAX_LENGTH];
    for (place, pair) in clues.as_chunks_mut().0[..tiles.len()].iter_mut().enumerate() {
        *pair = clues_at(tiles, place).map(|clue| clue as Clue);
    }
    Clues { clues, count: 2 * tiles.len() }
}

/// Tells `each` every question that `guess` asks, and whether it holds of `answer`.
#[inline]
pub(super) fn replies(
    list: WordleList<'_>,
    guess: Word,
    answer: Word,
    mut each: impl FnMut(Clue, bool),
) {
    let (tiles, actual) = (list.tiles(guess), list.tiles(answer));
    for (place, &tile) in tiles.iter().enumerate() {
        let [here, copy] = clues_at(tiles, place);
        each(here as Clue, actual[place] == tile);
        each(copy as Clue, copies(actual, tile) > copies(&tiles[..place], tile));
    }
}

/// That a word's tile is in its place, and that there are so many of it.
#[inline]
fn clues_at(tiles: &[Tile], place: usize) -> [usize; 2] {
    let first = usize::from(tiles[place]) * 2 * tiles.len();
    [first + place, first + tiles.len() + copies(&tiles[..place], tiles[place])]
}

#[inline]
fn copies(tiles: &[Tile], tile: Tile) -> usize {
    tiles.iter().filter(|&&other| other == tile).count()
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

impl DerefMut for Clues {
    fn deref_mut(&mut self) -> &mut [Clue] {
        &mut self.clues[..self.count]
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
