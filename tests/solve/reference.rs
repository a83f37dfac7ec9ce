//! The totals that Alex Selby proved for the original Wordle lists, and his strategies.

use std::fs;

use polydle::{Source, WordList};
use polydle_solver::Tree;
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

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn reference_totals_from_the_middle_of_a_game() {
    for (arguments, total) in [
        ("stage:G.G.G", 40),
        ("stage:G.G.G --hard", 49),
        ("raise:.....", 465),
        ("crane:....G --hard", 280),
        ("crane:..... --opener moist", 757),
    ] {
        let result = run(&User::new(), &format!("solve --after {arguments}"));
        assert_eq!(json!([result["total"], result["proven"]]), json!([total, true]), "{arguments}");
    }
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn reference_ten_best_openers() {
    let list = reference("wordle-2021.toml");
    let results =
        User::new().run(&["solve", "--top", "11", "--json", "--words", &list]).exits(0).json();
    assert!(results.iter().all(|result| result["proven"] == true));
    let found: Vec<_> = results
        .iter()
        .map(|it| format!("{} {}", it["opener"].as_str().unwrap(), it["total"]))
        .collect();
    assert_eq!(
        found.join(", "),
        "salet 7920, reast 7923, crate 7926, trace 7926, slate 7928, crane 7930, carle 7937, \
         slane 7943, carte 7949, torse 7950, slant 7951"
    );
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn reference_totals_on_the_2023_lists() {
    let list = reference("wordle-2023.toml");
    for (arguments, total) in [
        ("tarse", json!(11219)),
        ("tarse --hard", json!(11627)),
        ("stott --hard", json!(12875)),
        ("fuzes --hard", json!(null)),
    ] {
        let command = ["solve", "--json", "--words", &list, "--opener"]
            .into_iter()
            .chain(arguments.split(' '));
        let result = User::new().run(&command.collect::<Vec<_>>()).exits(0).json().remove(0);
        assert_eq!(json!([result["total"], result["proven"]]), json!([total, true]), "{arguments}");
    }
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn reference_six_guesses_win_every_accepted_word_and_five_do_not() {
    let text = fs::read_to_string(reference("wordle-2021.toml")).unwrap();
    let list = WordList::from_toml(&Source::new("list", text)).unwrap();
    let words: Vec<&str> = list.accepted().map(|word| list.text(word)).collect();
    let user = User::new();
    user.write("all.toml", format!("name = 'all'\nanswers = {words:?}"));
    let run = |arguments: &str| {
        let arguments = arguments.split(' ').chain(["--json", "--words", "all.toml"]);
        user.run(&arguments.collect::<Vec<_>>()).exits(0).json().remove(0)
    };
    let result = run("solve --objective worst --opener prate --tree six.tree");
    assert_eq!(json!([result["worst"], result["proven"]]), json!([6, true]));
    let played = run("arena six.tree --rules wordle --all");
    assert_eq!(json!([played["wins"], played["total_guesses"]]), json!([12972, result["total"]]));
    let result = run("solve --guesses 5");
    assert_eq!(json!([result["total"], result["proven"]]), json!([null, true]));
}
