//! The editor's annotations and the reference page describe the API that there really is.

use std::collections::BTreeSet;

use super::*;
use crate::bot::{engine, game, set};
use crate::{DailyScript, ScoreScript, daily, rules, score};

const ANNOTATIONS: &str = include_str!("../../../../scripts/types/polydle.lua");
const REFERENCE: &str = include_str!("../../../../docs/scripting.md");

/// Each class, what the reference calls an instance, and the fields that the program allows.
const CLASSES: [(&str, &str, &[&str]); 11] = [
    ("Game", "game", game::GAME),
    ("Board", "board", game::BOARD),
    ("Row", "row", game::ROW),
    ("Rules", "rules", rules::FIELDS),
    ("WordSet", "set", set::METHODS),
    ("BestOptions", "choice", &engine::BEST_OPTIONS),
    ("RankOptions", "options", &engine::RANK_OPTIONS),
    ("Ranked", "ranked", engine::RANKED),
    ("Day", "day", daily::FIELDS),
    ("Replay", "replay", score::FIELDS),
    ("Library", "polydle", &["blake3", "derive", "params", "data"]),
];

fn identifier(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap()
}

/// A class's fields and methods, each with its annotated type.
fn annotated(class: &str) -> Vec<(&'static str, &'static str)> {
    let heading = format!("---@class polydle.{class}");
    let block = ANNOTATIONS.lines().skip_while(|line| *line != heading).skip(1);
    let fields = block.take_while(|line| line.starts_with("---@")).filter_map(|line| {
        let mut words = line.strip_prefix("---@field ")?.split(' ');
        Some((identifier(words.next()?), words.next()?)).filter(|(name, _)| !name.is_empty())
    });
    let start =
        if class == "Library" { "function polydle.".into() } else { format!("function {class}:") };
    let methods = ANNOTATIONS.lines().filter_map(|line| line.strip_prefix(&start));
    fields.chain(methods.map(|rest| (identifier(rest), "function"))).collect()
}

#[test]
fn the_annotations_and_the_reference_name_every_field_and_no_other() {
    for (class, instance, real) in CLASSES {
        let real = BTreeSet::from_iter(real.iter().copied());
        assert_eq!(
            BTreeSet::from_iter(annotated(class).iter().map(|field| field.0)),
            real,
            "{class}"
        );

        let first_cells = REFERENCE.lines().filter_map(|line| line.strip_prefix("| `"));
        let documented =
            first_cells.filter_map(|cell| cell.strip_prefix(instance)?.strip_prefix(['.', ':']));
        assert_eq!(documented.map(identifier).collect::<BTreeSet<_>>(), real, "{instance}");
    }
}

/// Lua that raises an error unless each field of `object` has its annotated type.
fn type_assertions(class: &str, object: &str) -> String {
    let assertion = |(name, annotation): (&str, &str)| {
        let (function, expected) = match annotation.trim_end_matches('?') {
            "integer" => ("math.type", "integer"),
            "polydle.WordSet" => ("type", "userdata"),
            table if table.ends_with("[]") || table.starts_with("polydle.") => ("type", "table"),
            map if map.starts_with("table<") => ("type", "table"),
            choice if choice.starts_with('"') => ("type", "string"),
            plain => ("type", plain),
        };
        format!("assert({function}({object}.{name}) == '{expected}', '{class}.{name}')\n")
    };
    // These are there only if the bot has the hook, or the user names the file or the script.
    let is_always_there = |(name, _): &(&str, &str)| !["setup", "data", "feedback"].contains(name);
    annotated(class).into_iter().filter(is_always_there).map(assertion).collect()
}

#[test]
fn every_field_has_its_annotated_type() {
    let table = Table::new(rules(1), "crane", "slate");
    let objects = [
        ("Game", "game"),
        ("Board", "game.boards[1]"),
        ("Row", "game.boards[1].rows[1]"),
        ("Rules", "game.rules"),
        ("WordSet", "game.answers"),
        ("Ranked", "game:rank()[1]"),
        ("Library", "polydle"),
    ];
    let body: String =
        objects.iter().map(|(class, object)| type_assertions(class, object)).collect();
    assert_eq!(table.error(&format!("{body} error('all well')")), "all well");
    assert_eq!(table.eval("polydle"), "{blake3=function: #1 derive=function: #2 params={}}");

    let text = format!(
        "return {{ daily = function(day) {} return 's' end }}",
        type_assertions("Day", "day")
    );
    let day =
        polydle_core::game::Daily { date: jiff::civil::date(2026, 1, 1), game: 1, league: None };
    DailyScript::new(script(&text)).unwrap().puzzle(&day, &rules(1), table.solver.list()).unwrap();

    let text =
        format!("return {{ score = function(r) {} return 0 end }}", type_assertions("Replay", "r"));
    ScoreScript::new(script(&text)).unwrap().score(&table.game, Some(1.0), 0).unwrap();
}

#[test]
fn the_reference_states_the_real_budgets() {
    use crate::{Budget, Kind};
    for kind in Kind::ALL {
        let limits = Budget::default().limits(kind);
        let (steps, seconds) =
            (polydle_core::text::thousands(limits.steps), limits.base_time.as_secs());
        let most = limits.time_for(limits.steps).as_secs();
        let row = format!(
            "| {} | {steps} | {} MiB | {seconds} to {most} s |",
            format!("{kind:?}").to_lowercase(),
            limits.memory >> 20
        );
        assert!(REFERENCE.contains(&row), "{row}");
    }
}
