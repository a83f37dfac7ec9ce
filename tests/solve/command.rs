//! Small lists whose best strategies can be worked out by hand.

use serde_json::{Value, json};

use crate::support::{Run, User};

/// Five answers that differ in one place, and a word that tries three of those letters at once.
const FAMILY: &str = "name = 'family'\nanswers = 'bat cat hat mat pat'\nallowed = 'bch'";

pub fn solve(user: &User, arguments: &str) -> Run {
    user.write("family.toml", FAMILY);
    let arguments = format!("solve --words family.toml {arguments}");
    user.run(&arguments.split_whitespace().collect::<Vec<_>>())
}

/// The keys that other programs rely on.
pub fn result(arguments: &str) -> Value {
    let lines = solve(&User::new(), &format!("--json {arguments}")).exits(0).json();
    assert_eq!(lines.len(), 1);
    let value = |key| lines[0].get(key).unwrap_or_else(|| panic!("no {key}"));
    json!(["opener", "total", "mean", "worst", "proven"].map(value))
}

#[test]
fn the_best_opener_need_not_be_an_answer() {
    assert_eq!(result(""), json!(["bch", 11, 2.2, 3, true]));
}

#[test]
fn hard_and_ultra_must_try_a_family_one_by_one() {
    assert_eq!(result("--opener MAT"), json!(["mat", 13, 2.6, 3, true]));
    assert_eq!(result("--opener mat --hard"), json!(["mat", 15, 3.0, 5, true]));
    assert_eq!(result("--opener mat --ultra"), json!(["mat", 15, 3.0, 5, true]));
}

#[test]
fn the_total_is_null_when_no_strategy_always_wins() {
    assert_eq!(result("--opener mat --hard --guesses 4"), json!(["mat", null, null, null, true]));
    assert_eq!(result("--guesses 1"), json!([null, null, null, null, true]));

    let user = User::new();
    user.write("old.tree", "cat GGG1\n");
    solve(&user, "--opener mat --guesses 2 --tree old.tree")
        .exits(0)
        .prints("Proven: no strategy that opens with MAT always wins within 2 guesses.")
        .warns("no strategy to write");
    assert_eq!(user.read("old.tree"), "cat GGG1\n");
}

#[test]
fn a_narrow_search_proves_nothing() {
    assert_eq!(result("--breadth 2"), json!(["bch", 11, 2.2, 3, false]));
    solve(&User::new(), "--breadth 2 --guesses 1").exits(0).prints("Not proven").omits("Proven");
}

#[test]
fn the_report_and_the_tree_say_the_same() {
    let user = User::new();
    solve(&user, "--tree trees/best.tree")
        .exits(0)
        .prints("BCH: 11 guesses in total, 2.2000 on average, 3 at worst")
        .prints("Proven: no strategy takes fewer.");
    let tree = "\
bch BBB1 mat BGG2 pat GGG3
             GGG2
    BBY1 hat GGG2
    BYB1 cat GGG2
    GBB1 bat GGG2
";
    assert_eq!(user.read("trees/best.tree"), tree);
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_cause() {
    let user = User::new();
    user.write("folder/file", "");
    for (arguments, cause) in [
        ("--opener dog", "\"dog\" cannot be the opener: it is not on the list family"),
        ("--opener salet", "the words of family have 3 tiles"),
        ("--rules dordle", "this game has 2 boards"),
        ("--rules octordle-rescue --boards 1", "4 prefilled guesses"),
        ("--rules absurdle", "absurdle has an adversary"),
        ("--breadth 0", "a whole number from 1 up"),
        ("--tree folder", "cannot write folder"),
    ] {
        assert_eq!(solve(&user, arguments).exits(2).warns(cause).stdout, "");
    }
}
