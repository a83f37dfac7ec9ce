use crate::lua::{run, write_bot};
use crate::support::{User, reference, repository};

/// The number after each `key=` on the `result` lines of a record.
fn results(record: &str, key: &str) -> Vec<u64> {
    let lines = record.lines().filter(|line| line.starts_with("result"));
    let values = lines.filter_map(|line| line.split(' ').find_map(|part| part.strip_prefix(key)));
    values.map(|value| value.parse().unwrap()).collect()
}

#[test]
fn the_figures_are_those_of_the_recorded_games() {
    let user = User::new();
    let played =
        run(&user, "arena first --games 40 --seed s --deal 5 --record games.replay --json")
            .exits(0);
    let (figures, record) = (&played.json()[0], user.read("games.replay"));
    let guesses = results(&record, "guesses=");
    assert_eq!(
        (&figures["bot"], &figures["seed"], &figures["games"]),
        (&"first".into(), &"s".into(), &40.into())
    );
    assert_eq!(figures["wins"], record.matches("result won").count());
    assert_eq!(figures["forfeits"], 0);
    assert_eq!(figures["total_guesses"], guesses.iter().sum::<u64>());
    assert_eq!(figures["mean_guesses"], guesses.iter().sum::<u64>() as f64 / 40.0);
    assert_eq!(figures["mean_score"], results(&record, "score=").iter().sum::<u64>() as f64 / 40.0);
    assert_eq!(figures["worst"], *guesses.iter().max().unwrap());
    assert!(figures["seconds"].as_f64().unwrap() > 0.0);

    let seeds: Vec<_> = record.lines().filter(|line| line.starts_with("seed")).collect();
    assert_eq!(seeds, (5..45).map(|deal| format!("seed s deal={deal}")).collect::<Vec<_>>());
    run(&user, "verify games.replay --standard").exits(0);
}

#[test]
fn the_record_is_the_same_for_any_number_of_jobs() {
    let user = User::new();
    let record = |jobs: &str| {
        let line = format!(
            "arena random first --rules wordle --games 300 --seed s --record r --jobs {jobs}"
        );
        run(&user, &line).exits(0);
        user.read("r")
    };
    let alone = record("1");
    assert_eq!(alone.matches("polydle 1").count(), 600);
    assert!(alone == record("3"));
}

#[test]
fn a_bot_that_is_entered_twice_goes_by_its_places() {
    let (user, line) = (User::new(), "arena first random first --rules wordle --games 2");
    run(&user, line).exits(0).prints("\nfirst #1 ").prints("\nrandom ").prints("\nfirst #3 ");
    run(&user, &format!("{line} --csv")).prints("\nfirst #1,").prints("\nfirst #3,");
    let objects = run(&user, &format!("{line} --json")).json();
    let names = Vec::from_iter(objects.iter().map(|it| it["bot"].clone()));
    assert_eq!(names, ["first #1", "random", "first #3"]);
}

#[test]
fn a_bot_that_rolls_dice_is_never_past_chance() {
    let user = User::new();
    user.write("rhymes.toml", "name = 'rhymes'\nanswers = 'bat cat hat mat rat'");
    let on_all = "--rules wordle --words rhymes.toml --all --seed a";
    run(&user, &format!("arena first random {on_all}")).prints("could be noise").omits("real");
    run(&user, "arena first first --games 3").prints("the same on every deal");
}

#[test]
fn all_plays_every_answer_once_and_leaves_nothing_to_chance() {
    let user = User::new();
    user.write("rhymes.toml", "name = 'rhymes'\nanswers = 'bat cat hat mat rat'\nallowed = 'bch'");
    write_bot(&user, "probe.lua", "return game.turn == 1 and 'bch' or game.candidates[1]");
    let line = "arena first probe.lua --rules wordle --words rhymes.toml --all --record r";
    // 1 + 2 + 3 + 4 + 5 guesses against 2 + 2 + 2 + 2 + 3.
    run(&user, line).exits(0).prints("+0.800  real, as every puzzle was played: probe is better");
    let record = user.read("r");
    for answer in ["bat", "cat", "hat", "mat", "rat"] {
        assert_eq!(record.matches(&format!("answers {answer}")).count(), 2);
    }
}

