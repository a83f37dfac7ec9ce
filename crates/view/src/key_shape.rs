//! The shapes that the keys can take, and how large each is.

use super::keys::blocks_across;
use super::tiles::TileSize;

/// The most signs in one row of a key.
const MAX_SIGNS: usize = 16;
/// The most lines of a key with blocks.
const MAX_LINES: usize = 2;
/// With more blocks across it than this, two columns for each would make a key a long bar.
const MAX_BROAD_BLOCKS: usize = 3;

/// One way to draw the keys.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) face: Face,
    /// Columns between keys.
    pub(super) gap: usize,
    /// Whether a blank line parts the rows of keys.
    pub(super) is_parted: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Face {
    /// One colour: the best on any board still to be solved.
    Whole(TileSize),
    /// The letter, and a coloured block for each board.
    Blocks(Blocks),
    /// The letter, and a sign for each board. If it `is_brief`, one sign does where they agree.
    Signs { grid: Grid, is_brief: bool },
}

/// How boards are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub(super) across: usize,
    pub(super) down: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks {
    pub(super) grid: Grid,
    /// Columns on each side of the letter.
    pub(super) margin: usize,
    /// The width of a block, in half columns.
    pub(super) halves: usize,
    /// Whether a block takes half the height of a line. It must then take whole columns.
    pub(super) is_low: bool,
}

impl Grid {
    pub(super) fn of(boards: usize, across: usize) -> Self {
        Self { across, down: boards.div_ceil(across) }
    }
}

impl Shape {
    /// The shapes of coloured keys, the best first.
    pub(super) fn of_tiles(grid: Grid) -> Vec<Self> {
        use TileSize::{Large, Medium, Seamed, Spaced, Tight, Wide};
        let mut shapes = Vec::new();
        let sizes = [(1, 4), (1, 2), (1, 1), (0, 2), (0, 1)];
        for (is_parted, (margin, halves)) in
            [true, false].into_iter().flat_map(|is_parted| sizes.map(|size| (is_parted, size)))
        {
            for is_low in [false, true].into_iter().filter(|&it| !it || halves > 1 && grid.down > 1)
            {
                let face = Face::Blocks(Blocks { grid, margin, halves, is_low });
                let shape = Self { face, gap: 1, is_parted };
                // Taller keys that touch run together.
                let most = if is_parted { MAX_LINES } else { 1 };
                let is_long = halves > 2 && grid.across > MAX_BROAD_BLOCKS;
                if grid.across * grid.down > 1 && shape.key_height() <= most && !is_long {
                    shapes.extend(
                        [Self { gap: 2, ..shape }, shape].into_iter().filter(|it| it.gap <= halves),
                    );
                }
            }
        }
        shapes.extend([Large, Medium, Spaced, Wide, Seamed, Tight].map(Self::whole));
        shapes
    }

    /// The shapes of keys without colour, the best first. On a screen, `grid` is among them.
    pub(super) fn of_marks(boards: usize, grid: Option<Grid>) -> Vec<Self> {
        let is_even = |&across: &usize| {
            across == blocks_across(boards)
                || boards.is_multiple_of(across)
                || grid.is_some_and(|grid| grid.across == across)
        };
        let spacings = [true, false].into_iter().flat_map(|it| [(it, 3), (it, 2), (it, 1)]);
        let shapes = (1..=boards.min(MAX_SIGNS)).rev().filter(is_even).flat_map(|across| {
            let face = Face::Signs { grid: Grid::of(boards, across), is_brief: grid.is_some() };
            spacings.clone().map(move |(is_parted, gap)| Self { face, gap, is_parted })
        });
        shapes.chain([Self::whole(TileSize::Tight)]).collect()
    }

    pub(super) fn whole(size: TileSize) -> Self {
        let gap = size.width(2, 1) - 2 * size.width(1, 1);
        Self { face: Face::Whole(size), gap, is_parted: false }
    }

    /// `slot` is the width of a letter.
    pub(super) fn key_width(self, slot: usize) -> usize {
        match self.face {
            Face::Whole(size) => size.width(1, slot),
            Face::Blocks(it) => slot + 2 * it.margin + (it.grid.across * it.halves).div_ceil(2),
            Face::Signs { grid, .. } => slot + grid.across,
        }
    }

    pub(super) fn key_height(self) -> usize {
        match self.face {
            Face::Whole(size) => size.height(),
            Face::Blocks(Blocks { grid, is_low: true, .. }) => grid.down.div_ceil(2),
            Face::Blocks(Blocks { grid, .. }) | Face::Signs { grid, .. } => grid.down,
        }
    }

    /// Whether there is space between the rows of keys.
    pub(super) fn is_spacious(self) -> bool {
        self.is_parted || matches!(self.face, Face::Whole(size) if size.height() > 1)
    }
}
