//! Where the search starts: after the rows of `--after`, and with the words of `--opener` to come.

use anyhow::{Result, anyhow, bail, ensure};

use crate::assist;
use crate::cli::openers::words_in;
use crate::game::{Colors, Rules, allows};
use crate::solver::exact::BoardPosition;
use crate::solver::{Tree, colors};
use crate::text::{count, excerpt};
use crate::words::{Word, WordError, WordList};

pub(super) struct Start<'a> {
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
    pub fn new(
        rules: &'a Rules,
        list: &'a WordList,
        after: &[String],
        opener: Option<&str>,
    ) -> Result<Self> {
        let (candidates, legal) = (list.answers().to_vec(), list.accepted().collect());
        let mut start =
            Self { rules, list, rows: Vec::new(), opening: Vec::new(), candidates, legal };
        for typed in after {
            start.play(typed).map_err(|cause| anyhow!("--after {}: {cause}", excerpt(typed)))?;
        }
        let words = opener.map(|typed| words_in(list, typed));
        ensure!(
            words.as_ref().is_none_or(|words| !words.is_empty()),
            "--opener has no word in it; leave it out to search for the best"
        );
        for typed in words.unwrap_or_default() {
            start
                .open_with(typed)
                .map_err(|cause| anyhow!("\"{}\" cannot be the opener: {cause}", excerpt(typed)))?;
        }
        Ok(start)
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

    fn play(&mut self, typed: &str) -> Result<()> {
        let Self { list, rules, .. } = *self;
        // A tile may be a colon, and a square's shortcode has two.
        let mut splits =
            typed.match_indices(':').map(|(colon, _)| (typed[..colon].trim(), &typed[colon + 1..]));
        let with_word = splits.clone().find(|(word, _)| list.find(word).is_ok());
        let Some((word, cell)) = with_word.or(splits.next()) else {
            bail!("give a word and its colours, such as crane:..Y.G");
        };
        let guess = self.find(word)?;
        let shown = assist::cell(cell.trim()).map_err(anyhow::Error::msg)?;
        let Some(shown) = shown else { bail!("give colours, not a dash") };
        ensure!(
            shown.length() == list.length(),
            "that is {}, and the words of {} have {} tiles",
            count(shown.length(), "colour", "colours"),
            list.name(),
            list.length()
        );
        self.check_legal(guess, self.rows.iter().copied())?;
        self.candidates.retain(|&answer| colors(list, guess, answer) == shown);
        ensure!(!shown.is_win(), "that wins the game, so there is nothing left to solve");
        let earlier = if self.rows.is_empty() { "" } else { " after the rows before" };
        ensure!(
            !self.candidates.is_empty(),
            "no answer of {} gives those colours{earlier}",
            list.name()
        );
        self.legal
            .retain(|&word| allows(rules.difficulty, list.tiles(guess), shown, list.tiles(word)));
        self.rows.push((guess, shown));
        ensure!(
            self.guesses_left() > 0,
            "that is the last of {}",
            count(rules.guesses, "guess", "guesses")
        );
        Ok(())
    }

    fn open_with(&mut self, typed: &str) -> Result<()> {
        let guess = self.find(typed)?;
        self.check_legal(guess, self.rows.iter().copied())?;
        for &answer in self.candidates.iter().filter(|answer| !self.opening.contains(answer)) {
            let row = |&earlier: &Word| (earlier, colors(self.list, earlier, answer));
            self.check_legal(guess, self.opening.iter().map(row))?;
        }
        self.opening.push(guess);
        Ok(())
    }

    fn find(&self, typed: &str) -> Result<Word> {
        let list = self.list;
        list.find(typed).map_err(|error| match error {
            WordError::NotAWord => anyhow!("it is not on the list {}", list.name()),
            _ => anyhow!("the words of {} have {} tiles", list.name(), list.length()),
        })
    }

    fn check_legal(
        &self,
        guess: Word,
        mut rows: impl Iterator<Item = (Word, Colors)>,
    ) -> Result<()> {
        let (list, difficulty) = (self.list, self.rules.difficulty);
        match rows
            .find(|&(row, shown)| !allows(difficulty, list.tiles(row), shown, list.tiles(guess)))
        {
            Some((row, shown)) => {
                bail!("{difficulty} mode forbids it once {} shows {shown}", list.capitals(row))
            }
            None => Ok(()),
        }
    }
}
