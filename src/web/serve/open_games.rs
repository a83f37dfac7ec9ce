//! The games that the server has given an id.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::home::Keys;
use crate::session::{Answers, SharedSession};
use crate::web::app::random_token;
use crate::web::error::{Error, Result};

/// Past this the least recently used loses its id. Its file stays, so it can be resumed.
const MAX_OPEN: usize = 128;
/// A game with no guess is handed out again for this long. After that its clock would be wrong.
const FRESH_FOR: Duration = Duration::from_secs(600);

pub(super) struct OpenGame {
    pub id: String,
    pub session: SharedSession<'static>,
    opened: Instant,
}

/// The most recently used first.
#[derive(Default)]
pub(super) struct OpenGames(VecDeque<OpenGame>);

impl OpenGames {
    pub fn find(&mut self, id: &str) -> Result<&mut OpenGame> {
        let game = self.take(|game| game.id == id);
        Ok(self.add(game.ok_or_else(|| Error::not_found("there is no such game"))?))
    }

    pub fn take(&mut self, is_wanted: impl FnMut(&OpenGame) -> bool) -> Option<OpenGame> {
        self.0.remove(self.0.iter().position(is_wanted)?)
    }

    /// Gives a session an id: the one that its game has already, if any.
    pub fn open(&mut self, session: SharedSession<'static>) -> Result<&mut OpenGame> {
        let (opened, new) = (Instant::now(), session.get());
        let game = match self.take(|game| game.is_same_as(&session)) {
            // A daily is opened afresh: the name that its file was to have may be taken by now.
            Some(old) if !new.game().is_begun() && new.record().header().daily.is_none() => old,
            Some(old) => OpenGame { id: old.id, session, opened },
            None => OpenGame { id: random_token()?, session, opened },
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
    fn is_same_as(&self, other: &SharedSession) -> bool {
        let (old, new) = (self.session.get(), other.get());
        let is_same_puzzle = Keys::are_alike(old.game(), new.game());
        if new.game().is_begun() {
            return is_same_puzzle && self.session.path() == other.path();
        }
        let are_random = [old, new].iter().all(|it| it.plan().answers == Answers::Random);
        !old.game().is_begun()
            && (self.opened.elapsed() < FRESH_FOR || old.record().hints() > 0)
            && (is_same_puzzle || are_random)
            && old.game().rules() == new.game().rules()
            && old.game().list().fingerprint() == new.game().list().fingerprint()
            && old.record().header().player == new.record().header().player
            && old.plan().friend.is_none()
            && new.plan().friend.is_none()
    }
}
