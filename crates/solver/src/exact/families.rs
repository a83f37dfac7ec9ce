//! Answers that differ in one place only, such as ?ILLS. They are what makes a game hard to win.
//!
//! A guess singles out some members, and gives all the others the same colours. So a family can be won
//! in n guesses only if n − 1 words together single out all its members but one: a set cover.
//! In hard mode each of those words must also keep what the ones before it found of the shared stem.

use std::cmp::Reverse;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::clues::{Clue, clue_count, clues_of};
use super::{BoardPosition, Node, Result, Row, WordleList, Worker};
use crate::math::ones;
use crate::threads::Memo;
use polydle_core::game::Difficulty;
use polydle_core::words::{MAX_LENGTH, NO_TILE, Word};

/// Fewer members than this are never the reason that three guesses are too few.
const MIN_MEMBERS: usize = 4;
/// How many sets one search for a cover may look at before it gives up.
const MAX_STEPS: usize = 20_000_000;
/// How many probes each is checked against, to see whether it can be left out.
const MAX_RIVALS: usize = 200;

/// A bit for each member of a family. A larger family is cut down to fit.
type Members = u64;

struct Family {
    members: Vec<Word>,
    /// The clues that hold of every member.
    stem: Vec<Clue>,
    probes: OnceLock<Vec<Probe>>,
}

/// What a guess does to a family.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Probe {
    singles_out: Members,
    /// A bit for each clue of the stem that it finds, where that binds later guesses.
    finds: u32,
}

/// The members of one family that are answers of some position.
#[derive(Clone, Copy)]
pub(super) struct Subset {
    family: u32,
    pub members: Members,
}

/// The families among the candidates that a search starts with.
pub(super) struct Families {
    families: Vec<Family>,
    /// Each member, as a subset of each of its families.
    memberships: FxHashMap<Word, SmallVec<[Subset; 2]>>,
    /// Whether a cover may exist, by family, members, what is found of the stem, and guesses left.
    covers: Memo<(u32, Members, u32, u32), bool>,
}

impl Families {
    pub fn new(list: WordleList, position: BoardPosition) -> Self {
        let mut families = Vec::new();
        let mut memberships = FxHashMap::<_, SmallVec<_>>::default();
        for place in 0..list.length() {
            let stem = |&word: &Word| {
                let mut stem = [NO_TILE; MAX_LENGTH];
                stem[..list.length()].copy_from_slice(list.tiles(word));
                stem[place] = NO_TILE;
                (u128::from_be_bytes(stem), word)
            };
            let mut stems: Vec<_> = position.candidates.iter().map(stem).collect();
            stems.sort_unstable();
            for alike in stems.chunk_by(|a, b| a.0 == b.0).filter(|it| it.len() >= MIN_MEMBERS) {
                let members =
                    Vec::from_iter(alike.iter().take(Members::BITS as usize).map(|it| it.1));
                for (bit, &word) in members.iter().enumerate() {
                    let subset = Subset { family: families.len() as u32, members: 1 << bit };
                    memberships.entry(word).or_default().push(subset);
                }
                let mut stem = clues_of(list, members[0]).to_vec();
                stem.retain(|clue| clues_of(list, members[1]).contains(clue));
                stem.retain(|_| position.difficulty != Difficulty::Normal);
                families.push(Family { members, stem, probes: OnceLock::new() });
            }
        }
        Self { families, memberships, covers: Memo::of_megabytes(8) }
    }

    fn of(&self, word: Word) -> &[Subset] {
        self.memberships.get(&word).map_or(&[], |subsets| subsets)
    }

    /// The families that have more than `size` members among the answers of `node`, largest first.
    pub fn larger_than(&self, size: u32, node: Node) -> SmallVec<[Subset; 4]> {
        let is_large =
            |subset: &&Subset| self.families[subset.family as usize].members.len() > size as usize;
        let memberships = node.table.words(node.rows).flat_map(|word| self.of(word));
        let mut memberships: SmallVec<[Subset; 32]> =
            memberships.filter(is_large).copied().collect();
        memberships.sort_unstable_by_key(|subset| subset.family);
        let joined = |subset: &[Subset]| Subset {
            members: subset.iter().map(|subset| subset.members).sum(),
            ..subset[0]
        };
        let families = memberships.chunk_by(|one, other| one.family == other.family);
        let mut large: SmallVec<_> =
            families.filter(|subset| subset.len() > size as usize).map(joined).collect();
        large.sort_by_key(|subset: &Subset| Reverse(subset.members.count_ones()));
        large
    }
}