#[test]
fn a_difference_is_called_real_or_noise() {
    let user = User::new();
    run(&user, "arena first opening --games 30 --seed s")
        .exits(0)
        .prints("real: opening is better");
    write_bot(&user, "last.lua", "return game.candidates[#game.candidates]");
    let close = run(&user, "arena random last.lua --rules wordle --games 30 --seed s").exits(0);
    close.prints("could be noise").omits("real");
}

#[test]
fn forfeits_are_losses_and_are_summarised() {
    let user = User::new();
    write_bot(
        &user,
        "quitter.lua",
        "if game.turn == 2 then return 'q' .. game.candidates[1] end return 'slate'",
    );
    let played =
        run(&user, "arena quitter.lua first --rules wordle --games 50 --seed s --record r --json");
    let played = played.exits(1).warns("quitter forfeited 50 games").warns("quitter.lua:2");
    assert!(played.stderr.lines().count() < 15, "{}", played.stderr);
    let [quitter, first] = &played.json()[..] else { panic!() };
    assert_eq!(
        (&quitter["wins"], &quitter["forfeits"], &first["forfeits"]),
        (&0.into(), &50.into(), &0.into())
    );
    assert_eq!((&quitter["mean_guesses"], &quitter["mean_score"]), (&6.0.into(), &7.0.into()));
    assert_eq!(user.read("r").matches("result forfeit").count(), 50);
    run(&user, "verify r").exits(0);
}

