//! A friend's progress on the same puzzle: colours, never letters.

use super::line::{StyledLine, wrapped};
use super::panel::Panels;
use super::tiles::TileSize;
use super::transcript::tell;
use super::{Painter, Tone};
use polydle_core::game::{Colors, View};
use polydle_core::text::{count, printable};

/// A friend's whole game. It is shown only as far as the player has come.
#[derive(Clone, Copy)]
pub struct Rival<'a> {
    pub name: &'a str,
    pub view: &'a View,
}

impl Rival<'_> {
    /// The rows of a board after `turns` guesses.
    fn rows(&self, board: usize, turns: usize) -> &[Colors] {
        let rows = self.view.boards().get(board).map_or(&[][..], |board| board.colors());
        &rows[..turns.min(rows.len())]
    }

    fn solved_at(&self, board: usize, turns: usize) -> Option<usize> {
        let rows = self.rows(board, turns);
        rows.last().filter(|row| row.is_win()).map(|_| rows.len())
    }

    pub(super) fn solved(&self, turns: usize) -> usize {
        let boards = 0..self.view.boards().len();
        boards.filter_map(|board| self.solved_at(board, turns)).count()
    }
}

impl Panels<'_> {
    /// The friend's board, to stand beside the player's only one.
    pub(super) fn rival_board(&self, rival: Rival, rows: usize) -> Vec<StyledLine> {
        let played = rival.rows(0, self.turns_shown());
        let solved_at = rival.solved_at(0, self.turns_shown());
        let tick = solved_at.map_or(String::new(), |turn| format!("✓{turn}"));
        let mut lines = vec![self.ruled(Tone::Dim, &printable(rival.name), &tick)];
        for colors in &played[played.len().saturating_sub(rows)..] {
            let chips: Vec<_> = colors.iter().map(|it| self.painter.blank_chip(it)).collect();
            let row = if self.pegs_width() > 0 { self.solid_row("░") } else { self.row(&chips) };
            lines.extend(self.with_pegs(row, &Vec::from_iter(colors.iter())));
        }
        if solved_at.is_none() {
            lines.extend((played.len()..rows).flat_map(|_| self.empty_row()));
        }
        lines
    }

    /// One line to go under a board: what the friend's guess of this turn earned there.
    pub(super) fn rival_strip(&self, rival: Rival, board: usize, turn: usize) -> StyledLine {
        let rows = rival.rows(board, turn);
        match (rival.solved_at(board, turn), rows.last()) {
            _ if self.view.boards()[board].is_hidden() => StyledLine::default(),
            (Some(at), _) if at < turn => self.painter.text(Tone::Dim, &format!("✓{at}")),
            (_, Some(&colors)) if rows.len() == turn => self.half_row(colors),
            _ => StyledLine::default(),
        }
    }

    /// Colours in half the height of a line, so that they are not taken for the player's own.
    fn half_row(&self, colors: Colors) -> StyledLine {
        if self.pegs_width() > 0 {
            let (height, pegs) = (self.size.height(), Vec::from_iter(colors.iter()));
            return self.with_pegs(vec![StyledLine::default(); height], &pegs).remove(height / 2);
        }
        if !self.painter.has_tiles() {
            let signs: Vec<_> = colors.iter().map(|it| self.painter.blank_chip(it)).collect();
            return self.row(&signs).remove(0);
        }
        let mut line = StyledLine::default();
        for (color, tiles) in colors.iter().zip(1..) {
            let end = self.size.width(tiles, self.slot);
            if self.size != TileSize::Seamed {
                line.pad(end - self.size.width(1, self.slot));
            }
            let fill = self.painter.look().face(color).fill;
            line.push(fill.on_default(), &"▄".repeat(end - line.width()));
        }
        line
    }
}

impl Painter {
    /// What the friend's guess of `turn`, from 0, earned on each board that `view` shows.
    pub fn rival_turn(&self, rival: &Rival, view: &View, turn: usize, width: usize) -> Vec<String> {
        let (name, turns) = (printable(rival.name), turn + 1);
        self.picture(width, || {
            let made = rival.view.history().len();
            if turns > made {
                let text = format!("{name} finished after {}.", count(made, "guess", "guesses"));
                return wrapped(self.style(Tone::Dim), &text, width);
            }
            let boards = view.boards().len();
            let title = match (boards, rival.solved(turns)) {
                (1, _) => format!("{name}'s guess {turns}:"),
                (_, solved) => format!("{name}'s guess {turns}, {solved} of {boards} solved:"),
            };
            let took_it = |&board: &usize| rival.rows(board, turns).len() == turns;
            let shown = (0..boards).filter(|&it| !view.boards()[it].is_hidden()).filter(took_it);
            let mut lines = wrapped(self.style(Tone::Dim), &title, width);
            if self.is_spoken() {
                let tally = |board| self.spoken_tally(view, board, rival.rows(board, turns)[turn]);
                lines.extend(tell(shown.map(tally), width));
            } else {
                let panels = Panels::new(self, view, TileSize::Wide);
                let strips = shown.map(|board| (board, panels.rival_strip(*rival, board, turns)));
                lines.extend(panels.numbered(strips.collect(), width));
            }
            lines
        })
    }
}
