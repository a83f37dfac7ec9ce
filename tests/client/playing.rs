//! `play --league`, once the league is joined.

use serde_json::json;

use crate::client::league::{League, PLAY, Pipe, key_of, play, replays_at_home};
use crate::support::User;

const TINY: &str = include_str!("../vectors/tiny.toml");

#[test]
fn a_game_is_resumed_won_kept_once_and_counted() {
    let league = League::of(&["wordle"]);
    let (user, answer) = (league.member("Ada"), league.answers("wordle").remove(0));
    play(&user, &[], "zzzzz\naahed\n")
        .exits(0)
        .prints("(office): 1 board")
        .prints("Not a valid word")
        .prints("Your game is kept")
        .omits("player name");
    assert_eq!(replays_at_home(&user), 0);

    play(&user, &["--save", "copy.replay"], &format!("{answer}\n:share\n\n:share\n"))
        .exits(0)
        .prints("Resumed your game, with 5 guesses left")
        .prints("You won in 2")
        .prints("Played 1, won 1")
        .prints("(office) 2/6")
        .prints(&format!("🟩🟩🟩🟩🟩\n{}/", league.server.url))
        .prints("Wordle: 1 board")
        .omits("polydle-game-");
    play(&user, &[], "aahed\n").exits(0).prints("You have played").prints("The game is over");
    assert_eq!(replays_at_home(&user), 1);

    user.run(&["verify", "last", "copy.replay", "--referee", league.server.said("referee")])
        .exits(0);
    let stats = user.run(&["stats", "--json"]).json();
    let figures = ["mode", "played", "days"].map(|key| &stats[0][key]);
    assert_eq!(json!(figures), json!(["daily", 1, 1]));
}

#[test]
fn help_and_other_ways_to_the_puzzle_are_refused() {
    let league = League::of(&["wordle"]);
    let user = league.member("Ada");
    let run = play(&user, &[], ":hint\n:bot\n:challenge\n:giveup\n").exits(0);
    assert_eq!(run.stdout.matches("no hints or bots").count(), 2);
    run.prints("cannot be passed on").prints("Make a guess before").omits("polydle-play-");
    for (flags, why) in [
        (&["--bot", "entropy", "--daily"][..], "its referee's"),
        (&["--guesses", "20"], "sets the rules"),
        (&["--ultra"], "sets the rules"),
        (&["--daily-script", "weekly"], "sets the rules"),
        (&["--date", "2020-01-01"], "its own day"),
        (&["dordle"], "no dordle daily: it plays wordle"),
    ] {
        play(&user, flags, "").exits(2).warns(why);
    }

    let rival = league.browse(&league.server.join("Bo"), "wordle", &["aahed"], true);
    user.write("bo.replay", rival["replay"].as_str().unwrap());
    user.run(&["show", "bo.replay"]).exits(2).warns("--spoil");
    user.run(&["play", "--against", "bo.replay"]).exits(2).warns("finish it first");
    play(&user, &[], "aahed\n:giveup\n:challenge\n").omits("polydle-play-");
    user.run(&["show", "bo.replay"]).exits(0);
}

