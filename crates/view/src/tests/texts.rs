use std::time::Duration;

use super::*;
use polydle_core::game::Difficulty;
use polydle_core::replay::{Header, Record};

fn share(theme: &str, game: Game) -> String {
    let record = Record::new(game, Header::default());
    painter_at(theme, Depth::None).share(Title::of(&record), &record)
}

#[test]
fn one_board_is_shared_as_a_grid() {
    let won = game("wordle", "plant", "slate plant");
    assert_eq!(share("classic", won.clone()), "Wordle 2/6\n\n⬛🟩🟩🟨⬛\n🟩🟩🟩🟩🟩");

    let rules = Rules { difficulty: Difficulty::Hard, ..won.rules().clone() };
    let mut lost = played(rules, Arc::clone(won.list()), "plant", "humid");
    lost.give_up().unwrap();
    assert_eq!(share("classic", lost), "Wordle X/6*\n\n⬛⬛⬛⬛⬛");
}

#[test]
fn several_boards_are_shared_as_pairs_of_turns() {
    let guesses = "plant slate crony humid about badge fjord waltz candy ocean thumb river ghost";
    let expected = "Octordle X/13\n1️⃣9️⃣\n🔟🕚\n🕛🕐\n🟥🟥\nScore: 84";
    assert_eq!(share("classic", game("octordle", EIGHT, guesses)), expected);
}

#[test]
fn a_long_game_is_shared_in_digits() {
    let list = setup("wordle").1;
    let mut game = played(Rules::new("long".parse().unwrap(), 2, 21), list, "plant candy", "plant");
    game.give_up().unwrap();
    assert_eq!(share("classic", game), "Long X/21\n0️⃣1️⃣ 🟥🟥\nScore: 23");
}

#[test]
fn a_pipe_gets_a_plain_transcript() {
    let view = game("dordle", "plant candy", "slate plant crony").view();
    let painter = painter_at("classic", Depth::None);
    let turn = |turn| painter.transcript(&view, turn, 80);
    assert_eq!(turn(0), ["Guess 1 of 7: SLATE", "  1  s [L][A](T) e    2  s  l (A) t  e"]);
    assert_eq!(turn(2), ["Guess 3 of 7: CRONY", "  2 [C] r  o (N)[Y]"]);
}

#[test]
fn a_transcript_shows_a_board_when_its_turn_comes() {
    let view = game("octordle-sequence", EIGHT, "slate plant").view();
    let turn = |turn| painter_at("mono", Depth::None).transcript(&view, turn, 80);
    assert_eq!(turn(0)[1..], ["  1  s [L][A](T) e"]);
    assert_eq!(turn(1)[2..], ["Board 2 opens:", "   s  l (A) t  e", "   p  l (A)(N) t"]);
}

#[test]
fn digits_need_no_case_to_be_read_without_colour() {
    let view = game("primel", "10007", "70001").view();
    assert_eq!(painter_at("mono", Depth::None).board(&view, 0, 8)[1], "?000?");
}

#[test]
fn spoken_is_sentences_even_in_a_pipe() {
    let view = game("dordle", "plant candy", "slate candy").view();
    let painter = painter_at("spoken", Depth::None);
    assert_eq!(
        painter.transcript(&view, 0, 80)[1..],
        [
            "Board 1: L 2 green, A 3 green, T 4 yellow, the rest gray.",
            "Board 2: A 3 yellow, the rest gray."
        ]
    );
    assert_eq!(
        painter.frame(&Frame::of(&view), Size { columns: 80, rows: 22 })[1..3],
        [
            "Board 1: blank, L, A, blank, blank. Elsewhere: N, T.",
            "Board 2: CANDY, solved on guess 2."
        ]
    );
}

#[test]
fn spoken_frames_tell_what_drawn_ones_do() {
    let (painter, size) = (painter_at("spoken", Depth::None), Size { columns: 80, rows: 22 });
    let view = game("wordle", "speed", "these").view();
    assert_eq!(
        painter.frame(&Frame::of(&view), size)[1],
        "blank, blank, E, blank, blank. Elsewhere: E, S."
    );
    let view = game("wordle", "speed", "these speed").view();
    let over = Frame { is_over: true, ..Frame::of(&view) };
    assert_eq!(painter.frame(&over, size)[0], "Wordle. 2 of 6 guesses.");
}

#[test]
fn the_result_has_every_answer_with_its_turn() {
    let mut game = Record::new(game("dordle", "plant candy", "slate candy"), Header::default());
    let painter = painter_at("mono", Depth::None);
    let result = |record: &Record| painter.result(record, 80);
    assert!(!result(&game).concat().contains("PLANT"));
    game.give_up(Some(Duration::from_secs(187).into())).unwrap();
    assert_eq!(
        result(&game),
        [
            "You gave up after 2 guesses, with 1 of 2 boards solved.  Score 10 · Time 3:07",
            "1 PLANT ✗    2 CANDY ✓2"
        ]
    );
}

#[test]
fn the_lower_score_wins_a_challenge() {
    let played = |guesses| Record::new(game("wordle", "plant", guesses), Header::default());
    let (mine, theirs) = (played("slate plant"), played("plant"));
    let lines = painter_at("mono", Depth::None).versus(&[("You", &mine), ("Z\x1b", &theirs)]);
    assert_eq!(lines, ["You won in 2 guesses · Score 2", "Z␛  won in 1 guess · Score 1 · Winner"]);
}
