//! `check` and `new`.

use crate::catalog::{TINY, as_people_save};
use crate::support::{User, repository};

const TRIO: &str = "name = 'trio'\nwords = 'en5'\nboards = 3\nguesses = 8\n";

#[test]
fn all_the_mistakes_of_all_the_files_come_at_once() {
    let user = User::new();
    user.write(
        "rules.toml",
        "name = 'a b'\nwords = 'en55'\nborads = 3\nguesses = 8\ndifficulty = 'hrad'",
    );
    user.write(
        "list.toml",
        "name = 'x'\nanswers = '''\nplant candy\nhorses ocean\ncat'''\nalowed = ''",
    );
    user.write("good.toml", TRIO);
    let mut run = user
        .run(&["check", "rules.toml", "list.toml", "good.toml"])
        .exits(1)
        .prints("good.toml: ok");
    for text in [
        "rules.toml:1:8",
        "`en5`?",
        "`boards`?",
        "\"hard\"?",
        "list.toml:4:1",
        "list.toml:5:1",
        "`allowed`?",
    ] {
        run = run.warns(text);
    }
}

#[test]
fn an_unreadable_file_outranks_a_wrong_one_and_stops_nothing() {
    let user = User::new();
    user.write("wrong.toml", "boards = 1");
    user.run(&["check", "absent.toml", "wrong.toml", "en5"])
        .exits(2)
        .warns("cannot read absent.toml")
        .prints("wrong.toml: wrong")
        .prints("en5: ok");
}

#[test]
fn a_list_too_short_for_its_ruleset_is_a_mistake() {
    let user = User::new();
    user.write("two.toml", "name = 'two'\nanswers = 'plant candy'");
    user.write("trio.toml", TRIO.replace("en5", "two.toml"));
    user.run(&["check", "trio.toml"]).exits(1).warns("2 answers");
}

#[test]
fn files_as_people_save_them_read_as_the_clean_ones() {
    let user = User::new();
    for (name, text) in [("a.toml", TINY), ("a.toml", TRIO), ("settings.toml", "theme = 'light'\n")]
    {
        user.write(name, text);
        let clean = user.run(&["check", name]).exits(0).stdout;
        for bytes in as_people_save(text) {
            user.write(name, bytes);
            assert_eq!(user.run(&["check", name]).exits(0).stdout, clean);
        }
    }
}

#[test]
fn what_cannot_be_read_as_meant_has_its_cause_named() {
    let user = User::new();
    for (bytes, cause) in [
        (&b"name = 'x'\nanswers = 'ni\xf1ez'"[..], "save the file as UTF-8"),
        ("name = “x”\nboards = 1".as_bytes(), "curly quotes"),
        (br#"words = "C:\Users\me\a.toml""#, "backslash"),
        (b"plant\ncandy\nocean\n", "polydle words import"),
    ] {
        user.write("a.toml", bytes);
        user.run(&["check", "a.toml"]).exits(1).warns(cause);
    }
}

#[test]
fn settings_must_name_what_is_installed() {
    let user = User::new();
    user.install("settings.toml", "theme = 'lihgt'\nrules = 'wrodle'\nanimaton = false");
    user.run(&["check"]).exits(1).warns("`light`?").warns("`wordle`?").warns("`animation`?");
}

#[test]
fn scripts_are_tried_as_the_kind_that_their_hooks_show() {
    let user = User::new();
    user.write("a.lua", "return { guess = function() return 'zzzzz' end }");
    user.write("b.lua", "return { score = function(replay) return replay.guesses end }");
    user.write("c.lua", "return {");
    user.run(&["check", ".", "--rules", "wordle"])
        .exits(1)
        .warns("zzzzz")
        .prints("a.lua: wrong")
        .prints("b.lua: ok, a score script")
        .prints("c.lua: wrong");
}

#[test]
fn a_bots_fault_comes_with_the_command_that_repeats_it() {
    let user = User::new();
    user.write("my rules.toml", TRIO);
    let fault = "error(game.rules.words .. ' with ' .. game.rules.guesses .. polydle.params.tag)";
    user.write("my bot.lua", format!("return {{ guess = function(game) {fault} end }}"));
    let flags = "--rules 'my rules.toml' --words en4 --guesses 9 --param tag=x --budget 2";
    let run = |line: String| {
        user.run(&Vec::from_iter(shlex::split(&line).unwrap().iter().map(String::as_str)))
    };
    let checked = run(format!("check 'my bot.lua' {flags}")).exits(1).warns("--budget 2").stderr;
    let (_, command) = checked.trim_end().split_once("of: polydle ").unwrap();
    run(command.to_owned()).exits(1).warns("en4 with 9x");
}

#[test]
fn no_bot_passes_on_rules_that_make_no_game() {
    let user = User::new();
    user.write("two.toml", "name = 'two'\nanswers = 'plant candy'");
    user.run(&["check", "first", "--rules", "quordle", "--words", "two.toml"])
        .exits(2)
        .warns("2 answers");
}

#[test]
fn a_tree_is_checked_against_its_list() {
    let user = User::new();
    user.write("tiny.toml", TINY);
    user.run(&["solve", "--words", "tiny.toml", "--tree", "a.tree"]).exits(0);
    user.run(&["check", "a.tree", "--words", "tiny.toml"]).exits(0).prints("20 words");
    user.run(&["check", "a.tree", "--words", "en4"]).exits(1).warns("a.tree:1");
}

#[test]
fn every_starter_passes_and_is_never_overwritten() {
    let user = User::new();
    for kind in ["bot", "theme", "daily", "score", "ruleset"] {
        user.run(&["new", kind, "Mine"]).exits(0);
    }
    assert!(user.home().join("scripts/.luarc.json").is_file());
    let run = user.run(&["check", "--rules", "dordle"]).exits(0);
    assert_eq!(run.stdout.matches(": ok, ").count(), 5, "{run:?}");

    let path = user.install("scripts/bots/mine.lua", "-- hours of work");
    user.run(&["new", "bot", "mine.lua"]).exits(2).warns("already exists");
    assert_eq!(user.read(path), "-- hours of work");
    user.run(&["new", "score", "here", "--dir", "."]).exits(0);
    assert_eq!(user.run(&["check", "."]).exits(0).stdout.lines().count(), 1);
    user.run(&["new", "bot", "../up"]).exits(2).warns("not a valid name");
}

#[test]
fn new_writes_the_annotations_that_are_missing_and_keeps_the_others() {
    let user = User::new();
    let edited = user.install("scripts/types/theme.lua", "-- mine\n");
    user.run(&["new", "BOT", "mine"]).exits(0);
    assert_eq!(user.read(edited), "-- mine\n");
    let file = "scripts/types/polydle.lua";
    assert_eq!(user.read(user.home().join(file)), user.read(repository(file)));
}

#[test]
fn the_shipped_and_example_files_pass() {
    let folders = ["words/lists", "words/rulesets", "examples/rulesets"].map(repository);
    let run = User::new().run(&["check", &folders[0], &folders[1], &folders[2]]).exits(0);
    assert!(run.stdout.lines().count() >= 17, "{run:?}");
}
