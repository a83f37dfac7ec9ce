//! Picked deals, where bots part, replays as entrants, and what a rerun covers.

use serde_json::json;

use crate::lua::run;
use crate::support::{Run, User};

fn replays(user: &User, file: &str) -> Vec<String> {
    user.read(file).split("polydle 1\n").skip(1).map(|it| format!("polydle 1\n{it}")).collect()
}

/// Runs each command of a report that starts with `verb`.
fn follow(user: &User, report: &str, verb: &str, input: &str) -> Vec<Run> {
    let commands = report.lines().filter_map(|line| line.split_once("polydle ").map(|it| it.1));
    let runs = Vec::from_iter(commands.filter(|it| it.starts_with(verb)).map(|command| {
        let words = shlex::split(command).unwrap();
        user.pipe(&Vec::from_iter(words.iter().map(String::as_str)), input).exits(0)
    }));
    assert!(!runs.is_empty(), "{report}");
    runs
}

#[test]
fn picked_deals_are_the_same_games_as_in_a_run() {
    let (user, line) = (User::new(), "arena random --rules wordle --seed s");
    run(&user, &format!("{line} --games 31 --record all")).exits(0);
    run(&user, &format!("{line} --deal 30,3,17,3 --record some"))
        .exits(0)
        .prints("3 games from seed s, deals 3, 17 and 30");
    let all = replays(&user, "all");
    assert_eq!(replays(&user, "some"), [3, 17, 30].map(|deal| all[deal].clone()));
    assert_eq!(
        run(&user, &format!("{line} --deal 3,17 --json")).json()[0]["deals"],
        json!([3, 17])
    );
    run(&user, &format!("{line} --deal 3,17 --games 5")).exits(2).warns("--games");
    run(&user, "arena first --deal 3,17").exits(2).warns("--seed");
}

#[test]
fn the_report_opens_the_position_in_which_bots_part() {
    let user = User::new();
    for (file, place) in [("a.lua", "1"), ("b.lua", "game.turn < 3 and 1 or #set")] {
        let body = format!("local set = game.open[1].candidates return set[{place}]");
        crate::lua::write_bot(&user, file, &body);
    }
    for rules in ["wordle --hard", "octordle-rescue", "wordle --feedback counts"] {
        let line = format!("arena a.lua b.lua --rules {rules} --games 20 --seed s");
        let rows = run(&user, &format!("{line} --csv")).stdout;
        let guesses =
            rows.lines().skip(1).map(|row| row.split(',').nth(4).unwrap().parse().unwrap());
        let guesses: Vec<u64> = guesses.collect();
        let widest = guesses.chunks(2).map(|it| it[0].abs_diff(it[1])).max().unwrap();
        let found =
            run(&user, &format!("{line} --json")).json()[0]["versus"][0]["differ_most"].clone();
        let side = |bot: usize| found[0]["guesses"][bot].as_u64().unwrap();
        assert_eq!(side(0).abs_diff(side(1)), widest);

        let report = run(&user, &line).exits(0).stdout;
        let opened = follow(&user, &report, "lua", "game.turn, bot.guess(game)");
        for (opened, parting) in opened.iter().zip(found.as_array().unwrap()) {
            let words = &parting["words"];
            assert_ne!(words[0], words[1]);
            assert_eq!(
                opened.stdout,
                format!("{}\t{}\n", parting["turn"], words[0].as_str().unwrap())
            );
        }
    }
    run(&user, "arena first first --games 5").omits("differ most");
}

