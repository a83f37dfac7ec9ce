//! Wald's sequential probability ratio test, on one bot's gain over another in each deal.

use super::statistics::{MIN_GAMES, Sample};
use crate::game::Rules;
use crate::solver::Objective;

/// Tells a mean gain of `delta` from none, and errs one time in twenty either way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprt {
    pub delta: f64,
    /// The most by which two results of one deal can differ.
    range: f64,
}

/// What a test has found so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finding {
    pub games: u64,
    /// The logarithm of the likelihood ratio.
    pub llr: f64,
    pub decision: Decision,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Decision {
    Better,
    /// It is not better by `delta`, though it may be by less.
    NotBetter,
    #[default]
    Undecided,
}

impl Sprt {
    /// ln(0.95 / 0.05): the test ends when the `llr` is this far from zero.
    pub const BOUND: f64 = 2.944_438_979_166_440_3;

    pub fn new(delta: f64, rules: &Rules, by: Objective) -> Self {
        let Rules { boards, guesses, .. } = *rules;
        let range = match by {
            Objective::Guesses => guesses.saturating_sub(boards),
            Objective::Score => (1..=boards).map(|turn| (guesses + 1).saturating_sub(turn)).sum(),
        };
        Self { delta, range: range.max(1) as f64 }
    }

    /// The gains are taken as normal, with their own variance.
    pub fn judge(&self, gains: &Sample) -> Finding {
        let games = gains.count();
        // Bots that differ seldom, but then by much, show too little variance early on. Counting
        // in the largest gain and the largest loss keeps the error rates for those too.
        let variance = (gains.squared_deviations() + 2.0 * self.range.powi(2)) / games as f64;
        let llr = games as f64 * self.delta * (gains.mean() - self.delta / 2.0) / variance;
        let decision = match llr {
            _ if games < MIN_GAMES => Decision::Undecided,
            Self::BOUND.. => Decision::Better,
            _ if llr <= -Self::BOUND => Decision::NotBetter,
            _ => Decision::Undecided,
        };
        Finding { games, llr, decision }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::tests::Draws;

    const TESTS: usize = 1000;

    /// The share of tests that end in `wrong`, when gains come with these chances in 1,000.
    fn error_rate(sprt: Sprt, chances: &[(i64, u32)], wrong: Decision) -> f64 {
        let mut draws = Draws::new(chances);
        let mut run = || {
            let mut gains = Sample::default();
            loop {
                gains.add(draws.next(), 0.0);
                match sprt.judge(&gains).decision {
                    Decision::Undecided => {}
                    decision => return decision,
                }
            }
        };
        (0..TESTS).filter(|_| run() == wrong).count() as f64 / TESTS as f64
    }

    /// Each case has gains with a mean of 0, and gains with a mean of `delta`. The rest are 0.
    #[test]
    fn it_errs_at_most_one_time_in_twenty() {
        let wordle = |delta| Sprt { delta, range: 5.0 };
        type Chances = &'static [(i64, u32)];
        let cases: [(&str, Sprt, Chances, Chances); 5] = [
            (
                "unlike bots",
                wordle(0.15),
                &[(-2, 40), (-1, 230), (1, 230), (2, 40)],
                &[(-2, 25), (-1, 185), (1, 275), (2, 55)],
            ),
            ("near twins", wordle(0.03), &[(-1, 10), (1, 10)], &[(1, 30)]),
            ("rare disasters", wordle(0.1), &[(-5, 20), (1, 100)], &[(5, 20)]),
            ("a large delta", wordle(1.0), &[(-4, 200), (1, 800)], &[(5, 200)]),
            (
                "scores with forfeits",
                Sprt { delta: 1.5, range: 76.0 },
                &[(-60, 25), (-3, 200), (3, 700)],
                &[(60, 25), (-3, 400), (3, 400)],
            ),
        ];
        // Two standard errors of the simulation itself.
        let limit = 0.05 + 2.0 * (0.05 * 0.95 / TESTS as f64).sqrt();
        let rates = cases.map(|(name, sprt, equal, better)| {
            let mean = |chances: Chances| chances.iter().map(|&(x, n)| x * i64::from(n)).sum();
            assert_eq!(
                (mean(equal), mean(better)),
                (0, (sprt.delta * 1e3).round() as i64),
                "{name}"
            );
            let false_gains = error_rate(sprt, equal, Decision::Better);
            (name, false_gains, error_rate(sprt, better, Decision::NotBetter))
        });
        assert!(rates.iter().all(|&(_, first, second)| first.max(second) <= limit), "{rates:?}");
        // A test that was far more careful than it says would be wasting games.
        assert!(rates[0].1.min(rates[0].2) > 0.015, "{rates:?}");
    }

    #[test]
    fn a_few_games_decide_nothing() {
        let (sprt, mut gains) = (Sprt { delta: 2.0, range: 5.0 }, Sample::default());
        for games in 1..=MIN_GAMES {
            gains.add(4, 0.0);
            assert_eq!(sprt.judge(&gains).decision == Decision::Better, games == MIN_GAMES);
        }
    }
}
