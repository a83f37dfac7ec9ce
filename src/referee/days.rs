//! A league's days: the seed of each, and closing it.

use std::time::Duration;

use jiff::civil::Date;

use super::Referee;
use super::error::{Error, Result, invalid};
use super::secret::FRESH_DAYS;
use super::store::Db;
use crate::catalog::Setup;
use crate::game::{Daily, Seed};

/// How long after midnight a game may still be finished.
const GRACE: Duration = Duration::from_secs(60 * 60);
const DUE: &str = "SELECT day, rules FROM days WHERE NOT is_closed AND closes <= ?";

impl Referee<'_> {
    /// Days are closed by whoever comes first after their end, so none is missed while the server is off.
    pub(super) fn write<T>(&self, write: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.store.write(|db| self.close_days(db).and_then(|()| write(db)))
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        if !self.store.read(|db| self.due(db))?.is_empty() {
            // On a full disk the day stays open, and the rest can still be read.
            self.write(|_| Ok(())).ok();
        }
        self.store.read(read)
    }

    fn due(&self, db: &Db) -> Result<Vec<(i64, String)>> {
        db.rows(DUE, [self.system.now().timestamp().as_second()])
    }

    /// A game that is still open is given up. One with no guess was never played.
    fn close_days(&self, db: &Db) -> Result<()> {
        for (day, rules) in self.due(db)? {
            let open = "SELECT id FROM games WHERE day = ? AND kind = ? AND NOT is_over";
            for (id,) in db.rows::<(i64,)>(open, (day, &rules))? {
                let mut game = self.game(db, "id = ?", [id])?;
                match game.record.give_up(None) {
                    Ok(()) => self.save(db, &mut game)?,
                    Err(_) => _ = db.run("DELETE FROM games WHERE id = ?", [id])?,
                }
            }
            db.run("UPDATE days SET is_closed = 1 WHERE day = ? AND rules = ?", (day, &rules))?;
        }
        Ok(())
    }

    /// The seed of a day that is open. The first to ask fixes it.
    pub(super) fn seed_of(&self, db: &Db, setup: &Setup, date: Date) -> Result<Seed> {
        let (day, rules) = (Daily::number_of(date), setup.rules.name.as_str());
        let known = db.rows::<(String, bool)>(
            "SELECT seed, is_closed FROM days WHERE day = ? AND rules = ?",
            (day, rules),
        )?;
        match known.first() {
            Some((seed, false)) => return seed.parse().map_err(invalid),
            Some(_) => {
                return Err(Error::Conflict(format!(
                    "{date} is closed; the server's clock has gone back"
                )));
            }
            None => {}
        }
        let sql = "SELECT day, seed FROM days WHERE day BETWEEN ?1 - ?2 AND ?1 + ?2 AND rules = ?3";
        let nearby = db.rows::<(i64, String)>(sql, (day, FRESH_DAYS, rules))?.into_iter();
        let nearby: Vec<_> =
            nearby.filter_map(|(day, seed)| Some((day, seed.parse().ok()?))).collect();
        let seed = self.secret.seed(setup, day, &nearby);
        // Where summer time skips midnight, the next day starts at its first moment.
        let midnight =
            self.zone.to_timestamp(date.tomorrow().map_err(invalid)?.into()).map_err(invalid)?;
        let closes = midnight.as_second() + GRACE.as_secs() as i64;
        db.run(
            "INSERT INTO days (day, rules, seed, closes) VALUES (?, ?, ?, ?)",
            (day, rules, seed.as_str(), closes),
        )?;
        Ok(seed)
    }
}
