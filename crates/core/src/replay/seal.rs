//! The one-word forms of a text: a zlib stream in base32, behind a prefix.

use std::io::Read;

use data_encoding::BASE32_NOPAD;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};

use super::limits::{LINE_BYTES, REPLAY_BYTES};

pub const GAME_PREFIX: &str = "polydle-game-";
pub const CHALLENGE_PREFIX: &str = "polydle-play-";

/// More letters than the largest replay takes, even stored without compression.
pub(super) const MAX_LETTERS: usize = 2 * REPLAY_BYTES;
/// A game inflates to about one byte for each letter of its word, and padding to six hundred.
pub(super) const BYTES_PER_LETTER: usize = 16;
/// Room for 999 moves of 250 bytes, however well they compress.
const SPARE_BYTES: usize = 256 << 10;
/// Three short lines, and the longest `given` line.
pub(crate) const CHALLENGE_BYTES: usize = LINE_BYTES + 512;

/// Why a sealed word cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SealError {
    /// The letters are not a whole zlib stream with the right checksum.
    #[error("was damaged or cut off; copy all of it again")]
    Damaged,
    /// The text is over the limit, which is this many bytes.
    #[error("holds more than a game needs: its limit is {0} bytes")]
    TooLarge(usize),
}

/// Makes one word of `text`.
pub fn seal(prefix: &str, text: &str) -> String {
    prefix.to_owned() + &letters(text, Compression::best())
}

/// As [`seal`], but uncompressed if a reader would take the word for padding.
pub(super) fn seal_replay(text: &str) -> String {
    let best = letters(text, Compression::best());
    let fits = text.len() <= BYTES_PER_LETTER * best.len();
    GAME_PREFIX.to_owned() + &if fits { best } else { letters(text, Compression::none()) }
}

fn letters(text: &str, level: Compression) -> String {
    let mut stream = Vec::new();
    ZlibEncoder::new(text.as_bytes(), level).read_to_end(&mut stream).expect("it is in memory");
    base32(&stream)
}

pub(super) fn base32(bytes: &[u8]) -> String {
    BASE32_NOPAD.encode(bytes).to_ascii_lowercase()
}

/// Opens the letters that follow the prefix of a lone sealed replay.
pub fn unseal(letters: &[u8]) -> Result<Vec<u8>, SealError> {
    Unsealer::for_a_file().open(letters)
}

/// Opens letters whose text has no more than `most` bytes, however few they are.
pub(crate) fn unseal_up_to(letters: &[u8], most: usize) -> Result<Vec<u8>, SealError> {
    Unsealer { spare: most }.open_whole(letters, most)
}

/// Opens the words of one input, so that the text in them stays in proportion to its size.
#[derive(Default)]
pub(super) struct Unsealer {
    /// What the words may still take between them, beyond [`BYTES_PER_LETTER`].
    spare: usize,
}

impl Unsealer {
    pub fn for_a_file() -> Self {
        Self { spare: SPARE_BYTES }
    }

    /// Opens letters in any case. None may be missing or left over.
    pub fn open(&mut self, letters: &[u8]) -> Result<Vec<u8>, SealError> {
        self.open_whole(letters, REPLAY_BYTES)
    }

    /// The text of the word that `letters` start with, and how many of them it has.
    pub fn open_start(&mut self, letters: &[u8]) -> Result<(Vec<u8>, usize), SealError> {
        let mut padded = letters.to_vec();
        padded.resize(letters.len().next_multiple_of(8), b'a');
        self.inflate(&padded, REPLAY_BYTES)
    }

    fn open_whole(&mut self, letters: &[u8], most: usize) -> Result<Vec<u8>, SealError> {
        let (text, length) = self.inflate(letters, most)?;
        if length == letters.len() { Ok(text) } else { Err(SealError::Damaged) }
    }

    fn inflate(&mut self, letters: &[u8], most: usize) -> Result<(Vec<u8>, usize), SealError> {
        if letters.len() > 2 * most {
            return Err(SealError::TooLarge(most));
        }
        let stream = BASE32_NOPAD.decode(&letters.to_ascii_uppercase());
        let stream = stream.or(Err(SealError::Damaged))?;
        let own = BYTES_PER_LETTER * letters.len();
        let limit = most.min(own + self.spare);
        let (mut decoder, mut text) = (ZlibDecoder::new(stream.as_slice()), Vec::new());
        let read = decoder.by_ref().take(limit as u64 + 1).read_to_end(&mut text);
        self.spare = self.spare.saturating_sub(text.len().saturating_sub(own));
        match read {
            _ if text.len() > limit => Err(SealError::TooLarge(limit)),
            Ok(_) if !stream.is_empty() => {
                Ok((text, BASE32_NOPAD.encode_len(decoder.total_in() as usize)))
            }
            _ => Err(SealError::Damaged),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "polydle 1\nrules wordle boards=1 guesses=6\nseed Zoë\n";

    #[test]
    fn a_word_opens_in_any_letter_case() {
        let word = seal("", TEXT);
        assert_eq!(unseal(word.as_bytes()).unwrap(), TEXT.as_bytes());
        assert_eq!(unseal(word.to_uppercase().as_bytes()).unwrap(), TEXT.as_bytes());
    }

    #[test]
    fn a_word_that_is_cut_or_extended_is_damaged() {
        let word = seal("", TEXT);
        for length in 0..word.len() {
            assert_eq!(unseal(&word.as_bytes()[..length]), Err(SealError::Damaged));
        }
        for extra in 1..=8 {
            let longer = word.clone() + &"a".repeat(extra);
            assert_eq!(unseal(longer.as_bytes()), Err(SealError::Damaged));
        }
    }

    #[test]
    fn a_word_opens_up_to_the_limit_and_no_further() {
        let open = |size| {
            let word = seal_replay(&" ".repeat(size));
            Unsealer::default().open(&word.as_bytes()[GAME_PREFIX.len()..]).map(|text| text.len())
        };
        assert_eq!(open(REPLAY_BYTES), Ok(REPLAY_BYTES));
        assert_eq!(open(REPLAY_BYTES + 1), Err(SealError::TooLarge(REPLAY_BYTES)));
    }

    #[test]
    fn the_words_of_one_input_share_the_spare_bytes() {
        let (word, mut unsealer) = (seal("", &" ".repeat(SPARE_BYTES)), Unsealer::for_a_file());
        assert!(unsealer.open(word.as_bytes()).is_ok());
        assert!(matches!(unsealer.open(word.as_bytes()), Err(SealError::TooLarge(_))));
        assert!(unsealer.open(seal("", TEXT).as_bytes()).is_ok());
    }
}
