//! Where a session's game is kept: at home, or by a league's referee.

use anyhow::Result;

use super::choose::Chooser;
use super::league_game::LeagueGame;
use super::sitting::Sitting;
use super::{Event, Plan, league};

pub(crate) enum Place<H = Sitting, L = LeagueGame> {
    Home(H),
    League(L),
}

/// What a session can hold. One that holds only a [`Sitting`] always has a record, answers and
/// all; one that holds a [`Place`] may have no more than the player sees.
pub(crate) trait Seat: Sized {
    /// The next game of `plan`, to follow `current`.
    fn open(
        chooser: &mut Chooser,
        plan: &mut Plan,
        current: Option<&Self>,
        events: &mut Vec<Event>,
    ) -> Result<Self>;

    fn place(&self) -> Place<&Sitting, &LeagueGame>;

    fn place_mut(&mut self) -> Place<&mut Sitting, &mut LeagueGame>;

    fn at_home(&self) -> Option<&Sitting> {
        if let Place::Home(sitting) = self.place() { Some(sitting) } else { None }
    }

    fn into_sitting(self) -> Option<Sitting>;
}

impl Seat for Sitting {
    fn open(
        chooser: &mut Chooser,
        plan: &mut Plan,
        current: Option<&Self>,
        events: &mut Vec<Event>,
    ) -> Result<Self> {
        chooser.choose(plan, current, events)
    }

    fn place(&self) -> Place<&Sitting, &LeagueGame> {
        Place::Home(self)
    }

    fn place_mut(&mut self) -> Place<&mut Sitting, &mut LeagueGame> {
        Place::Home(self)
    }

    fn into_sitting(self) -> Option<Sitting> {
        Some(self)
    }
}

impl Seat for Place {
    fn open(
        chooser: &mut Chooser,
        plan: &mut Plan,
        current: Option<&Self>,
        events: &mut Vec<Event>,
    ) -> Result<Self> {
        let home = chooser.home;
        let (sitting, id) = match current {
            Some(Self::Home(sitting)) => (Some(sitting), None),
            Some(Self::League(game)) => (None, Some(&game.id)),
            None => (None, None),
        };
        match plan.joined_league(home).cloned() {
            Some(name) => league::open(home, &name, plan, id, events).map(Self::League),
            None => Sitting::open(chooser, plan, sitting, events).map(Self::Home),
        }
    }

    fn place(&self) -> Place<&Sitting, &LeagueGame> {
        match self {
            Self::Home(sitting) => Place::Home(sitting),
            Self::League(game) => Place::League(game),
        }
    }

    fn place_mut(&mut self) -> Place<&mut Sitting, &mut LeagueGame> {
        match self {
            Self::Home(sitting) => Place::Home(sitting),
            Self::League(game) => Place::League(game),
        }
    }

    fn into_sitting(self) -> Option<Sitting> {
        if let Self::Home(sitting) = self { Some(sitting) } else { None }
    }
}
