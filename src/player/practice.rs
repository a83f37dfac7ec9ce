//! A position of a finished game, tried again. It is never saved, and never counts.

use anyhow::{Result, ensure};

use super::local_game::{Attempt, LocalGame};
use super::{Answers, Note, Plan, Session};
use crate::catalog::Setup;
use crate::player::home::Home;
use crate::player::home::Settings;
use polydle_core::game::Game;
use polydle_core::replay::{Header, Record};

impl<'a> Session<'a> {
    /// Opens `game` as it stood before the guess of `turn`. Random games of its rules follow.
    pub(crate) fn practice(
        home: Home<'a>,
        settings: &Settings,
        game: &Game,
        turn: usize,
    ) -> Result<Self> {
        let plan = Plan::new(Setup::of(game), Answers::Random, settings);
        Ok(Self::with_game(home, plan, rewound(home, game, turn)?, Note::Practice(turn)))
    }

    /// As [`Session::practice`], in place of this game. The plan goes on afterwards.
    pub(crate) fn retry(&mut self, game: &Game, turn: usize) -> Result<()> {
        self.replace_game(rewound(self.home(), game, turn)?, Note::Practice(turn));
        Ok(())
    }
}

fn rewound<'a>(home: Home<'a>, game: &Game, turn: usize) -> Result<LocalGame<'a>> {
    // Giving up the practice would show the answers of a game that can still be played.
    ensure!(game.outcome().is_some(), "only a finished game can be tried again");
    let (first, last) = (game.rules().prefilled + 1, game.history().len());
    ensure!(first <= last, "this game has no guess to try again");
    ensure!((first..=last).contains(&turn), "the guesses to try again are {first} to {last}");
    let record = Record::new(game.after(turn - 1), Header::default());
    Ok(LocalGame::new(record, None, Attempt::Practice, home.system))
}
