//! Replays: reading, writing, verifying and ranking them.

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod fixtures;
mod league;
mod limits;
mod mail;
mod marked;
mod odd_alphabets;
mod pasted;
mod properties;
mod recorded;
mod rescore;
mod scripts;
mod sealed;
mod signed;
mod vectors;
mod verdicts;