#[test]
fn a_recorded_match_gives_the_figures_of_a_live_one() {
    let user = User::new();
    let flags = "--rules dordle --guesses 8 --seed s --deal 5 --games 12";
    run(&user, &format!("arena random {flags} --record old.replay")).exits(0);
    let live = run(&user, &format!("arena first random {flags} --json")).json();
    let again = run(&user, "arena first old.replay --json --record new.replay").exits(0).json();
    for key in ["rules", "seed", "deal", "games", "wins", "mean_guesses", "mean_score", "hardest"] {
        assert_eq!([&again[0][key], &again[1][key]], [&live[0][key], &live[1][key]], "{key}");
    }
    assert_eq!(again[0]["versus"][0]["guesses"], live[0]["versus"][0]["guesses"]);
    assert_eq!(again[1]["bot"], "old.replay");
    run(&user, "verify new.replay --rerun").exits(0).prints("every move of 12 games");

    let report = run(&user, "arena first --baseline old.replay --html a.html").exits(0).stdout;
    follow(&user, &report, "lua", "assert(game.rules.guesses == 8)");
    follow(&user, &report, "play", "");
    follow(&user, &report, "review", "");
    run(&user, "arena first old.replay --deal 6,9").exits(0).prints("deals 6 and 9");
    run(&user, "arena first old.replay --deal 7 --games 2").exits(0).prints("deals 7 to 8");
    run(&user, &format!("arena first old.replay {flags}")).exits(0);
}

#[test]
fn each_bot_of_a_file_is_an_entrant() {
    let user = User::new();
    let flags = "--rules wordle --games 3 --seed s --param width=1,2 --record old.replay";
    run(&user, &format!("arena lookahead first first {flags}")).exits(0);
    let figures =
        run(&user, "arena old.replay --baseline old.replay[first] --json").exits(0).json();
    assert_eq!(
        Vec::from_iter(figures.iter().map(|it| &it["bot"])),
        ["old.replay[lookahead[width=1]]", "old.replay[lookahead[width=2]]", "old.replay[first]"]
    );
    assert_eq!(figures[0]["baseline"], "old.replay[first]");
}

#[test]
fn replays_that_make_no_match_are_refused() {
    let user = User::new();
    run(&user, "arena first --rules wordle --games 3 --seed s --record old.replay").exits(0);
    let (old, hand) = (user.read("old.replay"), "polydle 1\nrules wordle\n");
    let game = |seed: &str, word: &str| format!("{hand}seed {seed}\n1 {word}\nresult gave-up\n");
    let true_game = |text: String| user.pipe(&["rescore", "-"], text).stdout;
    for (text, message) in [
        (old.replacen("score=", "score=1", 1), "bad.replay:"),
        (String::new(), "bad.replay"),
        (format!("{hand}seed s\n"), "unfinished"),
        (true_game(format!("{hand}given plant\n1 plant\nresult won\n")), "given answers"),
        (old.clone() + &true_game(game("t", "salsa")), "another seed"),
        (true_game(game("s", "salsa") + &game("s", "crony")), "different games"),
    ] {
        user.write("bad.replay", text);
        run(&user, "arena first bad.replay").exits(2).warns(message);
    }
    for (flags, message) in [
        ("--seed t", "flags that differ"),
        ("--rules dordle", "flags that differ"),
        ("--hard", "flags that differ"),
        ("--deal 1,7", "no game of deal 7"),
        ("--all", "no game of deal 3"),
        ("--games 4", "only 3"),
        ("--record old.replay", "being read"),
    ] {
        run(&user, &format!("arena first old.replay {flags}")).exits(2).warns(message);
    }
    assert_eq!(user.read("old.replay"), old);
}

#[test]
fn a_rerun_says_which_deals_it_covers() {
    let user = User::new();
    run(&user, "arena first --rules wordle --games 20 --seed s --record all").exits(0);
    run(&user, "arena first --rules wordle --games 2 --seed t --record other").exits(0);
    let all = replays(&user, "all");
    user.write("some", [3, 4, 4, 9, 17].map(|deal| all[deal].clone()).concat());
    let picked = run(&user, "arena first --rules wordle --seed s --deal 3,4,9,17 --json").json();
    let mean = picked[0]["mean_guesses"].as_f64().unwrap();
    run(&user, "verify some other --rerun")
        .exits(0)
        .prints(&format!(
            "seed s:\n    4 deals from 3 to 17, 11 missing, 1 repeated; mean {mean:.3} guesses"
        ))
        .prints("seed t:\n    2 deals from 0 to 1, 0 missing, 0 repeated")
        .prints("that the seed, the first deal and the last were not chosen");
    run(&user, "verify some").exits(0).omits("missing");
}
