//! A game's row, and its record.
//!
//! Loading a game replays it, which a player can make slow. So only league games are loaded under
//! the write lock. Others are loaded before, and `save` checks that they have not changed since.

use rusqlite::{Params, Row};

use super::{Db, Error, PlayerId, Referee, Result};
use polydle_core::audit::Report;
use polydle_core::game::Outcome;
use polydle_core::replay::seal::CHALLENGE_PREFIX;
use polydle_core::replay::{Reader, Record};

/// What a member's practice may take on the disk, and as much again all of their guests.
const MAX_MEMBER_MIB: usize = 32;
const MAX_GUEST_MIB: usize = 1;
pub(super) const STALE: &str = "the game has just changed; try again";

/// Only the program's own text is pasted into a statement.
type Sql = &'static str;

pub struct StoredGame {
    pub(super) row: GameRow,
    pub record: Record,
}

pub(super) struct GameRow {
    pub id: i64,
    pub code: String,
    pub player: PlayerId,
    /// None for practice.
    pub day: Option<i64>,
    pub rival: Option<i64>,
    /// Whether it is practice on a puzzle that was given, by a challenge or otherwise.
    pub is_challenge: bool,
    /// When the last guess was made, in Unix milliseconds.
    pub moved: Option<i64>,
    /// Whether the closing of its day gave it up.
    pub is_lapsed: bool,
    /// The replay, when it was loaded.
    replay: String,
    /// The player's present name.
    name: Option<String>,
}

/// What a [`GameRow`] is read from, in this order.
const COLUMNS: &str = "id, code, player, day, moved, before_closing IS NOT NULL, replay,
    (SELECT name FROM players WHERE id = player), rival, kind";

impl TryFrom<&Row<'_>> for GameRow {
    type Error = rusqlite::Error;

    fn try_from(row: &Row) -> rusqlite::Result<Self> {
        let (id, code, player, day, moved, is_lapsed, replay, name) = row.try_into()?;
        let (rival, kind): (Option<i64>, String) = (row.get("rival")?, row.get("kind")?);
        let is_challenge = rival.is_some() || kind.starts_with(CHALLENGE_PREFIX);
        Ok(Self { id, code, player, day, rival, is_challenge, moved, is_lapsed, replay, name })
    }
}

impl StoredGame {
    pub fn league_day(&self) -> Option<(i64, &str)> {
        Some((self.row.day?, self.record.game().rules().name.as_str()))
    }

    pub(super) fn delete(&self, db: &Db) -> Result<()> {
        db.run("DELETE FROM games WHERE code = ?", [&self.row.code]).map(drop)
    }
}

/// Fails, and so undoes the write, if the player now stores too much. League games do not count.
pub(super) fn check_quota(db: &Db, player: PlayerId) -> Result<()> {
    let sql = "SELECT own.bytes, host.guest_bytes FROM players AS own
        LEFT JOIN games ON games.id = own.invited_to LEFT JOIN players AS host ON host.id = player
        WHERE own.id = ?";
    let check = |bytes: i64, mib: usize, what| {
        if bytes > (mib << 20) as i64 { Err(Error::limit(mib, what)) } else { Ok(()) }
    };
    let Some((own, guests)) = db.rows(sql, [player])?.pop() else { return Ok(()) };
    let Some(guests) = guests else {
        return check(own, MAX_MEMBER_MIB, "MiB of practice games for a member");
    };
    check(own, MAX_GUEST_MIB, "MiB of games for a guest")?;
    check(guests, MAX_MEMBER_MIB, "MiB for a member's guests; ask the organiser")
}

impl Referee<'_> {
    /// `filter` is the SQL after WHERE. Each record has its player's present name.
    pub(super) fn games(&self, db: &Db, filter: Sql, args: impl Params) -> Result<Vec<StoredGame>> {
        let load = |row: GameRow| {
            // The verifier's reason could name an answer.
            let lost = || format!("the word list of game {} is no longer installed", row.code);
            let record = self.verify(&row.replay).and_then(|report| report.record);
            let mut record = record.ok_or_else(|| Error::conflict(lost()))?;
            row.name.iter().flat_map(|it| it.parse()).for_each(|name| record.set_player(name));
            Ok(StoredGame { row, record })
        };
        let rows = db.rows(&format!("SELECT {COLUMNS} FROM games WHERE {filter}"), args)?;
        rows.into_iter().map(load).collect()
    }

    pub(super) fn game(&self, db: &Db, filter: Sql, args: impl Params) -> Result<StoredGame> {
        self.games(db, filter, args)?.pop().ok_or_else(|| Error::missing("game"))
    }

    pub(super) fn verify(&self, replay: &str) -> Option<Report> {
        let replay = Reader::new(replay.as_bytes()).flatten().next()?;
        Some(self.catalog.verifier().verify(replay))
    }

    /// A league game that is over is signed, and enters the results.
    pub(super) fn save(&self, db: &Db, row: &GameRow, record: &mut Record) -> Result<()> {
        let outcome = record.game().outcome();
        if outcome.and(row.day).is_some() {
            record.sign(&self.signer);
        }
        let sql =
            "UPDATE games SET replay = ?, is_over = ?, moved = ? WHERE code = ? AND replay = ?";
        let values = (record.to_string(), outcome.is_some(), row.moved, &row.code, &row.replay);
        if db.run(sql, values)? == 0 {
            return Err(Error::conflict(STALE));
        }
        let Some(day) = row.day else { return check_quota(db, row.player) };
        if let (Some(outcome), game) = (outcome, record.game()) {
            let sql = "INSERT OR IGNORE INTO results (day, rules, player, game, is_won, score) VALUES (?, ?, ?, ?, ?, ?)";
            let (rules, score) = (game.rules().name.as_str(), game.score() as i64);
            db.run(sql, (day, rules, row.player, row.id, outcome == Outcome::Won, score))?;
        }
        Ok(())
    }
}
