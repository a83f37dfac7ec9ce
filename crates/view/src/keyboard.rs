//! The keyboard. A key has a block for each board in sight, arranged as the boards are.

use anstyle::{Color as Paint, Style};

use super::key_shape::{Blocks, Face, Grid, Shape};
use super::keys::{KeyColors, blocks_across};
use super::line::{StyledLine, abreast, balanced, widest};
use super::tiles::{self, TileSize};
use super::{Painter, Tone};
use polydle_core::game::{Color, View};
use polydle_core::words::Tile;

/// The keyboard of one game, after a number of its guesses.
pub(super) struct Keyboard<'a> {
    painter: &'a Painter,
    view: &'a View,
    keys: KeyColors,
    turn: usize,
    slot: usize,
    columns: usize,
    /// The boards that count: those still to be solved, or one of them alone.
    open: Vec<usize>,
    is_alone: bool,
}

/// What is wrong with a shape, the worst first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    has_broken_blocks: bool,
    is_merged: bool,
    has_broken_rows: bool,
    is_rearranged: bool,
    is_cramped: bool,
}

impl<'a> Keyboard<'a> {
    /// With `focus`, or in a sequence, it shows one board alone.
    pub(super) fn new(
        painter: &'a Painter,
        view: &'a View,
        turn: usize,
        focus: Option<usize>,
        columns: usize,
    ) -> Self {
        let boards = view.boards();
        let is_open = |&board: &usize| boards[board].solved_at().is_none_or(|solved| solved > turn);
        let mut open: Vec<_> = (0..boards.len()).filter(is_open).collect();
        let current = open.first().copied().unwrap_or(boards.len() - 1);
        let alone = focus.or((view.rules().sequence || boards.len() == 1).then_some(current));
        open = alone.map_or(open, |board| vec![board]);
        let (keys, slot) = (KeyColors::of(view), tiles::slot(view.list()));
        Self { painter, view, keys, turn, slot, columns, open, is_alone: alone.is_some() }
    }

    /// The blocks of a key, when the boards stand in `grid`.
    fn blocks(&self, grid: Grid) -> Grid {
        if self.view.rules().sequence || self.view.boards().len() == 1 {
            Grid::of(1, 1)
        } else {
            grid
        }
    }

    /// The lowest shape that says all it can in `lines`, or else the smallest of all. Without a
    /// `grid` of boards to follow, any arrangement will do.
    pub(super) fn lowest(&self, grid: Option<Grid>, lines: usize) -> Shape {
        let lowest =
            self.fitting(grid, lines).min_by_key(|&it| (self.flaws(it, grid), self.height(it)));
        lowest.unwrap_or(Shape::whole(TileSize::Tight))
    }

    /// The best shape that fits `lines` with space between its rows, and is no worse than `least`.
    pub(super) fn spacious(&self, grid: Option<Grid>, lines: usize, least: Shape) -> Option<Shape> {
        let spacious = self.fitting(grid, lines).filter(|shape| shape.is_spacious());
        spacious
            .min_by_key(|&it| self.flaws(it, grid))
            .filter(|&it| self.flaws(it, grid) <= self.flaws(least, grid))
    }

    pub(super) fn height(&self, shape: Shape) -> usize {
        let gap = usize::from(shape.is_parted);
        (self.rows(shape).count() * (shape.key_height() + gap)).saturating_sub(gap)
    }

    fn fitting(&self, grid: Option<Grid>, lines: usize) -> impl Iterator<Item = Shape> {
        let boards = self.view.boards().len();
        let blocks = self.blocks(grid.unwrap_or(Grid::of(boards, blocks_across(boards))));
        let shapes = match self.painter.has_tiles() {
            true => Shape::of_tiles(blocks),
            false => Shape::of_marks(boards.min(blocks.across * blocks.down), grid),
        };
        let fits =
            move |&it: &Shape| it.key_width(self.slot) <= self.columns && self.height(it) <= lines;
        shapes.into_iter().filter(fits)
    }

    fn flaws(&self, shape: Shape, grid: Option<Grid>) -> Flaws {
        let has_broken_rows = self.rows(shape).count() > self.view.list().keyboard().len();
        let (has_blocks, grid) =
            (matches!(shape.face, Face::Blocks(_)), grid.map(|it| self.blocks(it)));
        Flaws {
            has_broken_blocks: has_blocks && has_broken_rows,
            is_merged: matches!(shape.face, Face::Whole(_)) && self.view.boards().len() > 1,
            has_broken_rows,
            is_rearranged: matches!(shape.face, Face::Signs { grid: own, .. } if grid.is_some_and(|it| it != own)),
            is_cramped: has_blocks && !shape.is_parted,
        }
    }

    /// The list's rows of keys, with any that is too long broken evenly.
    fn rows(&self, shape: Shape) -> impl Iterator<Item = &'a [Tile]> + use<'a> {
        let most =
            self.columns.saturating_add(shape.gap) / (shape.key_width(self.slot) + shape.gap);
        let rows = self.view.list().keyboard().iter();
        rows.flat_map(move |row| row.chunks(balanced(row.len(), most)))
    }

