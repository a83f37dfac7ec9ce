//! A league that keeps its seeds secret: members, one attempt a day, signed replays and tables.
//!
//! Everything is in one SQLite file. A game is stored as its replay, and each action reads that
//! back through the verifier, so nothing but the file has to survive.

mod challenges;
mod database;
mod days;
mod folder;
mod games;
mod members;
mod rulesets;
mod stored_game;
mod tables;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use anyhow::Context as _;
use data_encoding::BASE32_NOPAD;
use ed25519_dalek::SigningKey;
use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use serde::Serialize;

use crate::catalog::{Catalog, Setup, name_after};
use crate::player::error::{Error, Result};
use crate::player::home::System;
use database::{Database, Db};
use polydle_core::replay::RefereeKey;
use polydle_core::text::{Name, excerpt};
use rulesets::Source;

pub use super::{PlayerId, Role};
pub use challenges::Challenge;
pub use folder::{back_up, restore};
pub use members::Member;
pub use tables::{Span, Table, Viewer};

pub struct Referee<'a> {
    pub name: Name,
    /// The first is the default.
    pub rulesets: Vec<Setup>,
    pub key: RefereeKey,
    /// Whether this run made the league.
    pub is_new: bool,
    pub catalog: &'a Catalog,
    system: &'a dyn System,
    zone: TimeZone,
    secret: Secret,
    signer: SigningKey,
    database: Database,
    player_locks: Mutex<HashMap<PlayerId, Arc<Mutex<()>>>>,
    _lock: File,
}

/// What a new league is made from. One that exists keeps what it has.
#[derive(Default)]
pub struct NewLeague {
    pub name: Option<Name>,
    /// Names or paths.
    pub rules: Vec<String>,
    pub timezone: Option<String>,
}

/// The keys that are derived from the secret, and so are stored nowhere.
#[derive(Serialize)]
pub struct Links {
    pub url: String,
    pub organiser: String,
    /// None while it is closed.
    pub invite: Option<String>,
}

impl<'a> Referee<'a> {
    /// Makes the league if there is none. `warn` is told of each option that an old one ignores.
    pub fn open(
        folder: &Path,
        options: &NewLeague,
        (catalog, system): (&'a Catalog, &'a dyn System),
        mut warn: impl FnMut(String),
    ) -> anyhow::Result<Self> {
        // A mistake in a flag must leave no half-made league behind.
        let find = |typed: &String| Source::find(catalog, typed);
        let sources = options.rules.iter().map(find).collect::<anyhow::Result<Vec<_>>>()?;
        let asked_zone = options.timezone.as_deref().map(time_zone).transpose()?;

        let (lock, path) = (folder::claim(folder)?, folder::database(folder));
        let is_new = !folder::has_league(folder);
        if is_new {
            create(folder, options, &sources, (catalog, system))?;
        }
        let database =
            Database::open(&path).with_context(|| format!("cannot open {}", path.display()))?;
        for Source { setup, text, identity } in &sources {
            // One of the league's files may have moved.
            let sql = "UPDATE rulesets SET source = ? WHERE identity = ?";
            if database.write(|db| db.run(sql, (text, identity)))? == 0 {
                let name = &setup.rules.name;
                warn(format!("--rules {name} is not one that the league was made with"));
            }
        }

        let (name, zone, secret): (String, String, [u8; 32]) =
            database.read(|db| db.row("SELECT name, timezone, secret FROM league"))?;
        if options.name.as_ref().is_some_and(|asked| asked.as_str() != name) {
            warn(format!("the league keeps the name that it was made with, {name}"));
        }
        if asked_zone.is_some_and(|asked| asked.iana_name() != Some(&zone)) {
            warn(format!("the league keeps the time zone that it was made with, {zone}"));
        }
        let secret = Secret(secret);
        let signer = SigningKey::from_bytes(&secret.derive("signature", ""));
        Ok(Self {
            name: name.parse()?,
            rulesets: rulesets::load(catalog, &database)?,
            key: (&signer).into(),
            zone: time_zone(&zone)?,
            is_new,
            catalog,
            system,
            secret,
            signer,
            database,
            player_locks: Mutex::default(),
            _lock: lock,
        })
    }

    /// In the league's time zone.
    pub fn now(&self) -> ZonedDateTime {
        self.system.now().timestamp().to_zoned_datetime(self.zone.clone())
    }

