//! League tables from the exports of chats.

mod attempts;
mod exports;
mod forms;
mod groups;
mod limits;
mod senders;
mod story;

use crate::support::{Run, User};
use serde_json::Value;

fn case(name: &str) -> String {
    crate::support::repository(&format!("tests/chats/cases/{name}"))
}

/// Runs `polydle league` on a day after every game of these tests.
fn league(user: &User, args: &[&str]) -> Run {
    let mut command = user.command(&[&["league"], args].concat());
    command.env("POLYDLE_NOW", "2026-12-01T12:00:00Z");
    Run::of(command, "")
}

/// These keys of each row of JSON, on a line.
fn rows(run: &Run, keys: &[&str]) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let line = |row: &Value| Vec::from_iter(keys.iter().map(|&key| text(&row[key]))).join(" ");
    run.json().iter().map(line).collect()
}

#[track_caller]
fn standings(user: &User, args: &[&str]) -> Vec<String> {
    rows(&league(user, &[args, &["--json"]].concat()).exits(0), &["rank", "player", "score"])
}
