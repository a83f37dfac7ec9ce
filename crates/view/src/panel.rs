//! One board: its heading and its rows.

use super::line::StyledLine;
use super::pegs::colors_tiles;
use super::tiles::{self, Chip, Filler, TileSize};
use super::{Painter, Tone};
use crate::theme::TileFacts;
use polydle_core::game::{Color, Colors, View};

/// Draws the boards of one view at one size.
#[derive(Clone, Copy)]
pub(super) struct Panels<'a> {
    pub(super) painter: &'a Painter,
    pub(super) view: &'a View,
    pub(super) size: TileSize,
    /// How many tiles of the newest guess have their colours, while they are being turned over.
    pub(super) reveal: Option<usize>,
    pub(super) slot: usize,
    /// The board whose keys are shown alone.
    pub(super) focus: Option<usize>,
}

impl<'a> Panels<'a> {
    pub(super) fn new(painter: &'a Painter, view: &'a View, size: TileSize) -> Self {
        Self { painter, view, size, reveal: None, focus: None, slot: tiles::slot(view.list()) }
    }

    /// The columns for a row, or for the longest heading if that is more.
    pub(super) fn width(&self) -> usize {
        let digits = |number: usize| number.to_string().len();
        let rules = self.view.rules();
        let heading = digits(rules.boards) + 1 + digits(rules.guesses);
        (self.tiles_width() + self.pegs_width()).max(heading)
    }

    pub(super) fn tiles_width(&self) -> usize {
        self.size.width(self.view.list().length(), self.slot)
    }

    /// Whether gray letters are missing from the rows, so that the guesses must be listed too.
    pub(super) fn needs_gutter(&self) -> bool {
        self.size == TileSize::Tight && !self.painter.has_tiles() && self.pegs_width() == 0
    }

    /// The guesses whose colours have all been shown.
    pub(super) fn turns_shown(&self) -> usize {
        self.view.history().len().saturating_sub(usize::from(self.reveal.is_some()))
    }

    /// The turn that solved a board, once its colours have been shown.
    pub(super) fn solved_at(&self, board: usize) -> Option<usize> {
        self.view.boards()[board].solved_at().filter(|&turn| turn <= self.turns_shown())
    }

    /// The board's number, and then the turn that solved it or the rows left out.
    pub(super) fn heading(&self, board: usize, rows: usize) -> StyledLine {
        let state = &self.view.boards()[board];
        let number = (board + 1).to_string();
        let left_out = state.colors().len().saturating_sub(rows);
        match (self.solved_at(board), left_out) {
            _ if self.focus == Some(board) => {
                let note = if left_out > 0 { format!(" ↑{left_out}") } else { String::new() };
                let text = format!("{:^1$}", number + &note, self.width());
                let style = self.painter.style(Tone::Accent);
                if style.is_plain() {
                    StyledLine::plain(&text.replace(' ', "="))
                } else {
                    StyledLine::styled(style.invert(), &text)
                }
            }
            (Some(turn), _) => self.ruled(Tone::Good, &number, &format!("✓{turn}")),
            _ if state.is_hidden() => self.ruled(Tone::Dim, &number, ""),
            (None, 0) => self.ruled(Tone::Accent, &number, ""),
            (None, left_out) => self.ruled(Tone::Accent, &number, &format!("↑{left_out}")),
        }
    }

    /// A name and a note, ruled off to the width of the board.
    pub(super) fn ruled(&self, tone: Tone, name: &str, note: &str) -> StyledLine {
        let note = self.painter.text(tone, note);
        let mut line =
            self.painter.text(tone, name).clipped(self.width().saturating_sub(note.width()));
        line.skip(usize::from(note.width() > 0 && line.width() + note.width() < self.width()));
        line.append(&note);
        if let Some(rule @ 1..) = self.width().checked_sub(line.width() + 1) {
            line.skip(1);
            line.push(self.painter.style(Tone::Dim), &"─".repeat(rule));
        }
        line
    }

    /// Up to `rows` of a board's guesses.
    pub(super) fn guesses(&self, board: usize, rows: usize) -> Vec<StyledLine> {
        let state = &self.view.boards()[board];
        if state.is_hidden() {
            let played = self.view.history().len().min(rows);
            return (0..played).flat_map(|_| self.filler(Filler::Hidden)).collect();
        }
        let turns = self.turns_to_show(state.colors(), rows);
        turns.iter().flat_map(|&turn| self.guess(board, turn)).collect()
    }