    /// One of the league's rulesets, by default the first.
    pub fn ruleset(&self, name: Option<&str>) -> Result<&Setup> {
        let is_it =
            |it: &&Setup| name.is_none_or(|name| it.rules.name.as_str().eq_ignore_ascii_case(name));
        self.rulesets.iter().find(is_it).ok_or_else(|| {
            let names: Vec<_> = self.rulesets.iter().map(|it| it.rules.name.as_str()).collect();
            let asked = excerpt(name.unwrap_or(""));
            Error::bad_request(format!("this league plays {}, not `{asked}`", names.join(", ")))
        })
    }

    pub fn links(&self) -> Result<Links> {
        self.database.read(Links::read)
    }

    pub fn remember_url(&self, url: &str) -> Result<()> {
        let sql = "UPDATE league SET url = ?1 WHERE url != ?1";
        self.database.write(|db| db.run(sql, [url]).map(drop))
    }

    /// Ends the present invite. If the league `is_open`, a new one takes its place.
    pub fn replace_invite(&self, is_open: bool) -> Result<()> {
        let sql = "UPDATE league SET invites = random(), is_invite_open = ?";
        self.database.write(|db| db.run(sql, [is_open]).map(drop))
    }
}

impl Links {
    /// The server may be running. A renewed organiser's key ends the old one at once.
    pub fn of(folder: &Path, renews_organiser: bool) -> anyhow::Result<Self> {
        let db = folder::open(&folder::database(folder))?;
        if renews_organiser {
            db.run("UPDATE league SET organiser_keys = random()", [])?;
            db.checkpoint().ok();
        }
        Ok(Self::read(&db)?)
    }

    fn read(db: &Db) -> Result<Self> {
        let sql = "SELECT url, secret, organiser_keys, invites, is_invite_open FROM league";
        let (url, secret, organiser_keys, invites, is_invite_open) = db.row(sql)?;
        let secret = Secret(secret);
        let invite = if is_invite_open { Some(secret.key("invite", invites)) } else { None };
        Ok(Self { url, organiser: secret.key("organiser", organiser_keys), invite })
    }
}

/// Writes a new league's database.
fn create(
    folder: &Path,
    options: &NewLeague,
    sources: &[Source],
    (catalog, system): (&Catalog, &dyn System),
) -> anyhow::Result<()> {
    let name = options.name.clone().unwrap_or(name_after(&folder.canonicalize()?));
    let local = system.now().time_zone().clone();
    let zone = options.timezone.as_deref().map_or(Ok(local), time_zone)?;
    let zone = zone.iana_name().context("this machine's time zone has no name; give --timezone")?;
    let usual = sources.is_empty().then(|| Source::find(catalog, "octordle")).transpose()?;
    let mut secret = [0_u8; 32];
    getrandom::fill(&mut secret).map_err(std::io::Error::other)?;
    folder::create(&folder::database(folder), |draft| {
        let db = Db::connect(draft)?.migrated()?;
        let sql = "INSERT INTO league (id, name, timezone, secret) VALUES (1, ?, ?, ?)";
        db.run(sql, (name.as_str(), zone, secret))?;
        let sql = "INSERT OR IGNORE INTO rulesets (name, source, identity) VALUES (?, ?, ?)";
        let add = |it: &Source| db.run(sql, (it.setup.rules.name.as_str(), &it.text, &it.identity));
        Ok(sources.iter().chain(&usual).try_for_each(|source| add(source).map(drop))?)
    })
}

fn time_zone(name: &str) -> anyhow::Result<TimeZone> {
    let refusal =
        || format!("there is no time zone `{}`; write one like Europe/Paris", excerpt(name));
    TimeZone::get(name).ok().filter(|zone| zone.iana_name().is_some()).with_context(refusal)
}

/// The league's one secret, from which its keys and seeds are derived.
struct Secret([u8; 32]);

impl Secret {
    pub fn derive(&self, purpose: &str, detail: &str) -> [u8; 32] {
        let text = format!("polydle 1 referee {purpose}\n{detail}");
        *blake3::keyed_hash(&self.0, text.as_bytes()).as_bytes()
    }

    /// The key for a purpose. Another `number` gives another key.
    pub fn key(&self, purpose: &str, number: i64) -> String {
        BASE32_NOPAD.encode(&self.derive(purpose, &number.to_string())[..20]).to_ascii_lowercase()
    }
}
