//! What counts, and that the index changes nothing.

use std::fs;

use serde_json::{Value, json};

use crate::play::{DORDLE, Player, answer_to};
use crate::support::User;

const NOON: &str = "2026-03-02T12:00:00";

fn play(user: &User, seed: &str, before_answer: &str) {
    let input = format!("{before_answer}{}", answer_to(seed, 0));
    user.at(NOON, &format!("play wordle --seed {seed}"), &input).exits(0);
}

fn stats(user: &User, keys: &[&str]) -> Value {
    let lines = user.run(&["stats", "--json"]).exits(0).json();
    lines.iter().map(|line| keys.iter().map(|&key| line[key].clone()).collect::<Value>()).collect()
}

#[test]
fn every_finished_game_counts_once() {
    let user = User::new();
    play(&user, "a", "");
    play(&user, "b", "aahed\n:hint\n");
    play(&user, "c", "aahed\n:giveup\n");
    play(&user, "c", "");
    play(&user, "d", "aahed aargh\n");
    user.at(NOON, "play wordle", "aahed\n");
    user.pipe(DORDLE, "plant candy\n");
    let saved = user.home().join("replays/bots/a.replay");
    user.run(&["play", "wordle", "--bot", "first", "--save", saved.to_str().unwrap()]).exits(0);

    let keys = ["rules", "mode", "played", "wins", "streak", "best_streak", "hinted"];
    let expected =
        json!([["dordle", "custom", 1, 1, 1, 1, 0], ["wordle", "random", 4, 3, 1, 2, 1]]);
    assert_eq!(stats(&user, &keys), expected);
    assert_eq!(stats(&user, &["mean_guesses", "mean_score"])[1], json!([2.0, 3.25]));
    user.run(&["stats", "wordle"]).prints("Played 4, won 3 (75%), 1 with hints").omits("dordle");
    user.run(&["stats", "quordle"]).exits(0).prints("No finished games of quordle yet.");
    user.run(&["stats", "wordel"]).exits(2).warns("did you mean `wordle`?");
}

#[test]
fn a_game_on_a_list_that_is_not_installed_counts_and_resumes() {
    let user = User::new();
    user.write("pets.toml", "name = 'pets'\nanswers = 'cat'\nallowed = 'dog'");
    user.at(NOON, "play wordle --words pets.toml", "dog\n");
    assert_eq!(stats(&user, &["mode"]), json!([]));
    user.at(NOON, "play wordle --words pets.toml", "cat\n").prints("You won in 2");
    fs::remove_dir_all(user.home().join("cache")).unwrap();
    assert_eq!(
        stats(&user, &["words", "mode", "wins", "mean_score"]),
        json!([["pets", "random", 1, 2.0]])
    );
}

#[test]
fn games_in_the_same_instant_keep_their_order() {
    let user = User::new();
    user.write("one.toml", "name = 'one'\nanswers = 'cat'\nallowed = 'dog'");
    let input = "dog dog dog\n:giveup\n\n".repeat(8) + &"cat\n\n".repeat(3);
    user.at(NOON, "play wordle --words one.toml", &input);
    for file in user.files() {
        let file = fs::File::options().write(true).open(file).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    assert_eq!(stats(&user, &["played", "streak"]), json!([[11, 3]]));
}

#[test]
fn the_index_follows_the_files() {
    let user = User::new();
    play(&user, "a", "");
    play(&user, "b", "");
    let played = || stats(&user, &["played"])[0][0].clone();
    let (index, files) = (user.home().join("cache/replays.index"), user.files());
    assert_eq!(played(), 2);

    let mut bytes = fs::read(&index).unwrap();
    bytes[40..].reverse();
    fs::write(&index, bytes).unwrap();
    assert_eq!(played(), 2);

    let second = user.read(&files[1]);
    fs::remove_file(&files[1]).unwrap();
    assert_eq!(played(), 1);
    fs::write(&files[0], user.read(&files[0]) + &second).unwrap();
    assert_eq!(played(), 2);
}

#[test]
fn a_ruleset_is_standard_while_it_is_installed() {
    let user = User::new();
    let toml = "name = 'mine'\nwords = 'en5'\nboards = 1\nguesses = 1";
    let ruleset = user.install("words/rulesets/mine.toml", toml);
    user.pipe(&["play", "mine"], "aahed\n");
    assert_eq!(stats(&user, &["mode"]), json!([["random"]]));
    fs::remove_file(ruleset).unwrap();
    assert_eq!(stats(&user, &["mode"]), json!([["custom"]]));
}

#[test]
fn games_count_in_the_order_that_they_end() {
    let user = User::new();
    user.at("2026-03-02T11:00:00", "play wordle --seed a", "aahed\n");
    play(&user, "b", "");
    user.at("2026-03-02T12:30:00", "play wordle --seed a", "xxxxx\n").prints("Resumed");
    user.run(&["verify", "last"]).exits(0).prints("won in 1");
    user.at("2026-03-02T13:00:00", "play wordle --seed a", ":giveup\n\n:share\n")
        .prints("streak 0 (best 1)")
        .prints("Wordle X/6");
    user.run(&["verify", "last"]).exits(0).prints("gave-up");

    // The replays alone tell it, whatever the times of their files.
    let copy = User::new();
    for file in user.files() {
        copy.install(&format!("replays/{}", file.file_name().unwrap().display()), user.read(&file));
    }
    assert_eq!(stats(&copy, &["played", "streak"]), json!([[2, 0]]));
}

#[test]
fn a_hint_before_the_first_guess_is_not_forgotten() {
    let user = User::new();
    user.at(NOON, "play wordle --daily", ":hint\n");
    assert!(user.files().is_empty());
    user.at(NOON, "play wordle --daily", ":hint\n:set player Bo\naahed\n:giveup\n:share\n")
        .prints("Hint 2 of 3")
        .prints("X/6 (2 hints)");
}
