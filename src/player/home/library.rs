//! All the games at home, and what follows from taking them in order.

use std::path::PathBuf;

use jiff::Timestamp;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::summary::State;
use super::{Error, Home, Keys, ScanDepth, Series, Summary, Totals, Variant};
use polydle_core::game::Daily;
use polydle_core::text::{count, printable};

/// How many seconds the clock of a machine that shares the home folder may be ahead.
const CLOCK_SKEW: i64 = 10 * 60;

/// The games at home, in the order of their last sittings, and so of their endings.
#[derive(Debug, Default)]
pub(crate) struct Library {
    games: Vec<Summary>,
    pub(super) totals: Vec<(Variant, Totals)>,
    /// Each file that is left out, wholly or in part, and where it goes wrong.
    faults: Vec<(PathBuf, String)>,
}

/// Where a replay starts.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub path: PathBuf,
    pub line: usize,
}

impl Home<'_> {
    /// The game that was played last.
    pub(crate) fn last(&self) -> Result<Location, Error> {
        let folder = self.replays()?;
        match latest(self.library(ScanDepth::Thorough).games()) {
            Some(game) => self.location(game),
            None => Err(Error::NoGames(folder)),
        }
    }

    pub(crate) fn location(&self, game: &Summary) -> Result<Location, Error> {
        Ok(Location { path: self.replays()?.join(&game.file), line: game.line })
    }

    /// Never fails: a file that cannot be read is named by [`Library::warning`].
    pub(crate) fn library(&self, depth: ScanDepth) -> Library {
        let entries = self.index(depth);
        let (mut games, mut faults) = (Vec::with_capacity(entries.len()), Vec::new());
        for mut entry in entries {
            if let (Some(fault), Ok(folder)) = (entry.fault, self.replays()) {
                faults.push((folder.join(&entry.file), fault));
            }
            let last = entry.games.pop();
            games.extend(
                entry.games.into_iter().map(|it| Summary { file: entry.file.clone(), ..it }),
            );
            games.extend(last.map(|it| Summary { file: entry.file, ..it }));
        }
        let totals = self.totals(&mut faults);
        Library { totals, faults, ..Library::new(games, self.system.now().timestamp()) }
    }
}

impl Library {
    /// Games of the same second stay in the order given.
    pub(super) fn new(mut games: Vec<Summary>, now: Timestamp) -> Self {
        for game in &mut games {
            game.is_misdated = game.last_played() > now.as_second() + CLOCK_SKEW;
        }
        games.sort_by_key(Summary::last_played);
        drop_duplicates(&mut games);
        mark_lapsed(&mut games);
        drop_replaced(&mut games);
        Self { games, ..Self::default() }
    }

    pub(super) fn replacing(
        mut self,
        is_outdated: impl Fn(&Summary) -> bool,
        newer: impl Iterator<Item = Summary>,
        now: Timestamp,
    ) -> Self {
        self.games.retain(|game| !is_outdated(game));
        self.games.extend(newer);
        Self { totals: self.totals, faults: self.faults, ..Self::new(self.games, now) }
    }

    /// Says which files are left out, if any are.
    pub(crate) fn warning(&self) -> Option<String> {
        let ((path, fault), others) = self.faults.split_last()?;
        let others = match others.len() {
            0 => String::new(),
            others => format!(", like {}", count(others, "other file", "other files")),
        };
        let path = path.to_string_lossy();
        let path = printable(&path);
        Some(format!(
            "{path} is damaged ({fault}) and does not count{others}; see `polydle verify`"
        ))
    }

    pub(super) fn games(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.games.iter()
    }

    /// The games that no bot played.
    pub(super) fn own(&self) -> impl DoubleEndedIterator<Item = &Summary> {
        self.games().filter(|game| !game.is_bot)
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
    pub(crate) fn last_finished(&self) -> Option<&Summary> {
        latest(self.own().filter(|game| game.is_finished()))
    }

    /// The [`word_key`](super::word_key) of each answer that the player has met, the latest first.
    pub(crate) fn answers(&self) -> impl Iterator<Item = u32> {
        self.own().rev().flat_map(|game| game.answers.iter().copied())
    }

    /// Whether the player is done with this puzzle, under any rules.
    pub(crate) fn has_finished(&self, keys: &Keys) -> bool {
        keys.puzzle.is_some() && self.over().any(|game| game.keys.puzzle == keys.puzzle)
    }

    /// The [`Keys::puzzle`] of each game that is over, and when it was played. The latest is last.
    pub(crate) fn finished_puzzles(&self) -> impl Iterator<Item = (Option<u64>, Timestamp)> {
        let time = |game: &Summary| Timestamp::from_second(game.last_played()).unwrap_or_default();
        self.over().map(move |game| (game.keys.puzzle, time(game)))
    }

    /// Whether the player is done with this game of a series.
    pub(crate) fn has_finished_daily(&self, series: Series, daily: &Daily) -> bool {
        self.finished_daily(series, daily).is_some()
    }

    pub(crate) fn finished_daily(&self, series: Series, daily: &Daily) -> Option<&Summary> {
        let wanted = Some((series, daily.day_number(), daily.game));
        self.over().find(|game| game.slot() == wanted)
    }

    /// The open random games of these rules, at any difficulty.
    pub(crate) fn open_random(&self, keys: Keys) -> impl Iterator<Item = &Summary> {
        let is_random = |game: &Summary| game.keys.is_random && game.day.is_none();
        self.open().filter(move |game| game.keys.family == keys.family && is_random(game))
    }

    /// The open games of this very puzzle and these rules, at any difficulty.
    pub(crate) fn open_puzzle(&self, keys: Keys) -> impl Iterator<Item = &Summary> {
        self.open()
            .filter(move |game| (game.keys.puzzle, game.keys.family) == (keys.puzzle, keys.family))
    }

    /// An open daily of an earlier day, which beginning `daily` would turn into a loss.
    pub(crate) fn left_behind(&self, series: Series, daily: &Daily) -> Option<&Summary> {
        self.open().find(|game| {
            let day = game.day.as_ref();
            day.is_some_and(|day| day.series == series && day.number < daily.day_number())
        })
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
    for game in games.iter().filter(|game| game.is_finished()) {
        let Some(slot) = game.slot() else { continue };
        let this = (game.is_won() && game.is_on_time(), game.identity);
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
        if game.is_finished() {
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
