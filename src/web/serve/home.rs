//! The games of the home folder: playing them, and exporting and importing them.

use std::io;

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use jiff::ZonedDateTime;
use maud::html;
use parking_lot::Mutex;
use subtle::ConstantTimeEq;

use crate::catalog::Catalog;
use crate::player::home::{self, Home, Imported, Library, ScanDepth, Setting, Settings};
use crate::player::{GameRequest, ServedGames, Snapshot};
use crate::web::access::{KeyLink, Peer};
use crate::web::body::Files;
use crate::web::views::{self, Page, shell};
use crate::web::{Backend, Body, Caller, Error, Query, Result, Reviewable, Shared, Visit};
use polydle_core::audit::caveats;
use polydle_core::protocol::Action;
use polydle_core::replay::seal::GAME_PREFIX;
use polydle_core::replay::{Reader, Record};
use polydle_core::text::count;

/// Of an import.
const MAX_KIB: usize = 32 * 1024;

pub(crate) struct HomeBackend {
    pub key: String,
    home: Home<'static>,
    games: Mutex<ServedGames<'static>>,
    /// The address of the static site that this is, in place of the `site` setting.
    site: Option<String>,
}

impl HomeBackend {
    pub fn new(catalog: &'static Catalog) -> io::Result<Self> {
        let home = Home::new(catalog);
        let key = home.kept_key("serve")?;
        home.keep_key("serve", &key);
        Ok(Self { key, home, games: ServedGames::new(home).into(), site: None })
    }

    #[cfg(target_os = "wasi")]
    pub fn of_site(catalog: &'static Catalog, key: &str, url: &str) -> Self {
        let (home, site) = (Home::new(catalog), Some(url.into()));
        Self { key: key.into(), home, games: ServedGames::new(home).into(), site }
    }

    fn unseal(&self, word: &str) -> Result<Reviewable> {
        let replay = Reader::new(word.as_bytes()).flatten().next();
        let replay = replay.ok_or_else(|| Error::bad_request("this is not a sealed replay"))?;
        let report = self.home.catalog.verifier().verify(replay);
        let refusal = || Error::bad_request(format!("this replay is {}", report.verdict));
        let record = report.record.clone().ok_or_else(refusal)?;
        Ok(Reviewable { record, caveats: caveats(&report), is_own: false })
    }

    fn own_record(&self, id: &str) -> Result<Record> {
        if let Ok(game) = self.games.lock().act(id, None) {
            return Ok(game.record);
        }
        let library = self.home.library(ScanDepth::Quick);
        let game = library.with_key(id).ok_or_else(|| Error::missing("game"))?;
        self.home.record(game).map_err(Error::not_found)
    }
}

impl Backend for HomeBackend {
    fn now(&self) -> ZonedDateTime {
        self.home.system.now()
    }

    fn identify(&self, key: &str) -> Result<Option<Caller>> {
        Ok(bool::from(key.as_bytes().ct_eq(self.key.as_bytes())).then_some(Caller::Owner))
    }

    fn start(&self, _: Caller, mut request: GameRequest) -> Result<Snapshot> {
        // A friend's sealed replay is a challenge too, with a game to race.
        let sealed = request.challenge.take_if(|code| code.starts_with(GAME_PREFIX));
        request.friend = sealed.map(|it| self.unseal(&it)).transpose()?.map(|it| it.record.into());
        let plan = request.resolve(self.home, &self.home.usable_settings().0, &[]);
        let plan = plan.map_err(|error| match error.downcast_ref() {
            Some(home::Error::Spoiler(_)) => Error::forbidden(error),
            _ => Error::bad_request(error),
        })?;
        self.games.lock().start(plan, request.is_from_page)
    }

    fn start_over(&self, _: Caller, id: &str) -> Result<Snapshot> {
        self.games.lock().start_over(id, &self.home.usable_settings().0)
    }

    fn act(&self, _: Caller, id: &str, action: Option<&Action>) -> Result<Snapshot> {
        self.games.lock().act(id, action)
    }

    fn challenge(&self, caller: Caller, id: &str) -> Result<String> {
        let record = self.act(caller, id, None)?.record;
        if record.game().outcome().is_none() {
            return Err(Error::conflict("a challenge holds the seed, so finish this game first"));
        }
        let challenge = self.home.catalog.challenge(record.game(), record.clue().as_ref());
        Ok(format!("/?challenge={challenge}"))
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
        self.home.store_settings(settings, changed).map_err(|error| {
            if error.is::<io::Error>() { Error::unavailable(error) } else { Error::conflict(error) }
        })
    }
}

/// The game's page, or with a key the link that lets a browser in.
pub(crate) async fn front_page(
    State(app): State<Shared>,
    (visit, peer): (Result<Visit>, Peer),
    Query(link): Query<KeyLink>,
) -> Result<Response> {
    let Some(key) = link.key else { return Ok(shell::game(visit?.caller.menu()).into_response()) };
    app.holder_of(&key, peer)?;
    // The key leaves the address bar, and with it the history and any screenshot.
    Ok((app.set_cookie(&app.cookie, &key), Redirect::to("/")).into_response())
}

pub(crate) fn transfer_page(visit: &Visit, (): ()) -> Result<Page> {
    visit.page("Export and import", html! {
        section .card .stack {
            h2 { "Export" }
            p { "One zip has all of your games. Import it on another device, or unzip it in polydle's home folder." }
            div .actions {
                a .button .primary href="/api/export" download={ "polydle-" (visit.app.backend.now().date()) ".zip" } { "Export my games" }
            }
        }
        form .card .stack data-upload="/api/import" data-into="#imported" data-limit=(MAX_KIB * 1024)
            data-too-large={ "The limit here is " (MAX_KIB / 1024) " MiB. Import the games in parts." } {
            h2 { "Import" }
            label .stack {
                "An export, a zip of a home folder, or replay files. They are added to the games that are here."
                input type="file" multiple;
            }
            p .bad role="alert" {}
            div #imported role="status" {}
        }
    })
}

pub(crate) fn export(visit: &Visit, (): ()) -> Result<Response> {
    let zip = visit.home().export().map_err(Error::unavailable)?;
    Ok(([(header::CONTENT_TYPE, "application/zip")], zip).into_response())
}

pub(crate) fn import(visit: &Visit, (files, body): (Query<Files>, Body<MAX_KIB>)) -> Result<Page> {
    let mut imported = Imported::default();
    for (name, bytes) in files.0.split(&body.0) {
        visit.home().import(name, bytes, &mut imported).map_err(Error::bad_request)?;
    }
    Ok(views::html(html! {
        p { "Added " (count(imported.added, "file", "files")) "." @if imported.known > 0 { " Already here: " (imported.known) "." } }
        @for path in &imported.differing { p .aside { (path.display()) " is here with other contents, which were kept." } }
    }))
}
