mod painted;

use anstyle::{AnsiColor, RgbColor};

use super::*;
use crate::Budget;
use polydle_core::game::Color;
use polydle_core::text::Source;
use polydle_view::theme::Manner;

const SHIPPED: [(&str, &str); 6] = [
    ("classic", include_str!("../../../../scripts/themes/classic.lua")),
    ("garden", include_str!("../../../../scripts/themes/garden.lua")),
    ("high-contrast", include_str!("../../../../scripts/themes/high-contrast.lua")),
    ("light", include_str!("../../../../scripts/themes/light.lua")),
    ("mono", include_str!("../../../../scripts/themes/mono.lua")),
    ("spoken", include_str!("../../../../scripts/themes/spoken.lua")),
];
const TILE: TileFacts =
    TileFacts { letter: "A", color: Color::Yellow, board: 2, turn: 3, position: 4, solved: false };
const PROGRESS: Progress = Progress { guesses: 4, guesses_left: 9, boards: 8, solved: 1 };

fn script(text: &str) -> Script {
    Script::new("mine".parse().unwrap(), Source::new("mine.lua", text), Budget::default())
}

fn theme(text: &str) -> ThemeScript {
    ThemeScript::over(classic(), &script(text)).unwrap()
}

fn classic() -> Look {
    load(&script(SHIPPED[0].1), Look::default()).unwrap().look
}

fn faults(text: &str) -> Vec<String> {
    check(&script(text)).iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_fault(text: &str, expected: &str) {
    let faults = faults(text);
    assert!(faults.iter().any(|fault| fault.contains(expected)), "{text}: {faults:#?}");
}

#[test]
fn the_shipped_themes_and_the_starter_are_sound() {
    let starter = include_str!("../../../../scripts/starters/theme.lua");
    for text in SHIPPED.map(|(_, text)| text).into_iter().chain([starter]) {
        assert_eq!(faults(text), [""; 0], "{text}");
    }
}

#[test]
fn what_a_theme_leaves_out_comes_from_classic() {
    let theme = theme("return { green = { fill = '#1A2' }, text = { bad = 'bright-red' } }");
    let (look, classic) = (&theme.look, classic());
    assert_eq!(look.green.fill, RgbColor(0x11, 0xaa, 0x22).into());
    assert_eq!(look.bad, Some(AnsiColor::BrightRed.into()));
    assert_eq!(look.green.square, "🟩");
    assert_eq!(look.yellow.fill, classic.yellow.fill);
}

#[test]
fn every_mistake_in_the_table_is_reported_at_once() {
    let text = "return { gren = {}, yellow = { fill = 'gold', sign = '??' }, tile = 3, gray = 1 }";
    assert_eq!(faults(text).len(), 5);
    assert_fault(text, "did you mean \"green\"?");
    assert_fault(text, "yellow.fill must be a colour such as");
    assert_fault(text, "yellow.sign must be one narrow character");
    assert_fault(text, "tile must be a function, not a number (3)");
    assert_fault(text, "gray must be a table");
}

#[test]
fn a_mistake_in_the_table_is_shown_on_its_line() {
    let text = "-- gold\nreturn {\n  green = {},\n  gree = {},\n  yellow = { fill = 'gold' },\n}";
    assert_fault(text, "mine.lua:4");
    assert_fault(text, "mine.lua:5");
}

#[test]
fn hooks_get_the_facts_and_change_the_look() {
    let theme = theme(
        "return {
          tile = function(t)
            return t.board + t.turn + t.position == 9 and t.color == 'yellow' and not t.solved
              and { ink = 'blue', letter = t.letter:lower() }
          end,
          message = function(m) return m.event .. m.guesses .. m.guesses_left .. m.boards .. m.solved .. m.text end,
        }",
    );
    let changed =
        TileLook { fill: None, ink: Some(AnsiColor::Blue.into()), letter: Some("a".into()) };
    assert_eq!(theme.tile(TILE).unwrap(), changed);
    assert_eq!(theme.tile(TileFacts { board: 1, ..TILE }).unwrap(), TileLook::default());
    assert_eq!(theme.message(Occasion::Solved, PROGRESS, "!").unwrap().unwrap(), "solved4981!");
}

#[test]
fn mistakes_in_hooks_say_what_was_expected() {
    assert_fault("return { tile = function(t) return t.colour end }", "did you mean \"color\"?");
    assert_fault("return { tile = function(t) return t.answer end }", "tile has no field");
    assert_fault("return { tile = function() return 'red' end }", "must be a table");
    assert_fault("return { tile = function() return { letter = 'AB' } end }", "no wider");
    assert_fault("return { message = function() return {} end }", "a string or nothing");
}

#[test]
fn a_theme_cannot_steer_or_flood_the_terminal() {
    assert_fault(r"return { green = { square = '\27[2J' } }", "without control characters");
    assert_fault(
        r"return { tile = function() return { letter = '\7' } end }",
        "control characters",
    );
    let theme = theme(r"return { message = function() return '\27[2J\n' .. ('x'):rep(1e6) end }");
    let said = theme.message(Occasion::Start, PROGRESS, "").unwrap().unwrap();
    assert!(said.starts_with("␛[2J␊x") && said.len() < 2 * MAX_MESSAGE, "{said}");
}

#[test]
fn the_tiles_of_one_picture_share_one_budget() {
    let theme = theme("return { tile = function() for _ = 1, 3e6 do end end }");
    let drawn = |tiles| (0..tiles).take_while(|_| theme.tile(TILE).is_ok()).count();
    for _ in 0..3 {
        theme.begin_picture();
        assert_eq!(drawn(2), 2);
    }
    assert!(drawn(10) < 2);
}

#[test]
fn the_annotations_and_the_manual_name_every_field() {
    let keys = [&read::THEME_KEYS[..], &read::FACE_KEYS, &read::TEXT_KEYS, &read::TILE_KEYS];
    let mut real = [&keys.concat(), TILE_FIELDS, MESSAGE_FIELDS].concat();
    let annotations = include_str!("../../../../scripts/types/theme.lua").lines();
    let mut annotated: Vec<_> = annotations
        .filter_map(|line| line.strip_prefix("---@field ")?.split(['?', ' ']).next())
        .collect();
    real.sort_unstable();
    annotated.sort_unstable();
    assert_eq!(annotated, real);
    let manual = include_str!("../../../../docs/themes.md");
    real.retain(|field| !manual.contains(&format!("`{field}`")));
    assert_eq!(real, [""; 0]);
}
