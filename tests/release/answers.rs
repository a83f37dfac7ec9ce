//! Recorded JSON keeps its keys, its values and its exit status.

use serde::Deserialize;
use serde_json::Value;

use crate::release::{NOW, records, user_of};
use crate::support::{Run, User};

#[derive(Deserialize)]
struct Answer {
    command: String,
    #[serde(default)]
    input: String,
    status: i32,
    /// `$HOME` stands for the home folder.
    lines: Vec<Value>,
}

/// Keys that are promised only their type: text for people, the engine's moves, running times and
/// new secrets. `command` may be a route.
fn may_change(command: &str, key: &str) -> bool {
    match key {
        "message" | "remarks" | "text" => true,
        "reason" => matches!(command, "review" | "league"),
        "best" | "skill" | "advice" | "cost" => command == "review",
        "key" => matches!(command, "/api/join" | "/api/guest"),
        "seconds" | "seconds_a_move" => matches!(command, "arena" | "solve"),
        _ => false,
    }
}

/// Whether `new` has every key of `old`, at any depth, with the same value.
pub fn keeps(command: &str, old: &Value, new: &Value) -> bool {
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
fn the_first_releases_answers_stand() {
    check(&user_of("v1"), records("v1/answers.jsonl"), None);
}

#[test]
fn the_second_releases_answers_stand() {
    check(&user_of("v2"), records("v2/answers.jsonl"), Some(NOW));
}

#[test]
fn the_third_releases_answers_stand() {
    let user = user_of("v3");
    user.run(&["check"]).exits(0).prints("porch").prints("greens").omits("warning");
    user.run(&["verify", &user.home().join("replays").to_string_lossy()]).prints("5 valid");
    check(&user, records("v3/answers.jsonl"), Some(NOW));
}

fn check(user: &User, answers: Vec<Answer>, now: Option<&str>) {
    let home = user.home().to_string_lossy().into_owned();
    for old in answers {
        let args: Vec<&str> = old.command.split(' ').collect();
        let mut command = user.command(&args);
        command.envs(now.map(|now| ("POLYDLE_NOW", now)));
        let mut new = Run::of(command, &old.input).exits(old.status).json();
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
