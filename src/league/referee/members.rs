//! Who plays: their names, which must not look alike, their keys and their settings.

use std::collections::BTreeMap;

use serde::Serialize;
use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::challenges::remove_guests;
use super::{Db, Error, Links, PlayerId, Referee, Result, Role};
use crate::player::home::{Mode, Setting, Settings, random_token};
use polydle_core::replay::Player;

/// One for each device, and each personal link.
const MAX_KEYS: usize = 100;
/// A nonce is as good as the key that follows from it.
const MIN_NONCE_LENGTH: usize = 32;

#[derive(Serialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: String,
    /// What their practice games take on the disk.
    pub bytes: i64,
}

/// A key, and its member's name as it is kept.
type Joined = (String, String);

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
        return Err(Error::limit(MAX_KEYS, "links; the organiser can give you a fresh start"));
    }
    db.run("INSERT INTO keys (hash, player) VALUES (?, ?)", (hash(&key), player))?;
    Ok(key)
}

pub(super) fn member_name(db: &Db, member: PlayerId) -> Result<String> {
    let sql = "SELECT name FROM players WHERE id = ? AND role = 'member'";
    db.get(sql, [member])?.ok_or_else(|| Error::missing("member"))
}

fn set_name(db: &Db, member: PlayerId, name: &MemberName) -> Result<()> {
    let alike = "SELECT name FROM players WHERE (shape = ? OR lower_shape = ?) AND id != ?";
    if let Some(taken) = db.get::<String>(alike, (&name.shape, &name.lower_shape, member))? {
        return Err(Error::conflict(format!("that name is taken, or looks too like {taken}")));
    }
    let sql = "UPDATE players SET name = ?, shape = ?, lower_shape = ? WHERE id = ?";
    db.run(sql, (name.player.as_str(), &name.shape, &name.lower_shape, member)).map(drop)
}

impl Referee<'_> {
    pub fn identify(&self, key: &str) -> Result<Option<Role>> {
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

    pub fn check_invite(&self, invite: &str) -> Result<()> {
        let is_right = self.links()?.invite.is_some_and(|open| is_same(invite, &open));
        let why = "this invite is wrong or closed; ask the organiser for a new one";
        if is_right { Ok(()) } else { Err(Error::forbidden(why)) }
    }

    /// The key of a new member. It follows from `nonce`, so a request whose reply was lost can be
    /// sent again.
    pub fn join(&self, invite: &str, name: &str, nonce: Option<&str>) -> Result<Joined> {
        self.check_invite(invite)?;
        let name = MemberName::new(name)?;
        let key = match nonce {
            Some(nonce) if nonce.len() < MIN_NONCE_LENGTH => {
                let why = format!("a nonce has at least {MIN_NONCE_LENGTH} characters");
                return Err(Error::bad_request(why));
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

    pub fn name_of(&self, member: PlayerId) -> Result<String> {
        self.database.read(|db| member_name(db, member))
    }

    pub fn members(&self) -> Result<Vec<Member>> {
        self.database.read(members)
    }

    /// One more key for a member. With `ends_others`, their only one.
    pub fn key_for(&self, member: PlayerId, ends_others: bool) -> Result<String> {
        self.database.write(|db| {
            member_name(db, member)?;
            db.run("DELETE FROM keys WHERE player = ? AND ?", (member, ends_others))?;
            new_key(db, member)
        })
    }

    /// Their league games are signed again under the new name, so that a download still gives
    /// the server's table.
    pub fn rename(&self, member: PlayerId, name: &str) -> Result<()> {
        let name = MemberName::new(name)?;
        self.write(|db| {
            member_name(db, member)?;
            set_name(db, member, &name)?;
            let mut games = self.games(db, "player = ? AND day IS NOT NULL", [member])?;
            games.iter_mut().try_for_each(|game| self.save(db, &game.row, &mut game.record))
        })
    }

    /// Ends their keys and challenges, and frees their name. Their games stay, but count no more.
    pub fn remove(&self, member: PlayerId) -> Result<()> {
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
    pub fn settings(&self, player: Option<PlayerId>) -> Result<Settings> {
        let rules = self.ruleset(None)?.rules.name.to_string();
        let mut settings = Settings { rules, mode: Mode::Daily, ..Settings::default() };
        let sql = "SELECT settings FROM players WHERE id = ?";
        let json = self.database.read(|db| db.get::<String>(sql, [player]))?;
        let stored: BTreeMap<String, String> =
            json.and_then(|it| serde_json::from_str(&it).ok()).unwrap_or_default();
        for (key, value) in stored {
            Setting::named(&key).and_then(|setting| settings.set(setting, &value)).ok();
        }
        Ok(settings)
    }

    pub fn store_settings(&self, id: PlayerId, all: &Settings, changed: &[Setting]) -> Result<()> {
        let sql = "UPDATE players SET settings = json_set(settings, '$.' || ?, ?) WHERE id = ?";
        let store = |db: &Db, it: Setting| db.run(sql, (it.key(), all.get(it), id)).map(drop);
        self.database.write(|db| changed.iter().try_for_each(|&setting| store(db, setting)))
    }
}

/// A shape is a name's Unicode confusable skeleton. Two are kept, since "Ian" must clash with both
/// "lan" and "ian", which do not clash with each other.
struct MemberName {
    player: Player,
    shape: String,
    lower_shape: String,
}

impl MemberName {
    fn new(typed: &str) -> Result<Self> {
        let player: Player = typed.nfc().collect::<String>().parse().map_err(Error::bad_request)?;
        let visible: String = player.as_str().nfkc().filter(|&it| !is_blank(it)).collect();
        if visible.is_empty() {
            return Err(Error::bad_request("a name needs a character that can be seen"));
        }
        let shape = |text: &str| skeleton(text).collect::<String>().to_lowercase();
        Ok(Self { shape: shape(&visible), lower_shape: shape(&visible.to_lowercase()), player })
    }
}

/// Spaces, Unicode's default ignorable characters, and the blank of Braille.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(u32::from(character), 0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5
            | 0x180b..=0x180f | 0x200b..=0x200f | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f
            | 0xfeff | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_alike(one: &str, other: &str) -> bool {
        let [one, other] = [one, other].map(|name| MemberName::new(name).unwrap());
        one.shape == other.shape || one.lower_shape == other.lower_shape
    }

    #[test]
    fn names_that_a_reader_would_confuse_look_alike() {
        for other in
            ["ada", "ADA", "\u{410}d\u{430}", "Ａｄａ", "A\u{200d}da", "Ada\u{3164}", "A da"]
        {
            assert!(look_alike("Ada", other), "{other}");
        }
        assert!(
            look_alike("Ian", "lan") && look_alike("Ian", "ian") && look_alike("Zoë", "Zoe\u{308}")
        );
        assert!(
            !look_alike("Ada", "Ida") && !look_alike("Zoë", "Zoe") && !look_alike("ian", "lan")
        );
        assert!(MemberName::new("\u{3164}\u{2800}").is_err());
    }
}
