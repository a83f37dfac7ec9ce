//! `polydle lua`.

use crate::lua::{run, write_bot};
use crate::support::{Run, User};

fn lua(user: &User, flags: &str, input: &str) -> Run {
    user.pipe(&Vec::from_iter(["lua"].into_iter().chain(flags.split(' '))), input)
}

const PLANT: &str = "wordle --answers plant";

#[test]
fn expressions_print_and_variables_last_through_errors() {
    let input = "local n = 1\r\nio.open('x')\nfunction twice(x)\n  return 2 * x\nend\n1 ) 2\n\
                 while true do end\nlocal function f() return twice(n), nil end\nf()\n\
                 print(game.turn, game.history)\ngame.open[1].rows\n'\\27[2J'";
    let typed = lua(&User::new(), &format!("{PLANT} --after SLATE --budget 0.001"), input).exits(1);
    assert_eq!(
        typed.stdout,
        "2\tnil\n2\t{ \"slate\" }\n{ { colors = \".GGY.\", word = \"slate\" } }\n␛[2J\n"
    );
    let typed =
        typed.warns("has no `io`").warns("input: unexpected symbol").warns("1,000,000 steps");
    assert_eq!(typed.stderr.matches("error:").count(), 3);
}

#[test]
fn input_that_is_cut_or_too_long_is_an_error() {
    let user = User::new();
    lua(&user, PLANT, "if true then").exits(1).warns("'end' expected");
    lua(&user, PLANT, &format!("x = {}1\n7", "1+".repeat(40_000))).warns("64 KiB").prints("7");
    lua(&user, PLANT, "for i = 1, 300 do print(i) end").exits(0).prints("\n300\n");
    assert!(!user.home().join("lua-history.txt").exists());
}

#[test]
fn the_game_its_sets_and_its_rules_show_their_contents() {
    lua(&User::new(), &format!("{PLANT} --after slate,giant"), "game.candidates\ngame.rules\ngame")
        .exits(0)
        .prints("a set of 1 word { \"plant\" }")
        .prints("length = 5")
        .prints("turn = 3")
        .omits("table: #");
}

#[test]
fn a_bot_stands_as_it_did_in_the_replay() {
    let user = User::new();
    user.write(
        "dice.lua",
        "local calls = 0
         return {
           setup = function() return { step = polydle.params.step } end,
           guess = function(game)
             calls = calls + game.setup.step
             return game.accepted[calls + math.random(1000)]
           end,
         }",
    );
    let bot = "--bot dice.lua --param step=7";
    let played = run(&user, &format!("play wordle --seed s {bot} --save a.replay --json")).json();
    let word =
        |turn: usize| format!("{}\n", played[0]["game"]["history"][turn - 1].as_str().unwrap());
    let asked =
        |flags: &str| lua(&user, &format!("{flags} {bot}"), "bot.guess(game)").exits(0).stdout;
    assert_eq!(asked("a.replay --turn 3"), word(3));
    assert_eq!(asked("a.replay"), word(6));
    assert_eq!(asked(&format!("wordle --seed s --after {}", word(1).trim())), word(2));
    lua(&user, &format!("wordle {bot}"), "game.setup").prints("{ step = 7 }");
}

#[test]
fn a_bot_that_fails_can_be_looked_into() {
    let user = User::new();
    write_bot(&user, "bad.lua", "return game.trun");
    let flags = format!("{PLANT} --after slate --bot bad.lua");
    lua(&user, &flags, "game.turn").exits(0).warns("failed before this position").prints("2");
    lua(&user, &format!("{PLANT} --bot bad.lua"), "bot.guess(game)").exits(1).warns("bad.lua:3");
    lua(&user, &format!("{PLANT} --bot bad.lua"), "error('x')").warns("input: x").omits("bad.lua");
}

