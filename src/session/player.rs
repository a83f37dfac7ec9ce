//! One player's passage from move to move, and from game to game.

use std::io;

use anyhow::{Error, Result, bail};

use super::choose::Chooser;
use super::league_game::{LeagueGame, no_help};
use super::seat::{Place, Seat};
use super::sitting::Sitting;
use super::{Answers, Event, Note, Plan, SaveCopy, moves};
use crate::bot::AnyBot;
use crate::game::{Daily, View};
use crate::home::Home;
use crate::home::{GameFile, SaveError};
use crate::protocol::{Action, NewGame, Reason, Refused};
use crate::replay::{Header, Record};
use crate::words::Word;

/// Takes actions, and queues the events that follow from them.
pub(crate) struct Session<'a, S = Sitting> {
    pub(super) chooser: Chooser<'a>,
    plan: Plan,
    pub(super) sitting: S,
    /// Waits for the first game that has a guess.
    copy: Option<SaveCopy>,
    /// The sealed replays of games that could not be written, and will not be tried again.
    unsaved: Vec<String>,
    pub(super) events: Vec<Event>,
}

/// A session that also plays the games of a referee, whose answers it does not know.
pub(crate) type AnySession<'a> = Session<'a, Place>;

#[cfg(any(test, feature = "web"))]
impl Session<'_> {
    pub(crate) fn record(&self) -> &Record {
        &self.sitting.record
    }

    pub(crate) fn game(&self) -> &crate::game::Game {
        self.record().game()
    }
}

impl<'a, S: Seat> Session<'a, S> {
    /// Opens the first game of `plan`.
    pub(crate) fn open(home: Home<'a>, mut plan: Plan, copy: Option<SaveCopy>) -> Result<Self> {
        let (mut chooser, mut events) = (Chooser::new(home), Vec::new());
        let sitting = S::open(&mut chooser, &mut plan, None, &mut events)?;
        let mut session = Self { chooser, plan, sitting, copy, unsaved: Vec::new(), events };
        session.close_if_over();
        Ok(session)
    }

    /// Starts with a game that `plan` did not deal.
    pub(super) fn seated(home: Home<'a>, plan: Plan, sitting: S, notes: Vec<Note>) -> Self {
        let (chooser, events) = (Chooser::new(home), vec![Event::Opened(notes)]);
        Self { chooser, plan, sitting, copy: None, unsaved: Vec::new(), events }
    }

    /// Keeps this game for later, and takes up one that the plan did not deal.
    pub(super) fn reseat(&mut self, sitting: S, notes: Vec<Note>) {
        self.put_aside();
        (self.sitting, self.plan.friend) = (sitting, None);
        self.events.push(Event::Opened(notes));
    }

    pub(crate) fn is_practice(&self) -> bool {
        matches!(self.sitting.place(), Place::Home(sitting) if sitting.is_practice)
    }

    pub(crate) fn home(&self) -> Home<'a> {
        self.chooser.home
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn view(&self) -> View {
        match self.sitting.place() {
            Place::Home(sitting) => sitting.record.game().view(),
            Place::League(game) => game.view.clone(),
        }
    }

    /// The game with its answers. A referee's has none until it is over.
    pub(crate) fn known_record(&self) -> Option<&Record> {
        match self.sitting.place() {
            Place::Home(sitting) => Some(&sitting.record),
            Place::League(game) => game.record(),
        }
    }

    pub(crate) fn league_game(&self) -> Option<&LeagueGame> {
        if let Place::League(game) = self.sitting.place() { Some(game) } else { None }
    }

    pub(crate) fn daily(&self) -> Option<&Daily> {
        match self.sitting.place() {
            Place::Home(sitting) => sitting.record.header().daily.as_ref().map(|it| &it.daily),
            Place::League(game) => Some(&game.daily),
        }
    }

    /// The game, if it is over.
    pub(crate) fn finished(&self) -> Option<&Record> {
        self.known_record().filter(|record| record.game().outcome().is_some())
    }

    pub(crate) fn is_over(&self) -> bool {
        self.finished().is_some()
    }

    pub(crate) fn is_begun(&self) -> bool {
        self.known_record().map_or_else(|| self.view().is_begun(), |it| it.game().is_begun())
    }

    pub(crate) fn is_under_way(&self) -> bool {
        self.is_begun() && !self.is_over() && !self.is_practice()
    }

