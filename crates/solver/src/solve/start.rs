//! Where a search starts: after some rows, and with some words to come.

use crate::exact::BoardPosition;
use crate::{Tree, colors};
use polydle_core::game::{Colors, Rules};
use polydle_core::text::count;
use polydle_core::words::{Word, WordError, WordList};

/// An error of its methods is the cause alone, for the caller to say what was wrong.
pub struct Start<'a> {
    pub rules: &'a Rules,
    pub list: &'a WordList,
    /// The guesses already made.
    pub rows: Vec<(Word, Colors)>,
    /// The guesses to make next, whatever the colours.
    pub opening: Vec<Word>,
    pub candidates: Vec<Word>,
    pub legal: Vec<Word>,
}

impl<'a> Start<'a> {
    /// The first guess of a game.
    pub fn new(rules: &'a Rules, list: &'a WordList) -> Result<Self, String> {
        if rules.adversary {
            return Err(format!(
                "{} has an adversary, and `solve` needs an answer that stays put; \
                 `polydle arena best --rules {0}` plays against it",
                rules.name
            ));
        }
        Tree::suits(rules).map_err(|obstacle| {
            format!("{obstacle}; solve --rules wordle, or try `polydle arena best` on this game")
        })?;
        let (candidates, legal) = (list.answers().to_vec(), list.accepted().collect());
        Ok(Self { rules, list, rows: Vec::new(), opening: Vec::new(), candidates, legal })
    }

    pub fn guesses_left(&self) -> usize {
        self.rules.guesses - self.rows.len()
    }

    pub fn position(&self) -> BoardPosition<'_> {
        BoardPosition {
            list: self.list,
            candidates: &self.candidates,
            legal: &self.legal,
            difficulty: self.rules.difficulty,
            guesses_left: self.guesses_left(),
        }
    }

    /// `tree` as a strategy from the first guess of the game.
    pub fn whole_game(&self, tree: Tree) -> Tree {
        self.rows.iter().rev().fold(tree, |tree, &(guess, colors)| tree.preceded_by(guess, colors))
    }

    /// Adds a guess that has been made, with its colours. Pegs may come in any order.
    pub fn play(&mut self, typed: &str, shown: Colors) -> Result<(), String> {
        let Self { list, rules, .. } = *self;
        let (guess, name, length) = (self.find(typed)?, list.name(), list.length());
        if shown.length() != length {
            let given = count(shown.length(), "colour", "colours");
            return Err(format!("that is {given}, and the words of {name} have {length} tiles"));
        }
        let shown = list.feedback().table().and_then(|it| it.as_told(shown)).unwrap_or(shown);
        self.check_legal(guess, self.rows.iter().copied())?;
        self.candidates.retain(|&answer| colors(list, guess, answer) == shown);
        self.legal.retain(|&word| {
            list.feedback().allows(rules.difficulty, list.tiles(guess), shown, list.tiles(word))
        });
        let earlier = if self.rows.is_empty() { "" } else { " after the rows before" };
        self.rows.push((guess, shown));
        if shown.is_win() {
            Err("that wins the game, so there is nothing left to solve".to_owned())
        } else if self.candidates.is_empty() {
            Err(format!("no answer of {name} gives those colours{earlier}"))
        } else if self.guesses_left() == 0 {
            Err(format!("that is the last of {}", count(rules.guesses, "guess", "guesses")))
        } else {
            Ok(())
        }
    }

    /// Adds a guess to make next, whatever the colours.
    pub fn open_with(&mut self, typed: &str) -> Result<(), String> {
        let guess = self.find(typed)?;
        self.check_legal(guess, self.rows.iter().copied())?;
        for &answer in self.candidates.iter().filter(|answer| !self.opening.contains(answer)) {
            let row = |&earlier: &Word| (earlier, colors(self.list, earlier, answer));
            self.check_legal(guess, self.opening.iter().map(row))?;
        }
        self.opening.push(guess);
        Ok(())
    }

    fn find(&self, typed: &str) -> Result<Word, String> {
        let list = self.list;
        list.find(typed).map_err(|error| match error {
            WordError::NotAWord => format!("it is not on the list {}", list.name()),
            _ => format!("the words of {} have {} tiles", list.name(), list.length()),
        })
    }

    fn check_legal(
        &self,
        guess: Word,
        rows: impl Iterator<Item = (Word, Colors)>,
    ) -> Result<(), String> {
        let (list, difficulty) = (self.list, self.rules.difficulty);
        for (row, shown) in rows {
            if !list.feedback().allows(difficulty, list.tiles(row), shown, list.tiles(guess)) {
                let row = list.capitals(row);
                return Err(format!("{difficulty} mode forbids it once {row} shows {shown}"));
            }
        }
        Ok(())
    }
}
