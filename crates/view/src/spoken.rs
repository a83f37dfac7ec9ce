//! Games told in short sentences, for screen readers.

use anstyle::Style;

use super::knowledge::Knowledge;
use super::line::{StyledLine, wrapped};
use super::status::guesses_text;
use super::{Frame, Painter};
use polydle_core::game::{Color, Colors, View};
use polydle_core::words::{Word, WordList};

impl Painter {
    /// The game in brief: what is known of each board.
    pub(super) fn spoken_frame(&self, frame: &Frame, columns: usize) -> Vec<StyledLine> {
        let view = frame.view;
        let standing = guesses_text(frame);
        let mut lines =
            tell(&format!("{}. {standing}.", frame.title.joined(", ", "daily %F")), columns);
        for board in (0..view.boards().len()).filter(|_| !view.history().is_empty()) {
            let name = board_name(board, view.boards().len());
            // Pegs leave the deduction to the player, who needs every row for it.
            lines.extend(match view.list().feedback().has_pegs() {
                true => self.spoken_rows(view, board, usize::MAX, columns),
                false => tell(&format!("{name}{}", knowledge(view, board)), columns),
            });
        }
        if frame.keyboard && !view.history().is_empty() {
            lines.extend(self.spoken_keyboard(view, columns));
        }
        lines
    }

    pub(super) fn spoken_keyboard(&self, view: &View, columns: usize) -> Vec<StyledLine> {
        let (list, history) = (view.list(), view.history());
        let is_untried = |tile: &_| history.iter().all(|&word| !list.tiles(word).contains(tile));
        let untried = list.alphabet().tiles().filter(is_untried);
        let letters: Vec<_> = untried.map(|tile| list.alphabet().capital(tile)).collect();
        let letters = if letters.is_empty() { "none".to_owned() } else { letters.join(", ") };
        tell(&format!("Untried: {letters}."), columns)
    }

    /// A board's first `turns` guesses.
    pub(super) fn spoken_rows(
        &self,
        view: &View,
        board: usize,
        turns: usize,
        columns: usize,
    ) -> Vec<StyledLine> {
        let state = if view.boards()[board].is_hidden() { " is still hidden" } else { "" };
        let mut lines = tell(&format!("Board {}{state}.", board + 1), columns);
        for (turn, (word, _)) in view.rows(board).take(turns).enumerate() {
            let (word, colors) = (view.list().capitals(word), self.spoken_row(view, board, turn));
            lines.extend(tell(&format!("{word}: {colors}"), columns));
        }
        lines
    }

    /// What the guess of `turn`, from 0, earned on a board.
    pub(super) fn spoken_guess(
        &self,
        view: &View,
        board: usize,
        turn: usize,
        columns: usize,
    ) -> Vec<StyledLine> {
        let name = board_name(board, view.boards().len());
        tell(&format!("{name}{}", self.spoken_row(view, board, turn)), columns)
    }

    /// The same without letters, for a friend's guess.
    pub(super) fn spoken_tally(
        &self,
        view: &View,
        board: usize,
        colors: Colors,
        columns: usize,
    ) -> Vec<StyledLine> {
        let tally =
            if colors.is_win() { "solved".to_owned() } else { self.tally(view.list(), colors) };
        tell(&format!("{}{tally}.", board_name(board, view.boards().len())), columns)
    }

    /// "L 2 green, T 4 yellow, the rest gray." Places tell the copies of a letter apart.
    fn spoken_letters(&self, list: &WordList, word: Word, colors: Colors) -> String {
        let letters = list.tiles(word).iter().map(|&it| list.alphabet().capital(it));
        let mut parts: Vec<_> = (letters.zip(colors.iter()).zip(1..))
            .filter(|&((_, color), _)| color != Color::Gray)
            .map(|((letter, color), place)| {
                format!("{letter} {place} {}", self.mark_name(list, color))
            })
            .collect();
        if parts.len() < colors.length() {
            let which = if parts.is_empty() { "all" } else { "the rest" };
            parts.push(format!("{which} {}", self.mark_name(list, Color::Gray)));
        }
        parts.join(", ") + "."
    }

    pub(super) fn spoken_row(&self, view: &View, board: usize, turn: usize) -> String {
        let (list, colors) = (view.list(), view.boards()[board].colors()[turn]);
        match list.feedback().has_pegs() {
            _ if colors.is_win() => "solved.".to_owned(),
            true => self.tally(list, colors) + ".",
            false => self.spoken_letters(list, view.history()[turn], colors),
        }
    }
}

/// "blank, L, A, blank, blank. Elsewhere: T."
fn knowledge(view: &View, board: usize) -> String {
    let (list, state) = (view.list(), &view.boards()[board]);
    if let Some(turn) = state.solved_at() {
        return format!("{}, solved on guess {turn}.", list.capitals(view.history()[turn - 1]));
    } else if state.is_hidden() {
        return "still hidden.".to_owned();
    }
    let Knowledge { greens, to_place, ranges, .. } =
        Knowledge::of(view, board, view.history().len());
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

fn board_name(board: usize, boards: usize) -> String {
    if boards > 1 { format!("Board {}: ", board + 1) } else { String::new() }
}

fn tell(sentences: &str, columns: usize) -> Vec<StyledLine> {
    wrapped(Style::new(), sentences, columns)
}
