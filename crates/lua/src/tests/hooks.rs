//! Daily and score scripts.

use jiff::civil::date;

use super::*;
use crate::{DailyScript, Kind, ScoreScript, ScriptError, check};
use polydle_core::game::{Daily, Seed};

fn puzzle(text: &str, daily: &Daily) -> Result<(Seed, u64), ScriptError> {
    DailyScript::new(script(text))?.puzzle(daily, &rules(1), solver_of(LIST).list())
}

fn december(day: i8) -> Daily {
    Daily { date: date(2026, 12, day), game: 1, league: None }
}

#[test]
fn the_standard_script_is_the_built_in_rule() {
    let text = include_str!("../../../../scripts/daily/standard.lua");
    for day in [date(1970, 1, 1), date(2026, 12, 25), date(2400, 2, 29)] {
        for (game, league) in [(1, None), (12, None), (1, Some("office"))] {
            let daily = Daily { date: day, game, league: league.map(|name| name.parse().unwrap()) };
            let (seed, deal) = puzzle(text, &daily).unwrap();
            assert_eq!(Some(Puzzle::Dealt { seed, deal }), daily.puzzle(&rules(1).name));
        }
    }
}

#[test]
fn the_weekly_puzzle_changes_on_mondays() {
    let text = include_str!("../../../../scripts/daily/weekly.lua");
    let [sunday, monday, next_sunday, next_monday] =
        [20, 21, 27, 28].map(|day| puzzle(text, &december(day)).unwrap());
    assert_eq!(monday, next_sunday);
    assert_eq!([sunday.1 + 1, next_monday.1 - 1], [monday.1; 2]);
    assert_ne!(monday.0, december(21).seed(&rules(1).name));
}

#[test]
fn a_daily_hook_gets_the_day_and_must_return_a_puzzle() {
    let returning = |values: &str| {
        puzzle(&format!("return {{ daily = function(day) return {values} end }}"), &december(25))
            .map(|(seed, deal)| format!("{seed} {deal}"))
            .unwrap_or_else(|error| error.message().to_owned())
    };
    assert_eq!(returning("day.rules .. day.league .. day.date"), "testle2026-12-25 0");
    assert_eq!(returning("'S', day.number / day.game"), "S 20812");
    for seed in ["nil", "7", "''", "'a b'", "('x'):rep(65)", "'\\27'"] {
        assert!(returning(seed).starts_with("`daily` must return a seed"), "{seed}");
    }
    for deal in ["-1", "0.5", "1 << 53", "0 / 0", "math.huge", "'3'"] {
        assert!(
            returning(&format!("'s', {deal}")).starts_with("`daily` must return a whole deal"),
            "{deal}"
        );
    }
    assert_eq!(returning("day.data"), "day has no field \"data\"; did you mean \"date\"?");
}

#[test]
fn the_shipped_scores_follow_their_descriptions() {
    let won = Table::new(rules(2), "crane slate", "bobby slate crane").game;
    let mut gave_up = Table::new(rules(2), "crane slate", "slate").game;
    gave_up.give_up().unwrap();

    let spare =
        ScoreScript::new(script(include_str!("../../../../scripts/scores/spare.lua"))).unwrap();
    assert!(spare.high_wins());
    assert_eq!([&won, &gave_up].map(|game| spare.score(game, None, 0).unwrap()), [6.0, 1.0]);

    let timed =
        ScoreScript::new(script(include_str!("../../../../scripts/scores/timed.lua"))).unwrap();
    assert!(!timed.high_wins());
    assert_eq!(timed.score(&won, Some(41.5), 1).unwrap(), 41.5 + 30.0 + 60.0);
    assert_eq!(timed.score(&gave_up, None, 0).unwrap(), 3600.0 + 10.0 + 600.0);
}

#[test]
fn a_score_must_be_a_number_and_say_plainly_which_way_it_runs() {
    let game = Table::new(rules(1), "crane", "crane").game;
    let error = |table: &str| {
        let scored = ScoreScript::new(script(&format!("return {{ {table} }}")));
        scored.and_then(|script| script.score(&game, None, 0)).unwrap_err().message().to_owned()
    };
    for value in ["nil", "'7'", "0 / 0", "1 / 0"] {
        let message = error(&format!("score = function() return {value} end"));
        assert!(message.starts_with("`score` must return a finite number"), "{message}");
    }
    assert!(error("score = print, better = 'higher'").contains("must be \"high\" or \"low\""));
    assert!(error("score = print, beter = 'high'").contains("did you mean `better`?"));
    assert!(!ScoreScript::new(script("return { score = print }")).unwrap().high_wins());
}

#[test]
fn check_finds_a_score_that_needs_a_clock() {
    let script = script("return { score = function(replay) return replay.seconds + 1 end }");
    let games = [1, 2].map(|boards| (rules(boards), solver_of(LIST)));
    let faults = check(Kind::Score, &script, &games, &|_| String::new());
    assert!(faults.len() == 1 && faults[0].to_string().contains("with no `seconds`"), "{faults:?}");
}

#[test]
fn each_starter_is_known_for_its_kind_and_passes_its_check() {
    for (kind, text) in [
        (Kind::Bot, include_str!("../../../../scripts/starters/bot.lua")),
        (Kind::Theme, include_str!("../../../../scripts/starters/theme.lua")),
        (Kind::Daily, include_str!("../../../../scripts/starters/daily.lua")),
        (Kind::Score, include_str!("../../../../scripts/starters/score.lua")),
    ] {
        let script = script(text);
        assert_eq!(Kind::of(&script).unwrap(), kind);
        let faults = check(kind, &script, &[(rules(2), solver_of(LIST))], &|_| String::new());
        assert!(faults.is_empty(), "{faults:?}");
    }
    assert_eq!(Kind::of(&script("return { geuss = print }")).unwrap(), Kind::Bot);
}
