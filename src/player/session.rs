//! One player's games, one after another, as the prompt and the pipe play them.

use std::io;

use anyhow::{Context as _, Error, Result};

use super::choose::Chooser;
use super::league_game::LeagueGame;
use super::local_game::{Attempt, LocalGame};
use super::plan::LastGame;
use super::{Answers, Event, Note, Plan, SaveCopy, league, unwinnable_note};
use crate::bots::AnyBot;
use crate::player::home::{GameFile, Home, SaveError, Settings};
use polydle_core::game::{Daily, View};
use polydle_core::protocol::{Action, NewGame, Reason, Refused};
use polydle_core::replay::{Header, Record};
use polydle_core::words::Word;

/// Takes actions, and queues the events that follow from them.
pub(crate) struct Session<'a> {
    pub(super) chooser: Chooser<'a>,
    plan: Plan,
    pub(super) game: ActiveGame<'a>,
    /// Waits for the first game that has a guess.
    copy: Option<SaveCopy>,
    /// The sealed replays of games that could not be written, and will not be tried again.
    unwritten: Vec<String>,
    pub(super) events: Vec<Event>,
}

#[allow(clippy::large_enum_variant, reason = "a session has just one")]
pub(super) enum ActiveGame<'a> {
    Local(LocalGame<'a>),
    /// Its referee applies the actions, and keeps the answers until the end.
    League(LeagueGame),
}

impl<'a> ActiveGame<'a> {
    /// The next game of `plan`, to follow `current`.
    fn open(
        chooser: &mut Chooser<'a>,
        plan: &mut Plan,
        current: Option<&Self>,
        events: &mut Vec<Event>,
    ) -> Result<Self> {
        let Some(name) = plan.joined_league(chooser.home).cloned() else {
            return chooser.choose(plan, current.and_then(Self::local), events).map(Self::Local);
        };
        let id = current.and_then(Self::league).map(|game| &game.id);
        league::open(chooser.home, &name, plan, id, events).map(Self::League)
    }

    pub(super) fn local(&self) -> Option<&LocalGame<'a>> {
        if let Self::Local(game) = self { Some(game) } else { None }
    }

    fn league(&self) -> Option<&LeagueGame> {
        if let Self::League(game) = self { Some(game) } else { None }
    }
}

impl<'a> Session<'a> {
    /// Opens the first game of `plan`.
    pub(crate) fn open(home: Home<'a>, mut plan: Plan, copy: Option<SaveCopy>) -> Result<Self> {
        let (mut chooser, mut events) = (Chooser::new(home), Vec::new());
        let game = ActiveGame::open(&mut chooser, &mut plan, None, &mut events)?;
        let mut session = Self { chooser, plan, game, copy, unwritten: Vec::new(), events };
        session.close_if_over();
        Ok(session)
    }

    /// Starts with a game that `plan` did not deal.
    pub(super) fn with_game(home: Home<'a>, plan: Plan, game: LocalGame<'a>, note: Note) -> Self {
        let (chooser, game) = (Chooser::new(home), ActiveGame::Local(game));
        let events = vec![Event::Opened(vec![note])];
        Self { chooser, plan, game, copy: None, unwritten: Vec::new(), events }
    }

    /// Keeps this game for later, and takes up one that the plan did not deal.
    pub(super) fn replace_game(&mut self, game: LocalGame<'a>, note: Note) {
        self.put_aside();
        (self.game, self.plan.friend) = (ActiveGame::Local(game), None);
        self.events.push(Event::Opened(vec![note]));
    }

    pub(super) fn attempt(&self) -> Attempt {
        self.game.local().map_or(Attempt::First, |game| game.attempt)
    }

    pub(crate) fn is_practice(&self) -> bool {
        self.attempt() == Attempt::Practice
    }

    pub(crate) fn home(&self) -> Home<'a> {
        self.chooser.home
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn view(&self) -> View {
        match &self.game {
            ActiveGame::Local(game) => game.record.game().view(),
            ActiveGame::League(game) => game.view.clone(),
        }
    }

    /// The game with its answers. A referee's has none until it is over.
    pub(crate) fn known_record(&self) -> Option<&Record> {
        match &self.game {
            ActiveGame::Local(game) => Some(&game.record),
            ActiveGame::League(game) => game.record(),
        }
    }

    pub(crate) fn league_game(&self) -> Option<&LeagueGame> {
        self.game.league()
    }

    pub(crate) fn daily(&self) -> Option<&Daily> {
        match &self.game {
            ActiveGame::Local(game) => game.record.header().daily.as_ref().map(|it| &it.daily),
            ActiveGame::League(game) => Some(&game.daily),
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
        match &self.game {
            ActiveGame::Local(game) => {
                game.attempt == Attempt::Revisited
                    || game.store.file.as_ref().and_then(GameFile::saved_at).is_some()
            }
            ActiveGame::League(game) => {
                game.ending.as_ref().map_or(self.is_begun(), |it| it.is_kept)
            }
        }
    }

    /// Says so, if the game goes on but can no longer be won.
    pub(crate) fn unwinnable_note(&self) -> Option<String> {
        unwinnable_note(&self.view()).filter(|_| !self.is_over())
    }

    /// What has happened since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn act(&mut self, action: &Action) -> Result<(), Refused> {
        let (saved, events) = match (action, &mut self.game) {
            (Action::New(wanted), _) => {
                return self.next_game(self.plan.next(wanted, self.kind(), self.home())?);
            }
            (_, ActiveGame::Local(game)) => game.act(action).map(|it| (it.saved, it.events))?,
            (_, ActiveGame::League(game)) => {
                game.act(action, self.chooser.home, &mut self.events)?;
                (Ok(()), Vec::new())
            }
        };
        self.after_saving(saved)?;
        self.events.extend(events);
        Ok(())
    }

