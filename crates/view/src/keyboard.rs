//! The keyboard. A key has a block for each board in sight, arranged as the boards are.

use anstyle::{Color as Paint, Style};

use super::knowledge::{KeyColors, blocks_across};
use super::line::{StyledLine, abreast, balanced, widest};
use super::painter::lettering;
use super::panel::Panels;
use super::tiles::{self, TileSize};
use super::transcript::{tell, untried};
use super::{Painter, Tone};
use polydle_core::game::{Color, View};
use polydle_core::words::Tile;

/// The most signs in one row of a key.
const MAX_SIGNS: usize = 16;
/// The most lines of a key with blocks.
const MAX_LINES: usize = 2;
/// With more blocks across it than this, two columns for each would make a key a long bar.
const MAX_BROAD_BLOCKS: usize = 3;

/// One way to draw the keys.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub face: Face,
    /// Columns between keys.
    pub gap: usize,
    /// Whether a blank line parts the rows of keys.
    pub is_parted: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Face {
    /// One colour: the best on any board still to be solved.
    Whole(TileSize),
    /// The letter, and a coloured block for each board.
    Blocks(Blocks),
    /// The letter, and a sign for each board. If it is brief, one sign does where the boards agree.
    Signs { grid: Grid, is_brief: bool },
}

/// How boards are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub across: usize,
    pub down: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Blocks {
    pub grid: Grid,
    /// Columns on each side of the letter.
    pub margin: usize,
    /// The width of a block, in half columns.
    pub halves: usize,
    /// Whether a block takes half the height of a line. It must then take whole columns.
    pub is_low: bool,
}

impl Grid {
    pub fn of(boards: usize, across: usize) -> Self {
        Self { across, down: boards.div_ceil(across) }
    }
}

impl Shape {
    /// The shapes of coloured keys, the best first.
    pub fn of_tiles(grid: Grid) -> Vec<Self> {
        use TileSize::{Large, Medium, Seamed, Spaced, Tight, Wide};
        let mut shapes = Vec::new();
        let sizes = [(1, 4), (1, 2), (1, 1), (0, 2), (0, 1)].into_iter();
        let sizes = sizes.filter(|&(_, halves)| halves <= 2 || grid.across <= MAX_BROAD_BLOCKS);
        // Taller keys that touch run together.
        for (is_parted, most) in [(true, MAX_LINES), (false, 1)] {
            for (margin, halves) in sizes.clone().filter(|_| grid.across * grid.down > 1) {
                for is_low in
                    [false, true].into_iter().filter(|it| !it || halves.min(grid.down) > 1)
                {
                    let face = Face::Blocks(Blocks { grid, margin, halves, is_low });
                    let spaced = (1..=halves.min(2)).rev().map(|gap| Self { face, gap, is_parted });
                    shapes.extend(spaced.filter(|shape| shape.key_height() <= most));
                }
            }
        }
        shapes.extend([Large, Medium, Spaced, Wide, Seamed, Tight].map(Self::whole));
        shapes
    }

    /// The shapes of keys without colour, the best first. On a screen, `grid` is among them.
    pub fn of_marks(boards: usize, grid: Option<Grid>) -> Vec<Self> {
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

    pub fn whole(size: TileSize) -> Self {
        let gap = size.width(2, 1) - 2 * size.width(1, 1);
        Self { face: Face::Whole(size), gap, is_parted: false }
    }

    /// `slot` is the width of a letter.
    pub fn key_width(self, slot: usize) -> usize {
        match self.face {
            Face::Whole(size) => size.width(1, slot),
            Face::Blocks(it) => slot + 2 * it.margin + (it.grid.across * it.halves).div_ceil(2),
            Face::Signs { grid, .. } => slot + grid.across,
        }
    }

    pub fn key_height(self) -> usize {
        match self.face {
            Face::Whole(size) => size.height(),
            Face::Blocks(Blocks { grid, is_low: true, .. }) => grid.down.div_ceil(2),
            Face::Blocks(Blocks { grid, .. }) | Face::Signs { grid, .. } => grid.down,
        }
    }

    /// Whether there is space between the rows of keys.
    pub fn is_spacious(self) -> bool {
        self.is_parted || matches!(self.face, Face::Whole(size) if size.height() > 1)
    }
}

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
    /// With a focus, or in a sequence, it shows one board alone.
    pub fn new(panels: Panels<'a>, columns: usize) -> Self {
        let (Panels { painter, view, focus, slot, .. }, turn) = (panels, panels.turns_shown());
        let boards = view.boards();
        let mut open =
            Vec::from_iter((0..boards.len()).filter(|&it| panels.solved_at(it).is_none()));
        let current = open.first().copied().unwrap_or(boards.len() - 1);
        let alone = focus.or((view.rules().sequence || boards.len() == 1).then_some(current));
        open = alone.map_or(open, |board| vec![board]);
        let keys = KeyColors::of(view);
        Self { painter, view, keys, turn, slot, columns, open, is_alone: alone.is_some() }
    }

