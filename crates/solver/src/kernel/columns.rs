//! Colours one word against many.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, mask8x64};

use super::{LANES, Lanes, Pattern, TILES_PER_BYTE, absorb, load, splat};
use polydle_core::game::{Color, Feedback, FeedbackTable};
use polydle_core::words::{MAX_LENGTH, NO_TILE, Tile, Word, WordList};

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
    /// For each place and tile in turn, a row for each block; then a row of zeros for each block.
    /// Empty unless [`Columns::for_many_guesses`] has filled it.
    terms: Vec<Lanes>,
    feedback: Feedback,
}

/// One tile of a guess, and what it needs to know of the others.
#[derive(Clone, Copy)]
struct Step {
    tile: Tile,
    /// The rows of a block that hold the words' tiles in this place, and their copies of the tile.
    place: usize,
    copies: usize,
    earlier_copies: u8,
    /// A bit for each later place that holds the same tile.
    later_copies: u16,
}

impl Step {
    /// A tile that is always gray. In front of a word it leaves the code as it is.
    const FILLER: Step =
        Step { tile: NO_TILE, place: 0, copies: 0, earlier_copies: 127, later_copies: 0 };

    #[inline(always)]
    fn at(guess: &[Tile], place: usize) -> Step {
        let tile = guess[place];
        let same = |tiles: &[Tile]| {
            tiles.iter().rev().fold(0_u32, |same, &other| same << 1 | u32::from(other == tile))
        };
        // A known length lets the loop be written out.
        let same =
            <&[Tile; TILES_PER_BYTE]>::try_from(guess).map_or_else(|_| same(guess), |it| same(it));
        let earlier_copies = (same & ((1 << place) - 1)).count_ones() as u8;
        let later_copies = (same >> (place + 1) << (place + 1)) as u16;
        Step { tile, place, copies: guess.len() + usize::from(tile), earlier_copies, later_copies }
    }

