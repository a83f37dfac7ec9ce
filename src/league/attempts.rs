//! Every attempt by a player at a puzzle, whether or not it can count.
//!
//! A game that is unfinished or filtered out still uses up the attempt: its player saw its colours.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;

use super::Location;
use polydle_core::game::{DealKey, Puzzle};
use polydle_core::replay::{Player, Record};
use polydle_core::words::{Fingerprint, Word};

/// A player, and all that decides the answers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlayerPuzzle {
    pub player: Player,
    list: Fingerprint,
    rules: DealKey,
    pub puzzle: Puzzle,
}

/// What tells one attempt from another, wherever it was pasted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Playthrough {
    started: Option<Timestamp>,
    guesses: Vec<Word>,
    is_finished: bool,
}

/// Sorts attempts by their start, and those with none last. The order of the files settles ties.
/// In a chat only the order of posting counts, since `started` is easy to change.
type SortKey = (bool, Option<Timestamp>, usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Attempt {
    pub key: PlayerPuzzle,
    playthrough: Playthrough,
    is_posted: bool,
}

impl Attempt {
    pub fn new(player: Player, record: &Record, is_finished: bool, is_posted: bool) -> Self {
        let game = record.game();
        let (list, puzzle) = (game.list().fingerprint(), game.puzzle().clone());
        let (started, guesses) = (record.header().started, game.history().to_vec());
        Self {
            key: PlayerPuzzle { player, list, rules: game.rules().deal_key(), puzzle },
            playthrough: Playthrough { started, guesses, is_finished },
            is_posted,
        }
    }

    pub fn sort_key(&self, location: &Location) -> SortKey {
        let started = self.playthrough.started.filter(|_| !self.is_posted);
        (started.is_none() && !self.is_posted, started, location.order)
    }
}

impl Playthrough {
    /// Whether `later` is this very game: pasted again, or played on.
    fn leads_to(&self, later: &Playthrough) -> bool {
        let starts_differ =
            self.started.zip(later.started).is_some_and(|(own, other)| own != other);
        let has_moves = if self.is_finished {
            self.guesses == later.guesses
        } else {
            later.guesses.starts_with(&self.guesses)
        };
        has_moves && !starts_differ
    }
}

/// Where each attempt was first found.
#[derive(Default)]
pub(super) struct Attempts {
    seen: HashSet<Attempt>,
    in_order: HashMap<PlayerPuzzle, BTreeMap<SortKey, (Playthrough, Location)>>,
}

impl Attempts {
    pub fn add(&mut self, attempt: Attempt, location: &Location) {
        if self.seen.insert(attempt.clone()) {
            let sort_key = attempt.sort_key(location);
            let playthroughs = self.in_order.entry(attempt.key).or_default();
            playthroughs.insert(sort_key, (attempt.playthrough, location.clone()));
        }
    }

    /// The player's first game of this puzzle, if that is not the one of `attempt`.
    pub fn before(&self, attempt: &Attempt, location: &Location) -> Option<&Location> {
        let earlier = self.in_order.get(&attempt.key)?.range(..attempt.sort_key(location));
        let is_part = |playthrough: &Playthrough| {
            !playthrough.is_finished && playthrough.leads_to(&attempt.playthrough)
        };
        let (playthrough, location) =
            earlier.map(|(_, found)| found).find(|(playthrough, _)| !is_part(playthrough))?;
        (!playthrough.leads_to(&attempt.playthrough)).then_some(location)
    }
}
