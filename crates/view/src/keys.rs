//! What each letter has earned on each board.

use polydle_core::game::{Color, Places, View};
use polydle_core::words::Tile;

/// The turns, from 1, at which a letter first earned gray, yellow and green on one board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FirstTurns(pub(super) [Option<usize>; 3]);

impl FirstTurns {
    /// The best colour after `turn` guesses, or none if the letter was untried.
    pub(super) fn at(self, turn: usize) -> Option<Color> {
        let has = |color: &Color| self.0[*color as usize].is_some_and(|first| first <= turn);
        [Color::Green, Color::Yellow, Color::Gray].into_iter().find(has)
    }
}

/// The colour of each key on each board, frozen once that board is solved. Under a feedback script
/// a key is green once it is sure of a place, and gray once it is ruled out of them all.
pub(super) struct KeyColors {
    boards: usize,
    /// For each tile in turn, an entry for each board.
    earned: Vec<FirstTurns>,
}

impl KeyColors {
    pub(super) fn of(view: &View) -> Self {
        let (list, boards) = (view.list(), view.boards().len());
        let mut earned = vec![FirstTurns::default(); list.alphabet().len() * boards];
        for board in 0..boards {
            let mut places = Places::new(list.alphabet(), list.length());
            for ((word, colors), turn) in view.rows(board).zip(1..) {
                let mut earn = |tile: Tile, color: Color| {
                    let FirstTurns(firsts) = &mut earned[usize::from(tile) * boards + board];
                    firsts[color as usize].get_or_insert(turn);
                };
                let Some(table) = list.feedback().table() else {
                    list.tiles(word).iter().zip(colors.iter()).for_each(|(&it, its)| earn(it, its));
                    continue;
                };
                places.narrow(table, list.tiles(word), colors);
                for tile in list.alphabet().tiles() {
                    if places.tiles().iter().any(|it| *it == [tile]) {
                        earn(tile, Color::Green);
                    } else if !places.tiles().iter().any(|it| it.contains(&tile)) {
                        earn(tile, Color::Gray);
                    }
                }
            }
        }
        Self { boards, earned }
    }

    /// One entry for each board.
    pub(super) fn earned(&self, tile: Tile) -> &[FirstTurns] {
        &self.earned[usize::from(tile) * self.boards..][..self.boards]
    }
}

/// How many blocks go across a key: two for two, four, six or eight boards, then near a square.
pub(super) fn blocks_across(boards: usize) -> usize {
    match boards {
        0..=3 => boards,
        4..=8 => 2,
        _ => {
            let root = boards.isqrt();
            let is_exact = |across: &usize| boards.is_multiple_of(*across);
            (root * 2 / 3 + 1..=root).rev().find(is_exact).unwrap_or(root)
        }
    }
}
