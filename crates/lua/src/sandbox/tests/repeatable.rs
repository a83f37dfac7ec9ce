//! A script does the same thing on every run.

use super::*;

#[test]
fn pairs_and_next_follow_one_order() {
    let table =
        "{ 'x', 'y', pear = 1, [true] = 1, apple = 1, [-2.5] = 1, [false] = 1, Zoo = 1, [10] = 1 }";
    for walk in ["pairs(t)", "next, t"] {
        let body = format!(
            "local t, keys = {table}, {{}}
             for key in {walk} do keys[#keys + 1] = tostring(key) end
             return table.concat(keys, ' ')"
        );
        gives(&body, "-2.5 1 2 10 Zoo apple pear false true");
        fails(
            &format!("local t = {{ [{{}}] = 1, [print] = 2 }} for _ in {walk} do end"),
            "no repeatable order",
        );
    }
}

#[test]
fn a_walk_survives_clearing_and_nesting() {
    for walk in ["pairs(t)", "next, t"] {
        let body = format!(
            "local t, seen = {{ a = 1, b = 2, c = 3, d = 4 }}, ''
             for key in {walk} do t[key], t.c = nil, nil seen = seen .. key .. (next(t) or '.') end
             return seen"
        );
        gives(&body, "abbdd.");
    }
    gives(
        "for k, v in pairs(setmetatable({}, { __pairs = function() return ipairs({ 7 }) end })) do return v end",
        "7",
    );
}

#[test]
fn the_steps_of_a_walk_do_not_depend_on_hashes() {
    let text = "local t = {} for i = 1, 300 do t['k' .. i], t[i * 7.5] = i, i end
        for _ in pairs(t) do end for _ in next, t do end return {}";
    let steps_left = || Sandbox::open(&script(text, "1"), Kind::Bot).unwrap().meter.steps_left();
    // Lua seeds its hashes with the address of its stack.
    let elsewhere = std::thread::scope(|scope| scope.spawn(steps_left).join().unwrap());
    assert_eq!(steps_left(), elsewhere);
}

#[test]
fn sorting_keeps_ties_in_order() {
    gives(
        "local t = {} for i = 1, 150 do t[i] = i end
         table.sort(t, function(a, b) return a % 3 < b % 3 end)
         for i = 2, 150 do assert(t[i - 1] % 3 < t[i] % 3 or t[i - 1] + 3 == t[i]) end
         return t[1] .. ' ' .. t[51] .. ' ' .. t[150]",
        "3 1 149",
    );
}

#[test]
fn no_address_shows() {
    gives(
        "local t = {} return tostring(t) .. tostring(print) .. tostring(t)",
        "table: #1function: #2table: #1",
    );
    gives("return ('%s %10s %%p'):format({}, type)", "table: #1 function: #2 %p");
    gives("return tostring(setmetatable({}, { __name = 'thing' }))", "thing: #1");
    for template in ["%p", "%-20p", "%%%p"] {
        fails(&format!("return ('{template}'):format('text')"), "'%p' is not available");
    }
    fails("setmetatable({}, { __mode = 'v' })", "__mode is not available");
}

#[test]
fn random_numbers_follow_the_seed_alone() {
    let text = "local first = math.random(0) math.randomseed() assert(first == math.random(0))
        return { first = first }";
    let first = |seed| {
        let sandbox = Sandbox::seeded(&script(text, "1"), Kind::Bot, seed).unwrap();
        sandbox.hooks.raw_get::<i64>("first").unwrap()
    };
    assert_eq!(first([1, 2]), first([1, 2]));
    assert_ne!(first([1, 2]), first([1, 3]));
    let draws = everywhere("return math.random(1 << 50)");
    assert!(draws.iter().all(|draw| draw.as_ref().unwrap() == draws[0].as_ref().unwrap()));
}

#[test]
fn nothing_carries_over_from_one_state_to_the_next() {
    gives(
        "RUNS = (RUNS or 0) + 1 string.runs = (string.runs or 0) + 1 return RUNS + string.runs",
        "2",
    );
}

#[test]
fn spoiling_the_globals_does_not_reach_the_library() {
    gives(
        "local pairs, format, gsub, sort = pairs, string.format, string.gsub, table.sort
         for _, library in ipairs({ string, table, math, _G }) do
           for name in pairs(library) do library[name] = nil end
         end
         local t = { 2, 1 } sort(t)
         return format('%s%s', t[1], (gsub('ab', 'b', '%0%0')))",
        "1abb",
    );
}
