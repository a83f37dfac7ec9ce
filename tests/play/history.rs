//! `history` and `:history`.

use serde_json::json;

use crate::play::{DAILY, MONDAY, Player, TUESDAY, daily_answer};
use crate::support::User;

const FRIDAY: &str = "2026-03-06T09:00:00";

/// Monday's daily won, Tuesday's lost, Wednesday's won on Friday, and then a Dordle.
fn regular() -> User {
    let user = User::new();
    user.at(MONDAY, DAILY, &daily_answer("2026-03-02", 1));
    user.at(TUESDAY, DAILY, "aahed\n:giveup\n");
    user.at(FRIDAY, "play wordle --date 2026-03-04", &daily_answer("2026-03-04", 1));
    user.at("2026-03-06T10:00:00", "play dordle --answers plant,candy", "plant candy\n");
    user
}

#[test]
fn the_calendar_marks_each_day_and_leads_to_a_missed_one() {
    let user = regular();
    let week = "  2✓   3✗   4+   5   [6]   7    8\n";
    (user.at(FRIDAY, "history", "").exits(0).prints("March 2026").prints(week))
        .prints("polydle play wordle --date 2026-03-05")
        .prints("2  2026-03-03  Wordle daily  lost, score");
    user.at(FRIDAY, "play wordle", ":history\n").prints(week).prints(": :daily 2026-03-05");
    user.at(FRIDAY, "play dordle", ":history\n").prints(":rules wordle, then :daily 2026-03-05");
    user.at(FRIDAY, "play wordle --theme spoken", ":history\n").prints("Not played: 1, 5, 6.");
}

#[test]
fn any_game_is_found_by_its_number() {
    let user = regular();
    user.at(FRIDAY, "show game:2", "").exits(0).prints("daily 2026-03-03").prints("1 of 6 guesses");
    user.at(FRIDAY, "show game:5", "").exits(2).warns("no game 5 in your history, which has 4");
    (user.at(FRIDAY, "play", ":history 4\n:history 0\n").prints("Game 4: Dordle").prints("CANDY"))
        .prints("There is no game 0");
}

#[test]
fn a_ruleset_and_a_month_narrow_the_list() {
    let user = regular();
    let dordle = json!({"game": 4, "rules": "dordle", "words": "en5", "date": "2026-03-06", "daily": null,
        "elsewhere": false, "won": true, "guesses": 2, "score": 3});
    assert_eq!(user.at(FRIDAY, "history dordle --json", "").json(), [dordle]);
    assert_eq!(user.at(FRIDAY, "history --month 2026-03 --json", "").json().len(), 4);
    user.at(FRIDAY, "history --month 2026-02", "").prints("No finished games in February 2026");
    user.at(FRIDAY, "history --month 2026-13", "").exits(2).warns("write it like 2026-12");
    user.at(FRIDAY, "play", ":history wordle 2026-03\n").prints("Wordle daily").omits("Dordle");
    User::new().run(&["history"]).exits(0).prints("No finished games yet");
}
