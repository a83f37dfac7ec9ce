//! Which deals of a seed a match plays.

use std::collections::BTreeSet;
use std::ops::Range;

use polydle_core::text::listed;

/// The most deals that a heading names one by one.
const MAX_LISTED: u64 = 10;

/// Deals in rising order, at least one.
pub enum Deals {
    /// One after another.
    Run(Range<u64>),
    /// With gaps.
    Picked(Vec<u64>),
}

impl Deals {
    pub(crate) fn of(deals: BTreeSet<u64>) -> Self {
        match deals.first().zip(deals.last()) {
            Some((&first, &last)) if last - first < deals.len() as u64 => {
                Self::Run(first..last + 1)
            }
            _ => Self::Picked(deals.into_iter().collect()),
        }
    }

    pub(crate) fn len(&self) -> u64 {
        match self {
            Self::Run(deals) => deals.end - deals.start,
            Self::Picked(deals) => deals.len() as u64,
        }
    }

    /// The deal of a game of the match, from 0.
    pub(crate) fn at(&self, game: u64) -> u64 {
        match self {
            Self::Run(deals) => deals.start + game,
            Self::Picked(deals) => deals[game as usize],
        }
    }

    /// Those of the first `games` games, if there are gaps.
    pub(crate) fn picked(&self, games: u64) -> Option<&[u64]> {
        match self {
            Self::Run(_) => None,
            Self::Picked(deals) => Some(&deals[..games as usize]),
        }
    }

    /// Those of the first `games` games, in words.
    pub(super) fn describe(&self, games: u64) -> String {
        let (first, last) = (self.at(0), self.at(games - 1));
        match self.picked(games) {
            _ if games == 1 => format!("deal {first}"),
            None => format!("deals {first} to {last}"),
            Some(deals) if games <= MAX_LISTED => format!("deals {}", listed(deals)),
            Some(_) => format!("some of deals {first} to {last}"),
        }
    }
}