#[test]
fn the_pipe_shows_what_the_referee_does_in_every_kind_of_game() {
    let kinds = ["wordle", "octordle", "octordle-sequence", "octordle-rescue"];
    let league = League::of(&kinds);
    let user = league.member("Ada");
    for rules in kinds {
        let (mut pipe, mut reply) = Pipe::open(&user, &[&PLAY[..], &[rules]].concat());
        assert_eq!(pipe.send(r#"{"action": "hint"}"#)["refused"]["reason"], "not-allowed");
        for word in league.answers(rules) {
            assert_eq!(reply["game"], league.browse(&key_of(&user), rules, &[], false)["game"]);
            assert!(reply["game"]["answers"].is_null() && reply["league"]["name"] == "office");
            reply = pipe.send(&word);
        }
        let theirs = league.browse(&key_of(&user), rules, &[], false);
        for key in ["game", "league", "replay", "link"] {
            assert!(reply[key] == theirs[key] && !reply[key].is_null(), "{key}");
        }
    }
    assert_eq!(replays_at_home(&user), kinds.len());
}

#[test]
fn the_settings_choose_the_league_the_ruleset_and_hard_mode() {
    let league = League::of(&["wordle", "octordle", "dordle"]);
    let user = league.member("Ada");
    user.install("settings.toml", "league = 'office'\nrules = 'dordle'\nhard = true");
    assert!(user.run(&["play", "--json"]).json()[0]["league"].is_null());
    let reply = user.run(&["play", "--daily", "--json"]).json().remove(0);
    let rules = &reply["game"]["rules"];
    assert_eq!([&rules["name"], &rules["difficulty"]], ["dordle", "hard"]);

    user.install("settings.toml", "league = 'office'\nmode = 'daily'");
    user.pipe(&["play"], "aahed\n:new\ny\n:rules octordle\n:daily\n")
        .prints("Wordle · daily")
        .prints("Wordle: 1 board")
        .prints("Octordle · daily");
    user.run(&["verify", "last", "--referee", league.server.said("referee")])
        .exits(0)
        .prints("gave-up");
}

#[test]
fn a_browser_and_the_prompt_take_turns() {
    let league = League::of(&["wordle", "dordle"]);
    let user = league.member("Ada");
    let (mut pipe, _) = Pipe::open(&user, &PLAY);
    league.browse(&key_of(&user), "wordle", &["aahed", "aalii"], false);
    let reply = pipe.send("soare");
    assert_eq!(reply["refused"]["reason"], "wrong-turn");
    assert_eq!(reply["game"]["history"], json!(["aahed", "aalii"]));
    assert_eq!(pipe.send("soare")["game"]["turn"], 4);

    league.browse(&key_of(&user), "wordle", &[], true);
    assert_eq!(pipe.send("soare")["game"]["outcome"], "gave-up");
    league.browse(&key_of(&user), "dordle", &["aahed"], true);
    play(&user, &[], "").exits(0);
    assert_eq!(replays_at_home(&user), 2);
}

#[test]
fn a_game_of_the_day_before_comes_first() {
    let league = League::of(&["wordle", "dordle"]);
    let user = league.member("Ada");
    let date = league.browse(&key_of(&user), "dordle", &["aahed"], false)["league"]["date"].take();
    league.relay.replace("/me", &format!(r#""today":{date}"#), r#""today":"9000-01-01""#);
    play(&user, &[], ":giveup\n")
        .prints("Dordle · daily")
        .prints("an hour after midnight")
        .prints("Enter for the next game");
}

#[test]
fn no_save_keeps_nothing() {
    let league = League::of(&["wordle"]);
    let user = league.member("Ada");
    std::fs::remove_dir_all(user.home().join("cache")).unwrap();
    play(&user, &["--no-save"], "aahed\n:giveup\n").exits(0).prints("gave up");
    assert_eq!(user.home().read_dir().unwrap().count(), 1);
}

#[test]
fn a_leagues_own_ruleset_needs_only_its_list() {
    let organiser = User::at_noon();
    organiser.install("words/lists/tiny.toml", TINY);
    let rules = "name = 'small'\nwords = 'tiny'\nboards = 1\nguesses = 20";
    organiser.install("words/rulesets/small.toml", rules);
    let league = League::run_by(organiser, &["wordle", "small"]);
    let user = league.member("Ada");
    play(&user, &["small"], "").exits(2).warns("word list tiny");
    user.install("words/lists/mine.toml", TINY.replace("\"tiny\"", "\"mine\""));
    play(&user, &["small"], "slate\n:giveup\n").exits(0).prints("20 guesses");
    user.run(&["verify", "last", "--referee", league.server.said("referee")]).exits(0);
}

#[test]
fn a_league_plays_under_a_feedback_script_that_its_members_have() {
    let (organiser, script) = (User::at_noon(), "return { compare = function() return 'Y' end }");
    organiser.write("sunny.lua", script);
    let rules = "name = 'warm'\nwords = 'en5'\nfeedback = 'sunny.lua'\nboards = 1\nguesses = 9";
    organiser.write("warm.toml", rules);
    let league = League::run_by(organiser, &["mastermind", "warm.toml"]);
    let user = league.member("Ada");
    play(&user, &["mastermind", "--feedback", "order"], "").exits(2).warns("sets the feedback");
    play(&user, &["mastermind"], "1122\n:giveup\n").exits(0).prints("out of place");
    user.run(&["verify", "last", "--referee", league.server.said("referee")]).exits(0);

    play(&user, &["warm"], "").exits(2).warns("give its file with --feedback");
    user.write("mine.lua", script);
    play(&user, &["warm", "--feedback", "mine.lua"], "xylyl\n:giveup\n").exits(0).prints("(X)");
    let verify =
        ["verify", "last", "--feedback", "mine.lua", "--referee", league.server.said("referee")];
    user.run(&verify).exits(0);
}

#[test]
fn the_downloaded_replays_give_the_referees_table() {
    let league = League::of(&["wordle", "dordle"]);
    let (user, answer) = (league.member("Ada"), league.answers("wordle").remove(0));
    league.answers("dordle");
    league.browse(&league.server.join("Bo"), "wordle", &["aahed", &answer], false);
    play(&user, &["--hard"], &answer).exits(0);
    play(&user, &["dordle"], "aahed\n:giveup\n").exits(0);

    let (server, key) = (&league.server, key_of(&user));
    user.write("all.txt", server.get(&key, "/api/replays").text);
    for rules in ["wordle", "dordle"] {
        let flags = ["--referee", server.said("referee"), "--rules", rules, "--json"];
        let rows = user.run(&[&["league", "all.txt"], &flags[..]].concat()).exits(0).json();
        assert!(rows.len() > 1);
        assert_eq!(json!(rows), server.get(&key, &format!("/api/table?rules={rules}")).ok());
    }
}
