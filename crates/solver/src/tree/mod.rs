//! A strategy for one board: what to guess first, and what to guess after each row of colours.

mod commas;
mod indented;
mod json;
mod parse;
mod steps;
mod write;

#[cfg(test)]
mod tests;

use polydle_core::game::{Colors, Rules, View};
use polydle_core::text::count;
use polydle_core::words::{Word, WordList};

/// A guess, and the strategy that follows each row of colours that it can earn.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tree {
    guess: Word,
    /// Whether the guess is itself one of the answers that reach this point.
    wins: bool,
    /// Sorted by colours.
    branches: Vec<(Colors, Tree)>,
}

/// Why a [`Tree`] has no move to offer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OffTree(String);

impl Tree {
    pub(super) fn new(guess: Word, wins: bool, mut branches: Vec<(Colors, Tree)>) -> Tree {
        branches.sort_by_key(|&(colors, _)| colors);
        Tree { guess, wins, branches }
    }

    /// The strategy that plays `guess`, and knows only to go on with this one after `colors`.
    pub(crate) fn preceded_by(self, guess: Word, colors: Colors) -> Tree {
        Tree::new(guess, false, vec![(colors, self)])
    }

    /// How many guesses it takes to find `answer`, which must be one of its own.
    pub(crate) fn guesses_for(&self, list: &WordList, answer: Word) -> usize {
        let shown = |tree: &Tree| crate::colors(list, tree.guess, answer);
        std::iter::successors(Some(self), |tree| tree.after(shown(tree))).count()
    }

    /// The first guess.
    pub fn guess(&self) -> Word {
        self.guess
    }

    /// The strategy once the first guess has shown `colors`.
    pub fn after(&self, colors: Colors) -> Option<&Tree> {
        self.find(colors).ok().map(|index| &self.branches[index].1)
    }

    fn find(&self, colors: Colors) -> Result<usize, usize> {
        self.branches.binary_search_by_key(&colors, |&(colors, _)| colors)
    }

    /// How many answers take one guess, how many take two, and so on up to the worst.
    pub fn histogram(&self) -> Vec<usize> {
        let mut histogram = Vec::new();
        let mut level = vec![self];
        while !level.is_empty() {
            histogram.push(level.iter().filter(|tree| tree.wins).count());
            level = level.iter().flat_map(|tree| &tree.branches).map(|(_, next)| next).collect();
        }
        histogram
    }

    /// How many answers the strategy finds.
    pub fn answers(&self) -> usize {
        self.histogram().iter().sum()
    }

    /// The guesses that it takes to find every answer once.
    pub fn total(&self) -> usize {
        (1..).zip(self.histogram()).map(|(guesses, answers)| guesses * answers).sum()
    }

    /// The most guesses that any answer takes.
    pub fn worst(&self) -> usize {
        self.histogram().len()
    }

    /// Whether a tree can play under `rules` at all.
    pub fn suits(rules: &Rules) -> Result<(), OffTree> {
        let obstacle = if rules.boards > 1 {
            count(rules.boards, "board", "boards")
        } else if rules.prefilled > 0 {
            count(rules.prefilled, "prefilled guess", "prefilled guesses")
        } else {
            return Ok(());
        };
        Err(OffTree(format!(
            "a strategy tree plays one board from its first guess, and this game has {obstacle}"
        )))
    }

    /// The next guess in a game that has kept to the strategy so far.
    pub fn follow(&self, view: &View) -> Result<Word, OffTree> {
        Tree::suits(view.rules())?;
        let capitals = |word| view.list().capitals(word);
        let mut tree = self;
        for (turn, (word, colors)) in (1..).zip(view.rows(0)) {
            if word != tree.guess {
                let (played, planned) = (capitals(word), capitals(tree.guess));
                return Err(OffTree(format!(
                    "guess {turn} was {played}, where the tree plays {planned}"
                )));
            }
            tree = tree.after(colors).ok_or_else(|| {
                OffTree(format!("the tree has no move after {} shows {colors}", capitals(word)))
            })?;
        }
        Ok(tree.guess)
    }
}