    /// Adds this tile's colour to the codes of a block.
    ///
    /// A tile that is not green is yellow when the answer has more copies than the guess's earlier
    /// copies and later greens use up. That is the two-pass rule with no pass waiting for another.
    #[inline(always)]
    fn color<const REPEATS: bool, S: Simd>(self, rows: &[Lanes], code: i8x64<S>) -> i8x64<S> {
        let simd = code.simd;
        let tile = splat(simd, self.tile);
        let mut spare = load(simd, &rows[self.copies]);
        let mut later = self.later_copies;
        while REPEATS && later != 0 {
            spare += load(simd, &rows[later.trailing_zeros() as usize]).simd_eq(tile).to_vector();
            later &= later - 1;
        }
        let is_green = load(simd, &rows[self.place]).simd_eq(tile);
        with_digit(code, is_green, spare.simd_gt(splat(simd, self.earlier_copies)))
    }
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
        let feedback = list.feedback().clone();
        Columns { words: words.len(), length, rows_in_block, rows, terms: Vec::new(), feedback }
    }

    /// Makes [`Columns::color_guess`] quicker, at the cost of about a hundred calls of it.
    ///
    /// A tile that comes once in a guess earns its colour whatever the other tiles are. So its term of
    /// the code can be worked out beforehand for every place, and such a guess is a sum of five rows.
    pub fn for_many_guesses(mut self) -> Columns {
        // A larger table would not stay in the processor's cache.
        const MAX_BYTES: usize = 2 << 20;
        let (length, blocks) = (self.length, self.rows.chunks_exact(self.rows_in_block));
        let tiles = self.rows_in_block - length;
        if length > TILES_PER_BYTE || length * tiles * blocks.len() * LANES > MAX_BYTES {
            return self;
        }
        for place in 0..length {
            let weight = 3_u8.pow((length - 1 - place) as u32);
            for tile in 0..tiles {
                self.terms.extend(blocks.clone().map(|block| {
                    let (here, copies) = (&block[place].0, &block[length + tile].0);
                    let digit = |at: usize| u8::from(here[at] == tile as Tile) + copies[at].min(1);
                    Lanes(std::array::from_fn(|lane| weight * digit(lane)))
                }));
            }
        }
        self.terms.resize(self.terms.len() + blocks.len(), Lanes::ZERO);
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.words
    }

    /// How many bytes an exact code takes in [`Columns::color_answer`].
    pub(crate) fn bytes_in_code(&self) -> usize {
        self.length.div_ceil(TILES_PER_BYTE)
    }

    /// What `guess` earns against each word.
    pub(crate) fn codes<P: Pattern>(&self, guess: &[Tile]) -> Vec<P> {
        let mut codes = vec![P::default(); self.words];
        self.color_guess(guess, &mut codes);
        codes
    }

    /// Writes what `guess` earns against each word; `codes` has room for them all.
    pub fn color_guess<P: Pattern>(&self, guess: &[Tile], codes: &mut [P]) {
        let Some(table) = self.feedback.table() else {
            return self.color_guess_at(Level::new(), guess, codes);
        };
        let as_in_wordle = |rows: &mut [u32]| self.color_guess_at(Level::new(), guess, rows);
        let told = self.told(table, as_in_wordle, |place, tile| (guess[place], tile));
        codes.iter_mut().zip(told).for_each(|(code, told)| *code = P::of(told));
    }

    /// What each word earns against `answer`: for each block in turn, a row for each byte of a code.
    pub fn color_answer(&self, answer: &[Tile]) -> Vec<Lanes> {
        let Some(table) = self.feedback.table() else {
            return self.color_answer_at(Level::new(), answer);
        };
        let bytes = self.bytes_in_code();
        let as_in_wordle = |rows: &mut [u32]| {
            for (index, row) in self.color_answer_at(Level::new(), answer).iter().enumerate() {
                absorb(rows, index / bytes, index % bytes, row.0);
            }
        };
        let mut told = self.told(table, as_in_wordle, |place, tile| (tile, answer[place]));
        let mut codes = vec![Lanes::ZERO; told.len() / LANES * bytes];
        for (block, told) in codes.chunks_exact_mut(bytes).zip(told.chunks_exact_mut(LANES)) {
            for row in block.iter_mut().rev() {
                for (byte, code) in row.0.iter_mut().zip(&mut *told) {
                    (*byte, *code) = ((*code % 243) as u8, *code / 243);
                }
            }
        }
        codes
    }

    /// The code that `table` gives each lane. `pair` turns a word's tile in some place into the
    /// guess's and the answer's.
    fn told(
        &self,
        table: &FeedbackTable,
        as_in_wordle: impl FnOnce(&mut [u32]),
        pair: impl Fn(usize, Tile) -> (Tile, Tile),
    ) -> Vec<u32> {
        let mut codes = vec![0; self.words.next_multiple_of(LANES)];
        if let Some(compared) = table.compared() {
            let mut colors = [Color::Gray; 256];
            for place in 0..self.length {
                for (color, tile) in colors[..compared.len()].iter_mut().zip(0..NO_TILE) {
                    let (guess, answer) = pair(place, tile);
                    *color = compared[usize::from(guess)][usize::from(answer)];
                }
                let blocks = self.rows.chunks_exact(self.rows_in_block);
                for (codes, rows) in codes.chunks_exact_mut(LANES).zip(blocks) {
                    for (code, tile) in codes.iter_mut().zip(rows[place].0) {
                        *code = *code * 3 + colors[usize::from(tile)] as u32;
                    }
                }
            }
        } else {
            as_in_wordle(&mut codes);
        }
        if let Some(shown) = table.shown() {
            codes.iter_mut().for_each(|code| *code = shown[*code as usize]);
        }
        codes
    }

    fn color_guess_at<P: Pattern>(&self, level: Level, guess: &[Tile], codes: &mut [P]) {
        if !self.terms.is_empty()
            && (1..guess.len()).all(|place| guess[..place].iter().all(|&tile| tile != guess[place]))
        {
            return dispatch!(level, simd => self.add_terms(simd, guess, codes));
        }
        // Filled up to whole bytes, so that every byte takes the same steps.
        let filling = self.length.next_multiple_of(TILES_PER_BYTE) - self.length;
        dispatch!(level, simd => for part in 0..self.bytes_in_code() {
            let mut steps = [Step::FILLER; TILES_PER_BYTE];
            for (at, step) in (part * TILES_PER_BYTE..).zip(&mut steps) {
                if let Some(place) = at.checked_sub(filling) {
                    *step = Step::at(guess, place);
                }
            }
            if steps.iter().any(|step| step.later_copies != 0) {
                self.against_guess::<true, _, _>(simd, part, &steps, codes);
            } else {
                self.against_guess::<false, _, _>(simd, part, &steps, codes);
            }
        });
    }

    fn color_answer_at(&self, level: Level, answer: &[Tile]) -> Vec<Lanes> {
        dispatch!(level, simd => self.against_answer(simd, answer))
    }

    /// Writes what `guess`, whose tiles all differ, earns against each word.
    #[inline(always)]
    fn add_terms<S: Simd, P: Pattern>(&self, simd: S, guess: &[Tile], codes: &mut [P]) {
        let (tiles, blocks) = (self.rows_in_block - self.length, self.words.div_ceil(LANES));
        let term = |place: usize| {
            let row = guess.get(place).map(|&tile| place * tiles + usize::from(tile));
            &self.terms[row.unwrap_or(guess.len() * tiles) * blocks..][..blocks]
        };
        let terms: [&[Lanes]; TILES_PER_BYTE] = [term(0), term(1), term(2), term(3), term(4)];
        for block in 0..blocks {
            let mut code = splat(simd, 0);
            for term in terms {
                code += load(simd, &term[block]);
            }
            absorb(codes, block, 0, code.cast_unsigned().to_array());
        }
    }

    #[inline(always)]
    fn against_guess<const REPEATS: bool, S: Simd, P: Pattern>(
        &self,
        simd: S,
        part: usize,
        steps: &[Step; TILES_PER_BYTE],
        codes: &mut [P],
    ) {
        // Written out, as the compiler does not unroll a loop over them, and that halves the speed.
        let [first, second, third, fourth, fifth] = *steps;
        for (block, rows) in self.rows.chunks_exact(self.rows_in_block).enumerate() {
            let code = first.color::<REPEATS, _>(rows, splat(simd, 0));
            let code = second.color::<REPEATS, _>(rows, code);
            let code = third.color::<REPEATS, _>(rows, code);
            let code = fourth.color::<REPEATS, _>(rows, code);
            let code = fifth.color::<REPEATS, _>(rows, code);
            absorb(codes, block, part, code.cast_unsigned().to_array());
        }
    }

    /// With the greens struck out of both words, a tile is yellow when the answer has more copies
    /// of it than the guess has to its left.
    #[inline(always)]
    fn against_answer<S: Simd>(&self, simd: S, answer: &[Tile]) -> Vec<Lanes> {
        let mut codes = Vec::with_capacity(self.words.div_ceil(LANES) * self.bytes_in_code());
        let struck = splat(simd, NO_TILE);
        let mut guess_left = [struck; MAX_LENGTH];
        let mut answer_left = [struck; MAX_LENGTH];
        for rows in self.rows.chunks_exact(self.rows_in_block) {
            for (place, (&tile, row)) in answer.iter().zip(rows).enumerate() {
                let (guessed, actual) = (load(simd, row), splat(simd, tile));
                let greens = guessed.simd_eq(actual).to_vector();
                guess_left[place] = guessed | greens;
                answer_left[place] = actual | greens;
            }
            let mut code = splat(simd, 0);
            for (place, &tile) in guess_left[..answer.len()].iter().enumerate() {
                let mut spare = splat(simd, 0);
                for &actual in &answer_left[..answer.len()] {
                    spare -= tile.simd_eq(actual).to_vector();
                }
                for &earlier in &guess_left[..place] {
                    spare += tile.simd_eq(earlier).to_vector();
                }
                let is_spare = spare.simd_gt(splat(simd, 0));
                code = with_digit(code, tile.simd_eq(struck), is_spare);
                if (answer.len() - 1 - place).is_multiple_of(TILES_PER_BYTE) {
                    codes.push(Lanes(code.cast_unsigned().to_array()));
                    code = splat(simd, 0);
                }
            }
        }
        codes
    }
}

