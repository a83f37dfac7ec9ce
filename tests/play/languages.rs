//! The `words` setting, and dailies on two lists.

use serde_json::json;

use crate::play::{DAILY, MONDAY, Player, TUESDAY, daily_answer};
use crate::support::User;

#[test]
fn the_setting_stands_in_for_the_usual_list_alone() {
    let user = User::new();
    user.pipe(&["play", "wordle"], ":set words es6\n").prints("es6").omits("Set words");
    user.pipe(&["play", "wordle"], ":set words es5\n:rules dordle\n:rules primel\n")
        .prints("Wordle (es5)")
        .prints("Dordle (es5)")
        .omits("Primel (");
    user.pipe(&["play", "wordle", "--daily"], "").prints("Wordle (es5) · daily");
    user.pipe(&["play", "wordle", "--words", "en5"], "").omits("es5");
    user.run(&["play", "wordle", "--bot", "first", "--seed", "a"]).omits("es5");
    user.pipe(&["assist", "wordle"], "").prints("on es5");
    let back = user.pipe(&["play", "wordle"], ":set words none\n:words\n").prints("en5");
    back.exits(0);

    user.install("settings.toml", "words = 'gone'");
    user.pipe(&["play", "wordle"], ":words\n").exits(0).warns("`words` setting").prints("en5");
}

#[test]
fn each_list_has_its_own_streak_and_calendar() {
    let user = User::new();
    user.at(MONDAY, "play wordle --daily --words es5", "abaco\n:giveup\n").exits(0);
    user.at(MONDAY, DAILY, &daily_answer("2026-03-02", 1));
    user.at(TUESDAY, DAILY, &daily_answer("2026-03-03", 1));
    let rows = user.at(TUESDAY, "stats --json", "").json();
    let rows = Vec::from_iter(rows.iter().map(|it| json!([it["words"], it["mode"], it["days"]])));
    assert_eq!(rows, [json!(["en5", "daily", 2]), json!(["es5", "daily", 0])]);

    user.at(TUESDAY, "history wordle", "").prints("Wordle dailies").prints("2✓").omits("2✗");
    user.at(TUESDAY, "history wordle --words es5", "")
        .prints("Wordle (es5) dailies")
        .prints("2✗")
        .prints("polydle play wordle --words es5 --date 2026-03-01");
    user.at(TUESDAY, "history wordle --words en6", "")
        .prints("polydle play wordle --words en6 --date 2026-03-02")
        .prints("No finished games of wordle on en6");
    user.at(TUESDAY, "play wordle", ":history en6\n").prints("Wordle (en6) dailies");
    user.install("settings.toml", "words = 'es5'");
    user.at(TUESDAY, "play wordle", ":history wordle en5\n").prints(":set words en5, then :daily");
}
