//! `polydle solve`, as its users run it.

#[path = "../support/mod.rs"]
mod support;

mod command;
#[cfg(unix)]
mod interrupt;
mod openers;
mod questions;
mod reference;
mod strategies;