    /// Asks a bot for a move. That is a hint even if it fails, since it may have printed one.
    pub(crate) fn consult(&mut self, bot: &AnyBot) -> Result<Word> {
        self.act(&Action::Hint)?;
        self.events.pop_if(|event| matches!(event, Event::Hinted(_)));
        let record = self.known_record().context("this game's answers are its referee's")?;
        bot.suggest(record, &self.home().catalog.solver(record.game().list()))
    }

    /// As the action `new`, for a person: see [`Plan::resumed`].
    pub(crate) fn start_over(&mut self, settings: &Settings) -> Result<(), Refused> {
        let plan = self.plan.resumed(self.kind(), self.home(), settings).map_err(not_allowed)?;
        self.next_game(plan.next(&NewGame::default(), self.kind(), self.home())?)
    }

    fn kind(&self) -> LastGame {
        match &self.game {
            ActiveGame::Local(game) => game.kind(),
            ActiveGame::League(game) if game.is_overdue => LastGame::DailyOnTime,
            ActiveGame::League(_) => LastGame::LeagueDaily,
        }
    }

    /// Gives up a game that is under way, and opens the next of `plan`.
    fn next_game(&mut self, plan: Plan) -> Result<(), Refused> {
        if self.is_under_way() {
            self.chooser.check(&plan).map_err(not_allowed)?;
            self.act(&Action::GiveUp)?;
            self.events.pop_if(|event| matches!(event, Event::Finished));
            self.events.extend(self.finished().cloned().map(Box::new).map(Event::Abandoned));
        }
        self.switch_to(plan).map_err(not_allowed)
    }

    /// Keeps this game for later, and opens the next of `plan`. If there is none, nothing changes.
    pub(crate) fn switch_to(&mut self, mut plan: Plan) -> Result<()> {
        let next =
            ActiveGame::open(&mut self.chooser, &mut plan, Some(&self.game), &mut self.events)?;
        self.put_aside();
        plan.friend.take_if(|_| !matches!(plan.answers, Answers::Fixed(..)));
        self.plan = plan;
        if let ActiveGame::Local(left) = std::mem::replace(&mut self.game, next) {
            self.chooser.unsaved.put(left);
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
        if self.is_over() {
            let saved = self.save();
            let finished = self.after_saving(saved).map(|()| Event::Finished);
            self.events.extend(finished);
        }
    }

    fn save(&mut self) -> Result<(), SaveError> {
        if let ActiveGame::Local(game) = &mut self.game { game.save() } else { Ok(()) }
    }

    /// Play goes on if the disk refuses, but never without a warning. Fails if another process
    /// began this daily first, and then opens another game.
    fn after_saving(&mut self, saved: Result<(), SaveError>) -> Result<(), Refused> {
        match saved {
            Ok(()) => {}
            Err(taken @ SaveError::Taken) => {
                let message = format!("{taken}, so that guess was not played");
                self.warn(&message);
                self.leave_taken_daily();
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

    /// Drops a daily that another process has begun, and opens another game.
    fn leave_taken_daily(&mut self) {
        if let ActiveGame::Local(LocalGame { record, store, .. }) = &mut self.game {
            // The guesses before the refused one were shown, so they must not be lost.
            let was_shown = record.game().history().len() > record.game().rules().prefilled + 1;
            self.unwritten.extend(was_shown.then(|| record.sealed()));
            *record = Record::new(record.game().restarted(), Header::default());
            store.file = None;
        }
        let random = self.plan.with(Answers::Random);
        if self.switch_to(self.plan.clone()).or_else(|_| self.switch_to(random)).is_err() {
            self.events.push(Event::Closed);
        }
    }

    /// The last chance to write the game down before another takes its place.
    fn put_aside(&mut self) {
        if !self.is_begun() || matches!(self.attempt(), Attempt::Revisited | Attempt::Practice) {
            return;
        }
        let copied = match (self.copy.take(), self.known_record()) {
            (Some(copy), Some(record)) => copy.finish(record),
            (Some(_), None) => Err(io::Error::other(
                "--save wrote nothing: a league game has no replay until it is over",
            )),
            (None, _) => Ok(()),
        };
        if self.save().is_ok() && copied.is_err() {
            self.unwritten.extend(self.known_record().map(Record::sealed));
        }
        copied.unwrap_or_else(|error| self.warn(error));
    }

    fn warn(&mut self, text: impl ToString) {
        self.events.push(Event::Warning(text.to_string()));
    }

    /// Ends the session. A game that is on no disk is handed over in the error.
    pub(crate) fn leave(&mut self) -> Result<()> {
        self.put_aside();
        self.chooser.unsaved.save();
        self.unsaved_message().map_or(Ok(()), |message| Err(Error::msg(message)))
    }

    /// A message that holds the games that are on no disk, if there are any.
    pub(crate) fn unsaved_message(&self) -> Option<String> {
        let current = self.game.local().and_then(LocalGame::unsaved).map(|(record, _)| record);
        let in_memory = self.chooser.unsaved.records().chain(current).map(Record::sealed);
        let sealed: Vec<_> = self.unwritten.iter().cloned().chain(in_memory).collect();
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
