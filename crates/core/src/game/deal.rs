//! Where a game's answers come from.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use serde::{Serialize, Serializer};

use crate::text::NameError;
use crate::words::{Fingerprint, Word, WordError, WordList};

/// The highest deal number: the largest integer that every JSON reader keeps exact.
pub const MAX_DEAL: u64 = (1 << 53) - 1;

/// What shuffles the deck: 1 to 64 of `A-Z a-z 0-9 . _ -`, with its case kept.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seed(Arc<str>);

impl Seed {
    /// The 32 hex digits of `bytes`, which for a random game are random.
    pub fn from_bytes(bytes: [u8; 16]) -> Seed {
        Seed(data_encoding::HEXLOWER.encode(&bytes).into())
    }

    /// The seed's text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Seed {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Seed, NameError> {
        NameError::check(text, "seed").map(|()| Seed(text.into()))
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

/// Which answers a game has.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Puzzle {
    /// A hand from a shuffled deck of the list's answers.
    Dealt {
        /// What shuffles the deck.
        seed: Seed,
        /// Which hand, from 0.
        deal: u64,
    },
    /// Chosen by someone: distinct accepted words, one for each board.
    Given(Vec<Word>),
    /// Chosen by someone, and not all on the list: distinct words as the list would spell them.
    Unlisted(Vec<String>),
    /// None in advance: the adversary chooses after each guess.
    Adversary,
}

impl Puzzle {
    /// Answers that were typed, whether or not the list has them. An error has the one at fault.
    #[doc(hidden)]
    pub fn chosen<'a>(
        list: &Arc<WordList>,
        typed: &[&'a str],
    ) -> Result<Self, (&'a str, WordError)> {
        let list = list.base();
        match typed.iter().map(|word| list.find(word)).collect() {
            Ok(words) => Ok(Puzzle::Given(words)),
            Err(_) => {
                let spelt = typed.iter().map(|&word| list.spell(word).map_err(|why| (word, why)));
                spelt.collect::<Result<_, _>>().map(Puzzle::Unlisted)
            }
        }
    }

    /// Whether someone chose the answers.
    #[doc(hidden)]
    pub fn is_chosen(&self) -> bool {
        matches!(self, Puzzle::Given(_) | Puzzle::Unlisted(_))
    }
}

/// Deals hands. It keeps its last shuffle, so successive deals of one seed cost little.
#[derive(Debug, Default)]
pub struct Dealer {
    shuffle: Option<Shuffle>,
    deck: Vec<Word>,
}

#[derive(Debug)]
struct Shuffle {
    list: Fingerprint,
    seed: Seed,
    cycle: u64,
    bytes: blake3::OutputReader,
    /// How many cards from the top of the deck are in their final place.
    settled: usize,
}

impl Dealer {
    /// The `size` words of a deal; `size` is between 1 and the number of answers.
    pub fn hand(&mut self, list: &WordList, seed: &Seed, deal: u64, size: usize) -> &[Word] {
        let cards = list.answers().len();
        let hands = (cards / size) as u64;
        let (cycle, slot) = (deal / hands, (deal % hands) as usize);

        self.shuffle
            .take_if(|it| (it.list, &it.seed, it.cycle) != (list.fingerprint(), seed, cycle));
        let shuffle = self.shuffle.get_or_insert_with(|| {
            self.deck.clear();
            self.deck.extend_from_slice(list.answers());
            let bytes = random_bytes(seed, cycle);
            Shuffle { list: list.fingerprint(), seed: seed.clone(), cycle, bytes, settled: 0 }
        });

        let end = (slot + 1) * size;
        let mut buffer = [0; 1024];
        while shuffle.settled < end {
            let wanted = buffer.len().min(8 * (end - shuffle.settled));
            shuffle.bytes.fill(&mut buffer[..wanted]);
            for &bytes in buffer[..wanted].as_chunks().0 {
                let top = shuffle.settled;
                let reach = (u128::from(u64::from_le_bytes(bytes)) * (cards - top) as u128) >> 64;
                self.deck.swap(top, top + reach as usize);
                shuffle.settled += 1;
            }
        }
        &self.deck[end - size..end]
    }
}

fn random_bytes(seed: &Seed, cycle: u64) -> blake3::OutputReader {
    static KEYED: LazyLock<blake3::Hasher> =
        LazyLock::new(|| blake3::Hasher::new_derive_key("polydle 1 deck"));
    let mut hasher = KEYED.clone();
    hasher.update(format!("{seed}\n{cycle}").as_bytes());
    hasher.finalize_xof()
}
