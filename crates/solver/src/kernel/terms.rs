//! A table that colours most guesses by addition alone.
//!
//! A tile that comes once in a guess earns its colour whatever the other tiles are. So its term of
//! the code can be worked out beforehand for every place, and such a guess is a sum of five rows.

use fearless_simd::prelude::*;

use super::pattern::{TILES_PER_BYTE, absorb};
use super::{LANES, Lanes, Pattern, load, splat};
use polydle_core::words::Tile;

/// For each place and tile in turn, a row for each block; then a row of zeros for each block.
#[derive(Debug, Clone)]
pub(super) struct Terms {
    tiles: usize,
    blocks: usize,
    rows: Vec<Lanes>,
}

impl Terms {
    /// From the blocks of some [`Columns`](super::Columns). None for words whose code takes more
    /// than a byte, or if the table would be too large to stay in the processor's cache.
    pub(super) fn new(blocks: &[&[Lanes]], length: usize) -> Option<Terms> {
        const MAX_BYTES: usize = 2 << 20;
        let tiles = blocks.first()?.len() - length;
        if length > TILES_PER_BYTE || length * tiles * blocks.len() * LANES > MAX_BYTES {
            return None;
        }
        let mut rows = Vec::new();
        for place in 0..length {
            let weight = 3_u8.pow((length - 1 - place) as u32);
            for tile in 0..tiles {
                rows.extend(blocks.iter().map(|block| {
                    let (here, copies) = (&block[place].0, &block[length + tile].0);
                    let digit =
                        |lane: usize| u8::from(here[lane] == tile as Tile) + copies[lane].min(1);
                    Lanes(std::array::from_fn(|lane| weight * digit(lane)))
                }));
            }
        }
        rows.resize(rows.len() + blocks.len(), Lanes::ZERO);
        Some(Terms { tiles, blocks: blocks.len(), rows })
    }

    /// Writes what `guess`, whose tiles all differ, earns against each word.
    #[inline(always)]
    pub(super) fn add_up<S: Simd, P: Pattern>(&self, simd: S, guess: &[Tile], codes: &mut [P]) {
        let term = |place: usize| {
            let row = guess.get(place).map(|&tile| place * self.tiles + usize::from(tile));
            &self.rows[row.unwrap_or(guess.len() * self.tiles) * self.blocks..][..self.blocks]
        };
        let terms: [&[Lanes]; TILES_PER_BYTE] = [term(0), term(1), term(2), term(3), term(4)];
        for block in 0..self.blocks {
            let mut code = splat(simd, 0);
            for term in terms {
                code += load(simd, &term[block]);
            }
            absorb(codes, block, 0, code.cast_unsigned().to_array());
        }
    }
}
