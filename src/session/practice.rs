//! A position of a finished game, tried again. It is never saved, and never counts.

use anyhow::{Result, ensure};

use super::seat::Place;
use super::sitting::Sitting;
use super::{Answers, AnySession, Note, Plan};
use crate::catalog::Setup;
use crate::game::Game;
use crate::home::Home;
use crate::home::Settings;
use crate::replay::{Header, Record};

impl<'a> AnySession<'a> {
    /// Opens `game` as it stood before the guess of `turn`. Random games of its rules follow.
    pub(crate) fn practice(
        home: Home<'a>,
        settings: &Settings,
        game: &Game,
        turn: usize,
    ) -> Result<Self> {
        let plan = Plan::new(Setup::of(game), Answers::Random, settings);
        Ok(Self::seated(home, plan, seat(home, game, turn)?, vec![Note::Practice(turn)]))
    }

    /// As [`AnySession::practice`], in place of this game. The plan goes on afterwards.
    pub(crate) fn retry(&mut self, game: &Game, turn: usize) -> Result<()> {
        self.reseat(seat(self.home(), game, turn)?, vec![Note::Practice(turn)]);
        Ok(())
    }
}

fn seat(home: Home, game: &Game, turn: usize) -> Result<Place> {
    // Giving up the practice would show the answers of a game that can still be played.
    ensure!(game.outcome().is_some(), "only a finished game can be tried again");
    let (first, last) = (game.rules().prefilled + 1, game.history().len());
    ensure!(first <= last, "this game has no guess to try again");
    ensure!((first..=last).contains(&turn), "the guesses to try again are {first} to {last}");
    let record = Record::new(game.after(turn - 1), Header::default());
    let mut sitting = Sitting::new(record, None, true, home.system);
    sitting.is_practice = true;
    Ok(Place::Home(sitting))
}
