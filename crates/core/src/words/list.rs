//! A word list: the answers that can be drawn and the guesses that are accepted.

mod derived;

use std::cmp::Ordering;

use self::derived::Origin;
use super::{Alphabet, Fingerprint, Tile};
use crate::game::Feedback;
use crate::text::Name;

/// An accepted word of one [`WordList`]. Words compare in list order.
///
/// A word means nothing to another list, whose methods may panic on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u32);

impl Word {
    /// The word's place among its list's accepted words, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[doc(hidden)]
    pub fn at(index: usize) -> Word {
        Word(index as u32)
    }
}

/// Why a text is not an accepted word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum WordError {
    /// It has too few tiles.
    #[error("Too short")]
    TooShort,
    /// It has too many tiles.
    #[error("Too long")]
    TooLong,
    /// It is not on the list.
    #[error("Not a valid word")]
    NotAWord,
}

/// What a list says about itself.
#[derive(Debug, Clone)]
pub(super) struct Metadata {
    pub name: Name,
    pub description: Option<String>,
    pub credit: Option<String>,
    pub is_colored: bool,
}

/// The words of a game, all of one length.
///
/// ```
/// # mod polydle { pub use polydle_core::{game::*, replay::*, text::*, words::*}; }
/// use polydle::{Source, WordList};
///
/// let toml = r#"
///     name = "pets"
///     answers = "dog cat"
///     allowed = ["owl"]
/// "#;
/// let list = WordList::from_toml(&Source::new("pets.toml", toml))?;
/// assert_eq!(list.text(list.answers()[0]), "cat");
/// assert!(!list.is_answer(list.find("OWL")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("WordList({} {})", self.name(), self.fingerprint())]
pub struct WordList {
    metadata: Metadata,
    alphabet: Alphabet,
    keyboard: Vec<Vec<Tile>>,
    length: usize,
    /// The words' texts end to end, and where each starts and the last ends.
    texts: String,
    starts: Vec<u32>,
    pub(crate) longest_word_bytes: usize,
    /// Each word's first eight bytes as a number, which makes the search for a word quick.
    prefixes: Vec<u64>,
    tiles: Vec<Tile>,
    answers: Vec<Word>,
    is_answer: Vec<bool>,
    hash: blake3::Hash,
    /// It is here because its tables are for this alphabet and length. It is no part of the hash.
    feedback: Feedback,
    origin: Origin,
}

impl WordList {
    /// `words` are folded, distinct, in list order and `length` tiles long; true marks an answer.
    pub(super) fn new<'a>(
        metadata: Metadata,
        alphabet: Alphabet,
        keyboard: Vec<Vec<Tile>>,
        length: usize,
        words: impl Iterator<Item = (&'a str, bool)>,
    ) -> WordList {
        let mut list = WordList {
            metadata,
            alphabet,
            keyboard,
            length,
            texts: String::new(),
            starts: vec![0],
            longest_word_bytes: 0,
            prefixes: Vec::new(),
            tiles: Vec::new(),
            answers: Vec::new(),
            is_answer: Vec::new(),
            hash: [0; blake3::OUT_LEN].into(),
            feedback: Feedback::Wordle,
            origin: Origin::File,
        };
        for (index, (text, is_answer)) in words.enumerate() {
            list.push(text);
            list.longest_word_bytes = list.longest_word_bytes.max(text.len());
            list.prefixes.push(prefix(text));
            list.is_answer.push(is_answer);
            list.answers.extend(is_answer.then_some(Word::at(index)));
        }
        list.hash = list.compute_hash();
        list
    }

    fn push(&mut self, text: &str) {
        self.texts.push_str(text);
        self.starts.push(self.texts.len() as u32);
        self.tiles.extend(self.alphabet.pieces(text).flatten());
    }

    fn compute_hash(&self) -> blake3::Hash {
        let mut lines = Vec::with_capacity(self.texts.len() * 2);
        for (title, wanted) in [("answers\n", true), ("allowed\n", false)] {
            lines.extend(title.bytes());
            for word in self.accepted().filter(|&word| self.is_answer(word) == wanted) {
                for (place, &tile) in self.tiles(word).iter().enumerate() {
                    lines.extend(self.alphabet.text(tile).bytes());
                    lines.push(if place + 1 < self.length { b' ' } else { b'\n' });
                }
            }
        }
        blake3::hash(&lines)
    }

    /// The list's name.
    pub fn name(&self) -> &Name {
        &self.metadata.name
    }

    /// What the list is, in its author's words.
    pub fn description(&self) -> Option<&str> {
        self.metadata.description.as_deref()
    }

