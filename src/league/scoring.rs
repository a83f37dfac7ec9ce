//! The score of a finished game, by the standard rule or by a group's own script.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::catalog::Catalog;
use crate::league::chat::Share;
use polydle_core::game::{Difficulty, Outcome, Rules};
use polydle_core::replay::{PlayTime, Record};
use polydle_lua::{Kind, ScoreScript, Scored, ScriptError};

/// A score. Whole ones show without a decimal point, in JSON too.
#[derive(Clone, Copy, Debug, Default, PartialEq, derive_more::Display)]
pub struct Points(f64);

impl Points {
    /// Rounds to millionths, so that sums of tenths compare and print as people expect.
    pub fn new(value: f64) -> Self {
        let rounded = (value * 1e6).round() / 1e6;
        // Adding zero turns -0 into 0.
        Self(if value.abs() < 1e9 { rounded + 0.0 } else { value.clamp(f64::MIN, f64::MAX) })
    }

    pub fn times(self, count: usize) -> Self {
        Self::new(self.0 * count as f64)
    }

    /// Rounds to the three decimals that are shown, so that equal-looking averages tie.
    pub fn divided_by(self, count: usize) -> Self {
        Self::new((self.0 / count as f64 * 1e3).round() / 1e3)
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |sum, score| Self::new(sum.0 + score.0))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 { whole.serialize(to) } else { self.0.serialize(to) }
    }
}

#[derive(Default)]
pub enum Scoring {
    #[default]
    Standard,
    /// That of Octordle's Rescue: the boards solved and the guesses left.
    Rescue,
    Script(ScoreScript),
}

impl Scoring {
    /// The standard score, unless a script is named.
    pub fn named(catalog: &Catalog, script: Option<&str>) -> anyhow::Result<Self> {
        let Some(script) = script else { return Ok(Self::Standard) };
        Ok(Self::Script(ScoreScript::new(catalog.script(Kind::Score, script)?)?))
    }

    pub fn score(&self, record: &Record) -> Result<Points, ScriptError> {
        let (game, seconds) = (record.game(), record.time().map(PlayTime::seconds));
        Ok(Points::new(match self {
            Self::Standard | Self::Rescue => game.score() as f64,
            Self::Script(script) => script.score(game, seconds, record.hints())?,
        }))
    }

    /// `own` is the score that the share's site gives it.
    pub(super) fn score_of_share(
        &self,
        rules: &Rules,
        share: &Share,
        own: Points,
    ) -> Result<Points, ScriptError> {
        let (Self::Script(script), Ok(solves)) = (self, &share.solves) else { return Ok(own) };
        let (site, guesses) = (share.site, share.site.guesses_of(solves));
        let difficulty = if share.is_hard { Difficulty::Hard } else { Difficulty::Normal };
        let solved_at: Vec<_> = solves.iter().map(|solve| solve.map(usize::from)).collect();
        let game = Scored {
            rules: &Rules { difficulty, ..rules.clone() },
            words: (site.name, site.length),
            outcome: Some(if guesses.is_some() { Outcome::Won } else { Outcome::Lost }),
            guesses: guesses.unwrap_or(site.guesses).into(),
            score: solved_at.iter().map(|turn| turn.unwrap_or(rules.guesses + 1)).sum(),
            solved_at,
            seconds: None,
            hints: 0,
        };
        script.score_of(&game).map(Points::new)
    }

    /// `usual` takes the place of the standard score.
    pub(super) fn fall_back_to(&mut self, usual: Self) {
        if matches!(self, Self::Standard) {
            *self = usual;
        }
    }

    pub fn high_wins(&self) -> bool {
        matches!(self, Self::Rescue) || matches!(self, Self::Script(script) if script.high_wins())
    }

    /// Sorts the better score first.
    pub fn compare(&self, left: Points, right: Points) -> Ordering {
        let lowest_first = left.0.total_cmp(&right.0);
        if self.high_wins() { lowest_first.reverse() } else { lowest_first }
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = if self.high_wins() { "higher" } else { "lower" };
        let name =
            if let Self::Script(script) = self { script.name().as_str() } else { "standard" };
        write!(formatter, "{name} score, {way} is better")
    }
}
