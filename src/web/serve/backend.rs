//! The games of the home folder, each played as a `ServedGame`.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use jiff::ZonedDateTime;
use subtle::ConstantTimeEq;

use super::open_games::{OpenGame, OpenGames};
use crate::catalog::Catalog;
use crate::player::home::{self, Home, Library, ScanDepth, Setting, Settings};
use crate::player::{Answers, Event, GameRequest, NotTaken, ServedGame, Snapshot, not_allowed};
use crate::web::backend::{Backend, Caller, Reviewable};
use crate::web::error::{Error, Result};
use polydle_core::audit::caveats;
use polydle_core::protocol::{Action, Refused};
use polydle_core::replay::seal::GAME_PREFIX;
use polydle_core::replay::{Reader, Record};

pub(crate) struct HomeBackend {
    pub key: String,
    home: Home<'static>,
    games: Mutex<OpenGames>,
    /// The address of the static site that this is, in place of the `site` setting.
    site: Option<String>,
}

impl HomeBackend {
    pub(crate) fn new(catalog: &'static Catalog) -> io::Result<Self> {
        let home = Home::new(catalog);
        let key = home.kept_key("serve")?;
        home.keep_key("serve", &key);
        Ok(Self { key, home, games: Mutex::default(), site: None })
    }

    #[cfg(target_os = "wasi")]
    pub(crate) fn of_site(catalog: &'static Catalog, key: &str, url: &str) -> Self {
        Self {
            key: key.into(),
            home: Home::new(catalog),
            games: Mutex::default(),
            site: Some(url.into()),
        }
    }

    fn games(&self) -> MutexGuard<'_, OpenGames> {
        self.games.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unseal(&self, word: &str) -> Result<Reviewable> {
        let replay = Reader::new(word.as_bytes()).flatten().next();
        let replay = replay.ok_or_else(|| Error::bad_request("this is not a sealed replay"))?;
        let report = self.home.catalog.verifier().verify(replay);
        match &report.record {
            Some(record) => {
                Ok(Reviewable { record: record.clone(), caveats: caveats(&report), is_own: false })
            }
            None => Err(Error::bad_request(format!("this replay is {}", report.verdict))),
        }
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

fn snapshot(open: &OpenGame, events: Vec<Event>, refused: Option<Refused>) -> Snapshot {
    let (record, plan) = (open.game.record().clone(), &open.game.plan);
    let (friend, is_challenge) =
        (plan.friend.clone(), plan.is_borrowed && matches!(plan.answers, Answers::Fixed(..)));
    Snapshot {
        id: open.id.clone(),
        left_behind: open.game.left_behind.filter(|_| !record.game().is_begun()),
        record,
        friend,
        is_challenge,
        place: plan.place.clone(),
        events,
        refused,
        league: None,
    }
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
            ("/make", "Make a puzzle"),
            ("/packs", "Packs"),
            ("/paste", "Paste a chat"),
            ("/assist", "Assist"),
            ("/transfer", "Export and import"),
        ]
    }

    fn start(&self, _: Caller, mut request: GameRequest) -> Result<Snapshot> {
        // A friend's sealed replay is a challenge too, with a game to race.
        let sealed = request.challenge.take_if(|code| code.starts_with(GAME_PREFIX));
        request.friend = sealed.map(|it| self.unseal(&it)).transpose()?.map(|it| it.record.into());
        let plan = request.resolve(self.home, &self.home.usable_settings().0, &[]);
        let plan = plan.map_err(|error| match error.downcast_ref() {
            Some(home::Error::Preview(_)) => Error::forbidden(error),
            _ => Error::bad_request(error),
        })?;
        let mut games = self.games();
        let open = if request.is_from_page { ServedGame::arrive } else { ServedGame::open };
        let (game, events) = open(self.home, plan).map_err(not_allowed)?;
        Ok(snapshot(games.open(game)?, events, None))
    }

    fn start_over(&self, _: Caller, id: &str) -> Result<Snapshot> {
        let (mut games, settings) = (self.games(), self.home.usable_settings().0);
        let next = games.find(self.home, id)?.game.start_over(&settings);
        let (game, events) = next.map_err(not_allowed)?;
        Ok(snapshot(games.open(game)?, events, None))
    }

    fn act(&self, _: Caller, id: &str, action: Option<&Action>) -> Result<Snapshot> {
        let mut games = self.games();
        let open = games.find(self.home, id)?;
        let why_not = match action {
            Some(Action::New(wanted)) => match open.game.next(wanted) {
                // The next game gets an id of its own, so that a stale tab cannot guess in it.
                Ok((next, events)) => {
                    games.take(|open| open.id == id && !open.game.record().game().is_begun());
                    return Ok(snapshot(games.open(next)?, events, None));
                }
                Err(why_not) => why_not,
            },
            _ => match open.game.act(action) {
                Ok(events) => return Ok(snapshot(open, events, None)),
                Err(why_not) => why_not,
            },
        };
        match why_not {
            NotTaken::Refused(refused) => Ok(snapshot(open, Vec::new(), Some(refused))),
            NotTaken::Busy => Err(Error::conflict(why_not)),
            NotTaken::Gone(_) => Err(Error::not_found(why_not)),
            NotTaken::NotSaved(_) => Err(Error::unavailable(why_not)),
        }
    }

    fn challenge(&self, caller: Caller, id: &str) -> Result<String> {
        let record = self.act(caller, id, None)?.record;
        if record.game().outcome().is_none() {
            return Err(Error::conflict("a challenge holds the seed, so finish this game first"));
        }
        Ok(format!(
            "/?challenge={}",
            self.home.catalog.challenge(record.game(), record.clue().as_ref())
        ))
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
        } else if self.home.spoilers().hides(&game.record) {
            return Err(Error::forbidden("this is today's daily, and you have not finished it"));
        }
        Ok(game)
    }

    fn settings(&self, _: Caller) -> Result<Settings> {
        let settings = self.home.usable_settings().0;
        Ok(Settings { site: self.site.clone().unwrap_or(settings.site), ..settings })
    }

    fn store_settings(&self, _: Caller, settings: &Settings, changed: &[Setting]) -> Result<()> {
        self.home.store_settings(settings, changed).map_err(|error| match error {
            home::Error::Write(_) => Error::unavailable(error),
            _ => Error::conflict(error),
        })
    }
}
