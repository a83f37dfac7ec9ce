//! All the games at home, and what follows from taking them in order, such as their history.

use std::path::{Path, PathBuf};

use anyhow::Context;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::index::{Entry, file_order, sole_game};
use super::summary::{Ending, MICROSECONDS, State};
use super::{GameFile, Home, Keys, ScanDepth, Series, Summary, Totals, Variant};
use polydle_core::audit::Report;
use polydle_core::game::Daily;
use polydle_core::replay::Record;
use polydle_core::text::{count, printable};

/// How many seconds the clock of a machine that shares the home folder may be ahead.
const CLOCK_SKEW: i64 = 10 * 60;

/// The games at home, in the order of their last sittings, and so of their endings.
#[derive(Debug, Default)]
pub struct Library {
    pub(super) games: Vec<Summary>,
    pub(super) totals: Vec<(Variant, Totals)>,
    /// Each file that is left out, wholly or in part, and where it goes wrong.
    faults: Vec<(PathBuf, String)>,
}

impl Home<'_> {
    /// Never fails: a file that cannot be read is named by [`Library::warning`].
    pub fn library(&self, depth: ScanDepth) -> Library {
        self.library_with(&[], depth)
    }

    /// The library as it would be, had the disk taken these games.
    pub fn library_with(&self, unsaved: &[(&Record, &GameFile)], depth: ScanDepth) -> Library {
        let entries = self.index(depth);
        let (mut games, mut faults) = (Vec::with_capacity(entries.len()), Vec::new());
        for Entry { file, games: mut own, fault, .. } in entries {
            if let (Some(fault), Ok(folder)) = (fault, self.replays()) {
                faults.push((folder.join(&file), fault));
            }
            let last = own.pop();
            games.extend(own.into_iter().map(|it| Summary { file: file.clone(), ..it }));
            games.extend(last.map(|it| Summary { file, ..it }));
        }
        for (record, file) in unsaved {
            games.retain(|old| !file.holds(old));
            let game = sole_game(&mut self.catalog.verifier(), record.to_string().as_bytes());
            games.extend(game.and_then(|(report, _)| Summary::of(&report, 0)));
        }
        let totals = self.totals(&mut faults);
        Library { totals, faults, ..Library::new(games, self.system.now().timestamp()) }
    }
}

impl Library {
    /// Games of the same time stay in the order given.
    pub(super) fn new(mut games: Vec<Summary>, now: Timestamp) -> Self {
        for game in &mut games {
            game.is_misdated = game.last_played() / MICROSECONDS > now.as_second() + CLOCK_SKEW;
        }
        games.sort_by_key(Summary::last_played);
        drop_duplicates(&mut games);
        mark_lapsed(&mut games);
        drop_replaced(&mut games);
        Self { games, ..Self::default() }
    }

    /// The [`Summary::last_played`] of the latest game, if that is of this very second and a new
    /// game in `file` would be put before it.
    pub(super) fn tie(&self, now: Timestamp, variant: &Variant, file: &Path) -> Option<i64> {
        let (last, name) = (latest(self.own())?, file.file_name()?.to_str()?);
        let (then, start) = (last.last_played(), now.as_second() * MICROSECONDS);
        let is_before =
            file_order(start, variant, name) < file_order(then, &last.variant, &last.file);
        (is_before && then < start + MICROSECONDS).then_some(then)
    }

    /// Says which files are left out, if any are.
    pub fn warning(&self) -> Option<String> {
        let ((path, fault), others) = self.faults.split_last()?;
        let like = format!(", like {}", count(others.len(), "other file", "other files"));
        let (like, path) = (if others.is_empty() { "" } else { &like }, path.to_string_lossy());
        let path = printable(&path);
        Some(format!("{path} is damaged ({fault}) and does not count{like}; see `polydle verify`"))
    }

    /// The games that no bot played.
    pub(super) fn own(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.games.iter().filter(|game| !game.is_bot)
    }

    /// The games to go on with, the latest first.
    fn open(&self) -> impl Iterator<Item = &Summary> {
        self.own().rev().filter(|game| game.state == State::Open)
    }

    pub(super) fn over(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.own().filter(|game| game.state != State::Open)
    }

