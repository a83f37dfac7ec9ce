//! Whether a guess keeps a sure win.

use super::many::{self, Position};
use super::single_board::{SingleBoard, Win};
use polydle_core::words::Word;

/// What a quick search can tell of the game after `word`.
pub(super) fn win_after(position: &Position, word: Word) -> Win {
    search(position, word, |board| 2 * board.usual_work())
}

/// As [`win_after`] for the engine's own move, with all the work that may have gone into finding it.
pub(super) fn win_after_best(position: &Position, best: Word) -> Win {
    search(position, best, |board| board.sure_work())
}

fn search(position: &Position, word: Word, work: impl Fn(&SingleBoard) -> u64) -> Win {
    let &Position { solver, view, .. } = position;
    match position.last_board() {
        _ if view.rules().adversary => Win::Unknown,
        Some(candidates) => {
            let board = SingleBoard::new(solver, view, candidates);
            board.win_after(word, work(&board))
        }
        None if many::wins_every_deal(position, word) => Win::Sure,
        None if position.spare() == 0 && position.certain().all(|it| it != word) => Win::Risked,
        None => Win::Unknown,
    }
}
