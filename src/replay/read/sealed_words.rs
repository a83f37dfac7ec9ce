//! Picks sealed replays out of text that arrives in pieces.

use crate::replay::seal::{GAME_PREFIX, MAX_LETTERS};
use crate::text::MAX_NAME_LENGTH;

#[derive(Default)]
pub(super) struct SealedWords {
    /// How much of the prefix the latest bytes match.
    matched: usize,
    /// The letters since a whole prefix. One more than the limit is enough to refuse them.
    letters: Vec<u8>,
}

impl SealedWords {
    /// The letters of those in a line that may be part of a replay. A short word is left alone
    /// there, since a league or a seed can be called `polydle-game-night`. Any sealed game is
    /// longer than a name.
    pub fn inside_a_replay(line: &[u8]) -> Vec<Vec<u8>> {
        let prefix = GAME_PREFIX.as_bytes();
        let is_prefix = |at: usize| {
            line.get(at..at + prefix.len()).is_some_and(|text| text.eq_ignore_ascii_case(prefix))
        };
        // Every line of every replay comes here.
        if line.len() <= MAX_NAME_LENGTH || !memchr::memchr2_iter(b'p', b'P', line).any(is_prefix) {
            return Vec::new();
        }
        let mut words = Self::default().feed(line, true);
        words.retain(|letters| prefix.len() + letters.len() > MAX_NAME_LENGTH);
        words
    }

    /// Returns the letters of each word that ends in this piece of a line.
    pub fn feed(&mut self, piece: &[u8], ends_line: bool) -> Vec<Vec<u8>> {
        let prefix = GAME_PREFIX.as_bytes();
        let mut words = Vec::new();
        for byte in piece.iter().chain(ends_line.then_some(&b'\n')).map(u8::to_ascii_lowercase) {
            if self.matched == prefix.len() {
                if matches!(byte, b'a'..=b'z' | b'2'..=b'7') {
                    if self.letters.len() <= MAX_LETTERS {
                        self.letters.push(byte);
                    }
                    continue;
                }
                self.matched = 0;
                // A bare prefix is someone talking about sealed replays.
                if !self.letters.is_empty() {
                    words.push(std::mem::take(&mut self.letters));
                }
            }
            self.matched = if byte == prefix[self.matched] {
                self.matched + 1
            } else {
                usize::from(byte == prefix[0])
            };
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_wherever_a_line_is_divided() {
        let line = br#"{"a":"ppolydle-game-abc\npolydle-game- polydle-play-no POLYDLE-GAME-XY27"#;
        for middle in 0..=line.len() {
            let mut scanner = SealedWords::default();
            let mut words = scanner.feed(&line[..middle], false);
            words.extend(scanner.feed(&line[middle..], true));
            assert_eq!(words, [&b"abc"[..], b"xy27"]);
        }
    }
}
