//! The ways in which a daily could be given away before it is played.

use crate::play::{DAILY, MONDAY, Player, TUESDAY, daily_answer};
use crate::support::User;

/// The replay of someone who gave up on Monday.
fn friends_game(command: &str) -> String {
    let friend = User::new();
    friend.at(MONDAY, &format!("{command} --player Bob"), "salsa\n:giveup\n").exits(0);
    friend.replay()
}

#[test]
fn the_error_of_a_damaged_daily_does_not_give_it_away() {
    let (user, game) = (User::new(), friends_game(DAILY));
    let answer = daily_answer("2026-03-02", 1);
    let answer = answer.trim();
    user.write("bad.replay", game.replace(&format!("answers {answer}"), "answers aahed"));
    user.write("torn.replay", game.replace("answers", "anwsers"));
    user.write("joined.replay", game.replace("Z\n", "Z ").replace("s\nanswers", "s answers"));
    for command in
        ["show", "show --share", "review", "play --against", "league", "verify", "verify --json"]
    {
        for file in ["bad.replay", "torn.replay", "joined.replay"] {
            let run = user.at(MONDAY, &format!("{command} {file}"), "").exits(1);
            run.omits(answer).omits(&answer.to_uppercase());
        }
    }
    user.at(MONDAY, "rescore torn.replay", "").warns("could spoil").omits(answer);
    user.at(MONDAY, "league -", &game.replace("score=7", "score=1"))
        .prints("the score is 7, not 1");
    user.at(MONDAY, "league -", &game.replace("started", "player")).prints("already has a player");
    user.at(MONDAY, "show bad.replay --spoil", "").warns(&answer.to_uppercase());
    user.at(MONDAY, "verify bad.replay --spoil", "").warns(&answer.to_uppercase());
    user.at(TUESDAY, "show bad.replay", "").warns(&answer.to_uppercase());
}

#[test]
fn a_daily_on_another_list_is_hidden_too() {
    let (user, spanish) = (User::new(), format!("{DAILY} --words es5"));
    user.write("bob.replay", friends_game(&spanish));
    user.at(MONDAY, DAILY, "aahed\n:giveup\n");
    user.at(MONDAY, "show bob.replay", "").exits(2).warns("--spoil");
    user.at(MONDAY, &format!("{spanish} --bot first"), "").exits(2).warns("the same --words");
    user.at(MONDAY, "play --against bob.replay", "salsa\n:giveup\n").prints("daily 2026-03-02");
    user.at(MONDAY, "show bob.replay", "").exits(0);
}

#[test]
fn a_weekly_puzzle_is_hidden_all_week() {
    let (user, weekly) = (User::new(), format!("{DAILY} --daily-script weekly"));
    user.write("bob.replay", friends_game(&weekly));
    user.at(TUESDAY, "show bob.replay", "").exits(2).warns("--spoil");
    user.at(TUESDAY, &format!("{weekly} --bot first"), "").warns("the same --daily-script");
    user.at("2026-03-10T09:00:00", "show bob.replay", "").exits(0);
}

#[test]
fn a_ruleset_that_borrows_a_name_cannot_preview_its_daily() {
    let user = User::new();
    user.write("easy.toml", "name = 'wordle'\nwords = 'en5'\nboards = 1\nguesses = 20");
    user.at(MONDAY, "play easy.toml --daily", "").exits(2).warns("the standard rules");
    user.at(MONDAY, DAILY, "aahed\n:giveup\n");
    user.at(MONDAY, "play easy.toml --daily", "").exits(0);
}

#[test]
fn a_friends_scripted_daily_can_be_raced_and_is_not_written_over() {
    let user = User::new();
    let script =
        user.write("own.lua", "return { daily = function(day) return 's', day.number end }");
    let game = friends_game(&format!("{DAILY} --daily-script {}", script.display()));
    user.write("bob.replay", &game);
    let race = "play --against bob.replay --daily-script own.lua";
    user.at(MONDAY, race, "aahed\n").exits(0).prints("Bob");
    user.at(MONDAY, &format!("{race} --save bob.replay"), "aahed\n").exits(2);
    assert_eq!(user.read("bob.replay"), game);
}

#[test]
fn a_daily_on_a_list_of_ones_own_is_hidden_from_those_who_play_on_it() {
    let (user, own) = (User::new(), format!("{DAILY} --words own"));
    let list = "name = 'own'\nanswers = 'candy crony plant'\nallowed = 'salsa'";
    let path = user.install("words/lists/own.toml", list);
    user.write("bob.replay", friends_game(&format!("{DAILY} --words {}", path.display())));
    user.at(MONDAY, "show bob.replay", "").exits(0);
    user.at("2026-03-01T09:00:00", &own, "salsa\n:giveup\n");
    user.at(MONDAY, "show bob.replay", "").exits(2).warns("--spoil");
}

#[test]
fn the_league_in_the_settings_is_guarded_whatever_else_is_wrong_there() {
    let user = User::new();
    user.install("settings.toml", "league = 'office'\nthme = 'light'\n");
    let game = friends_game(&format!("{DAILY} --league office"));
    let bare: Vec<_> = game.lines().filter(|line| !line.starts_with("daily ")).collect();
    user.write("bob.replay", bare.join("\n"));
    user.at(MONDAY, "show bob.replay", "").exits(2).warns("--spoil");
}
