//! Standings from verified replays, or from the shares of other sites.
//!
//! [`table`] makes every game a [`Finding`]. [`replays`] and [`claims`] decide which of them count.

mod attempts;
pub(crate) mod chat;
mod claims;
mod describe;
mod filter;
mod finding;
mod games;
mod group;
pub(crate) mod page;
mod ranking;
#[cfg(all(feature = "web", not(target_os = "wasi")))]
pub(crate) mod referee;
mod replays;
mod scoring;
mod standings;

#[cfg(feature = "web")]
pub(crate) use self::describe::without_flags;
pub(crate) use self::describe::{narrow, title};
pub(crate) use self::filter::{Filter, Options};
pub(crate) use self::finding::{Finding, Location};
pub(crate) use self::games::{Results, table};
pub(crate) use self::group::Group;
pub(crate) use self::ranking::{CountedGame, GameResult, RankBy, RankingRules, Row, rank};
pub(crate) use self::scoring::{Points, Scoring};
pub(crate) use self::standings::Standings;

/// A member or a guest of a referee's league.
#[cfg(feature = "web")]
pub(crate) type PlayerId = i64;

/// Who a referee's key belongs to.
#[cfg(feature = "web")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Member(PlayerId),
    /// Came by a challenge link, and may play only challenges.
    Guest(PlayerId),
    Organiser,
}
