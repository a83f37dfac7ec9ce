//! `arena --profile`.

use serde_json::Value;

use crate::lua::{run, write_bot};
use crate::support::User;

const MATCH: &str = "--rules wordle --games 6 --seed s";

fn steps(rows: &Value) -> u64 {
    rows.as_array().unwrap().iter().map(|row| row["steps"].as_u64().unwrap()).sum()
}

#[test]
fn steps_are_given_to_their_lines_and_helpers() {
    let user = User::new();
    let body = "for _ = 1, 100000 do end
                for _ = 1, 1000 do game:colors('slate', 'plant') end
                return game:best()";
    write_bot(&user, "bot.lua", body);
    let figures =
        &run(&user, &format!("arena bot.lua {MATCH} --profile --json")).exits(0).json()[0];
    let (profile, moves) = (&figures["profile"], figures["total_guesses"].as_u64().unwrap());
    let lines = Vec::from_iter(profile["lines"].as_array().unwrap().iter().map(|it| &it["line"]));
    assert_eq!(lines[..3], [5, 3, 4]);
    assert!((profile["lines"][1]["steps"].as_u64().unwrap() / moves).abs_diff(100_000) < 500);
    assert_eq!(profile["helpers"][0]["name"], "best");
    assert_eq!(profile["helpers"][0]["steps"], 20_000_030 * moves);
    assert_eq!(profile["helpers"][2]["name"], "colors");
    assert_eq!(steps(&profile["helpers"]), profile["steps"]);
    run(&user, &format!("arena bot.lua {MATCH} --profile")).prints("bot.lua:5  return game:best()");
    assert!(run(&user, &format!("arena bot.lua {MATCH} --json")).json()[0]["profile"].is_null());
}

#[test]
fn a_profile_changes_no_move_and_is_the_same_on_any_threads() {
    let user = User::new();
    let play = |flags: &str| {
        let line = format!("arena random frequency {MATCH} --json --record r {flags}");
        let profile = run(&user, &line).exits(0).json()[1]["profile"]["helpers"][0].clone();
        (user.read("r"), profile)
    };
    let alone = play("--profile --jobs 1");
    assert_eq!(alone, play("--profile --jobs 3"));
    assert_eq!(alone.0, play("--jobs 1").0);
}

#[test]
fn the_costliest_call_is_just_what_the_budget_must_allow() {
    let user = User::new();
    write_bot(&user, "bot.lua", "for _ = 1, 200000 * game.turn do end return game.candidates[1]");
    let line = format!("arena bot.lua {MATCH} --json");
    let most =
        run(&user, &format!("{line} --profile")).json()[0]["profile"]["costliest_call"].clone();
    let most = most.as_u64().unwrap();
    for (steps, status) in [(most, 0), (most - 1, 1)] {
        for flag in ["", " --profile"] {
            run(&user, &format!("{line}{flag} --budget {steps}e-9")).exits(status);
        }
    }
}
