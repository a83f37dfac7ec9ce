//! Positions, openings, rankings, the worst case and weights, on a list that can be solved by hand.

use serde_json::{Value, json};

use crate::solve::command::{result, solve};
use crate::support::User;

/// Each line's opener and total.
fn totals(lines: &[Value]) -> Value {
    lines.iter().map(|line| json!([line["opener"], line["total"]])).collect()
}

#[test]
fn after_some_rows_only_the_guesses_to_come_count() {
    assert_eq!(result("--after mat:022"), result("--after mat:xgg"));
    assert_eq!(result("--after mat:.GG"), json!(["bch", 8, 2.0, 2, true]));
    assert_eq!(result("--after MAT:⬛🟩🟩 --hard"), json!(["bat", 10, 2.5, 4, true]));
    assert_eq!(result("--after mat:bgg --opener pat"), json!(["pat", 10, 2.5, 4, true]));
    assert_eq!(result("--after mat:.GG --hard --guesses 4"), json!([null, null, null, null, true]));
    assert_eq!(result("--after mat:.GG --after bch:..."), json!(["pat", 1, 1.0, 1, true]));
}

#[test]
fn a_tree_from_the_middle_of_a_game_starts_with_its_rows() {
    let user = User::new();
    solve(&user, "--after mat:.GG --after bat:.GG --after cat:.GG --tree rest.tree")
        .exits(0)
        .prints("after MAT .GG, BAT .GG and CAT .GG: 2 answers, 3 guesses left")
        .prints("HAT: 3 more guesses in total");
    assert!(user.read("rest.tree").starts_with("mat BGG1 bat BGG2 cat BGG3 hat BGG4 pat GGG5\n"));
}

#[test]
fn an_opening_of_several_words_is_always_played() {
    assert_eq!(result("--opener bch,mat"), json!(["bch", 14, 2.8, 3, true]));
    assert_eq!(result("--opener mat,pat --hard"), json!(["mat", 15, 3.0, 5, true]));
    solve(&User::new(), "--opener bch,mat")
        .prints("no strategy that opens with BCH and MAT takes fewer");
}

#[test]
fn the_top_guesses_come_best_first() {
    let user = User::new();
    let lines = solve(&user, "--top 3 --json").exits(0).json();
    assert_eq!(totals(&lines), json!([["bch", 11], ["mat", 13], ["pat", 13]]));
    assert!(lines.iter().all(|line| line["proven"] == true));
    solve(&user, "--top 9 --hard --guesses 4")
        .exits(0)
        .prints("BCH")
        .omits("BAT")
        .prints("no other guess always wins");
    assert_eq!(result("--top 2 --guesses 1"), json!([null, null, null, null, true]));
}

#[test]
fn the_table_of_all_guesses_goes_on_from_its_file() {
    let user = User::new();
    let all = "--all --hard --guesses 4 --json --resume table.jsonl";
    assert_eq!(
        solve(&user, &format!("{all} --time 0")).exits(0).warns("stopped after 0 of 6").stdout,
        ""
    );
    let whole = solve(&user, all).exits(0).json();
    let expected = json!([
        ["bch", 11],
        ["bat", null],
        ["cat", null],
        ["hat", null],
        ["mat", null],
        ["pat", null]
    ]);
    assert_eq!(totals(&whole), expected);

    // A line that is there is not worked out again, and half a line is.
    let kept = user
        .read("table.jsonl")
        .lines()
        .find(|line| line.contains("bch"))
        .unwrap()
        .replace(":11,", ":10,");
    user.write("table.jsonl", format!("\u{feff}{kept}\r\n{{\"opener\":\"ba"));
    let resumed = solve(&user, all).exits(0).json();
    assert_eq!(json!([resumed[0]["total"], resumed.len()]), json!([10, 6]));
    let file = user.read("table.jsonl");
    assert_eq!(file.lines().flat_map(serde_json::from_str::<Value>).count(), 6);

    solve(&user, "--all --resume table.jsonl")
        .exits(2)
        .warns("table.jsonl, line 1 is from a table with other");
    user.write("notes.txt", "mine");
    solve(&user, "--all --resume notes.txt").exits(2).warns("line 1 is not a result");
    assert_eq!([user.read("table.jsonl"), user.read("notes.txt")], [file, "mine".to_owned()]);
}

#[test]
fn the_worst_case_says_what_is_proven() {
    let worst = |arguments: &str| {
        let line = solve(&User::new(), &format!("--objective worst --json {arguments}"))
            .exits(0)
            .json()
            .remove(0);
        json!([line["worst"], line["worst_at_least"], line["proven"]])
    };
    assert_eq!(worst(""), json!([3, 3, true]));
    assert_eq!(worst("--opener mat --hard"), json!([5, 5, true]));
    assert_eq!(worst("--after mat:.GG"), json!([2, 2, true]));
    assert_eq!(worst("--guesses 2"), json!([null, 3, true]));
    assert_eq!(worst("--breadth 1"), json!([3, 2, false]));
    solve(&User::new(), "--objective worst --breadth 1")
        .prints("Proven: this strategy always wins within 3 guesses.")
        .prints("Not proven: 2 guesses may be enough");
}

#[test]
fn weights_make_the_likeliest_answer_the_best_guess() {
    let user = User::new();
    user.write("counts.csv", "word,count\nbat,1\ncat,1\nhat,1\nmat,1\npat,16\n");
    let line = solve(&user, "--weights counts.csv --json").exits(0).json().remove(0);
    let found = json!([line["opener"], line["total"], line["weighted_total"], line["mean"]]);
    assert_eq!(found, json!(["pat", 13, 28.0, 1.4]));
    let lines = solve(&user, "--weights counts.csv --all --json").exits(0).json();
    assert_eq!(
        json!([lines[0]["opener"], lines[1]["opener"], lines[1]["mean"]]),
        json!(["pat", "bch", 2.05])
    );
}

#[test]
fn a_question_that_has_no_answer_is_refused_with_the_cause() {
    for (arguments, cause) in [
        ("--after mat", "give a word and its colours"),
        ("--after dog:...", "--after dog:...: it is not on the list family"),
        ("--after mat:.G", "that is 2 colours"),
        ("--after mat:xyz", "--after mat:xyz"),
        ("--after mat:YYY", "no answer of family gives those colours"),
        ("--after mat:GGG", "nothing left to solve"),
        ("--after mat:.GG --guesses 1", "the last of 1 guess"),
        ("--after mat:.GG --after bch:... --hard", "hard mode forbids it once MAT shows .GG"),
        ("--after mat:.GG --opener bch --hard", "hard mode forbids it"),
        ("--opener mat,bch --hard", "\"bch\" cannot be the opener: hard mode forbids it"),
        ("--opener mat,dog", "\"dog\" cannot be the opener"),
        ("--opener ,", "--opener has no word in it"),
        ("--top 0", "a whole number from 1 up"),
        ("--top 2 --objective worst", "cannot go with --objective worst"),
        ("--resume table.jsonl", "--all"),
        ("--resume table.jsonl --top 2", "cannot be used with"),
        ("--time soon", "a time such as"),
        ("--time=-1", "a time such as"),
    ] {
        assert_eq!(solve(&User::new(), arguments).exits(2).warns(cause).stdout, "");
    }
}
