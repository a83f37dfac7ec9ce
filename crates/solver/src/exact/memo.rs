//! What the search has already found out, shared by its threads and bounded in size.

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;

use super::table::{Hash, hash_of};
use super::{Node, Total};

const SHARDS: usize = 64;
/// Just under what a map of 2^15 slots holds, so that all shards together stop at about 70 MB.
const SHARD_ENTRIES: usize = 28_000;

/// A 128-bit hash of a position. It stands for the position: even after a trillion of them, the
/// chance that two have clashed is under one in 10^14.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key(u64, u64);

impl Key {
    /// Parts are hashed alone and summed, so neither their order nor their table matters.
    pub fn of(node: Node) -> Self {
        let demand = |(clue, holds)| hash_of(1 << 32 | u64::from(clue) << 1 | u64::from(holds));
        let clues = node.demands.clues.iter().copied().map(demand);
        let only = node.demands.only().unwrap_or_default().iter();
        let only = only.map(|word| hash_of(3 << 32 | word.index() as u64));
        let answers = node.rows.iter().map(|&row| node.table.hashes[row as usize]);
        Self::of_parts(node, answers.chain(clues).chain(only))
    }

    /// The key of `node`, if `parts` stand for its answers and its legal guesses.
    pub fn of_parts(node: Node, parts: impl Iterator<Item = Hash>) -> Self {
        // Every guess worth making rules an answer out, so more guesses than answers are no use.
        let [a, b] = hash_of(2 << 32 | u64::from(node.left.min(node.size())));
        parts.fold(Self(a, b), |Self(a, b), [c, d]| Self(a.wrapping_add(c), b.wrapping_add(d)))
    }
}

/// Something known of a position.
pub(super) trait Finding: Copy {
    /// What the two say together.
    fn and(self, other: Self) -> Self;

    /// How much it would cost to find again, beside others.
    fn worth(self) -> u8;
}

pub(super) struct Memo<F>([Mutex<FxHashMap<Key, F>>; SHARDS]);

impl<F> Default for Memo<F> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl<F: Finding> Memo<F> {
    fn shard(&self, key: Key) -> MutexGuard<'_, FxHashMap<Key, F>> {
        self.0[key.0 as usize % SHARDS].lock()
    }

    pub fn get(&self, key: Key) -> Option<F> {
        self.shard(key).get(&key).copied()
    }

    /// Adds `finding` to what is known.
    pub fn learn(&self, key: Key, finding: F) {
        let mut shard = self.shard(key);
        if shard.len() >= SHARD_ENTRIES {
            let mut entries: Vec<_> = shard.drain().collect();
            let half = entries.len() / 2;
            entries.select_nth_unstable_by_key(half, |(_, finding)| finding.worth());
            shard.extend(entries.drain(half..));
        }
        shard.entry(key).and_modify(|known| *known = known.and(finding)).or_insert(finding);
    }
}

/// How far a position's total has been worked out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Unseen,
    /// Its answers have been tried as guesses, and perhaps some other words.
    Glanced,
    /// The floor is that of its best guess, or higher.
    Measured,
    /// The floor is the total.
    Exact,
}

/// What is known of a position's total.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    /// The total is at least this.
    pub floor: Total,
    pub stage: Stage,
    /// As in [`Node`].
    pub branches: Option<u8>,
    /// How many answers it has, as far as a byte counts.
    size: u8,
}

impl Bound {
    pub fn new(node: Node, floor: Total, stage: Stage) -> Self {
        Self { floor, stage, branches: node.branches, size: node.size().min(255) as u8 }
    }
}

impl Finding for Bound {
    fn and(self, other: Self) -> Self {
        Self {
            floor: self.floor.max(other.floor),
            stage: self.stage.max(other.stage),
            branches: self.branches.min(other.branches),
            ..self
        }
    }

    fn worth(self) -> u8 {
        self.size
    }
}