    /// Whether all of the game is on the disk: the referee's while that has it, and then at home.
    pub(crate) fn is_saved(&self) -> bool {
        match self.sitting.place() {
            Place::Home(sitting) => {
                sitting.is_revisited || sitting.file.as_ref().and_then(GameFile::saved_at).is_some()
            }
            Place::League(game) => game.ending.as_ref().map_or(self.is_begun(), |it| it.is_kept),
        }
    }

    /// Whether the game was finished earlier, and is only being looked at again.
    pub(crate) fn is_revisited(&self) -> bool {
        self.sitting.at_home().is_some_and(|sitting| sitting.is_revisited)
    }

    /// Says so, if the game goes on but can no longer be won.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let view =
            self.known_record().map_or_else(|| self.view(), |it| it.game().unmasked().clone());
        moves::shortfall(&view).filter(|_| !self.is_over())
    }

    /// What has happened since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn act(&mut self, action: &Action) -> Result<(), Refused> {
        let (home @ Home { system, .. }, events) = (self.home(), &mut self.events);
        let event = match (action, self.sitting.place_mut()) {
            (Action::New(wanted), _) => {
                let plan = self.end_for(wanted)?;
                return self.switch_to(plan).map_err(not_allowed);
            }
            (Action::Guess { word, turn }, Place::League(game)) => {
                return game.guess(word, *turn, home, events).and_then(|()| self.save());
            }
            (Action::GiveUp, Place::League(game)) => {
                return game.give_up(home, events).and_then(|()| self.save());
            }
            (Action::Hint, Place::League(_)) => return Err(no_help()),
            (Action::Guess { word, turn }, Place::Home(sitting)) => {
                if !moves::is_due(&sitting.record, word, *turn)? {
                    return Ok(());
                }
                sitting.step(system, |record, time| record.guess(word, time))?;
                Some(Event::Guessed)
            }
            (Action::GiveUp, Place::Home(sitting)) => {
                sitting.step(system, Record::give_up).map(|()| None)?
            }
            (Action::Hint, Place::Home(sitting)) => {
                Some(Event::Hinted(moves::take_help(&mut sitting.record)?))
            }
        };
        self.save()?;
        self.events.extend(event.into_iter().chain(self.is_over().then_some(Event::Finished)));
        Ok(())
    }

    /// Asks a bot for a move. That is a hint even if it fails, since it may have printed one.
    pub(crate) fn consult(&mut self, bot: &AnyBot) -> Result<Word> {
        let Place::Home(sitting) = self.sitting.place_mut() else { bail!(no_help()) };
        moves::take_help(&mut sitting.record)?;
        let record = sitting.record.clone();
        self.save()?;
        bot.suggest(&record, &self.home().catalog.solver(record.game().list()))
    }

    /// Gives up a game that is under way, and says what is to follow it.
    pub(crate) fn end_for(&mut self, wanted: &NewGame) -> Result<Plan, Refused> {
        let (system, mut plan) = (self.home().system, self.plan.clone());
        plan.friend = None;
        plan.answers = match (wanted.puzzle(&plan.setup.list)?, plan.answers) {
            (Some(puzzle), _) => Answers::Fixed(puzzle, None),
            (None, Answers::Fixed(..)) if self.daily().is_some() => Answers::Daily(None),
            (None, Answers::Fixed(..)) => Answers::Random,
            // Whoever went back to finish yesterday's game wants today's next, not more of the past.
            (None, Answers::Daily(date)) => match self.sitting.place() {
                Place::Home(sitting) if !sitting.is_timely_daily(system) => Answers::Daily(date),
                Place::League(game) if !game.is_overdue => Answers::Random,
                _ => Answers::Daily(None),
            },
            (None, answers) => answers,
        };
        if self.is_under_way() {
            // A puzzle that cannot be played must not cost the game.
            self.chooser.check(&plan).map_err(not_allowed)?;
            self.act(&Action::GiveUp)?;
            self.events.pop_if(|event| matches!(event, Event::Finished));
            self.events.extend(self.finished().cloned().map(Box::new).map(Event::Abandoned));
        }
        Ok(plan)
    }

    /// Keeps this game for later, and opens the next of `plan`. If there is none, nothing changes.
    pub(crate) fn switch_to(&mut self, mut plan: Plan) -> Result<()> {
        let next = S::open(&mut self.chooser, &mut plan, Some(&self.sitting), &mut self.events)?;
        self.put_aside();
        plan.friend.take_if(|_| !matches!(plan.answers, Answers::Fixed(..)));
        self.plan = plan;
        if let Some(left) = std::mem::replace(&mut self.sitting, next).into_sitting() {
            self.chooser.shelf.put(left);
        }
        self.close_if_over();
        Ok(())
    }

    /// Follows `plan` at once, or if the player has guessed, from the next game.
    pub(crate) fn change_plan(&mut self, plan: Plan) -> Result<()> {
        if !self.is_begun() {
            return self.switch_to(plan);
        }
        self.plan = plan;
        Ok(())
    }

    /// A crash can come between a game's last move and its closing lines.
    fn close_if_over(&mut self) {
        if self.is_over() && self.save().is_ok() {
            self.events.push(Event::Finished);
        }
    }

    /// Play goes on if the disk refuses, but never without a warning. Fails if another process
    /// began this daily first, and then opens another game.
    fn save(&mut self) -> Result<(), Refused> {
        match self.save_at_home() {
            Ok(()) => {}
            Err(taken @ SaveError::Taken) => {
                let message = format!("{taken}, so that guess was not played");
                self.warn(&message);
                self.make_way();
                return Err(Reason::NotAllowed.because(message));
            }
            Err(error) => self.warn(format!("this game is not being saved: {error}")),
        }
        let copy = self
            .copy
            .as_ref()
            .filter(|_| self.is_begun() && !self.is_practice())
            .zip(self.known_record());
        if let Some(Err(error)) = copy.map(|(copy, record)| copy.update(record)) {
            self.warn(error);
        }
        Ok(())
    }

    fn save_at_home(&mut self) -> Result<(), SaveError> {
        if let Place::Home(sitting) = self.sitting.place_mut() { sitting.save() } else { Ok(()) }
    }

    fn make_way(&mut self) {
        if let Place::Home(sitting) = self.sitting.place_mut() {
            // The guesses before the refused one were shown, so they must not be lost.
            let game = sitting.record.game();
            let was_shown = game.history().len() > game.rules().prefilled + 1;
            self.unsaved.extend(was_shown.then(|| sitting.record.sealed()));
            sitting.record = Record::new(sitting.record.game().restarted(), Header::default());
            sitting.file = None;
        }
        let random = self.plan.with(Answers::Random);
        if self.switch_to(self.plan.clone()).or_else(|_| self.switch_to(random)).is_err() {
            self.events.push(Event::Closed);
        }
    }

    /// The last chance to write the game down before another takes its place.
    fn put_aside(&mut self) {
        if !self.is_begun() || self.is_revisited() || self.is_practice() {
            return;
        }
        let copied = match (self.copy.take(), self.known_record()) {
            (Some(copy), Some(record)) => copy.finish(record),
            (Some(_), None) => Err(io::Error::other(
                "--save wrote nothing: a league game has no replay until it is over",
            )),
            (None, _) => Ok(()),
        };
        if self.save_at_home().is_ok() && copied.is_err() {
            self.unsaved.extend(self.known_record().map(Record::sealed));
        }
        copied.unwrap_or_else(|error| self.warn(error));
    }

    fn warn(&mut self, text: impl ToString) {
        self.events.push(Event::Warning(text.to_string()));
    }

    /// Ends the session. A game that is on no disk is handed over in the error.
    pub(crate) fn leave(&mut self) -> Result<()> {
        self.put_aside();
        self.chooser.shelf.save();
        self.last_words().map_or(Ok(()), |words| Err(Error::msg(words)))
    }

    /// What hands over the games that are on no disk, if there are any.
    pub(crate) fn last_words(&self) -> Option<String> {
        let current = self.sitting.at_home().and_then(Sitting::unsaved).map(|(record, _)| record);
        let in_memory = self.chooser.shelf.records().chain(current).map(Record::sealed);
        let sealed: Vec<_> = self.unsaved.iter().cloned().chain(in_memory).collect();
        (!sealed.is_empty()).then(|| {
            format!(
                "not every game could be saved; to keep one, run `polydle rescore --spoil WORD > FILE` \
                 on its sealed replay:\n{}",
                sealed.join("\n")
            )
        })
    }
}

pub(crate) fn not_allowed(error: Error) -> Refused {
    Reason::NotAllowed.because(format!("{error:#}"))
}
