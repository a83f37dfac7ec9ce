//! `verify` as a program, and the ways in which any command is given replays.

use serde_json::json;

use crate::replays::fixtures::{GAME, TINY, changed, first_lines, user};
use crate::support::{Run, User};

fn places(run: Run) -> Vec<String> {
    let place = |it: &serde_json::Value| format!("{}:{}", it["file"].as_str().unwrap(), it["line"]);
    run.json().iter().map(|it| place(it).replace('\\', "/")).collect()
}

#[test]
fn verifying_a_valid_replay_prints_no_word_of_the_game() {
    for flags in [&["verify", "-"][..], &["verify", "-", "--json"]] {
        let run = user().pipe(flags, GAME).exits(0).prints("valid").prints("Zoë B.");
        let output = (run.stdout + &run.stderr).to_lowercase();
        assert!(!["slate", "candy", "those"].iter().any(|word| output.contains(word)), "{output}");
    }
}

#[test]
fn an_error_shows_the_file_the_line_and_the_truth() {
    let user = user();
    user.write("chat.txt", format!("{}{GAME}", changed("Y..YG", "Y..GG")));
    (user.run(&["verify", "chat.txt"]).exits(1))
        .warns("board 2: SLATE gives Y..YG, not Y..GG")
        .warns("chat.txt:7:15")
        .warns("7 | 1 slate ..Y.. Y..GG 4.0s\n  |               ^^^^^\n")
        .prints("chat.txt:1: invalid at line 7")
        .prints("chat.txt:14: valid: dordle, by Zoë B., won in 3, score 5, 1 hint")
        .prints("2 replays: 1 valid, 1 invalid; 2 not standard.");
}

#[test]
fn json_has_every_key_and_null_where_unknown() {
    let text = format!("{GAME}{}polydle 2\nrules new\n", changed("score=5", "score=4"));
    let reports = user().pipe(&["verify", "-", "--json"], text).exits(1).json();
    let expected = [
        json!({"file": "-", "line": 1, "verdict": "valid", "standard": false, "rules": "dordle",
            "seed": "7", "deal": 0, "daily": null, "player": "Zoë B.", "hints": 1, "outcome": "won",
            "guesses": 3, "score": 5, "seconds": 12.0, "problem": null}),
        json!({"line": 14, "verdict": "invalid", "rules": "dordle", "outcome": null, "score": null,
            "problem": {"line": 26, "message": "the score is 5, not 4"}}),
        json!({"verdict": "unchecked", "standard": null, "rules": null, "seed": null, "hints": null}),
    ];
    assert_eq!(reports.len(), expected.len());
    for (report, expected) in reports.iter().zip(expected) {
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(report.get(key), Some(value), "{key}");
        }
    }
}

#[test]
fn all_inputs_are_read_and_the_gravest_status_stands() {
    let user = user();
    user.write("valid", GAME);
    user.write("unfinished", first_lines(7));
    user.write("empty", "");
    user.run(&["verify", "unfinished", "valid"]).exits(3);
    user.run(&["verify", "empty", "unfinished"]).exits(1).warns("there is no replay here");
    let run = user.run(&["verify", "missing", "empty", "valid"]).exits(2);
    run.warns("cannot read missing").prints("valid:1: valid");
    user.run(&["verify", "valid", "--words", "missing.toml"]).exits(2).warns("missing.toml");
}

#[test]
fn a_folder_gives_every_replay_file_below_it_in_order() {
    let user = user();
    for file in ["games/b.replay", "games/a/z.REPLAY", "games/c.txt", "games/._b.replay"] {
        user.write(file, GAME);
    }
    let run = user.run(&["verify", "games", "--json"]).exits(0);
    assert_eq!(places(run), ["games/a/z.REPLAY:1", "games/b.replay:1"]);
    user.write("other/c.txt", GAME);
    user.run(&["verify", "other"]).exits(1).warns("no .replay file");
}

#[test]
fn a_line_number_picks_one_replay_from_many() {
    let user = user();
    user.write("chat", format!("{GAME}hm\n{GAME}"));
    for (argument, place) in [("chat:1", "chat:1"), ("chat:13", "chat:1"), ("chat:20", "chat:15")] {
        assert_eq!(places(user.run(&["verify", argument, "--json"]).exits(0)), [place]);
    }
    user.run(&["verify", "chat:99"]).exits(2).warns("the nearest is chat:15");
    user.run(&["show", "chat"]).exits(2).warns("such as chat:1 or chat:15");
}

#[test]
fn last_is_the_newest_game_at_home() {
    let user = User::new();
    user.run(&["verify", "last"]).exits(2);
    user.pipe(&["play", "wordle", "--answers", "plant"], "slate\nplant\n").exits(0);
    user.run(&["verify", "last"]).exits(0).prints("valid: wordle, won in 2");
}

#[test]
fn a_list_that_is_not_installed_can_be_named() {
    let user = User::new();
    user.write("tiny.toml", TINY);
    user.pipe(&["verify", "-"], GAME).exits(3).prints("unchecked").prints("--words");
    user.pipe(&["verify", "-", "--words", "en4", "--words", "tiny.toml"], GAME).exits(0);
}

#[test]
fn a_replay_cannot_name_a_file() {
    let user = User::new();
    user.write("tiny.toml", TINY);
    user.pipe(&["verify", "-"], changed("tiny 5046f82c24e5c01c", "tiny.toml")).exits(3);
}

#[test]
fn standard_is_judged_by_the_built_in_ruleset_or_else_the_installed_one() {
    let user = user();
    for name in ["dordle", "pair"] {
        let ruleset = format!("name = '{name}'\nwords = 'tiny'\nboards = 2\nguesses = 7\n");
        user.install(&format!("words/rulesets/{name}.toml"), ruleset);
    }
    let arguments = ["verify", "-", "--standard", "--quiet"];
    user.pipe(&arguments, GAME).exits(1).prints("not standard: the list tiny instead of en5");
    assert_eq!(user.pipe(&arguments, changed("dordle", "pair")).exits(0).stdout, "");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let user = user();
    let escape = "\u{1b}]0;x\u{7}\u{9b}\u{202e}";
    let hostile: String =
        ["dordle", "tiny", "Zoë", "slate", "Y..YG", "hint", "Kept", "candy those", "won"]
            .map(|piece| changed(piece, &format!("{escape}{piece}")))
            .concat();
    for command in [&["verify"][..], &["verify", "--json"], &["rescore"], &["league"]] {
        let run = user.pipe(&[command, &["-"]].concat(), &hostile).exits(1);
        let is_unsafe = |it: char| it.is_control() && it != '\n' || it == '\u{202e}';
        assert!(!run.stdout.contains(is_unsafe) && !run.stderr.contains(is_unsafe), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_never_passes_what_was_not_checked() {
    let user = user();
    user.write("one", GAME);
    user.write("many", GAME.repeat(3000) + &changed("score=5", "score=4"));
    for (arguments, status) in [
        (&["verify", "many"][..], 3),
        (&["verify", "many", "--json"], 3),
        (&["rescore", "many"], 3),
        (&["verify", "one"], 0),
        (&["verify", "one", "--rerun", "--bot", "first"], 3),
    ] {
        let closed = std::io::pipe().unwrap().1;
        let output = user.command(arguments).stdout(closed).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments:?}");
        assert!(!String::from_utf8(output.stderr).unwrap().contains("error"));
    }
}
