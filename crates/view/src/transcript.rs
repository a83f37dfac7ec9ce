//! Output that scrolls: one guess at a time, and rows to explain the colours with.

use textwrap::core::display_width;
use unicode_segmentation::UnicodeSegmentation;

use super::line::{StyledLine, in_columns};
use super::panel::Panels;
use super::tiles::{self, TileSize};
use super::{Painter, Tone};
use crate::theme::TileFacts;
use polydle_core::game::{Board, Color, Colors, View};

const MEANINGS: [(Color, &str); 3] =
    [(Color::Green, "in place"), (Color::Yellow, "elsewhere"), (Color::Gray, "not there")];

impl Painter {
    /// The guess of `turn`, from 0, on each board that took it.
    ///
    /// If that guess opened a board of a sequence, the board follows with all its rows.
    pub fn transcript(&self, view: &View, turn: usize, columns: usize) -> Vec<String> {
        let Some(&word) = view.history().get(turn) else { return Vec::new() };
        let (boards, guesses) = (view.boards().len(), view.rules().guesses);
        let (before, after) = (shown_after(view, turn), shown_after(view, turn + 1));
        let took_it = |&board: &usize| view.boards()[board].colors().len() > turn;
        let solved_now = |&board: &usize| view.boards()[board].solved_at() == Some(turn + 1);
        self.picture(columns, || {
            let word = view.list().capitals(word);
            let mut title = self.text(Tone::Plain, &format!("Guess {} of {guesses}: ", turn + 1));
            title.push(self.style(Tone::Strong), &word);
            let mut lines = vec![title];
            let shown = (0..before).filter(took_it);
            if self.is_spoken() {
                lines.extend(shown.flat_map(|board| self.spoken_guess(view, board, turn, columns)));
                for board in before..after {
                    lines.extend(self.spoken_rows(view, board, turn + 1, columns));
                }
                return lines;
            }
            let panels = Panels::flat(self, view, columns.saturating_sub(6));
            let rows = shown.map(|board| (board, panels.guess(board, turn).remove(0)));
            lines.extend(self.numbered(rows, boards, columns));
            for board in before..after {
                let state = if solved_now(&board) { "is solved" } else { "opens" };
                lines.push(self.text(Tone::Accent, &format!("Board {} {state}:", board + 1)));
                let turns = 0..view.boards()[board].colors().len().min(turn + 1);
                lines.extend(turns.map(|turn| panels.guess(board, turn)[0].indented(2)));
            }
            lines
        })
    }

    /// A row of tiles, to explain the rules with.
    pub fn example(&self, word: &str, colors: Colors) -> String {
        let capitals = word.to_uppercase();
        if self.is_spoken() {
            return self.spoken_letters(capitals.graphemes(true), colors);
        }
        let size = TileSize::Wide;
        let letters = capitals.graphemes(true).zip(word.graphemes(true));
        let chip = |(((letter, small), color), position)| {
            let facts = TileFacts { letter, color, board: 1, turn: 1, position, solved: false };
            self.guess_chip(facts, small, size)
        };
        let draw = || {
            let chips: Vec<_> = letters.clone().zip(colors.iter()).zip(1..).map(chip).collect();
            tiles::row(&chips, size, 1)
        };
        let row = self.picture(usize::MAX, draw).concat();
        // Every row gets the same width, so that text can follow in a straight column.
        let trimmed = size.width(colors.length(), 1).saturating_sub(display_width(&row));
        row + &" ".repeat(trimmed)
    }

    /// What the colours or marks mean, in one line.
    pub fn legend(&self) -> String {
        let mut line = StyledLine::default();
        for (color, meaning) in MEANINGS {
            if self.is_spoken() {
                line.push(
                    self.style(Tone::Plain),
                    &format!("{}: {meaning}. ", self.color_name(color)),
                );
                continue;
            }
            let letter = if color == Color::Gray && !self.has_tiles() { "a" } else { "A" };
            line.append(&tiles::row(&[self.chip(letter, Some(color))], TileSize::Wide, 1)[0]);
            line.push(self.style(Tone::Plain), &format!(" {meaning}   "));
        }
        line.to_string()
    }

    /// What the marks on boards of this size, and the signs on the keys, mean.
    pub(super) fn marks_legend(&self, size: TileSize, columns: usize) -> Vec<StyledLine> {
        if self.has_tiles() {
            return Vec::new();
        }
        let mut entries = MEANINGS
            .map(|(color, meaning)| {
                let face = self.look().face(color);
                let (sign, [open, close]) = (face.sign, face.brackets);
                match (color, size) {
                    (Color::Green, TileSize::Tight) => format!("A {sign} {meaning}"),
                    (Color::Yellow, TileSize::Tight) => format!("a {sign} {meaning}"),
                    (Color::Gray, TileSize::Tight) => format!("{sign} {meaning}"),
                    (Color::Gray, _) => {
                        format!("{} {sign} {meaning}", format!("{open}a{close}").trim())
                    }
                    _ => format!("{open}A{close} {sign} {meaning}"),
                }
            })
            .to_vec();
        entries.push(format!("{} untried", self.look().untried.sign));
        let whole = self.text(Tone::Dim, &entries.join("   "));
        if whole.width() <= columns {
            return vec![whole];
        }
        in_columns(entries.iter().map(|entry| self.text(Tone::Dim, entry)).collect(), 3, columns)
    }

    /// A row for each of some boards, in columns, each after its board's number.
    pub(super) fn numbered(
        &self,
        rows: impl Iterator<Item = (usize, StyledLine)>,
        boards: usize,
        columns: usize,
    ) -> Vec<StyledLine> {
        let digits = boards.to_string().len();
        let item = |(board, row): (usize, StyledLine)| {
            let label = if boards > 1 { format!("{:>digits$} ", board + 1) } else { String::new() };
            let mut line = self.text(Tone::Accent, &label);
            line.append(&row);
            line
        };
        let lines = in_columns(rows.map(item).collect(), 3, columns.saturating_sub(2));
        lines.iter().map(|line| line.indented(2)).collect()
    }
}

/// How many boards were in sight after `turns` guesses.
fn shown_after(view: &View, turns: usize) -> usize {
    let boards = view.boards();
    let is_done = |board: &&Board| board.solved_at().is_some_and(|it| it <= turns);
    let reached = boards.iter().take_while(is_done).count() + 1;
    if view.rules().sequence { reached.min(boards.len()) } else { boards.len() }
}
