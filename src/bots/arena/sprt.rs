//! A sequential probability ratio test, on one bot's gain over another in each deal.
//!
//! Gains are far from normal when a bot now and then loses badly, and the usual test then errs twice
//! as often as it says. So each ratio here is a product of factors whose mean is at most 1 if the
//! hypothesis that it opposes is true. By Ville's inequality it then ever reaches 20 at most one
//! time in twenty, whatever the distribution. For normal gains it grows as fast as Wald's ratio.

use super::statistics::MIN_GAMES;
use polydle_core::game::Rules;
use polydle_solver::Objective;

/// The most of a ratio that one deal can take away.
const MAX_LOSS: f64 = 0.9;

/// Tells a mean gain of `delta` from none, and errs at most one time in twenty either way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sprt {
    pub delta: f64,
    /// The most by which two results of one deal can differ.
    range: f64,
    pub games: u64,
    sum: f64,
    sum_of_squares: f64,
    /// The ratios against a mean of 0 or less, and against one of `delta` or more, as logarithms.
    log_ratios: [f64; 2],
    pub decision: Decision,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    Better,
    /// It is not better by `delta`, though it may be by less.
    NotBetter,
    #[default]
    Undecided,
}

impl Sprt {
    /// The test ends when either ratio reaches this.
    const BOUND: f64 = 20.0;

    pub fn new(delta: f64, rules: &Rules, by: Objective) -> Self {
        let Rules { boards, guesses, .. } = *rules;
        let range = match by {
            Objective::Guesses => guesses.saturating_sub(boards),
            Objective::Score => (1..=boards).map(|turn| (guesses + 1).saturating_sub(turn)).sum(),
        };
        Self { delta, range: range.max(1) as f64, ..Self::default() }
    }

    /// Takes in one deal, unless the test has ended.
    pub fn add(&mut self, gain: i64) {
        if self.decision != Decision::Undecided {
            return;
        }
        let (gain, slope) = (gain as f64, self.slope());
        self.log_ratios[0] += (slope * gain).ln_1p();
        self.log_ratios[1] += (slope * (self.delta - gain)).ln_1p();
        self.games += 1;
        self.sum += gain;
        self.sum_of_squares += gain * gain;
        self.decision = match self.ratios() {
            _ if self.games < MIN_GAMES => Decision::Undecided,
            [better, not] if better.max(not) < Self::BOUND => Decision::Undecided,
            [better, not] if better > not => Decision::Better,
            _ => Decision::NotBetter,
        };
    }

    /// The evidence that the bot is better, and that it is not better by `delta`.
    pub fn ratios(&self) -> [f64; 2] {
        self.log_ratios.map(f64::exp)
    }

    /// How much a gain counts. It may depend on earlier deals only, or the guarantee would be lost.
    fn slope(&self) -> f64 {
        let games = self.games as f64;
        let deviations = self.sum_of_squares - self.sum.powi(2) / games.max(1.0);
        // A prior worth one deal steadies the first estimates.
        let variance = (deviations + (self.range / 2.0).powi(2)) / (games + 1.0);
        (self.delta / (variance + self.delta.powi(2))).min(MAX_LOSS / self.range)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::arena::tests::Draws;

    const TESTS: usize = 1000;

    fn test(delta: f64, range: f64) -> Sprt {
        Sprt { delta, range, ..Sprt::default() }
    }

    /// The share of tests that end in `counted`, and their mean length, when gains come with these
    /// chances in 1,000.
    fn simulate(sprt: Sprt, chances: &[(i64, u32)], counted: Decision) -> (f64, f64) {
        let (mut draws, mut ended_so, mut games) = (Draws::new(chances), 0, 0);
        for mut sprt in [sprt; TESTS] {
            while sprt.decision == Decision::Undecided {
                sprt.add(draws.next());
            }
            ended_so += u32::from(sprt.decision == counted);
            games += sprt.games;
        }
        (f64::from(ended_so) / TESTS as f64, games as f64 / TESTS as f64)
    }

    /// Each case has gains with a mean of 0, and gains with a mean of `delta`. The rest are 0.
    #[test]
    fn it_errs_at_most_one_time_in_twenty() {
        let wordle = |delta| test(delta, 5.0);
        type Chances = &'static [(i64, u32)];
        let cases: [(&str, Sprt, Chances, Chances); 6] = [
            (
                "unlike bots",
                wordle(0.15),
                &[(-2, 40), (-1, 230), (1, 230), (2, 40)],
                &[(-2, 25), (-1, 185), (1, 275), (2, 55)],
            ),
            ("near twins", wordle(0.03), &[(-1, 10), (1, 10)], &[(1, 30)]),
            ("rare disasters", wordle(0.1), &[(-5, 20), (1, 100)], &[(5, 20)]),
            ("lopsided", wordle(0.1), &[(-5, 50), (1, 250)], &[(5, 50), (-1, 150)]),
            ("a large delta", wordle(1.0), &[(-4, 200), (1, 800)], &[(5, 200)]),
            (
                "scores with forfeits",
                test(1.5, 76.0),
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
            let false_gains = simulate(sprt, equal, Decision::Better).0;
            (name, false_gains, simulate(sprt, better, Decision::NotBetter).0)
        });
        assert!(rates.iter().all(|&(_, first, second)| first.max(second) <= limit), "{rates:?}");
    }

    /// Wald's test, told the variance of 0.78, takes about 184 deals at a mean of 0 and 300 at `delta` / 2.
    #[test]
    fn it_takes_little_longer_than_walds_test() {
        let length = |chances| simulate(test(0.15, 5.0), chances, Decision::Better).1;
        let equal = length(&[(-2, 40), (-1, 230), (1, 230), (2, 40)]);
        let halfway = length(&[(-2, 30), (-1, 210), (1, 245), (2, 50)]);
        assert!(equal < 1.3 * 184.0 && halfway < 1.3 * 300.0, "{equal} and {halfway}");
    }

    #[test]
    fn a_few_games_decide_nothing() {
        let mut sprt = test(2.0, 5.0);
        for games in 1..=MIN_GAMES + 1 {
            sprt.add(4);
            assert_eq!(sprt.decision == Decision::Better, games >= MIN_GAMES);
        }
        assert_eq!(sprt.games, MIN_GAMES);
    }
}
