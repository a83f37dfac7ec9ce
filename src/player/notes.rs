//! What every front end tells a person about a game: its title, and notes on it.

use jiff::ZonedDateTime;
use jiff::civil::Date;

use super::home::share_answers;
use crate::catalog::Catalog;
use polydle_core::game::{Daily, Difficulty, View};
use polydle_core::replay::Record;
use polydle_core::text::count;
use polydle_core::words::Word;
use polydle_view::Title;

/// What the player should know as a game opens.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Note {
    /// Of a chosen puzzle: its place in a pack, or what its list lacks.
    #[error("{0}")]
    Own(String),
    #[error("You have finished this puzzle before, so it will not count.")]
    Repeat,
    #[error("Practice: play on from guess {0}. It is not saved, and does not count.")]
    Practice(usize),
    #[error("This game stays in {0} mode, as it began.")]
    KeepsDifficulty(Difficulty),
    #[error("Your other game is open in another polydle.")]
    OtherIsBusy,
    #[error("Your game in {0} mode is kept until you next play in that mode.")]
    OtherIsKept(Difficulty),
    #[error("A past day counts for no streak.")]
    PastDay,
    #[error("Your daily of {0} is unfinished; a guess here makes it a loss.")]
    LeftBehind(Date),
    #[error("This is your game of {0}, which ends an hour after midnight.")]
    Overdue(Date),
    #[error("The league's day ended before you finished this game.")]
    Lapsed,
    #[error("You have played the league's game of today.")]
    AlreadyPlayed,
    #[error("You have played today's daily.")]
    DailyDone,
    #[error("The game has moved on since it was last shown here.")]
    MovedOn,
}

/// Says so, if a word was guessed before and could be played again. A person who types it has most
/// likely slipped, so it is held back once.
pub fn repeat_note(view: &View, word: Word) -> Option<String> {
    let turn = view.history().iter().position(|&played| played == word)? + 1;
    let text = view.list().capitals(word);
    view.allows(word).then(|| format!("{text} was guess {turn} already. Enter plays it again."))
}

/// How long it is to the next day's daily, if this one is today's.
pub fn next_daily_note(daily: &Daily, now: &ZonedDateTime) -> Option<String> {
    let midnight = now.tomorrow().ok()?.start_of_day().ok()?;
    let minutes = now.duration_until(&midnight).unsigned_abs().as_secs().div_ceil(60);
    (daily.date == now.date())
        .then(|| format!("The next daily is in {} h {:02} min.", minutes / 60, minutes % 60))
}

/// Says so, if a game that goes on has more boards to solve than guesses. A hidden board may be
/// solved already, so it is not counted.
pub fn unwinnable_note(view: &View) -> Option<String> {
    let (open, left) =
        (view.boards().iter().filter(|it| it.is_open()).count(), view.guesses_left());
    (left > 0 && left < open).then(|| {
        let left = count(left, "guess", "guesses");
        format!("This game can no longer be won ({open} boards, {left}), but you can play on.")
    })
}

/// Says so, if the last guess solved a board.
pub fn solved_note(view: &View) -> Option<String> {
    let board = view.boards().iter().position(|it| it.solved_at() == Some(view.history().len()))?;
    Some(format!("Board {} solved!", board + 1))
}

/// A title names a feedback script that is not the ruleset's own, or else a list with other answers.
pub fn title<'a>(catalog: &Catalog, view: &'a View, daily: Option<&'a Daily>) -> Title<'a> {
    let (rules, list) = (view.rules(), view.list());
    let usual = catalog.standard_ruleset(&rules.name);
    let is_other = usual.as_ref().is_some_and(|usual| usual.rules.feedback != rules.feedback);
    let script = rules.feedback.as_ref().filter(|_| is_other).map(|it| &it.name);
    let other = usual.filter(|usual| !share_answers(&usual.list, list));
    Title { rules, daily, list: script.or(other.map(|_| list.name())) }
}

pub fn title_of<'a>(catalog: &Catalog, record: &'a Record) -> Title<'a> {
    title(catalog, record.game().unmasked(), Title::of(record).daily)
}
