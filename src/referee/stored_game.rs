//! A game's row, and its record.

use rusqlite::Params;

use super::Referee;
use super::error::{Error, Result};
use super::store::Db;
use crate::audit::{Report, Verifier};
use crate::game::Outcome;
use crate::replay::{Reader, Record};

pub(super) struct StoredGame {
    pub id: i64,
    pub code: String,
    pub player: i64,
    /// None for practice.
    pub day: Option<i64>,
    pub rival: Option<i64>,
    pub record: Record,
}

impl Referee<'_> {
    /// `condition` is the SQL after WHERE.
    pub(super) fn games(
        &self,
        db: &Db,
        condition: &'static str,
        values: impl Params,
    ) -> Result<Vec<StoredGame>> {
        let sql =
            format!("SELECT id, code, player, day, rival, replay FROM games WHERE {condition}");
        let load = |(id, code, player, day, rival, replay): (_, String, _, _, _, String)| {
            // The verifier's reason could name an answer.
            let lost =
                || Error::Conflict(format!("the word list of game {code} is no longer installed"));
            let record = self.verify(&replay).and_then(|report| report.record).ok_or_else(lost)?;
            Ok(StoredGame { id, code, player, day, rival, record })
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
        Some(Verifier::new(self.catalog).verify(replay))
    }

    /// A league game that is over is signed, and enters the results.
    pub(super) fn save(&self, db: &Db, game: &mut StoredGame) -> Result<()> {
        let Some(outcome) = game.record.game().outcome() else {
            return db
                .run("UPDATE games SET replay = ? WHERE id = ?", (game.record.to_string(), game.id))
                .map(drop);
        };
        if let Some(day) = game.day {
            game.record.sign(&self.signer);
            let played = game.record.game();
            let (rules, score) = (played.rules().name.as_str(), played.score() as i64);
            db.run(
                "INSERT OR IGNORE INTO results (day, rules, player, game, is_won, score) VALUES (?, ?, ?, ?, ?, ?)",
                (day, rules, game.player, game.id, outcome == Outcome::Won, score),
            )?;
        }
        db.run(
            "UPDATE games SET replay = ?, is_over = 1 WHERE id = ?",
            (game.record.to_string(), game.id),
        )
        .map(drop)
    }
}
