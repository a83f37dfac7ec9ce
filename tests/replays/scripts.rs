//! Replays that involve a script: a bot, a daily rule or a score.

use polydle::Fingerprint;

use crate::replays::fixtures::{GAME, changed, user};
use crate::support::User;

const LAST: &str = "return { guess = function(game)
  local candidates = game.boards[1].candidates
  return candidates[#candidates]
end }";

fn record(user: &User, bot: &str) -> String {
    user.run(&[
        "arena", bot, "--rules", "wordle", "--seed", "a", "--games", "3", "--record", "games",
    ]);
    user.read("games")
}

fn bot_line(replays: &str) -> &str {
    replays.lines().find(|line| line.starts_with("bot ")).unwrap()
}

#[test]
fn a_rerun_confirms_an_installed_bot_and_catches_an_impostor() {
    let user = User::new();
    let (random, first) = (record(&user, "random"), record(&user, "first"));
    user.pipe(&["verify", "-", "--rerun"], &random).exits(0).prints("every move of 3 games");

    let forged = random.replace(bot_line(&random), bot_line(&first));
    user.pipe(&["verify", "-"], &forged).exits(0).prints("bots (see --rerun)");
    user.pipe(&["verify", "-", "--rerun"], &forged).exits(1).warns("the bot plays ");

    let stopped: String = first.split_inclusive('\n').take(6).chain(["result forfeit\n"]).collect();
    user.pipe(&["verify", "-", "--rerun"], stopped).exits(1).warns("does not stop here");
}

#[test]
fn a_rerun_needs_the_same_script() {
    let user = User::new();
    user.write("mine.lua", LAST);
    let games = record(&user, "mine.lua");
    user.pipe(&["verify", "-", "--rerun"], &games).exits(3).prints("--bot");
    user.pipe(&["verify", "-", "--rerun", "--bot", "first"], &games).exits(3);
    let with_bot = ["verify", "-", "--rerun", "--bot", "mine.lua"];
    user.pipe(&with_bot, &games).exits(0);
}

#[test]
fn another_engine_proves_moves_that_match_and_leaves_the_rest_unchecked() {
    let user = User::new();
    let (random, first) = (record(&user, "random"), record(&user, "first"));
    let rerun =
        |games: &str| user.pipe(&["verify", "-", "--rerun"], games.replace("engine=", "engine=90"));
    rerun(&first).exits(0).prints("every move of 3 games");
    let forged = random.replace(bot_line(&random), bot_line(&first));
    rerun(&forged).exits(3).prints("engine 90").prints("the bot plays ");
}

#[test]
fn a_rerun_says_which_script_it_proved() {
    let user = User::new();
    user.write("mine.lua", LAST);
    let renamed = record(&user, "first").replace("bot first", "bot mine");
    user.pipe(&["verify", "-", "--rerun", "--bot", "mine.lua"], renamed)
        .exits(3)
        .prints("its script is the bot first")
        .warns("nothing is proved of the bot mine");
}

#[test]
fn a_rerun_confirms_a_forfeit() {
    let user = User::new();
    user.install("scripts/bots/broken.lua", "return { guess = function() return 'xxxxx' end }");
    let games = record(&user, "broken");
    user.pipe(&["verify", "-", "--rerun"], games).exits(0).prints("forfeit after 0");
}

#[test]
fn a_daily_script_is_run_only_if_it_is_installed_or_named() {
    let script = "return { daily = function(day) return tostring(day.game + 6) end }";
    let claim =
        format!("seed 7\ndaily 2026-12-25 game=1 script={}", Fingerprint::of_script(script));
    let game = changed("seed 7", &claim);
    let user = user();
    user.write("seven.lua", script);
    user.pipe(&["verify", "-"], &game).exits(3).prints("--daily-script");
    user.pipe(&["verify", "-", "--daily-script", "seven.lua"], &game).exits(0);

    user.install("scripts/daily/other-name.lua", script);
    user.pipe(&["verify", "-"], &game).exits(0).omits("off-day");
    user.pipe(&["verify", "-"], game.replace("game=1", "game=2"))
        .exits(1)
        .warns("seed is 8, not 7");
    user.pipe(&["verify", "-"], game.replace("daily 2026", "daily 2025"))
        .exits(0)
        .prints("off-day");
}

#[test]
fn rescore_applies_a_score_script_and_its_output_still_verifies() {
    let user = user();
    let run = user.pipe(&["rescore", "-", "--score", "spare"], GAME).exits(0);
    assert_eq!(run.stdout, format!("{GAME}# 6 (spare score, higher is better)\n"));
    user.pipe(&["verify", "-"], run.stdout).exits(0);

    user.write("half.lua", "return { score = function(it) return it.seconds / 8 + it.hints end }");
    let reports =
        user.pipe(&["rescore", "-", "--score", "half.lua", "--json"], GAME).exits(0).json();
    assert_eq!((&reports[0]["score"], &reports[0]["standard_score"]), (&2.5.into(), &5.into()));

    user.write("bad.lua", "return { score = function() error('no') end }");
    user.pipe(&["rescore", "-", "--score", "bad.lua"], GAME).exits(2).warns("cannot score -:1");
}
