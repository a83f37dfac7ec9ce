//! What the search has already found out, shared by its threads and bounded in size.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::node::{Node, Total};
use crate::solver::random::split_mix;

const SHARDS: usize = 64;
/// Just under what a map of 2^15 slots holds, so that all shards together stop at about 50 MB.
const SHARD_ENTRIES: usize = 28_000;

/// A 128-bit hash of a position. It stands for the position: even after a trillion of them, the
/// chance that two have clashed is under one in 10^14.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key(u64, u64);

impl Key {
    /// Parts are hashed alone and summed, so neither their order nor their table matters.
    pub fn of(node: Node<'_>) -> Self {
        let answers = node.table.words(node.rows).map(|word| word.index() as u64);
        let demand = |(clue, holds)| 1 << 32 | u64::from(clue) << 1 | u64::from(holds);
        // Every guess worth making rules an answer out, so more guesses than answers are no use.
        let left = 2 << 32 | u64::from(node.left.min(node.size()));
        let parts = answers.chain(node.demands.iter().map(demand)).chain([left]);
        parts.fold(Self(0, 0), |Self(a, b), part| {
            Self(a.wrapping_add(split_mix(2 * part + 1)), b.wrapping_add(split_mix(2 * part + 2)))
        })
    }
}

/// What is known of a position's total. More knowledge sorts later.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bound {
    /// The total is at least this.
    pub floor: Total,
    /// The total is just this.
    pub exact: bool,
}

type Shard = FxHashMap<Key, (Bound, u8)>;

pub(super) struct Memo([Mutex<Shard>; SHARDS]);

impl Memo {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }

    fn shard(&self, key: Key) -> MutexGuard<'_, Shard> {
        self.0[key.0 as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, key: Key) -> Option<Bound> {
        self.shard(key).get(&key).map(|&(bound, _)| bound)
    }

    /// Records `bound` for a position of `size` answers, unless more is known already.
    pub fn learn(&self, key: Key, size: u32, bound: Bound) {
        let mut shard = self.shard(key);
        if shard.len() >= SHARD_ENTRIES {
            forget_cheap_half(&mut shard);
        }
        let entry = shard.entry(key).or_insert((bound, size.min(255) as u8));
        entry.0 = entry.0.max(bound);
    }
}

/// Small positions are the quickest to work out again.
fn forget_cheap_half(shard: &mut Shard) {
    let mut entries: Vec<_> = shard.drain().collect();
    let half = entries.len() / 2;
    entries.select_nth_unstable_by_key(half, |&(_, (_, size))| size);
    shard.extend(entries.drain(half..));
}
