//! Output that scrolls: one guess at a time, in tiles or in sentences for a screen reader.

use anstyle::Style;
use textwrap::core::display_width;

use super::knowledge::Knowledge;
use super::line::{StyledLine, in_columns, wrapped};
use super::panel::Panels;
use super::tiles::TileSize;
use super::{Frame, Painter, Tone};
use polydle_core::game::{Board, Color, Colors, View};

impl Painter {
    /// The guess of `turn`, from 0, on each board that took it.
    ///
    /// If that guess opened a board of a sequence, the board follows with all its rows.
    pub fn transcript(&self, view: &View, turn: usize, columns: usize) -> Vec<String> {
        let Some(&word) = view.history().get(turn) else { return Vec::new() };
        let guesses = view.rules().guesses;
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
                let rows = shown.map(|it| on_board(view, it, &self.spoken_row(view, it, turn)));
                let opened = (before..after).flat_map(|it| self.spoken_rows(view, it, turn + 1));
                return [lines, tell(rows.chain(opened), columns)].concat();
            }
            let panels = Panels::flat(self, view, columns.saturating_sub(6));
            let rows = shown.map(|board| (board, panels.guess(board, turn).remove(0)));
            lines.extend(panels.numbered(rows.collect(), columns));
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

    /// The game in brief: what is known of each board.
    pub(super) fn spoken_frame(&self, frame: &Frame) -> Vec<String> {
        let (view, title) = (frame.view, frame.title.joined(", ", "daily %F"));
        let mut lines = vec![format!("{title}. {}.", frame.guesses_text())];
        for board in (0..view.boards().len()).filter(|_| !view.history().is_empty()) {
            // Pegs leave the deduction to the player, who needs every row for it.
            match view.list().feedback().has_pegs() {
                true => lines.extend(self.spoken_rows(view, board, usize::MAX)),
                false => lines.push(on_board(view, board, &knowledge(view, board))),
            }
        }
        lines.extend((frame.keyboard && !view.history().is_empty()).then(|| untried(view)));
        lines
    }

    /// A board's first `turns` guesses.
    pub(super) fn spoken_rows(&self, view: &View, board: usize, turns: usize) -> Vec<String> {
        let state = if view.boards()[board].is_hidden() { " is still hidden" } else { "" };
        let rows = view.rows(board).take(turns).enumerate().map(|(turn, (word, _))| {
            format!("{}: {}", view.list().capitals(word), self.spoken_row(view, board, turn))
        });
        [format!("Board {}{state}.", board + 1)].into_iter().chain(rows).collect()
    }

    /// What a friend's guess earned on a board, without its letters.
    pub(super) fn spoken_tally(&self, view: &View, board: usize, row: Colors) -> String {
        let tally = if row.is_win() { "solved".to_owned() } else { self.tally(view.list(), row) };
        on_board(view, board, &(tally + "."))
    }

    /// "L 2 green, T 4 yellow, the rest gray." Places tell the copies of a letter apart.
    fn spoken_row(&self, view: &View, board: usize, turn: usize) -> String {
        let (list, colors) = (view.list(), view.boards()[board].colors()[turn]);
        if colors.is_win() {
            return "solved.".to_owned();
        } else if list.feedback().has_pegs() {
            return self.tally(list, colors) + ".";
        }
        let tiles = list.tiles(view.history()[turn]).iter().zip(colors.iter()).zip(1..);
        let told =
            tiles.filter(|&((_, color), _)| color != Color::Gray).map(|((&tile, color), at)| {
                format!("{} {at} {}", list.alphabet().capital(tile), self.mark_name(list, color))
            });
        let mut parts = Vec::from_iter(told);
        if parts.len() < colors.length() {
            let which = if parts.is_empty() { "all" } else { "the rest" };
            parts.push(format!("{which} {}", self.mark_name(list, Color::Gray)));
        }
        parts.join(", ") + "."
    }
}

impl Panels<'_> {
    /// A row for each of some boards, in columns, each after its board's number.
    pub fn numbered(&self, rows: Vec<(usize, StyledLine)>, columns: usize) -> Vec<StyledLine> {
        let boards = self.view.boards().len();
        let item = |(board, row): (usize, StyledLine)| {
            let label = format!("{:>1$} ", board + 1, boards.to_string().len());
            let mut line = self.painter.text(Tone::Accent, if boards > 1 { &label } else { "" });
            line.append(&row);
            line
        };
        let lines = in_columns(rows.into_iter().map(item).collect(), columns.saturating_sub(2));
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

pub(super) fn untried(view: &View) -> String {
    let (list, history) = (view.list(), view.history());
    let is_untried = |tile: &_| history.iter().all(|&word| !list.tiles(word).contains(tile));
    let untried = list.alphabet().tiles().filter(is_untried);
    let letters = Vec::from_iter(untried.map(|tile| list.alphabet().capital(tile))).join(", ");
    format!("Untried: {}.", if letters.is_empty() { "none" } else { &letters })
}

/// "blank, L, A, blank, blank. Elsewhere: T."
fn knowledge(view: &View, board: usize) -> String {
    let (list, state) = (view.list(), &view.boards()[board]);
    if let Some(turn) = state.solved_at() {
        return format!("{}, solved on guess {turn}.", list.capitals(view.history()[turn - 1]));
    } else if state.is_hidden() {
        return "still hidden.".to_owned();
    }
    let Knowledge { greens, to_place, ranges, .. } = Knowledge::of(view, board, usize::MAX);
    let capital = |tile| list.alphabet().capital(tile);
    let place = |(green, range): (&Option<_>, &Option<[_; 2]>)| match range {
        Some(ends) => ends.map(capital).join(" to "),
        None => green.map_or("blank", capital).to_owned(),
    };
    let places: Vec<_> = greens.iter().zip(&ranges).map(place).collect();
    let loose: Vec<_> = to_place.into_iter().map(capital).collect();
    let has_none_placed = greens.iter().all(Option::is_none) && ranges.iter().all(Option::is_none);
    let none = if list.feedback().is_wordle() { "nothing in place" } else { "no place is certain" };
    let placed = if has_none_placed { none.to_owned() } else { places.join(", ") };
    match loose[..] {
        [] => format!("{placed}."),
        _ => format!("{placed}. Elsewhere: {}.", loose.join(", ")),
    }
}

/// `text` after the name of its board, if there are several.
fn on_board(view: &View, board: usize, text: &str) -> String {
    if view.boards().len() > 1 { format!("Board {}: {text}", board + 1) } else { text.to_owned() }
}

/// Sentences, each on lines of its own.
pub(super) fn tell(texts: impl IntoIterator<Item = String>, columns: usize) -> Vec<StyledLine> {
    texts.into_iter().flat_map(|text| wrapped(Style::new(), &text, columns)).collect()
}
