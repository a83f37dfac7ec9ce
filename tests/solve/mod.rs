//! `polydle solve`, as its users run it.

mod command;
mod evaluation;
mod feedback;
#[cfg(unix)]
mod interrupt;
mod openers;
mod questions;
mod reference;
mod strategies;