    /// Where the words come from, and their licence.
    pub fn credit(&self) -> Option<&str> {
        self.metadata.credit.as_deref()
    }

    /// The tiles in each word.
    pub fn length(&self) -> usize {
        self.length
    }

    /// A hash of the words, by which replays find the list.
    pub fn fingerprint(&self) -> Fingerprint {
        let base = if let Origin::Extended { base, .. } = &self.origin { base } else { self };
        Fingerprint::of_hash(&base.hash)
    }

    /// The words that can be drawn, in list order.
    pub fn answers(&self) -> &[Word] {
        &self.answers
    }

    /// Every word that can be guessed, answers included, in list order.
    pub fn accepted(&self) -> impl ExactSizeIterator<Item = Word> + Clone + use<> {
        (0..self.accepted_count()).map(Word::at)
    }

    /// Whether the word can be drawn.
    pub fn is_answer(&self, word: Word) -> bool {
        self.is_answer.get(word.index()) == Some(&true)
    }

    /// The word as a replay spells it.
    pub fn text(&self, word: Word) -> &str {
        &self.texts[self.starts[word.index()] as usize..self.starts[word.index() + 1] as usize]
    }

    /// The word as a board shows it.
    pub fn capitals(&self, word: Word) -> String {
        self.tiles(word).iter().map(|&tile| self.alphabet.capital(tile)).collect()
    }

    /// The word that `typed` spells, in any letter case and with the list's folding.
    pub fn find(&self, typed: &str) -> Result<Word, WordError> {
        let folded = self.alphabet.fold(typed);
        let prefix = prefix(&folded);
        let first = self.prefixes.partition_point(|&other| other < prefix);
        (first..self.prefixes.len())
            .take_while(|&index| self.prefixes[index] == prefix)
            .chain(self.prefixes.len()..self.accepted_count())
            .map(Word::at)
            .find(|&word| self.text(word) == folded)
            .ok_or_else(|| match self.alphabet.pieces(&folded).count().cmp(&self.length) {
                Ordering::Less => WordError::TooShort,
                Ordering::Equal => WordError::NotAWord,
                Ordering::Greater => WordError::TooLong,
            })
    }
}

#[doc(hidden)]
impl WordList {
    /// Whether each tile has a colour of its own, where the feedback is pegs and leaves it none.
    pub fn has_colored_tiles(&self) -> bool {
        self.metadata.is_colored && self.feedback.has_pegs()
    }

    /// Whether its words are made of letters, and not only of digits and signs.
    pub fn has_letters(&self) -> bool {
        self.alphabet.tiles().any(|tile| self.alphabet.text(tile).contains(char::is_alphabetic))
    }

    /// All of the hash. A fingerprint is too short to sign: two lists can be made to share one.
    pub fn hash(&self) -> &blake3::Hash {
        &self.hash
    }

    pub fn accepted_count(&self) -> usize {
        self.is_answer.len()
    }

    /// A copy whose guesses are answered by `feedback`, which was made for this list.
    pub fn with_feedback(&self, feedback: Feedback) -> WordList {
        WordList { feedback, ..self.clone() }
    }

    #[inline]
    pub fn feedback(&self) -> &Feedback {
        &self.feedback
    }

    #[inline]
    pub fn tiles(&self, word: Word) -> &[Tile] {
        &self.tiles[word.index() * self.length..][..self.length]
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// Rows of keys, which between them hold every tile once.
    pub fn keyboard(&self) -> &[Vec<Tile>] {
        &self.keyboard
    }
}

/// A number that orders texts as their first eight bytes do.
pub fn prefix(text: &str) -> u64 {
    let bytes = text.bytes().take(8).enumerate();
    bytes.fold(0, |prefix, (place, byte)| prefix | u64::from(byte) << (56 - 8 * place))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Dealer;
    use crate::text::Source;

    #[test]
    fn a_dealer_tells_apart_lists_that_share_a_fingerprint() {
        let list = |toml| WordList::from_toml(&Source::new("t.toml", toml)).unwrap();
        let long = list("name = 't'\nanswers = 'aa bb cc dd ee ff'");
        let mut hash = *long.hash.as_bytes();
        hash[31] ^= 1;
        let short = WordList { hash: hash.into(), ..list("name = 't'\nanswers = 'xx'") };
        assert_eq!(short.fingerprint(), long.fingerprint());

        let (mut dealer, seed) = (Dealer::default(), "seed".parse().unwrap());
        assert_ne!(dealer.hand(&long, &seed, 0, 1), short.answers());
        assert_eq!(dealer.hand(&short, &seed, 0, 1), short.answers());
    }
}
