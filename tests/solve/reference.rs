//! The totals that Alex Selby proved for the original Wordle lists, and his strategies.

use std::fs;

use polydle::internals::solver::Tree;
use polydle::{Source, WordList};
use serde_json::{Value, json};

use crate::support::{User, reference};

const OPENERS: [&str; 6] = ["salet", "reast", "crate", "crane", "roate", "trace"];

fn run(user: &User, arguments: &str) -> Value {
    let list = reference("wordle-2021.toml");
    let arguments = arguments.split_whitespace().chain(["--json", "--words", &list]);
    user.run(&arguments.collect::<Vec<_>>()).exits(0).json().remove(0)
}

fn proven_totals(mode: &str) -> Value {
    json!(OPENERS.map(|opener| {
        let result = run(&User::new(), &format!("solve --opener {opener} {mode}"));
        assert_eq!(result["proven"], true);
        result["total"].clone()
    }))
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn reference_totals_in_normal_mode() {
    assert_eq!(proven_totals(""), json!([7920, 7923, 7926, 7930, 8000, 7926]));
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn reference_totals_in_hard_mode() {
    assert_eq!(proven_totals("--hard"), json!([8122, 8134, 8143, 8155, 8214, null]));
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn reference_opener_is_found_at_breadth_ten() {
    let result = run(&User::new(), "solve --breadth 10");
    let found = json!([result["opener"], result["total"], result["proven"]]);
    assert_eq!(found, json!(["salet", 7920, false]));
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn reference_strategy_is_the_same_for_any_jobs_and_scores_its_total_in_play() {
    for (mode, total) in [("", 7920), ("--hard", 8122)] {
        let user = User::new();
        for jobs in [1, 4] {
            run(&user, &format!("solve --opener salet {mode} --jobs {jobs} --tree {jobs}.tree"));
        }
        assert_eq!(user.read("1.tree"), user.read("4.tree"));
        let played = run(&user, &format!("arena 1.tree --rules wordle --all {mode}"));
        assert_eq!(json!([played["wins"], played["total_guesses"]]), json!([2315, total]));
    }
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn reference_trees_are_read_and_written_back_to_the_byte() {
    let read = |file| Source::new(file, fs::read_to_string(reference(file)).unwrap());
    let list = WordList::from_toml(&read("wordle-2021.toml")).unwrap();
    for (file, total) in [("salet.tree", 7920), ("salet-hard.tree", 8122)] {
        let tree = Tree::parse(&read(file), &list).unwrap();
        assert_eq!((tree.answers(), tree.total()), (2315, total));
        assert_eq!(tree.write(&list), read(file).text());
    }
}
