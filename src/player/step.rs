//! The one function that applies an action to a game, for the prompt, the pipe, the page and the
//! referee.

use std::time::Duration;

use super::Event;
use polydle_core::game::Refusal;
use polydle_core::protocol::{Action, Reason, Refused};
use polydle_core::replay::{PlayTime, Record};
use polydle_solver::review::Hint;

pub(crate) const NO_LEAGUE_HINTS: &str = "There are no hints or bots in a league game";
/// The most that the time between two moves counts for. The rest of it was a break.
const MAX_PAUSE: Duration = Duration::from_secs(5 * 60);

/// The play time of a move that comes `pause` after the last. The first guess starts the clock.
pub(crate) fn time_after(record: &Record, pause: Duration) -> PlayTime {
    let pause = if record.game().is_begun() { pause.min(MAX_PAUSE) } else { Duration::ZERO };
    record.time().map_or(Duration::ZERO, PlayTime::duration).saturating_add(pause).into()
}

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

/// Applies an action and saves the game. Of `New` it does only the first half, giving up.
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
    if !record.game().list().has_words() {
        return Err(
            Reason::NotAllowed.because("This game has no list of words to take a hint from")
        );
    }
    let taken = record.hints_before(record.game().history().len() + 1);
    record.hint();
    Ok(Hint::STEPS.min(taken + 1))
}
