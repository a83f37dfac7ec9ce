//! Exports that are too large, damaged or empty.

use crate::chats::league;
use crate::chats::story::{
    android, discord_csv, exports, said, story, telegram, telegram_html, wordle, zipped,
};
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
    for (export, line) in [
        (android(&chat), 2),
        (telegram(&chat), 3),
        (discord_csv(&chat), 3),
        (telegram_html(&chat), 17),
    ] {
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

#[test]
fn a_zip_that_declares_too_small_a_size_is_refused() {
    let (user, chat) = (User::new(), android(&story()));
    let (mut zip, size) = (zipped(&[("_chat.txt".into(), chat.clone())]), chat.len() as u32);
    while let Some(at) = zip.windows(4).position(|it| it == size.to_le_bytes()) {
        zip[at..at + 4].copy_from_slice(&9_u32.to_le_bytes());
    }
    user.write("chat.zip", zip);
    league(&user, &["chat.zip"]).exits(2).warns("_chat.txt").warns("size");
}

#[test]
fn long_json_gives_every_game_with_its_line_and_names_a_broken_line() {
    let user = User::new();
    let json = telegram(&vec![wordle(14, "Ada", 3); 5000]);
    user.write("chat.json", &json);
    let lines = crate::chats::rows(&league(&user, &["chat.json", "--each", "--json"]), &["line"]);
    assert!(lines.into_iter().eq((2..5002).map(|line| line.to_string())));
    user.write("chat.json", json.replace("}\n]}", ",}\n]}"));
    league(&user, &["chat.json"]).exits(2).warns("line 5001: ");
}