    /// How a key's blocks are arranged, when the boards stand in `grid`.
    fn blocks(&self, grid: Grid) -> Grid {
        let is_single = self.view.rules().sequence || self.view.boards().len() == 1;
        if is_single { Grid::of(1, 1) } else { grid }
    }

    /// The lowest shape that says all it can in `lines`, or else the smallest of all. Without a
    /// `grid` of boards to follow, any arrangement will do.
    pub fn lowest(&self, grid: Option<Grid>, lines: usize) -> Shape {
        let lowest =
            self.fitting(grid, lines).min_by_key(|&it| (self.flaws(it, grid), self.height(it)));
        lowest.unwrap_or(Shape::whole(TileSize::Tight))
    }

    /// The best shape that fits `lines` with space between its rows, and is no worse than `least`.
    pub fn spacious(&self, grid: Option<Grid>, lines: usize, least: Shape) -> Option<Shape> {
        let flaws = |shape: &Shape| self.flaws(*shape, grid);
        let spacious = self.fitting(grid, lines).filter(|shape| shape.is_spacious());
        spacious.min_by_key(flaws).filter(|best| flaws(best) <= flaws(&least))
    }

    pub fn height(&self, shape: Shape) -> usize {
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
    pub fn draw(&self, shape: Shape, boards: &[usize]) -> Vec<StyledLine> {
        let in_a_row = |row: &[Tile], key: &dyn Fn(&Tile) -> Vec<StyledLine>| {
            abreast(&Vec::from_iter(row.iter().map(key)), shape.key_width(self.slot) + shape.gap)
        };
        let draw_row = |row: &[Tile]| match shape.face {
            Face::Blocks(blocks) => in_a_row(row, &|&it| self.blocks_key(it, blocks, boards)),
            Face::Signs { grid, is_brief } => {
                in_a_row(row, &|&it| self.signs_key(it, grid, is_brief, boards))
            }
            Face::Whole(size) => {
                let chips: Vec<_> = row.iter().map(|&tile| self.whole_key(tile)).collect();
                tiles::row(&chips, size, self.slot)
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
    fn blocks_key(&self, tile: Tile, of: Blocks, boards: &[usize]) -> Vec<StyledLine> {
        let shape = Shape { face: Face::Blocks(of), gap: 0, is_parted: false };
        let (look, best) = (self.painter.look(), self.best_color(tile));
        // A board that was solved without the letter does not split a gray key.
        let agrees = |&board: &usize| {
            let color = self.color(tile, board);
            color == best || color.is_none() && best == Some(Color::Gray)
        };
        let is_plain = self.is_alone || self.do_boards_agree(tile) && boards.iter().all(agrees);
        let cap = look.dim.filter(|&dim| dim != look.gray.fill).unwrap_or(look.untried.fill);
        let (style, width) = match look.face(best) {
            face if is_plain => (lettering(face.ink, face.fill), shape.key_width(self.slot)),
            _ => (lettering(look.untried.ink, cap), self.slot + 2 * of.margin),
        };
        let fill = |row: usize, half: usize| {
            let (column, Grid { across, down }) = (half / of.halves, of.grid);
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
                let (left, top) = (2 * column, 2 * index);
                line.append(&match of.is_low {
                    true => halved("▀", fill(top, left), fill(top + 1, left)),
                    false => halved("▌", fill(index, left), fill(index, left + 1)),
                });
            }
            line
        };
        (0..shape.key_height()).map(line).collect()
    }

    /// The letter, and to the right of it the signs. A solved board's sign stays as it was.
    fn signs_key(&self, tile: Tile, grid: Grid, brief: bool, boards: &[usize]) -> Vec<StyledLine> {
        let tone =
            if self.best_color(tile) == Some(Color::Gray) { Tone::Dim } else { Tone::Strong };
        let letter = self.painter.text(tone, self.view.list().alphabet().capital(tile));
        let letter = letter.indented(self.slot.saturating_sub(letter.width()));
        let sign = |&board: &usize| self.painter.look().face(self.color(tile, board)).sign;
        let is_one = brief && self.do_boards_agree(tile) || self.is_alone;
        let boards = self.open.get(..1).filter(|_| is_one).unwrap_or(boards);
        let mut signs: Vec<_> = (boards.chunks(grid.across))
            .map(|row| StyledLine::plain(&row.iter().map(sign).collect::<String>()))
            .collect();
        signs.resize(grid.down, StyledLine::default());
        signs[0].pad(if brief { grid.across } else { 0 });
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
    pub fn keyboard(&self, view: &View, columns: usize) -> Vec<String> {
        let keys = Keyboard::new(Panels::new(self, view, TileSize::Tight), columns);
        let boards = Vec::from_iter(0..view.boards().len());
        self.picture(columns, || match self.is_spoken() {
            true => tell([untried(view)], columns),
            false => keys.draw(keys.lowest(None, usize::MAX), &boards),
        })
    }
}
