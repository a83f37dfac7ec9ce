//! What the first release wrote and answered, held against the program as it is now.
//!
//! `v1/home` is a home folder, `v1/work` a working folder, and `v1/answers.jsonl` has commands with
//! their exit status and output. The first release made them all, so never edit or regenerate them.

#[path = "../support/mod.rs"]
mod support;

use serde::Deserialize;
use serde_json::Value;
use walkdir::WalkDir;

use support::{User, repository};

/// The path, with `/` between its parts, and the contents of each file below `folder`.
fn files(folder: &str) -> Vec<(String, Vec<u8>)> {
    let root = repository(&format!("tests/release/{folder}"));
    let entries = WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
    let read = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (path, std::fs::read(entry.path()).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(read).collect()
}

fn first_release_user() -> User {
    let user = User::new();
    for (path, contents) in files("v1/home") {
        user.install(&path, contents);
    }
    for (path, contents) in files("v1/work") {
        user.write(&path, contents);
    }
    user
}

#[test]
fn the_data_is_as_the_first_release_made_it() {
    let mut hasher = blake3::Hasher::new();
    for (path, contents) in files("v1") {
        hasher.update(format!("{path} {}\n", contents.len()).as_bytes()).update(&contents);
    }
    let checksum = hasher.finalize().to_hex();
    assert_eq!(
        &checksum[..16],
        "e677ecc97b249b06",
        "restore tests/release/v1, and change the program"
    );
}

#[derive(Deserialize)]
struct Answer {
    command: String,
    status: i32,
    /// `$HOME` stands for the home folder.
    lines: Vec<Value>,
}

/// Keys that are promised only their type: text for people, the engine's moves, and running times.
fn may_change(command: &str, key: &str) -> bool {
    match key {
        "message" | "remarks" => true,
        "best" | "skill" => command == "review",
        "seconds" | "seconds_a_move" => matches!(command, "arena" | "solve"),
        _ => false,
    }
}

/// Whether `new` has every key of `old`, at any depth, with the same value.
fn keeps(command: &str, old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().all(|(key, old)| match new.get(key) {
                Some(new) if may_change(command, key) => {
                    std::mem::discriminant(old) == std::mem::discriminant(new)
                }
                Some(new) => keeps(command, old, new),
                None => false,
            })
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(command, old, new))
        }
        // The last digits of a logarithm differ between platforms.
        (Value::Number(old), Value::Number(new)) if old.is_f64() => {
            old.as_f64().zip(new.as_f64()).is_some_and(|(old, new)| (old - new).abs() < 1e-9)
        }
        _ => old == new,
    }
}

#[test]
fn json_answers_keep_their_keys_values_and_exit_statuses() {
    let user = first_release_user();
    let home = user.home().to_string_lossy().into_owned();
    for line in include_str!("v1/answers.jsonl").lines() {
        let old: Answer = serde_json::from_str(line).unwrap();
        let args: Vec<&str> = old.command.split(' ').collect();
        let mut new = user.run(&args).exits(old.status).json();
        for path in new.iter_mut().filter_map(|line| line.get_mut("path")) {
            if let Value::String(path) = path {
                *path = path.replace(&home, "$HOME").replace('\\', "/");
            }
        }
        if args[0] == "list" {
            // A later release may ship more files.
            let is_same = |a: &Value, b: &Value| a["kind"] == b["kind"] && a["name"] == b["name"];
            new.retain(|new| old.lines.iter().any(|old| is_same(old, new)));
        }
        assert_eq!(new.len(), old.lines.len(), "{}", old.command);
        for (was, is) in old.lines.iter().zip(&new) {
            assert!(keeps(args[0], was, is), "{}\nwas {was}\n is {is}", old.command);
        }
    }
}

#[test]
fn a_key_may_be_added_but_not_removed_or_changed() {
    use serde_json::json;
    let old = json!({"a": [{"b": null}], "message": "old"});
    assert!(keeps("verify", &old, &json!({"a": [{"b": null, "c": 1}], "message": "new"})));
    assert!(!keeps("verify", &old, &json!({"a": [{}], "message": "old"})));
    assert!(!keeps("verify", &old, &json!({"a": [{"b": 0}], "message": "old"})));
    assert!(!keeps("verify", &old, &json!({"a": [{"b": null}], "message": 1})));
}

#[test]
fn the_unfinished_game_resumes() {
    let user = first_release_user();
    user.pipe(&["play", "octordle", "--seed", "open"], "plant\n")
        .exits(0)
        .prints("10 guesses left");
    let replay = user.read(user.home().join("replays/2026-12-25-123116-octordle.replay"));
    let added = replay.strip_prefix(&user.read("open.replay")).unwrap();
    assert!(added.contains("3 plant "), "{replay}");
}

#[test]
fn the_settings_and_scripts_still_work() {
    let user = first_release_user();
    user.run(&["check"]).exits(0).prints("mytheme");
    // The settings choose the ruleset and the player.
    let play = ["play", "--answers", "otter,koala", "--save", "new.replay"];
    user.pipe(&play, "otter\nkoala\n").exits(0).prints("Safari").omits("warning");
    assert!(user.read("new.replay").contains("player Zoë\n"));

    let arena = "arena mybot --rules safari --games 2 --seed kept --record again.replay";
    user.run(&arena.split(' ').collect::<Vec<_>>()).exits(0);
    user.run(&["verify", "--rerun", "again.replay", "scripted.replay"]).exits(0);
}
