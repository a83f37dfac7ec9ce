//! Scripts in the commands other than `arena`.

use crate::lua::{run, write_bot};
use crate::support::User;

#[test]
fn a_new_bot_passes_its_check_and_can_be_compared_at_once() {
    let user = User::new();
    run(&user, "new bot mine").exits(0);
    assert!(user.read(user.home().join("scripts/types/polydle.lua")).contains("polydle.Game"));
    assert!(user.read(user.home().join("scripts/.luarc.json")).contains("types"));
    run(&user, "arena mine first --games 40 --seed s").exits(0).prints("real: mine is better");
}

#[test]
fn a_rerun_proves_a_bots_moves_and_catches_a_forgery() {
    let user = User::new();
    run(&user, "arena random first --rules wordle --games 1 --seed s --record r").exits(0);
    run(&user, "verify r --rerun").exits(0);
    let record = user.read("r");
    let claims: Vec<_> = record.lines().filter(|line| line.starts_with("bot ")).collect();
    user.write("forged", record.replace(claims[0], claims[1]));
    run(&user, "verify forged").exits(0);
    run(&user, "verify forged --rerun").exits(1);
}

#[test]
fn a_bot_cannot_preview_todays_daily() {
    let user = User::new();
    let today = |line: &str, input: &str| {
        let mut command = user.command(&line.split(' ').collect::<Vec<_>>());
        command.env("POLYDLE_NOW", "2026-12-25T09:00:00Z");
        crate::support::Run::of(command, input)
    };
    today("play wordle --daily --save daily", "slate\n").exits(0);
    let daily = user.read("daily");
    let seed =
        daily.lines().find_map(|line| line.strip_prefix("seed ")?.split(' ').next()).unwrap();
    let arena = |first: u64| {
        today(&format!("arena first --rules wordle --seed {seed} --deal {first} --games 3"), "")
    };
    arena(20809).exits(0);
    arena(20810).exits(2).warns("daily");
}

#[test]
fn a_script_that_runs_away_is_stopped_by_every_command() {
    let user = User::new();
    run(&user, "arena first --rules wordle --games 1 --record r").exits(0);
    user.write("loads.lua", "while true do pcall(function() while true do end end) end");
    user.write(
        "hooks.lua",
        "local function f() while true do end end return { guess = f, daily = f, score = f }",
    );
    for file in ["loads.lua", "hooks.lua"] {
        for command in [
            "play wordle --bot",
            "play wordle --daily --daily-script",
            "rescore r --score",
            "check",
        ] {
            let stopped =
                run(&user, &format!("{command} {file} --budget 0.001")).warns("used up its budget");
            assert_ne!(stopped.status, 0, "{command} {file}");
        }
    }
}

#[test]
fn a_script_is_the_same_however_it_was_saved() {
    let user = User::new();
    write_bot(&user, "bot.lua", "return game.candidates[1] -- año");
    let clean = user.read("bot.lua");
    let record = |bytes: Vec<u8>| {
        user.write("bot.lua", bytes);
        run(&user, "arena bot.lua --rules wordle --games 1 --seed s --record r").exits(0);
        user.read("r")
    };
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let expected = record(clean.into());
    assert_eq!(record(windows.encode_utf16().flat_map(u16::to_le_bytes).collect()), expected);
    assert_eq!(record(windows.into()), expected);
}
