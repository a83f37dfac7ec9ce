//! Leaving out guesses that cannot beat an earlier one.
//!
//! Once a few letters are known, most guesses ask only some of the questions that a better one asks.
//! Such a guess can be dropped here and in every position that follows.

use smallvec::SmallVec;

use super::clues::{Clue, ClueIndex, LANES, clue_count, clues_of};
use super::node::Node;
use super::scan::Rated;
use crate::game::Difficulty;
use crate::solver::kernel::Pattern;

/// Keeps, of guesses sorted best first, those that no earlier one makes needless.
pub(super) fn drop_needless<P: Pattern>(
    node: Node<'_, P>,
    difficulty: Difficulty,
    guesses: &mut Vec<Rated>,
) {
    if difficulty == Difficulty::Ultra {
        // Even a tile that is sure to be gray changes what is legal afterwards.
        return;
    }
    let table = node.table;
    let clues = clue_count(table.list);
    let mut holders = vec![0; clues];
    let mut could_win = vec![false; table.guesses.len()];
    for &row in node.rows {
        could_win[table.own_column(row) as usize] = true;
        clues_of(table.list, table.answer(row)).for_each(|clue| holders[usize::from(clue)] += 1);
    }
    // In hard mode each yes binds later guesses, even one that was sure to come, so asking more may
    // be worse. There a guess is needless only beside one that asks the very same. The number of
    // questions, as one more clue, turns "all of these" into "just these".
    let hard = difficulty == Difficulty::Hard;
    let matters: Vec<bool> =
        holders.iter().map(|&holders| holders > 0 && (hard || holders < node.size())).collect();
    let mut kept = ClueIndex::new(clues + 2 * table.list.length() + 1, guesses.len());
    let mut count = 0usize;
    let mut common = Vec::new();
    guesses.retain(|rated| {
        let mut asks: SmallVec<[Clue; 32]> = SmallVec::new();
        asks.extend(
            clues_of(table.list, table.guess(rated.column))
                .filter(|&clue| matters[usize::from(clue)]),
        );
        if hard {
            asks.push((clues + asks.len()) as Clue);
        }
        common.clear();
        common.resize(count.div_ceil(LANES), u64::MAX);
        for &clue in &asks {
            common
                .iter_mut()
                .zip(kept.holders(clue))
                .for_each(|(common, holders)| *common &= holders);
        }
        let keep = could_win[rated.column as usize] || common.iter().all(|&askers| askers == 0);
        if keep {
            kept.insert(count, asks.into_iter());
            count += 1;
        }
        keep
    });
}
