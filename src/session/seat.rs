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
}

impl Seat for Sitting {
    fn open(
        chooser: &mut Chooser,
        plan: &mut Plan,
        current: Option<&Self>,
        events: &mut Vec<Event>,
    ) -> Result<Self> {
        chooser.choose(plan, current.and_then(|sitting| sitting.file.as_ref()), events)
    }

    fn place(&self) -> Place<&Sitting, &LeagueGame> {
        Place::Home(self)
    }

    fn place_mut(&mut self) -> Place<&mut Sitting, &mut LeagueGame> {
        Place::Home(self)
    }
}

impl Seat for Place {
    fn open(
        chooser: &mut Chooser,
        plan: &mut Plan,
        current: Option<&Self>,
        events: &mut Vec<Event>,
    ) -> Result<Self> {
        let home = chooser.context.home;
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
}