/// The codes with one more tile's colour at their end.
#[inline(always)]
fn with_digit<S: Simd>(code: i8x64<S>, is_green: mask8x64<S>, is_spare: mask8x64<S>) -> i8x64<S> {
    // A true lane is -1.
    code + code + (code - is_green.to_vector() - (is_green | is_spare).to_vector())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;
    use polydle_core::game::Colors;
    use polydle_core::text::Source;

    /// Every set of instructions that this processor can run.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        let lesser = cfg_select! {
            any(target_arch = "x86", target_arch = "x86_64") => {
                [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            }
            _ => [None],
        };
        [Level::baseline(), best].into_iter().chain(lesser.into_iter().flatten()).collect()
    }

    #[test]
    fn every_length_and_level_agrees_with_the_referee() {
        let mut random = Random(1);
        for length in 2..=MAX_LENGTH {
            // With so few letters most words have repeats, and some short ones have none.
            let mut word =
                || (0..length).map(|_| ['a', 'b', 'c', 'd', 'e'][random.below(5)]).collect();
            let words: Vec<String> = (0..70).map(|_| word()).collect();
            let toml = format!("name = 't'\nanswers = {words:?}");
            let list = WordList::from_toml(&Source::new("t", toml)).unwrap();
            let columns = Columns::new(&list, list.answers()).for_many_guesses();
            let code = |guess, answer| Colors::of(list.tiles(guess), list.tiles(answer)).code();
            let mut codes = vec![0_u32; columns.len()];
            for level in levels() {
                for word in list.accepted() {
                    columns.color_guess_at(level, list.tiles(word), &mut codes);
                    assert!(list.accepted().all(|other| codes[other.index()] == code(word, other)));
                    let rows = columns.color_answer_at(level, list.tiles(word));
                    let bytes = columns.bytes_in_code();
                    for (index, row) in rows.iter().enumerate() {
                        absorb(&mut codes, index / bytes, index % bytes, row.0);
                    }
                    assert!(list.accepted().all(|other| codes[other.index()] == code(other, word)));
                }
            }
        }
    }

    #[test]
    fn a_table_gives_the_same_codes_as_in_a_game() {
        let mut random = Random(2);
        for length in (2..=11).chain([16]).cycle().take(33) {
            let mut word =
                || (0..length).map(|_| ['a', 'b', 'c', 'd', 'e'][random.below(5)]).collect();
            let words: Vec<String> = (0..70).map(|_| word()).collect();
            let list = crate::testing::list(&format!("name = 't'\nanswers = {words:?}"));
            let list = crate::testing::with_random_feedback(&list, &mut random);
            let columns = Columns::new(&list, list.answers()).for_many_guesses();
            let code = |guess, answer| crate::colors(&list, guess, answer).code();
            let (mut codes, bytes) = (vec![0_u32; columns.len()], columns.bytes_in_code());
            for word in list.accepted() {
                columns.color_guess(list.tiles(word), &mut codes);
                assert!(list.accepted().all(|other| codes[other.index()] == code(word, other)));
                for (index, row) in columns.color_answer(list.tiles(word)).iter().enumerate() {
                    absorb(&mut codes, index / bytes, index % bytes, row.0);
                }
                assert!(list.accepted().all(|other| codes[other.index()] == code(other, word)));
            }
        }
    }
}
