//! Every attempt by a player at a puzzle, whether or not it can count.
//!
//! A game that is unfinished or filtered out still uses up the attempt: its player saw its colours.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;

use super::{Finding, Location};
use polydle_core::audit::{Report, Verdict};
use polydle_core::game::{DealKey, Puzzle};
use polydle_core::replay::Player;
use polydle_core::words::Word;

/// A player, and all that decides the answers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PlayerPuzzle {
    pub player: Player,
    list: blake3::Hash,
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

#[derive(Clone)]
pub(super) struct Attempt {
    pub key: PlayerPuzzle,
    pub sort_key: SortKey,
    pub location: Location,
    playthrough: Playthrough,
}

impl Attempt {
    /// None unless a named person played it.
    pub fn of(report: &Report, finding: &Finding, is_posted: bool) -> Option<Self> {
        let record = report.record.as_ref().filter(|_| report.claims.bot.is_none())?;
        let (player, location) = (finding.player.clone()?, finding.location.clone());
        let (game, started) = (record.game(), record.header().started);
        let is_finished = report.verdict == Verdict::Valid || report.revealed;
        let (list, puzzle) = (*game.list().base().hash(), game.puzzle().clone());
        let believed = started.filter(|_| !is_posted);
        Some(Self {
            key: PlayerPuzzle { player, list, rules: game.rules().deal_key(), puzzle },
            sort_key: (believed.is_none() && !is_posted, believed, location.order),
            location,
            playthrough: Playthrough { started, guesses: game.history().to_vec(), is_finished },
        })
    }
}

impl Playthrough {
    /// Whether `later` is this very game: pasted again, or played on.
    fn leads_to(&self, later: &Playthrough) -> bool {
        let may_go_on = !self.is_finished || self.guesses.len() == later.guesses.len();
        let same_start = self.started.zip(later.started).is_none_or(|(own, other)| own == other);
        later.guesses.starts_with(&self.guesses) && may_go_on && same_start
    }
}

/// Where each attempt was first found.
#[derive(Default)]
pub(super) struct Attempts {
    seen: HashSet<(PlayerPuzzle, Playthrough, bool)>,
    in_order: HashMap<PlayerPuzzle, BTreeMap<SortKey, (Playthrough, Location)>>,
}

impl Attempts {
    pub fn add(&mut self, attempt: Attempt, is_posted: bool) {
        let Attempt { key, sort_key, location, playthrough } = attempt;
        if self.seen.insert((key.clone(), playthrough.clone(), is_posted)) {
            self.in_order.entry(key).or_default().insert(sort_key, (playthrough, location));
        }
    }

    /// The player's first game of this puzzle, if that is not the one of `attempt`.
    pub fn before(&self, attempt: &Attempt) -> Option<&Location> {
        let mut earlier = self.in_order.get(&attempt.key)?.range(..attempt.sort_key).map(|it| it.1);
        let is_same = |it: &Playthrough| it.leads_to(&attempt.playthrough);
        let (first, location) = earlier.find(|(it, _)| it.is_finished || !is_same(it))?;
        (!is_same(first)).then_some(location)
    }
}
