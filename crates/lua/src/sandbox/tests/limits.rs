//! A script reaches nothing outside, and cannot hang the program or exhaust its memory.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::*;
use crate::budget::{Budget, Limits, Stop};
use crate::meter::Meter;

const WORK: &str = "used up its budget of 100,000 steps";
const MEMORY: &str = "MiB of memory";

#[test]
fn only_the_harmless_globals_are_there() {
    gives(
        "local names = {} for name in pairs(_G) do names[#names + 1] = name end
         return table.concat(names, ' ')",
        "_G _VERSION assert error getmetatable ipairs math next pairs pcall polydle print rawequal \
         rawget rawlen rawset select setmetatable string table tonumber tostring type utf8 xpcall",
    );
    gives("return string.dump or ('').dump or getmetatable('')", "false");
    fails("io.open('secret')", "a sandbox, which has no `io`");
}

#[test]
fn bytecode_is_refused() {
    let error = Sandbox::open(&script("\x1bLuaU\0", "1"), Kind::Bot).err().unwrap();
    assert!(error.message().contains("binary chunk"), "{error}");
}

#[test]
fn an_endless_loop_is_stopped_wherever_it_hides() {
    for body in [
        "while true do end",
        "local function again() return again() end again()",
        "while true do pcall(function() while true do end end) end",
        "pcall(function() while true do end end) return 'carried on'",
        "return pcall(function() while true do end end)",
        "xpcall(error, function() while true do end end) return 'carried on'",
        "xpcall(function() while true do end end, function() while true do end end)",
        "table.sort({ 1, 2 }, function() while true do end end)",
        "string.gsub('a', 'a', function() while true do end end)",
        "print(setmetatable({}, { __tostring = function() while true do end end }))",
    ] {
        fails(body, WORK);
    }
}

#[test]
fn close_handlers_cannot_keep_a_stopped_script_alive() {
    let hydra = "local head = {}
        function head.__close()
          local a <close> = setmetatable({}, head)
          local b <close> = setmetatable({}, head)
          while true do end
        end
        head.__close()";
    fails(hydra, WORK);
    let late =
        "local m = {} local t = setmetatable({}, m) m.__close = function() while true do end end";
    fails(&format!("{late} local x <close> = t while true do end"), WORK);
    fails(&format!("{late} for _ in function() return 1 end, nil, nil, t do end"), WORK);
    fails(&format!("{late} local x <close> = t pcall(function() while true do end end)"), WORK);
    // At every depth up to the limit of the C stack.
    for depth in 185..200 {
        let body = format!(
            "{late} local function down(n)
               if n > 0 then assert(pcall(down, n - 1)) end
               local x <close> = t while true do end
             end down({depth})"
        );
        assert!(everywhere(&body).iter().all(Result::is_err));
    }
    gives(
        "do local x <close> = setmetatable({}, { __close = function() DONE = 1 end }) end return DONE",
        "1",
    );
}

#[test]
fn no_code_runs_outside_the_meter() {
    let forever = "function() while true do end end";
    fails(&format!("setmetatable({{}}, {{ __gc = {forever} }})"), "__gc is not available");
    // Lua ignores a finaliser that is added late. If it did not, closing the state would hang.
    gives(&format!("local m = {{}} KEPT = setmetatable({{}}, m) m.__gc = {forever} return 1"), "1");
    fails(
        &format!("error(setmetatable({{}}, {{ __tostring = {forever} }}))"),
        "raised with a table",
    );
    fails("coroutine.wrap(print)()", "has no `coroutine`");

    let trapped = script(&format!("return setmetatable({{}}, {{ __index = {forever} }})"), "1");
    assert!(Sandbox::open(&trapped, Kind::Bot).unwrap().hook("guess").unwrap().is_none());
}

#[test]
fn a_memory_bomb_is_stopped_even_inside_pcall() {
    fails("return ('x'):rep(1 << 30)", MEMORY);
    fails("while true do pcall(string.rep, 'x', 1 << 30) end", MEMORY);
    fails("pcall(table.create, 1 << 28) return 'carried on'", MEMORY);
    for body in
        ["local s = 'x' while true do s = s .. s end", "local t while true do t = { t } end"]
    {
        let text = format!("return {{ hook = function() {body} end }}");
        let error = call_hook(&script(&text, "1"), Kind::Theme).unwrap_err();
        assert!(error.is_over_budget() && error.message().contains("16 MiB"), "{error}");
    }
}

#[test]
fn garbage_does_not_count_as_memory() {
    assert_eq!(
        run("local s = ('x'):rep(1 << 20) for i = 1, 200 do local _ = s .. i end return 1")
            .unwrap(),
        "1"
    );
}

