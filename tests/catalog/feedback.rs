//! Feedback scripts, through the commands.

use crate::support::{User, repository};

const SHOUT: &str =
    "print('it ran') return { pegs = true, show = function(row) return row:reverse() end }";

/// The cell of each guess, in a game with this answer.
fn told(game: &[&str], answer: &str, guesses: &str) -> Vec<String> {
    let lines: String = guesses
        .split(' ')
        .map(|word| format!("{{\"action\":\"guess\",\"word\":\"{word}\"}}\n"))
        .collect();
    let replies = User::new()
        .pipe(&[&["play", "--json", "--answers", answer], game].concat(), lines)
        .exits(0)
        .json();
    let rows = replies.last().unwrap()["game"]["boards"][0]["rows"].as_array().unwrap().clone();
    rows.iter().map(|row| row["colors"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_game_tells_what_its_rules_say() {
    assert_eq!(
        told(&["mastermind"], "1123", "3111 4456 1213 1123"),
        ["GYY.", "....", "GGYY", "GGGG"]
    );
    assert_eq!(told(&["bulls-and-cows"], "4271", "1234 0123"), ["GYY.", "YY.."]);
    assert_eq!(told(&["word500"], "plant", "slate"), ["GGY.."]);
    assert_eq!(told(&["jotto"], "least", "slate crony least"), ["YYYYY", ".....", "GGGGG"]);
    assert_eq!(told(&["peaks"], "plant", "slate"), [".GG.Y"]);
    assert_eq!(told(&["equations"], "12+35=47", "20-3*4=8"), ["Y..G.YY."]);
}

#[test]
fn hard_mode_takes_only_a_guess_that_could_be_the_answer() {
    let refusal = "That can't be the answer: your 1st guess rules it out";
    let play = ["play", "mastermind", "--hard", "--answers", "1123"];
    User::new()
        .pipe(&play, "1456\n1455\n1222\n")
        .exits(0)
        .prints(refusal)
        .prints("Guess 2 of 10: 1222")
        .omits("Guess 3");
}

#[test]
fn a_replay_runs_only_a_script_that_was_installed_or_named() {
    let user = User::new();
    user.write("mirror.lua", SHOUT);
    let play =
        ["play", "wordle", "--feedback", "mirror.lua", "--answers", "plant", "--save", "a.replay"];
    user.pipe(&play, "slate\nplant\n").exits(0).warns("it ran");
    let replay = user.read("a.replay");
    assert!(
        replay.contains("guesses=6 feedback=mirror:") && replay.contains("1 slate .YGG."),
        "{replay}"
    );

    user.run(&["verify", "a.replay"])
        .exits(3)
        .prints("give its file with --feedback")
        .omits("it ran");
    user.write("typed.replay", "polydle 1\nrules wordle feedback=mirror\ngiven plant\n1 slate .YGG.\n2 plant\nresult won\n");
    user.run(&["verify", "typed.replay"])
        .exits(3)
        .prints("no feedback script named")
        .omits("it ran");
    let both = ["verify", "a.replay", "typed.replay"];
    user.run(&[&both[..], &["--feedback", "mirror.lua"]].concat())
        .exits(0)
        .prints("the feedback script mirror");

    user.install("scripts/feedback/mirror.lua", "return {}");
    user.run(&["verify", "a.replay"]).exits(3);
    user.install("scripts/feedback/renamed.lua", SHOUT);
    user.run(&["rescore", "a.replay"]).exits(0).prints(&replay);
    user.write("false.replay", replay.replace(".YGG.", ".GGY."));
    user.run(&["verify", "false.replay"]).exits(1);
}

#[test]
fn a_ruleset_finds_its_script_from_its_own_folder_and_keeps_it_on_another_list() {
    let user = User::new();
    user.install("words/rulesets/own/mirror.lua", SHOUT);
    let ruleset =
        "name = 'back'\nwords = 'en5'\nboards = 1\nguesses = 20\nfeedback = 'own/mirror.lua'";
    user.install("words/rulesets/back.toml", ruleset);
    user.run(&["play", "back", "--words", "en4", "--bot", "first", "--save", "a.replay"]).exits(0);
    assert!(user.read("a.replay").contains("feedback=mirror:"));
    user.run(&["verify", "a.replay", "--rerun"]).exits(0);
    user.write("lost.toml", ruleset.replace("own/mirror.lua", "count"));
    user.run(&["check", "lost.toml"])
        .exits(1)
        .warns("lost.toml:5:12")
        .warns("did you mean `counts`?");
}

#[test]
fn a_wrong_or_slow_script_is_refused_with_the_input_that_it_failed_on() {
    let user = User::new();
    for (body, message, input) in [
        (
            "compare = function() return 'G' end",
            "must return \"Y\" or \".\"; got \"G\"",
            "compare(\"a\", \"b\")",
        ),
        (
            "compare = function(a) if a ~= 'q' then return '.' end end",
            "got nil",
            "compare(\"q\", \"a\")",
        ),
        ("show = function() return 'GGGGG' end", "that are not all G", "show(\".....\")"),
        ("show = function(row) return row:sub(2) end", "must return 5 of", "show(\".....\")"),
        ("show = function(row) return row:lower() end", "got \"....y\"", "show(\"....Y\")"),
        ("show = function(row) return row + 1 end", "bad.lua:1", "show(\".....\")"),
        (
            "show = function(row) for _ = 1, 9000 do end return row end",
            "used up its budget",
            "show(",
        ),
        ("shwo = print", "did you mean \"show\"?", ""),
        ("show = 'G'", "`show` must be a function", ""),
        ("pegs = 'yes'", "`pegs` must be true or false", ""),
        ("names = { green = 'right' }", "it has ., Y, G", ""),
        ("help = 5", "`help` must be a text", ""),
    ] {
        user.write("bad.lua", format!("return {{ {body} }}"));
        user.run(&["play", "--feedback", "bad.lua", "--budget", "0.002"])
            .exits(2)
            .warns(message)
            .warns(input);
        user.run(&["check", "bad.lua", "--words", "en5", "--budget", "0.002"])
            .exits(1)
            .warns(message);
    }
    user.run(&["play", "--feedback", "lost.lua"]).exits(2).warns("cannot read lost.lua");
}

#[test]
fn show_takes_words_of_up_to_ten_tiles() {
    let user = User::new();
    user.write("ten.toml", "name = 'ten'\nanswers = 'abcdefghij bacdefghik'");
    assert_eq!(
        told(
            &["word500", "--words", &user.folder().join("ten.toml").to_string_lossy()],
            "abcdefghij",
            "bacdefghik"
        ),
        ["GGGGGGGYY."]
    );
    user.write("more.toml", "name = 'more'\nanswers = 'abcdefghijk'");
    user.run(&["play", "word500", "--words", "more.toml"]).exits(2).warns("up to 10 tiles");
}

#[test]
fn a_scripts_words_stay_text() {
    let user = User::new();
    user.write("odd.lua", r#"return { names = { Y = "a\27[2Jb" }, help = "c\27]0;x\7" }"#);
    user.pipe(&["play", "--feedback", "odd.lua"], ":help rules\n")
        .exits(0)
        .prints("[2Jb")
        .omits("\x1b");
}

#[test]
fn assist_takes_pegs_in_any_order_and_no_marks_that_are_never_given() {
    let user = User::new();
    let sorted =
        user.pipe(&["assist", "mastermind"], "1122 GY..\n").exits(0).prints("208 candidates");
    let mixed = user.pipe(&["assist", "mastermind"], "1122 .Y.G\n").exits(0);
    assert_eq!(mixed.stdout.replace(".Y.G", "GY.."), sorted.stdout);
    user.pipe(&["assist", "jotto"], "slate G....\n").exits(0).prints("never gives");
}

#[test]
#[cfg(unix)]
fn lua_and_outside_bots_are_told_the_feedback() {
    let user = User::new();
    let first = "return { guess = function(game)
        assert(game.rules.feedback == polydle.params.wanted)
        for _, word in ipairs(game.answers) do
          local fits = true
          for _, row in ipairs(game.open[1].rows) do fits = fits and game:colors(row.word, word) == row.colors end
          if fits then return word end
        end
      end }";
    user.write("own.lua", first);
    let python = format!("exec:python3 {}", repository("examples/python/bot.py"));
    for (rules, script) in [("mastermind", "counts"), ("peaks", "order"), ("jotto", "common")] {
        let moves = |bot: &[&str]| {
            user.run(
                &[&["play", rules, "--seed", "s", "--save", "a.replay", "--bot"], bot].concat(),
            )
            .exits(0);
            let replay = user.read("a.replay");
            std::fs::remove_file(user.folder().join("a.replay")).unwrap();
            replay[replay.find("\n1 ").unwrap()..].to_owned()
        };
        let expected = moves(&["first"]);
        assert_eq!(moves(&["own.lua", "--param", &format!("wanted={script}")]), expected);
        assert_eq!(moves(&[&python]), expected);
    }
}

#[test]
fn a_daily_under_other_feedback_waits_for_that_of_its_list() {
    let (user, daily) = (User::at_noon(), ["play", "wordle", "--daily", "--words", "es5"]);
    let counted = [&daily[..], &["--feedback", "counts"]].concat();
    user.pipe(&counted, "").exits(2).warns("would give away game 1");
    user.pipe(&daily, "perro\n:giveup\n").exits(0);
    user.pipe(&counted, "").exits(0);
}
