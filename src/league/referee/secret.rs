//! The league's one secret, and all that is derived from it.

use std::collections::HashMap;

use data_encoding::BASE32_NOPAD;
use ed25519_dalek::SigningKey;

use crate::catalog::Setup;
use polydle_core::game::{Dealer, Seed};
use polydle_core::words::Word;

/// An answer does not come back within this many days, if the list allows.
pub(super) const FRESH_DAYS: i64 = 30;
/// Seeds that are tried for one day.
const MAX_TRIES: u32 = 50_000;

pub(super) struct Secret(pub [u8; 32]);

impl Secret {
    fn derive(&self, purpose: &str, detail: &str) -> [u8; 32] {
        let text = format!("polydle 1 referee {purpose}\n{detail}");
        *blake3::keyed_hash(&self.0, text.as_bytes()).as_bytes()
    }

    pub fn signing_key(&self) -> SigningKey {
        SigningKey::from_bytes(&self.derive("signature", ""))
    }

    /// The key for a purpose. Another `number` gives another key.
    pub fn key(&self, purpose: &str, number: i64) -> String {
        BASE32_NOPAD.encode(&self.derive(purpose, &number.to_string())[..20]).to_ascii_lowercase()
    }

    /// The first of a day's seeds that deals no answer of the `nearby` days, or else the one
    /// whose repeats are the fewest and the oldest.
    pub fn seed(&self, setup: &Setup, day: i64, salt: i64, nearby: &[(i64, Seed)]) -> Seed {
        let (rules, list, mut dealer) = (&setup.rules, &setup.list, Dealer::default());
        let mut staleness = HashMap::<Word, i64>::new();
        for (other, seed) in nearby {
            for &answer in dealer.hand(list, seed, 0, rules.boards) {
                *staleness.entry(answer).or_default() += 2 * FRESH_DAYS - (day - other).abs();
            }
        }
        let candidate = |attempt: u32| {
            let bytes = self.derive("seed", &format!("{}\n{day}\n{attempt}\n{salt}", rules.name));
            Seed::from_bytes(std::array::from_fn(|index| bytes[index]))
        };
        let mut best = (i64::MAX, candidate(0));
        for seed in (0..MAX_TRIES).map(candidate) {
            let answers = dealer.hand(list, &seed, 0, rules.boards).iter();
            best = best.min((answers.filter_map(|answer| staleness.get(answer)).sum(), seed));
            if best.0 == 0 {
                break;
            }
        }
        best.1
    }
}
