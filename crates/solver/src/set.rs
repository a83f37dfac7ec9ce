//! Sets of words, such as the answers that a board still allows.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use crate::groups::{Grouper, bits_of};
use crate::kernel::{Columns, Pattern};
use crate::math::product;
use crate::{Measure, Spread};
use polydle_core::game::{Colors, Guess, View};
use polydle_core::words::{Weights, Word, WordList};

/// Below this size, laying a set out in columns for one filter costs more than it saves.
const MIN_SIZE_FOR_COLUMNS: usize = 600;

/// Words of one list, in list order. Clones share their memory.
#[derive(Clone)]
pub struct WordSet(Arc<Members>);

struct Members {
    list: Arc<WordList>,
    words: Vec<Word>,
    columns: OnceLock<Columns>,
}

/// The words of a set that give one guess the same colours.
pub(crate) struct Outcome {
    pub colors: Colors,
    pub size: usize,
    pub chance: f64,
    /// The entropy of the words.
    pub bits: f64,
}

impl WordSet {
    /// `words` are distinct and in list order.
    #[doc(hidden)]
    pub fn new(list: &Arc<WordList>, words: Vec<Word>) -> WordSet {
        WordSet(Arc::new(Members { list: Arc::clone(list), words, columns: OnceLock::new() }))
    }

    /// The words, in list order.
    pub fn words(&self) -> &[Word] {
        &self.0.words
    }

    /// How many words there are.
    pub fn len(&self) -> usize {
        self.words().len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.words().is_empty()
    }

    /// Whether `word` is one of them.
    pub fn contains(&self, word: Word) -> bool {
        self.words().binary_search(&word).is_ok()
    }

    /// The words that, as the answer, would give `guess` these colours.
    pub fn filter(&self, guess: Word, colors: Colors) -> WordSet {
        let list = self.list();
        let words = if colors.length() != list.length() {
            Vec::new()
        } else if self.len() < MIN_SIZE_FOR_COLUMNS {
            let guess = Guess::new(list.feedback(), list.tiles(guess));
            let fits = |&word: &Word| guess.against(list.tiles(word)) == colors;
            self.words().iter().copied().filter(fits).collect()
        } else if let Ok(code) = u8::try_from(colors.code())
            && self.columns().bytes_in_code() == 1
        {
            self.with_code(guess, code)
        } else {
            self.with_code(guess, colors.code())
        };
        WordSet::new(list, words)
    }

    /// The words that fit the colours of one board.
    pub(crate) fn fitting(&self, view: &View, board: usize) -> WordSet {
        match view.rows(board).last() {
            Some((word, colors)) if colors.is_win() && self.contains(word) => {
                WordSet::new(self.list(), vec![word])
            }
            _ => view.rows(board).fold(self.clone(), |set, (word, row)| set.filter(word, row)),
        }
    }

    fn with_code<P: Pattern>(&self, guess: Word, wanted: P) -> Vec<Word> {
        let codes = self.codes::<P>(guess);
        let mut found = Vec::new();
        let chunks = codes.chunks(32).zip(self.words().chunks(32));
        dispatch!(Level::new(), _simd => for (codes, words) in chunks {
            if codes.iter().fold(false, |any, &code| any | (code == wanted)) {
                let fitting = words.iter().zip(codes).filter(|&(_, &code)| code == wanted);
                found.extend(fitting.map(|(&word, _)| word));
            }
        });
        found
    }

    /// How many of the words would give `guess` each row of colours, in the order of the rows.
    pub fn split(&self, guess: Word) -> Vec<(Colors, usize)> {
        let mut sizes = FxHashMap::<u32, usize>::default();
        for code in self.codes::<u32>(guess) {
            *sizes.entry(code).or_default() += 1;
        }
        let mut sizes = Vec::from_iter(sizes);
        sizes.sort_unstable();
        let length = self.list().length();
        sizes.into_iter().map(|(code, size)| (Colors::from_code(code, length), size)).collect()
    }

