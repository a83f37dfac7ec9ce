//! `--param`, `--data` and `--weights`, from the match to its proof.

use serde_json::json;

use crate::lua::{run, write_bot};
use crate::support::User;

const MATCH: &str = "--rules wordle --games 3 --seed s";

/// A bot that opens with `opener`, which it reads as the file loads.
fn write_opener(user: &User, file: &str, opener: &str) {
    let text = format!(
        "local OPENER = ({opener}):match('%a+')
         return {{ guess = function(game) return game.turn == 1 and OPENER or game.candidates[1] end }}"
    );
    user.write(file, text);
}

#[test]
fn a_bot_is_entered_once_for_each_combination_that_it_reads() {
    let user = User::new();
    write_opener(&user, "two.lua", "polydle.params.opener .. polydle.params.depth + 1");
    write_opener(&user, "one.lua", "polydle.params.opener");
    let line = format!(
        "arena two.lua one.lua first {MATCH} --param opener=slate,crony --param depth=1,2.5 --json"
    );
    let entries = run(&user, &line).exits(0).json();
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| entry["bot"].as_str().unwrap())),
        [
            "two[opener=slate,depth=1]",
            "two[opener=slate,depth=2.5]",
            "two[opener=crony,depth=1]",
            "two[opener=crony,depth=2.5]",
            "one[opener=slate]",
            "one[opener=crony]",
            "first"
        ]
    );
    assert_eq!(entries[1]["params"], json!({ "opener": "slate", "depth": 2.5 }));
    assert_eq!(entries[6]["params"], json!({}));

    let line = format!("arena one.lua {MATCH} --param opener=slate,crony --json --baseline");
    let entries = run(&user, &format!("{line} one[opener=crony]")).exits(0).json();
    assert_eq!((entries.len(), &entries[0]["baseline"]), (2, &json!("one[opener=crony]")));
    run(&user, &format!("{line} one")).exits(2).warns("one.lua[opener=slate], ");
}

#[test]
fn a_bot_that_holds_all_the_parameters_gets_each() {
    let user = User::new();
    write_opener(&user, "direct.lua", "polydle.params.opener");
    write_opener(&user, "walks.lua", "select(2, next(polydle.params))");
    let line = format!("arena direct.lua walks.lua {MATCH} --param opener=slate,crony --json");
    assert_eq!(run(&user, &line).exits(0).json().len(), 4);
}

#[test]
fn a_replay_carries_its_values_whatever_they_are() {
    let user = User::new();
    write_bot(&user, "bot.lua", "print(polydle.params.note) return game.candidates[1]");
    let value = "ñ  50% =3D ||a|| &gt; `(edited)";
    let param = format!("note={value}");
    user.run(&["play", "wordle", "--bot", "bot.lua", "--param", &param, "--save", "a.replay"])
        .exits(0);
    run(&user, "verify a.replay --rerun --bot bot.lua").exits(0).warns(&format!("[bot] {value}\n"));
}

#[test]
fn a_rerun_proves_the_values() {
    let user = User::new();
    write_opener(&user, "bot.lua", "polydle.params.opener");
    run(&user, &format!("arena bot.lua {MATCH} --param opener=slate,crony --record a.replay"))
        .exits(0)
        .prints("--seed s --deal 0 --param");
    run(&user, "verify a.replay --rerun --bot bot.lua").exits(0).prints("every move of 6 games");
    user.write("b.replay", user.read("a.replay").replace("opener=slate", "opener=plant"));
    run(&user, "verify b.replay").exits(0);
    run(&user, "verify b.replay --rerun --bot bot.lua").exits(1).warns("plays PLANT, not SLATE");
}

#[test]
fn data_is_part_of_the_fingerprint_and_a_rerun_asks_for_it() {
    let user = User::new();
    write_opener(&user, "bot.lua", "polydle.data");
    user.write("a.txt", "slate\n");
    user.write("windows.txt", "\u{feff}slate\r\n");
    user.write("b.txt", "crony\n");
    run(&user, &format!("arena bot.lua first {MATCH} --data a.txt --data b.txt --record a.replay"))
        .exits(0)
        .prints("bot[b.txt]");
    let record = user.read("a.replay");
    let claims = Vec::from_iter(record.lines().filter(|line| line.starts_with("bot ")));
    assert_ne!(claims[0], claims[1]);
    assert_eq!(record.matches("x-data").count(), 6, "`first` reads no data");

    let rerun = "verify a.replay --rerun --bot bot.lua --data windows.txt";
    run(&user, rerun).exits(3).prints("give that with --data");
    run(&user, &format!("{rerun} --data b.txt")).exits(0).prints("every move of 9 games");
    user.install("scripts/bots/bot.lua", user.read("bot.lua"));
    run(&user, "verify a.replay --rerun --data a.txt --data b.txt").exits(0);
    user.write("a.replay", record.replace(claims[0], claims[1]));
    run(&user, &format!("{rerun} --data b.txt")).exits(3).prints("does not follow");
}

