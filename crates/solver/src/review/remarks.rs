//! The plain things that a friend would point out about a guess.

use super::Verdict;
use super::moves::{Position, Turn};
use super::reasons::distinct;
use crate::{WordSet, colors};
use polydle_core::game::{Color, Colors, View, revealed};
use polydle_core::words::{Tile, Word};

/// The rivals of a guess are named when there are no more than this.
const MAX_RIVALS_NAMED: usize = 12;

/// Boards and places count from 0, and turns from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// The game made the guess for its player.
    Prefilled,
    /// These boards had one candidate each, and the guess solved nothing.
    WasCertain(Vec<usize>),
    /// The guess was made before, at this turn.
    Repeated { turn: usize },
    /// The guess has a tile in a place where the guess of `turn` had it yellow.
    YellowAgain { board: usize, place: usize, turn: usize },
    /// These tiles of the guess were known to be absent from the board, or from every open one.
    GrayAgain { board: Option<usize>, tiles: Vec<Tile> },
    /// The guess lacks a tile that was known to be there, in this place if it was green.
    LeftOut { board: usize, tile: Tile, place: Option<usize> },
    /// The colours had ruled the guess out on every open board.
    Impossible,
    /// The guess fits the colours, but it is never drawn.
    NeverAnAnswer,
    /// The list lacks the guess altogether.
    Unlisted,
    /// It ruled no word out.
    TaughtNothing,
    /// No guess was spare, and this one could solve nothing.
    ThrewAway,
    /// A win was sure before the guess, and was not with it.
    RiskedTheWin,
    /// The guess was one of the board's candidates, which are named if they are few. It has a `chance`
    /// if they are not equally likely.
    Shot { board: usize, candidates: usize, chance: Option<f64>, named: Vec<Word>, is_hit: bool },
    /// From this move on, the board's candidates are accepted words.
    OffTheList { board: usize },
}

/// `choice` is what the player saw and what the engine thought, unless the guess was prefilled.
pub(super) fn on(turn: &Turn, choice: Option<(Position, &Verdict)>) -> Vec<Remark> {
    let is_prefilled = turn.number <= turn.game.rules().prefilled;
    let mut remarks = Vec::from_iter(is_prefilled.then_some(Remark::Prefilled));
    if let Some((position, verdict)) = choice {
        if !turn.boards().any(|board| turn.solves(board)) {
            remarks = miss(turn, position, verdict);
        }
        remarks.extend(verdict.is_risky.then_some(Remark::RiskedTheWin));
    }
    remarks.extend((!turn.game.list().is_listed(turn.word)).then_some(Remark::Unlisted));
    for board in turn.boards() {
        if is_listed(turn, &turn.before[board]) && !is_listed(turn, &turn.after[board]) {
            remarks.push(Remark::OffTheList { board });
        } else if turn.solves(board) && turn.before[board].len() > 1 {
            remarks.push(shot(turn, board, &turn.before[board], true));
        }
    }
    remarks
}

fn is_listed(turn: &Turn, words: &WordSet) -> bool {
    let is_answer = |&word: &Word| turn.game.list().is_answer(word);
    !turn.adviser.solver.is_open && words.words().first().is_some_and(is_answer)
}

fn shot(turn: &Turn, board: usize, words: &WordSet, is_hit: bool) -> Remark {
    let named = if words.len() <= MAX_RIVALS_NAMED { words.words() } else { &[] };
    let (named, chance) =
        (turn.adviser.solver.likeliest_first(named), turn.adviser.solver.chance(turn.word, words));
    Remark::Shot { board, candidates: words.len(), chance, named, is_hit }
}

/// On a guess that solved nothing.
fn miss(turn: &Turn, position: Position, verdict: &Verdict) -> Vec<Remark> {
    if let Some(turn) = turn.repeats {
        return vec![Remark::Repeated { turn }];
    }
    // If the answer turns out to be off the list, the board was not certain after all.
    let is_certain =
        |&(board, words): &(usize, &WordSet)| words.len() == 1 && *words == turn.last[board];
    let certain: Vec<_> = position.boards().filter(is_certain).map(|(board, _)| board).collect();
    let mut remarks = Vec::new();
    if !certain.is_empty() && verdict.best != turn.word {
        remarks.push(Remark::WasCertain(certain));
    }
    match position.likeliest_board(turn.word) {
        Some((board, words)) if (2..=MAX_RIVALS_NAMED).contains(&words.len()) => {
            remarks.push(shot(turn, board, words, false));
        }
        Some(_) => {}
        None => {
            remarks.extend(why_no_answer(turn, position, verdict));
            remarks.extend((position.spare() == Some(0)).then_some(Remark::ThrewAway));
        }
    }
    remarks.extend(turn.is_futile().then_some(Remark::TaughtNothing));
    remarks
}

