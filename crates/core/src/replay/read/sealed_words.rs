//! Picks sealed replays out of text that arrives in pieces, and joins those that were wrapped.

use crate::replay::seal::{GAME_PREFIX, MAX_LETTERS, SealError, Unsealer};
use crate::text::MAX_NAME_LENGTH;

/// How every word that polydle seals begins: zlib's header, in base32.
const HEADER: &[u8] = b"pdn";
/// The most bytes between two parts of a wrapped word: quote marks, indents and tags.
const MAX_GAP: usize = 512;

pub(super) struct SealedWord {
    /// Where its prefix is.
    pub line: usize,
    pub letters: Vec<u8>,
    /// What came of opening it, unless that is left until its turn.
    pub opened: Option<Result<Vec<u8>, SealError>>,
}

#[derive(Default)]
pub(super) struct SealedWords {
    /// Whether to leave words closed. A wrapped one then cannot be told from a whole one.
    pub skips_opening: bool,
    pub unsealer: Unsealer,
    unbroken: Prefix,
    /// Matches the prefix across gaps, since lines are often wrapped at a hyphen.
    broken: Prefix,
    word: Option<Word>,
    gap: Gap,
}

/// How much of the prefix the latest bytes match, and the line of the first of them.
#[derive(Default)]
struct Prefix {
    matched: usize,
    line: usize,
}

impl Prefix {
    fn wants(&self, byte: u8) -> bool {
        GAME_PREFIX.as_bytes()[self.matched] == byte
    }

    /// Whether this byte makes it whole.
    fn takes(&mut self, byte: u8, line: usize) -> bool {
        if !self.wants(byte) {
            self.matched = 0;
        }
        if self.matched == 0 {
            self.line = line;
        }
        self.matched += usize::from(self.wants(byte));
        self.matched == GAME_PREFIX.len()
    }
}

/// A word whose end has not been found.
struct Word {
    line: usize,
    /// With a space at each break. One more than the limit is enough to refuse them.
    letters: Vec<u8>,
    /// Its first letters did not open, so all that could be more of it is gathered.
    is_wrapped: bool,
    /// Letters follow an unbroken prefix directly, unlike in a sentence about `polydle-game-`.
    is_certain: bool,
}

/// Tells letters from what a wrapped line has between them.
#[derive(Default)]
struct Gap {
    length: usize,
    within: Within,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Within {
    #[default]
    Text,
    Tag,
    Entity,
    Escape,
    /// This many digits of a `\u` escape are to come.
    Digits(u8),
}

impl Gap {
    fn takes(&mut self, byte: u8) -> bool {
        self.within = match (self.within, byte) {
            _ if self.length == MAX_GAP => return false,
            (Within::Tag, b'>') | (Within::Entity, b';') | (Within::Digits(1), _) => Within::Text,
            (Within::Tag, _) => Within::Tag,
            (Within::Entity, b'a'..=b'z' | b'0'..=b'9' | b'#') => Within::Entity,
            (Within::Digits(left), _) => Within::Digits(left - 1),
            (Within::Escape, b'u') => Within::Digits(4),
            (Within::Escape, b'n' | b'r' | b't') => Within::Text,
            (_, b'\\') => Within::Escape,
            (_, b'<') => Within::Tag,
            (_, b'&') => Within::Entity,
            (_, b' ' | b'\n' | b'>' | b'|' | b'`' | b'=' | b'-' | b'#' | 0x80..) => Within::Text,
            _ => return false,
        };
        self.length += 1;
        true
    }
}

impl SealedWords {
    /// Those in a line that may be part of a replay. A short word is left alone there, since a
    /// league or a seed can be called `polydle-game-night`. Any sealed game is longer than a name.
    #[inline]
    pub fn inside_a_replay(line: &[u8], number: usize) -> Vec<SealedWord> {
        let prefix = GAME_PREFIX.as_bytes();
        let is_prefix = |at: usize| {
            line.get(at..at + prefix.len()).is_some_and(|text| text.eq_ignore_ascii_case(prefix))
        };
        // Every line of every replay comes here.
        if line.len() <= MAX_NAME_LENGTH || !memchr::memchr2_iter(b'p', b'P', line).any(is_prefix) {
            return Vec::new();
        }
        let mut scanner = Self { skips_opening: true, ..Self::default() };
        let mut words = scanner.feed(&[line, b"\n"].concat(), number);
        words.retain(|word| prefix.len() + word.letters.len() > MAX_NAME_LENGTH);
        words
    }

    /// Whether text without a prefix in it would change nothing.
    pub fn is_idle(&self) -> bool {
        self.unbroken.matched + self.broken.matched == 0 && self.word.is_none()
    }

