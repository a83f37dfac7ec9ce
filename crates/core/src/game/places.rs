//! What rows prove under a feedback script.

use super::{Color, Colors, FeedbackTable};
use crate::words::{Alphabet, Tile};

/// For each place of an answer, the tiles that no row has ruled out. Each row is read by itself and
/// without the word list: putting them together is the player's game.
pub struct Places(Vec<Vec<Tile>>);

impl Places {
    /// Before any guess.
    pub fn new(alphabet: &Alphabet, length: usize) -> Places {
        Places(vec![alphabet.tiles().collect(); length])
    }

    pub fn narrow(&mut self, table: &FeedbackTable, guess: &[Tile], told: Colors) {
        let colors = [Color::Gray, Color::Yellow, Color::Green];
        let may_be = |place| colors.map(|color| table.may_hide(told, place, color));
        let may_be: Vec<[bool; 3]> = (0..guess.len()).map(may_be).collect();
        let is_absent = |tile: Tile| {
            let mut copies = guess.iter().zip(&may_be).filter(|it| *it.0 == tile).peekable();
            copies.peek().is_some() && copies.all(|(_, &[_, yellow, green])| !yellow && !green)
        };
        for ((tiles, &guessed), may_be) in self.0.iter_mut().zip(guess).zip(&may_be) {
            tiles.retain(|&tile| match (table.compared(), may_be) {
                (Some(by), _) => may_be[by[usize::from(guessed)][usize::from(tile)] as usize],
                (None, &[_, _, green]) if tile == guessed => green,
                (None, &[gray, yellow, _]) => (gray || yellow) && !is_absent(tile),
            });
        }
    }

    /// The tiles that each place may have, in the alphabet's order.
    pub fn tiles(&self) -> &[Vec<Tile>] {
        &self.0
    }
}
