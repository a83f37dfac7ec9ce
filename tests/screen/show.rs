use serde_json::json;

use crate::screen::{DORDLE, user};
use crate::support::repository;

#[test]
fn a_pipe_gets_every_row_without_colour() {
    let run = user().run(&["show", "game.replay"]).exits(0).omits("\x1b").warns("not standard");
    run.prints(" s [L][A](T) e").prints("[C][A][N][D][Y]").prints("Ada won in 5 guesses!");
}

#[test]
fn steps_in_a_pipe_are_a_transcript() {
    user().run(&["show", "game.replay", "--step"]).exits(0).prints("Guess 5 of 7: CANDY\n  2 [C]");
}

#[test]
fn json_has_the_answers_and_the_moves() {
    let facts = user().run(&["show", "game.replay", "--json"]).exits(0).json().remove(0);
    assert_eq!(facts["verdict"], "valid");
    assert_eq!(facts["answers"], json!(["plant", "candy"]));
    assert_eq!(facts["moves"][0], json!({ "word": "slate", "colors": [".GGY.", "..Y.."] }));
    assert_eq!(facts["moves"][4]["colors"], json!([null, "GGGGG"]));
}

#[test]
fn one_paste_is_both_the_squares_and_the_proof() {
    let user = user();
    let run = user.run(&["show", "game.replay", "--share", "--sealed"]).exits(0).omits("plant");
    let paste = run.prints("Dordle 5/7\n4️⃣5️⃣\nScore: 9\npolydle-game-").stdout;
    user.pipe(&["show", "-"], paste).exits(0).prints("1 PLANT ✓4");
}

#[test]
fn an_unfinished_game_keeps_its_answers() {
    let unfinished = &DORDLE[..DORDLE.find("3 humid").unwrap()];
    for flags in [&[][..], &["--step"], &["--json"]] {
        let run = user().pipe(&[&["show", "-"], flags].concat(), unfinished);
        run.exits(3).omits("plant").omits("PLANT");
    }
}

#[test]
fn a_false_replay_is_not_drawn() {
    let run = user().pipe(&["show", "-"], DORDLE.replace("1 slate", "1 slate GGGG. ..Y.."));
    assert_eq!(run.exits(1).warns("SLATE gives .GGY.").stdout, "");
}

#[test]
fn todays_daily_needs_spoil() {
    let user = user();
    let run = |args: &[&str], input: &str| {
        let mut command = user.command(args);
        command.env("POLYDLE_NOW", "2026-12-25T09:00:00Z");
        crate::support::Run::of(command, input)
    };
    run(&["play", "wordle", "--daily", "--save", "friend.replay"], "slate\n:giveup\n").exits(0);
    run(&["show", "friend.replay"], "").exits(0).prints("The answer was");

    std::fs::remove_dir_all(user.home()).unwrap();
    for command in ["show", "review"] {
        for flags in [&[][..], &["--json"], &["--html", "page.html"]] {
            let refused = run(&[&[command, "friend.replay"], flags].concat(), "");
            assert_eq!(refused.exits(2).warns("--spoil").stdout, "");
        }
        run(&[command, "friend.replay", "--spoil"], "").exits(0).prints("The answer was");
    }
    assert!(!user.folder().join("page.html").exists());
    run(&["show", "friend.replay", "--share"], "").exits(0).prints("Wordle 2026-12-25 X/6");
}

#[test]
fn the_theme_comes_from_the_flag_or_the_settings() {
    let user = user();
    user.install("settings.toml", "theme = 'spoken'");
    user.run(&["show", "game.replay"]).exits(0).prints("Board 1: PLANT, solved on guess 4.");
    user.run(&["show", "game.replay", "--theme", "mono"]).exits(0).prints("[P][L][A][N][T]");
    user.run(&["show", "game.replay", "--theme", "mnoo"]).exits(2).warns("mono");
}

#[test]
fn a_theme_that_has_gone_from_the_settings_gives_way_in_every_command() {
    let user = user();
    user.install("settings.toml", "theme = 'gone'");
    for command in [&["show", "game.replay"][..], &["stats"], &["history"], &["assist", "dordle"]] {
        user.pipe(command, "").exits(0).warns("the `theme` setting gives way to classic");
    }
}

#[test]
fn a_broken_theme_is_reported_and_the_game_is_drawn() {
    let user = user();
    user.write("broken.lua", "return { gren = {} }");
    let run = user.run(&["show", "game.replay", "--theme", "broken.lua"]).exits(0);
    let run = run.prints("[P][L][A][N][T]").warns("did you mean \"green\"?");
    assert_eq!(run.stderr.matches("the default takes over").count(), 1);
}

#[test]
fn a_list_of_digraphs_is_drawn_a_tile_at_a_time() {
    let (file, list) = (repository("tests/vectors/valid.replay"), "tests/vectors/digraphs.toml");
    let text = std::fs::read_to_string(&file).unwrap();
    let line = text.lines().position(|line| line.starts_with("rules pair")).unwrap();
    let run = user().run(&["show", &format!("{file}:{line}"), "--words", &repository(list)]);
    run.exits(0).prints("[C ][A ][LL][E ]");
}

#[cfg(unix)]
#[test]
fn the_arrow_keys_step_through_a_game_in_place() {
    use crate::support::terminal::Terminal;

    let (user, args) = (user(), ["show", "game.replay", "--step", "--theme", "mono"]);
    let mut terminal = Terminal::with(&user, &args, (80, 24), &[]);
    let mut press = |key: &str, awaited: &str| {
        terminal.press(key).until(|screen| screen.contents().contains(awaited)).contents()
    };
    assert!(!press("", "Move 0 of 5").contains("[L]"));
    assert!(press("\x1b[C", "Move 1 of 5").contains("s [L][A](T) e"));
    assert!(press("\x1b[F", "Move 5 of 5").contains("[C][A][N][D][Y]"));
    let screen = press("\x1b[D", "Move 4 of 5");
    assert!(!screen.contains("[C][A][N][D][Y]") && screen.matches("Dordle").count() == 1);
    press("\x1b[C\x1b[C", "Ada won");
    assert!(terminal.ends().0.success());
}