    /// As [`WordSet::split`], with each row's chance under `weights`.
    pub(crate) fn outcomes(&self, guess: Word, weights: Option<&Weights>) -> Vec<Outcome> {
        // For each row, the sums of its weights and of each weight times its logarithm.
        let mut sums = FxHashMap::<u32, (f64, f64)>::default();
        if let Some(weights) = weights {
            for (code, &word) in self.codes::<u32>(guess).into_iter().zip(self.words()) {
                let (weight, sum) = (weights.of(word) as f64, sums.entry(code).or_default());
                *sum = (sum.0 + weight, sum.1 + weight * weight.log2());
            }
        }
        let total = self.weight(weights) as f64;
        let outcome = |(colors, size): (Colors, usize)| {
            let (weight, logs) = sums.get(&colors.code()).copied().unwrap_or((size as f64, 0.0));
            Outcome { colors, size, chance: weight / total, bits: weight.log2() - logs / weight }
        };
        self.split(guess).into_iter().map(outcome).collect()
    }

    /// The sum of the words' weights, or without weights their number.
    pub(crate) fn weight(&self, weights: Option<&Weights>) -> u64 {
        weights.map_or(self.len() as u64, |it| self.words().iter().map(|&word| it.of(word)).sum())
    }

    /// The words that would give `guess` each row of colours, in the order of the rows.
    #[doc(hidden)]
    pub fn groups(&self, guess: Word) -> Vec<(Colors, WordSet)> {
        let mut coded = Vec::from_iter(self.codes::<u32>(guess).into_iter().zip(self.words()));
        coded.sort_unstable();
        let list = self.list();
        let group = |members: &[(u32, &Word)]| {
            let words = members.iter().map(|&(_, &word)| word).collect();
            (Colors::from_code(members[0].0, list.length()), WordSet::new(list, words))
        };
        coded.chunk_by(|a, b| a.0 == b.0).map(group).collect()
    }

    /// The bits of information that `guess` gives about which of the words is the answer.
    pub fn entropy(&self, guess: Word) -> f64 {
        self.spread(guess).bits
    }

    /// An even sample of about `size` words, for an estimate; the set itself if it is no larger.
    pub(super) fn sample(&self, size: usize) -> WordSet {
        const MIN_SAMPLE: usize = 48;
        let size = size.max(MIN_SAMPLE);
        if self.len() <= size {
            return self.clone();
        }
        let pick = |at| self.words()[(product(at, self.len()) / size as u64) as usize];
        WordSet::new(self.list(), (0..size).map(pick).collect())
    }

    pub(super) fn spread(&self, guess: Word) -> Spread {
        if self.is_empty() {
            return Spread::default();
        }
        let mut grouper = Grouper::new(self);
        let sizes = grouper.sizes(guess);
        Spread {
            bits: bits_of(self.len(), sizes),
            left: Measure::Left.of_groups(sizes) / self.len() as f64,
            largest: sizes.iter().max().map_or(0, |&size| size as usize),
            groups: sizes.len(),
        }
    }

    pub(super) fn codes<P: Pattern>(&self, guess: Word) -> Vec<P> {
        self.columns().codes(self.list().tiles(guess))
    }

    #[doc(hidden)]
    pub fn list(&self) -> &Arc<WordList> {
        &self.0.list
    }

    pub(super) fn columns(&self) -> &Columns {
        self.0.columns.get_or_init(|| {
            let columns = Columns::new(self.list(), self.words());
            // The whole answer list meets every guess sooner or later.
            if self.words() == self.list().answers() { columns.for_many_guesses() } else { columns }
        })
    }
}

impl PartialEq for WordSet {
    fn eq(&self, other: &WordSet) -> bool {
        let (list, theirs) = (self.list().base(), other.list().base());
        Arc::ptr_eq(&self.0, &other.0)
            || (self.words(), list.hash(), list.feedback().id())
                == (other.words(), theirs.hash(), theirs.feedback().id())
    }
}

impl Eq for WordSet {}

impl Hash for WordSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // A few words tell sets apart well enough, and keep the hash of a large one quick.
        self.len().hash(state);
        self.words().iter().step_by(self.len() / 16 + 1).for_each(|word| word.hash(state));
    }
}

impl fmt::Debug for WordSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.words().iter().map(|&word| self.list().text(word))).finish()
    }
}

/// The colours that `guess` earns against `answer`.
pub fn colors(list: &WordList, guess: Word, answer: Word) -> Colors {
    list.feedback().colors(list.tiles(guess), list.tiles(answer))
}
