//! Which games the organiser asked for.

use std::str::FromStr;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::audit::Report;
use crate::game::{Daily, Difficulty};
use crate::replay::{DailyClaim, Record, RefereeKey};
use crate::text::{Name, count};

/// Which games of each day's series count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    Game(u64),
    All,
}

impl Default for Series {
    fn default() -> Self {
        Self::Game(1)
    }
}

impl FromStr for Series {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(game @ 1..) => Ok(Self::Game(game)),
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::All),
            _ => Err("give a game's number in the day's series, from 1, or `all`"),
        }
    }
}

/// The default takes the first game of each day.
#[derive(Clone, Debug, Default)]
pub(crate) struct Filter {
    pub rules: Option<Name>,
    pub boards: Option<usize>,
    pub guesses: Option<usize>,
    /// The least that counts.
    pub difficulty: Difficulty,
    pub league: Option<Name>,
    /// Count only what this referee signed, as the dailies of its league.
    pub referee: Option<RefereeKey>,
    pub from: Option<Date>,
    pub to: Option<Date>,
    pub series: Series,
    /// Rank shared puzzles that are no dailies, even when there are dailies too.
    pub challenges: bool,
    pub allows_off_day: bool,
}

impl Filter {
    /// The daily that a game counts as, or why it lacks the referee's signature.
    pub(super) fn daily_of(&self, report: &Report) -> Result<Option<DailyClaim>, String> {
        let Some(referee) = self.referee else { return Ok(report.daily().cloned()) };
        Ok(Some(DailyClaim { daily: report.signed_by(referee)?.daily(), script: None }))
    }

    /// Why a game is not among those asked for.
    pub(super) fn rejection(&self, record: &Record, claim: Option<&DailyClaim>) -> Option<String> {
        let daily = claim.map(|claim| &claim.daily);
        self.rejection_for_rules(record).or_else(|| self.rejection_for_day(record, daily))
    }

    fn rejection_for_rules(&self, record: &Record) -> Option<String> {
        let rules = record.game().rules();
        if let Some(wanted) = self.rules.as_ref().filter(|&wanted| *wanted != rules.name) {
            Some(format!("a game of {}, not of {wanted}", rules.name))
        } else if let Some(wanted) = self.boards.filter(|&wanted| wanted != rules.boards) {
            Some(format!("{}, not {wanted}", count(rules.boards, "board", "boards")))
        } else if let Some(wanted) = self.guesses.filter(|&wanted| wanted != rules.guesses) {
            Some(format!("{}, not {wanted}", count(rules.guesses, "guess", "guesses")))
        } else {
            (rules.difficulty < self.difficulty).then(|| format!("not in {} mode", self.difficulty))
        }
    }

    fn rejection_for_day(&self, record: &Record, daily: Option<&Daily>) -> Option<String> {
        let header = record.header();
        let league = daily.and_then(|daily| daily.league.as_ref());
        if let Some(wanted) = self.league.as_ref().filter(|&wanted| league != Some(wanted)) {
            return Some(format!("not a daily of league {wanted}"));
        }
        match (daily, self.series) {
            (Some(_), _) if self.challenges => return Some("a daily, not a challenge".to_owned()),
            (Some(daily), Series::Game(wanted)) if daily.game != wanted => {
                return Some(format!(
                    "game {} of its day, not game {wanted} (see --game)",
                    daily.game
                ));
            }
            _ => {}
        }
        let started = header.started.map(|started| TimeZone::UTC.to_datetime(started).date());
        match (daily.map(|daily| daily.date).or(started), self.from, self.to) {
            (Some(date), Some(from), _) if date < from => Some(format!("{date} is before {from}")),
            (Some(date), _, Some(to)) if date > to => Some(format!("{date} is after {to}")),
            (None, from, to) if from.or(to).is_some() => Some("it has no date".to_owned()),
            _ => None,
        }
    }
}
