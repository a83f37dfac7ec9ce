//! One player's passage from move to move, and from game to game.

use anyhow::{Context as _, Result, bail};

use super::choose::Chooser;
use super::sitting::Sitting;
use super::{Answers, Context, Event, Plan, SaveCopy, moves};
use crate::game::Game;
use crate::home::{GameFile, Keys, SaveError, ScanDepth, Tally};
use crate::protocol::{Action, NewGame, Reason, Refused};
use crate::replay::{Header, Record};
use crate::script::Bot;
use crate::words::Word;

/// Takes actions, and queues the events that follow from them.
pub(crate) struct Session<'a> {
    chooser: Chooser<'a>,
    plan: Plan,
    pub(super) sitting: Sitting,
    /// Waits for the first game that has a guess.
    copy: Option<SaveCopy>,
    /// The sealed replays of games that could not be written.
    unsaved: Vec<String>,
    events: Vec<Event>,
}

impl<'a> Session<'a> {
    /// Opens the first game of `plan`.
    pub(crate) fn start(context: Context<'a>, plan: Plan, copy: Option<SaveCopy>) -> Result<Self> {
        let (mut chooser, mut events) = (Chooser::new(context), Vec::new());
        let sitting = chooser.choose(&plan, None, &mut events)?;
        let mut session = Self { chooser, plan, sitting, copy, unsaved: Vec::new(), events };
        session.close_if_over();
        Ok(session)
    }

    pub(crate) fn context(&self) -> Context<'a> {
        self.chooser.context
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn record(&self) -> &Record {
        &self.sitting.record
    }

    pub(crate) fn game(&self) -> &Game {
        self.record().game()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.game().outcome().is_some()
    }

    pub(crate) fn is_under_way(&self) -> bool {
        self.game().is_begun() && !self.is_over()
    }

    /// Whether all of the game is on the disk.
    pub(crate) fn is_saved(&self) -> bool {
        self.sitting.file.as_ref().and_then(GameFile::saved_at).is_some()
    }

