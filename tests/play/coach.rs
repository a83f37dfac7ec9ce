//! `stats --coach` and `:coach`.

use serde_json::json;

use crate::support::User;

/// Each game has CRONY and HUMID after SLATE, though the answers are certain by then.
fn player() -> User {
    let user = User::new();
    for answers in ["plant candy", "candy plant", "plant crane", "crane candy"] {
        let args = ["play", "dordle", "--answers", &answers.replace(' ', ",")];
        user.pipe(&args, format!("slate crony humid {answers}\n")).exits(0);
    }
    user
}

#[test]
fn it_names_the_costliest_habit_and_compares_the_opening() {
    let user = player();
    let coaching = &user.run(&["stats", "--coach", "--json"]).exits(0).json()[0];
    assert_eq!(
        (&coaching["games"], &coaching["habits"][0]["habit"]),
        (&json!(4), &json!("fixed-word"))
    );
    let opening = &coaching["opening"];
    assert_eq!((&opening["word"], &opening["then"][1]["word"]), (&json!("slate"), &json!("humid")));
    assert_eq!(opening["best"].as_array().unwrap().len(), 3);
    let run = user.pipe(&["play"], ":coach dordle\n").exits(0).prints("dordle on en5: 4 games");
    run.prints("playing the same guesses").prints("You open with SLATE in 4 of 4 games");
    user.run(&["stats", "--coach", "wordle"]).exits(0).prints("No finished games");
    user.run(&["stats", "--by", "score"]).exits(2).warns("--coach");
}

#[test]
fn a_second_try_at_a_lapsed_daily_counts_no_more_than_in_the_statistics() {
    let user = User::new();
    let play = |date, lines| user.pipe(&["play", "wordle", "--date", date], lines).exits(0);
    play("2024-03-01", "aahed\n");
    let seed = user.read(user.home().join("replays/2024-03-01-wordle-daily-1.replay"));
    let seed = seed.lines().find_map(|line| line.strip_prefix("seed ")).unwrap();
    let (seed, deal) = seed.split_once(" deal=").unwrap();
    let misses = "aahed aargh slats crows humps fuzes\n";
    play("2024-03-02", misses);
    let again = user.pipe(&["play", "wordle", "--seed", seed, "--deal", deal], misses);
    again.exits(0).prints("will not count");
    assert_eq!(user.run(&["stats", "--coach", "--json"]).exits(0).json()[0]["games"], 1);
}

#[test]
fn the_cache_is_used_and_changes_nothing_even_when_it_is_damaged() {
    let user = player();
    let coach = |by| user.run(&["stats", "--coach", "--json", "--by", by]).exits(0).stdout;
    let path = user.home().join("cache/reviews.txt");
    let (first, cache) = (coach("guesses"), user.read(&path));
    assert_eq!((coach("guesses"), user.read(&path)), (first.clone(), cache.clone()));
    assert_ne!(coach("score"), first);
    user.install(
        "cache/reviews.txt",
        cache[..cache.len() - 9].replacen("\"skill\":", "\"skill\":1", 1),
    );
    assert_eq!(coach("guesses"), first);
}
