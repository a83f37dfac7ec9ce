//! A game's row, and its record.
//!
//! Loading a game replays it, which a player can make slow. So only league games are loaded under
//! the write lock. Others are loaded before, and `save` checks that they have not changed since.

use std::sync::Arc;

use rusqlite::Params;

use super::database::{Db, lock};
use super::error::{Error, Result};
use super::{PlayerId, Referee};
use polydle_core::audit::Report;
use polydle_core::game::Outcome;
use polydle_core::replay::seal::CHALLENGE_PREFIX;
use polydle_core::replay::{Reader, Record};

/// What a member's practice may take on the disk, and as much again all of their guests.
const MAX_MEMBER_MIB: usize = 32;
const MAX_GUEST_MIB: usize = 1;

pub(super) struct StoredGame {
    pub row: GameRow,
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
}

impl StoredGame {
    /// The day and the ruleset of a league game.
    pub fn league_day(&self) -> Option<(i64, &str)> {
        Some((self.row.day?, self.record.game().rules().name.as_str()))
    }

    pub fn delete(&self, db: &Db) -> Result<()> {
        db.run("DELETE FROM games WHERE code = ?", [&self.row.code]).map(drop)
    }
}

/// Fails, and so undoes the write, if the player now stores too much. League games do not count.
pub(super) fn check_quota(db: &Db, player: PlayerId) -> Result<()> {
    let sql = "SELECT own.bytes, host.guest_bytes FROM players AS own
        LEFT JOIN games ON games.id = own.invited_to LEFT JOIN players AS host ON host.id = player
        WHERE own.id = ?";
    let is_over = |bytes: i64, mib: usize| bytes > (mib << 20) as i64;
    match db.rows(sql, [player])?.pop() {
        Some((own, None)) if is_over(own, MAX_MEMBER_MIB) => {
            Err(Error::Limit(MAX_MEMBER_MIB, "MiB of practice games for a member"))
        }
        Some((own, Some(_))) if is_over(own, MAX_GUEST_MIB) => {
            Err(Error::Limit(MAX_GUEST_MIB, "MiB of games for a guest"))
        }
        Some((_, Some(all))) if is_over(all, MAX_MEMBER_MIB) => {
            Err(Error::Limit(MAX_MEMBER_MIB, "MiB for a member's guests; ask the organiser"))
        }
        _ => Ok(()),
    }
}

impl Referee<'_> {
    /// Runs `change`, which loads and saves a game of the player's, until the save is not stale.
    /// One player's changes take turns, so only a rename or a day's closing causes a retry.
    pub(super) fn retrying<T>(
        &self,
        player: PlayerId,
        change: impl Fn() -> Result<T>,
    ) -> Result<T> {
        let player_lock = Arc::clone(lock(&self.player_locks).entry(player).or_default());
        let _turn = lock(&player_lock);
        loop {
            match change() {
                Err(Error::Stale) => {}
                outcome => return outcome,
            }
        }
    }

    /// `condition` is the SQL after WHERE. Each record has its player's present name.
    pub(super) fn games(
        &self,
        db: &Db,
        condition: &'static str,
        values: impl Params,
    ) -> Result<Vec<StoredGame>> {
        let sql = format!(
            "SELECT id, code, player, day, rival, kind, moved, before_closing IS NOT NULL, replay,
             (SELECT name FROM players WHERE id = player) FROM games WHERE {condition}"
        );
        type Row = (
            i64,
            String,
            PlayerId,
            Option<i64>,
            Option<i64>,
            String,
            Option<i64>,
            bool,
            String,
            Option<String>,
        );
        let load = |(id, code, player, day, rival, kind, moved, is_lapsed, replay, name): Row| {
            // The verifier's reason could name an answer.
            let lost =
                || Error::Conflict(format!("the word list of game {code} is no longer installed"));
            let mut record = self.verify(&replay).and_then(|it| it.record).ok_or_else(lost)?;
            if let Some(name) = name.and_then(|it| it.parse().ok()) {
                record.set_player(name);
            }
            let is_challenge = rival.is_some() || kind.starts_with(CHALLENGE_PREFIX);
            Ok(StoredGame {
                row: GameRow {
                    id,
                    code,
                    player,
                    day,
                    rival,
                    is_challenge,
                    moved,
                    is_lapsed,
                    replay,
                },
                record,
            })
        };
        db.rows(&sql, values)?.into_iter().map(load).collect()
    }

    pub(super) fn game(
        &self,
        db: &Db,
        condition: &'static str,
        values: impl Params,
    ) -> Result<StoredGame> {
        self.games(db, condition, values)?.pop().ok_or(Error::Missing("game"))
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
            return Err(Error::Stale);
        }
        let Some(day) = row.day else { return check_quota(db, row.player) };
        if let Some(outcome) = outcome {
            let score = record.game().score() as i64;
            db.run(
                "INSERT OR IGNORE INTO results (day, rules, player, game, is_won, score) VALUES (?, ?, ?, ?, ?, ?)",
                (day, record.game().rules().name.as_str(), row.player, row.id, outcome == Outcome::Won, score),
            )?;
        }
        Ok(())
    }
}
