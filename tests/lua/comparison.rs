//! How the arena compares bots, and its reports for a spreadsheet and a browser.

use serde_json::{Value, json};

use crate::lua::{run, write_bot};
use crate::support::{Run, User};

/// On five rhymes, `first` takes 1, 2, 3, 4 and 5 guesses, and `probe.lua` 2, 2, 2, 2 and 3.
fn rhymer() -> User {
    let user = User::new();
    user.write("rhymes.toml", "name = 'rhymes'\nanswers = 'bat cat hat mat rat'\nallowed = 'bch'");
    write_bot(&user, "probe.lua", "return game.turn == 1 and 'bch' or game.candidates[1]");
    user
}

fn arena(user: &User, rest: &str) -> Run {
    run(user, &format!("arena --rules wordle --words rhymes.toml --seed s {rest}"))
}

fn rows(csv: &str) -> Vec<std::collections::HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_small_sample_is_never_real() {
    let user = rhymer();
    write_bot(&user, "stuck.lua", "return 'bch'");
    for (games, is_real) in [(2, false), (29, false), (31, true)] {
        let line = format!("probe.lua stuck.lua --games {games}");
        assert_eq!(
            arena(&user, &format!("{line} --json")).json()[0]["versus"][0]["guesses"]["real"],
            is_real
        );
        arena(&user, &line).prints(if is_real { "real: probe" } else { "too few games" });
    }
}

#[test]
fn the_baseline_is_the_best_unless_one_is_named() {
    let user = rhymer();
    arena(&user, "first probe.lua --all").prints("first less probe");
    for bots in ["first probe.lua", "probe.lua"] {
        let line = format!("{bots} --all --baseline first");
        arena(&user, &line).exits(0).prints("probe less first").prints("-0.800");
        let figures = arena(&user, &format!("{line} --json")).json();
        assert_eq!((figures.len(), &figures[0]["baseline"]), (2, &json!("first")));
    }
    assert_eq!(arena(&user, "first probe.lua --all --baseline probe --json").json().len(), 2);
    arena(&user, "first --baseline frist").exits(2).warns("did you mean `first`");
}

#[test]
fn by_score_chooses_the_leader_by_score() {
    let user = rhymer();
    let playing = |words| format!("return ({{ {words} }})[game.turn]");
    // Whatever is dealt, `short` solves the boards in turns 2 to 5, and `eager` in 1, 2, 3 and 6.
    user.write("four.toml", "name = 'four'\nanswers = 'bat cat hat mat'\nallowed = 'bch'");
    write_bot(&user, "short.lua", &playing("'bch', 'bat', 'cat', 'hat', 'mat'"));
    write_bot(&user, "eager.lua", &playing("'bat', 'cat', 'hat', 'bch', 'bch', 'mat'"));
    let line = "arena short.lua eager.lua --rules quordle --words four.toml --games 3";
    run(&user, line).prints("eager less short on each deal:\n  guesses  +1.000");
    let by_score = run(&user, &format!("{line} --by score"));
    by_score.prints("short less eager on each deal:\n  score    +2.000").prints("score 14");
    let tested = |by| run(&user, &format!("{line}00 --sprt 1 --by {by} --json")).exits(0).json();
    assert_eq!(tested("guesses")[0]["sprt"]["decision"], "better");
    assert_eq!(tested("score")[0]["sprt"]["decision"], "not-better");
}

#[test]
fn a_sequential_test_stops_at_the_same_deal_for_any_jobs() {
    let user = rhymer();
    let test = |jobs| {
        let line = format!("probe.lua twin.lua first --sprt 0.3 --json --record r --jobs {jobs}");
        let figures = arena(&user, &line).exits(0).json();
        let games = figures[0]["games"].as_u64().unwrap();
        assert_eq!(user.read("r").matches("polydle 1").count() as u64, 3 * games);
        (games, figures.iter().map(|bot| bot["sprt"].clone()).collect::<Vec<_>>())
    };
    write_bot(&user, "twin.lua", "return game.candidates[1]");
    let (games, found) = test(1);
    assert_eq!([&found[0]["decision"], &found[1]["decision"]], ["better", "not-better"]);
    assert_eq!(found[2], Value::Null);
    assert_eq!(found.iter().filter_map(|it| it["games"].as_u64()).max(), Some(games));
    assert_eq!(test(3), (games, found));
    arena(&user, "probe.lua --baseline first --sprt 0.3").prints("probe is better than first");
}

