//! What searches of growing width have shown about winning a position.

use super::memo::Finding;
use super::node::Node;
use polydle_core::words::Word;

/// One of the steps by which a search for a sure win widens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Width(u8);

/// How many guesses a position tries at each width.
const BREADTHS: [usize; 5] = [2, 10, 50, 250, usize::MAX];

impl Width {
    pub const NARROWEST: Self = Self(0);
    pub const FULL: Self = Self(BREADTHS.len() as u8 - 1);

    /// The least width that tries `breadth` guesses, or all.
    pub fn of(breadth: Option<usize>) -> Self {
        Self(BREADTHS.partition_point(|&tried| tried < breadth.unwrap_or(usize::MAX)) as u8)
    }

    pub fn up_to(self, last: Self) -> impl Iterator<Item = Self> {
        (self.0..=last.0).map(Self)
    }

    /// How many guesses a position tries, if never more than `most`.
    pub fn breadth(self, most: Option<usize>) -> usize {
        BREADTHS[usize::from(self.0)].min(most.unwrap_or(usize::MAX))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// Every narrower search fails.
    from: u8,
    /// What the search of that width wins with, if it has been made.
    guess: Option<Word>,
    size: u8,
}

impl Verdict {
    pub fn won(node: Node<'_>, width: Width, guess: Word) -> Self {
        Self { from: width.0, guess: Some(guess), size: node.size().min(255) as u8 }
    }

    pub fn lost(node: Node<'_>, width: Width) -> Self {
        Self { from: width.0 + 1, guess: None, size: node.size().min(255) as u8 }
    }

    /// Whether it says what a search up to `width` finds.
    pub fn settles(self, width: Width) -> bool {
        self.guess.is_some() || self.from > width.0
    }

    /// What a search up to `width` wins with.
    pub fn guess(self, width: Width) -> Option<Word> {
        self.guess.filter(|_| self.from <= width.0)
    }

    pub fn next_width(self) -> Width {
        Width(self.from)
    }

    pub fn is_proven_lost(self) -> bool {
        self.from > Width::FULL.0
    }
}

impl Finding for Verdict {
    fn and(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |verdict| (verdict.from, verdict.guess.is_some()))
    }

    fn worth(self) -> u8 {
        self.size
    }
}
