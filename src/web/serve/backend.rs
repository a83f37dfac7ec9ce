//! The games of the home folder, played through the same session as at the prompt.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::ZonedDateTime;
use subtle::ConstantTimeEq;

use super::open_games::{OpenGame, OpenGames};
use crate::audit::{Verifier, caveats};
use crate::catalog::{Catalog, Setup};
use crate::game::Game;
use crate::home::{Home, Library, ScanDepth, Setting, Settings};
use crate::protocol::{Action, Refused};
use crate::replay::seal::GAME_PREFIX;
use crate::replay::{self, Reader, Record};
use crate::session::{Answers, Event, Plan, SharedSession, Unavailable, not_allowed, read_date};
use crate::web::backend::{Backend, Caller, GameRequest, Reviewable, Snapshot};
use crate::web::error::{Error, Result};

pub(crate) struct HomeBackend {
    pub key: String,
    home: Home<'static>,
    games: Mutex<OpenGames>,
}

impl From<Unavailable> for Error {
    fn from(why: Unavailable) -> Self {
        match why {
            Unavailable::Busy => Self::conflict(why),
            Unavailable::Gone(_) => Self::not_found(why),
            Unavailable::NotSaved(_) => Self::unavailable(why),
        }
    }
}

impl HomeBackend {
    pub(crate) fn new(catalog: &'static Catalog) -> io::Result<Self> {
        let home = Home::new(catalog);
        Ok(Self { key: home.serve_key()?, home, games: Mutex::default() })
    }

    fn games(&self) -> MutexGuard<'_, OpenGames> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn plan(&self, request: &GameRequest) -> Result<Plan> {
        let (home, today) = (self.home, self.now().date());
        let settings = home.usable_settings().0;
        if let Some(code) = &request.challenge {
            return self.challenge_plan(code, &settings);
        }
        // A file that has gone must not lock the player out.
        let usual = || {
            let default = |_| home.catalog.ruleset(&Settings::default().rules);
            home.catalog.ruleset(&settings.rules).or_else(default).map_err(Error::bad_request)
        };
        let [ruleset, setup] = request.setups(home.catalog, usual)?;
        let date = request.date.as_ref().map(|date| read_date(date, today)).transpose();
        let answers = match request.puzzle.puzzle(&setup.list)? {
            Some(puzzle) => {
                let game = Game::new(setup.rules.clone(), setup.list.clone(), puzzle.clone());
                game.map(|_| Answers::Fixed(puzzle, None)).map_err(Error::bad_request)?
            }
            None if request.is_daily() && setup.rules.adversary => {
                return Err(Error::bad_request("an adversary has no daily"));
            }
            None if request.is_daily() => Answers::daily(date.map_err(Error::bad_request)?, today),
            None if request.as_usual => Answers::by_default(settings.mode, &setup.rules),
            None => Answers::Random,
        };
        let mut plan = Plan { setup, ..Plan::new(ruleset, answers, &settings) };
        plan.set_hard(request.hard.unwrap_or(settings.hard));
        Ok(plan)
    }

    /// A challenge, or a friend's sealed replay to race.
    fn challenge_plan(&self, code: &str, settings: &Settings) -> Result<Plan> {
        let friend = code.starts_with(GAME_PREFIX).then(|| self.unseal(code)).transpose()?;
        let friend = friend.map(|friend| Arc::new(friend.record));
        let guard = self.home.guard();
        friend.iter().try_for_each(|friend| guard.allow_race(friend)).map_err(Error::forbidden)?;
        let game = match &friend {
            Some(friend) => friend.game().clone(),
            None => {
                Verifier::new(self.home.catalog).open_challenge(code).map_err(Error::bad_request)?
            }
        };
        let claim = friend.as_ref().and_then(|friend| friend.header().daily.clone());
        let answers = Answers::Fixed(game.puzzle().clone(), claim);
        Ok(Plan { friend, ..Plan::new(Setup::of(&game), answers, settings) })
    }

    fn unseal(&self, word: &str) -> Result<Reviewable> {
        let replay = Reader::new(word.as_bytes()).flatten().next();
        let replay = replay.ok_or_else(|| Error::bad_request("this is not a sealed replay"))?;
        let report = Verifier::new(self.home.catalog).verify(replay);
        match &report.record {
            Some(record) => {
                Ok(Reviewable { record: record.clone(), caveats: caveats(&report), is_own: false })
            }
            None => Err(Error::bad_request(format!("this replay is {}", report.verdict))),
        }
    }

    fn open(&self, games: &mut OpenGames, plan: Plan) -> Result<Snapshot> {
        let (session, events) = SharedSession::start(self.home, plan).map_err(not_allowed)?;
        Ok(snapshot(games.open(session)?, events, None))
    }

    fn own_record(&self, id: &str) -> Result<Record> {
        if let Ok(game) = self.act(Caller::Owner, id, None) {
            return Ok(game.record);
        }
        let home = self.home;
        let library = home.library(ScanDepth::Quick);
        let game = library.with_key(id).ok_or_else(|| Error::not_found("there is no such game"))?;
        let record = home.record(game).map_err(Error::not_found)?;
        record.ok_or_else(|| Error::not_found("the word list of this game is not installed"))
    }
}