#[test]
fn text_in_a_legacy_encoding_draws_a_warning_and_binary_data_none() {
    let user = User::new();
    write_bot(&user, "bot.lua", "assert(#polydle.data == 8) return game.candidates[1]");
    let arena = format!("arena bot.lua {MATCH} --data data");
    user.write("data", b"a\r\na\xf1o\r\n");
    run(&user, &arena).exits(0).warns("byte for byte: line 2");
    user.write("data", b"\x01\r\na\xf1o\r\n");
    assert_eq!(run(&user, &arena).exits(0).stderr, "");
}

#[test]
fn each_bot_can_have_a_file_of_its_own() {
    let user = User::new();
    for (bot, word) in [("one", "slate"), ("two", "crony")] {
        write_opener(&user, &format!("{bot}.lua"), "polydle.data");
        user.write(&format!("{bot}.txt"), word);
    }
    let data = "--data two=two.txt --data one=one.txt";
    run(&user, &format!("arena one.lua two.lua {MATCH} {data} --record a.replay")).exits(0);
    let record = user.read("a.replay");
    let openers = record.lines().filter_map(|line| line.strip_prefix("1 ")?.get(..5));
    assert_eq!(Vec::from_iter(openers), ["slate", "crony"].repeat(3));
}

#[test]
fn a_game_with_weights_is_unchecked_without_them() {
    let user = User::new();
    let body = "local set = game.candidates
        if game.turn == 1 then print(set:weight('plant'), set:weight() - #set) end
        return game.turn == 1 and set:weight('plant') > 1 and 'plant' or set[1]";
    write_bot(&user, "bot.lua", body);
    user.write("counts.csv", "plant,120\ncandy,2.5\n");
    user.write("other.csv", "plant,7\n");
    run(&user, "play wordle --bot bot.lua --seed s --weights counts.csv --save a.replay")
        .exits(0)
        .warns("[bot] 120.0  120.5");
    let rerun = "verify a.replay --rerun --bot bot.lua";
    run(&user, &format!("{rerun} --weights counts.csv")).exits(0);
    run(&user, rerun).exits(3).prints("give them with --weights");
    run(&user, &format!("{rerun} --weights other.csv")).exits(3);

    run(&user, &format!("arena bot.lua {MATCH} --weights counts.csv --record a.replay"))
        .exits(0)
        .prints("--weights counts.csv");
    run(&user, &format!("{rerun} --weights counts.csv")).exits(0);
    run(&user, rerun).exits(3);

    run(&user, "play wordle --bot first --seed s --weights counts.csv --save b.replay").exits(0);
    run(&user, "verify b.replay --rerun").exits(0);
}

#[test]
fn check_tries_each_value() {
    let user = User::new();
    write_opener(&user, "bot.lua", "polydle.params.opener");
    run(&user, "check bot.lua --rules wordle --param opener=slate,crony").exits(0);
    run(&user, "check bot.lua --rules wordle --param opener=slate,zzzzz").exits(1).warns("zzzzz");
    write_opener(&user, "data.lua", "polydle.data");
    run(&user, "check data.lua").exits(1).warns("--data names a file");
}

#[test]
fn slips_are_named() {
    let user = User::new();
    let many = Vec::from_iter((0..17).map(|value| value.to_string())).join(",");
    for (flags, cause) in [
        ("arena first --param width", "expected NAME=VALUE"),
        ("arena first --data none.txt", "none.txt"),
        (&format!("arena first --param a={many} --param b={many}"), "limit of 256 entries"),
        ("play --bot lookahead --param width=1,2", "one game takes one value"),
        ("play --param width=1", "--bot"),
    ] {
        run(&user, flags).exits(2).warns(cause);
    }
    run(&user, &format!("arena first {MATCH} --param widht=1"))
        .exits(0)
        .warns("polydle.params.widht");
}

#[test]
fn a_match_with_setup_is_the_same_for_any_jobs() {
    let user = User::new();
    let text = "return {
        setup = function(_, game) print('once') return { game.answers[math.random(1000)] } end,
        guess = function(game) return game.turn == 1 and game.setup[1] or game.candidates[1] end }";
    user.write("bot.lua", text);
    let [one, four] = [1, 4].map(|jobs| {
        let line =
            format!("arena bot.lua --rules wordle --games 40 --seed s -j{jobs} --record a.replay");
        assert_eq!(run(&user, &line).exits(0).stderr, "[bot] once\n");
        user.read("a.replay")
    });
    assert_eq!(one, four);
    run(&user, "verify a.replay --rerun --bot bot.lua").exits(0);
}
