//! The games in `replays/` must stay true for ever.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use crate::support::{User, repository};

fn paths(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn stems(folder: &str) -> BTreeSet<String> {
    paths(folder).map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn every_shipped_ruleset_has_a_recorded_game_that_is_valid_and_standard() {
    let reports = User::new().run(&["verify", &repository("replays"), "--json"]).exits(0).json();
    let standard = reports.iter().filter(|report| report["standard"] == true);
    let played = standard.map(|report| report["rules"].as_str().unwrap().to_owned()).collect();
    assert_eq!(stems("words/rulesets"), played);
}

#[test]
fn every_recorded_game_is_canonical_and_every_shipped_list_has_one() {
    let user = User::new();
    let mut files: Vec<_> = paths("replays").collect();
    files.sort();
    let texts: String = files.iter().map(|file| user.read(file)).collect();
    assert_eq!(user.run(&["rescore", &repository("replays")]).exits(0).stdout, texts);
    for list in stems("words/lists") {
        assert!(texts.contains(&format!("\nwords {list} ")), "{list}");
    }
}
