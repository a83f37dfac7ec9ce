//! Known values on the original game's lists.

use polydle::Solver;

use crate::engine::{dealt, given, read_list, rules};
use crate::support::{User, reference};

const LIST: &str = "wordle-2021.toml";

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn openings_measure_as_published() {
    let (user, list) = (User::new(), reference(LIST));
    let figures = |more: &[&str]| {
        let run = user.run(&[&["openers", "--words", &list, "--top", "1"], more].concat()).exits(0);
        run.stdout.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(figures(&[]), "SOARE 5.886 127 183 62.301");
    assert_eq!(figures(&["roate"]), "ROATE 5.883 126 195 60.425");
    assert_eq!(figures(&["slate", "crony"]), "SLATE CRONY 9.402 980 23 5.068");
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn candidates_are_as_published() {
    let list = read_list(&reference(LIST));
    assert_eq!(list.fingerprint().to_string(), "f8cd096312d56c16");
    let solver = Solver::new(list.clone());
    let left = |game: polydle::Game| -> Vec<_> {
        solver.candidates(&game.view()).iter().map(|set| set.len()).collect()
    };
    assert_eq!(left(given(rules(3, 8), &list, "plant candy timid", "slate crony")), [1, 1, 10]);
    assert_eq!(
        left(given(rules(3, 8), &list, "plant candy timid", "slate crony plant")),
        [1, 1, 3]
    );

    let mut absurdle = rules(1, 99);
    absurdle.adversary = true;
    let mut game = dealt(&absurdle, &list, 0);
    game.guess("terns").unwrap();
    assert_eq!(game.colors(1, 0).unwrap().to_string(), ".....");
    assert_eq!(left(game), [256]);
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn the_engine_plays_one_board_optimally() {
    let (user, list) = (User::new(), reference(LIST));
    for (flags, optimum) in [(&[][..], 7920), (&["--hard"], 8122)] {
        let arena = ["arena", "best", "--rules", "wordle", "--words", &list, "--all", "--json"];
        let result = &user.run(&[&arena[..], flags].concat()).exits(0).json()[0];
        assert_eq!((&result["total_guesses"], &result["wins"]), (&optimum.into(), &2315.into()));
    }
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn the_engine_keeps_the_sure_win_of_hard_mode() {
    let (user, list) = (User::new(), reference("wordle-2023.toml"));
    let hard = ["--words", &list, "--hard"];
    let advice = user.pipe(&[&["assist", "wordle"], &hard[..]].concat(), "").exits(0);
    advice.omits("RAILE").omits("SOARE").omits("CARET");
    let arena = ["arena", "best", "--rules", "wordle", "--all", "--json"];
    let result = &user.run(&[&arena[..], &hard].concat()).exits(0).json()[0];
    assert_eq!((&result["total_guesses"], &result["wins"]), (&11627.into(), &3158.into()));
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn the_engine_loses_no_game_when_every_word_is_an_answer() {
    let (user, list) = (User::new(), read_list(&reference(LIST)));
    let words: Vec<_> = list.accepted().map(|word| list.text(word)).collect();
    user.write("all.toml", format!("name = 'all'\nanswers = {words:?}"));
    let arena = ["arena", "best", "--rules", "wordle", "--words", "all.toml", "--all", "--json"];
    assert_eq!(user.run(&arena).exits(0).json()[0]["wins"], 12972);
}
