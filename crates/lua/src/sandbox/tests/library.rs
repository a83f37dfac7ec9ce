//! The replaced functions agree with Lua's own, and errors say where and why.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// Runs a call and spells out all that it returns, or that it failed.
const SHOW: &str = "local function show(ok, ...)
      if not ok then return 'error' end
      local parts = table.pack(...)
      for i = 1, parts.n do parts[i] = tostring(parts[i]) end
      return table.concat(parts, ',')
    end";

fn both_ways(body: &str) -> (String, String) {
    let body = format!("{SHOW} {body}");
    (run(&body).unwrap(), mlua::Lua::new().load(&body).eval().unwrap())
}

fn pattern() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "b", "1", " ", ".", "%a", "%d", "%S", "%s", "%p", "%.", "%(", "[ab]", "[^a]",
        "[a-c1]", "[%d-]", "[]]", "[^]a]", "*", "+", "-", "?", "(", ")", "()", "(a*)", "(.)",
        "(%w+)", "%1", "%2", "%b()", "%f[%a]", "^", "$", "[", "]", "%",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..6)
        .prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn patterns_match_as_in_lua(text in "[aab1 ().\\]^-]{0,9}", pattern in pattern(), start in -4..6) {
        let (ours, theirs) = both_ways(&format!(
            "local s, p, i = '{text}', '{pattern}', {start}
             -- Lua overlooks an unclosed capture that nobody asks for.
             if select(2, pcall(string.gsub, s, p, type)):find('unfinished') then return '' end
             local function all()
               local found = {{}}
               for a, b in s:gmatch(p, i) do found[#found + 1] = a .. ':' .. tostring(b) end
               return table.unpack(found)
             end
             return table.concat({{
               show(pcall(string.find, s, p, i)), show(pcall(string.find, s, p, i, true)),
               show(pcall(string.match, s, p, i)), show(pcall(all)),
               show(pcall(string.gsub, s, p, '<%1%0%%>')), show(pcall(string.gsub, s, p, '%2%1', i)),
               show(pcall(string.gsub, s, p, {{ a = 'A', b = false, [1] = 9 }})),
               show(pcall(string.gsub, s, p, function(a, b) return b end)),
             }}, ' | ')"
        ));
        prop_assert_eq!(ours, theirs);
    }
}

#[test]
fn the_table_library_agrees_with_luas() {
    let (ours, theirs) = both_ways(
        "local log = {}
         local function try(name, size, ...)
           local t = table.move({ 5, 3, 9, 1 }, 1, size, 1, {})
           local results = show(pcall(table[name], t, ...)):gsub('table: .*', 'table')
           log[#log + 1] = name .. ' ' .. results .. ' ' .. show(true, table.unpack(t, -1, 9))
         end
         for size = 0, 4 do
           try('sort', size) try('sort', size, function(a, b) return a > b end) try('sort', 2, 1)
           try('insert', size) try('insert', size, 7) try('insert', size, 1, 2, 3)
           try('remove', size) try('concat', size) try('unpack', size) try('remove', size, 'x')
           for i = -1, 6 do
             try('insert', size, i, 7) try('remove', size, i) try('unpack', size, i)
             for j = 0, 4 do
               try('concat', size, '-', i, j) try('move', size, i, j, 2) try('unpack', size, i, j)
             end
           end
         end
         return table.concat(log, '\\n')",
    );
    assert_eq!(ours.lines().count(), theirs.lines().count());
    ours.lines().zip(theirs.lines()).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
}

#[test]
fn errors_are_caught_as_in_lua() {
    gives("return select(2, pcall(error, 'oops'))", "oops");
    gives("return select(2, xpcall(error, function(e) return e.code end, { code = 7 }))", "7");
    gives(
        "return select('#', xpcall(math.max, error, 1, 2)) + select(2, pcall(math.max, 1, 5))",
        "7",
    );
    gives(
        "return select(2, pcall(polydle.blake3)) .. '!'",
        "bad argument #1 to 'polydle.blake3': expected a string, got nil!",
    );
}

#[test]
fn the_hashes_are_blake3() {
    gives(
        "return polydle.blake3('')",
        "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262",
    );
    let derived = blake3::Hash::from(blake3::derive_key("context", b"text"));
    gives("return polydle.derive('context', 'text')", &derived.to_hex());
}

#[test]
fn an_error_shows_its_line_and_the_calls_that_led_there() {
    let text = "local function inner(word)\n  return (word:rep('many'))\nend\n\
        return { hook = function()\n  inner('a')\nend }";
    let expected = "\
error: bad argument #2 to 'rep' (number expected, got string)
 --> test.lua:2:3
  |
2 |   return (word:rep('many'))
  |   ^^^^^^^^^^^^^^^^^^^^^^^^^
stack traceback:
  test.lua:2: in function 'inner'
  test.lua:5: in the function of line 4";
    assert_eq!(call_hook(&script(text, "1"), Kind::Bot).unwrap_err().to_string(), expected);
}

#[test]
fn loading_names_the_usual_slips() {
    for (text, summary) in [
        ("return {\n  hook = function(\n", "test.lua:3: <name> or '...' expected near <eof>"),
        ("local x = 1", "must end with `return { guess = function }`; got nil"),
        ("return { hok = print }", "has no `hook` function; is `hok` a slip for it?"),
        ("return { hook = 3 }", "`hook` must be a function, not a number (3)"),
        ("#!/usr/bin/lua\nassert(false, 'no')", "test.lua:2: no"),
        ("table.sort({ {}, {} })", "test.lua:1: attempt to compare two table values"),
    ] {
        let error = call_hook(&script(text, "1"), Kind::Bot).unwrap_err();
        assert!(error.summary().ends_with(summary), "{error}");
    }
    fails("for _ in ipars({}) do end", "did you mean `ipairs`?");
}
