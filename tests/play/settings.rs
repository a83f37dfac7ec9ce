//! Settings, at the prompt and in their file.

use crate::play::{DORDLE, Player};
use crate::support::User;

#[test]
fn settings_last_and_comments_stay() {
    let user = User::new();
    let file = user.install("settings.toml", "\u{feff}# Mine\r\nrules = 'dordle' # for now\r\n");
    user.pipe(&["play"], ":set rules wordle\n:set hard on\n:set mode daily\n:set player = Zoë B\n")
        .prints("Dordle")
        .prints("Set hard to on.");
    let expected =
        "# Mine\nrules = \"wordle\" # for now\nhard = true\nmode = \"daily\"\nplayer = \"Zoë B\"\n";
    assert_eq!(user.read(file), expected.replace('\n', "\r\n"));

    user.pipe(&[], "aahed\n").exits(0);
    for line in
        ["rules wordle boards=1 guesses=6 difficulty=hard\n", "\ndaily ", "\nplayer Zoë B\n"]
    {
        assert!(user.replay().contains(line), "{line}");
    }
}

#[test]
fn hard_mode_cannot_change_in_the_middle_of_a_game() {
    let user = User::new();
    user.pipe(DORDLE, "slate\n:set hard on\nhumid\n")
        .prints("from the next game")
        .prints("Guess 2");
}

#[test]
fn a_value_that_does_not_work_is_not_stored() {
    let user = User::new();
    user.write("broken.lua", "return {");
    let input = ":set thme x\n:theme lihgt\n:theme broken.lua\n:set rules x\n:set league a b\n";
    user.pipe(&["play"], input).exits(0).prints("`theme`?").prints("`light`?").omits("Set ");
    assert!(!user.home().join("settings.toml").exists());
}

#[test]
fn a_damaged_file_is_reported_and_left_alone() {
    let user = User::new();
    let damaged = "rules = “wordle”\n";
    let file = user.install("settings.toml", damaged);
    user.pipe(&["play"], ":set hard on\naahed\n")
        .exits(0)
        .warns("settings.toml:1")
        .warns("lasts only until you leave")
        .prints("Guess 1 of 13");
    assert_eq!(user.read(file), damaged);
}

#[test]
fn a_theme_or_ruleset_that_has_gone_locks_nobody_out() {
    let user = User::new();
    user.install("settings.toml", "rules = 'gone'\ntheme = 'gone'\n");
    user.run(&["play"])
        .exits(0)
        .warns("`rules` setting")
        .warns("`theme` setting")
        .prints("Octordle");
}

#[test]
fn a_theme_that_fails_is_reported_once() {
    let user = User::new();
    user.write("bad.lua", "return { style = 'marks', message = function() error('oops') end }");
    let run = user.pipe(&[DORDLE, &["--theme", "bad.lua"]].concat(), "xxxxx\nplant candy\n");
    let run = run.exits(0).prints("You won").warns("oops");
    assert_eq!(run.stderr.matches("the theme failed").count(), 1);
}

#[test]
fn a_change_of_difficulty_does_not_lose_the_game_under_way() {
    let user = User::new();
    user.pipe(&["play", "wordle"], "aahed\n:set hard on\n");
    user.run(&["play", "wordle", "--hard"]).omits("Resumed").prints("in normal mode is kept");
    user.pipe(&["play", "wordle"], ":giveup\n\n")
        .prints("stays in normal mode")
        .prints("Resumed")
        .prints("Wordle · hard");
    user.pipe(&["play", "dordle", "--ultra"], ":set hard on\n").omits("Dordle · hard");
}
