//! A league's days: the seed of each, closing it, and opening it again after a wrong clock.

use std::collections::HashMap;

use jiff::civil::Date;

use super::{Db, Error, PlayerId, Referee, Result};
use crate::catalog::Setup;
use polydle_core::game::{Daily, Dealer, Seed};
use polydle_core::replay::LAPSED;
use polydle_core::words::Word;

/// How long after midnight a game may still be finished.
const GRACE_SECONDS: i64 = 60 * 60;
/// An answer does not come back within this many days, if the list allows.
const FRESH_DAYS: i64 = 30;
/// Seeds that are tried for one day.
const MAX_TRIES: u32 = 50_000;

impl Referee<'_> {
    pub(super) fn today(&self) -> i64 {
        Daily::number_of(self.now().date())
    }

    /// The first request after a day's end closes it, so none is missed while the server is off.
    pub(super) fn write<T>(&self, write: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.database.write(|db| {
            for (day, rules, is_closed) in self.outdated_days(db)? {
                if is_closed { reopen(db, day, &rules)? } else { self.close(db, day, &rules)? }
            }
            write(db)
        })
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        if !self.database.read(|db| self.outdated_days(db))?.is_empty() {
            // On a full disk the day stays as it is, and the rest can still be read.
            self.write(|_| Ok(())).ok();
        }
        self.database.read(read)
    }

    /// The days whose `is_closed` disagrees with the clock. Future days are only hidden, and never
    /// changed: it may be now that the clock is wrong.
    fn outdated_days(&self, db: &Db) -> Result<Vec<(i64, String, bool)>> {
        let sql = "SELECT day, rules, 0 FROM days WHERE NOT is_closed AND closes <= ?1 UNION ALL
            SELECT day, rules, 1 FROM days WHERE day IN (?2 - 1, ?2) AND is_closed AND closes > ?1";
        db.rows(sql, [self.now().timestamp().as_second(), self.today()])
    }

    /// A game that is still open is given up. One with no guess was never played.
    fn close(&self, db: &Db, day: i64, rules: &str) -> Result<()> {
        let sql = "UPDATE games SET before_closing = replay
            WHERE day = ? AND kind = ? AND NOT is_over RETURNING id";
        for (id,) in db.rows::<(i64,)>(sql, (day, rules))? {
            let mut game = self.game(db, "id = ?", [id])?;
            match game.record.give_up(None) {
                Ok(()) => {
                    game.record.note(LAPSED, "at the end of its day");
                    self.save(db, &game.row, &mut game.record)?;
                }
                Err(_) => game.delete(db)?,
            }
        }
        db.run("UPDATE days SET is_closed = 1 WHERE day = ? AND rules = ?", (day, rules)).map(drop)
    }

    /// Notes that a player is being sent the answers of these days and rulesets.
    pub(super) fn note_reveals(&self, player: Option<PlayerId>, days: &[(i64, &str)]) {
        let sql = "INSERT OR IGNORE INTO reveals
            SELECT day, rules, ?3 FROM days WHERE day = ?1 AND rules = ?2 AND is_closed";
        let note = |db: &Db| {
            days.iter().try_for_each(|(day, rules)| db.run(sql, (day, rules, player)).map(drop))
        };
        if player.is_some() && !days.is_empty() {
            // A full disk must not keep games from being read.
            self.database.write(note).ok();
        }
    }

    /// The seed of a day that is open to this member. The first to ask fixes it.
    pub(super) fn seed_of(&self, db: &Db, setup: &Setup, date: Date, id: PlayerId) -> Result<Seed> {
        let (day, rules) = (Daily::number_of(date), setup.rules.name.as_str());
        let sql = "SELECT seed, is_closed OR EXISTS (SELECT 1 FROM reveals WHERE day = ?1 AND rules = ?2 AND player = ?3)
            FROM days WHERE day = ?1 AND rules = ?2";
        if let Some((seed, is_known)) = db.rows::<(String, bool)>(sql, (day, rules, id))?.pop() {
            let why = "a restore or a wrong clock closed it, and its answers may have been seen";
            let refusal = Error::conflict(format!("the game of {date} cannot be played: {why}"));
            return if is_known { Err(refusal) } else { seed.parse().map_err(Error::bad_request) };
        }
        let sql = "SELECT day, seed FROM days WHERE day BETWEEN ?1 - ?2 AND ?1 + ?2 AND rules = ?3";
        let nearby = db.rows::<(i64, String)>(sql, (day, FRESH_DAYS, rules))?.into_iter();
        let nearby: Vec<_> =
            nearby.filter_map(|(day, seed)| Some((day, seed.parse().ok()?))).collect();
        let salt = db.get("SELECT seed_salt FROM league", [])?.unwrap_or_default();
        let seed = self.fresh_seed(setup, day, salt, &nearby);
        // Where summer time skips midnight, the next day starts at its first moment.
        let midnight = date.tomorrow().and_then(|next| self.zone.to_timestamp(next.into()));
        let closes = midnight.map_err(Error::bad_request)?.as_second() + GRACE_SECONDS;
        let sql = "INSERT INTO days (day, rules, seed, closes) VALUES (?, ?, ?, ?)";
        db.run(sql, (day, rules, seed.as_str(), closes))?;
        Ok(seed)
    }

    /// The first of a day's seeds that deals no answer of the `nearby` days, or else the one
    /// whose repeats are the fewest and the oldest.
    fn fresh_seed(&self, setup: &Setup, day: i64, salt: i64, nearby: &[(i64, Seed)]) -> Seed {
        let (rules, list, mut dealer) = (&setup.rules, &setup.list, Dealer::default());
        let mut staleness = HashMap::<Word, i64>::new();
        for (other, seed) in nearby {
            for &answer in dealer.hand(list, seed, 0, rules.boards) {
                *staleness.entry(answer).or_default() += 2 * FRESH_DAYS - (day - other).abs();
            }
        }
        let candidate = |attempt: u32| {
            let bytes =
                self.secret.derive("seed", &format!("{}\n{day}\n{attempt}\n{salt}", rules.name));
            Seed::from_bytes(std::array::from_fn(|index| bytes[index]))
        };
        let mut best = (i64::MAX, candidate(0));
        for seed in (0..MAX_TRIES).map(candidate) {
            let answers = dealer.hand(list, &seed, 0, rules.boards).iter();
            best = best.min((answers.filter_map(|answer| staleness.get(answer)).sum(), seed));
            if best.0 == 0 {
                break;
            }
        }
        best.1
    }
}

/// Undoes a closing by a clock that was ahead, except for players who have seen the answers.
fn reopen(db: &Db, day: i64, rules: &str) -> Result<()> {
    let statements = [
        "UPDATE games SET replay = before_closing, before_closing = NULL, is_over = 0
         WHERE day = ?1 AND kind = ?2 AND before_closing IS NOT NULL
         AND player NOT IN (SELECT player FROM reveals WHERE day = ?1 AND rules = ?2)",
        "DELETE FROM results
         WHERE day = ?1 AND rules = ?2 AND NOT (SELECT is_over FROM games WHERE id = game)",
        "UPDATE games SET challenge = NULL WHERE day = ?1 AND kind = ?2",
        "UPDATE days SET is_closed = 0 WHERE day = ?1 AND rules = ?2",
    ];
    statements.iter().try_for_each(|sql| db.run(sql, (day, rules)).map(drop))
}
