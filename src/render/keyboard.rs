//! The keyboard, whose keys are split into a block for each board.

use anstyle::Style;

use super::keys::{Keys, blocks_across};
use super::line::{Line, abreast, balanced, widest};
use super::tiles::{self, TileSize};
use super::{Painter, Tone};
use crate::game::{Color, View};
use crate::words::Tile;

/// The keyboard of one game, after a number of its guesses.
pub(super) struct Keyboard<'a> {
    painter: &'a Painter,
    view: &'a View,
    keys: Keys,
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
        Self { painter, view, keys: Keys::of(view), turn, slot: tiles::slot(view.list()) }
    }

    /// The best keyboard that fits, or else the smallest. `is_airy` allows space between rows.
    pub(super) fn draw(&self, columns: usize, rows: usize, is_airy: bool) -> Vec<Line> {
        let shapes = self.shapes(is_airy);
        let longest = self.view.list().keyboard().iter().map(Vec::len).max().unwrap_or(0);
        let fits = |shape: &&Shape| {
            self.keys_across(**shape, columns) > 0 && self.height(**shape, columns) <= rows
        };
        let keeps_its_rows = |shape: &&Shape| self.keys_across(**shape, columns) >= longest;
        let is_complete = |shape: &&Shape| self.boards() == 1 || matches!(shape, Shape::Split(_));
        let fitting = || shapes.iter().filter(fits);
        let shape = (fitting().filter(is_complete).find(keeps_its_rows))
            .or_else(|| fitting().rfind(is_complete))
            .or_else(|| fitting().find(keeps_its_rows))
            .or(shapes.last());
        shape.map_or_else(Vec::new, |&shape| self.draw_as(shape, columns))
    }

    /// The best first.
    fn shapes(&self, is_airy: bool) -> Vec<Shape> {
        let (boards, has_tiles) = (self.boards(), self.painter.has_tiles());
        let grids: Vec<(usize, usize)> = if has_tiles {
            let across = blocks_across(boards);
            let flatter = (across + 1..=boards.min(16)).filter(|_| boards > 8);
            let narrower = (2..across).rev();
            let others = flatter.chain(narrower).map(|across| (across, 1));
            [(across, 2), (across, 1)]
                .into_iter()
                .skip(usize::from(across > 3))
                .chain(others)
                .collect()
        } else {
            let flattest = (1..=boards.min(16)).rev();
            flattest
                .filter(|&across| balanced(boards, across) == across)
                .map(|it| (it, 1))
                .collect()
        };
        let mut shapes = Vec::new();
        for (across, block) in grids.into_iter().filter(|_| boards > 1 || !has_tiles) {
            for is_airy in [true, false].into_iter().skip(usize::from(!is_airy)) {
                let gaps = [3, 2, 1].map(|gap| Shape::Split(Split { across, block, gap, is_airy }));
                shapes.extend(gaps);
            }
        }
        if has_tiles {
            let sizes = [TileSize::Medium, TileSize::Spaced, TileSize::Wide, TileSize::Seamed];
            shapes.extend(sizes.into_iter().skip(usize::from(!is_airy)).map(Shape::Whole));
        }
        shapes.push(Shape::Whole(TileSize::Tight));
        shapes
    }

    fn boards(&self) -> usize {
        self.view.boards().len()
    }

    fn keys_across(&self, shape: Shape, columns: usize) -> usize {
        let (key, pitch) = match shape {
            Shape::Whole(size) => {
                let key = size.width(1, self.slot);
                (key, size.width(2, self.slot) - key)
            }
            Shape::Split(split) => (self.key_width(split), self.key_width(split) + split.gap),
        };
        (columns + pitch - key) / pitch
    }

    fn key_width(&self, split: Split) -> usize {
        self.slot + split.across * split.block
    }

    /// The list's rows of keys, with any that is too long broken evenly.
    fn rows(&self, shape: Shape, columns: usize) -> impl Iterator<Item = &'a [Tile]> + use<'a> {
        let most = self.keys_across(shape, columns);
        let rows = self.view.list().keyboard().iter();
        rows.flat_map(move |row| row.chunks(balanced(row.len(), most)))
    }

    fn height(&self, shape: Shape, columns: usize) -> usize {
        let rows = self.rows(shape, columns).count();
        match shape {
            Shape::Whole(size) => rows * size.height(),
            Shape::Split(split) => {
                let blocks_in_a_line = if self.painter.has_tiles() { 2 } else { 1 };
                let lines = self.boards().div_ceil(split.across * blocks_in_a_line);
                rows * lines + rows.saturating_sub(1) * usize::from(split.is_airy)
            }
        }
    }

    fn draw_as(&self, shape: Shape, columns: usize) -> Vec<Line> {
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
        let mut lines = Vec::new();
        for row in &rows {
            if matches!(shape, Shape::Split(split) if split.is_airy) && !lines.is_empty() {
                lines.push(Line::default());
            }
            lines.extend(row.iter().map(|line| line.indented((width - widest(row)) / 2)));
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
    fn split_key(&self, tile: Tile, split: Split) -> Vec<Line> {
        let colors: Vec<_> = self.keys.earned(tile).iter().map(|it| it.at(self.turn)).collect();
        let is_spent = self.view.open_boards().all(|board| colors[board] == Some(Color::Gray));
        let tone = if is_spent { Tone::Dim } else { Tone::Strong };
        let letter = self.painter.text(tone, self.view.list().alphabet().capital(tile));
        let letter = letter.indented(self.slot.saturating_sub(letter.width()));

        let rows: Vec<_> = colors.chunks(split.across).collect();
        let blocks = match rows[..] {
            _ if !self.painter.has_tiles() => rows.iter().map(|row| self.signs(row)).collect(),
            [only] => vec![self.half_blocks(only, only, split.block)],
            _ => {
                let below = |pair: &[&'_ [_]]| pair.get(1).map_or(Vec::new(), |row| row.to_vec());
                let draw = |pair: &[&[_]]| self.half_blocks(pair[0], &below(pair), split.block);
                rows.chunks(2).map(draw).collect()
            }
        };
        abreast(&[vec![letter], blocks], self.slot)
    }

    /// Two rows of blocks in one line.
    fn half_blocks(&self, upper: &[Option<Color>], lower: &[Option<Color>], block: usize) -> Line {
        let fill = |&color: &Option<Color>| self.painter.look().face(color).fill;
        let mut line = Line::default();
        for (index, color) in upper.iter().enumerate() {
            let style = fill(color).on_default().bg_color(lower.get(index).map(fill));
            line.push(style, &"▀".repeat(block));
        }
        line
    }

    fn signs(&self, row: &[Option<Color>]) -> Line {
        let signs: String = row.iter().map(|&color| self.painter.look().face(color).sign).collect();
        Line::styled(Style::new(), &signs)
    }
}

impl Painter {
    /// The keyboard by itself.
    pub(crate) fn keyboard(&self, view: &View, columns: usize) -> Vec<String> {
        self.picture(columns, || {
            if self.is_spoken() {
                self.spoken_keyboard(view, columns)
            } else {
                Keyboard::new(self, view, view.history().len()).draw(columns, usize::MAX, false)
            }
        })
    }
}
