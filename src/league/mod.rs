//! Standings from verified replays, or from the shares of other sites.
//!
//! [`table`] makes every game a [`Finding`]. [`replays`] and [`claims`] decide which of them count.

mod attempts;
pub mod chat;
mod claims;
mod describe;
mod filter;
mod finding;
mod games;
mod group;
pub mod page;
mod ranking;
#[cfg(all(feature = "web", not(target_os = "wasi")))]
pub mod referee;
mod replays;
mod scoring;
mod standings;

#[cfg(feature = "web")]
pub use self::describe::without_flags;
pub use self::describe::{narrow, title};
pub use self::filter::{Filter, Options};
pub use self::finding::{Finding, Location};
pub use self::games::{Results, table};
pub use self::group::Group;
pub use self::ranking::{CountedGame, GameResult, RankBy, RankingRules, Row, rank};
pub use self::scoring::{Points, Scoring};
pub use self::standings::Standings;

/// A member or a guest of a referee's league.
#[cfg(feature = "web")]
pub type PlayerId = i64;

/// Who a referee's key belongs to.
#[cfg(feature = "web")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Member(PlayerId),
    /// Came by a challenge link, and may play only challenges.
    Guest(PlayerId),
    Organiser,
}
