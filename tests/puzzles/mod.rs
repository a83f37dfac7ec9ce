//! Answers that the list lacks, challenges, packs, and games played elsewhere.

mod elsewhere;
mod packs;
mod secrecy;
mod unlisted;

use serde_json::Value;

use crate::support::User;

/// Every reply of `play --json` to these lines.
fn replies(user: &User, game: &[&str], lines: &str) -> Vec<Value> {
    user.pipe(&[&["play", "--json"], game].concat(), lines).exits(0).json()
}

/// The replay of a game that these guesses finish.
fn replay(user: &User, game: &[&str], guesses: &str) -> String {
    let last = replies(user, game, &guesses.replace(' ', "\n")).pop().unwrap();
    last["replay"].as_str().unwrap_or_else(|| panic!("{last}")).to_owned()
}

/// Requires that someone with only the built-in files finds the replay valid, and not standard.
fn verifies_anywhere(replay: &str) {
    let verdict = &User::new().pipe(&["verify", "-", "--json"], replay).exits(0).json()[0];
    assert_eq!((&verdict["verdict"], &verdict["standard"]), (&"valid".into(), &false.into()));
}
