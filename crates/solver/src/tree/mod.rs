//! A strategy for one board: what to guess first, and what to guess after each row of colours.

mod json;
mod read;

#[cfg(test)]
mod tests;

use unicode_width::UnicodeWidthStr;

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

impl Tree {
    pub(super) fn new(guess: Word, wins: bool, mut branches: Vec<(Colors, Tree)>) -> Tree {
        branches.sort_by_key(|&(colors, _)| colors);
        Tree { guess, wins, branches }
    }

    /// How many guesses it takes to find `answer`, which must be one of its own.
    pub(crate) fn guesses_for(&self, list: &WordList, answer: Word) -> usize {
        let shown = |tree: &Tree| crate::colors(list, tree.guess, answer);
        std::iter::successors(Some(self), |tree| tree.after(shown(tree))).count()
    }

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
    pub fn suits(rules: &Rules) -> Result<(), String> {
        let obstacle = if rules.boards > 1 {
            count(rules.boards, "board", "boards")
        } else if rules.prefilled > 0 {
            count(rules.prefilled, "prefilled guess", "prefilled guesses")
        } else {
            return Ok(());
        };
        Err(format!(
            "a strategy tree plays one board from its first guess, and this game has {obstacle}"
        ))
    }

    /// The next guess in a game that has kept to the strategy so far.
    pub fn follow(&self, view: &View) -> Result<Word, String> {
        Tree::suits(view.rules())?;
        let capitals = |word| view.list().capitals(word);
        let mut tree = self;
        for (turn, (word, colors)) in (1..).zip(view.rows(0)) {
            if word != tree.guess {
                let (played, planned) = (capitals(word), capitals(tree.guess));
                return Err(format!("guess {turn} was {played}, where the tree plays {planned}"));
            }
            tree = tree.after(colors).ok_or_else(|| {
                format!("the tree has no move after {} shows {colors}", capitals(word))
            })?;
        }
        Ok(tree.guess)
    }

    /// The text of a `.tree` file: a line for each answer.
    pub fn write(&self, list: &WordList) -> String {
        let mut text = String::new();
        write_from(self, list, 1, 0, &mut text);
        text
    }
}

/// Colours as the format spells them, with `B` for gray.
fn spell(colors: Colors) -> String {
    colors.to_string().replace('.', "B")
}

/// Writes the lines of `tree`, the first of which already has `column` columns written.
fn write_from(tree: &Tree, list: &WordList, turn: usize, column: usize, text: &mut String) {
    let word = list.text(tree.guess);
    text.push_str(word);
    text.push(' ');
    let column = column + word.width() + 1;

    let branches = tree.branches.iter().map(|(colors, next)| (spell(*colors), Some(next)));
    let win = tree.wins.then(|| ("G".repeat(list.length()), None));
    let mut lines: Vec<_> = branches.chain(win).collect();
    lines.sort_by(|one, other| one.0.cmp(&other.0));
    for (index, (colors, next)) in lines.into_iter().enumerate() {
        if index > 0 {
            text.extend(std::iter::repeat_n(' ', column));
        }
        let cell = format!("{colors}{turn}");
        text.push_str(&cell);
        match next {
            Some(next) => {
                text.push(' ');
                write_from(next, list, turn + 1, column + cell.len() + 1, text);
            }
            None => text.push('\n'),
        }
    }
}
