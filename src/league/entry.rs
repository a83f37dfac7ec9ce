//! What a league keeps of each game.

use std::fmt;

use jiff::civil::Date;

use super::attempts::Attempt;
use super::standings::Day;
use super::{Filter, GameResult, Location};
use polydle_core::audit::{GIVEN, Report};
use polydle_core::game::{Puzzle, Rules};
use polydle_core::replay::{DailyClaim, PAST_DAY, Record};
use polydle_core::text::Name;
use polydle_core::words::Fingerprint;

/// What games must share for their scores to be added up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Format {
    /// At normal difficulty.
    pub rules: Rules,
    pub list: Fingerprint,
    pub is_daily: bool,
    pub league: Option<Name>,
    pub script: Option<Fingerprint>,
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_daily { "dailies" } else { "challenges" };
        write!(formatter, "{} {kind}", self.rules.name)?;
        if let Some(league) = &self.league {
            write!(formatter, " of league {league}")?;
        }
        self.script.map_or(Ok(()), |script| write!(formatter, " by the script {script}"))
    }
}

/// What tells one puzzle of a table from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Round {
    Puzzle(Puzzle),
    /// A referee has one game a day, even where the puzzle is the same adversary.
    Day(Date),
}

/// A valid game that the filter takes.
pub(super) struct Entry {
    pub location: Location,
    pub format: Format,
    /// How the rules or the list are not standard.
    pub departures: Vec<String>,
    pub day: Day,
    pub attempt: Attempt,
    /// Why it is off-day, if it is.
    pub off_day: Option<&'static str>,
    pub result: GameResult,
}

impl Entry {
    pub fn new(
        (location, attempt): (Location, Attempt),
        (report, record): (&Report, &Record),
        claim: Option<&DailyClaim>,
        result: GameResult,
    ) -> Self {
        let game = record.game();
        let format = Format {
            rules: game.rules().at_normal_difficulty(),
            list: game.list().fingerprint(),
            is_daily: claim.is_some(),
            league: claim.and_then(|claim| claim.daily.league.clone()),
            script: claim.and_then(|claim| claim.script),
        };
        let day = claim.map(|claim| (claim.daily.date, claim.daily.game));
        let departures = report.departures().filter(|&it| it != GIVEN).map(Into::into).collect();
        let off_day = report.off_day.then(|| match report.claims.note(PAST_DAY) {
            Some(_) => "it is marked as played after its date",
            None => "it began more than a day outside its date",
        });
        Self { location, format, departures, day, attempt, off_day, result }
    }

    pub fn round(&self, filter: &Filter) -> Round {
        match self.day {
            Some((date, _)) if filter.referee.is_some() => Round::Day(date),
            _ => Round::Puzzle(self.attempt.key.puzzle.clone()),
        }
    }
}
