//! Colours one word against many.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, mask8x64};

use super::pattern::{TILES_IN_A_BYTE, absorb};
use super::{LANES, Lanes, Pattern};
use crate::words::{MAX_LENGTH, Tile, Word, WordList};

/// No alphabet is large enough to use this tile.
const NO_TILE: Tile = Tile::MAX;

/// Words held column by column, in blocks of 64.
///
/// A block has a row of tiles for each place, then for each tile of the alphabet a row of how
/// many copies each word holds.
#[derive(Debug, Clone)]
pub struct Columns {
    words: usize,
    length: usize,
    rows_in_block: usize,
    rows: Vec<Lanes>,
}

/// What one tile of a guess needs to know of the others.
#[derive(Clone, Copy, Default)]
struct Step {
    tile: Tile,
    earlier_copies: u8,
    /// A bit for each later place that holds the same tile.
    later_copies: u16,
}

impl Columns {
    /// Lays out `words`, in their order.
    pub fn new(list: &WordList, words: &[Word]) -> Columns {
        let length = list.length();
        let rows_in_block = length + list.alphabet().len();
        let mut rows = vec![Lanes::ZERO; words.len().div_ceil(LANES) * rows_in_block];
        for (block, words) in rows.chunks_exact_mut(rows_in_block).zip(words.chunks(LANES)) {
            for (lane, &word) in words.iter().enumerate() {
                for (place, &tile) in list.tiles(word).iter().enumerate() {
                    block[place].0[lane] = tile;
                    block[length + usize::from(tile)].0[lane] += 1;
                }
            }
        }
        Columns { words: words.len(), length, rows_in_block, rows }
    }

    /// How many words there are.
    pub(crate) fn len(&self) -> usize {
        self.words
    }

    /// How many bytes an exact code takes in [`Columns::color_answer_by_byte`].
    pub(crate) fn bytes_in_code(&self) -> usize {
        self.length.div_ceil(TILES_IN_A_BYTE)
    }

    /// Writes what `guess` earns against each word; `codes` has room for them all.
    pub fn color_guess<P: Pattern>(&self, guess: &[Tile], codes: &mut [P]) {
        self.color_guess_at(Level::new(), guess, codes);
    }

    /// Writes what each word earns against `answer`; `codes` has room for them all.
    pub fn color_answer<P: Pattern>(&self, answer: &[Tile], codes: &mut [P]) {
        self.color_answer_at(Level::new(), answer, codes);
    }

    /// As [`Columns::color_answer`], as [`Columns::bytes_in_code`] rows for each block in turn.
    pub(crate) fn color_answer_by_byte(&self, answer: &[Tile]) -> Vec<Lanes> {
        let mut rows = Vec::with_capacity(self.words.div_ceil(LANES) * self.bytes_in_code());
        dispatch!(Level::new(), simd => self.against_answer(
            simd,
            answer,
            #[inline(always)]
            |_, _, bytes| rows.push(Lanes(bytes)),
        ));
        rows
    }

    fn color_guess_at<P: Pattern>(&self, level: Level, guess: &[Tile], codes: &mut [P]) {
        let mut steps = [Step::default(); MAX_LENGTH];
        for (place, &tile) in guess.iter().enumerate() {
            steps[place].tile = tile;
            for earlier in (0..place).filter(|&earlier| guess[earlier] == tile) {
                steps[place].earlier_copies += 1;
                steps[earlier].later_copies |= 1 << place;
            }
        }
        dispatch!(level, simd => self.against_guess(simd, &steps[..self.length], codes));
    }

    fn color_answer_at<P: Pattern>(&self, level: Level, answer: &[Tile], codes: &mut [P]) {
        dispatch!(level, simd => self.against_answer(
            simd,
            answer,
            #[inline(always)]
            |block, part, bytes| absorb(codes, block, part, bytes),
        ));
    }

    /// A tile that is not green is yellow when the answer has more copies than the guess's earlier
    /// copies and later greens use up. That is the two-pass rule with no pass depending on another.
    #[inline(always)]
    fn against_guess<S: Simd, P: Pattern>(&self, simd: S, steps: &[Step], codes: &mut [P]) {
        for (block, rows) in self.rows.chunks_exact(self.rows_in_block).enumerate() {
            let (tiles, copies) = rows.split_at(steps.len());
            let mut code = Code::new(simd, steps.len());
            for (step, row) in steps.iter().zip(tiles) {
                let tile = splat(simd, step.tile);
                let mut spare = load(simd, &copies[usize::from(step.tile)]);
                let mut later = step.later_copies;
                while later != 0 {
                    let row = &tiles[later.trailing_zeros() as usize];
                    spare += load(simd, row).simd_eq(tile).to_vector();
                    later &= later - 1;
                }
                let is_green = load(simd, row).simd_eq(tile);
                let is_spare = spare.simd_gt(splat(simd, step.earlier_copies));
                if let Some((part, bytes)) = code.push(is_green, is_spare) {
                    absorb(codes, block, part, bytes);
                }
            }
        }
    }

