//! Means and proportions, with their 95% confidence intervals.

use std::collections::BTreeMap;

/// Fewer games than this estimate the variance too poorly to call a difference real.
pub(super) const MIN_GAMES: u64 = 30;
/// Fewer differences than this all fall on one side by chance more than one time in twenty.
const MIN_DIFFERENCES: u64 = 6;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// Wilson's interval for a proportion, which stays sensible when all or none succeed.
pub fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    let (hits, trials) = (successes as f64, trials as f64);
    let centre = (hits + Z * Z / 2.0) / (trials + Z * Z);
    let margin = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt() / (trials + Z * Z);
    [(centre - margin).max(0.0), (centre + margin).min(1.0)]
}

/// Whole numbers, each with a weight.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    bins: BTreeMap<i64, Bin>,
    /// The logarithm of the greatest weight so far, which is the unit of the others.
    log_unit: f64,
}

/// The occurrences of one value.
#[derive(Clone, Copy, Debug, Default)]
struct Bin {
    count: u64,
    weight: f64,
    squared_weight: f64,
}

impl Sample {
    /// Takes in one more number, with the logarithm of its weight.
    pub fn add(&mut self, value: i64, log_weight: f64) {
        if self.bins.is_empty() || log_weight > self.log_unit {
            let factor = (self.log_unit - log_weight).exp();
            for bin in self.bins.values_mut() {
                bin.weight *= factor;
                bin.squared_weight *= factor * factor;
            }
            self.log_unit = log_weight;
        }
        let weight = (log_weight - self.log_unit).exp();
        let bin = self.bins.entry(value).or_default();
        bin.count += 1;
        bin.weight += weight;
        bin.squared_weight += weight * weight;
    }

    /// Each number, from the lowest, and how often it came.
    pub fn counts(&self) -> impl Iterator<Item = (i64, u64)> {
        self.bins.iter().map(|(&value, bin)| (value, bin.count))
    }

    pub fn count(&self) -> u64 {
        self.counts().map(|(_, count)| count).sum()
    }

    /// Kish's measure: how many numbers of equal weight would tell as much.
    pub fn effective_count(&self) -> f64 {
        let weight = self.total(|_, bin| bin.weight);
        weight * (weight / self.total(|_, bin| bin.squared_weight))
    }

    /// Their total, without weights.
    pub fn sum(&self) -> i64 {
        self.counts().map(|(value, count)| value * count as i64).sum()
    }

    /// Their weighted mean.
    pub fn mean(&self) -> f64 {
        self.total(|value, bin| value * bin.weight) / self.total(|_, bin| bin.weight)
    }

    fn total(&self, term: impl Fn(f64, &Bin) -> f64) -> f64 {
        self.bins.iter().map(|(&value, bin)| term(value as f64, bin)).sum()
    }

    /// Half the width of Student's interval for the mean. One number gives none.
    pub fn margin(&self) -> Option<f64> {
        let count = self.effective_count();
        let freedom = Some((count - 1.0).round() as u64).filter(|&freedom| freedom > 0)?;
        let mean = self.mean();
        let deviations = self.total(|value, bin| (value - mean).powi(2) * bin.squared_weight);
        let spread = (deviations * count / (count - 1.0)).sqrt();
        Some(student(freedom) * spread / self.total(|_, bin| bin.weight))
    }

    /// Student's interval for the mean.
    pub fn interval(&self) -> Option<[f64; 2]> {
        self.margin().map(|margin| [self.mean() - margin, self.mean() + margin])
    }

    /// Whether there are too few numbers, or too few besides 0, for the t-test to hold.
    pub fn is_small(&self) -> bool {
        let nonzero = self.counts().filter(|&(value, _)| value != 0).map(|(_, count)| count);
        self.effective_count() < MIN_GAMES as f64 || nonzero.sum::<u64>() < MIN_DIFFERENCES
    }

    /// Whether the mean is further from zero than chance explains: for differences, the paired t-test.
    pub fn is_significant(&self) -> bool {
        !self.is_small() && self.margin().is_some_and(|margin| self.mean().abs() > margin)
    }
}

