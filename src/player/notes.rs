//! What every front end tells a person about a position.

use jiff::ZonedDateTime;

use polydle_core::game::{Daily, View};
use polydle_core::text::count;
use polydle_core::words::Word;

/// Says so, if a word was guessed before and could be played again. A person who types it has most
/// likely slipped, so it is held back once.
pub(crate) fn repeat_note(view: &View, word: Word) -> Option<String> {
    let turn = view.history().iter().position(|&played| played == word)? + 1;
    let text = view.list().capitals(word);
    view.allows(word).then(|| format!("{text} was guess {turn} already. Enter plays it again."))
}

/// How long it is to the next day's daily, if this one is today's.
pub(crate) fn next_daily_note(daily: &Daily, now: &ZonedDateTime) -> Option<String> {
    let midnight = now.tomorrow().ok()?.start_of_day().ok()?;
    let minutes = now.duration_until(&midnight).unsigned_abs().as_secs().div_ceil(60);
    (daily.date == now.date())
        .then(|| format!("The next daily is in {} h {:02} min.", minutes / 60, minutes % 60))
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
