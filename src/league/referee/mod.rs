//! A league that keeps its seeds secret: members, one attempt a day, signed replays and tables.
//!
//! Everything is in one SQLite file. A game is stored as its replay, and each action reads that
//! back through the verifier, so nothing but the file has to survive.

mod challenges;
mod database;
mod days;
mod folder;
mod games;
mod league;
mod members;
mod rulesets;
mod stored_game;
mod tables;
#[cfg(test)]
mod tests;

use crate::player::error::{Error, Result};
use database::Db;

pub(crate) use super::{PlayerId, Role};
pub(crate) use challenges::Challenge;
pub(crate) use folder::{back_up, restore};
pub(crate) use league::{Links, NewLeague, Referee};
pub(crate) use members::Member;
pub(crate) use tables::{Span, Table, Viewer};
