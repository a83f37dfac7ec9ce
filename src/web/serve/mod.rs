//! What only `polydle serve` has: the games of the home folder, and tools for one's own use.

pub(super) mod assist;
pub(super) mod coach;
pub(super) mod home;
pub(super) mod paste;
pub(super) mod puzzles;