impl Worker<'_> {
    /// A family among the answers that cannot be won even by itself.
    pub fn unwinnable_family(&mut self, node: Node) -> Result<Option<Vec<Row>>> {
        let Some(list) = WordleList::of(node.table.list) else { return Ok(None) };
        let is_normal = self.search.position.difficulty == Difficulty::Normal;
        // Where any word is legal, each guess can be counted on for two members.
        let safe = if is_normal { 2 * node.left - 1 } else { node.left };
        if node.size() <= safe || node.left <= 2 {
            return Ok(None);
        }
        self.search.spend_singly(node.size().into())?;
        let families = self.search.families(list);
        for subset in families.larger_than(safe, node) {
            self.search.spend(0)?;
            let family = &families.families[subset.family as usize];
            let found = family.in_stem(node.demands.clues.iter().filter(|it| it.1).map(|it| it.0));
            let search = || {
                let probes =
                    family.probes.get_or_init(|| family.probes(list, self.search.position));
                let mut cover = Cover { steps: MAX_STEPS, is_chain: !family.stem.is_empty() };
                cover.may_exist(probes, subset.members, found, node.left - 1, 1)
            };
            if !families.covers.get((subset.family, subset.members, found, node.left), 80, search) {
                let is_member = |&row: &Row| {
                    families.of(node.table.answer(row)).iter().any(|it| it.family == subset.family)
                };
                return Ok(Some(node.rows.iter().copied().filter(is_member).collect()));
            }
        }
        Ok(None)
    }
}

impl Family {
    fn in_stem(&self, clues: impl Iterator<Item = Clue>) -> u32 {
        let bit =
            |clue| self.stem.iter().position(|&other| other == clue).map_or(0, |bit| 1 << bit);
        clues.fold(0, |bits, clue| bits | bit(clue))
    }

    /// What the guesses do, leaving out those that another outdoes.
    fn probes(&self, list: WordleList, position: BoardPosition) -> Vec<Probe> {
        let BoardPosition { candidates, legal, .. } = position;
        // A guess singles out a member by asking a clue that holds of it alone.
        let mut by_clue = vec![Probe::default(); clue_count(list)];
        for (bit, &member) in self.members.iter().enumerate() {
            for &clue in clues_of(list, member).iter() {
                by_clue[usize::from(clue)].singles_out |= 1 << bit;
            }
        }
        for (clue, probe) in (0..).zip(&mut by_clue).filter(|it| it.1.singles_out.count_ones() > 1)
        {
            *probe = Probe { singles_out: 0, finds: self.in_stem([clue].into_iter()) };
        }
        let probe = |&guess: &Word| {
            clues_of(list, guess).iter().fold(Probe::default(), |probe, &clue| {
                let Probe { singles_out, finds } = by_clue[usize::from(clue)];
                Probe { singles_out: probe.singles_out | singles_out, finds: probe.finds | finds }
            })
        };
        let unlisted = if legal.len() == list.accepted_count() { &[] } else { candidates };
        let probes: FxHashSet<Probe> = legal.iter().chain(unlisted).map(probe).collect();
        let mut probes: Vec<Probe> = probes.into_iter().collect();
        sort(&mut probes);
        let mut kept: Vec<Probe> = Vec::new();
        for probe in probes {
            let outdoes = |other: &Probe| {
                other.finds == probe.finds && probe.singles_out & !other.singles_out == 0
            };
            if !kept.iter().take(MAX_RIVALS).any(outdoes) {
                kept.push(probe);
            }
        }
        kept
    }
}

/// Puts first those that single out the most, and of them those that bind the least.
fn sort(probes: &mut Vec<Probe>) {
    probes.sort_unstable_by_key(|&Probe { singles_out, finds }| {
        (Reverse(singles_out.count_ones()), finds.count_ones(), singles_out, finds)
    });
    probes.dedup();
}

/// A search for probes that single out a family.
struct Cover {
    steps: usize,
    /// Whether each probe must find all that the one before it found.
    is_chain: bool,
}

impl Cover {
    /// Whether `count` probes single out all of `members` but `spare`, or the steps run out.
    fn may_exist(
        &mut self,
        probes: &[Probe],
        members: Members,
        found: u32,
        count: u32,
        spare: u32,
    ) -> bool {
        let needed = members.count_ones().saturating_sub(spare);
        if needed == 0 || count == 0 {
            return needed == 0;
        }
        let Some(steps) = self.steps.checked_sub(probes.len()) else { return true };
        self.steps = steps;
        let legal = probes.iter().filter(|probe| found & !probe.finds == 0);
        let legal = legal.map(|&probe| Probe { singles_out: probe.singles_out & members, ..probe });
        let most = legal.clone().fold(0, |most, probe| probe.singles_out.count_ones().max(most));
        if most >= needed || most * count < needed {
            return most >= needed;
        }
        // A probe is of use only if the others could make up the rest.
        let least = needed.saturating_sub(most * (count - 1)).max(1);
        let mut probes: Vec<Probe> =
            legal.filter(|probe| probe.singles_out.count_ones() >= least).collect();
        sort(&mut probes);
        self.steps = self.steps.saturating_sub(8 * probes.len());

        // Where order is free, some probe must take the member that fewest do, unless it is spared.
        let takers =
            |bit: &usize| probes.iter().filter(|probe| probe.singles_out >> bit & 1 == 1).count();
        let wanted = if self.is_chain {
            members
        } else {
            ones(members).min_by_key(takers).map_or(0, |bit| 1 << bit)
        };
        let mut next = probes.iter().filter(|probe| probe.singles_out & wanted != 0);
        next.any(|probe| {
            self.may_exist(&probes, members & !probe.singles_out, probe.finds, count - 1, spare)
        }) || !self.is_chain
            && spare > 0
            && self.may_exist(&probes, members & !wanted, found, count, spare - 1)
    }
}
