use serde_json::json;

use crate::screen::{DORDLE, user};
use crate::support::reference;

#[test]
fn a_summary_comes_first_and_remarks_stand_apart_from_the_candidates() {
    let run = user().run(&["review", "game.replay"]).exits(0).omits("\x1b");
    let parts = [
        "Best move",
        "Guess 3, HUMID, cost 1 guess. PLANT was better.",
        "the choices cost",
        "The engine wins this puzzle in",
        "Skill is how good",
        "Guess   Skill  Luck  Advice",
        "\n      Left on board 1: PLANT   2: CANDY\n",
        "\n      Boards 1 and 2 were certain.",
        "\n      Better by 1 guess: PLANT is the only answer that fits board 1.\n",
    ];
    let places =
        parts.map(|part| run.stdout.find(part).unwrap_or_else(|| panic!("{part}: {run:?}")));
    assert!(places.is_sorted(), "{run:?}");
}

#[test]
fn advice_is_familiar_and_best_stays_the_engines() {
    let game = "polydle 1\nrules wordle\ngiven night\n1 fuzzy\nresult gave-up\n";
    let first = &user().pipe(&["review", "-", "--json"], game).exits(0).json()[0];
    let advice = first["advice"].as_str().unwrap();
    assert_eq!(first["best"], "tarse");
    assert!(
        advice != "tarse" && first["reason"].as_str().unwrap().starts_with(&advice.to_uppercase())
    );
}

#[test]
fn the_flag_or_else_the_setting_says_what_to_judge_by() {
    let user = user();
    let cost = |flags: &[&str]| {
        user.run(&[&["review", "game.replay", "--json"], flags].concat()).exits(0).json()[2]["cost"]
            .clone()
    };
    assert_eq!([cost(&[]), cost(&["--by", "score"])], [json!(1.0), json!(2.0)]);
    user.install("settings.toml", "by = 'score'");
    assert_eq!([cost(&[]), cost(&["--by", "guesses"])], [json!(2.0), json!(1.0)]);
    user.run(&["review", "game.replay", "--by", "scor"]).exits(2).warns("score");
}

#[test]
fn the_summary_accounts_for_the_result() {
    let summary = &user().run(&["review", "game.replay", "--summary", "--json"]).exits(0).json()[0];
    let [par, cost, luck] =
        ["par", "cost", "saved_by_luck"].map(|key| summary[key].as_f64().unwrap());
    assert!((par + cost - luck - 5.0).abs() < 0.02, "{summary}");
    assert_eq!(
        (&summary["costliest_turn"], &summary["engine"]["outcome"]),
        (&json!(3), &json!("won"))
    );
}

#[test]
fn a_game_that_is_not_over_is_neither_played_out_nor_practised() {
    let open = &DORDLE[..DORDLE.find("2 crony").unwrap()];
    user().pipe(&["review", "-"], open).exits(3).omits("The engine wins");
    let user = user();
    user.write("open.replay", open);
    user.run(&["review", "open.replay", "--retry", "1"]).exits(2).warns("only a finished game");
    user.run(&["review", "game.replay", "--retry", "6"]).exits(2).warns("1 to 5");
}

#[test]
fn json_is_one_object_for_each_move() {
    let moves = user().run(&["review", "game.replay", "--json"]).exits(0).json();
    let left: Vec<_> = moves.iter().map(|played| played["left"].clone()).collect();
    assert_eq!(left[1..], [json!([1, 1]), json!([1, 1]), json!([0, 1]), json!([0, 0])]);
    let last = &moves[4];
    let facts = ["turn", "word", "best", "skill", "luck"].map(|key| last[key].clone());
    assert_eq!(facts, [json!(5), json!("candy"), json!("candy"), json!(100), json!(50)]);
    assert_eq!(moves[2]["skill"], 0);
}

#[test]
fn a_game_from_a_website_needs_no_listed_answer() {
    let typed = "polydle 1\nrules wordle\ngiven tarse\n1 slate\n2 tares\n3 tarse\nresult won\n";
    let run = user().pipe(&["review", "-"], typed).exits(0);
    run.omits("answer list").prints("The answer was TARSE.");
    let played_here = typed.replace("1 slate", "started 2026-03-03T09:00:00Z\n1 slate");
    user().pipe(&["review", "-"], &played_here).exits(0).prints("is not on the answer list");
}

/// A game of Wordle as it is typed in, and as the program records it.
fn typed_and_recorded(answer: &str, guesses: &str, result: &str) -> [String; 2] {
    let moves: String =
        (1..).zip(guesses.split(' ')).map(|(n, it)| format!("{n} {it}\n")).collect();
    ["", "started 2026-03-03T09:00:00Z\n"].map(|started| {
        format!("polydle 1\nrules wordle\ngiven {answer}\n{started}{moves}result {result}\n")
    })
}

#[test]
fn a_typed_game_has_every_accepted_word_for_a_candidate() {
    let [typed, _] = typed_and_recorded("abase", "slate cease phase abase", "won");
    let moves = user().pipe(&["review", "-", "--json"], &typed).exits(0).json();
    assert_eq!(moves[1]["left"], json!([5]));
    assert_eq!(moves[2]["candidates"], json!([["abase", "ukase", "urase"]]));
    assert!(!moves[2]["reason"].as_str().unwrap().contains("only"));
}

#[test]
fn the_best_move_is_not_the_costliest() {
    for game in typed_and_recorded("pulse", "house nurse guise pulse", "won") {
        let summary =
            &user().pipe(&["review", "-", "--summary", "--json"], &game).exits(0).json()[0];
        assert!(summary["best_turn"].is_u64() && summary["costliest_turn"].is_u64());
        assert_ne!(summary["best_turn"], summary["costliest_turn"]);
    }
}

#[test]
fn risking_the_win_costs_skill() {
    for game in typed_and_recorded("night", "slate might fight light right tight", "lost") {
        let fifth = &user().pipe(&["review", "-", "--json"], &game).exits(0).json()[4];
        assert!(fifth["skill"].as_u64().unwrap() <= 50, "{fifth}");
        assert!(fifth["cost"].as_f64().unwrap() > 0.0, "{fifth}");
    }
}

#[test]
fn a_game_with_no_move_has_nothing_to_review() {
    let unplayed = &DORDLE[..DORDLE.find("1 slate").unwrap()];
    user().pipe(&["review", "-"], unplayed).exits(3).prints("no move to review").prints("1 slate");
    user().pipe(&["review", "-", "--html", "-"], unplayed).exits(3).omits("NaN");
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn candidates_agree_with_the_reference_figures() {
    let list = reference("wordle-2021.toml");
    let name =
        std::fs::read_to_string(&list).unwrap().parse::<toml::Table>().unwrap()["name"].clone();
    let replay = DORDLE.replace("given", &format!("words {}\ngiven", name.as_str().unwrap()));
    let moves = user().pipe(&["review", "-", "--json", "--words", &list], replay).exits(0).json();
    assert_eq!(moves[1]["candidates"], json!([["plant"], ["candy"]]));
}
