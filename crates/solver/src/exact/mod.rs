//! The exact strategy for one board: the fewest guesses, summed over the answers, that always win.
//!
//! A guess splits n answers into groups. At best one answer takes one guess, one in each other group
//! takes two, and the rest take three, so counting a guess's groups gives a *floor* under its total.
//! The search tries guesses from the lowest floor up, and drops each as soon as the floors of its
//! groups add up to the best total so far.
//!
//! What is true of Wordle's colours only takes a `WordleList`, which no other feedback can give.
//!
//! | Files | Job |
//! |---|---|
//! | `clues`, `demands`, `pool`, `terms`, `table`, `node`, `split` | positions: what is legal, and what colours each guess gives |
//! | `pairwise`, `sorting`, `batch`, `outcomes`, `supersets`, `scan` | the floors of all guesses at once |
//! | `measure`, `order`, `prune`, `symmetry` | a position's floor; which guesses to try first; which never |
//! | `search`, `contest` | branch and bound over a position's guesses, and over a guess's groups |
//! | `sure`, `verdict`, `families`, `refutations` | whether a position can always be won, whatever its total |
//! | `worker`, `memo` | threads, limits on work, and what has been found out |
//! | `plan`, `greedy`, `opening` | whole strategies |
//! | `root` | entry points on the calling thread |
//! | `fewest`, `worst`, `ranking`, `monitor` | entry points on all threads, with progress and interruption |

mod batch;
mod clues;
mod contest;
mod demands;
mod families;
mod fewest;
mod greedy;
mod measure;
mod memo;
mod monitor;
mod node;
mod opening;
mod order;
mod outcomes;
mod pairwise;
mod plan;
mod pool;
mod prune;
mod ranking;
mod refutations;
mod root;
mod scan;
mod search;
mod sorting;
mod split;
mod supersets;
mod sure;
mod symmetry;
mod table;
mod terms;
mod verdict;
mod worker;
mod worst;

#[cfg(test)]
mod tests;

pub(crate) use clues::WordleList;
pub use contest::Progress;
pub use monitor::{Monitor, Solution};
pub(crate) use root::is_symmetric;
pub(crate) use worst::Shortest;

use polydle_core::game::Difficulty;
use polydle_core::words::{Weights, Word, WordList};

/// One board at some point of a game.
#[derive(Debug, Clone, Copy)]
pub struct BoardPosition<'a> {
    /// The words of the game.
    pub list: &'a WordList,
    /// The answers still possible, in list order.
    pub candidates: &'a [Word],
    /// The guesses that are legal now, in list order. Candidates count as legal in any case.
    pub legal: &'a [Word],
    /// How the rows from here on bind later guesses.
    pub difficulty: Difficulty,
    /// How many guesses may still be made.
    pub guesses_left: usize,
}

/// A position whose answers may differ in how likely they are. Its totals count each answer as often
/// as it weighs.
#[derive(Debug, Clone, Copy)]
pub struct WeightedPosition<'a> {
    position: BoardPosition<'a>,
    weights: Option<&'a Weights>,
}

/// How hard to search. The default is a proof, however long it takes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Effort {
    /// Try only this many guesses at each step, the most promising.
    pub breadth: Option<usize>,
    /// Give up after this much work, which is roughly a count of the colourings looked at.
    pub work: Option<u64>,
}

/// A guess, and what it leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    /// The word to play.
    pub guess: Word,
    /// The guesses still to make, this one included, summed over the candidates.
    pub total: u64,
}

/// The search reached its cap on work, or was interrupted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped before it finished")]
pub struct Stopped;
