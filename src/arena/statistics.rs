//! Means and proportions, with their 95% confidence intervals.

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// The range that holds the true value, 95 times in 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// Its lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Interval {
    /// Wilson's interval for a proportion, which stays sensible when all or none succeed.
    pub fn of_proportion(successes: u64, trials: u64) -> Self {
        let (hits, trials) = (successes as f64, trials as f64);
        let centre = (hits + Z * Z / 2.0) / (trials + Z * Z);
        let margin = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt() / (trials + Z * Z);
        Self { low: (centre - margin).max(0.0), high: (centre + margin).min(1.0) }
    }
}

/// Whole numbers, summed exactly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: u64,
    sum: i64,
    sum_of_squares: u128,
}

impl Sample {
    /// Takes in one more number.
    pub fn add(&mut self, value: i64) {
        self.count += 1;
        self.sum += value;
        self.sum_of_squares += u128::from(value.unsigned_abs()).pow(2);
    }

    /// How many numbers there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their total.
    pub fn sum(&self) -> i64 {
        self.sum
    }

    /// Their mean.
    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    /// Whether every one of them is 0.
    pub fn is_all_zero(&self) -> bool {
        self.sum_of_squares == 0
    }

    /// Half the width of Student's interval for the mean. One number gives none.
    pub fn margin(&self) -> Option<f64> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let spread = u128::from(self.count) * self.sum_of_squares
            - u128::from(self.sum.unsigned_abs()).pow(2);
        let standard_error = (spread as f64 / freedom as f64).sqrt() / self.count as f64;
        Some(student(freedom) * standard_error)
    }

    /// Student's interval for the mean.
    pub fn interval(&self) -> Option<Interval> {
        self.margin()
            .map(|margin| Interval { low: self.mean() - margin, high: self.mean() + margin })
    }

    /// Whether the mean is further from zero than chance explains: for differences, the paired t-test.
    pub fn is_significant(&self) -> bool {
        self.margin().is_some_and(|margin| self.mean().abs() > margin)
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

    fn sample(values: &[i64]) -> Sample {
        let mut sample = Sample::default();
        values.iter().for_each(|&value| sample.add(value));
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
        let Interval { low, high } = gains.interval().unwrap();
        assert_near(gains.mean(), 15.8);
        assert_near(low / 10.0, 0.7001);
        assert_near(high / 10.0, 2.4599);
        assert!(gains.is_significant());
    }

    #[test]
    fn little_or_no_evidence_is_not_real() {
        for values in [&[1, -1, 2, 0, -1][..], &[0, 0, 0], &[5]] {
            assert!(!sample(values).is_significant(), "{values:?}");
        }
        assert_eq!(sample(&[5]).interval(), None);
        assert!(sample(&[-2, -3, -2, -3]).is_significant());
    }

    #[test]
    fn proportions_have_wilsons_interval() {
        for (successes, trials, low, high) in
            [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (29, 29, 0.8830, 1.0)]
        {
            let interval = Interval::of_proportion(successes, trials);
            assert_near(interval.low, low);
            assert_near(interval.high, high);
        }
    }
}
