//! What the index keeps of each replay.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::keys::{Keys, Origin, Series, key, word_key};
use crate::catalog::Catalog;
use polydle_core::audit::{OTHER_LIST, Report, Verdict};
use polydle_core::game::{Daily, Outcome, Rules};
use polydle_core::replay::model::SourceLine;
use polydle_core::replay::{DailyClaim, ELSEWHERE, PlayTime, Record, Replay};
use polydle_core::words::{Fingerprint, WordList};

/// The name of the line that tells when a game was taken up, if its start does not put it in order.
const RESUMED: &str = "x-resumed";
pub(super) const MICROSECONDS: i64 = 1_000_000;

/// One game at home.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// Its file, below `replays/`. The index keeps that beside it.
    #[serde(skip)]
    pub(super) file: String,
    pub(super) line: usize,
    pub(super) variant: Variant,
    pub keys: Keys,
    /// The [`word_key`] of each answer.
    pub(super) answers: Vec<u32>,
    pub(super) day: Option<Day>,
    /// The day on which it was played on another site, in days since 1970-01-01.
    pub(super) elsewhere: Option<i64>,
    /// Whether it is standard, its list aside.
    pub(super) is_standard: bool,
    pub(super) is_bot: bool,
    pub(super) has_hints: bool,
    /// In Unix seconds, from the replay or else from its file.
    pub(super) started: i64,
    /// When it was last taken up after another game, in Unix microseconds.
    pub(super) resumed: Option<i64>,
    pub(super) state: State,
    /// A hash of its start, moves and times, which only a copy shares.
    pub(super) identity: u64,
    /// Whether it was played by a clock that is ahead of today's.
    #[serde(skip)]
    pub(super) is_misdated: bool,
}

