//! The referee of one league: opening it, and what holds for the league as a whole.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::Context as _;
use ed25519_dalek::SigningKey;
use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::PlayerId;
use super::error::{Error, Result, invalid};
use super::folder::{self, Founding};
use super::rulesets::{self, Source};
use super::secret::Secret;
use super::store::{Db, Store};
use crate::catalog::{Catalog, Setup, name_after};
use crate::home::System;
use crate::replay::RefereeKey;
use crate::text::{Name, excerpt};

pub(crate) struct Referee<'a> {
    pub name: Name,
    /// The first is the default.
    pub rulesets: Vec<Setup>,
    pub key: RefereeKey,
    /// Whether this run made the league.
    pub is_new: bool,
    pub(super) catalog: &'a Catalog,
    pub(super) system: &'a dyn System,
    pub(super) zone: TimeZone,
    pub(super) secret: Secret,
    pub(super) signer: SigningKey,
    pub(super) store: Store,
    pub(super) player_locks: Mutex<HashMap<PlayerId, Arc<Mutex<()>>>>,
    _lock: File,
}

/// The keys that are derived from the secret, and so are stored nowhere.
#[derive(Serialize)]
pub(crate) struct Links {
    pub url: String,
    pub organiser: String,
    /// None while it is closed.
    pub invite: Option<String>,
}

impl<'a> Referee<'a> {
    /// Makes the league if there is none. `warn` is told of each flag that an existing league ignores.
    pub(crate) fn open(
        folder: &Path,
        founding: &Founding,
        (catalog, system): (&'a Catalog, &'a dyn System),
        mut warn: impl FnMut(String),
    ) -> anyhow::Result<Self> {
        // A mistake in a flag must leave no half-made league behind.
        let find = |typed: &String| Source::find(catalog, typed);
        let sources = founding.rules.iter().map(find).collect::<anyhow::Result<Vec<_>>>()?;
        let asked_zone = founding.timezone.as_deref().map(time_zone).transpose()?;

        let (lock, path) = (folder::claim(folder)?, folder::database(folder));
        let is_new = !folder::has_league(folder);
        if is_new {
            let name = founding.name.clone().unwrap_or(name_after(&folder.canonicalize()?));
            let zone = asked_zone.clone().unwrap_or_else(|| system.now().time_zone().clone());
            let zone = zone
                .iana_name()
                .context("this machine's time zone has no name; give --timezone")?;
            let usual =
                sources.is_empty().then(|| Source::find(catalog, "octordle")).transpose()?;
            let sources = sources.iter().chain(&usual);
            folder::create(&path, |draft| {
                Ok(insert_league(&Db::create(draft)?, &name, zone, sources)?)
            })?;
        }
        let store =
            Store::open(&path).with_context(|| format!("cannot open {}", path.display()))?;
        for source in sources.iter().filter(|_| !is_new) {
            if !store.write(|db| source.relocate(db))? {
                warn(format!(
                    "--rules {} is not one that the league was made with",
                    source.setup.rules.name
                ));
            }
        }

        let (name, zone, secret): (String, String, [u8; 32]) =
            store.read(|db| first(db.rows("SELECT name, timezone, secret FROM league", [])?))?;
        if founding.name.as_ref().is_some_and(|asked| asked.as_str() != name) {
            warn(format!("the league keeps the name that it was made with, {name}"));
        }
        if asked_zone.is_some_and(|asked| asked.iana_name() != Some(&zone)) {
            warn(format!("the league keeps the time zone that it was made with, {zone}"));
        }
        let stored = "SELECT name, source, identity FROM rulesets ORDER BY position";
        let (secret, stored) = (Secret(secret), store.read(|db| db.rows(stored, []))?);
        let signer = secret.signing_key();
        Ok(Self {
            name: name.parse()?,
            rulesets: rulesets::load(catalog, &stored)?,
            key: (&signer).into(),
            zone: time_zone(&zone)?,
            is_new,
            catalog,
            system,
            secret,
            signer,
            store,
            player_locks: Mutex::default(),
            _lock: lock,
        })
    }

    /// In the league's time zone.
    pub(crate) fn now(&self) -> ZonedDateTime {
        self.system.now().timestamp().to_zoned_datetime(self.zone.clone())
    }

    /// One of the league's rulesets, by default the first.
    pub(crate) fn ruleset(&self, name: Option<&str>) -> Result<&Setup> {
        let is_it =
            |it: &&Setup| name.is_none_or(|name| it.rules.name.as_str().eq_ignore_ascii_case(name));
        self.rulesets.iter().find(is_it).ok_or_else(|| {
            let names: Vec<_> = self.rulesets.iter().map(|it| it.rules.name.as_str()).collect();
            invalid(format!(
                "this league plays {}, not `{}`",
                names.join(", "),
                excerpt(name.unwrap_or(""))
            ))
        })
    }

    pub(crate) fn links(&self) -> Result<Links> {
        self.store.read(Links::read)
    }

    pub(crate) fn remember_url(&self, url: &str) -> Result<()> {
        self.store.write(|db| db.run("UPDATE league SET url = ?1 WHERE url != ?1", [url]).map(drop))
    }

    /// Ends the present invite. If the league `is_open`, a new one takes its place.
    pub(crate) fn replace_invite(&self, is_open: bool) -> Result<()> {
        let sql = "UPDATE league SET invites = random(), is_invite_open = ?";
        self.store.write(|db| db.run(sql, [is_open]).map(drop))
    }
}

impl Links {
    /// The server may be running. A renewed organiser's key ends the old one at once.
    pub(crate) fn of(folder: &Path, renews_organiser: bool) -> anyhow::Result<Self> {
        let db = folder::open(&folder::database(folder))?;
        if renews_organiser {
            db.run("UPDATE league SET organiser_keys = random()", [])?;
            db.checkpoint().ok();
        }
        Ok(Self::read(&db)?)
    }

    pub(super) fn read(db: &Db) -> Result<Self> {
        let sql = "SELECT url, secret, organiser_keys, invites, is_invite_open FROM league";
        let (url, secret, organiser_keys, invites, is_invite_open) = first(db.rows(sql, [])?)?;
        let secret = Secret(secret);
        let invite = if is_invite_open { Some(secret.key("invite", invites)) } else { None };
        Ok(Self { url, organiser: secret.key("organiser", organiser_keys), invite })
    }
}

fn insert_league<'s>(
    db: &Db,
    name: &Name,
    zone: &str,
    mut sources: impl Iterator<Item = &'s Source>,
) -> Result<()> {
    let mut secret = [0_u8; 32];
    getrandom::fill(&mut secret).map_err(std::io::Error::other)?;
    db.run(
        "INSERT INTO league (id, name, timezone, secret) VALUES (1, ?, ?, ?)",
        (name.as_str(), zone, secret),
    )?;
    sources.try_for_each(|source| source.insert(db))
}

fn first<T>(rows: Vec<T>) -> Result<T> {
    rows.into_iter().next().ok_or(Error::Missing("league"))
}

fn time_zone(name: &str) -> anyhow::Result<TimeZone> {
    let refusal =
        || format!("there is no time zone `{}`; write one like Europe/Paris", excerpt(name));
    TimeZone::get(name).ok().filter(|zone| zone.iana_name().is_some()).with_context(refusal)
}
