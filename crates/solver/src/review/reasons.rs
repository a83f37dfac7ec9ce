//! Why a word is advised, as facts that a player can check on the boards.

use rustc_hash::FxHashSet;

use super::moves::{Position, Turn};
use crate::set::Outcome;
use crate::{WordSet, colors};
use polydle_core::game::Colors;
use polydle_core::words::{Tile, Word, WordList};

/// No more words than this are said to be told apart.
const MAX_TOLD_APART: usize = 8;
/// Among more candidates, counted once for each open board, which of them a guess happened to
/// leave together is mere hindsight.
const MAX_FORESEEN: usize = 40;
/// A chance of solving that is smaller than one in this many is no reason for an opener, or for
/// one word over another.
const LONGEST_ODDS: usize = 100;

/// Boards count from 0. `against` is the same figure for the guess that was played.
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// It is one of the board's candidates. It has a `chance` if they are not equally likely.
    Fits { board: usize, candidates: usize, chance: Option<f64> },
    /// The colours of these tiles differ for each of these candidates. Under a feedback script no
    /// tile is named.
    TellsApart { board: usize, words: Vec<Word>, tiles: Vec<Tile> },
    /// No earlier guess has these tiles.
    TriesTiles { tiles: Vec<Tile> },
    /// How many boards it leaves solved or with one candidate, on average.
    Settles { boards: f64, against: Option<f64> },
    /// How many candidates it leaves on an open board, on average.
    Narrows { left: f64, against: Option<f64>, is_one_board: bool },
    /// How many different rows of colours it can get, over the open boards.
    Splits { rows: usize, against: usize },
    /// The most candidates that it can leave on any board.
    LeavesAtMost { left: usize, against: Option<usize> },
}

/// What a guess does to the open boards.
struct Effect {
    settled: f64,
    left: f64,
    most: usize,
    rows: usize,
}

/// One reason or two; never none while a word fits an open board. `instead` is the turn whose guess
/// the word is advised in place of.
pub(super) fn for_word(position: Position, word: Word, instead: Option<&Turn>) -> Vec<Reason> {
    let are_odds_wanted = instead.is_none() && !position.view.history().is_empty();
    let is_likely = |words: &WordSet| {
        let chance = position.solver.chance(word, words);
        chance.map_or(words.len() <= LONGEST_ODDS, |it| it * LONGEST_ODDS as f64 >= 1.0)
    };
    let likeliest =
        position.likeliest_board(word).filter(|(_, it)| are_odds_wanted || is_likely(it));
    let fits = likeliest.map(|(board, words)| Reason::Fits {
        board,
        candidates: words.len(),
        chance: position.solver.chance(word, words),
    });
    let is_one = position.boards().count() == 1;
    if likeliest.is_some_and(|(_, words)| words.len() <= if is_one { 2 } else { 1 }) {
        return fits.into_iter().collect();
    }
    if let Some(told_apart) = told_apart(position, word, instead) {
        return fits.into_iter().chain([told_apart]).collect();
    }
    let effect = Effect::of(position, word);
    let other = instead.map(|played| Effect::of(position, played.word));
    // The adversary always picks the worst case.
    if position.view.rules().adversary {
        let against = other.map(|it| it.most).filter(|&most| most > effect.most);
        return vec![Reason::LeavesAtMost { left: effect.most, against }];
    }
    let measure =
        other.map_or(Some(effect.alone(is_one)), |other| effect.lead_over(&other, is_one));
    let first = fits.or_else(|| new_tiles(position, word, instead));
    let measure = measure.or_else(|| first.is_none().then(|| effect.alone(is_one)));
    first.into_iter().chain(measure).collect()
}

impl Effect {
    fn of(position: Position, word: Word) -> Self {
        let mut effect = Self { settled: 0.0, left: 0.0, most: 0, rows: 0 };
        let boards = position.boards().count() as f64;
        for (_, words) in position.boards() {
            let outcomes = words.outcomes(word, position.solver.weights());
            for Outcome { colors, size, chance, .. } in outcomes {
                let left = if colors.is_win() { 0 } else { size };
                effect.settled += if size == 1 { chance } else { 0.0 };
                effect.left += chance * left as f64 / boards;
                effect.rows += 1;
                effect.most = effect.most.max(left);
            }
        }
        effect
    }

