//! Which games the organiser asked for.

use std::str::FromStr;

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::{Group, Scoring};
use crate::league::chat::{DateOrder, Site};
use polydle_core::audit::Report;
use polydle_core::game::{Daily, Difficulty};
use polydle_core::replay::{DailyClaim, Record, RefereeKey};
use polydle_core::text::{Name, count};

/// Which games of each day's series count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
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

/// Which games count, and how. The group's site, score and date order serve where none is given.
#[derive(Default)]
pub struct Options {
    pub filter: Filter,
    pub scoring: Scoring,
    pub group: Group,
    pub date_order: Option<DateOrder>,
}

// The default takes the first game of each day.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct Filter {
    /// What is dated after the next day is from the future.
    #[arg(skip)]
    pub today: Date,
    /// Rank the shares of this site: wordle, octordle, octordle-sequence, quordle and others
    #[arg(long, value_name = "SITE", value_parser = Site::named, conflicts_with_all = [
        "rules", "league", "referee", "game", "challenges", "boards", "guesses", "ultra",
    ])]
    pub site: Option<&'static Site>,
    #[arg(skip)]
    pub rules: Option<Name>,
    /// Only the dailies of this league
    #[arg(long, value_name = "NAME")]
    pub league: Option<Name>,
    /// Only games that the referee with this public key signed, each on the day that it names
    #[arg(long, value_name = "KEY", conflicts_with = "challenges")]
    pub referee: Option<RefereeKey>,
    /// Only games of this day or later
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub from: Option<Date>,
    /// Only games of this day or earlier
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub to: Option<Date>,
    /// Which game of each day's series counts, or `all`
    #[arg(long, value_name = "N", default_value = "1")]
    pub game: Series,
    /// Rank challenges and other shared puzzles instead of dailies
    #[arg(long, conflicts_with = "league")]
    pub challenges: bool,
    /// Also count dailies that were played outside their date, and shares posted over a day late
    #[arg(long)]
    pub off_day: bool,
    /// Only games with this many boards
    #[arg(long, value_name = "N")]
    pub boards: Option<usize>,
    /// Only games with this many guesses allowed
    #[arg(long, value_name = "N")]
    pub guesses: Option<usize>,
    /// Only games in hard or ultra mode
    #[arg(long)]
    pub hard: bool,
    /// Only games in ultra mode
    #[arg(long)]
    pub ultra: bool,
}

impl Filter {
    /// Whether it asks for something that only replays have.
    pub(super) fn is_for_replays(&self) -> bool {
        let has_rules = self.rules.is_some() || self.boards.or(self.guesses).is_some();
        has_rules || self.league.is_some() || self.referee.is_some() || self.challenges
    }

    /// The daily that a valid game counts as, or why it was not asked for.
    pub(super) fn admit(
        &self,
        report: &Report,
        record: &Record,
        posted: Option<Date>,
    ) -> Result<Option<DailyClaim>, String> {
        let daily = match self.referee {
            Some(key) => Some(DailyClaim { daily: report.signed_by(key)?.daily(), script: None }),
            None => report.daily().cloned(),
        };
        // A referee's clock is believed.
        let date = daily.as_ref().map(|claim| claim.daily.date).filter(|_| self.referee.is_none());
        let early = date.and_then(|date| self.too_early(date, posted));
        early.or_else(|| self.rejection(record, daily.as_ref())).map_or(Ok(daily), Err)
    }

    /// Why nobody can have played the puzzle of `date` yet. A friend further east is a day ahead.
    pub(super) fn too_early(&self, date: Date, posted: Option<Date>) -> Option<String> {
        let is_after = |day: &Date| day.tomorrow().is_ok_and(|next| date > next);
        if is_after(&self.today) {
            return Some(format!("it is dated {date}, which is in the future"));
        }
        Some(format!("it is dated {date}, but was posted on {}", posted.filter(is_after)?))
    }

    /// Why a game is not among those asked for.
    pub(super) fn rejection(&self, record: &Record, claim: Option<&DailyClaim>) -> Option<String> {
        let (rules, daily) = (record.game().rules(), claim.map(|claim| &claim.daily));
        let league = daily.and_then(|daily| daily.league.as_ref());
        Some(if let Some(wanted) = self.rules.as_ref().filter(|&wanted| *wanted != rules.name) {
            format!("a game of {}, not of {wanted}", rules.name)
        } else if let Some(wanted) = self.boards.filter(|&wanted| wanted != rules.boards) {
            format!("{}, not {wanted}", count(rules.boards, "board", "boards"))
        } else if let Some(wanted) = self.guesses.filter(|&wanted| wanted != rules.guesses) {
            format!("{}, not {wanted}", count(rules.guesses, "guess", "guesses"))
        } else if self.ultra && rules.difficulty < Difficulty::Ultra {
            "not in ultra mode".to_owned()
        } else if self.hard && rules.difficulty < Difficulty::Hard {
            "not in hard mode".to_owned()
        } else if let Some(wanted) = self.league.as_ref().filter(|&wanted| league != Some(wanted)) {
            format!("not a daily of league {wanted}")
        } else if self.challenges && daily.is_some() {
            "a daily, not a challenge".to_owned()
        } else if let (Some(&Daily { game, .. }), Series::Game(wanted)) = (daily, self.game)
            && game != wanted
        {
            format!("game {game} of its day, not game {wanted} (see --game)")
        } else {
            let started = record.header().started.map(|it| TimeZone::UTC.to_datetime(it).date());
            self.rejection_for_date(daily.map(|daily| daily.date).or(started))?
        })
    }

    pub(super) fn rejection_for_date(&self, date: Option<Date>) -> Option<String> {
        match (date, self.from, self.to) {
            (Some(date), Some(from), _) if date < from => Some(format!("{date} is before {from}")),
            (Some(date), _, Some(to)) if date > to => Some(format!("{date} is after {to}")),
            (None, from, to) if from.or(to).is_some() => Some("it has no date".to_owned()),
            _ => None,
        }
    }
}
