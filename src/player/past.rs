//! The games that a session's player has finished: looking at them, and trying them again.

use anyhow::{Context as _, Result, bail, ensure};

use super::choose::Chooser;
use super::home::{Home, Keys, Library, ScanDepth, Settings, Summary, Tally};
use super::session::{ActiveGame, Session};
use super::step::{Attempt, LocalGame};
use super::{Answers, Event, Note, Plan, next_daily_note};
use crate::catalog::Setup;
use polydle_core::game::Game;
use polydle_core::replay::{Header, Record};

impl<'a> Session<'a> {
    /// The games at home, and those that could not be saved there.
    pub fn library(&self, depth: ScanDepth) -> Library {
        self.chooser.library(self.game.local(), depth)
    }

    /// The record of a game of [`Session::library`].
    pub fn record_of(&self, game: &Summary) -> Result<Record> {
        self.chooser.record(self.game.local(), game)
    }

    /// The statistics that this finished game counts towards, if it counts.
    pub fn tally(&self) -> Option<Tally> {
        let (home, system) = (self.home(), self.home().system);
        let is_repeat = self.attempt() == Attempt::Repeat;
        let library = (!is_repeat && self.is_saved()).then(|| home.library(ScanDepth::Quick));
        library?.tally_of(Keys::of(self.known_record()?.game()), system.now().date())
    }

    /// This game if it is over, or the last one finished if this one has not begun.
    pub fn last_finished(&self, verb: &str) -> Result<Record> {
        if let Some(record) = self.finished() {
            return Ok(record.clone());
        } else if self.is_under_way() {
            bail!("finish this game first, and then you can {verb} it");
        }
        let library = self.library(ScanDepth::Quick);
        let last = library.last_finished();
        self.record_of(last.with_context(|| format!("there is no finished game to {verb} yet"))?)
    }

    /// Shows today's daily in place of an extra game that has just been opened.
    pub fn revisit_todays_daily(&mut self) {
        let Some(extra) = self.game.local() else { return };
        let Some(first) = self.chooser.finished_daily(&self.plan, &extra.record) else { return };
        self.game = ActiveGame::Local(first);
        self.events.retain(|event| !matches!(event, Event::Opened(_)));
        self.events.extend([Event::Opened(vec![Note::DailyDone]), Event::Finished]);
    }

    /// A referee has a clock of its own, so this is only for a daily at home.
    pub fn next_daily_note(&self) -> Option<String> {
        next_daily_note(self.game.local().and(self.daily())?, &self.home().system.now())
    }

    /// Opens `game` as it stood before the guess of `turn`. Random games of its rules follow.
    pub fn practice(home: Home<'a>, settings: &Settings, game: &Game, turn: usize) -> Result<Self> {
        let plan = Plan::new(Setup::of(game), Answers::Random, settings);
        let events = vec![Event::Opened(vec![Note::Practice(turn)])];
        let (chooser, game) = (Chooser::new(home), rewound(home, game, turn)?);
        Ok(Self { chooser, plan, game, copy: None, unwritten: Vec::new(), events })
    }

    /// As [`Session::practice`], in place of this game. The plan goes on afterwards.
    pub fn retry(&mut self, game: &Game, turn: usize) -> Result<()> {
        let practice = rewound(self.home(), game, turn)?;
        self.put_aside();
        (self.game, self.plan.friend) = (practice, None);
        self.events.push(Event::Opened(vec![Note::Practice(turn)]));
        Ok(())
    }
}

/// A position to practise on. It is never saved, and never counts.
fn rewound<'a>(home: Home<'a>, game: &Game, turn: usize) -> Result<ActiveGame<'a>> {
    // Giving up the practice would show the answers of a game that can still be played.
    ensure!(game.outcome().is_some(), "only a finished game can be tried again");
    let (first, last) = (game.rules().prefilled + 1, game.history().len());
    ensure!(first <= last, "this game has no guess to try again");
    ensure!((first..=last).contains(&turn), "the guesses to try again are {first} to {last}");
    let record = Record::new(game.after(turn - 1), Header::default());
    Ok(ActiveGame::Local(LocalGame::new(home, record, None, Attempt::Practice)))
}
