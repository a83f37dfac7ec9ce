//! The games that the server has given an id.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::player::home::{Home, Keys, ScanDepth};
use crate::player::{Answers, ServedGame};
use crate::web::app::random_token;
use crate::web::error::{Error, Result};

/// Past this the least recently used loses its id. Its file stays, so it can be resumed.
const MAX_OPEN: usize = 128;
/// A game with no guess is handed out again for this long. After that its start would be wrong.
const FRESH_FOR: Duration = Duration::from_secs(600);

pub(super) struct OpenGame {
    pub id: String,
    pub game: ServedGame<'static>,
    opened: Instant,
}

/// The most recently used first.
#[derive(Default)]
pub(super) struct OpenGames(VecDeque<OpenGame>);

impl OpenGames {
    /// An id starts with its game's tag, so a finished game is found after a restart too.
    pub fn find(&mut self, home: Home<'static>, id: &str) -> Result<&mut OpenGame> {
        let game = self.take(|game| game.id == id).or_else(|| {
            let record = home.record(home.library(ScanDepth::Quick).with_tag(id)?).ok()??;
            let game = ServedGame::revisit(home, record);
            Some(OpenGame { id: id.to_owned(), game, opened: Instant::now() })
        });
        Ok(self.add(game.ok_or_else(|| Error::not_found("there is no such game"))?))
    }

    pub fn take(&mut self, is_wanted: impl FnMut(&OpenGame) -> bool) -> Option<OpenGame> {
        self.0.remove(self.0.iter().position(is_wanted)?)
    }

    /// Gives a game an id: the one that it has already, if any.
    pub fn open(&mut self, game: ServedGame<'static>) -> Result<&mut OpenGame> {
        let (opened, new) = (Instant::now(), game.record());
        let game = match self.take(|open| open.is_same_as(&game)) {
            // A daily is opened afresh: the name that its file was to have may be taken by now.
            Some(old) if !new.game().is_begun() && new.header().daily.is_none() => old,
            Some(old) => OpenGame { id: old.id, game, opened },
            None => {
                let started = new.header().started.filter(|_| new.header().daily.is_none());
                let tag = Keys::of(new.game()).tag(started.map(|it| it.as_second()));
                OpenGame { id: tag + &random_token()?[..16], game, opened }
            }
        };
        Ok(self.add(game))
    }

    fn add(&mut self, game: OpenGame) -> &mut OpenGame {
        self.0.truncate(MAX_OPEN - 1);
        self.0.push_front(game);
        &mut self.0[0]
    }
}

impl OpenGame {
    fn is_same_as(&self, other: &ServedGame) -> bool {
        let (old, new) = (self.game.record(), other.record());
        let is_same_puzzle = Keys::are_alike(old.game(), new.game());
        if new.game().is_begun() {
            return is_same_puzzle && self.game.path() == other.path();
        }
        let plans = [&self.game.plan, &other.plan];
        let are_random = plans.iter().all(|it| it.answers == Answers::Random);
        !old.game().is_begun()
            && (self.opened.elapsed() < FRESH_FOR || old.hints() > 0)
            && (is_same_puzzle || are_random)
            && old.game().rules() == new.game().rules()
            && old.game().list().fingerprint() == new.game().list().fingerprint()
            && old.header().player == new.header().player
            && old.clue() == new.clue()
            && plans[0].note == plans[1].note
            && plans.iter().all(|it| it.friend.is_none())
            && plans[0].is_borrowed == plans[1].is_borrowed
    }
}
