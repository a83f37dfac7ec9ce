//! The `setup` hook, and its result in a game.

use std::sync::Mutex;

use super::*;

fn text(setup: &str, guess: &str) -> String {
    format!(
        "return {{\n setup = function(rules, game) {setup} end,\n guess = function(game) {guess} end }}"
    )
}

/// The error with which a move ends, as `line: message`.
fn error(setup: &str, guess: &str) -> String {
    let table = Table::new(rules(1), "crane", "bobby");
    let bot = Bot::new(script(&text(setup, guess)).printing_to(|_| ())).unwrap();
    let error = bot.suggest(&table.game, &table.solver).expect_err(guess);
    error.summary().trim_start_matches("test.lua:").to_owned()
}

#[track_caller]
fn holds(setup: &str, claims: &[&str]) {
    for claim in claims {
        let guess = format!("local it = game.setup; assert({claim}); error('holds')");
        assert_eq!(error(setup, &guess), "3: holds", "{claim}");
    }
}

#[test]
fn it_runs_once_for_each_kind_of_game_and_sees_no_game() {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let printed = Arc::clone(&lines);
    let text =
        text("print(rules.boards, game.turn, #game.candidates, game.setup)", "return 'crane'");
    let script =
        script(&text).printing_to(move |line| printed.lock().unwrap().push(line.to_owned()));
    let bot = Bot::new(script).unwrap();
    for answers in ["crane", "crane slate", "candy", "plant crony"] {
        let table = Table::new(rules(answers.split(' ').count()), answers, "bobby");
        bot.suggest(&table.game, &table.solver).unwrap();
    }
    assert_eq!(*lines.lock().unwrap(), ["[test] 1  1  7  nil", "[test] 2  1  7  nil"]);
}

#[test]
fn lists_that_share_a_fingerprint_share_no_result() {
    let bot = Bot::new(script(&text("return #game.accepted", "error(game.setup .. '')"))).unwrap();
    let Table { game, solver } = Table::new(rules(1), "crane", "");
    let wider = solver.list().accepting("crone").unwrap();
    assert_eq!(wider.fingerprint(), solver.list().fingerprint());
    assert_eq!(bot.suggest(&game, &solver).unwrap_err().message(), "9");

    let game = Game::new(rules(1), Arc::clone(&wider), game.puzzle().clone()).unwrap();
    assert_eq!(bot.suggest(&game, &Arc::new(Solver::new(wider))).unwrap_err().message(), "10");
}

#[test]
fn the_result_reads_as_the_table_that_was_returned() {
    let setup = "local it = { 'b', 'a', [4] = 4, [0.5] = -1.5, [true] = false, set = game.answers }
        it.me, it.words, it.options = it, { 'slate', 'crane' }, { top = 1 } return it";
    let keys = "(function() local keys = {} for key in WALK do keys[#keys + 1] = tostring(key) end
        return table.concat(keys, ' ') end)() == '0.5 1 2 4 me options set words true'"
        .replace('\n', " ");
    holds(
        &setup.replace('\n', " "),
        &[
            "type(it) == 'table' and #it == 2 and it[1.0] == 'b' and math.type(it[4]) == 'integer'",
            "it[0.5] == -1.5 and it[true] == false and it.none == nil and it[0/0] == nil",
            "it.me == it and it.me.words == it.words and it[it] == nil",
            "table.concat(it, '+') == 'b+a' and select('#', table.unpack(it)) == 2",
            "#it.set == 7 and it.set:rank(it.options)[1].word == game.answers:rank()[1].word",
            "#game:rank({ pool = it.words }) == 2 and game:after('crane', 'GGG.G').setup == it",
            &keys.replace("WALK", "pairs(it)"),
            &keys.replace("WALK", "next, it"),
        ],
    );
    holds("return 'crane'", &["it == 'crane'"]);
    holds("", &["it == nil"]);
}

#[test]
fn no_game_can_change_the_result() {
    let setup = "return { 2, 1, inner = { x = 1 } }";
    for change in ["it.new = 1", "it.inner.x = it.inner.x", "table.insert(it, 1)", "table.sort(it)"]
    {
        let error = error(setup, &format!("local it = game.setup; {change}"));
        assert!(error.starts_with("3: the result of `setup` is read-only"), "{error}");
    }
    assert!(error(setup, "setmetatable(game.setup, {})").contains("protected metatable"));

    let guess =
        "assert(game.setup[1] == 2 and LEAK == nil) rawset(game.setup, 1, 9) return 'crane'";
    let bot = Bot::new(script(&text(&format!("LEAK = 1 {setup}"), guess))).unwrap();
    let table = Table::new(rules(1), "crane", "");
    (0..2).for_each(|_| _ = bot.suggest(&table.game, &table.solver).unwrap());
}

#[test]
fn depth_and_repeats_cost_no_more_than_they_did_in_lua() {
    let deep = "local it = {} for _ = 1, 100000 do it = { it } end return it";
    holds(deep, &["#it[1][1] == 1"]);
    let wide = "local it, text = {}, ('x'):rep(1e7) for i = 1, 50000 do it[i] = text end return it";
    holds(wide, &["#it[50000] == 1e7"]);
}

#[test]
fn reading_all_of_a_large_result_does_not_fill_the_memory() {
    let setup = "local it = {} for i = 1, 100000 do it[i] = { i } end return it";
    let guess = "local kept, first = table.create(12e6), game.setup[1]
        for i, row in ipairs(game.setup) do assert(row[1] == i) end
        assert(first == game.setup[1] and first[1] == 1) error('holds')";
    assert_eq!(error(setup, guess), "5: holds");
}

#[test]
fn a_failure_is_told_at_its_own_line() {
    for (setup, cause) in [
        ("error('no book')", "2: no book"),
        (
            "return { list = { print } }",
            "2: `setup` returned a function, under the key a number (1)",
        ),
        ("return { [{}] = 1 }", "2: `setup` may use only numbers, strings and booleans as keys"),
        ("while true do end", "2: the script used up its budget"),
    ] {
        let error = error(setup, "return game.setup");
        assert!(error.starts_with(cause), "{error}");
    }
}

#[test]
fn a_failure_forfeits_every_game_and_only_a_function_can_be_the_hook() {
    let bot = Bot::new(script(&text("error('no book')", "return 'crane'"))).unwrap();
    for answer in ["crane", "slate"] {
        let mut table = Table::new(rules(1), answer, "");
        let forfeit = bot.play(&mut table.game, &table.solver).unwrap().unwrap();
        assert_eq!((forfeit.turn, forfeit.error.message()), (1, "no book"));
    }
    let error = Bot::new(script("return { setup = 'candy', guess = print }")).err().unwrap();
    assert!(error.message().contains("`setup` must be a function"), "{error}");
}
