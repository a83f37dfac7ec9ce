//! `polydle solve` and the engine under a feedback script, against the known totals of Mastermind.

use serde_json::{Value, json};

use crate::support::User;

fn lines(user: &User, arguments: &str) -> Vec<Value> {
    let arguments: Vec<_> = arguments.split_whitespace().chain(["--json"]).collect();
    user.run(&arguments).exits(0).json()
}

fn solve(user: &User, flags: &str) -> Value {
    let line = &lines(user, &format!("solve {flags}"))[0];
    json!(["opener", "total", "worst", "proven", "feedback"].map(|key| &line[key]))
}

#[test]
fn mastermind_has_its_known_totals() {
    let solve = |flags| solve(&User::new(), &format!("--rules mastermind {flags}"));
    assert_eq!(solve(""), json!(["1123", 5625, 6, true, "counts"]));
    assert_eq!(solve("--guesses 5"), json!(["1123", 5626, 5, true, "counts"]));
    assert_eq!(solve("--hard"), json!(["1123", 5660, 6, true, "counts"]));
    assert_eq!(solve("--guesses 4"), json!([null, null, null, true, "counts"]));
    assert_eq!(solve("--after 1122:.Y.G"), solve("--after 1122:GY.."));
    let worst = solve("--objective worst");
    assert_eq!((&worst[2], &worst[3]), (&json!(5), &json!(true)));
}

#[test]
fn its_strategy_file_and_the_engine_both_play_it_in_the_fewest_guesses() {
    let user = User::new();
    solve(&user, "--rules mastermind --tree pegs.tree");
    let bots = lines(&user, "arena best pegs.tree --rules mastermind --all");
    let means: Vec<_> = bots.iter().map(|bot| bot["mean_guesses"].as_f64()).collect();
    assert_eq!(means, [Some(5625.0 / 1296.0); 2]);
}

#[test]
fn words_of_digits_can_have_weights() {
    let user = User::new();
    for file in ["6543,900000\n1111,1\n", "code count\n6543 900000\n1111 1\n"] {
        user.write("counts.txt", file);
        let flags = "--rules mastermind --after 1122:.... --weights counts.txt --breadth 2";
        assert_eq!(solve(&user, flags)[0], "6543");
    }
}

#[test]
fn a_table_of_openers_is_not_resumed_under_other_feedback() {
    let user = User::new();
    user.write("hats.toml", "name = 'hats'\nanswers = 'bat cat hat tab'");
    let all = ["solve", "--words", "hats.toml", "--all", "--resume", "table.jsonl", "--feedback"];
    user.run(&[&all[..], &["counts"]].concat()).exits(0);
    user.run(&[&all[..], &["order"]].concat()).exits(2).warns("table.jsonl");
}

#[test]
#[ignore = "takes some seconds, beside the reference tests"]
fn reference_bulls_and_cows_has_its_known_total_and_the_engine_reaches_it() {
    let user = User::new();
    assert_eq!(solve(&user, "--rules bulls-and-cows"), json!(["0123", 26274, 7, true, "counts"]));
    let best = &lines(&user, "arena best --rules bulls-and-cows --all")[0];
    assert_eq!(best["mean_guesses"].as_f64(), Some(26274.0 / 5040.0));
}