#[test]
fn a_sequential_test_may_run_out_of_games_or_be_refused() {
    let user = rhymer();
    arena(&user, "probe.lua first --sprt 0.3 --games 9").exits(3).prints("undecided");
    arena(&user, "first --sprt 0.3").exits(2).warns("second one");
    for delta in ["0", "-1", "nan", "inf"] {
        arena(&user, &format!("probe.lua first --sprt {delta}")).exits(2).warns("above 0");
    }
    run(&user, "arena first random --rules absurdle --sprt 1").exits(2).warns("adversary");
}

#[test]
fn weights_change_the_means_and_not_the_deals() {
    let user = rhymer();
    user.write("counts.txt", "bat 16\ncat 1\n");
    arena(&user, "first probe.lua --all --record plain").exits(0);
    let line = "first probe.lua --all --weights counts.txt";
    let figures = arena(&user, &format!("{line} --record weighted --json")).exits(0).json();
    assert_eq!(user.read("plain"), user.read("weighted"));
    let is_near = |figure: &Value, known: f64| (figure.as_f64().unwrap() - known).abs() < 1e-12;
    assert!(is_near(&figures[0]["mean_guesses"], 30.0 / 20.0));
    assert!(is_near(&figures[1]["mean_score"], 41.0 / 20.0));
    assert_eq!(figures[0]["total_guesses"], 15);
    arena(&user, line).prints("+0.550  real, as every puzzle was played: first is better");

    let on_two =
        "arena first --rules dordle --words rhymes.toml --games 9 --seed s --weights counts.txt";
    let (mut total, mut weights) = (0.0, 0.0);
    for row in rows(&run(&user, &format!("{on_two} --csv")).stdout) {
        let weight = if row["answers"].contains("bat") { 16.0 } else { 1.0 };
        assert_eq!(row["weight"].parse(), Ok(weight));
        total += weight * row["score"].parse::<f64>().unwrap();
        weights += weight;
    }
    assert!(is_near(
        &run(&user, &format!("{on_two} --json")).json()[0]["mean_score"],
        total / weights
    ));
}

#[test]
fn csv_has_a_row_for_each_game_and_no_formula() {
    let user = rhymer();
    write_bot(&user, "-1.lua", "return game.turn == 1 and 'bch' or 'zzz'");
    let line = "arena first ./-1.lua --rules wordle --words rhymes.toml --all --seed=-a1 --csv";
    let rows = rows(&run(&user, line).exits(1).stdout);
    assert_eq!(rows.len(), 10);
    for (deal, pair) in rows.chunks(2).enumerate() {
        let [first, other] = pair else { panic!() };
        assert_eq!([&first["bot"], &first["seed"], &first["outcome"]], ["first", "'-a1", "won"]);
        assert_eq!([&other["bot"], &other["outcome"], &other["guesses"]], ["'-1", "forfeit", "6"]);
        assert_eq!(first["deal"], deal.to_string());
        assert_eq!(first["guesses"], first["words"].split(' ').count().to_string());
        assert!(first["words"].ends_with(&first["answers"]));
    }
    arena(&user, "first --csv games.csv").exits(2).warns("> games.csv");
}

#[test]
fn the_page_holds_the_review_of_each_hardest_deal() {
    let user = rhymer();
    write_bot(
        &user,
        "<b>.lua",
        "if game.turn == 3 then error('<i>') end return game.candidates[1]",
    );
    let line = "first <b>.lua --all --html report.html --json";
    let hardest = arena(&user, line).exits(1).json()[0]["hardest"][0]["deal"].clone();
    let page = user.read("report.html");
    assert_eq!(page.matches("<iframe").count(), 3 + 2);
    assert!(page.contains("&lt;b&gt;.lua") && !page.contains("<b>.lua") && !page.contains("<i>"));

    let play =
        format!("play wordle --words rhymes.toml --bot first --seed s --deal {hardest} --save g");
    run(&user, &play).exits(0);
    run(&user, "verify g --words rhymes.toml").exits(0);
    assert!(page.contains(&format!("Deal {hardest}: won in 5")) && page.contains(&user.read("g")));
    arena(&user, "first --html probe.lua").exits(2).warns("would write over");
}
