//! The keyboard, whose keys are split into a block for each board.

use anstyle::Style;

use super::keys::{KeyColors, blocks_across};
use super::line::{StyledLine, abreast, balanced, widest};
use super::tiles::{self, TileSize};
use super::{Painter, Tone};
use crate::game::{Color, View};
use crate::words::Tile;

/// The most blocks in one row of a key.
const MAX_ACROSS: usize = 16;

/// The keyboard of one game, after a number of its guesses.
pub(super) struct Keyboard<'a> {
    painter: &'a Painter,
    view: &'a View,
    keys: KeyColors,
    turn: usize,
    slot: usize,
}

/// One way to draw the keys.
#[derive(Clone, Copy, Debug)]
enum Shape {
    /// One colour for each key: the best on any board still to be solved.
    Whole(TileSize),
    Split(Split),
}

impl Shape {
    fn is_airy(self) -> bool {
        matches!(self, Self::Whole(TileSize::Medium) | Self::Split(Split { is_airy: true, .. }))
    }
}

#[derive(Clone, Copy, Debug)]
struct Split {
    /// Blocks in each row of a key.
    across: usize,
    /// Columns for each block.
    block: usize,
    /// Columns between keys.
    gap: usize,
    /// Whether a blank line parts the rows of keys.
    is_airy: bool,
}

impl<'a> Keyboard<'a> {
    pub(super) fn new(painter: &'a Painter, view: &'a View, turn: usize) -> Self {
        Self { painter, view, keys: KeyColors::of(view), turn, slot: tiles::slot(view.list()) }
    }

    /// The lowest keyboard that says all it can in the room, or else the smallest of all.
    pub(super) fn low(&self, columns: usize, rows: usize) -> Vec<StyledLine> {
        let fitting = self.fitting(columns, rows);
        let lowest =
            fitting.min_by_key(|(shape, lines)| (self.flaws(*shape, columns), lines.len()));
        lowest.map_or_else(|| self.draw(Shape::Whole(TileSize::Tight), columns), |it| it.1)
    }

    /// A keyboard with space between its rows, if a flawless one fits.
    pub(super) fn airy(&self, columns: usize, rows: usize) -> Option<Vec<StyledLine>> {
        let mut fitting = self.fitting(columns, rows);
        let airy = fitting
            .find(|(shape, _)| shape.is_airy() && self.flaws(*shape, columns) == (false, false));
        airy.map(|(_, lines)| lines)
    }

    fn fitting(
        &self,
        columns: usize,
        rows: usize,
    ) -> impl Iterator<Item = (Shape, Vec<StyledLine>)> {
        let drawn = self.shapes().into_iter().map(move |shape| (shape, self.draw(shape, columns)));
        drawn.filter(move |(_, lines)| lines.len() <= rows && widest(lines) <= columns)
    }

    /// Whether the boards are merged, and whether a row of keys is broken: the worse flaw first.
    fn flaws(&self, shape: Shape, columns: usize) -> (bool, bool) {
        let is_merged = self.boards() > 1 && matches!(shape, Shape::Whole(_));
        (is_merged, self.rows(shape, columns).count() > self.view.list().keyboard().len())
    }

    /// The best first.
    fn shapes(&self) -> Vec<Shape> {
        let has_tiles = self.painter.has_tiles();
        let mut shapes = Vec::new();
        for (across, block) in self.grids() {
            for (is_airy, gap) in
                [true, false].into_iter().flat_map(|it| [(it, 3), (it, 2), (it, 1)])
            {
                // Rows that touch need gaps as wide as the blocks, or their colours run together.
                if is_airy || !has_tiles || self.slot + gap >= across * block {
                    shapes.push(Shape::Split(Split { across, block, gap, is_airy }));
                }
            }
        }
        if has_tiles {
            use TileSize::{Medium, Seamed, Spaced, Wide};
            shapes.extend([Medium, Spaced, Wide, Seamed].map(Shape::Whole));
        }
        shapes.push(Shape::Whole(TileSize::Tight));
        shapes
    }

    /// The ways to divide a key: blocks across it, and columns for each block.
    fn grids(&self) -> Vec<(usize, usize)> {
        let (boards, usual) = (self.boards(), blocks_across(self.boards()));
        let up_to = |most: usize| {
            let is_even = move |&across: &usize| across == usual || boards.is_multiple_of(across);
            (1..=most.min(MAX_ACROSS)).rev().filter(is_even).map(|across| (across, 1))
        };
        match boards {
            _ if !self.painter.has_tiles() => up_to(boards).collect(),
            1 => Vec::new(),
            2..=8 => vec![(usual, 2), (usual, 1)],
            _ => up_to(usual.max(boards / 4)).collect(),
        }
    }

    fn boards(&self) -> usize {
        self.view.boards().len()
    }

