//! A whole game at once, with colours that may be wrong, as a page of tiles to tap has it.

use std::sync::Arc;

use super::typed_game::read_guess;
use super::{Objection, contradiction};
use polydle_core::game::{Color, Colors, Rules, View};
use polydle_core::words::{Word, WordList};

pub struct Transcription {
    pub view: View,
    /// For each board, how its rows contradict each other.
    pub faults: Vec<Option<String>>,
}

impl Transcription {
    /// `colors` has each board's rows. One that is missing starts from what that board has shown.
    pub fn new(
        rules: Rules,
        mut list: Arc<WordList>,
        guesses: &[String],
        colors: &[Vec<String>],
    ) -> Result<Self, Objection> {
        if guesses.len() > rules.guesses {
            return Err("No guess is left".to_owned());
        }
        let guesses = guesses.iter().map(|typed| read_guess(&mut list, typed));
        let guesses: Vec<Word> = guesses.collect::<Result<_, _>>()?;
        let mut view = View::blank(rules, Arc::clone(&list));
        guesses.iter().for_each(|&guess| view.push(guess, &[]));
        let mut faults = Vec::new();
        for board in 0..view.boards().len() {
            let mut rows: Vec<(Word, Colors)> = Vec::new();
            for (turn, &guess) in guesses.iter().enumerate() {
                let row = match colors.get(board).and_then(|rows| rows.get(turn)) {
                    Some(text) => text.parse().ok(),
                    None => likely(&list, &rows, guess),
                };
                let row = row
                    .filter(|row: &Colors| row.length() == list.length())
                    .ok_or("A row has G, Y or . for each tile")?;
                rows.push((guess, contradiction::as_told(&list, row)));
                if rows[turn].1.is_win() {
                    break;
                }
            }
            let is_waiting =
                view.rules().sequence && view.boards()[..board].iter().any(|it| !it.is_solved());
            if !is_waiting {
                view.reveal(board, &rows.iter().map(|row| row.1).collect::<Vec<_>>());
            }
            faults.push(contradiction::find(&list, &rows).filter(|_| !is_waiting));
        }
        Ok(Self { view, faults })
    }

    /// Whether it has a guess, and no colours that contradict each other.
    pub fn is_reviewable(&self) -> bool {
        !self.view.history().is_empty() && self.faults.iter().all(Option::is_none)
    }
}

/// Green where a tile has been green, and yellow for the first copy of one that is known to be there.
/// Under a feedback script, earlier rows are no such guide.
fn likely(list: &WordList, rows: &[(Word, Colors)], guess: Word) -> Option<Colors> {
    let rows = if list.feedback().is_wordle() { rows } else { &[] };
    let shown = || {
        rows.iter()
            .flat_map(|&(word, colors)| list.tiles(word).iter().zip(colors.iter()).enumerate())
    };
    let tiles = list.tiles(guess);
    let is_green = |place: usize| shown().any(|it| it == (place, (&tiles[place], Color::Green)));
    Colors::from_tiles(tiles.iter().enumerate().map(|(place, tile)| {
        let is_there = shown().any(|(_, (other, color))| other == tile && color != Color::Gray);
        let is_taken = (0..tiles.len())
            .any(|other| tiles[other] == *tile && (other < place || is_green(other)));
        match (is_green(place), is_there && !is_taken) {
            (true, _) => Color::Green,
            (_, true) => Color::Yellow,
            _ => Color::Gray,
        }
    }))
}
