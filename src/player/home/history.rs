//! Past games, for a list or a calendar.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::summary::State;
use super::{Error, Library, Summary, Variant};
#[cfg(feature = "web")]
use polydle_core::audit::Report;
use polydle_core::game::Daily;

/// A game that is over.
pub(crate) struct PastGame {
    /// What [`Library::past_game`] finds it by: its place among the games that are over, from 1.
    pub number: usize,
    /// What [`Library::with_key`] finds it by.
    #[cfg(feature = "web")]
    pub key: String,
    pub variant: Variant,
    /// The day of a daily, or else the one on which it began.
    pub date: Date,
    /// Its number in a day's series.
    pub daily: Option<u64>,
    pub is_elsewhere: bool,
    /// Whether it is a daily that was played after its day.
    pub is_late: bool,
    /// None for a daily that was left unfinished.
    pub result: Option<PastResult>,
}

pub(crate) struct PastResult {
    pub is_won: bool,
    pub guesses: u64,
    pub score: u64,
}

impl PastGame {
    /// The first daily of a date, among `games` as [`Library::history`] gives them.
    pub(crate) fn first_daily<'a>(
        games: &'a [Self],
        variant: &Variant,
        date: Date,
    ) -> Option<&'a Self> {
        games.iter().rfind(|it| it.date == date && it.daily.is_some() && it.variant == *variant)
    }

    /// The variant of each daily among `games`.
    pub(crate) fn dailies(games: &[Self]) -> impl Iterator<Item = &Variant> + Clone {
        games.iter().filter(|game| game.daily.is_some()).map(|game| &game.variant)
    }

    /// Whose calendar to show, among the variants that `is_asked_for`: `usual` if it has a daily,
    /// or else the latest daily's.
    pub(crate) fn calendar<'a>(
        games: &'a [Self],
        usual: Option<&'a Variant>,
        is_asked_for: impl Fn(&Variant) -> bool,
    ) -> Option<&'a Variant> {
        let played = || Self::dailies(games).filter(|it| is_asked_for(it));
        played().find(|&it| Some(it) == usual).or(played().next()).or(usual)
    }

    /// How it ended, in a few words.
    pub(crate) fn outcome(&self) -> String {
        match &self.result {
            Some(it) if it.is_won => format!("won in {}, score {}", it.guesses, it.score),
            Some(it) => format!("lost, score {}", it.score),
            None => "left unfinished".to_owned(),
        }
    }
}

#[cfg(feature = "web")]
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
    #[cfg(feature = "web")]
    pub(crate) fn of_reports(
        reports: impl Iterator<Item = (String, Report)>,
        now: Timestamp,
    ) -> Self {
        let summary = |(file, report)| Some(Summary { file, ..Summary::of(&report, 0)? });
        Self::new(reports.filter_map(summary).collect(), now)
    }

    /// The latest first.
    pub(crate) fn history(&self, zone: &TimeZone) -> Vec<PastGame> {
        let past = |(game, number): (&Summary, usize)| {
            let started = Timestamp::from_second(game.started).unwrap_or_default();
            PastGame {
                number,
                #[cfg(feature = "web")]
                key: game.key(),
                variant: game.variant.clone(),
                is_elsewhere: game.elsewhere.is_some(),
                date: game
                    .elsewhere
                    .and_then(Daily::date_of)
                    .or(game.date())
                    .unwrap_or(zone.to_datetime(started).date()),
                daily: game.day.as_ref().map(|day| day.game),
                is_late: game.day.as_ref().is_some_and(|day| !day.is_on_time),
                result: match game.state {
                    State::Finished(it) => {
                        Some(PastResult { is_won: it.is_won, guesses: it.guesses, score: it.score })
                    }
                    _ => None,
                },
            }
        };
        let mut games: Vec<_> = self.over().zip(1..).map(past).collect();
        games.reverse();
        games
    }

    pub(crate) fn past_game(&self, number: usize) -> Result<&Summary, Error> {
        let game = number.checked_sub(1).and_then(|index| self.over().nth(index));
        game.ok_or_else(|| Error::NoSuchGame { number, games: self.over().count() })
    }

    #[cfg(feature = "web")]
    pub(crate) fn with_key(&self, key: &str) -> Option<&Summary> {
        self.own().rfind(|game| game.key() == key)
    }

    /// The finished game whose [`Keys::tag`](super::Keys::tag) starts `id`.
    #[cfg(feature = "web")]
    pub(crate) fn with_tag(&self, id: &str) -> Option<&Summary> {
        let tag = |game: &Summary| game.keys.tag(game.day.is_none().then_some(game.started));
        self.own().rfind(|game| game.is_finished() && id.starts_with(&tag(game)))
    }
}
