//! Tiles, alphabets, word lists and their fingerprints.

mod alphabet;
mod fingerprint;
pub mod hangul;
mod list;
mod list_file;
mod weights;

pub use alphabet::{Alphabet, Fold, NO_TILE, Tile, Tiles};
pub use fingerprint::{Fingerprint, FingerprintError};
pub use list::{Word, WordError, WordList, prefix};
pub use weights::{Weights, weight_of};

/// The fewest tiles in a word.
pub const MIN_LENGTH: usize = 2;
/// The most tiles in a word.
pub const MAX_LENGTH: usize = 16;
/// The most tiles in an alphabet.
pub const MAX_TILES: usize = 255;
/// The most bytes in a folded word. No line of a replay has more.
const MAX_WORD_BYTES: usize = 64 << 10;
/// The most words in a list.
pub const MAX_WORDS: usize = 1_000_000;
