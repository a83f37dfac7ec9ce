//! Past games, for a list or a calendar.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::summary::State;
use super::{Library, Summary};
use crate::audit::Report;

/// A game that is over.
pub(crate) struct PastGame {
    /// What [`Library::with_key`] finds it by.
    pub key: String,
    pub rules: String,
    /// The day of a daily, or else the one on which it began.
    pub date: Date,
    /// Its number in a day's series.
    pub daily: Option<u64>,
    /// None for a daily that was left unfinished.
    pub result: Option<PastResult>,
}

pub(crate) struct PastResult {
    pub is_won: bool,
    pub guesses: u64,
    pub score: u64,
}

impl Summary {
    /// A hash, so that a link names no file. A game that has no file is known by the name it was given.
    fn key(&self) -> String {
        if !self.file.contains('.') {
            return self.file.clone();
        }
        blake3::hash(format!("{}:{}", self.file, self.line).as_bytes()).to_hex()[..16].to_owned()
    }
}

impl Library {
    /// Games that are kept elsewhere, each under a name with no dot in it.
    pub(crate) fn of_reports(reports: impl Iterator<Item = (String, Report)>) -> Self {
        let summary = |(file, report)| Some(Summary { file, ..Summary::of(&report, 0)? });
        Self::new(reports.filter_map(summary).collect())
    }

    /// The latest first.
    pub(crate) fn history(&self, zone: &TimeZone) -> Vec<PastGame> {
        let over = self.own().rev().filter(|game| game.state != State::Open);
        let past = |game: &Summary| {
            let started = Timestamp::from_second(game.started).unwrap_or_default();
            PastGame {
                key: game.key(),
                rules: game.rules.clone(),
                date: game.date().unwrap_or(zone.to_datetime(started).date()),
                daily: game.day.as_ref().map(|day| day.game),
                result: match game.state {
                    State::Finished(it) => {
                        Some(PastResult { is_won: it.is_won, guesses: it.guesses, score: it.score })
                    }
                    _ => None,
                },
            }
        };
        over.map(past).collect()
    }

    pub(crate) fn with_key(&self, key: &str) -> Option<&Summary> {
        self.own().rfind(|game| game.key() == key)
    }
}
