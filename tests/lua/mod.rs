//! Bots, the arena and the other hooks, through the command line.

mod arena;
mod bots;
mod commands;
mod comparison;
mod inputs;
mod manual;
#[cfg(unix)]
mod outside;
mod profile;
mod prompt;
mod recorded;

use crate::support::{Run, User};

/// Runs a command line whose arguments have no spaces in them.
fn run(user: &User, line: &str) -> Run {
    user.run(&line.split(' ').collect::<Vec<_>>())
}

/// Writes a bot whose `guess` hook has this body, on lines of its own from line 3.
fn write_bot(user: &User, file: &str, body: &str) {
    user.write(file, format!("return {{\n  guess = function(game)\n    {body}\n  end,\n}}\n"));
}
