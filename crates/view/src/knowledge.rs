//! What the colours have shown of each answer and each key. The word list plays no part: it is no hint.

use std::collections::{BTreeMap, BTreeSet};

use polydle_core::game::{Color, FeedbackTable, Places, View, revealed};
use polydle_core::words::{Alphabet, Tile};

pub(super) struct Knowledge {
    /// For each place, its green.
    pub(super) greens: Vec<Option<Tile>>,
    /// Letters that are in the answer, at places not yet found.
    pub(super) to_place: Vec<Tile>,
    /// For each place without a green, the first and the last of its tiles, if they are a run.
    pub(super) ranges: Vec<Option<[Tile; 2]>>,
    /// Letters of which the answer has no more than have been found.
    spent: BTreeSet<Tile>,
    /// Places, each with a letter that is not there.
    misses: BTreeSet<(usize, Tile)>,
}

impl Knowledge {
    /// After `turns` guesses.
    pub(super) fn of(view: &View, board: usize, turns: usize) -> Self {
        if let Some(table) = view.list().feedback().table() {
            return Self::under(table, view, board, turns);
        }
        let mut greens = vec![None; view.list().length()];
        let (mut found, mut spent, mut misses) =
            (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        for (word, colors) in view.rows(board).take(turns) {
            let row = view.list().tiles(word);
            for (place, (&tile, color)) in row.iter().zip(colors.iter()).enumerate() {
                let copies = found.entry(tile).or_insert(0);
                *copies = revealed(row, colors, tile).max(*copies);
                spent.extend((color == Color::Gray).then_some(tile));
                if color == Color::Green {
                    greens[place] = Some(tile);
                } else {
                    misses.insert((place, tile));
                }
            }
        }
        let unplaced = |(tile, copies): (Tile, usize)| {
            let placed = greens.iter().filter(|&&green| green == Some(tile)).count();
            std::iter::repeat_n(tile, copies.saturating_sub(placed))
        };
        let to_place = found.into_iter().flat_map(unplaced).collect();
        Self { ranges: vec![None; greens.len()], greens, to_place, spent, misses }
    }

    fn under(table: &FeedbackTable, view: &View, board: usize, turns: usize) -> Self {
        let (list, alphabet) = (view.list(), view.list().alphabet());
        let mut places = Places::new(alphabet, list.length());
        for (word, told) in view.rows(board).take(turns) {
            places.narrow(table, list.tiles(word), told);
        }
        let places = places.tiles();
        let pairs = (0..places.len()).flat_map(|at| alphabet.tiles().map(move |tile| (at, tile)));
        let range = |tiles: &Vec<Tile>| table.compared().and_then(|_| run(alphabet, tiles));
        Self {
            greens: places.iter().map(|it| it.first().copied().filter(|_| it.len() == 1)).collect(),
            to_place: Vec::new(),
            ranges: places.iter().map(range).collect(),
            spent: BTreeSet::new(),
            misses: pairs.filter(|&(place, tile)| !places[place].contains(&tile)).collect(),
        }
    }

    /// For each of the first tiles of a word, whether the answer can have it there. That includes
    /// leaving room for the letters still to place.
    pub(super) fn allows(&self, tiles: impl Iterator<Item = Option<Tile>>) -> Vec<bool> {
        let mut to_place = self.to_place.clone();
        let unknown = self.greens.iter().filter(|green| green.is_none()).count();
        let mut free = unknown.saturating_sub(to_place.len());
        let judge = |(place, (tile, green)): (usize, (Option<Tile>, &Option<Tile>))| {
            let Some(tile) = tile else { return false };
            if let Some(green) = *green {
                tile == green
            } else if self.misses.contains(&(place, tile)) {
                false
            } else if let Some(index) = to_place.iter().position(|&it| it == tile) {
                to_place.swap_remove(index);
                true
            } else {
                let has_room = free > 0 && !self.spent.contains(&tile);
                free -= usize::from(has_room);
                has_room
            }
        };
        tiles.zip(&self.greens).enumerate().map(judge).collect()
    }
}

/// The ends of several `tiles` that are all those between the two, and not the whole alphabet.
fn run(alphabet: &Alphabet, tiles: &[Tile]) -> Option<[Tile; 2]> {
    let text = |&tile: &Tile| alphabet.text(tile);
    let [first, last] =
        [tiles.iter().copied().min_by_key(text)?, tiles.iter().copied().max_by_key(text)?];
    let between = alphabet.tiles().filter(|it| (text(&first)..=text(&last)).contains(&text(it)));
    ((2..alphabet.len()).contains(&tiles.len()) && between.count() == tiles.len())
        .then_some([first, last])
}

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