    fn alone(&self, is_one_board: bool) -> Reason {
        match self.settled {
            boards @ 0.5.. if !is_one_board => Reason::Settles { boards, against: None },
            _ => Reason::Narrows { left: self.left, against: None, is_one_board },
        }
    }

    /// The first measure on which this is visibly the better.
    fn lead_over(&self, other: &Self, is_one_board: bool) -> Option<Reason> {
        if !is_one_board && self.settled >= 0.5_f64.max(other.settled + 0.1) {
            Some(Reason::Settles { boards: self.settled, against: Some(other.settled) })
        } else if 1.05 * self.left + 0.1 <= other.left {
            Some(Reason::Narrows { left: self.left, against: Some(other.left), is_one_board })
        } else if self.rows > other.rows {
            Some(Reason::Splits { rows: self.rows, against: other.rows })
        } else if self.most < other.most {
            Some(Reason::LeavesAtMost { left: self.most, against: Some(other.most) })
        } else {
            None
        }
    }
}

/// The largest handful of candidates that `word` tells apart, and the played guess does not.
fn told_apart(position: Position, word: Word, instead: Option<&Turn>) -> Option<Reason> {
    let (list, is_one_board) = (position.view.list(), position.boards().count() == 1);
    let separates = |word, words: &WordSet| words.split(word).len() == words.len();
    let handful = |(board, all): (usize, &WordSet)| {
        let is_foreseeable = all.len() * position.boards().count() <= MAX_FORESEEN;
        let left = instead.filter(|_| is_foreseeable).map(|it| &it.after[board]);
        let left = left.filter(|left| left.words().iter().all(|&word| all.contains(word)));
        let words = [all].into_iter().chain(left).find(|words| {
            // One pair is little among several boards, and a word always tells itself from another.
            let fewest = if is_one_board && !words.contains(word) { 2 } else { 3 };
            (fewest..=MAX_TOLD_APART).contains(&words.len())
                && separates(word, words)
                && instead.is_none_or(|played| !separates(played.word, words))
        })?;
        Some((board, position.solver.likeliest_first(words.words())))
    };
    let handfuls = position.boards().filter_map(handful);
    let (board, words) = handfuls.min_by_key(|(_, words)| std::cmp::Reverse(words.len()))?;
    let tiles = list.feedback().is_wordle().then(|| telling_tiles(list, word, &words));
    Some(Reason::TellsApart { board, tiles: tiles.unwrap_or_default(), words })
}

/// A few tiles of `word` whose colours are enough to tell `words` apart, as all of them are.
fn telling_tiles(list: &WordList, word: Word, words: &[Word]) -> Vec<Tile> {
    let rows: Vec<Colors> = words.iter().map(|&answer| colors(list, word, answer)).collect();
    let mut tiles = distinct(list.tiles(word).iter().copied());
    let is_enough = |tiles: &[Tile]| {
        let seen = |row: &Colors| {
            let places = list.tiles(word).iter().zip(row.iter());
            places.filter(|(tile, _)| tiles.contains(tile)).map(|it| it.1).collect::<Vec<_>>()
        };
        rows.iter().map(seen).collect::<FxHashSet<_>>().len() == rows.len()
    };
    for place in (0..tiles.len()).rev() {
        let tile = tiles.remove(place);
        if !is_enough(&tiles) {
            tiles.insert(place, tile);
        }
    }
    tiles
}

/// Worth saying after the first guess, of a word that is mostly new and newer than the played one.
fn new_tiles(position: Position, word: Word, instead: Option<&Turn>) -> Option<Reason> {
    let (list, history) = (position.view.list(), position.view.history());
    let new_in = |word| {
        let is_new = |tile: &Tile| history.iter().all(|&old| !list.tiles(old).contains(tile));
        distinct(list.tiles(word).iter().copied().filter(is_new))
    };
    let tiles = new_in(word);
    let to_beat = instead.map_or(0, |played| new_in(played.word).len()).max(list.length() / 2);
    let is_news = list.feedback().is_wordle() && !history.is_empty();
    (is_news && tiles.len() > to_beat).then_some(Reason::TriesTiles { tiles })
}

/// Each tile once, in the order given.
pub(super) fn distinct(tiles: impl Iterator<Item = Tile>) -> Vec<Tile> {
    let mut seen = FxHashSet::default();
    tiles.filter(|&tile| seen.insert(tile)).collect()
}
