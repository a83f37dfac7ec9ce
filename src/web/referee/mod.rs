//! What only `polydle referee` has: joining, the league's page, guests and the organiser.

mod backend;
pub(super) mod entrance;
pub(super) mod league;
pub(super) mod league_page;
pub(super) mod organiser;
mod roles;

pub(super) use backend::LeagueBackend;
