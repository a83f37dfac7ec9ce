//! The texts that other sites give their players to share. They are claims: nothing proves them.

pub(super) mod discord_app;
mod find;
mod grammar;
mod other_games;
mod own;
mod results;
mod scanner;
mod share;
mod sites;
#[cfg(test)]
mod tests;

pub(super) use find::find;
pub(crate) use own::squares_differ;
pub(super) use scanner::ShareScanner;
pub(crate) use share::Share;
pub(crate) use sites::{SITES, Site};
