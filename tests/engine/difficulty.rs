//! What hard and ultra refuse, and in what words.

use polydle::Difficulty::{self, Hard, Ultra};

use crate::engine::{given, rules, shipped_list};

fn refusal(difficulty: Difficulty, answers: &str, guesses: &str, next: &str) -> Option<String> {
    let mut rules = rules(answers.split(' ').count(), 9);
    rules.difficulty = difficulty;
    let mut game = given(rules, &shipped_list("en5"), answers, guesses);
    game.guess(next).err().map(|refusal| refusal.to_string())
}

#[test]
fn refusals_read_as_players_know_them() {
    for (difficulty, answer, guess, next, expected) in [
        (Hard, "candy", "table", "crane", "2nd letter must be A"),
        (Hard, "cynic", "cecum", "candy", "Guess must contain two Cs"),
        (Hard, "plant", "tough", "crane", "Guess must contain T"),
        (Ultra, "candy", "slate", "brain", "3rd letter can't be A"),
        (Ultra, "plant", "slate", "slant", "Guess can't contain S"),
        (Ultra, "ocean", "speed", "where", "Guess can't contain more than one E"),
    ] {
        assert_eq!(refusal(difficulty, answer, guess, next).as_deref(), Some(expected));
    }
}

#[test]
fn hard_allows_grays_unmoved_yellows_and_repeats() {
    assert_eq!(refusal(Hard, "candy", "slate", "slate"), None);
    assert!(refusal(Ultra, "candy", "slate", "slate").is_some());
}

#[test]
fn one_open_board_is_enough_and_the_nearest_is_named() {
    assert_eq!(refusal(Hard, "plant candy", "slate", "madam"), None);
    let refused = refusal(Hard, "plant candy", "slate", "crony");
    assert_eq!(refused.as_deref(), Some("Guess must contain A (board 2 is the nearest)"));
}
