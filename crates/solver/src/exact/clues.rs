//! A guess as a set of yes-or-no questions.
//!
//! The colours of EERIE answer exactly these: is the first tile E, is the second E, and so on; is
//! there an E, a second E, a third E, an R, an I? So a guess tells at least as much as another if it
//! asks all the same questions. In hard mode every yes so far must hold for the next guess too, and
//! in ultra mode so must every no.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::split::Split;
use super::{Node, Row, Worker};
use crate::colors;
use crate::kernel::{Columns, LANES};
use polydle_core::game::Difficulty;
use polydle_core::words::{MAX_LENGTH, Tile, Word, WordList};

/// A list whose guesses get Wordle's colours. Under other feedback a guess asks other questions, so
/// all that rests on clues or on tiles being coloured apart takes this type.
#[derive(Clone, Copy, derive_more::Deref)]
#[deref(forward)]
pub(crate) struct WordleList<'a>(&'a WordList);

impl<'a> WordleList<'a> {
    #[inline]
    pub fn of(list: &'a WordList) -> Option<Self> {
        list.feedback().is_wordle().then_some(Self(list))
    }
}

/// "This tile is in this place", or "there are at least so many of this tile", as an index.
pub(super) type Clue = u16;

/// How many different clues the words of `list` could have.
pub(super) fn clue_count(list: WordleList) -> usize {
    2 * list.length() * list.alphabet().len()
}

/// What is true of `word`, which is also what it asks when guessed: two clues for each tile.
#[inline]
pub(super) fn clues_of(list: WordleList, word: Word) -> SmallVec<[Clue; 2 * MAX_LENGTH]> {
    let tiles = list.tiles(word);
    let mut clues = [0; 2 * MAX_LENGTH];
    for (place, pair) in clues.as_chunks_mut().0[..tiles.len()].iter_mut().enumerate() {
        *pair = clues_at(tiles, place);
    }
    SmallVec::from_buf_and_len(clues, 2 * tiles.len())
}

/// That a word's tile is in its place, and that there are so many of it.
#[inline]
fn clues_at(tiles: &[Tile], place: usize) -> [Clue; 2] {
    let first = usize::from(tiles[place]) * 2 * tiles.len();
    [place, tiles.len() + copies(&tiles[..place], tiles[place])].map(|it| (first + it) as Clue)
}

#[inline]
fn copies(tiles: &[Tile], tile: Tile) -> usize {
    tiles.iter().filter(|&&other| other == tile).count()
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

    pub fn of(list: WordleList, words: &[Word]) -> Self {
        let mut index = Self::new(clue_count(list), words.len());
        words.iter().enumerate().for_each(|(at, &word)| index.insert(at, &clues_of(list, word)));
        index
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

/// What the rows so far require of the next guess. Under Wordle's colours that is clues. Other
/// feedback can only list the words that fit.
#[derive(Clone, Default)]
pub(super) struct Demands {
    /// Each clue, and whether it must or must not hold.
    pub clues: SmallVec<[(Clue, bool); 10]>,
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
                self.clues.iter().all(|&(clue, holds)| clues.contains(&clue) == holds)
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
}

impl Worker<'_> {
    /// What is demanded once the guess that made `split` has left `rows`.
    pub fn demands_after(&self, node: Node, split: &Split, rows: &[Row]) -> Demands {
        let (Node { table, demands, .. }, difficulty) = (node, self.search.position.difficulty);
        if difficulty == Difficulty::Normal {
            return Demands::default();
        }
        let (list, guess, answer) = (table.list, split.guess, table.answer(rows[0]));
        if list.feedback().is_wordle() {
            let (tiles, actual) = (list.tiles(guess), list.tiles(answer));
            let mut clues = SmallVec::from_slice(&demands.clues);
            for (place, &tile) in tiles.iter().enumerate() {
                let has_copy = copies(actual, tile) > copies(&tiles[..place], tile);
                let [here, copy] = clues_at(tiles, place);
                for reply @ (_, holds) in [(here, actual[place] == tile), (copy, has_copy)] {
                    let binds = holds || difficulty == Difficulty::Ultra;
                    if binds && !demands.clues.contains(&reply) {
                        clues.push(reply);
                    }
                }
            }
            return Demands { clues, only: None };
        }
        let legal = demands.only().unwrap_or(&table.pool.guesses);
        let codes = split.codes.get_or_init(|| {
            let columns = match &demands.only {
                Some(only) => only.columns.get_or_init(|| Columns::new(list, legal)),
                None => table.pool.columns(),
            };
            columns.codes(list.tiles(guess))
        });
        let told = colors(list, guess, answer).code();
        let fitting = legal.iter().zip(codes).filter(|&(_, &code)| code == told);
        let words = fitting.map(|(&word, _)| word).collect();
        let only = Some(Arc::new(Listed { words, columns: OnceLock::new() }));
        Demands { clues: SmallVec::new(), only }
    }
}
