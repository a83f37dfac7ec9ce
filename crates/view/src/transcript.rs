//! Output that scrolls: one guess at a time, and rows to explain the colours with.

use textwrap::core::display_width;

use super::line::{StyledLine, in_columns};
use super::panel::Panels;
use super::tiles::TileSize;
use super::{Painter, Tone};
use polydle_core::game::{Board, View};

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

    /// The guess of `turn` on the first board, to explain the rules with.
    pub fn example(&self, view: &View, turn: usize) -> String {
        if self.is_spoken() {
            let word = view.list().capitals(view.history()[turn]);
            // The moral counts the pegs.
            let row = (!view.list().feedback().has_pegs()).then(|| self.spoken_row(view, 0, turn));
            return format!("{word}: {}", row.unwrap_or_default());
        }
        let panels = Panels::new(self, view, TileSize::Wide);
        let row = self.picture(usize::MAX, || panels.guess(0, turn)).concat();
        // Every row gets the same width, so that text can follow in a straight column.
        let trimmed = panels.width().saturating_sub(display_width(&row));
        row + &" ".repeat(trimmed)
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