    /// The games that count: those that are over, but for repeats of a puzzle.
    pub(super) fn first_attempts(&self) -> impl Iterator<Item = &Summary> {
        let mut puzzles = FxHashSet::default();
        self.over().filter(move |game| game.keys.puzzle.is_none_or(|puzzle| puzzles.insert(puzzle)))
    }

    /// The latest game that was played to its end.
    pub fn last_finished(&self) -> Option<&Summary> {
        latest(self.own().filter(|game| game.ending().is_some()))
    }

    /// The [`word_key`](super::word_key) of each answer that the player has met, the latest first.
    pub fn answers(&self) -> impl Iterator<Item = u32> {
        self.own().rev().flat_map(|game| game.answers.iter().copied())
    }

    /// Whether the player is done with this puzzle, under any rules.
    pub fn has_finished(&self, keys: &Keys) -> bool {
        keys.puzzle.is_some() && self.over().any(|game| game.keys.puzzle == keys.puzzle)
    }

    /// The [`Keys::puzzle`] of each game that is over, and when it was played. The latest is last.
    pub fn finished_puzzles(&self) -> impl Iterator<Item = (Option<u64>, Timestamp)> {
        let time =
            |game: &Summary| Timestamp::from_microsecond(game.last_played()).unwrap_or_default();
        self.over().map(move |game| (game.keys.puzzle, time(game)))
    }

    /// This game of a series, if the player is done with it.
    pub fn finished_daily(&self, series: Series, daily: &Daily) -> Option<&Summary> {
        let wanted = Some((series, daily.day_number(), daily.game));
        self.over().find(|game| game.slot() == wanted)
    }

    /// The open games of these rules, at any difficulty: the random ones, or else this very puzzle.
    pub fn open_games(&self, keys: Keys, is_random: bool) -> impl Iterator<Item = &Summary> {
        let is_wanted = move |game: &&Summary| match is_random {
            true => game.keys.is_random && game.day.is_none(),
            false => game.keys.puzzle == keys.puzzle,
        };
        self.open().filter(move |game| game.keys.family == keys.family).filter(is_wanted)
    }

    /// The date of an open daily of an earlier day, which beginning `daily` would turn into a loss.
    pub fn left_behind(&self, series: Series, daily: &Daily) -> Option<Date> {
        let mut days = self.open().filter_map(|game| game.day.as_ref());
        let day = days.find(|day| day.series == series && day.number < daily.day_number())?;
        Daily::date_of(day.number)
    }

    /// Games that are kept elsewhere, each under a name with no dot in it.
    pub fn of_reports(games: impl Iterator<Item = (String, Report)>, now: Timestamp) -> Self {
        let summary = |(file, report)| Some(Summary { file, ..Summary::of(&report, 0)? });
        Self::new(games.filter_map(summary).collect(), now)
    }

    /// The latest first.
    pub fn history(&self, zone: &TimeZone) -> Vec<PastGame> {
        let past = |(game, number): (&Summary, usize)| {
            let started =
                zone.to_datetime(Timestamp::from_second(game.started).unwrap_or_default());
            let day = game.elsewhere.and_then(Daily::date_of).or(game.date());
            PastGame {
                number,
                key: game.key(),
                variant: game.variant.clone(),
                is_elsewhere: game.elsewhere.is_some(),
                date: day.unwrap_or(started.date()),
                daily: game.day.as_ref().map(|day| day.game),
                is_late: game.day.as_ref().is_some_and(|day| !day.is_on_time),
                result: game.ending(),
            }
        };
        let games: Vec<_> = self.over().zip(1..).collect();
        games.into_iter().rev().map(past).collect()
    }

    pub fn past_game(&self, number: usize) -> anyhow::Result<&Summary> {
        let games = count(self.over().count(), "game", "games");
        let game = number.checked_sub(1).and_then(|index| self.over().nth(index));
        game.context(format!("there is no game {number} in your history, which has {games}"))
    }

    pub fn with_key(&self, key: &str) -> Option<&Summary> {
        self.own().rfind(|game| game.key() == key)
    }

    /// The finished game whose [`Keys::tag`](super::Keys::tag) starts `id`.
    pub fn with_tag(&self, id: &str) -> Option<&Summary> {
        let tag = |game: &Summary| game.keys.tag(game.day.is_none().then_some(game.started));
        self.own().rfind(|game| game.ending().is_some() && id.starts_with(&tag(game)))
    }
}

