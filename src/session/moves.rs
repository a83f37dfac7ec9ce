//! What an action does to one game, wherever that game is kept.

use crate::game::{Refusal, View};
use crate::protocol::{Reason, Refused};
use crate::replay::Record;
use crate::review::Hint;
use crate::text::count;

/// Whether a guess meant for `turn` is still to be played. It is not if it already was.
pub(crate) fn is_due(record: &Record, word: &str, turn: Option<usize>) -> Result<bool, Refused> {
    let (game, next) = (record.game(), record.game().history().len() + 1);
    let Some(turn) = turn.filter(|&turn| turn != next) else { return Ok(true) };
    let played = turn.checked_sub(1).and_then(|index| game.history().get(index));
    if played.is_some_and(|&played| game.list().find(word) == Ok(played)) {
        Ok(false)
    } else if game.outcome().is_some() {
        Err(Refusal::GameOver.into())
    } else {
        Err(Reason::WrongTurn.because(format!("This is guess {next}, not guess {turn}")))
    }
}

/// Records that the player takes help, and gives the step of the hint that is due.
pub(crate) fn take_help(record: &mut Record) -> Result<usize, Refused> {
    if record.game().outcome().is_some() {
        return Err(Refusal::GameOver.into());
    }
    let taken = record.hints_before(record.game().history().len() + 1);
    record.hint();
    Ok(Hint::STEPS.min(taken + 1))
}

/// Says so, if a game that goes on has more boards to solve than guesses. A hidden board may be
/// solved already, so it is not counted.
pub(crate) fn shortfall(view: &View) -> Option<String> {
    let (open, left) =
        (view.boards().iter().filter(|it| it.is_open()).count(), view.guesses_left());
    (left > 0 && left < open).then(|| {
        let left = count(left, "guess", "guesses");
        format!("This game can no longer be won ({open} boards, {left}), but you can play on.")
    })
}
