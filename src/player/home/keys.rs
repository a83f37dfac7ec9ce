//! Hashes that stand for "the same rules", "the same puzzle" and "the same daily series".

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use polydle_core::game::{Difficulty, Game, Puzzle, Rules, Seed};
use polydle_core::replay::DailyClaim;
use polydle_core::words::{Fingerprint, WordList};

/// A hash. Another build may work it out differently, so it is stored only in the index.
pub(super) fn key(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Stands for a word in any list. Two that share one are only dealt a little less often.
pub fn word_key(text: &str) -> u32 {
    key(text) as u32
}

/// See [`Keys::family`].
pub(super) fn family(rules: &Rules, list: Fingerprint) -> u64 {
    key((rules.at_normal_difficulty(), list))
}

/// Where a game's answers come from, in terms that need no word list.
#[derive(Hash)]
pub(super) enum Origin<'a> {
    Dealt(&'a Seed, u64),
    Given(Vec<&'a str>),
    Adversary,
}

/// One ruleset's dailies, for one league and daily script, over all days.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Series(u64);

/// What one game can have in common with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys {
    /// The rules and the list, whatever the difficulty.
    pub(super) family: u64,
    pub difficulty: Difficulty,
    /// The answers, whatever the guesses allowed. An adversary has none.
    pub puzzle: Option<u64>,
    /// Whether the answers are such as a random game has.
    pub(super) is_random: bool,
}

impl Keys {
    pub fn of(game: &Game) -> Self {
        Self::of_puzzle(game.rules(), game.list(), game.puzzle())
    }

    pub fn of_puzzle(rules: &Rules, list: &WordList, puzzle: &Puzzle) -> Self {
        let origin = match puzzle {
            Puzzle::Dealt { seed, deal } => Origin::Dealt(seed, *deal),
            Puzzle::Given(words) => Origin::Given(words.iter().map(|&it| list.text(it)).collect()),
            Puzzle::Unlisted(words) => Origin::Given(words.iter().map(String::as_str).collect()),
            Puzzle::Adversary => Origin::Adversary,
        };
        Self::new(rules, list.fingerprint(), &origin)
    }

    /// Whether two games differ in difficulty at most. Dailies on two lists have one seed and deal.
    pub fn are_alike(one: &Game, other: &Game) -> bool {
        let (one, other) = (Self::of(one), Self::of(other));
        (one.family, one.puzzle) == (other.family, other.puzzle)
    }

    pub(super) fn new(rules: &Rules, list: Fingerprint, origin: &Origin) -> Self {
        let is_hex = |text: &str| text.len() == 32 && text.bytes().all(|it| it.is_ascii_hexdigit());
        Self {
            family: family(rules, list),
            difficulty: rules.difficulty,
            puzzle: (!rules.adversary).then(|| key((list, rules.deal_key(), origin))),
            is_random: match origin {
                Origin::Dealt(seed, deal) => *deal == 0 && is_hex(seed.as_str()),
                Origin::Given(_) => false,
                Origin::Adversary => true,
            },
        }
    }

    /// Tells a game from the others at home, before it has a file too. `started` is in Unix
    /// seconds, and left out for a daily, which may be opened afresh.
    pub fn tag(&self, started: Option<i64>) -> String {
        format!("{:016x}", key((self.family, self.puzzle, started)))
    }

    pub fn series(&self, claim: &DailyClaim) -> Series {
        Series(key((self.family, &claim.daily.league, claim.script)))
    }
}
