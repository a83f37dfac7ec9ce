//! Exports that are too large, damaged or empty.

use crate::league;
use crate::story::{android, discord_csv, exports, said, story, telegram, zipped};
use crate::support::User;

#[test]
fn a_zip_that_swells_is_refused() {
    let user = User::new();
    user.write("chat.zip", zipped(&[("_chat.txt".into(), "\n".repeat(17 << 20))]));
    league(&user, &["chat.zip"]).exits(2).warns("chat.zip: ").warns("200");
}

#[test]
fn a_message_past_the_limit_is_refused_with_its_line() {
    let user = User::new();
    let chat = [said(14, "Ada", "hello"), said(14, "Bo", &"Wordle ".repeat(1 << 20))];
    for (export, line) in [(android(&chat), 2), (telegram(&chat), 3), (discord_csv(&chat), 3)] {
        user.write("chat", export);
        league(&user, &["chat"])
            .exits(2)
            .warns(&format!("line {line} is longer than the limit of 1 MiB"));
    }
}

#[test]
fn an_export_that_is_cut_anywhere_never_panics() {
    let user = User::new();
    let mut names = Vec::new();
    for export in exports(&story()) {
        for length in (1..export.len()).step_by(37) {
            names.push(format!("{}", names.len()));
            user.write(&names[names.len() - 1], &export[..length]);
        }
    }
    let run =
        league(&user, &Vec::from_iter(names.iter().map(String::as_str))).exits(2).prints("Ada");
    assert!(!run.stderr.contains("panicked"), "{}", run.stderr);
}

#[test]
fn a_chat_with_no_game_says_so() {
    let user = User::new();
    user.write("chat.txt", android(&[said(14, "Ada", "hello")]));
    league(&user, &["chat.txt"]).exits(1).prints("no share of a known site");
}