/// A game's place in a daily series.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Day {
    pub series: Series,
    pub league: Option<String>,
    /// Days since 1970-01-01.
    pub number: i64,
    pub game: u64,
    /// Whether it was begun on its own date, as a streak requires.
    pub is_on_time: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum State {
    Open,
    /// A daily that was still open when a later day's began: a loss.
    Lapsed,
    Finished(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub is_won: bool,
    pub guesses: u64,
    pub score: u64,
    pub seconds: Option<f64>,
}

impl Summary {
    /// None for a replay that does not get as far as a guess. `modified` is its file's time.
    pub(super) fn of(report: &Report, modified: i64) -> Option<Self> {
        let claims = &report.claims;
        let (rules, mut keys, state) = match &report.record {
            Some(record) => {
                let game = record.game();
                let ending = |outcome| Ending {
                    is_won: outcome == Outcome::Won,
                    guesses: game.history().len() as u64,
                    score: game.score() as u64,
                    seconds: record.time().map(PlayTime::seconds),
                };
                let outcome = game.outcome().filter(|_| claims.result.is_some());
                let state = outcome.map(ending).map_or(State::Open, State::Finished);
                (game.rules().clone(), Keys::of(game), state)
            }
            None => unverified(claims)?,
        };
        if claims.moves.len() <= rules.prefilled {
            return None;
        }
        let elsewhere = claims.note(ELSEWHERE).and_then(|date| date.parse().ok());
        // The other site may have had the same answer before, and it is still a new game.
        keys.puzzle.take_if(|_| elsewhere.is_some());
        let refereed = refereed_daily(report);
        let daily = claims.daily.as_ref().map(|claim| &claim.value).or(refereed.as_ref());
        let day = daily.map(|claim| Day {
            series: keys.series(claim),
            league: claim.daily.league.as_ref().map(ToString::to_string),
            number: claim.daily.day_number(),
            game: claim.daily.game,
            is_on_time: !report.off_day,
        });
        let resumed = claims.note(RESUMED).and_then(|time| time.parse().ok());
        let moves = claims.moves.iter().map(|played| {
            (claims.transcript.text(played.word), played.time.map(|time| time.value.duration()))
        });
        let game = report.record.as_ref().map(|record| record.game());
        let words = match game {
            Some(game) => game.list().name().to_string(),
            None => claims.words.as_ref()?.value.name.to_string(),
        };
        let answers = game.iter().flat_map(|game| {
            game.answers().iter().map(|&answer| word_key(game.list().text(answer)))
        });
        let is_other_list = report.departures().any(|it| it.starts_with(OTHER_LIST));
        let departures = report.departures.as_ref().map(Vec::len);
        let start = (keys.family, keys.puzzle, claims.started, claims.bot.is_some(), elsewhere);
        Some(Self {
            identity: key((start, moves.collect::<Vec<_>>(), state == State::Open)),
            is_misdated: false,
            file: String::new(),
            line: report.line,
            variant: Variant { rules: rules.name.to_string(), is_other_list, words },
            keys,
            answers: answers.collect(),
            day,
            elsewhere: elsewhere.map(Daily::number_of),
            is_standard: departures == Some(usize::from(is_other_list)),
            is_bot: claims.bot.is_some(),
            has_hints: claims.hints() > 0,
            started: claims.started.map_or(modified, |time| time.as_second()),
            resumed: resumed.map(Timestamp::as_microsecond),
            state,
        })
    }

    /// When its last sitting began, in Unix microseconds.
    pub(super) fn last_played(&self) -> i64 {
        self.resumed.unwrap_or(self.started.saturating_mul(MICROSECONDS))
    }

    /// None unless it was played to its end.
    pub(super) fn ending(&self) -> Option<Ending> {
        if let State::Finished(ending) = self.state { Some(ending) } else { None }
    }

    pub(super) fn win(&self) -> Option<Ending> {
        self.ending().filter(|ending| ending.is_won)
    }

    /// Whether it can extend or end a streak.
    pub(super) fn is_on_time(&self) -> bool {
        !self.is_misdated && self.day.as_ref().is_none_or(|day| day.is_on_time)
    }

    /// Which game of which day of which series it is, for a person's daily.
    pub(super) fn slot(&self) -> Option<(Series, i64, u64)> {
        self.day.as_ref().filter(|_| !self.is_bot).map(|day| (day.series, day.number, day.game))
    }

    /// Whether it comes from [`Home::library_with`](super::Home::library_with), and so has no file.
    pub fn is_in_memory(&self) -> bool {
        self.file.is_empty()
    }

    /// Whether it is in memory, and is that record's summary.
    pub fn stands_for(&self, record: &Record) -> bool {
        let started = record.header().started.map_or(0, |time| time.as_second());
        self.is_in_memory()
            && (self.keys, self.started) == (Keys::of(record.game()), started)
            && self.ending().is_some() == record.game().outcome().is_some()
    }

    /// A hash, so that a link names no file. A game that has no file is known by the name it was given.
    pub(super) fn key(&self) -> String {
        if !self.file.contains('.') {
            return self.file.clone();
        }
        blake3::hash(format!("{}:{}", self.file, self.line).as_bytes()).to_hex()[..16].to_owned()
    }

    pub fn date(&self) -> Option<Date> {
        Daily::date_of(self.day.as_ref()?.number)
    }
}

/// Notes that a game is being played, after another whose [`Summary::last_played`] is `other`.
pub(super) fn note_played_after(record: &mut Record, other: i64, now: Timestamp) {
    let second = now.as_second() * MICROSECONDS;
    let time = if (second..second + MICROSECONDS).contains(&other) { other + 1 } else { second };
    record.note(RESUMED, &Timestamp::from_microsecond(time).unwrap_or(now).to_string());
}

/// A signed game as its league's daily. The referee chooses the puzzles as a daily script would, and
/// stands in for one, so that its series is apart from any other of the same name.
fn refereed_daily(report: &Report) -> Option<DailyClaim> {
    let attestation = report.attestation.as_ref()?;
    let is_believed = attestation.flaw.is_none() || report.verdict == Verdict::Unchecked;
    let claim = attestation.claim.as_ref().filter(|_| is_believed)?;
    let script = Some(Fingerprint::of_script(&claim.key.to_string()));
    Some(DailyClaim { daily: claim.daily(), script })
}

/// A game counts even while its list or script, once given by a path, is out of reach.
fn unverified(claims: &Replay) -> Option<(Rules, Keys, State)> {
    let rules =
        claims.rules.as_ref().filter(|_| claims.unreadable.is_none())?.value.standalone()?;
    let origin = match claims.source.as_ref().map(|source| &source.value) {
        Some(SourceLine::Seed { seed, deal }) => Origin::Dealt(seed, *deal),
        Some(SourceLine::Given(words)) => {
            Origin::Given(words.iter().map(|&word| claims.transcript.text(word)).collect())
        }
        None => Origin::Adversary,
    };
    let keys = Keys::new(&rules, claims.words.as_ref()?.value.fingerprint?, &origin);
    let state = match &claims.result {
        None => State::Open,
        Some(result) => State::Finished(Ending {
            is_won: result.outcome.value == Outcome::Won,
            guesses: claims.moves.len() as u64,
            score: result.score?.value,
            seconds: result.time.map(|time| time.value.seconds()),
        }),
    };
    Some((rules, keys, state))
}

/// A ruleset on a word list, which has statistics, a calendar and a streak of its own. It displays
/// as "wordle", or "wordle (es5)".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Variant {
    pub rules: String,
    /// Whether the list is not the ruleset's own.
    pub is_other_list: bool,
    pub words: String,
}

impl Variant {
    pub fn of(catalog: &Catalog, rules: &Rules, list: &WordList) -> Self {
        let usual = catalog.standard_ruleset(&rules.name);
        Self {
            rules: rules.name.to_string(),
            is_other_list: usual.is_some_and(|usual| usual.list.name() != list.name()),
            words: list.name().to_string(),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.rules)?;
        if self.is_other_list { write!(out, " ({})", self.words) } else { Ok(()) }
    }
}
