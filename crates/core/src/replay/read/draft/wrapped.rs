//! Long lines other than moves, which a mailer has broken at a space.

use super::Draft;
use crate::replay::grammar::keyword::Keyword;
use crate::replay::read::lines::{MIN_WRAP, Position};
use crate::replay::read::sealed_words::SealedWords;
use crate::replay::read::signs;
use crate::replay::signature::SIGNATURE;

/// Room for a word on every board. The whole line is read again with each piece of it.
const MAX_JOINED_BYTES: usize = 8 << 10;

impl Draft {
    /// Takes `line` if it is the rest of the line above. A word may well look like a keyword.
    #[inline]
    pub fn takes_as_wrapped(&mut self, line: &[u8], position: Position) -> bool {
        match self.latest {
            None | Some((Keyword::Move, _)) => false,
            Some((keyword, length)) => {
                let first_word = line.iter().take_while(|&&byte| byte != b' ').count();
                length + first_word >= MIN_WRAP
                    && str::from_utf8(line).is_ok_and(|it| self.join(keyword, it, position))
            }
        }
    }

    fn join(&mut self, keyword: Keyword, rest: &str, position: Position) -> bool {
        if self.is_skipping || self.replay.unreadable.is_some() || !self.goes_on(keyword, rest) {
            return false;
        }
        let replay = &mut self.replay;
        let Some((start, number)) = replay.transcript.pop() else { return false };
        match keyword {
            Keyword::Rules => replay.rules = None,
            Keyword::Seed | Keyword::Given => replay.source = None,
            Keyword::Daily => replay.daily = None,
            Keyword::Bot => replay.bot = None,
            Keyword::Answers => replay.answers = None,
            _ => _ = replay.asides.pop(),
        }
        let whole = format!("{start} {rest}");
        self.add(Some(keyword), whole.as_bytes(), Position { number, is_open: false, ..position });
        self.latest = Some((keyword, rest.len()));
        true
    }

    /// Whether `rest` is only what the line above lacks: its words, or more of its attributes.
    fn goes_on(&self, keyword: Keyword, rest: &str) -> bool {
        let start = self.replay.transcript.last();
        let words = || rest.split_ascii_whitespace();
        let is_attribute = |word: &str| {
            let key = word.split_once('=').map_or("", |(key, _)| key);
            !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic())
        };
        let fits = match keyword {
            Keyword::Given | Keyword::Answers => {
                let count = start.split_ascii_whitespace().skip(1).chain(words()).count();
                self.boards().is_some_and(|boards| count <= boards)
                    && !(Keyword::of(rest.as_bytes()) == Some(Keyword::Result)
                        && signs::is_result(rest.as_bytes()))
            }
            Keyword::Note if start == SIGNATURE => words().count() == 1,
            Keyword::Rules | Keyword::Seed | Keyword::Daily | Keyword::Bot | Keyword::Note => {
                words().all(is_attribute)
            }
            _ => false,
        };
        fits && start.len() + rest.len() < MAX_JOINED_BYTES
            && SealedWords::inside_a_replay(rest.as_bytes(), 0).is_empty()
    }
}
