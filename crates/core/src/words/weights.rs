//! How likely each answer of a list is, beside the others.

use super::{Fingerprint, Word, WordList};

/// The weights of a list add up to about this at most, so that a sum of weights times a number of
/// guesses fits 64 bits.
const MAX_TOTAL: f64 = (1u64 << 48) as f64;

/// A whole number, 1 or more, for each accepted word of one list. Whole numbers keep sums exact.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights {
    /// First, so that unlike weights are told apart at once.
    fingerprint: Fingerprint,
    units: Vec<u64>,
    /// Units for each 1 of a count.
    scale: f64,
}

impl Weights {
    /// `counts` are finite and not negative, and those of one word add up. An answer with none counts
    /// 1, or as the rarest if that is less. Gives `None` if no answer has a count above 0.
    pub fn new(list: &WordList, counts: impl IntoIterator<Item = (Word, f64)>) -> Option<Weights> {
        let mut given: Vec<Option<f64>> = vec![None; list.accepted_count()];
        for (word, count) in counts.into_iter().filter(|&(word, _)| list.is_answer(word)) {
            let sum = given[word.index()].get_or_insert(0.0);
            *sum = (*sum + count).min(f64::MAX);
        }
        let positive = given.iter().flatten().copied().filter(|&count| count > 0.0);
        let unlisted = positive.reduce(f64::min)?.min(1.0);
        let counts: Vec<f64> = given.iter().map(|count| count.unwrap_or(unlisted)).collect();
        Some(Weights::of_each_word(&counts))
    }

    /// `counts` has one for each accepted word, in list order.
    pub fn of_each_word(counts: &[f64]) -> Weights {
        let scale = scale(counts);
        // An answer that counts 0 can still be drawn, so it keeps the least weight there is.
        let units: Vec<u64> =
            counts.iter().map(|count| ((count * scale).round() as u64).max(1)).collect();
        let numbers = units.iter().copied().chain([scale.to_bits()]);
        let bytes = Vec::from_iter(numbers.flat_map(u64::to_le_bytes));
        Weights { fingerprint: Fingerprint::of_hash(&blake3::hash(&bytes)), units, scale }
    }

    /// What a bot's replay calls them.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// The word's weight. A word that is no answer has that of an answer without a count.
    #[inline]
    pub fn of(&self, word: Word) -> u64 {
        self.units[word.index()]
    }

    /// A weight or a sum of weights, in the units of the counts that were given.
    pub fn as_count(&self, weight: u64) -> f64 {
        weight as f64 / self.scale
    }
}

/// The word's weight, which is 1 if there are no weights.
#[inline]
pub fn weight_of(weights: Option<&Weights>, word: Word) -> u64 {
    weights.map_or(1, |weights| weights.of(word))
}

/// The least power of ten that makes every count a whole number above 0, or else the greatest that fits.
fn scale(counts: &[f64]) -> f64 {
    // Divided first, or the sum could be infinite.
    let share: f64 = counts.iter().map(|count| count / MAX_TOTAL).sum();
    let greatest = share.recip().log10().floor().min(300.0) as i32;
    let is_whole = |units: f64| units >= 0.5 && (units - units.round()).abs() <= units * 1e-15;
    let mut scales = (0..greatest).map(|power| 10f64.powi(power));
    let exact = scales.find(|scale| counts.iter().all(|count| is_whole(count * scale)));
    exact.unwrap_or(10f64.powi(greatest))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Source;

    /// The weights of BAT, CAT and HAT.
    fn weights(counts: &[(&str, f64)]) -> Option<Vec<u64>> {
        let toml = "name = 'hats'\nanswers = 'bat cat hat'\nallowed = 'bch'";
        let list = WordList::from_toml(&Source::new("hats.toml", toml)).unwrap();
        let counts = counts.iter().map(|&(word, count)| (list.find(word).unwrap(), count));
        let weights = Weights::new(&list, counts)?;
        Some(list.answers().iter().map(|&word| weights.of(word)).collect())
    }

    #[test]
    fn counts_keep_their_exact_ratios() {
        assert_eq!(weights(&[("bat", 7.0), ("cat", 2.0), ("hat", 30.0)]).unwrap(), [7, 2, 30]);
        assert_eq!(weights(&[("bat", 0.07), ("cat", 1.1), ("hat", 3.0)]).unwrap(), [7, 110, 300]);
        assert_eq!(weights(&[("bat", 2.0), ("BAT", 3.0), ("cat", 9.0)]).unwrap(), [5, 9, 1]);
    }

    #[test]
    fn an_answer_without_a_count_is_never_likelier_than_one_with() {
        assert_eq!(weights(&[("bat", 50.0)]).unwrap(), [50, 1, 1]);
        assert_eq!(weights(&[("bat", 0.5), ("cat", 0.02)]).unwrap(), [50, 2, 2]);
    }

    #[test]
    fn extreme_counts_stay_in_range() {
        for extreme in [0.0, 1e-320, 1e-30, 1e30, f64::MAX] {
            let found = weights(&[("bat", extreme), ("cat", extreme), ("hat", 3.0)]).unwrap();
            assert!(found.iter().all(|weight| (1..=1 << 48).contains(weight)), "{found:?}");
            assert!(found[0].max(found[2]) / found[0].min(found[2]) > 1 << 40, "{found:?}");
        }
    }

    #[test]
    fn counts_that_add_up_past_the_largest_number_keep_within_the_total() {
        let repeated = weights(&[("bat", f64::MAX), ("BAT", f64::MAX)]).unwrap();
        let many = Weights::of_each_word(&[f64::MAX; 1000]).units;
        for found in [repeated, many] {
            assert!(found.iter().map(|&weight| weight as f64).sum::<f64>() <= MAX_TOTAL);
        }
    }

    #[test]
    fn some_answer_must_count() {
        assert_eq!(weights(&[("bch", 5.0), ("bat", 0.0)]), None);
    }
}