#[test]
fn what_names_no_position_is_refused() {
    let user = User::new();
    run(&user, "play wordle --answers plant --bot first --save a.replay");
    for (flags, message) in [
        ("wordle --after slate,xxxxx", "--after xxxxx"),
        ("wordle --answers plant --after plant", "the game is over"),
        ("wordle --hard --answers plant --after slate,crony", "--after crony"),
        ("a.replay --turn 0", "turns of this game are 1 to"),
        ("a.replay --turn 7", "turns of this game are 1 to"),
        ("a.replay --seed s", "its own rules and puzzle"),
        ("a.replay --hard", "its own rules and puzzle"),
        ("none.replay", "none.replay"),
        ("wordle --bot exec:true", "only a Lua bot"),
        ("wordle --json", "for `polydle play`"),
    ] {
        lua(&user, flags, "'ran'").exits(2).warns(message).omits("ran\n");
    }
}

#[test]
fn todays_daily_stays_hidden() {
    let (friend, user) = (User::at_noon(), User::at_noon());
    friend.pipe(&["play", "wordle", "--daily", "--save", "a.replay"], "salsa\n:giveup\n").exits(0);
    user.write("a.replay", friend.read("a.replay"));
    let facts = &run(&user, "verify a.replay --json").json()[0];
    let (seed, deal) = (facts["seed"].as_str().unwrap(), facts["deal"].as_u64().unwrap());
    for flags in ["wordle --daily", "a.replay", &format!("wordle --seed {seed} --deal {deal}")] {
        lua(&user, flags, "'ran'").exits(2).warns("daily").omits("ran\n");
    }
    lua(&user, "a.replay --spoil", "game.turn").exits(0).prints("2");
    run(&user, "arena first a.replay").exits(2).warns("daily");
    run(&user, &format!("arena first --rules wordle --seed {seed} --deal 1,{deal}"))
        .exits(2)
        .warns("daily");
    run(&friend, "arena first a.replay").exits(0);
}

#[test]
fn a_feedback_script_colours_the_position() {
    let user = User::new();
    user.write("blind.lua", "return { show = function(colors) return ('.'):rep(#colors) end }");
    let flags = "--rules wordle --feedback blind.lua --games 2 --seed s";
    run(&user, &format!("arena first {flags} --record a.replay")).exits(0);
    run(&user, "arena random a.replay").exits(2).warns("blind");
    run(&user, "arena random a.replay --feedback blind.lua").exits(0);
    for flags in ["wordle --answers plant --after slate", "a.replay:1 --turn 2"] {
        lua(&user, &format!("{flags} --feedback blind.lua"), "game.open[1].rows[1].colors")
            .exits(0)
            .prints(".....");
    }
}

#[cfg(unix)]
#[test]
fn a_terminal_completes_names_and_remembers_lines() {
    use crate::support::terminal::Terminal;

    let user = User::new();
    let open = || Terminal::open(&user, &["lua", "wordle", "--answers", "plant"], (80, 40));
    let mut terminal = open();
    terminal.press("ga\t.rules.gue\t * 111\r").sees("666");
    terminal.press("game.open[1].cand\t:cont\t('plant')\r").sees("true");
    terminal.press("if true then\r").sees(">>");
    terminal.press("\x03").until(|screen| crate::support::terminal::cursor_line(screen) == ">");
    terminal.press("game:t\t('plant')[2]:rep(4)\r").sees("llll");
    assert!(terminal.press("\x04").ends().0.success());
    open().press("\x1b[A\r").sees("llll");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_an_expression_and_keeps_the_variables() {
    use crate::support::terminal::Terminal;

    let user = User::new();
    let mut terminal = Terminal::open(&user, &["lua", "wordle", "--budget", "1000"], (80, 40));
    terminal.press("n = 111; print(7 * n)\r").sees("777");
    let endless = "print(2 * n) while true do end\r";
    let catching = "print(3 * n) while true do pcall(function() while true do end end) end\r";
    let pasted = "\x1b[200~print(4 * n) while true do end\nn = 0\x1b[201~\r";
    for (stops, (typed, printed)) in
        (1..).zip([(endless, "222"), (catching, "333"), (pasted, "444")])
    {
        terminal.press(typed).until(|screen| screen.contents().contains(printed));
        terminal
            .press("\x03")
            .until(|it| it.contents().matches("stopped by Ctrl-C").count() == stops);
        terminal.sees("stopped by Ctrl-C");
    }
    terminal.press("6 * n\r").sees("666");
    assert!(terminal.press("\x04").ends().0.success());
}
