//! The games in `replays/` must stay true for ever.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{User, repository};

fn stems(folder: &str) -> BTreeSet<String> {
    let paths = fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn every_shipped_ruleset_has_a_recorded_game_that_is_valid_and_standard() {
    let run = User::new().run(&["verify", &repository("replays"), "--standard", "--json"]).exits(0);
    let played = run.json().iter().map(|it| it["rules"].as_str().unwrap().to_owned()).collect();
    assert_eq!(stems("words/rulesets"), played);
}

#[test]
fn every_recorded_game_is_canonical() {
    let user = User::new();
    let files =
        stems("replays").into_iter().map(|stem| repository(&format!("replays/{stem}.replay")));
    for file in files {
        assert_eq!(user.run(&["rescore", &file, "--spoil"]).exits(0).stdout, user.read(&file));
    }
}
