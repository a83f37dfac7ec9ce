//! `print` shows what tables hold.

use std::sync::{Arc, Mutex};

use super::*;

/// What `body` prints, with 100,000,000 steps to spend.
fn printed(body: &str) -> String {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&lines);
    let script = script(&format!("{body} return {{}}"), "0.1")
        .printing_to(move |line| sink.lock().unwrap().push(line.replace("[test] ", "")));
    Sandbox::open(&script, Kind::Bot).unwrap_or_else(|error| panic!("{body}\n{error}"));
    lines.lock().unwrap().join("\n")
}

#[test]
fn a_table_prints_as_it_would_be_written() {
    for (value, expected) in [
        ("{}", "{}"),
        ("{ 1, 'a', true, b = { 2.0, 1 / 3 } }", r#"{ 1, "a", true, b = { 2.0, 0.333333 } }"#),
        ("{ [0] = 1, 2, ['.G'] = print }", r#"{ [0] = 1, [1] = 2, [".G"] = function }"#),
        ("{ 1, nil, 3 }", "{ 1, [3] = 3 }"),
        ("{ 'a\\n\\27', 1 << 60, 1e100 }", r#"{ "a\n\27", 1152921504606846976, 1e+100 }"#),
        ("'a', nil, 1 / 4", "a  nil  0.25"),
        ("{ setmetatable({}, { __tostring = function() return 'own' end }) }", "{ own }"),
    ] {
        assert_eq!(printed(&format!("print({value})")), expected);
    }
}

#[test]
fn cyclic_deep_and_huge_tables_are_cut_short() {
    assert_eq!(printed("local t = {} t.me = t print(t)"), "{ me = {cycle} }");
    assert_eq!(printed("local t = { 1 } print({ t, t })"), "{ { 1 }, { 1 } }");
    let deep = printed("local t = {} for _ = 1, 1e5 do t = { t } end print(t)");
    assert_eq!(deep, "{ { { { { { {…} } } } } } }");
    let long = printed("local t = {} for i = 1, 1e6 do t[i] = i end print(t)");
    assert!(long.contains("29, 30, … 999970 more"), "{long}");
    let keyed = printed("local t = {} for i = 1, 1e4 do t['k' .. i] = i end print(t)");
    assert!(keyed.contains("… 9970 more") && keyed.lines().count() == 33, "{keyed}");
    let wide = "local t = {} for _ = 1, 9 do t = { t, t, t, t, t, t, t, t, t } end print(t)";
    assert!(printed(wide).lines().count() < 100);
    assert_eq!(printed("print({ ('x'):rep(1e6) })"), format!("{{ \"{}\"… }}", "x".repeat(60)));
}

#[test]
fn printing_changes_nothing_for_the_script() {
    assert_eq!(printed("print({ [{}] = 1, [{}] = 2 })"), "{…}");
    assert!(printed("print({ {}, print }) print(tostring({}))").ends_with("\ntable: #2"));
    assert_eq!(
        printed("pairs, string.format, table.concat = nil print({ a = 'b' })"),
        r#"{ a = "b" }"#
    );
    fails(
        "print(setmetatable({}, { __pairs = function() while true do end end }))",
        "100,000 steps",
    );
}
