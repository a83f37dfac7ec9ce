//! Names, paths and the home folder.

use crate::catalog::{TINY, fingerprint};
use crate::support::User;

fn ruleset(name: &str, words: &str) -> String {
    format!("name = '{name}'\nwords = '{words}'\nboards = 1\nguesses = 3\n")
}

/// A replay of one lucky guess, with the given `rules` and `words` lines.
fn replay(header: &str) -> String {
    format!("polydle 1\n{header}\ngiven plant\n1 plant\nresult won\n")
}

#[test]
fn a_file_at_home_hides_a_built_in_one_with_a_notice() {
    let user = User::new();
    user.install("words/rulesets/wordle.toml", ruleset("wordle", "en4"));
    let run = user.run(&["check", "WORDLE"]).exits(0).prints("3 guesses on en4");
    assert_eq!(run.stderr.matches("hides the built-in ruleset `wordle`").count(), 1);

    let listed = user.run(&["list", "rulesets", "--json"]).exits(0).json();
    let wordles = listed.iter().filter(|it| it["name"] == "wordle");
    let facts: Vec<_> = wordles.map(|it| (it["path"].is_null(), it["hidden"] == true)).collect();
    assert_eq!(facts, [(false, false), (true, true)]);
}

#[test]
fn a_slip_in_a_name_gets_the_nearest() {
    let user = User::new();
    user.install("words/lists/Tiny.TOML", TINY);
    user.run(&["solve", "--rules", "wrodle"]).exits(2).warns("did you mean `wordle`?");
    user.run(&["solve", "--words", "tinny"]).exits(2).warns("did you mean `tiny`?");
    user.run(&["solve", "--words", "tiny.toml"]).exits(2).warns("did you mean `tiny`?");
    user.run(&["solve", "--words", "lost.toml"]).exits(2).warns("cannot read lost.toml");
    user.run(&["solve", "--words", "tiny"]).exits(0);
}

#[test]
fn a_rulesets_path_to_its_list_starts_from_the_ruleset() {
    let user = User::new();
    user.write("game/lists/tiny.toml", TINY);
    for path in ["../lists/tiny.toml", r"..\lists\tiny.toml"] {
        user.write("game/rules/mine.toml", ruleset("mine", path));
        user.run(&["check", "game/rules/mine.toml"]).exits(0).prints("on tiny");
    }
}

#[test]
fn a_replay_finds_its_list_by_fingerprint_wherever_it_is_installed() {
    let user = User::new();
    user.write("tiny.toml", TINY);
    let words = format!("words renamed {}", fingerprint(&user, "tiny.toml"));
    user.write("game.replay", replay(&format!("rules mine boards=1 guesses=3\n{words}")));
    user.run(&["verify", "game.replay"]).exits(3);
    user.run(&["verify", "game.replay", "--words", "tiny.toml"]).exits(0);

    user.install("words/lists/broken.toml", "answers = [");
    user.install("words/elsewhere/tiny.toml", TINY);
    user.install("words/rulesets/mine.toml", ruleset("mine", "../elsewhere/tiny.toml"));
    user.run(&["verify", "game.replay"]).exits(0).warns("broken.toml cannot be loaded");
}

#[test]
fn a_built_in_list_is_found_behind_one_that_hides_it() {
    let user = User::new();
    let words = format!("words en5 {}", fingerprint(&user, "en5"));
    user.install("words/lists/en5.toml", "name = 'en5'\nanswers = 'other'");
    user.pipe(&["verify", "-"], replay(&format!("rules wordle boards=1 guesses=6\n{words}")))
        .exits(0);
}

#[test]
fn a_download_under_another_file_name_keeps_its_own() {
    let user = User::new();
    user.install("words/lists/download (1).toml", TINY);
    user.install("words/rulesets/download (2).toml", ruleset("mine", "tiny"));
    user.run(&["solve", "--rules", "mine"]).exits(0);
    user.pipe(&["verify", "-"], replay("rules mine")).exits(0);
}

#[test]
fn a_name_in_a_replay_never_opens_a_path() {
    let user = User::new();
    user.write("tiny.toml", TINY);
    user.write("mine", ruleset("mine", "en5"));
    for header in ["rules wordle\nwords tiny.toml", "rules mine"] {
        user.pipe(&["verify", "-"], replay(header)).exits(3);
    }
}

#[test]
fn lists_that_are_not_in_use_are_not_read() {
    let user = User::new();
    user.install("words/lists/broken.toml", "answers = [");
    let words = format!("words en5 {}", fingerprint(&user, "en5"));
    let game = replay(&format!("rules wordle boards=1 guesses=6\n{words}"));
    user.pipe(&["verify", "-"], game).exits(0).omits("broken");
}

#[test]
fn list_shows_every_kind_with_credits_and_survives_a_broken_file() {
    let user = User::new();
    user.install("words/lists/broken.toml", "answers = [");
    user.install("scripts/bots/mine.lua", "-- Plays \u{1b}[2Jwell. Mostly.\nreturn {}");
    let mut run = user.run(&["list"]).exits(0).omits("\u{1b}").omits("Mostly");
    for text in [
        "octordle-rescue",
        "primes5",
        "Kevin Atkinson",
        "entropy",
        "weekly",
        "spare",
        "(broken",
        "2Jwell",
    ] {
        run = run.prints(text);
    }
    run.prints(user.home().to_str().unwrap());
}

#[test]
fn a_file_that_notepad_has_named_is_found() {
    let user = User::new();
    user.install("words/lists/tiny.toml.txt", TINY);
    user.run(&["solve", "--words", "tiny"]).exits(0);
    user.run(&["check", user.home().to_str().unwrap()]).exits(0).prints("tiny.toml.txt");
}
