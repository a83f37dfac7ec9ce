//! Leaving out guesses that cannot beat an earlier one.
//!
//! Once a few letters are known, most guesses ask only some of the questions that a better one
//! asks. Such a guess can be dropped here and in every position that follows.

use super::clues::{Clue, ClueIndex, clue_count, clues_of};
use super::node::Node;
use super::scan::Rated;
use crate::game::Difficulty;

/// Keeps, of guesses sorted best first, those that no earlier one dominates.
pub(super) fn drop_dominated(node: Node<'_>, difficulty: Difficulty, guesses: &mut Vec<Rated>) {
    if difficulty == Difficulty::Ultra {
        // Even a tile that is sure to be gray changes what is legal afterwards.
        return;
    }
    let table = node.table;
    let clues = clue_count(table.list);
    let mut holders = vec![0; clues];
    let mut could_win = vec![false; table.pool.len()];
    for &row in node.rows {
        could_win[table.own_column(row) as usize] = true;
        for &clue in clues_of(table.list, table.answer(row)).iter() {
            holders[usize::from(clue)] += 1;
        }
    }
    // In hard mode each yes binds later guesses, even one that was sure to come, so asking more
    // may be worse. There a guess is dominated only by one that asks the very same. Guesses are
    // compared only within a class, and classes by number of questions see to that.
    let hard = difficulty == Difficulty::Hard;
    let matters: Vec<bool> =
        holders.iter().map(|&holders| holders > 0 && (hard || holders < node.size())).collect();
    let mut index = ClueIndex::new(clues + 2 * table.list.length() + 1, guesses.len());
    let mut kept = 0;
    guesses.retain(|rated| {
        let mut asks = clues_of(table.list, table.pool.guess(rated.column));
        asks.retain(|clue| matters[usize::from(clue)]);
        let class = (clues + if hard { asks.len() } else { 0 }) as Clue;
        let keep = could_win[rated.column as usize] || !index.any_holds_all(kept, class, &asks);
        if keep {
            index.insert(kept, &asks);
            index.insert(kept, &[class]);
            kept += 1;
        }
        keep
    });
}
