//! What every front end tells a person about a position.

use polydle_core::game::View;
use polydle_core::text::count;
use polydle_core::words::Word;

/// The turn at which a word was guessed before, if it could be played again. A person who types it
/// has most likely slipped.
pub(crate) fn repeated_turn(view: &View, word: Word) -> Option<usize> {
    let index = view.history().iter().position(|&played| played == word)?;
    view.allows(word).then_some(index + 1)
}

/// Says so, if a game that goes on has more boards to solve than guesses. A hidden board may be
/// solved already, so it is not counted.
pub(crate) fn unwinnable_note(view: &View) -> Option<String> {
    let (open, left) =
        (view.boards().iter().filter(|it| it.is_open()).count(), view.guesses_left());
    (left > 0 && left < open).then(|| {
        let left = count(left, "guess", "guesses");
        format!("This game can no longer be won ({open} boards, {left}), but you can play on.")
    })
}

/// Says so, if the last guess solved a board.
pub(crate) fn solved_note(view: &View) -> Option<String> {
    let board = view.boards().iter().position(|it| it.solved_at() == Some(view.history().len()))?;
    Some(format!("Board {} solved!", board + 1))
}
