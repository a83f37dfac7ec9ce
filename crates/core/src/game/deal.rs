//! Where a game's answers come from: a seed's deal, the day's, or someone's choice.

use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use blake3::Hasher;
use jiff::civil::Date;
use serde::Serialize;

use super::Rules;
use crate::replay::limits::{fit_in_a_line, has_room};
use crate::text::{Name, NameError, count};
use crate::words::{Word, WordError, WordList};

/// The highest deal number: the largest integer that every JSON reader keeps exact.
pub const MAX_DEAL: u64 = (1 << 53) - 1;
const EPOCH: Date = Date::constant(1970, 1, 1);

/// What shuffles the deck: 1 to 64 of `A-Z a-z 0-9 . _ -`, with its case kept.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, derive_more::Display)]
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

#[doc(hidden)]
impl Puzzle {
    /// Answers that were typed, whether or not the list has them. An error has the one at fault.
    pub fn chosen<'a>(
        list: &Arc<WordList>,
        typed: &[&'a str],
    ) -> Result<Self, (&'a str, WordError)> {
        let list = list.base();
        if let Ok(words) = typed.iter().map(|word| list.find(word)).collect() {
            return Ok(Puzzle::Given(words));
        }
        let spelt = typed.iter().map(|&word| list.spell(word).map_err(|why| (word, why)));
        spelt.collect::<Result<_, _>>().map(Puzzle::Unlisted)
    }

    /// Whether someone chose the answers.
    pub fn is_chosen(&self) -> bool {
        matches!(self, Puzzle::Given(_) | Puzzle::Unlisted(_))
    }

    /// Why it makes no game of these rules on this list.
    pub fn fault(&self, rules: &Rules, list: &WordList) -> Option<String> {
        let (name, cards) = (list.name(), list.answers().len());
        Some(match self {
            _ if rules.feedback.as_ref() != list.feedback().id() => {
                format!("the list {name} is loaded for other feedback than the rules have")
            }
            _ if !has_room(rules, list) => format!(
                "the words of {name} are too long for such a game: the limit for a replay is 8 MiB, \
                 and for one of its lines 64 KiB"
            ),
            Puzzle::Adversary if rules.adversary && list.has_words() => return None,
            Puzzle::Adversary => "these rules need a seed or given answers".into(),
            _ if rules.adversary => {
                "an adversary draws no answer, so it takes no seed, daily or given answers".into()
            }
            Puzzle::Dealt { deal: ..=MAX_DEAL, .. } if rules.hand() <= cards => return None,
            Puzzle::Dealt { deal: ..=MAX_DEAL, .. } => {
                let hand = count(rules.hand(), "word", "words");
                let deck = count(cards, "answer", "answers");
                format!("a deal takes {hand}, but the list {name} has only {deck}")
            }
            Puzzle::Dealt { .. } => format!("the highest deal is {MAX_DEAL}"),
            Puzzle::Given(words) if words.iter().all(|it| it.index() < list.accepted_count()) => {
                given_fault(rules, &words.iter().map(|&word| list.text(word)).collect::<Vec<_>>())?
            }
            Puzzle::Unlisted(words) if words.iter().all(|it| list.spell(it).as_ref() == Ok(it)) => {
                given_fault(rules, &words.iter().map(String::as_str).collect::<Vec<_>>())?
            }
            Puzzle::Given(_) | Puzzle::Unlisted(_) => "a given answer is from another list".into(),
        })
    }
}

fn given_fault(rules: &Rules, words: &[&str]) -> Option<String> {
    Some(if rules.prefilled > 0 {
        "given answers cannot go with prefilled guesses, which come from a seed".to_owned()
    } else if words.len() != rules.boards {
        let given = count(words.len(), "answer is", "answers are");
        format!("{given} given for {}", count(rules.boards, "board", "boards"))
    } else if !fit_in_a_line(words.iter().copied()) {
        "the given answers are over the limit of 64 KiB for a line of a replay".to_owned()
    } else {
        let repeat = (1..words.len()).find(|&at| words[..at].contains(&words[at]))?;
        format!("given answers must differ, but board {}'s comes twice", repeat + 1)
    })
}

/// Deals hands. It keeps its last shuffle, so successive deals of one seed cost little.
#[derive(Debug, Default)]
pub struct Dealer {
    shuffle: Option<Shuffle>,
    deck: Vec<Word>,
}

#[derive(Debug)]
struct Shuffle {
    list: blake3::Hash,
    seed: Seed,
    cycle: u64,
    bytes: blake3::OutputReader,
    /// How many cards from the top of the deck are in their final place.
    settled: usize,
}

impl Dealer {
    /// The `size` words of a deal; `size` is between 1 and the number of answers.
    pub fn hand(&mut self, list: &WordList, seed: &Seed, deal: u64, size: usize) -> &[Word] {
        static KEYED: LazyLock<Hasher> = LazyLock::new(|| Hasher::new_derive_key("polydle 1 deck"));
        let cards = list.answers().len();
        let hands = (cards / size) as u64;
        let (cycle, slot) = (deal / hands, (deal % hands) as usize);

        self.shuffle.take_if(|it| (&it.seed, it.cycle, &it.list) != (seed, cycle, list.hash()));
        let shuffle = self.shuffle.get_or_insert_with(|| {
            self.deck.clear();
            self.deck.extend_from_slice(list.answers());
            let bytes = KEYED.clone().update(format!("{seed}\n{cycle}").as_bytes()).finalize_xof();
            Shuffle { list: *list.hash(), seed: seed.clone(), cycle, bytes, settled: 0 }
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

/// One game of a day's series.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Daily {
    /// The player's local date when the game starts.
    pub date: Date,
    /// Which game of the day, from 1.
    pub game: u64,
    /// The group whose series this is, if not everyone's.
    pub league: Option<Name>,
}

impl Daily {
    /// The standard seed of this game under the ruleset named `rules`.
    pub fn seed(&self, rules: &Name) -> Seed {
        let league = self.league.as_ref().map_or("", Name::as_str);
        let text = format!("{rules}\n{league}\n{}", self.game);
        let key = blake3::derive_key("polydle 1 daily", text.as_bytes());
        Seed::from_bytes(std::array::from_fn(|index| key[index]))
    }

    /// Days since 1970-01-01, negative before it.
    pub fn day_number(&self) -> i64 {
        Self::number_of(self.date)
    }

    /// The [`Daily::day_number`] of a date.
    #[doc(hidden)]
    pub fn number_of(date: Date) -> i64 {
        date.duration_since(EPOCH).as_hours() / 24
    }

    /// The date of a [`Daily::day_number`].
    #[doc(hidden)]
    pub fn date_of(number: i64) -> Option<Date> {
        EPOCH.checked_add(jiff::Span::new().try_days(number).ok()?).ok()
    }

    /// The standard puzzle of this game. There is none before 1970.
    pub fn puzzle(&self, rules: &Name) -> Option<Puzzle> {
        Some(Puzzle::Dealt { seed: self.seed(rules), deal: self.day_number().try_into().ok()? })
    }
}
