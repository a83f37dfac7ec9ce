//! A strategy in Alex Selby's format, which `solve` writes.
//!
//! A line leaves blank what it shares with the line above. The turn number in its first colours says
//! how much that is, so the indentation is only for the eye and may be lost or turned into tabs.

use std::ops::Range;

use super::Tree;
use super::steps::{Step, add_line, span_in};
use polydle_core::game::Colors;
use polydle_core::text::{Mistake, excerpt};
use polydle_core::words::WordList;

/// Whether a line has colours with a turn.
pub(super) fn recognises(line: &str) -> bool {
    line.split_whitespace().any(|text| Token::within(line, text).cell().is_some())
}

pub(super) fn read(text: &str, list: &WordList, mistakes: &mut Vec<Mistake>) -> Option<Tree> {
    let mut reader = TreeReader { list, tree: None, path: Vec::new(), after_error: false };
    for line in text.lines() {
        let tokens = line.split_whitespace().map(|token| Token::within(text, token));
        // A tile may be `#`, so a word is never taken for a comment.
        let is_comment =
            |token: &Token| token.text.starts_with('#') && list.find(token.text).is_err();
        mistakes.extend(reader.read_line(tokens.take_while(|token| !is_comment(token))).err());
    }
    reader.tree
}

const FORMAT_HELP: &str =
    "a line is guesses, each with its colours and turn, as in \"slate BGGYB1 plant GGGGG2\"";

struct Token<'a> {
    text: &'a str,
    span: Range<usize>,
}

impl<'a> Token<'a> {
    fn within(whole: &str, text: &'a str) -> Token<'a> {
        Token { text, span: span_in(whole, text) }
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
            Some(step) => self.read_colors(step, &first)?,
            None => self.read_step(&first, tokens.next())?,
        }
        while let Some(word) = tokens.next() {
            self.read_step(&word, tokens.next())?;
        }
        if let Some(last) = self.path.last().filter(|_| !self.has_won()) {
            let mistake =
                Mistake::new(last.colors_span.clone(), "the line ends before its answer is found");
            return Err(mistake.help("every line ends with an answer and its row of greens"));
        }
        add_line(&mut self.tree, self.list, &mut self.path)?;
        self.after_error = false;
        Ok(())
    }

    fn has_won(&self) -> bool {
        self.path.last().and_then(|step| step.colors).is_some_and(Colors::is_win)
    }

    fn read_step(&mut self, word: &Token, cell: Option<Token>) -> Result<(), Mistake> {
        if self.has_won() {
            return Err(word.mistake("the line goes on after its answer is found".to_owned()));
        }
        let step = Step::read(self.list, &self.path, word.text, word.span.clone())?;
        let text = excerpt(word.text);
        let cell = cell.ok_or_else(|| {
            word.mistake(format!("\"{text}\" has no colours after it")).help(FORMAT_HELP)
        })?;
        self.read_colors(step, &cell)
    }

    fn read_colors(&mut self, step: Step, cell: &Token) -> Result<(), Mistake> {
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
        self.path.push(Step { colors: Some(colors), colors_span: cell.span.clone(), ..step });
        Ok(())
    }
}
