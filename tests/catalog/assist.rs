//! `assist`, on a list small enough to check by eye.

use crate::catalog::TINY;
use crate::support::{Run, User, reference};

fn assist(rules: &str, typed: &str) -> Run {
    let user = User::new();
    user.write("tiny.toml", TINY);
    user.pipe(&["assist", rules, "--words", "tiny.toml"], typed).exits(0)
}

/// What was said about the last position.
fn last_report(run: &Run) -> &str {
    &run.stdout[run.stdout.rfind("Board 1").unwrap()..]
}

#[test]
fn colours_in_any_spelling_and_on_any_lines_give_the_same_advice() {
    let plain = assist("dordle", "slate .GGY. ..Y..\n")
        .prints("Board 1: 1 candidate: PLANT")
        .prints("Board 2: 1 candidate: CANDY");
    for typed in [
        "SLATE bggyb BBYBB",
        "slate xggyx XXYXX",
        "slate -ggy- __y__",
        "1 slate 02210 00100",
        "slate\n02210 00100",
        "> `1) slate .GGY. ..Y..` (edited)",
        "slate ⬛🟩🟩🟨⬛ ⬜\u{fe0f}⬜🟦⬜⬜",
        "\u{feff}1. slate .GGY. ..Y.. 4.2s\r\n",
        "slate\n.GGY.\n:black_large_square:.Y..\n",
        "crony ..... .....\n:undo\nslate .GGY. ..Y..",
        "slate ....G ..Y..\n:fix 1 1 .GGY.",
        "crony ..... .....\n:new\nslate .GGY. ..Y..",
    ] {
        assert_eq!(last_report(&assist("dordle", typed)), last_report(&plain), "{typed}");
    }
}

#[test]
fn digits_are_a_guess_and_then_its_colours() {
    let user = User::new();
    user.write("digits.toml", "name = 'digits'\nanswers = '10211 13145 34567'");
    for typed in ["10211 20010", "10211\n20010", "1 10211 20010"] {
        let run = user.pipe(&["assist", "wordle", "--words", "digits.toml"], typed);
        run.exits(0).prints("1 candidate: 13145");
    }
}

#[test]
fn a_solved_board_is_left_out_or_dashed() {
    for last in ["candy GGGGG", "candy - GGGGG", "candy — GGGGG"] {
        assist("dordle", &format!("plant GGGGG ..YY.\n{last}\n")).prints("Solved in 2 guesses");
    }
    assist("dordle", "plant GGGGG ..YY.\ncandy GGGGG -\n")
        .prints("Board 1 is solved")
        .omits("Solved in");
}

#[test]
fn a_contradiction_is_named_and_not_taken() {
    assist("dordle", "slate .GGY. ..Y..\ncrony ..G.. G..YG\nplant GGGGG ..YY.\ncandy GGGGG\n")
        .prints("on board 1: guess 1 (SLATE .GGY.) says the 3rd tile is A, but guess 2 (CRONY ..G..) says the 3rd tile is O")
        .prints("Solved in 3 guesses");
}

#[test]
fn a_word_that_is_no_listed_answer_is_a_candidate() {
    assist("wordle", "slate G...G\n").prints("1 candidate: SCORE");
    let run = assist("dordle", "slate GGGG. ..Y..\n").prints("Board 1: no accepted word fits");
    assert!(last_report(&run).contains("CANDY is the only answer that fits board 2"), "{run:?}");
}

#[test]
fn a_guess_that_the_list_lacks_is_taken_when_insisted_on() {
    assist("wordle", "zesty ....G\nzesty! ....G\n")
        .prints("type it as zesty!")
        .prints("3 candidates: CANDY CRONY BOBBY");
}

#[test]
fn a_game_is_reviewed_from_its_colours_even_with_a_guess_that_the_list_lacks() {
    let typed =
        ":review\nzesty! ...Y. ....G\nplant GGGGG\n:review\n..YY.\ncandy GGGGG\n:review score\n";
    assist("dordle", typed)
        .prints("nothing to review yet")
        .prints("Type the colours of PLANT on board 2 first")
        .prints(" 1  ZESTY")
        .prints("for the lowest score")
        .prints("The engine wins this puzzle");
}

#[test]
fn offers_are_familiar_and_one_could_be_the_answer() {
    let run = User::new().pipe(&["assist", "wordle"], "slate ..G.Y\n").exits(0);
    let offers = run.stdout.split("For guess 2 of 6:").nth(1).unwrap();
    assert!(offers.contains("may be the answer"), "{offers}");
    let mut advised = offers.lines().filter(|line| !line.contains("the engine's own"));
    assert!(advised.all(|line| !["AMBRY", "BARDY", "BARRY"].iter().any(|it| line.starts_with(it))));
}

#[test]
fn a_sequence_asks_for_the_earlier_rows_of_a_board_that_opens() {
    assist("octordle-sequence", "slate .GGY.\nplant GGGGG\n..Y.. ..YY.\n")
        .prints("SLATE on board 2")
        .prints("Board 2: 1 candidate: CANDY")
        .omits("Board 3");
}

#[test]
fn slips_are_explained() {
    assist("wordle", ":undo\n..Y..\nslat .....\nslate ....\nslate ..Z..\nslate ..... .....\n:unod\n:board 2\n\u{1b}[2J")
        .prints("nothing to undo")
        .prints("Type the guess first")
        .prints("Too short")
        .prints("has 4 colours")
        .prints("\"..Z..\" is not a board's colours")
        .prints("room for only 1")
        .prints("Did you mean :undo?")
        .prints("no board 2")
        .omits("\u{1b}");
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn the_reference_position_has_its_known_candidates() {
    // The figures count answers alone, so the list must accept no other word.
    let text = std::fs::read_to_string(reference("wordle-2021.toml")).unwrap();
    let list = polydle::WordList::from_toml(&polydle::Source::new("reference", text)).unwrap();
    let answers: Vec<_> = list.answers().iter().map(|&word| list.text(word)).collect();
    let user = User::new();
    user.write("answers.toml", format!("name = 'answers'\nanswers = '{}'", answers.join(" ")));
    let args = ["assist", "dordle", "--boards", "3", "--words", "answers.toml"];
    user.pipe(&args, "slate .GGY. ..Y.. ...Y.\ncrony ...G. G..YG .....\nplant GGGGG ..YY. ....Y\n")
        .prints("Board 1: 1 candidate: PLANT")
        .prints("Board 2: 1 candidate: CANDY")
        .prints("Board 3: 10 candidates")
        .prints("Board 3: 3 candidates");
}

#[test]
fn weights_decide_the_advice_and_its_chances() {
    let user = User::new();
    user.write("hats.toml", "name = 'hats'\nanswers = 'bat cat hat mat'\nallowed = 'bch zat'");
    user.write("counts.csv", "word,count\nbat,2\ncat,5\nhat,90\nmat,3\n");
    let assist = ["assist", "wordle", "--words", "hats.toml", "--weights", "counts.csv"];
    user.pipe(&assist, "zat .GG\n")
        .exits(0)
        .prints("4 candidates: HAT CAT MAT BAT")
        .prints("For guess 2 of 6:\nHAT may be the answer (90%)")
        .omits("1 in 4");
}

#[test]
fn an_answer_of_another_site_is_a_candidate_after_the_likelier() {
    let run = User::new().pipe(&["assist", "wordle"], "slate Y.G.G\ncease ..GGG\n").exits(0);
    run.prints("candidates: PHASE ABASE").prints("PHASE may be the answer (8").omits("only answer");
}