#[test]
fn the_printed_commands_repeat_their_games() {
    let user = User::new();
    let repeat = |text: &str| {
        let command = text.lines().find_map(|line| line.split_once("polydle play")).unwrap().1;
        let arguments = shlex::split(&format!("play {command} --save again")).unwrap();
        let again = user.run(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
        assert!(user.read("r").contains(&user.read("again")), "{command}");
        again
    };
    let flags = [
        "--rules",
        "dordle",
        "--hard",
        "--guesses",
        "9",
        "--games",
        "9",
        "--seed=-s",
        "--record",
        "r",
    ];
    repeat(&user.run(&[&["arena", "random"], &flags[..]].concat()).exits(0).stdout).exits(0);

    write_bot(&user, "my bot.lua", "assert(game.turn < 3, 'tired') return game.candidates[1]");
    let failed = user.run(&[&["arena", "my bot.lua"], &flags[..]].concat()).exits(1);
    repeat(&failed.warns("turn 3 of seed -s, deal 0").stderr)
        .exits(1)
        .warns("my bot.lua:3")
        .warns("tired");
}

#[test]
fn a_budget_can_be_raised() {
    let user = User::new();
    write_bot(&user, "slow.lua", "for _ = 1, 200000 do end return game.candidates[1]");
    let line = "arena slow.lua --rules wordle --games 2 --budget";
    run(&user, &format!("{line} 0.0001"))
        .exits(1)
        .warns("budget of 100,000 steps")
        .warns("--budget 0.0001");
    run(&user, &format!("{line} 0.001")).exits(0);
    run(&user, &format!("{line} lots")).exits(2).warns("a factor");
}

#[test]
fn allocating_costs_steps_and_garbage_is_collected() {
    let user = User::new();
    let arena = |work: &str, budget: &str| {
        write_bot(&user, "bot.lua", &format!("if game.turn == 1 then {work} end return 'slate'"));
        run(&user, &format!("arena bot.lua --rules wordle --games 1 --budget {budget}"))
    };
    // As many instructions each, but the tables take far longer.
    arena("for _ = 1, 20000 do local _ = 1 end", "0.0001").exits(0);
    arena("for _ = 1, 20000 do local _ = {} end", "0.0001").exits(1).warns("100,000 steps");
    // A forfeit, which repeats, and not an error from the clock.
    let long = "local long = ('x'):rep(1 << 20)";
    arena(&format!("{long} while true do local _ = long .. long end"), "0.1")
        .exits(1)
        .warns("100,000,000 steps");
    // A buffer does not make Lua collect when memory is short, so the meter has to.
    arena(&format!("{long} for _ = 1, 200 do table.concat({{ long, 'y' }}) end"), "1").exits(0);
}

#[test]
fn a_bot_forfeits_for_the_memory_that_it_holds_and_not_for_garbage() {
    let user = User::new();
    let arena = |mebibytes: u32| {
        let body = format!(
            "if game.turn > 1 then return game.candidates[1] end
             KEPT = ('k'):rep({mebibytes} << 20)
             for _ = 1, 57 do local _ = table.create((1 << 20) // 9) end
             return ('x'):rep(2 << 20) and 'slate'"
        );
        write_bot(&user, "bot.lua", &body);
        run(&user, "arena bot.lua --rules wordle --games 1 --seed s")
    };
    arena(70).exits(0);
    arena(120).exits(0);
    arena(129).exits(1).warns("128 MiB");
}

#[test]
fn a_record_never_takes_the_place_of_a_bot() {
    let user = User::new();
    for file in ["mine.lua", "MINE.LUA", "slate.tree", "rules.toml"] {
        user.write(file, "precious");
        run(&user, &format!("arena --record {file} first --games 1"))
            .exits(2)
            .warns("such as game.replay");
        assert_eq!(user.read(file), "precious");
    }
    run(&user, "arena first --games 1 --record -").exits(2).warns("needs a file");
}

#[test]
fn printing_goes_to_standard_error_and_is_capped() {
    let user = User::new();
    write_bot(&user, "chatty.lua", "print('\\27[31m' .. game.turn) return game.candidates[1]");
    let played = run(&user, "arena chatty.lua --games 50 --json")
        .exits(0)
        .warns("[chatty] ␛[31m1")
        .omits("\x1b");
    assert_eq!((played.json().len(), played.stderr.lines().count()), (1, 201));
}

#[test]
fn what_cannot_be_played_is_refused_and_spoils_no_record() {
    let user = User::new();
    run(&user, "arena first --rules wordle --games 2 --seed s --record r.replay").exits(0);
    let precious = user.read("r.replay");
    user.write("broken.lua", "return { guess = function(game) }");
    user.write("a.tree", "cat GGGGG1\n");
    for (arguments, message) in [
        ("entorpy", "entropy"),
        ("broken.lua", "broken.lua:1"),
        ("a.tree", "one board"),
        ("a.tree --rules wordle", "a.tree:1"),
        ("first --games 0", "--games"),
        ("first --games 2 --all", "--all"),
        ("first --games 2 --deal 9007199254740991", "highest deal"),
        ("first --seed a/b", "not a valid seed"),
    ] {
        run(&user, &format!("arena {arguments} --record r.replay")).exits(2).warns(message);
    }
    assert_eq!(user.read("r.replay"), precious);
}

#[test]
fn a_tree_plays_as_well_as_solve_says() {
    let user = User::new();
    let words = repository("tests/vectors/tiny.toml");
    let solved = user.run(&["solve", "--words", &words, "--tree", "t.tree", "--json"]).exits(0);
    let line = ["arena", "t.tree", "--rules", "wordle", "--words", &words, "--all", "--json"];
    assert_eq!(user.run(&line).exits(0).json()[0]["total_guesses"], solved.json()[0]["total"]);
}

fn on_the_original_lists(arguments: &[&str]) -> serde_json::Value {
    let words = reference("wordle-2021.toml");
    let line = [&["arena", "--words", &words, "--json"], arguments].concat();
    User::new().run(&line).exits(0).json().remove(0)
}

#[test]
#[ignore = "needs POLYDLE_REFERENCE"]
fn the_reference_trees_reach_their_totals() {
    let normal = on_the_original_lists(&[&reference("salet.tree"), "--rules", "wordle", "--all"]);
    let hard = on_the_original_lists(&[
        &reference("salet-hard.tree"),
        "--rules",
        "wordle",
        "--all",
        "--hard",
    ]);
    assert_eq!([&normal["wins"], &normal["total_guesses"]], [2315, 7920]);
    assert_eq!([&hard["wins"], &hard["total_guesses"]], [2315, 8122]);
}
