//! The one function that applies an action to a game, for the prompt, the pipe, the page and the
//! referee; and a game at home, with the clock and the file that it gives that function.

use std::time::Duration;

use super::Note;
use super::home::{GameFile, Home, SaveError};
use super::plan::LastGame;
use polydle_core::game::Refusal;
use polydle_core::protocol::{Action, Reason, Refused};
use polydle_core::replay::{Header, PlayTime, Record};
use polydle_solver::review::Hint;

pub const NO_LEAGUE_HINTS: &str = "There are no hints or bots in a league game";
/// The most that the time between two moves counts for. The rest of it was a break.
const MAX_PAUSE: Duration = Duration::from_secs(5 * 60);

/// The play time of a move that comes `pause` after the last. The first guess starts the clock.
pub fn time_after(record: &Record, pause: Duration) -> PlayTime {
    let pause = if record.game().is_begun() { pause.min(MAX_PAUSE) } else { Duration::ZERO };
    record.time().map_or(Duration::ZERO, PlayTime::duration).saturating_add(pause).into()
}

/// Something that has happened. A move is told only once it has been saved, or that has failed.
pub enum Event {
    /// Another game is now the current one. It may be new, resumed, or even over.
    Opened(Vec<Note>),
    Guessed,
    /// The player took this step of a [`Hint`]. Working it out can be slow, and is left to
    /// the front end, which need not hold the game meanwhile.
    Hinted(usize),
    Finished,
    /// This game was given up for the next.
    Abandoned(Box<Record>),
    /// Trouble with the files at home.
    Warning(String),
    /// The game had to be dropped, and no other can be opened.
    Closed,
}

/// What came of an action that was not refused.
#[must_use]
pub struct Step<E> {
    pub events: Vec<Event>,
    /// After a failure the record has the move and the store has not. The prompt plays on from
    /// memory, and a server drops the record.
    pub saved: Result<(), E>,
}

/// Applies an action at this play time, and has `save` put the game on the disk: in the home folder,
/// or a league's database. Of `New` it does only the first half, giving up.
pub fn step<E>(
    record: &mut Record,
    action: &Action,
    time: PlayTime,
    save: impl FnOnce(&mut Record) -> Result<(), E>,
) -> Result<Step<E>, Refused> {
    let (time, mut events) = (Some(time), Vec::new());
    match action {
        Action::Guess { word, turn } => {
            if is_resent(record, word, *turn)? {
                return Ok(Step { events, saved: Ok(()) });
            }
            record.guess(word, time)?;
            events.push(Event::Guessed);
        }
        Action::Hint if record.game().outcome().is_some() => return Err(Refusal::GameOver.into()),
        Action::Hint if !record.game().list().has_words() => {
            let why = "This game has no list of words to take a hint from";
            return Err(Reason::NotAllowed.because(why));
        }
        Action::Hint => {
            let taken = record.hints_before(record.game().history().len() + 1);
            record.hint();
            events.push(Event::Hinted(Hint::STEPS.min(taken + 1)));
        }
        Action::GiveUp | Action::New(_) => record.give_up(time)?,
    }
    events.extend(record.game().outcome().map(|_| Event::Finished));
    Ok(Step { events, saved: save(record) })
}

/// Whether a guess for `turn` is a request that is sent again. Fails if it is for another turn.
pub(super) fn is_resent(record: &Record, word: &str, turn: Option<usize>) -> Result<bool, Refused> {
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

/// A game whose answers are known here.
pub(super) struct LocalGame<'a> {
    pub record: Record,
    /// None if the game is not being kept.
    pub file: Option<GameFile>,
    pub attempt: Attempt,
    pub home: Home<'a>,
    /// When the last guess was made, or else the game was opened: the clock runs only while it is.
    moved: Duration,
}

/// Only a first attempt counts in the statistics.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attempt {
    First,
    /// The player has finished this puzzle before.
    Repeat,
    /// It was finished earlier, and is only being looked at again.
    Revisited,
    /// A position of a finished game, tried again.
    Practice,
}

impl<'a> LocalGame<'a> {
    pub fn new(home: Home<'a>, record: Record, file: Option<GameFile>, attempt: Attempt) -> Self {
        Self { record, file, attempt, home, moved: home.system.elapsed() }
    }

    pub fn act(&mut self, action: &Action) -> Result<Step<SaveError>, Refused> {
        let (system, now) = (self.home.system, self.home.system.elapsed());
        let time = time_after(&self.record, now - self.moved);
        let save = |it: &mut Record| self.file.as_mut().map_or(Ok(()), |to| to.save(it, system));
        let step = step(&mut self.record, action, time, save)?;
        if matches!(step.events.first(), Some(Event::Guessed)) {
            self.moved = now;
        }
        Ok(step)
    }

    pub fn save(&mut self) -> Result<(), SaveError> {
        self.file.as_mut().map_or(Ok(()), |file| file.save(&mut self.record, self.home.system))
    }

    pub fn kind(&self) -> LastGame {
        let Header { daily: Some(claim), started, .. } = self.record.header() else {
            return LastGame::NoDaily;
        };
        match started.map(|it| self.home.system.now().time_zone().to_datetime(it).date()) {
            Some(begun) if begun <= claim.daily.date => LastGame::DailyOnTime,
            _ => LastGame::PastDaily,
        }
    }

    /// The game and its file, if the file lacks some of the game.
    pub fn unsaved(&self) -> Option<(&Record, &GameFile)> {
        let file = self.file.as_ref().filter(|file| !file.is_saved())?;
        self.record.game().is_begun().then_some((&self.record, file))
    }
}
