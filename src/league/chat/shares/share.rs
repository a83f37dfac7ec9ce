//! One result, as its player claims it.

use jiff::civil::Date;
use smallvec::SmallVec;

use super::Site;

/// For each board the guess that solved it, from 1.
pub(super) type Solves = SmallVec<[Option<u8>; 8]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub site: &'static Site,
    pub puzzle: u32,
    pub is_hard: bool,
    /// Or why it cannot be believed.
    pub solves: Result<Solves, Box<str>>,
    /// What stands before it with a colon: a remark, or the name of whoever it is copied from.
    pub label: Option<Box<str>>,
    /// A hash of its squares, which a copy has too. None if it has none.
    pub grid: Option<u64>,
}

impl Share {
    /// By its number, whenever it was posted.
    pub(crate) fn date(&self) -> Option<Date> {
        self.site
            .day_zero
            .checked_add(jiff::SignedDuration::from_hours(24 * i64::from(self.puzzle)))
            .ok()
    }
}

impl Site {
    /// The guesses that a win took. None for a loss.
    pub(crate) fn guesses_of(&self, solves: &[Option<u8>]) -> Option<u8> {
        solves.iter().try_fold(0, |most, &solve| Some(solve?.max(most)))
    }

    pub(crate) fn score_of(&self, solves: &[Option<u8>]) -> usize {
        if self.high_wins {
            let spare =
                self.guesses_of(solves).map_or(0, |guesses| self.guesses.saturating_sub(guesses));
            return solves.iter().flatten().count() + usize::from(spare);
        }
        solves.iter().map(|solve| usize::from(solve.unwrap_or(self.guesses + 1))).sum()
    }
}