    /// Adds empty rows to the lines of a board that is not solved, up to `rows` in all.
    pub(super) fn filled(
        &self,
        board: usize,
        mut lines: Vec<StyledLine>,
        rows: usize,
    ) -> Vec<StyledLine> {
        if self.solved_at(board).is_none() {
            lines.extend((lines.len() / self.size.height()..rows).flat_map(|_| self.empty_row()));
        }
        lines
    }

    /// The newest `rows` guesses as plain words.
    pub(super) fn gutter(&self, rows: usize) -> Vec<StyledLine> {
        let (list, history) = (self.view.list(), self.view.history());
        let newest = &history[history.len().saturating_sub(rows)..];
        newest.iter().map(|&word| self.painter.text(Tone::Plain, list.text(word))).collect()
    }

    /// The guess of `turn`, from 0, on a board that took it.
    pub(super) fn guess(&self, board: usize, turn: usize) -> Vec<StyledLine> {
        let (list, colors) = (self.view.list(), self.view.boards()[board].colors()[turn]);
        let turned = self.reveal.filter(|_| turn >= self.turns_shown());
        let chip = |(position, (&tile, color))| {
            let letter = list.alphabet().capital(tile);
            if turned.is_some_and(|turned| position >= turned) || !colors_tiles(list, colors) {
                return self.painter.plain_chip(list, tile);
            }
            let (board, turn, position) = (board + 1, turn + 1, position + 1);
            let solved = colors.is_win() && turned.is_none();
            let facts = TileFacts { letter, color, board, turn, position, solved };
            self.painter.guess_chip(facts, list.alphabet().text(tile), self.size)
        };
        let tiles = list.tiles(self.view.history()[turn]).iter().zip(colors.iter());
        let row = self.row(&tiles.enumerate().map(chip).collect::<Vec<_>>());
        self.with_pegs(row, colors.iter().take(turned.unwrap_or(usize::MAX)))
    }

    pub(super) fn empty_row(&self) -> Vec<StyledLine> {
        self.filler(if self.painter.has_tiles() { Filler::Box } else { Filler::Blank })
    }

    pub(super) fn row(&self, chips: &[Chip]) -> Vec<StyledLine> {
        tiles::row(chips, self.size, self.slot)
    }

    pub(super) fn filler(&self, filler: Filler) -> Vec<StyledLine> {
        let (style, tiles) = (self.painter.style(Tone::Dim), self.view.list().length());
        self.with_pegs(filler.row(style, tiles, self.size, self.slot), [])
    }

    /// When not every row fits: the newest, and those that say most about the answer.
    fn turns_to_show(&self, colors: &[Colors], rows: usize) -> Vec<usize> {
        if self.needs_gutter() {
            // Each row has to stand beside its word.
            return (self.view.history().len().saturating_sub(rows)..colors.len()).collect();
        }
        let mut turns: Vec<_> = (0..colors.len()).rev().collect();
        if let [_newest, earlier @ ..] = &mut turns[..] {
            let worth = |row: Colors| 2 * row.count(Color::Green) + row.count(Color::Yellow);
            earlier.sort_by_key(|&turn| std::cmp::Reverse(worth(colors[turn])));
        }
        turns.truncate(rows);
        turns.sort_unstable();
        turns
    }
}

impl Painter {
    /// One board, from 0, with every guess that it took.
    pub fn board(&self, view: &View, board: usize, columns: usize) -> Vec<String> {
        let Some(state) = view.boards().get(board) else { return Vec::new() };
        self.picture(columns, || {
            if self.is_spoken() || state.is_hidden() {
                return self.spoken_rows(view, board, view.history().len(), columns);
            }
            let panels = Panels::flat(self, view, columns);
            let guesses = panels.filled(board, panels.guesses(board, usize::MAX), 1);
            [vec![panels.heading(board, usize::MAX)], guesses].concat()
        })
    }
}

impl<'a> Panels<'a> {
    /// At the largest size that takes one line a row and fits `columns`.
    pub(super) fn flat(painter: &'a Painter, view: &'a View, columns: usize) -> Self {
        let tight = Self::new(painter, view, TileSize::Tight);
        let sizes = painter.tile_sizes(view.list()).iter().filter(|size| size.height() == 1);
        sizes.map(|&size| Self { size, ..tight }).find(|it| it.width() <= columns).unwrap_or(tight)
    }
}
