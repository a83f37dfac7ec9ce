//! `:retry`.

use crate::play::{DORDLE, Player};
use crate::support::User;

const GAME: &str = "slate crony humid plant candy\n";

#[test]
fn practice_starts_at_the_guess_asked_for_and_leaves_no_trace() {
    let user = User::new();
    let run = user.pipe(DORDLE, format!("{GAME}:review\n:retry 3\nplant candy\n:share\n")).exits(0);
    let run = run.prints("Type :retry 3").prints("Practice: play on from guess 3");
    run.prints("won in 4 guesses").prints("no result to share");
    assert!(user.replay().contains("result won guesses=5"));
    assert_eq!(user.run(&["stats", "--json"]).json()[0]["played"], 1);
}

#[test]
fn with_no_number_it_is_the_costliest_guess_of_the_real_game_each_time() {
    let typed = format!("{GAME}:retry\nplant candy\n:retry 5\ncandy\n:retry 9\n:retry x\n");
    let run =
        User::new().pipe(DORDLE, typed).exits(0).prints("from guess 3").prints("from guess 5");
    run.prints("guesses to try again are 1 to 5").prints("`x` is not the number of a guess");
}

#[test]
fn with_no_number_it_is_the_guess_that_the_review_named() {
    let user = User::new();
    // By guesses the costliest is the fourth.
    let typed = "mound plant sandy candy\n:review score\n:retry\n";
    user.pipe(DORDLE, typed).exits(0).prints("Type :retry 2").prints("from guess 2");
}

#[test]
fn a_game_under_way_cannot_be_practised() {
    User::new()
        .pipe(DORDLE, "slate\n:retry 1\n")
        .prints("Finish this game first")
        .omits("Practice");
}