    /// Whether a word has been seen that may go on in the text to come.
    pub fn is_waiting(&self) -> bool {
        self.word.as_ref().is_some_and(|word| word.is_wrapped && word.is_certain)
    }

    /// The words that end in this text of line `line`. A line's end is fed as an LF.
    pub fn feed(&mut self, mut text: &[u8], line: usize) -> Vec<SealedWord> {
        let mut words = Vec::new();
        loop {
            if self.is_idle() {
                self.gap = Gap::default();
                text = &text[memchr::memchr2(b'p', b'P', text).unwrap_or(text.len())..];
            } else if let Some(word) = self.word.as_mut().filter(|word| !word.is_wrapped) {
                let is_next = |byte: &&u8| is_letter(byte.to_ascii_lowercase());
                let (run, rest) = text.split_at(text.iter().take_while(is_next).count());
                let room = (MAX_LETTERS + 1).saturating_sub(word.letters.len());
                word.letters.extend(run.iter().take(room).map(u8::to_ascii_lowercase));
                if !rest.is_empty() {
                    words.extend(self.end_first_run());
                }
                text = rest;
            }
            let [byte, rest @ ..] = text else { return words };
            words.extend(self.step(byte.to_ascii_lowercase(), line));
            text = rest;
        }
    }

    /// Ends a word that was waiting for more.
    pub fn flush(&mut self) -> Option<SealedWord> {
        let Word { line, letters: runs, is_certain, .. } = self.word.take()?;
        let runs = || runs.split(|&byte| byte == b' ');
        let mut letters: Vec<u8> = runs().flatten().copied().collect();
        let is_sealed = is_certain || letters.starts_with(HEADER);
        let mut ends = runs().scan(0, |end, run| {
            *end += run.len();
            Some(*end)
        });
        let opened = self.unsealer.open_start(&letters).and_then(|(text, length)| {
            ends.any(|end| end == length).then_some((text, length)).ok_or(SealError::Damaged)
        });
        letters.truncate(opened.as_ref().map_or(0, |&(_, length)| length));
        let opened = Some(opened.map(|(text, _)| text)).filter(|it| is_sealed || it.is_ok());
        opened.is_some().then_some(SealedWord { line, letters, opened })
    }

    fn end_first_run(&mut self) -> Option<SealedWord> {
        let Word { line, letters, is_certain, .. } = self.word.take()?;
        let is_certain = is_certain && !letters.is_empty();
        if self.skips_opening {
            return is_certain.then_some(SealedWord { line, letters, opened: None });
        }
        let opened = self.unsealer.open(&letters);
        if opened != Err(SealError::Damaged) {
            return Some(SealedWord { line, letters, opened: Some(opened) });
        }
        self.word = Some(Word { line, letters, is_wrapped: true, is_certain });
        None
    }

    /// Takes a byte that is not among a word's first letters.
    fn step(&mut self, byte: u8, line: usize) -> Option<SealedWord> {
        let is_gap = self.gap.takes(byte);
        if !is_gap {
            self.gap = Gap::default();
        }
        // What looks like a tag or an escape must not hide an unbroken prefix.
        let is_certain = self.unbroken.takes(byte, line);
        let is_skipped = self.skips_opening || is_gap && !(byte == b'-' && self.broken.wants(byte));
        if is_certain || !is_skipped && self.broken.takes(byte, line) {
            let ended = self.flush();
            let line = if is_certain { line } else { self.broken.line };
            self.word = Some(Word { line, letters: Vec::new(), is_wrapped: false, is_certain });
            (self.unbroken, self.broken, self.gap) = Default::default();
            return ended;
        }
        let letters = &mut self.word.as_mut()?.letters;
        if letters.len() > MAX_LETTERS || !is_gap && !is_letter(byte) {
            return self.flush();
        } else if !is_gap || letters.last() != Some(&b' ') {
            letters.push(if is_gap { b' ' } else { byte });
        }
        None
    }
}

fn is_letter(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'2'..=b'7')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_wherever_a_line_is_divided() {
        let word = crate::replay::seal::seal(GAME_PREFIX, "text");
        let (start, end) = word.split_at(20);
        let line = format!(
            r#"{{"a":"p{start}\n{end} polydle-game- polydle-play-no <a href={}> polydle-game-x."#,
            word.to_uppercase()
        );
        for middle in 0..=line.len() {
            let (mut scanner, mut words) = (SealedWords::default(), Vec::new());
            for text in [&line[..middle], &line[middle..]] {
                words.extend(scanner.feed(text.as_bytes(), 1));
            }
            let texts: Vec<_> = words.into_iter().map(|it| it.opened.unwrap()).collect();
            assert_eq!(texts, [Ok("text".into()), Ok("text".into()), Err(SealError::Damaged)]);
        }
    }
}
