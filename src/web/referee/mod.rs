//! What only `polydle referee` has: joining, the league's page, guests and the organiser.

mod backend;
pub(super) mod entrance;
pub(super) mod league;
pub(super) mod organiser;

/// The referee, as its own routes get it.
type League = axum::Extension<std::sync::Arc<crate::league::referee::Referee<'static>>>;
