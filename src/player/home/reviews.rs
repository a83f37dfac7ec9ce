//! The games that the coach goes over, and the cache of their reviews.
//!
//! The cache has a line for each result: a key, a checksum and JSON. It only grows, so that an
//! interrupted run loses nothing and two runs can share it.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Home, Library, Summary};
use polydle_core::game::Game;
use polydle_core::replay::Reader;
use polydle_solver::Objective;
use polydle_solver::review::coach::{Coaching, MAX_GAMES, ReviewCache};

pub struct ReviewFile {
    /// None if it is not to be written.
    path: Option<PathBuf>,
    entries: FxHashMap<String, String>,
}

impl Home<'_> {
    /// For each ruleset and list, or only for `rules`, the latest first attempts that were
    /// finished, the oldest first. A game whose list is not here is left out.
    pub fn games_to_coach(&self, library: &Library, rules: Option<&str>) -> Vec<Vec<Game>> {
        let mut groups = BTreeMap::<_, Vec<&Summary>>::new();
        for game in library.first_attempts().filter(|game| game.ending().is_some()) {
            if rules.is_none_or(|rules| rules == game.variant.rules) {
                groups.entry((&game.variant, game.keys.family)).or_default().push(game);
            }
        }
        let latest = |all: &Vec<&Summary>| self.games(&all[all.len().saturating_sub(MAX_GAMES)..]);
        let has_words = |games: &Vec<Game>| games.first().is_some_and(|it| it.list().has_words());
        groups.values().map(latest).filter(has_words).collect()
    }

    /// Reads each file once, since one may hold many games.
    fn games(&self, wanted: &[&Summary]) -> Vec<Game> {
        let Ok(folder) = self.replays() else { return Vec::new() };
        let mut found: FxHashMap<_, _> =
            wanted.iter().map(|it| ((&it.file, it.line), None)).collect();
        let mut verifier = self.catalog.verifier();
        for name in wanted.iter().map(|game| &game.file).collect::<FxHashSet<_>>() {
            let replays = File::open(folder.join(name)).into_iter().flat_map(Reader::new);
            for replay in replays.map_while(Result::ok) {
                if let Some(game) = found.get_mut(&(name, replay.line())) {
                    *game = verifier.verify(replay).record.map(|record| record.game().clone());
                }
            }
        }
        wanted.iter().filter_map(|it| found.remove(&(&it.file, it.line))?).collect()
    }

    /// The coach's view of each group of games. `step` is called after each game.
    pub fn coach(
        &self,
        groups: &[Vec<Game>],
        objective: Objective,
        step: &(dyn Fn() + Sync),
    ) -> Vec<Coaching> {
        let cache = self.review_cache();
        let coach = |games: &Vec<Game>| {
            let solver = self.catalog.solver(games.first()?.list().base());
            Coaching::of(games, &solver, objective, &cache, step)
        };
        groups.iter().filter_map(coach).collect()
    }

    pub fn review_cache(&self) -> ReviewFile {
        let path = self.cache("reviews.txt");
        let bytes = path.as_ref().and_then(|path| fs::read(path).ok()).unwrap_or_default();
        let entry = |line: &str| {
            let (key, rest) = line.split_once(' ')?;
            let (sum, value) = rest.split_once(' ')?;
            (sum == checksum(key, value)).then(|| (key.to_owned(), value.to_owned()))
        };
        let entries = String::from_utf8_lossy(&bytes).lines().filter_map(entry).collect();
        ReviewFile { path: path.filter(|_| !self.is_read_only), entries }
    }
}

impl ReviewCache for ReviewFile {
    fn look_up(&self, key: &str) -> Option<String> {
        self.entries.get(key).cloned()
    }

    fn keep(&self, key: &str, value: &str) {
        let Some(path) = &self.path else { return };
        // The line end comes first, so that a torn line spoils no other.
        let line = format!("\n{key} {} {value}", checksum(key, value));
        path.parent().map(fs::create_dir_all);
        let file = OpenOptions::new().create(true).append(true).open(path);
        file.and_then(|mut file| file.write_all(line.as_bytes())).ok();
    }
}

fn checksum(key: &str, value: &str) -> String {
    let hash = blake3::Hasher::new().update(key.as_bytes()).update(value.as_bytes()).finalize();
    hash.to_hex()[..8].to_owned()
}
