//! The one-word forms of a text: a zlib stream in base32, behind a prefix.

use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::stream::{InflateState, inflate};
use miniz_oxide::{DataFormat, MZFlush, MZStatus};

use super::limits::REPLAY_BYTES;

/// Begins a sealed replay.
pub const GAME_PREFIX: &str = "polydle-game-";
/// Begins a challenge.
pub const CHALLENGE_PREFIX: &str = "polydle-play-";

/// More letters than the largest replay takes, even stored without compression.
pub(super) const MAX_LETTERS: usize = 2 * REPLAY_BYTES;

const BEST_COMPRESSION: u8 = 9;

/// Why a sealed word cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SealError {
    /// The letters are not a whole zlib stream with the right checksum.
    #[error("was damaged or cut off; copy all of it again")]
    Damaged,
    /// The text is over the limit.
    #[error("holds more than the limit of 8 MiB")]
    TooLarge,
}

/// Makes one word of `text`.
pub fn seal(prefix: &str, text: &str) -> String {
    let stream = compress_to_vec_zlib(text.as_bytes(), BEST_COMPRESSION);
    prefix.to_owned() + &BASE32_NOPAD.encode(&stream).to_ascii_lowercase()
}

/// Opens the letters that follow a prefix, in any case. None may be missing or left over.
pub fn unseal(letters: &[u8]) -> Result<Vec<u8>, SealError> {
    if letters.len() > MAX_LETTERS {
        return Err(SealError::TooLarge);
    }
    let stream = BASE32_NOPAD.decode(&letters.to_ascii_uppercase()).or(Err(SealError::Damaged))?;
    let (text, length) = inflated(&stream)?;
    if length == stream.len() { Ok(text) } else { Err(SealError::Damaged) }
}

/// How many of these letters make a whole word, when others may follow it.
pub(super) fn length(letters: &[u8]) -> Result<usize, SealError> {
    let mut letters = letters.to_ascii_uppercase();
    letters.resize(letters.len().next_multiple_of(8), b'A');
    let stream = BASE32_NOPAD.decode(&letters).or(Err(SealError::Damaged))?;
    Ok(BASE32_NOPAD.encode_len(inflated(&stream)?.1))
}

/// The text of the zlib stream that `bytes` start with, and that stream's length.
fn inflated(bytes: &[u8]) -> Result<(Vec<u8>, usize), SealError> {
    let mut unread = bytes;
    let mut state = InflateState::new_boxed(DataFormat::Zlib);
    let mut text = Vec::new();
    let mut chunk = [0; 4096];
    loop {
        let step = inflate(&mut state, unread, &mut chunk, MZFlush::None);
        unread = &unread[step.bytes_consumed..];
        text.extend_from_slice(&chunk[..step.bytes_written]);
        match step.status {
            _ if text.len() > REPLAY_BYTES => return Err(SealError::TooLarge),
            Ok(MZStatus::StreamEnd) => return Ok((text, bytes.len() - unread.len())),
            Ok(MZStatus::Ok) if step.bytes_consumed + step.bytes_written > 0 => {}
            _ => return Err(SealError::Damaged),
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
        let open = |size| unseal(seal("", &" ".repeat(size)).as_bytes()).map(|text| text.len());
        assert_eq!(open(REPLAY_BYTES), Ok(REPLAY_BYTES));
        assert_eq!(open(REPLAY_BYTES + 1), Err(SealError::TooLarge));
    }
}