    /// The width of a key, and the columns from one key to the next.
    fn measures(&self, shape: Shape) -> (usize, usize) {
        match shape {
            Shape::Whole(size) => {
                let key = size.width(1, self.slot);
                (key, size.width(2, self.slot) - key)
            }
            Shape::Split(split) => (self.key_width(split), self.key_width(split) + split.gap),
        }
    }

    fn key_width(&self, split: Split) -> usize {
        self.slot + split.across * split.block
    }

    /// The list's rows of keys, with any that is too long broken evenly.
    fn rows(&self, shape: Shape, columns: usize) -> impl Iterator<Item = &'a [Tile]> + use<'a> {
        let (key, pitch) = self.measures(shape);
        let most = columns.saturating_add(pitch - key) / pitch;
        let rows = self.view.list().keyboard().iter();
        rows.flat_map(move |row| row.chunks(balanced(row.len(), most)))
    }

    fn draw(&self, shape: Shape, columns: usize) -> Vec<StyledLine> {
        let draw_row = |row: &[Tile]| match shape {
            Shape::Whole(size) => {
                let chips: Vec<_> = row.iter().map(|&tile| self.whole_key(tile)).collect();
                tiles::row(&chips, size, self.slot)
            }
            Shape::Split(split) => {
                let keys: Vec<_> = row.iter().map(|&tile| self.split_key(tile, split)).collect();
                abreast(&keys, self.key_width(split) + split.gap)
            }
        };
        let rows: Vec<_> = self.rows(shape, columns).map(draw_row).collect();
        let width = rows.iter().map(|row| widest(row)).max().unwrap_or(0);
        let (is_split, (_, pitch)) = (matches!(shape, Shape::Split(_)), self.measures(shape));
        let mut lines = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let mut margin = (width - widest(row)) / 2;
            if is_split && shape.is_airy() {
                lines.extend((index > 0).then(StyledLine::default));
            } else if is_split && self.painter.has_tiles() {
                // Like bricks, so that each key stands under a gap.
                margin = margin / pitch * pitch + index % 2 * (pitch / 2);
            }
            lines.extend(row.iter().map(|line| line.indented(margin)));
        }
        lines
    }

    fn whole_key(&self, tile: Tile) -> tiles::Chip {
        let boards = self.keys.earned(tile).iter().zip(self.view.boards());
        let counts = |solved_at: Option<usize>| solved_at.is_none_or(|turn| turn >= self.turn);
        let counted = boards.filter(|(_, board)| counts(board.solved_at()));
        let color = counted.map(|(earned, _)| earned.at(self.turn)).max().flatten();
        match color {
            Some(Color::Gray) if !self.painter.has_tiles() => self.painter.blank_chip(Color::Gray),
            _ => self.painter.chip(self.view.list().alphabet().capital(tile), color),
        }
    }

    /// The letter, and to the right of it the blocks.
    fn split_key(&self, tile: Tile, split: Split) -> Vec<StyledLine> {
        let colors: Vec<_> = self.keys.earned(tile).iter().map(|it| it.at(self.turn)).collect();
        let is_spent = self.view.open_boards().all(|board| colors[board] == Some(Color::Gray));
        let tone = if is_spent { Tone::Dim } else { Tone::Strong };
        let letter = self.painter.text(tone, self.view.list().alphabet().capital(tile));
        let letter = letter.indented(self.slot.saturating_sub(letter.width()));

        let rows: Vec<_> = colors.chunks(split.across).collect();
        let blocks = match rows[..] {
            _ if !self.painter.has_tiles() => rows.iter().map(|row| self.signs(row)).collect(),
            [only] => vec![self.half_blocks(only, only, split.block)],
            _ => (rows.chunks(2))
                .map(|pair| self.half_blocks(pair[0], pair.get(1).unwrap_or(&&[][..]), split.block))
                .collect(),
        };
        abreast(&[vec![letter], blocks], self.slot)
    }

    /// Two rows of blocks in one line.
    fn half_blocks(
        &self,
        upper: &[Option<Color>],
        lower: &[Option<Color>],
        block: usize,
    ) -> StyledLine {
        let fill = |&color: &Option<Color>| self.painter.look().face(color).fill;
        let mut line = StyledLine::default();
        for (index, color) in upper.iter().enumerate() {
            let style = fill(color).on_default().bg_color(lower.get(index).map(fill));
            line.push(style, &"▀".repeat(block));
        }
        line
    }

    fn signs(&self, row: &[Option<Color>]) -> StyledLine {
        let signs: String = row.iter().map(|&color| self.painter.look().face(color).sign).collect();
        StyledLine::styled(Style::new(), &signs)
    }
}

impl Painter {
    /// The keyboard by itself.
    pub(crate) fn keyboard(&self, view: &View, columns: usize) -> Vec<String> {
        self.picture(columns, || {
            if self.is_spoken() {
                self.spoken_keyboard(view, columns)
            } else {
                Keyboard::new(self, view, view.history().len()).low(columns, usize::MAX)
            }
        })
    }
}