    /// What has happened since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn act(&mut self, action: &Action) -> Result<(), Refused> {
        let system = self.context().system;
        let event = match action {
            Action::Guess { word, turn } if !moves::is_due(self.record(), word, *turn)? => {
                return Ok(());
            }
            Action::Guess { word, .. } => {
                self.sitting.step(system, |record, time| record.guess(word, time))?;
                Some(Event::Guessed)
            }
            Action::Hint => Some(Event::Hinted(moves::take_help(&mut self.sitting.record)?)),
            Action::GiveUp => self.sitting.step(system, Record::give_up).map(|()| None)?,
            Action::New(wanted) => {
                let plan = self.end_for(wanted)?;
                return self.switch_to(plan).map_err(not_allowed);
            }
        };
        self.save()?;
        self.events.extend(event.into_iter().chain(self.is_over().then_some(Event::Finished)));
        Ok(())
    }

    /// Asks a bot for a move. That is a hint even if it fails, since it may have printed one.
    pub(crate) fn consult(&mut self, bot: &Bot) -> Result<Word> {
        moves::take_help(&mut self.sitting.record)?;
        self.save()?;
        Ok(bot.suggest(self.game(), &self.context().home.catalog.solver(self.game().list()))?)
    }

    /// Gives up a game that is under way, and says what is to follow it.
    pub(crate) fn end_for(&mut self, wanted: &NewGame) -> Result<Plan, Refused> {
        let (system, mut plan) = (self.context().system, self.plan.clone());
        let is_daily = self.record().header().daily.is_some();
        plan.friend = None;
        plan.answers = match (wanted.puzzle(&plan.setup.list)?, plan.answers) {
            (Some(puzzle), _) => Answers::Fixed(puzzle, None),
            (None, Answers::Fixed(..)) if is_daily => Answers::Daily(None),
            (None, Answers::Fixed(..)) => Answers::Random,
            // Whoever went back to finish yesterday's game wants today's next, not more of the past.
            (None, Answers::Daily(_)) if self.sitting.is_timely_daily(system) => {
                Answers::Daily(None)
            }
            (None, answers) => answers,
        };
        if self.is_under_way() {
            // A puzzle that cannot be played must not cost the game.
            self.chooser.check(&plan).map_err(not_allowed)?;
            self.sitting.step(system, Record::give_up)?;
            self.save()?;
            self.events.push(Event::Abandoned(Box::new(self.record().clone())));
        }
        Ok(plan)
    }

    /// Keeps this game for later, and opens the next of `plan`. If there is none, nothing changes.
    pub(crate) fn switch_to(&mut self, mut plan: Plan) -> Result<()> {
        let next = self.chooser.choose(&plan, self.sitting.file.as_ref(), &mut self.events)?;
        self.put_aside();
        plan.friend.take_if(|_| !matches!(plan.answers, Answers::Fixed(..)));
        (self.plan, self.sitting) = (plan, next);
        self.close_if_over();
        Ok(())
    }

    /// Follows `plan` at once, or if the player has guessed, from the next game.
    pub(crate) fn change_plan(&mut self, plan: Plan) -> Result<()> {
        if !self.game().is_begun() {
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
        match self.sitting.save() {
            Ok(()) => {}
            Err(taken @ SaveError::Taken) => {
                let message = format!("{taken}, so that guess was not played");
                self.warn(&message);
                self.make_way();
                return Err(Reason::NotAllowed.because(message));
            }
            Err(error) => self.warn(format!("this game is not being saved: {error}")),
        }
        let copy = self.copy.as_ref().filter(|_| self.game().is_begun());
        if let Some(Err(error)) = copy.map(|copy| copy.update(self.record())) {
            self.warn(error);
        }
        Ok(())
    }

    fn make_way(&mut self) {
        self.sitting.record = Record::new(self.game().restarted(), Header::default());
        self.sitting.file = None;
        let random = self.plan.with(Answers::Random);
        if self.switch_to(self.plan.clone()).or_else(|_| self.switch_to(random)).is_err() {
            self.events.push(Event::Closed);
        }
    }

    /// The last chance to write the game down before another takes its place.
    fn put_aside(&mut self) {
        if !self.game().is_begun() {
            return;
        }
        let copied = self.copy.take().map_or(Ok(()), |copy| copy.finish(self.record()));
        if self.sitting.save().is_err() || copied.is_err() {
            self.unsaved.push(self.record().sealed());
        }
        copied.unwrap_or_else(|error| self.warn(error));
    }

    fn warn(&mut self, text: impl ToString) {
        self.events.push(Event::Warning(text.to_string()));
    }

    /// Ends the session. A game that is on no disk is handed over in the error.
    pub(crate) fn leave(&mut self) -> Result<()> {
        self.put_aside();
        if !self.unsaved.is_empty() {
            bail!(
                "not every game could be saved; to keep one, run `polydle rescore --spoil WORD > FILE` \
                 on its sealed replay:\n{}",
                self.unsaved.join("\n")
            );
        }
        Ok(())
    }

    /// The statistics that this finished game counts towards, if it counts.
    pub(crate) fn tally(&self) -> Option<Tally> {
        let Context { home, system } = self.context();
        let library =
            (!self.sitting.is_repeat && self.is_saved()).then(|| home.library(ScanDepth::Quick));
        library?.tally_of(Keys::of(self.game()), system.now().date())
    }

    /// This game if it is over, or the last one finished if this one has not begun.
    pub(crate) fn last_finished(&self, verb: &str) -> Result<Record> {
        if self.is_over() {
            return Ok(self.record().clone());
        } else if self.is_under_way() {
            bail!("finish this game first, and then you can {verb} it");
        }
        let home = self.context().home;
        let library = home.library(ScanDepth::Quick);
        let last = library.last_finished();
        let last = last.with_context(|| format!("there is no finished game to {verb} yet"))?;
        home.record(last)?.context("the word list of your last game is not here")
    }
}

pub(crate) fn not_allowed(error: anyhow::Error) -> Refused {
    Reason::NotAllowed.because(format!("{error:#}"))
}
