//! Who plays, and their keys.

use std::collections::BTreeMap;

use serde::Serialize;
use subtle::ConstantTimeEq;

use super::challenges::remove_guests;
use super::database::Db;
use super::error::{Error, Result, invalid};
use super::names::MemberName;
use super::{Links, PlayerId, Referee, Role};
use crate::player::home::{Mode, Setting, Settings, random_token};

/// One for each device, and each personal link.
const MAX_KEYS: usize = 100;
/// A nonce is as good as the key that follows from it.
const MIN_NONCE_LENGTH: usize = 32;

#[derive(Serialize)]
pub(crate) struct Member {
    pub id: PlayerId,
    pub name: String,
    /// What their practice games take on the disk.
    pub bytes: i64,
}

/// By name.
pub(super) fn members(db: &Db) -> Result<Vec<Member>> {
    let sql =
        "SELECT id, name, bytes FROM players WHERE role = 'member' ORDER BY name COLLATE NOCASE";
    Ok(db.rows(sql, [])?.into_iter().map(|(id, name, bytes)| Member { id, name, bytes }).collect())
}

fn is_same(typed: &str, key: &str) -> bool {
    typed.as_bytes().ct_eq(key.as_bytes()).into()
}

/// A key has 160 random bits, so it needs no slow password hash.
fn hash(key: &str) -> [u8; 32] {
    blake3::derive_key("polydle 1 referee key", key.as_bytes())
}

pub(super) fn new_key(db: &Db, player: PlayerId) -> Result<String> {
    add_key(db, player, random_token()?)
}

fn add_key(db: &Db, player: PlayerId, key: String) -> Result<String> {
    if db.count("SELECT count(*) FROM keys WHERE player = ?", [player])? >= MAX_KEYS {
        return Err(Error::Limit(MAX_KEYS, "links; the organiser can give you a fresh start"));
    }
    db.run("INSERT INTO keys (hash, player) VALUES (?, ?)", (hash(&key), player))?;
    Ok(key)
}

pub(super) fn member_name(db: &Db, member: PlayerId) -> Result<String> {
    db.get("SELECT name FROM players WHERE id = ? AND role = 'member'", [member])?
        .ok_or(Error::Missing("member"))
}

fn set_name(db: &Db, member: PlayerId, name: &MemberName) -> Result<()> {
    let alike = "SELECT name FROM players WHERE (shape = ? OR lower_shape = ?) AND id != ?";
    if let Some(taken) = db.get::<String>(alike, (&name.shape, &name.lower_shape, member))? {
        return Err(Error::Conflict(format!("that name is taken, or looks too like {taken}")));
    }
    let sql = "UPDATE players SET name = ?, shape = ?, lower_shape = ? WHERE id = ?";
    db.run(sql, (name.player.as_str(), &name.shape, &name.lower_shape, member)).map(drop)
}

impl Referee<'_> {
    pub(crate) fn identify(&self, key: &str) -> Result<Option<Role>> {
        self.database.read(|db| {
            let sql =
                "SELECT id, role = 'member' FROM keys JOIN players ON id = player WHERE hash = ?";
            Ok(match db.rows(sql, [hash(key)])?.pop() {
                Some((id, true)) => Some(Role::Member(id)),
                Some((id, false)) => Some(Role::Guest(id)),
                None => is_same(key, &Links::read(db)?.organiser).then_some(Role::Organiser),
            })
        })
    }

    pub(crate) fn check_invite(&self, invite: &str) -> Result<()> {
        let is_right = self.links()?.invite.is_some_and(|open| is_same(invite, &open));
        is_right.then_some(()).ok_or(Error::Forbidden(
            "this invite is wrong or closed; ask the organiser for a new one",
        ))
    }

    /// The key of a new member, and their name as it is kept. The key follows from `nonce`, so a
    /// request whose reply was lost can be sent again.
    pub(crate) fn join(
        &self,
        invite: &str,
        name: &str,
        nonce: Option<&str>,
    ) -> Result<(String, String)> {
        self.check_invite(invite)?;
        let name = MemberName::new(name)?;
        let key = match nonce {
            Some(nonce) if nonce.len() < MIN_NONCE_LENGTH => {
                return Err(invalid(format!("a nonce has at least {MIN_NONCE_LENGTH} characters")));
            }
            Some(nonce) => self.secret.key(&format!("member {nonce}"), 0),
            None => random_token()?,
        };
        self.database.write(|db| {
            if let Some(member) = db.get("SELECT player FROM keys WHERE hash = ?", [hash(&key)])? {
                return Ok((key, member_name(db, member)?));
            }
            let member = db.insert("INSERT INTO players (role) VALUES ('member')", [])?;
            set_name(db, member, &name)?;
            Ok((add_key(db, member, key)?, name.player.to_string()))
        })
    }

    pub(crate) fn name_of(&self, member: PlayerId) -> Result<String> {
        self.database.read(|db| member_name(db, member))
    }

    pub(crate) fn members(&self) -> Result<Vec<Member>> {
        self.database.read(members)
    }

    /// One more key for a member. With `ends_others`, their only one.
    pub(crate) fn key_for(&self, member: PlayerId, ends_others: bool) -> Result<String> {
        self.database.write(|db| {
            member_name(db, member)?;
            db.run("DELETE FROM keys WHERE player = ? AND ?", (member, ends_others))?;
            new_key(db, member)
        })
    }

    /// Their league games are signed again under the new name, so that a download still gives
    /// the server's table.
    pub(crate) fn rename(&self, member: PlayerId, name: &str) -> Result<()> {
        let name = MemberName::new(name)?;
        self.write(|db| {
            member_name(db, member)?;
            set_name(db, member, &name)?;
            let mut games = self.games(db, "player = ? AND day IS NOT NULL", [member])?;
            games.iter_mut().try_for_each(|game| self.save(db, &game.row, &mut game.record))
        })
    }

    /// Ends their keys and challenges, and frees their name. Their games stay, but count no more.
    pub(crate) fn remove(&self, member: PlayerId) -> Result<()> {
        self.database.write(|db| {
            member_name(db, member)?;
            db.run("DELETE FROM keys WHERE player = ?", [member])?;
            db.run("UPDATE games SET challenge = NULL WHERE player = ?", [member])?;
            remove_guests(db, "invited_to IN (SELECT id FROM games WHERE player = ?)", member)?;
            let sql = "UPDATE players SET role = 'removed', shape = NULL, lower_shape = NULL WHERE id = ?";
            db.run(sql, [member]).map(drop)
        })
    }

    /// The default game is the league's daily.
    pub(crate) fn settings(&self, player: Option<PlayerId>) -> Result<Settings> {
        let rules = self.ruleset(None)?.rules.name.to_string();
        let mut settings = Settings { rules, mode: Mode::Daily, ..Settings::default() };
        let json = self
            .database
            .read(|db| db.get::<String>("SELECT settings FROM players WHERE id = ?", [player]))?;
        let stored: BTreeMap<String, String> =
            json.and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
        for (key, value) in stored {
            Setting::named(&key).and_then(|setting| settings.set(setting, &value)).ok();
        }
        Ok(settings)
    }

    pub(crate) fn store_settings(
        &self,
        player: PlayerId,
        settings: &Settings,
        changed: &[Setting],
    ) -> Result<()> {
        let sql = "UPDATE players SET settings = json_set(settings, '$.' || ?, ?) WHERE id = ?";
        let store =
            |db: &Db, it: Setting| db.run(sql, (it.key(), settings.get(it), player)).map(drop);
        self.database.write(|db| changed.iter().try_for_each(|&setting| store(db, setting)))
    }
}
