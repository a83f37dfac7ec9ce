//! The exact strategy for one board: the fewest guesses, summed over the answers, that always win.
//!
//! A guess splits n answers into groups. At best one answer takes one guess, one in each other group
//! takes two, and the rest take three, so counting a guess's groups gives a *floor* under its total.
//! The search tries guesses from the lowest floor up, and drops each as soon as the floors of its
//! groups add up to the best total so far.
//!
//! | Files | Job |
//! |---|---|
//! | `clues`, `pool`, `table`, `node`, `split` | positions: what is legal, and what colours each guess gives |
//! | `scan`, `pairwise`, `order`, `prune` | floors of all guesses at once; which to try first; which never |
//! | `search`, `choose`, `memo` | branch and bound over a guess's groups, and over a position's guesses |
//! | `plan`, `root`, `interactive` | the tree; entry points; threads, progress and interruption |

mod choose;
mod clues;
mod interactive;
mod memo;
mod node;
mod order;
mod pairwise;
mod plan;
mod pool;
mod prune;
mod root;
mod scan;
mod search;
mod split;
mod table;

#[cfg(test)]
mod tests;

pub use choose::Progress;
pub use interactive::{Monitor, Solution};

use crate::game::Difficulty;
use crate::words::{Word, WordList};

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
    pub total: u32,
}

/// The search reached its cap on work, or was interrupted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped before it finished")]
pub struct Stopped;