    /// With the greens struck out of both words, a tile is yellow when the answer has more copies
    /// of it than the guess has to its left.
    #[inline(always)]
    fn against_answer<S: Simd>(
        &self,
        simd: S,
        answer: &[Tile],
        mut emit: impl FnMut(usize, usize, [u8; LANES]),
    ) {
        let struck = splat(simd, NO_TILE);
        let mut guess_left = [struck; MAX_LENGTH];
        let mut answer_left = [struck; MAX_LENGTH];
        for (block, rows) in self.rows.chunks_exact(self.rows_in_block).enumerate() {
            for (place, (&tile, row)) in answer.iter().zip(rows).enumerate() {
                let (guessed, actual) = (load(simd, row), splat(simd, tile));
                let greens = guessed.simd_eq(actual).to_vector();
                guess_left[place] = guessed | greens;
                answer_left[place] = actual | greens;
            }
            let mut code = Code::new(simd, answer.len());
            for (place, &tile) in guess_left[..answer.len()].iter().enumerate() {
                let mut spare = splat(simd, 0);
                for &actual in &answer_left[..answer.len()] {
                    spare -= tile.simd_eq(actual).to_vector();
                }
                for &earlier in &guess_left[..place] {
                    spare += tile.simd_eq(earlier).to_vector();
                }
                let is_spare = spare.simd_gt(splat(simd, 0));
                if let Some((part, bytes)) = code.push(tile.simd_eq(struck), is_spare) {
                    emit(block, part, bytes);
                }
            }
        }
    }
}

/// The codes of a block, built a tile at a time and handed over a byte at a time.
struct Code<S: Simd> {
    simd: S,
    bytes: i8x64<S>,
    part: usize,
    tiles_to_go: usize,
}

impl<S: Simd> Code<S> {
    #[inline(always)]
    fn new(simd: S, length: usize) -> Code<S> {
        Code {
            simd,
            bytes: splat(simd, 0),
            part: 0,
            tiles_to_go: (length - 1) % TILES_IN_A_BYTE + 1,
        }
    }

    #[inline(always)]
    fn push(
        &mut self,
        is_green: mask8x64<S>,
        is_spare: mask8x64<S>,
    ) -> Option<(usize, [u8; LANES])> {
        // A true lane is -1.
        let digit = is_green.to_vector() + (is_green | is_spare).to_vector();
        self.bytes = self.bytes + self.bytes + (self.bytes - digit);
        self.tiles_to_go -= 1;
        if self.tiles_to_go > 0 {
            return None;
        }
        let done = (self.part, self.bytes.cast_unsigned().to_array());
        *self = Code { part: self.part + 1, ..Code::new(self.simd, TILES_IN_A_BYTE) };
        Some(done)
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, row: &Lanes) -> i8x64<S> {
    fearless_simd::u8x64::load_array_ref(simd, &row.0).cast_signed()
}

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, byte: u8) -> i8x64<S> {
    i8x64::splat(simd, byte.cast_signed())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Colors;
    use crate::solver::random::Random;
    use crate::text::Source;

    #[test]
    fn every_length_and_level_agrees_with_the_referee() {
        let mut random = Random::new(1);
        for length in 2..=MAX_LENGTH {
            // Three letters make repeats the rule.
            let mut word = || (0..length).map(|_| ['a', 'b', 'c'][random.below(3)]).collect();
            let words: Vec<String> = (0..70).map(|_| word()).collect();
            let toml = format!("name = 't'\nanswers = {words:?}");
            let list = WordList::from_toml(&Source::new("t", toml)).unwrap();
            let columns = Columns::new(&list, list.answers());
            let code = |guess, answer| Colors::of(list.tiles(guess), list.tiles(answer)).code();
            let mut codes = vec![0_u32; columns.len()];
            for level in [Level::baseline(), Level::new()] {
                for word in list.accepted() {
                    columns.color_guess_at(level, list.tiles(word), &mut codes);
                    assert!(list.accepted().all(|other| codes[other.index()] == code(word, other)));
                    columns.color_answer_at(level, list.tiles(word), &mut codes);
                    assert!(list.accepted().all(|other| codes[other.index()] == code(other, word)));
                }
            }
        }
    }
}
