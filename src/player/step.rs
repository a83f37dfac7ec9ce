//! The one function that applies an action to a game, for the prompt, the pipe, the page and the
//! referee.

use super::Event;
use polydle_core::game::{Refusal, View};
use polydle_core::protocol::{Action, Reason, Refused};
use polydle_core::replay::{PlayTime, Record};
use polydle_core::text::count;
use polydle_core::words::Word;
use polydle_solver::review::Hint;

/// Where a game is kept: the home folder, or a league's database.
pub(crate) trait Store {
    type Error;

    /// The time to write beside a move that is made now.
    fn play_time(&self, record: &Record) -> PlayTime;

    fn allow_hint(&self, _: &Record) -> Result<(), Refused> {
        Ok(())
    }

    /// Returns once the game so far is on the disk.
    fn save(&mut self, record: &mut Record) -> Result<(), Self::Error>;
}

/// What came of an action that was not refused.
#[must_use]
pub(crate) struct Step<E> {
    pub events: Vec<Event>,
    /// After a failure the record has the move and the store has not. The prompt plays on from
    /// memory, and a server drops the record.
    pub saved: Result<(), E>,
}

/// Applies an action and saves the game. `New` gives this game up; the caller opens the next.
pub(crate) fn step<S: Store>(
    record: &mut Record,
    action: &Action,
    store: &mut S,
) -> Result<Step<S::Error>, Refused> {
    let (time, mut events) = (Some(store.play_time(record)), Vec::new());
    match action {
        Action::Guess { word, turn } => {
            if is_played_already(record, word, *turn)? {
                return Ok(Step { events, saved: Ok(()) });
            }
            record.guess(word, time)?;
            events.push(Event::Guessed);
        }
        Action::Hint => {
            store.allow_hint(record)?;
            events.push(Event::Hinted(take_hint(record)?));
        }
        Action::GiveUp | Action::New(_) => record.give_up(time)?,
    }
    events.extend(record.game().outcome().map(|_| Event::Finished));
    Ok(Step { events, saved: store.save(record) })
}

/// Whether a guess for `turn` is a request that is sent again. Fails if it is for another turn.
pub(super) fn is_played_already(
    record: &Record,
    word: &str,
    turn: Option<usize>,
) -> Result<bool, Refused> {
    let (game, next) = (record.game(), record.game().history().len() + 1);
    let Some(turn) = turn.filter(|&turn| turn != next) else { return Ok(false) };
    let played = turn.checked_sub(1).and_then(|index| game.history().get(index));
    if played.is_some_and(|&played| game.list().find(word) == Ok(played)) {
        Ok(true)
    } else if game.outcome().is_some() {
        Err(Refusal::GameOver.into())
    } else {
        Err(Reason::WrongTurn.because(format!("This is guess {next}, not guess {turn}")))
    }
}

/// Records that the player takes help, and gives the step of the hint that is due.
fn take_hint(record: &mut Record) -> Result<usize, Refused> {
    if record.game().outcome().is_some() {
        return Err(Refusal::GameOver.into());
    }
    let taken = record.hints_before(record.game().history().len() + 1);
    record.hint();
    Ok(Hint::STEPS.min(taken + 1))
}

/// The turn at which a word was guessed before, if it could be played again. A person who types it
/// has most likely slipped, so it is held back once.
pub(crate) fn repeated_turn(view: &View, word: Word) -> Option<usize> {
    let index = view.history().iter().position(|&played| played == word)?;
    view.allows(word).then_some(index + 1)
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