/// A good probe is no answer on purpose, so only what spoils one is said of every guess.
fn why_no_answer(turn: &Turn, position: Position, verdict: &Verdict) -> Vec<Remark> {
    let (view, word) = (position.view, turn.word);
    if word == verdict.best || word == verdict.advice || view.history().is_empty() {
        return Vec::new();
    }
    let was_answer_due = verdict.is_improvable() && position.could_solve(verdict.advice);
    let fits = |board| view.rows(board).all(|(row, shown)| colors(view.list(), row, word) == shown);
    if view.open_boards().any(fits) {
        let are_listed = turn.last.iter().all(|words| is_listed(turn, words));
        return are_listed.then_some(Remark::NeverAnAnswer).into_iter().collect();
    }

    // What follows reads Wordle's colours.
    if !view.list().feedback().is_wordle() {
        return was_answer_due.then_some(Remark::Impossible).into_iter().collect();
    }

    let is_alone = view.open_boards().count() == 1;
    let aimed_at = view.open_boards().find(|&board| is_alone || looks_aimed_at(view, board, word));
    let mut remarks = Vec::new();
    if let Some(board) = aimed_at.filter(|_| is_alone || verdict.is_improvable()) {
        remarks.extend(yellow_again(view, board, word));
        remarks.extend(gray_again(view, Some(board), word));
        remarks.extend(left_out(view, board, word).filter(|_| was_answer_due));
    } else if verdict.is_improvable() {
        remarks.extend(gray_again(view, None, word));
    }
    if remarks.is_empty() && was_answer_due {
        remarks.push(Remark::Impossible);
    }
    remarks
}

/// Each tile on a board, with its turn, its place and its colour.
fn tiles_on(view: &View, board: usize) -> impl Iterator<Item = (usize, usize, Tile, Color)> {
    view.rows(board).zip(1..).flat_map(|((row, shown), turn)| {
        let tiles = view.list().tiles(row).iter().zip(shown.iter()).enumerate();
        tiles.map(move |(place, (&tile, color))| (turn, place, tile, color))
    })
}

/// Whether `word` uses all that the board has found, and that is most of a word.
fn looks_aimed_at(view: &View, board: usize, word: Word) -> bool {
    let found = tiles_on(view, board).filter(|it| it.3 != Color::Gray).map(|it| it.2);
    2 * distinct(found).len() > view.list().length() && left_out(view, board, word).is_none()
}

fn yellow_again(view: &View, board: usize, word: Word) -> Option<Remark> {
    let tiles = view.list().tiles(word);
    let (turn, place, ..) = tiles_on(view, board)
        .find(|&(_, place, tile, color)| color == Color::Yellow && tiles[place] == tile)?;
    Some(Remark::YellowAgain { board, place, turn })
}

fn left_out(view: &View, board: usize, word: Word) -> Option<Remark> {
    let tiles = view.list().tiles(word);
    let (_, place, tile, color) = tiles_on(view, board).find(|&(_, place, tile, color)| {
        color == Color::Green && tiles[place] != tile
            || color == Color::Yellow && !tiles.contains(&tile)
    })?;
    Some(Remark::LeftOut { board, tile, place: (color == Color::Green).then_some(place) })
}

/// The tiles of `word` that `board`, or else every open one, has shown to be absent.
fn gray_again(view: &View, board: Option<usize>, word: Word) -> Option<Remark> {
    let (list, boards) =
        (view.list(), view.open_boards().filter(|&it| board.is_none_or(|b| b == it)));
    let is_absent = |tile: &Tile| {
        let shows = |(row, shown): (Word, Colors)| {
            list.tiles(row).contains(tile) && revealed(list.tiles(row), shown, *tile) == 0
        };
        boards.clone().all(|board| view.rows(board).any(shows))
    };
    let tiles = distinct(list.tiles(word).iter().copied().filter(is_absent));
    (!tiles.is_empty()).then_some(Remark::GrayAgain { board, tiles })
}
