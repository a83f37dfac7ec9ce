use serde_json::json;

use crate::support::reference;
use crate::{DORDLE, user};

#[test]
fn the_table_has_candidates_marks_and_remarks() {
    let run = user().run(&["review", "game.replay"]).exits(0).omits("\x1b");
    let run = run.prints("Guess   Skill  Luck  Engine").prints("1: PLANT   2: CANDY");
    run.prints("boards 1 and 2 were certain; this cannot be the answer on any board");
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
    run.prints("is not on the answer list").prints("The answer was TARSE.");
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
