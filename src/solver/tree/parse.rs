//! Reading a strategy.
//!
//! A line leaves blank what it shares with the line above. The turn number in its first colours says
//! how much that is, so the indentation is only for the eye and may be lost or turned into tabs.

use std::ops::Range;

use super::Tree;
use super::write::spell;
use crate::game::{Colors, MAX_GUESSES};
use crate::solver::colors;
use crate::text::{Mistake, Mistakes, Source, count, excerpt};
use crate::words::{Word, WordError, WordList};

impl Tree {
    /// Reads a `.tree` file, and checks that every line's colours are those of its answer.
    pub fn parse(source: &Source, list: &WordList) -> Result<Tree, Mistakes> {
        let mut reader = TreeReader { list, tree: None, path: Vec::new(), after_error: false };
        let mut mistakes = Vec::new();
        for line in source.text().lines() {
            let tokens = line.split_whitespace().map(|text| Token::within(source.text(), text));
            // A tile may be `#`, so a word is never taken for a comment.
            let is_comment =
                |token: &Token| token.text.starts_with('#') && list.find(token.text).is_err();
            if let Err(mistake) = reader.read_line(tokens.take_while(|token| !is_comment(token))) {
                mistakes.push(mistake);
            }
        }
        match reader.tree {
            Some(tree) if mistakes.is_empty() => return Ok(tree),
            None if mistakes.is_empty() => {
                mistakes.push(
                    Mistake::new(0..0, "there is no strategy in this file").help(FORMAT_HELP),
                );
            }
            _ => {}
        }
        Err(Mistakes::new(source, mistakes))
    }
}

const FORMAT_HELP: &str =
    "a line is guesses, each with its colours and turn, as in \"slate BGGYB1 plant GGGGG2\"";

struct Token<'a> {
    text: &'a str,
    span: Range<usize>,
}

impl<'a> Token<'a> {
    fn within(whole: &str, text: &'a str) -> Token<'a> {
        let start = text.as_ptr().addr() - whole.as_ptr().addr();
        Token { text, span: start..start + text.len() }
    }

    fn mistake(&self, message: String) -> Mistake {
        Mistake::new(self.span.clone(), message)
    }

    /// Colours and a turn, such as `BGGYB1`.
    fn cell(&self) -> Option<(Colors, usize)> {
        Some((self.before_turn().parse().ok()?, self.turn()?))
    }

    fn before_turn(&self) -> &str {
        self.text.trim_end_matches(|c: char| c.is_ascii_digit())
    }

    fn turn(&self) -> Option<usize> {
        self.text[self.before_turn().len()..].parse().ok()
    }
}

/// One guess on the way to an answer.
struct Step {
    guess: Word,
    colors: Colors,
    guess_span: Range<usize>,
    colors_span: Range<usize>,
}

struct TreeReader<'a> {
    list: &'a WordList,
    tree: Option<Tree>,
    /// The steps of the latest line, those that it left blank included.
    path: Vec<Step>,
    /// Whether the latest line was wrong. Lines that hang from it are then passed over, so that one
    /// mistake is reported once.
    after_error: bool,
}