/// The 97.5th percentile of Student's t. From five degrees of freedom on, Fisher's expansion is
/// right to three decimals.
fn student(freedom: u64) -> f64 {
    const FEW: [f64; 4] = [12.706_205, 4.302_653, 3.182_446, 2.776_445];
    if freedom <= 4 {
        return FEW[freedom as usize - 1];
    }
    let z = |power| Z.powi(power);
    let terms = [
        Z,
        (z(3) + Z) / 4.0,
        (5.0 * z(5) + 16.0 * z(3) + 3.0 * Z) / 96.0,
        (3.0 * z(7) + 19.0 * z(5) + 17.0 * z(3) - 15.0 * Z) / 384.0,
        (79.0 * z(9) + 776.0 * z(7) + 1482.0 * z(5) - 1920.0 * z(3) - 945.0 * Z) / 92160.0,
    ];
    terms.iter().rev().fold(0.0, |sum, term| term + sum / freedom as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::arena::tests::Draws;

    fn sample(values: &[i64]) -> Sample {
        let mut sample = Sample::default();
        values.iter().for_each(|&value| sample.add(value, 0.0));
        sample
    }

    #[track_caller]
    fn assert_near(value: f64, known: f64) {
        assert!((value - known).abs() < 5e-4, "{value} is not {known}");
    }

    #[test]
    fn students_percentiles_are_those_of_the_tables() {
        for (freedom, known) in
            [(1, 12.7062), (4, 2.7764), (5, 2.5706), (9, 2.2622), (30, 2.0423), (1000, 1.9623)]
        {
            assert_near(student(freedom), known);
        }
    }

    /// Student's sleep data, in tenths of an hour: 0.7001 to 2.4599 hours, by the paired test.
    #[test]
    fn a_paired_difference_has_the_known_interval() {
        let gains = sample(&[12, 24, 13, 13, 0, 10, 18, 8, 46, 14]);
        let [low, high] = gains.interval().unwrap();
        assert_near(gains.mean(), 15.8);
        assert_near(low / 10.0, 0.7001);
        assert_near(high / 10.0, 2.4599);
    }

    #[test]
    fn little_or_no_evidence_is_not_real() {
        let seldom = [&[1; 5][..], &[0; 995]].concat();
        let even = [1, -1, 2, 0, -1].repeat(8);
        for values in [&even[..], &[0; 40], &[5], &[1, 1], &[-2, -3, -2, -3], &[1; 29], &seldom] {
            assert!(!sample(values).is_significant(), "{values:?}");
        }
        assert_eq!(sample(&[5]).interval(), None);
        assert!(sample(&[-2, -3].repeat(15)).is_significant());
    }

    #[test]
    fn equal_bots_are_seldom_told_apart_at_any_size() {
        const MATCHES: usize = 2000;
        for chances in [&[(-2, 40), (-1, 230), (1, 230), (2, 40)][..], &[(-1, 20), (1, 20)]] {
            let mut draws = Draws::new(chances);
            for games in [2, 3, 10, 30, 100] {
                let mut is_real =
                    || sample(&Vec::from_iter((0..games).map(|_| draws.next()))).is_significant();
                let real = (0..MATCHES).filter(|_| is_real()).count();
                assert!(real <= MATCHES * 6 / 100, "{real} in {games} games of {chances:?}");
            }
        }
    }

    #[test]
    fn weights_count_in_proportion_however_large_they_are() {
        for offset in [0.0, 5000.0, -5000.0] {
            let mut weighted = Sample::default();
            for (value, weight) in [(2, 1.0), (4, 3.0), (2, 2.0), (6, 4.0)] {
                weighted.add(value, f64::ln(weight) + offset);
            }
            assert_near(weighted.mean(), 4.2);
            assert_near(weighted.effective_count(), 100.0 / 30.0);
            // 4.3027 × √((5 × 2.2² + 9 × 0.2² + 16 × 1.8²) × 10/7) / 10
            assert_near(weighted.margin().unwrap(), 4.4951);
            assert_eq!((weighted.count(), weighted.sum()), (4, 14));
        }
    }

    #[test]
    fn proportions_have_wilsons_interval() {
        for (successes, trials, low, high) in
            [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (29, 29, 0.8830, 1.0)]
        {
            let interval = wilson_interval(successes, trials);
            assert_near(interval[0], low);
            assert_near(interval[1], high);
        }
    }
}