fn snapshot(game: &OpenGame, events: Vec<Event>, refused: Option<Refused>) -> Snapshot {
    let session = game.session.get();
    let (record, friend) = (session.record().clone(), session.plan().friend.clone());
    Snapshot { id: game.id.clone(), record, friend, events, refused, league: None }
}

impl Backend for HomeBackend {
    fn tag(&self) -> String {
        blake3::hash(self.key.as_bytes()).to_hex()[..8].to_owned()
    }

    fn now(&self) -> ZonedDateTime {
        self.home.system.now()
    }

    fn identify(&self, key: &str) -> Result<Option<Caller>> {
        Ok(bool::from(key.as_bytes().ct_eq(self.key.as_bytes())).then_some(Caller::Owner))
    }

    fn menu(&self, _: Caller) -> Vec<(&'static str, &'static str)> {
        vec![
            ("/", "Play"),
            ("/past", "Past games"),
            ("/coach", "Coach"),
            ("/paste", "Paste a chat"),
            ("/assist", "Assist"),
        ]
    }

    fn start(&self, _: Caller, request: &GameRequest) -> Result<Snapshot> {
        let plan = self.plan(request)?;
        self.open(&mut self.games(), plan)
    }

    fn act(&self, _: Caller, id: &str, action: Option<&Action>) -> Result<Snapshot> {
        let mut games = self.games();
        let game = games.find(id)?;
        let Some(Action::New(wanted)) = action else {
            let (taken, events) =
                game.session.with(|it| action.map_or(Ok(()), |action| it.act(action)))?;
            return Ok(snapshot(game, events, taken.err()));
        };
        // The next game gets an id of its own, so that a stale tab cannot guess in it.
        let plan = game.session.with(|session| session.end_for(wanted))?.0;
        let next = plan.and_then(|plan| SharedSession::start(self.home, plan).map_err(not_allowed));
        match next {
            Ok((session, events)) => {
                games.take(|game| game.id == id && !game.session.get().game().is_begun());
                Ok(snapshot(games.open(session)?, events, None))
            }
            Err(refused) => Ok(snapshot(game, Vec::new(), Some(refused))),
        }
    }

    fn challenge(&self, caller: Caller, id: &str) -> Result<String> {
        let record = self.act(caller, id, None)?.record;
        if record.game().outcome().is_none() {
            return Err(Error::conflict("a challenge holds the seed, so finish this game first"));
        }
        Ok(format!("/?challenge={}", replay::challenge(record.game())))
    }

    fn library(&self, _: Caller) -> Result<Library> {
        Ok(self.home.library(ScanDepth::Thorough))
    }

    fn reviewable(&self, _: Caller, id: &str) -> Result<Reviewable> {
        let game = match id.starts_with(GAME_PREFIX) {
            true => self.unseal(id)?,
            false => Reviewable { record: self.own_record(id)?, caveats: Vec::new(), is_own: true },
        };
        if game.is_own && game.record.game().outcome().is_none() {
            return Err(Error::conflict("finish this game first, and then you can review it"));
        } else if self.home.guard().hides(&game.record) {
            return Err(Error::forbidden("this is today's daily, and you have not finished it"));
        }
        Ok(game)
    }

    fn settings(&self, _: Caller) -> Result<Settings> {
        Ok(self.home.usable_settings().0)
    }

    fn store_setting(&self, _: Caller, settings: &Settings, setting: Setting) -> Result<()> {
        self.home.store_setting(settings, setting).map_err(|error| match error {
            crate::home::Error::Write(_) => Error::unavailable(error),
            _ => Error::conflict(error),
        })
    }
}
