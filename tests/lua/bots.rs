//! The shipped bots.

use crate::run;
use crate::support::User;

const BOTS: &str = "first random frequency minimax entropy opening best";

fn rulesets() -> Vec<String> {
    let files = std::fs::read_dir(crate::support::repository("words/rulesets")).unwrap();
    files
        .map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned())
        .collect()
}

/// Sixty answers keep the searches short, and letters outside ASCII keep the bots honest.
fn small_list() -> String {
    let syllables = ["ba", "ño", "ca", "lé", "si", "mu", "ta", "no"];
    let words: Vec<_> = (0..60).map(|n| [syllables[n / 8], syllables[n % 8]].concat()).collect();
    format!("name = 'small'\nanswers = '{}'", words.join(" "))
}

#[test]
fn every_bot_plays_every_ruleset_legally_at_every_difficulty() {
    let user = User::new();
    user.write("small.toml", small_list());
    for rules in rulesets() {
        for difficulty in ["", " --hard", " --ultra"] {
            let line = format!(
                "arena {BOTS} --rules {rules} --words small.toml --games 1 --seed s --json{difficulty}"
            );
            let played = run(&user, &line).exits(0).json();
            assert_eq!(played.len(), 7);
            assert!(played.iter().all(|bot| bot["forfeits"] == 0));
        }
    }
}

#[test]
fn the_clever_bots_beat_the_simple_ones() {
    let line = "arena first random frequency opening minimax entropy --rules quordle --games 24 --seed s --json";
    let played = run(&User::new(), line).exits(0).json();
    let means: Vec<_> = played.iter().map(|bot| bot["mean_guesses"].as_f64().unwrap()).collect();
    let (simple, clever) = means.split_at(2);
    assert!(clever.iter().all(|clever| simple.iter().all(|simple| clever < simple)), "{means:?}");
}

#[test]
fn the_bots_play_a_list_of_digits() {
    run(&User::new(), "arena first random frequency opening --rules primel --games 1 --hard")
        .exits(0);
}