/// The game that was played last. One that is misdated was really played before now.
pub(super) fn latest<'a>(games: impl Iterator<Item = &'a Summary>) -> Option<&'a Summary> {
    games.max_by_key(|game| !game.is_misdated)
}

/// Keeps one of each set of copies, and one game of each finished daily. Two machines that share
/// the folder can both have played it: then a win on its day counts, or else the first to end.
fn drop_duplicates(games: &mut Vec<Summary>) {
    let mut dailies = FxHashMap::<_, (bool, u64)>::default();
    for game in games.iter().filter(|game| game.ending().is_some()) {
        let Some(slot) = game.slot() else { continue };
        let this = (game.win().is_some() && game.is_on_time(), game.identity);
        let best = dailies.entry(slot).or_insert(this);
        if this.0 && !best.0 {
            *best = this;
        }
    }
    let mut seen = FxHashSet::with_capacity_and_hasher(games.len(), FxBuildHasher);
    games.retain(|game| {
        let counted = game.slot().and_then(|slot| dailies.get(&slot));
        counted.is_none_or(|&(_, identity)| identity == game.identity) && seen.insert(game.identity)
    });
}

/// A ruleset has one game a day that was played elsewhere: the one that was logged last.
fn drop_replaced(games: &mut Vec<Summary>) {
    let slot = |game: &Summary| Some((game.elsewhere?, game.variant.rules.clone()));
    let last: FxHashMap<_, _> =
        games.iter().filter_map(|it| Some((slot(it)?, it.identity))).collect();
    games.retain(|game| slot(game).is_none_or(|slot| last[&slot] == game.identity));
}

/// An open daily is lost, once, when one of a later day has been begun. One whose puzzle was finished on
/// another day, as a weekly script's can be, is dropped instead.
fn mark_lapsed(games: &mut Vec<Summary>) {
    let mut dailies: Vec<_> = games.iter_mut().filter(|game| game.slot().is_some()).collect();
    dailies.sort_by_key(|game| (!game.is_misdated, game.started));
    let (mut latest_day, mut finished) = (FxHashMap::default(), FxHashSet::default());
    for game in dailies.into_iter().rev() {
        let Some((series, day, _)) = game.slot() else { continue };
        let latest = latest_day.entry(series).or_insert(day);
        if game.ending().is_some() {
            finished.insert(game.keys.puzzle);
        } else if day < *latest {
            game.state = State::Lapsed;
        }
        *latest = day.max(*latest);
    }
    let mut lost = FxHashSet::default();
    games.retain(|game| {
        game.state != State::Lapsed
            || !finished.contains(&game.keys.puzzle) && lost.insert(game.slot())
    });
}

pub struct PastGame {
    /// What [`Library::past_game`] finds it by: its place among the games that are over, from 1.
    pub number: usize,
    /// What [`Library::with_key`] finds it by.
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
    pub result: Option<Ending>,
}

impl PastGame {
    /// The first daily of a date, among `games` as [`Library::history`] gives them.
    pub fn first_daily<'a>(games: &'a [Self], variant: &Variant, date: Date) -> Option<&'a Self> {
        games.iter().rfind(|it| it.date == date && it.daily.is_some() && it.variant == *variant)
    }

    /// The variant of each daily among `games`.
    pub fn dailies(games: &[Self]) -> impl Iterator<Item = &Variant> + Clone {
        games.iter().filter(|game| game.daily.is_some()).map(|game| &game.variant)
    }

    /// Whose calendar to show, among the variants that `is_asked_for`: `usual` if it has a daily,
    /// or else the latest daily's.
    pub fn calendar<'a>(
        games: &'a [Self],
        usual: Option<&'a Variant>,
        is_asked_for: impl Fn(&Variant) -> bool,
    ) -> Option<&'a Variant> {
        let played = || Self::dailies(games).filter(|it| is_asked_for(it));
        played().find(|&it| Some(it) == usual).or(played().next()).or(usual)
    }

    /// How it ended, in a few words.
    pub fn outcome(&self) -> String {
        match &self.result {
            Some(it) if it.is_won => format!("won in {}, score {}", it.guesses, it.score),
            Some(it) => format!("lost, score {}", it.score),
            None => "left unfinished".to_owned(),
        }
    }
}