    /// `boards` are those in sight, in reading order.
    pub(super) fn draw(&self, shape: Shape, boards: &[usize]) -> Vec<StyledLine> {
        let draw_row = |row: &[Tile]| {
            let key = |&tile: &Tile| match shape.face {
                Face::Blocks(blocks) => self.blocks_key(tile, shape, blocks, boards),
                Face::Signs { grid, is_brief } => self.signs_key(tile, grid, is_brief, boards),
                Face::Whole(_) => Vec::new(),
            };
            match shape.face {
                Face::Whole(size) => {
                    let chips: Vec<_> = row.iter().map(|&tile| self.whole_key(tile)).collect();
                    tiles::row(&chips, size, self.slot)
                }
                _ => abreast(
                    &row.iter().map(key).collect::<Vec<_>>(),
                    shape.key_width(self.slot) + shape.gap,
                ),
            }
        };
        let rows: Vec<_> = self.rows(shape).map(draw_row).collect();
        let width = rows.iter().map(|row| widest(row)).max().unwrap_or(0);
        let mut lines = Vec::new();
        for row in &rows {
            lines.extend((shape.is_parted && !lines.is_empty()).then(StyledLine::default));
            lines.extend(row.iter().map(|line| line.indented((width - widest(row)) / 2)));
        }
        lines
    }

    fn color(&self, tile: Tile, board: usize) -> Option<Color> {
        self.keys.earned(tile)[board].at(self.turn)
    }

    fn best_color(&self, tile: Tile) -> Option<Color> {
        self.open.iter().map(|&board| self.color(tile, board)).max().flatten()
    }

    fn do_boards_agree(&self, tile: Tile) -> bool {
        let best = self.best_color(tile);
        self.open.iter().all(|&board| self.color(tile, board) == best)
    }

    fn whole_key(&self, tile: Tile) -> tiles::Chip {
        match self.best_color(tile) {
            Some(Color::Gray) if !self.painter.has_tiles() => self.painter.blank_chip(Color::Gray),
            None => self.painter.plain_chip(self.view.list(), tile),
            color => self.painter.chip(self.view.list().alphabet().capital(tile), color),
        }
    }

    /// A key of one colour if the boards agree. Otherwise the letter is on a cap at its left end,
    /// and the blocks make up the rest. A solved board's block stays as it was.
    fn blocks_key(
        &self,
        tile: Tile,
        shape: Shape,
        blocks: Blocks,
        boards: &[usize],
    ) -> Vec<StyledLine> {
        let (look, best) = (self.painter.look(), self.best_color(tile));
        // A board that was solved without the letter does not split a gray key.
        let agrees = |&board: &usize| {
            let color = self.color(tile, board);
            color == best || color.is_none() && best == Some(Color::Gray)
        };
        let is_plain = self.is_alone || self.do_boards_agree(tile) && boards.iter().all(agrees);
        let cap = look.dim.filter(|&dim| dim != look.gray.fill).unwrap_or(look.untried.fill);
        let (style, width) = match look.face(best) {
            face if is_plain => {
                (Painter::lettering(face.ink, face.fill), shape.key_width(self.slot))
            }
            _ => (Painter::lettering(look.untried.ink, cap), self.slot + 2 * blocks.margin),
        };
        let fill = |row: usize, half: usize| {
            let (column, Grid { across, down }) = (half / blocks.halves, blocks.grid);
            match boards.get(row * across + column) {
                _ if column >= across || row >= down => cap,
                Some(&board) => look.face(self.color(tile, board)).fill,
                None => look.gray.fill,
            }
        };
        let line = |index: usize| {
            let is_middle = index == (shape.key_height() - 1) / 2;
            let letter = if is_middle { self.view.list().alphabet().capital(tile) } else { "" };
            let mut line = StyledLine::styled(style, &tiles::centered(letter, width));
            for column in 0..shape.key_width(self.slot) - width {
                line.append(&match blocks.is_low {
                    true => {
                        halved("▀", fill(2 * index, 2 * column), fill(2 * index + 1, 2 * column))
                    }
                    false => halved("▌", fill(index, 2 * column), fill(index, 2 * column + 1)),
                });
            }
            line
        };
        (0..shape.key_height()).map(line).collect()
    }

    /// The letter, and to the right of it the signs. A solved board's sign stays as it was.
    fn signs_key(
        &self,
        tile: Tile,
        grid: Grid,
        is_brief: bool,
        boards: &[usize],
    ) -> Vec<StyledLine> {
        let tone =
            if self.best_color(tile) == Some(Color::Gray) { Tone::Dim } else { Tone::Strong };
        let letter = self.painter.text(tone, self.view.list().alphabet().capital(tile));
        let letter = letter.indented(self.slot.saturating_sub(letter.width()));
        let sign = |&board: &usize| self.painter.look().face(self.color(tile, board)).sign;
        let is_one = is_brief && self.do_boards_agree(tile) || self.is_alone;
        let boards = self.open.get(..1).filter(|_| is_one).unwrap_or(boards);
        let mut signs: Vec<_> = (boards.chunks(grid.across))
            .map(|row| StyledLine::plain(&row.iter().map(sign).collect::<String>()))
            .collect();
        signs.resize(grid.down, StyledLine::default());
        signs[0].pad(if is_brief { grid.across } else { 0 });
        abreast(&[vec![letter], signs], self.slot)
    }
}

/// One cell in two colours. `half` is the character that the first one draws.
fn halved(half: &str, first: Paint, second: Paint) -> StyledLine {
    match first == second {
        true => StyledLine::styled(Style::new().bg_color(Some(first)), " "),
        false => StyledLine::styled(first.on(second), half),
    }
}

impl Painter {
    /// The keyboard by itself.
    pub fn keyboard(&self, view: &View, columns: usize) -> Vec<String> {
        self.picture(columns, || {
            if self.is_spoken() {
                return self.spoken_keyboard(view, columns);
            }
            let keyboard = Keyboard::new(self, view, view.history().len(), None, columns);
            keyboard
                .draw(keyboard.lowest(None, usize::MAX), &Vec::from_iter(0..view.boards().len()))
        })
    }
}
