//! The plain things that a friend would point out about a move.

use std::fmt;

use super::turn::Turn;
use crate::game::{Colors, View};
use crate::solver::{Appraisal, WordSet};
use crate::text::{listed, thousands};

/// A solve among at least this many candidates is worth a word.
const LONG_SHOT: usize = 4;

/// Boards count from 1. In a game of one board they are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    Prefilled,
    /// These boards had one candidate each, and the guess solved nothing.
    WasCertain(Vec<usize>),
    Repeated,
    /// The colours had already ruled the guess out, on every board in sight.
    Impossible {
        boards_in_sight: Sight,
    },
    /// The guess fits the colours, but it is never drawn.
    NeverAnAnswer,
    TaughtNothing,
    LongShot {
        board: Option<usize>,
        candidates: usize,
    },
    /// From this move on, the board's candidates are accepted words.
    OffTheList {
        board: Option<usize>,
    },
}

/// Which boards the player could see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    TheOnlyOne,
    All,
    OneOfASequence,
}

/// `choice` is what the player saw and what the engine thought, unless the guess was prefilled.
pub(super) fn on(turn: &Turn, choice: Option<(&View, Appraisal)>) -> Vec<Remark> {
    let label = |board: usize| (turn.before.len() > 1).then_some(board + 1);
    let mut remarks = Vec::new();
    match choice {
        None => remarks.push(Remark::Prefilled),
        Some((seen, appraisal)) if !turn.boards().any(|board| turn.solves(board)) => {
            let is_certain =
                |&board: &usize| turn.before[board].words() == [turn.game.answers()[board]];
            let certain: Vec<_> = seen.open_boards().filter(is_certain).collect();
            if !certain.is_empty() && appraisal.best != turn.word {
                remarks.push(Remark::WasCertain(certain.into_iter().filter_map(label).collect()));
            }
            remarks.extend(futility(turn, seen));
        }
        Some(_) => {}
    }
    for board in turn.boards() {
        let candidates = turn.before[board].len();
        let is_listed = |set: &WordSet| {
            set.words().first().is_some_and(|&word| turn.game.list().is_answer(word))
        };
        if is_listed(&turn.before[board]) && !is_listed(&turn.after[board]) {
            remarks.push(Remark::OffTheList { board: label(board) });
        } else if turn.solves(board) && candidates >= LONG_SHOT {
            remarks.push(Remark::LongShot { board: label(board), candidates });
        }
    }
    remarks
}

/// Why a guess that solved nothing never could have.
fn futility(turn: &Turn, seen: &View) -> Vec<Remark> {
    let (list, rules) = (seen.list(), seen.rules());
    if seen.history().contains(&turn.word) {
        return vec![Remark::Repeated];
    }
    let fits = |board| {
        let tiles = list.tiles(turn.word);
        seen.rows(board).all(|(word, colors)| Colors::of(list.tiles(word), tiles) == colors)
    };
    let mut remarks = Vec::new();
    let is_on_the_list = turn.game.answers().iter().all(|&answer| list.is_answer(answer));
    if !seen.open_boards().any(fits) {
        let boards_in_sight = match rules.boards {
            1 => Sight::TheOnlyOne,
            _ if rules.sequence => Sight::OneOfASequence,
            _ => Sight::All,
        };
        remarks.push(Remark::Impossible { boards_in_sight });
    } else if is_on_the_list && !list.is_answer(turn.word) && turn.number > 1 {
        remarks.push(Remark::NeverAnAnswer);
    }
    if turn.boards().all(|board| turn.before[board].words() == turn.after[board].words()) {
        remarks.push(Remark::TaughtNothing);
    }
    remarks
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let on =
            |board: &Option<usize>| board.map_or(String::new(), |it| format!(" on board {it}"));
        match self {
            Self::Prefilled => write!(out, "prefilled by the rules"),
            Self::WasCertain(boards) => match &boards[..] {
                [] => write!(out, "the answer was certain"),
                [board] => write!(out, "board {board} was certain"),
                several => write!(out, "boards {} were certain", listed(several)),
            },
            Self::Repeated => write!(out, "this had been played before"),
            Self::Impossible { boards_in_sight } => out.write_str(match boards_in_sight {
                Sight::TheOnlyOne => "this cannot be the answer",
                Sight::All => "this cannot be the answer on any board",
                Sight::OneOfASequence => "this cannot be the answer on the open board",
            }),
            Self::NeverAnAnswer => {
                write!(out, "this fits the colours, but is not on the answer list")
            }
            Self::TaughtNothing => write!(out, "it ruled nothing out"),
            Self::LongShot { board, candidates } => {
                write!(out, "a 1 in {} shot{}", thousands(candidates), on(board))
            }
            Self::OffTheList { board } => write!(
                out,
                "the answer{} is not on the answer list, so all accepted words now count",
                on(board)
            ),
        }
    }
}
