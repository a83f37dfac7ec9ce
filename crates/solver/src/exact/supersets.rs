//! Sets of answers that many guesses' groups lie within.
//!
//! Every guess with an E, an A and an R has a group among the answers that lack all three, often most
//! of them. No word splits that group into more parts than it splits the whole set into. So once the
//! set has been scanned, only a few words need be tried on each of those groups.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::clues::{Clue, ClueIndex, clue_count, clues_of};
use super::scan::Rated;
use super::{Column, Row, Table, WordleList};
use crate::kernel::{LANES, Lanes};
use crate::math::{count_ones, indexes, split_mix};

/// A superset is scanned this many blocks at a time, and only as far as it is needed.
pub(super) const STRETCH: usize = 8;
/// A superset's counts rule out no guess for a group smaller than this.
pub(super) const MIN_HELPED: u32 = 30;
/// With fewer guesses to try, or fewer answers, a position does not earn its supersets back.
const MIN_GUESSES: usize = 500;
const MIN_ANSWERS: usize = 150;
/// A superset is worth scanning if so many guesses have a group within it.
const MIN_ASKERS: u32 = 14;
/// A superset says little of a group that is more than this many times smaller.
const MAX_GROWTH: usize = 4;
/// Guesses hardly ever have more clues than this in common.
const MAX_SHARED: usize = 6;
/// The most that the supersets of one position hold before they are forgotten.
const MAX_BYTES: usize = 48 << 20;

/// Some answers of a table, and how many groups each guess splits them into, as far as a byte counts.
pub(super) struct Superset {
    pub rows: Vec<Row>,
    pub groups: Vec<OnceLock<Box<[Lanes; STRETCH]>>>,
}

/// The supersets of the groups that some guesses make of all the answers of a table.
pub(super) struct Supersets<'a> {
    list: WordleList<'a>,
    table: &'a Table<'a>,
    /// The clues of the answers.
    index: ClueIndex,
    /// For each clue, its place when those that split the answers most evenly come first.
    ranks: Vec<Clue>,
    /// How many guesses start with the same clues, under a hash of those clues.
    askers: FxHashMap<u64, u32>,
    known: Mutex<FxHashMap<Vec<u64>, Arc<Superset>>>,
}

/// The most telling clues of a guess, as far as enough other guesses share them.
pub(super) type SharedClues = SmallVec<[Clue; MAX_SHARED]>;

impl<'a> Supersets<'a> {
    /// `None` where they would not pay.
    pub fn new(list: WordleList<'a>, table: &'a Table<'a>, guesses: &[Rated]) -> Option<Self> {
        if guesses.len() < MIN_GUESSES || table.len() < MIN_ANSWERS || table.is_weighted() {
            return None;
        }
        let (clues, size) = (clue_count(list), table.len());
        let index = ClueIndex::of(list, &table.answers);
        let mut order: Vec<usize> = (0..clues).collect();
        order.sort_by_cached_key(|&clue| {
            let holders = count_ones(index.holders(clue as Clue));
            Reverse(holders.min(size - holders))
        });
        let mut ranks = vec![0; clues];
        (0..).zip(order).for_each(|(rank, clue)| ranks[clue] = rank);

        let (askers, known) = Default::default();
        let mut supersets = Self { list, table, index, ranks, askers, known };
        for &Rated { column, .. } in guesses {
            for hash in prefix_hashes(&supersets.ranked_clues(column)) {
                *supersets.askers.entry(hash).or_default() += 1;
            }
        }
        Some(supersets)
    }

    fn ranked_clues(&self, column: Column) -> SharedClues {
        let mut clues = clues_of(self.list, self.table.pool.guess(column));
        clues.sort_unstable_by_key(|&clue| self.ranks[usize::from(clue)]);
        clues.iter().copied().take(MAX_SHARED).collect()
    }

    pub fn shared_clues(&self, column: Column) -> SharedClues {
        let mut clues = self.ranked_clues(column);
        let is_shared =
            |hash: &u64| self.askers.get(hash).is_some_and(|&askers| askers >= MIN_ASKERS);
        let shared = prefix_hashes(&clues).take_while(is_shared).count();
        clues.truncate(shared);
        clues
    }

    /// The answers that agree with `group` on `clues`, if they are few enough to tell much about it.
    pub fn around(&self, group: &[Row], clues: &[Clue]) -> Option<Arc<Superset>> {
        if group.len() < MIN_HELPED as usize {
            return None;
        }
        let (size, member) = (self.table.len(), group[0] as usize);
        let mut members = vec![u64::MAX; size.div_ceil(LANES)];
        *members.last_mut()? >>= size.next_multiple_of(LANES) - size;
        for &clue in clues {
            let holders = self.index.holders(clue);
            let flip = (holders[member / LANES] >> (member % LANES) & 1).wrapping_sub(1);
            members.iter_mut().zip(holders).for_each(|(bits, holders)| *bits &= holders ^ flip);
        }
        if clues.is_empty() || count_ones(&members) > MAX_GROWTH * group.len() {
            return None;
        }
        let mut known = self.known.lock();
        if known.len() * self.table.pool.len() > MAX_BYTES {
            known.clear();
        }
        let superset = known.entry(members).or_insert_with_key(|members| {
            let groups = vec![OnceLock::new(); self.table.pool.blocks().div_ceil(STRETCH)];
            Arc::new(Superset { rows: indexes(members), groups })
        });
        Some(Arc::clone(superset))
    }
}

/// A hash of the first clue, one of the first two, and so on.
fn prefix_hashes(clues: &[Clue]) -> impl Iterator<Item = u64> {
    clues.iter().scan(0_u64, |hash, &clue| {
        *hash = hash.wrapping_add(split_mix(u64::from(clue) + 1));
        Some(*hash)
    })
}