impl TreeReader<'_> {
    fn read_line<'t>(&mut self, tokens: impl Iterator<Item = Token<'t>>) -> Result<(), Mistake> {
        let mut tokens = tokens.peekable();
        let Some(first) = tokens.next() else { return Ok(()) };
        // Colours end in a digit, even mistyped ones, and are not followed by more colours.
        let is_cell = first.turn().is_some() && tokens.peek().and_then(Token::cell).is_none();
        let starts_with_word = !is_cell || self.list.find(first.text).is_ok();
        let first_cell = if starts_with_word { tokens.peek() } else { Some(&first) };
        let shared = first_cell.and_then(Token::turn).map_or(0, |turn| turn.saturating_sub(1));
        let needed = shared + usize::from(!starts_with_word);
        if needed > self.path.len() {
            if std::mem::replace(&mut self.after_error, true) {
                return Ok(());
            }
            let message = format!("no line above reaches turn {}", shared + 1);
            return Err(first.mistake(message).help(FORMAT_HELP));
        }

        self.after_error = true;
        let inherited = self.path.drain(shared..).next().filter(|_| !starts_with_word);
        match inherited {
            Some(step) => self.read_colors(step.guess, step.guess_span, &first)?,
            None => self.read_step(&first, tokens.next())?,
        }
        while let Some(word) = tokens.next() {
            self.read_step(&word, tokens.next())?;
        }
        self.check_colors()?;
        self.insert_line()?;
        self.after_error = false;
        Ok(())
    }

    fn read_step(&mut self, word: &Token, cell: Option<Token>) -> Result<(), Mistake> {
        if self.path.last().is_some_and(|step| step.colors.is_win()) {
            return Err(word.mistake("the line goes on after its answer is found".to_owned()));
        }
        if self.path.len() == MAX_GUESSES {
            return Err(word.mistake(format!("a game has at most {MAX_GUESSES} guesses")));
        }
        let (list, text) = (self.list, excerpt(word.text));
        let guess = list.find(word.text).map_err(|error| {
            let mistake =
                word.mistake(format!("\"{text}\" is not a word of the list {}", list.name()));
            mistake.help(match error {
                WordError::NotAWord => "a tree is for one list; choose it with --words".to_owned(),
                _ => format!("its words have {}", count(list.length(), "tile", "tiles")),
            })
        })?;
        let cell = cell.ok_or_else(|| {
            word.mistake(format!("\"{text}\" has no colours after it")).help(FORMAT_HELP)
        })?;
        self.read_colors(guess, word.span.clone(), &cell)
    }

    fn read_colors(
        &mut self,
        guess: Word,
        guess_span: Range<usize>,
        cell: &Token,
    ) -> Result<(), Mistake> {
        let (length, turn) = (self.list.length(), self.path.len() + 1);
        let (colors, stated) =
            cell.cell().filter(|(colors, _)| colors.length() == length).ok_or_else(|| {
                cell.mistake(format!("\"{}\" is not colours and a turn", excerpt(cell.text))).help(
                    format!(
                        "write {length} of G, Y and B, then the turn: \"{}{turn}\"",
                        "B".repeat(length)
                    ),
                )
            })?;
        if stated != turn {
            return Err(cell.mistake(format!("this is turn {turn}, not {stated}")));
        }
        self.path.push(Step { guess, colors, guess_span, colors_span: cell.span.clone() });
        Ok(())
    }

    /// Checks the line's colours against the answer that it ends in.
    fn check_colors(&mut self) -> Result<(), Mistake> {
        let Some(last) = self.path.last() else { return Ok(()) };
        if !last.colors.is_win() {
            let mistake =
                Mistake::new(last.colors_span.clone(), "the line ends before its answer is found");
            return Err(mistake.help("every line ends with an answer and its row of greens"));
        }
        let list = self.list;
        let colors_of = |step: &Step| colors(list, step.guess, last.guess);
        let Some(turn) = self.path.iter().position(|step| step.colors != colors_of(step)) else {
            return Ok(());
        };
        let step = &self.path[turn];
        let message = format!(
            "against {}, {} at turn {} gives {}, not {}",
            list.capitals(last.guess),
            list.capitals(step.guess),
            turn + 1,
            spell(colors_of(step)),
            spell(step.colors),
        );
        // The colours may stand on an earlier line, but the answer is always on this one.
        Err(Mistake::new(
            last.guess_span.start.max(step.colors_span.start)..last.colors_span.end,
            message,
        ))
    }

    /// Adds the line to the tree.
    fn insert_line(&mut self) -> Result<(), Mistake> {
        let leaf = |step: &Step| Tree::new(step.guess, false, Vec::new());
        let Some(first) = self.path.first() else { return Ok(()) };
        let mut tree = self.tree.get_or_insert_with(|| leaf(first));
        for (turn, step) in self.path.iter().enumerate() {
            if tree.guess != step.guess {
                let message =
                    format!("an earlier line plays {} here", self.list.capitals(tree.guess));
                let mistake = Mistake::new(step.guess_span.clone(), message);
                self.path.truncate(turn);
                return Err(mistake.help("a strategy has one guess for each row of colours"));
            }
            let Some(next) = self.path.get(turn + 1) else { break };
            let index = tree.find(step.colors).unwrap_or_else(|index| {
                tree.branches.insert(index, (step.colors, leaf(next)));
                index
            });
            tree = &mut tree.branches[index].1;
        }
        tree.wins = true;
        Ok(())
    }
}
