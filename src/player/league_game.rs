//! A game that a league's referee keeps. Until it is over, only what the player sees is here.

use std::sync::Arc;

use super::step::is_played_already;
use super::{Event, NO_LEAGUE_HINTS, Note};
use crate::player::client::{Client, ClientError, GameId, GameReply};
use crate::player::home::Home;
use polydle_core::audit::Verdict;
use polydle_core::game::{Daily, Outcome, Refusal, View};
use polydle_core::protocol::{Action, Reason, Refused};
use polydle_core::replay::{Reader, Record, RefereeKey};
use polydle_core::text::Name;
use polydle_core::words::WordList;

/// A league's referee, as one of its members knows it.
pub(super) struct Referee {
    pub client: Client,
    pub key: RefereeKey,
    pub league: Name,
}

pub(crate) struct LeagueGame {
    referee: Referee,
    pub(super) id: GameId,
    pub daily: Daily,
    /// Whether it is of an earlier day, so that today's is still to come.
    pub is_overdue: bool,
    pub(super) view: View,
    pub(super) ending: Option<Ending>,
}

pub(super) struct Ending {
    pub record: Record,
    pub link: Option<String>,
    pub is_kept: bool,
}

impl LeagueGame {
    pub(super) fn new(
        referee: Referee,
        list: &Arc<WordList>,
        reply: &GameReply,
        home: Home,
        events: &mut Vec<Event>,
    ) -> Result<Self, ClientError> {
        let (view, ending) = referee.read(reply, list, home, events)?;
        let daily =
            Daily { date: reply.league.date, game: 1, league: Some(referee.league.clone()) };
        Ok(Self { referee, id: reply.id.clone(), daily, is_overdue: false, view, ending })
    }

    /// The game, once it is over.
    pub(super) fn record(&self) -> Option<&Record> {
        self.ending.as_ref().map(|ending| &ending.record)
    }

    /// The referee's short link to the finished game.
    pub fn link(&self) -> Option<&str> {
        self.ending.as_ref()?.link.as_deref()
    }

    /// Has the referee apply an action.
    pub(super) fn act(
        &mut self,
        action: &Action,
        home: Home,
        events: &mut Vec<Event>,
    ) -> Result<(), Refused> {
        match action {
            Action::Guess { word, turn } => self.guess(word, *turn, home, events),
            Action::Hint => Err(Reason::NotAllowed.because(NO_LEAGUE_HINTS)),
            Action::GiveUp | Action::New(_) => self.give_up(home, events),
        }
    }

    fn guess(
        &mut self,
        word: &str,
        turn: Option<usize>,
        home: Home,
        events: &mut Vec<Event>,
    ) -> Result<(), Refused> {
        if let Some(record) = self.record() {
            return is_played_already(record, word, turn)?
                .then_some(())
                .ok_or(Refusal::GameOver.into());
        }
        let list = self.view.list();
        let word = list.text(list.find(word).map_err(Refusal::from)?).to_owned();
        let turn = turn.or(Some(self.view.history().len() + 1));
        self.send(&Action::Guess { word, turn }, home, events)
    }

    fn give_up(&mut self, home: Home, events: &mut Vec<Event>) -> Result<(), Refused> {
        if self.ending.is_some() {
            return Err(Refusal::GameOver.into());
        }
        let sent = self.send(&Action::GiveUp, home, events);
        // A request that had to be repeated finds the game over.
        let is_given_up =
            self.record().is_some_and(|it| it.game().outcome() == Some(Outcome::GaveUp));
        if is_given_up { Ok(()) } else { sent }
    }

    /// Even a refusal tells how the game stands, which a browser or a lost reply may have changed.
    fn send(
        &mut self,
        action: &Action,
        home: Home,
        events: &mut Vec<Event>,
    ) -> Result<(), Refused> {
        let reply = self.referee.client.act(&self.id, action).map_err(unanswered)?;
        let read = self.referee.read(&reply, self.view.list(), home, events);
        let before = self.view.history().to_vec();
        (self.view, self.ending) = read.map_err(unanswered)?;

        let is_guess = matches!(action, Action::Guess { .. }) && reply.refused.is_none();
        match self.view.history().strip_prefix(before.as_slice()) {
            Some([]) => {}
            Some([_]) if is_guess => events.push(Event::Guessed),
            _ => events.push(Event::Opened(vec![Note::MovedOn])),
        }
        events.extend(self.ending.is_some().then_some(Event::Finished));
        reply.refused.map_or(Ok(()), Err)
    }
}

impl Referee {
    /// What the player sees. A game that is over is checked, and kept at home.
    fn read(
        &self,
        reply: &GameReply,
        list: &Arc<WordList>,
        home: Home,
        events: &mut Vec<Event>,
    ) -> Result<(View, Option<Ending>), ClientError> {
        if reply.game.outcome.is_none() {
            let view = reply.game.view(list);
            return Ok((view.ok_or_else(|| self.client.garbled("its boards make no game"))?, None));
        }
        let text = reply.replay.as_deref().unwrap_or_default();
        let mut verifier = home.catalog.verifier().with_list(list.clone());
        let report = Reader::new(text.as_bytes()).flatten().next().map(|it| verifier.verify(it));
        let report = report.filter(|report| report.verdict == Verdict::Valid);
        let record = report.as_ref().and_then(|report| report.record.clone()).filter(|record| {
            record.game().list().fingerprint() == list.fingerprint() && reply.game.is_of(record)
        });
        let Some((report, record)) = report.zip(record) else {
            return Err(self.client.garbled("the game is over, but has no true replay"));
        };
        let kept = home.keep_signed(&report, self.key);
        if let Err(error) = &kept {
            events.push(Event::Warning(format!("this game's replay is not kept at home: {error}")));
        }
        let is_kept = kept.is_ok() && !home.is_read_only;
        Ok((record.game().view(), Some(Ending { record, link: reply.link.clone(), is_kept })))
    }
}

fn unanswered(error: ClientError) -> Refused {
    if error.is_passing() {
        Reason::Unavailable.because(format!("{error}. Nothing is lost: try that again later."))
    } else {
        Reason::NotAllowed.because(error)
    }
}