/// Runs `body` twice in a script of this kind that holds `percent` of its memory in long strings.
/// `PART` is a hundredth of the limit in bytes, and the steps have no limit that matters.
fn holding(kind: Kind, percent: u32, body: &str) -> Result<u64, ScriptError> {
    let limits = Budget::default().limits(kind);
    let text = format!(
        "PART, KEPT = {} // 100, {{}}
         return {{ keep = function() KEPT[#KEPT + 1] = ('k'):rep(PART) end, hook = function() {body} end }}",
        limits.memory
    );
    let sandbox = Sandbox::open(&script(&text, "1"), kind)?;
    let (keep, hook) = (sandbox.required_hook("keep")?, sandbox.required_hook("hook")?);
    (0..percent).try_for_each(|_| sandbox.call(&keep, ()).map(drop))?;
    (0..2).try_for_each(|_| sandbox.call(&hook, ()).map(drop))?;
    Ok(sandbox.meter.steps_left())
}

#[test]
fn a_script_that_holds_most_of_its_memory_goes_on() {
    for kind in Kind::ALL {
        for garbage in [
            "KEPT[1] .. i",
            "('x'):rep(PART)",
            "KEPT[1]:upper()",
            "('%s!'):format(KEPT[1])",
            "table.concat(KEPT, '', 1, 2)",
            "string.pack('z', KEPT[1])",
            "table.create(PART // 9)",
        ] {
            let body = format!("for i = 1, 8 do local _ = {garbage} end");
            for percent in [55, 93] {
                holding(kind, percent, &body).unwrap_or_else(|error| panic!("{body}\n{error}"));
            }
        }
    }
}

#[test]
fn what_is_growing_counts_once() {
    // The array goes from 4.5 to 9 of the theme's 16 MiB, and Lua has both while it copies.
    holding(Kind::Theme, 30, "local t = {} for i = 1, 600000 do t[i] = i end").unwrap();
    // A buffer grows by half, and shrinks to the string's length at the end.
    holding(Kind::Bot, 48, "local _ = table.concat(KEPT)").unwrap();
    holding(Kind::Bot, 0, "S = S and S .. 'x' or ('x'):rep(90 * PART)").unwrap();
}

#[test]
fn garbage_made_between_two_checks_leaves_room_for_a_buffer() {
    for copies in 1..=8 {
        let body = format!(
            "BIG = BIG or ('x'):rep(25 * PART)
             for i = 1, {copies} do local _ = BIG .. i end local _ = ('y'):rep(26 * PART)"
        );
        holding(Kind::Bot, 0, &body).unwrap();
    }
}

#[test]
fn a_script_that_holds_more_than_its_memory_is_stopped() {
    for kind in Kind::ALL {
        for (percent, body) in [
            (101, ""),
            (90, "KEPT.more = table.create(PART * 11 // 9)"),
            (90, "local more = ('x'):rep(40 * PART) return 'carried on'"),
        ] {
            let error = holding(kind, percent, body).expect_err(body);
            assert!(error.is_over_budget() && error.message().contains(MEMORY), "{error}");
        }
    }
}

#[test]
fn collections_near_the_limit_fall_alike_on_every_run() {
    let steps_left =
        || holding(Kind::Theme, 90, "for i = 1, 99999 do local _ = { i } end").unwrap();
    assert_eq!(steps_left(), std::thread::spawn(steps_left).join().unwrap());
}

#[test]
fn deep_recursion_is_an_ordinary_error() {
    let deep = "local function down() return 1 + down() end return down()";
    fails(deep, WORK);
    let error = run(deep).unwrap_err();
    assert!(error.message().contains("stack overflow"), "{error}");
    assert!(error.to_string().lines().count() < 20, "{error}");

    fails(
        "local t = {} setmetatable(t, { __index = function(_, k) return t[k] end }) return t.x",
        "overflow",
    );
    let error = run("local function f() return (('a'):gsub('a', f)) end return f()").unwrap_err();
    assert!(error.message().contains("overflow") || error.is_over_budget(), "{error}");
    fails(&format!("return {}1{}", "(".repeat(500), ")".repeat(500)), "overflow");
}

#[test]
fn a_slow_pattern_is_stopped() {
    let setup = "local text, pattern = ('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40)";
    for call in ["find(pattern)", "match(pattern)", "gmatch(pattern)()", "gsub(pattern, '')"] {
        fails(&format!("{setup} return text:{call}"), WORK);
    }
    fails("return ('a'):rep(9000):find('.-.-.-b')", WORK);
    fails("return ('('):rep(9000):find('%b()')", WORK);
}

#[test]
fn loops_in_the_library_are_counted() {
    let forged = "local t = setmetatable({}, { __len = function() return 1 << 40 end })";
    for call in [
        "table.insert(t, 1, 0)",
        "table.remove(t, 1)",
        "table.sort(t)",
        "table.concat(t)",
        "table.unpack(t)",
        "table.move({}, 1, 1 << 60, 2)",
        "string.rep('x', 1 << 20)",
    ] {
        fails(&format!("{forged} return {call}"), WORK);
    }
    gives("return #string.rep('', 1 << 60)", "0");
}

#[test]
fn a_flood_of_native_calls_is_charged_by_its_size() {
    for call in [
        "polydle.blake3(long)",
        "polydle.derive(long, '')",
        "long:upper()",
        "long:reverse()",
        "long:find('y', 1, true)",
        "utf8.len(long)",
        "('%s'):format(long)",
        "table.concat({ long, long })",
        "print(long)",
    ] {
        fails(
            &format!("local long = ('x'):rep(20000) for _ = 1, 100 do {call} end")
                .replace("do ", "do local _ = "),
            WORK,
        );
    }
}

#[test]
fn print_is_capped_and_harmless() {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&lines);
    let text =
        r"print('\27[2J', 1, nil) print(('x'):rep(9999)) for i = 1, 999 do print(i) end return {}";
    let script =
        script(text, "1").printing_to(move |line| sink.lock().unwrap().push(line.to_owned()));
    for kind in Kind::ALL {
        Sandbox::open(&script, kind).unwrap();
    }
    let lines = lines.lock().unwrap();
    assert_eq!(lines[0], "[test] ␛[2J  1  nil");
    assert_eq!(lines[1], format!("[test] {}…", "x".repeat(400)));
    assert_eq!(lines[200..], ["[test] has printed 200 lines; the rest are left out"]);
}

#[test]
fn errors_carry_no_escape_sequence_and_no_flood() {
    for body in
        [r"error('\27]0;title\7\u{9b}\u{202e}' .. ('x'):rep(9999))", "local t = {} t['\x1b[2J']()"]
    {
        for result in everywhere(body) {
            let text = result.unwrap_err().to_string();
            assert!(!text.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{text:?}");
            assert!(text.len() < 1500, "{text}");
        }
    }
}

#[test]
fn each_call_has_its_own_budget() {
    let text = "return { hook = function(n) for _ = 1, n do end end }";
    let sandbox = Sandbox::open(&script(text, "0.0001"), Kind::Bot).unwrap();
    let hook = sandbox.required_hook("hook").unwrap();
    let fits = [90_000, 90_000, 110_000, 90_000].map(|steps| sandbox.call(&hook, steps).is_ok());
    assert_eq!(fits, [true, true, false, true]);
    assert!(sandbox.call_within(&hook, 20_000).is_err());
    assert!(sandbox.call_within(&hook, 1).is_err());
}

#[test]
fn the_clock_stops_slow_work_that_is_not_counted() {
    let lua = mlua::Lua::new();
    let meter = Meter::new(
        &lua,
        Limits { steps: u64::MAX, memory: usize::MAX, base_time: Duration::from_millis(5) },
        None,
    );
    meter.start(&lua).unwrap();
    let slow = "local s = ('x'):rep(1 << 20) while true do pcall(function() return s .. s end) end";
    assert!(lua.load(slow).exec().is_err());
    assert_eq!(meter.stopped(), Some(Stop::Time));
}

#[test]
fn no_number_of_steps_excuses_a_call_for_ever() {
    let lua = mlua::Lua::new();
    let limits =
        Limits { steps: u64::MAX, memory: usize::MAX, base_time: Duration::from_millis(2) };
    let meter = Meter::new(&lua, limits, None);
    meter.start(&lua).unwrap();
    meter.charge(&lua, 1 << 50).unwrap();
    assert!(lua.load("while true do end").exec().is_err());
    assert_eq!(meter.stopped(), Some(Stop::Time));
}

#[test]
fn long_scripts_load_up_to_the_limit() {
    let padded = |bytes| script(&format!("return {{}} --{}", "x".repeat(bytes)), "1");
    assert!(Sandbox::open(&padded(100_000), Kind::Bot).is_ok());
    let error = Sandbox::open(&padded(Script::MAX_BYTES), Kind::Bot).err().unwrap();
    assert!(error.message().contains("4 MiB"));
}
