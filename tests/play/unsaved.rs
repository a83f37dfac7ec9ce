//! Games that the home refuses go on in memory.

use std::fs;

use crate::play::{DAILY, MONDAY, Player, daily_answer, word_in};
use crate::support::User;

fn homeless_user() -> User {
    let user = User::new();
    fs::write(user.home(), "not a folder").unwrap();
    user
}

#[test]
fn a_game_that_is_left_unsaved_goes_on_where_it_stopped() {
    let input = "aahed\n:rules dordle\naargh\n:rules wordle\naargh\n:rules wordle\n";
    let user = homeless_user();
    let run = user.pipe(&["play", "wordle"], input).exits(2).prints("kept only until you leave");
    let run = run.prints("Guess 2 of 6: AARGH").prints("You are playing that game now");
    let games = user.pipe(&["verify", "--json", "-"], &run.stderr).json();
    assert_eq!(games.iter().map(|game| &game["guesses"]).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_daily_that_is_finished_unsaved_is_not_dealt_again() {
    let input = format!("{}\n:share\n:history\n", daily_answer("2026-03-02", 1));
    let run = homeless_user().at(MONDAY, DAILY, &input).exits(2).prints("daily 2026-03-02 #2");
    run.prints("Wordle 2026-03-02 1/6").prints("won in 1, score");
}

#[test]
fn a_daily_whose_file_is_read_only_goes_on() {
    let user = User::new();
    user.at(MONDAY, DAILY, "aahed\n");
    let (before, file) = (user.replay(), &user.files()[0]);
    let mut permissions = fs::metadata(file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();

    let input = format!("aargh\n:random\n:daily\n{}\n", daily_answer("2026-03-02", 1));
    let run = user.at(MONDAY, DAILY, &input).exits(2).warns("not being saved");
    let run = run.prints("You won in 3").prints("daily 2026-03-02 #2");
    user.run(&["verify", &word_in(&run.stderr, "polydle-game-")]).exits(0).prints("won in 3");
    assert_eq!(user.replay(), before);
}

#[test]
fn a_game_that_is_not_to_be_kept_is_not_said_to_be() {
    let run = User::new().pipe(&["play", "wordle", "--no-save"], "aahed\n:rules dordle\n");
    run.exits(0).prints("The game that you left is not kept");
}

#[cfg(unix)]
#[test]
fn a_limit_of_nothing_on_files_kills_nothing_and_leaves_nothing() {
    let user = User::new();
    let mut command = user.program("sh");
    command.args(["-c", r#"ulimit -f 0; exec "$0" play wordle"#, crate::support::PROGRAM]);
    crate::support::Run::of(command, "aahed\n").exits(2).warns("too large").warns("polydle-game-");
    let left = walkdir::WalkDir::new(user.home()).into_iter().flatten();
    let files: Vec<_> = left.filter(|entry| entry.file_type().is_file()).collect();
    assert!(files.is_empty(), "{files:?}");
}
