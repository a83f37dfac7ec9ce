//! Replays: reading, writing, verifying and ranking them.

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
mod signing;
mod vectors;
mod verdicts;
