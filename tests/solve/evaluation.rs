//! What a guess is worth: against brute force, and the same from every command.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::support::User;
use polydle::internals::catalog::Catalog;
use polydle::{Difficulty, Rules, Solver, Source, View, Word, WordList};
use polydle_core::words::{Weights, weight_of};

const FAMILIES: &str = "name = 'families'\nanswers = 'bat cat fat hat mat pat rat bit fit hit cot'
allowed = 'cab map oof'";

/// The weight of the games lost and of the guesses made, with every useful later guess tried.
fn brute_force(view: &View, answers: &[Word], weights: Option<&Weights>, guess: Word) -> [u64; 2] {
    let weigh = |words: &[Word]| words.iter().map(|&it| weight_of(weights, it)).sum::<u64>();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &answer in answers.iter().filter(|&&answer| answer != guess) {
        let colors = polydle_solver::colors(view.list(), guess, answer);
        groups.entry(colors.to_string()).or_default().push(answer);
    }
    groups.iter().fold([0, weigh(answers)], |sum, (colors, group)| {
        let mut next = view.clone();
        next.push(guess, &[colors.parse().ok()]);
        let legal = view.list().accepted().filter(|&it| next.guesses_left() > 0 && next.allows(it));
        let shown = |word, answer| polydle_solver::colors(view.list(), word, answer);
        let splits = |word| group.iter().any(|&it| shown(word, it) != shown(word, group[0]));
        let legal = legal.filter(|&word| group.contains(&word) || splits(word));
        let best = legal.map(|word| brute_force(&next, group, weights, word)).min();
        let [lost, guesses] = best.unwrap_or([weigh(group), 0]);
        [sum[0] + lost, sum[1] + guesses]
    })
}

#[test]
fn on_one_board_it_is_what_brute_force_finds() {
    let plain = Arc::new(WordList::from_toml(&Source::new("list.toml", FAMILIES)).unwrap());
    let catalog = Catalog::new(None);
    let pegs = catalog.on_list(catalog.ruleset("jotto").unwrap(), &plain).unwrap().list;
    let counts = plain.answers().iter().map(|&word| (word, (1 + word.index() * 7 % 5) as f64));
    let uneven = Weights::new(&plain, counts).map(Arc::new);
    let (mut sure, mut unsure) = (0, 0);
    for (list, weights) in [(&plain, None), (&plain, uneven), (&pegs, None)] {
        let weighted = weights.clone().map(|it| Solver::weighted(list.clone(), it));
        let (solver, weights) = (weighted.unwrap_or(Solver::new(list.clone())), weights.as_deref());
        let whole = list.answers().iter().map(|&it| weight_of(weights, it)).sum::<u64>();
        let figures = |[lost, guesses]: [u64; 2]| {
            ((whole - lost) as f64 / whole as f64, guesses as f64 / whole as f64, true)
        };
        for difficulty in [Difficulty::Normal, Difficulty::Hard, Difficulty::Ultra] {
            for guesses in 1..=5 {
                let rules = Rules { difficulty, ..Rules::new("test".parse().unwrap(), 1, guesses) };
                let view = View::blank(rules, list.clone());
                let each = |word| {
                    let cost = brute_force(&view, list.answers(), weights, word);
                    let found = solver.evaluate(&view, word).unwrap();
                    let case = format!("{} in {guesses}, {difficulty}", list.text(word));
                    assert_eq!((found.win, found.expected, found.exact), figures(cost), "{case}");
                    *if cost[0] == 0 { &mut sure } else { &mut unsure } += 1;
                    cost
                };
                let least = list.accepted().map(each).min().unwrap();
                let (_, best) = solver.likeliest_win(&view).unwrap();
                assert_eq!((best.win, best.expected, best.exact), figures(least));
            }
        }
    }
    assert!(sure > 20 && unsure > 200, "{sure} {unsure}");
}

fn figures(object: &Value) -> Value {
    json!(["expected", "win", "exact"].map(|key| &object[key]))
}

#[test]
fn solve_lua_and_the_review_agree_where_a_win_is_not_sure() {
    let user = User::new();
    let game = "polydle 1\nrules wordle guesses=5\nstarted 2026-01-05T10:00:00Z\ngiven night\n\
                1 fuzzy\n2 puppy\n3 eight\n4 might\n";
    user.write("game.replay", game);
    let moves = user.run(&["review", "game.replay", "--json"]).exits(3).json();
    let rows = "solve --guesses 5 --after fuzzy:..... --after puppy:..... --after eight:.GGGG";
    let solve = Vec::from_iter(rows.split(' ').chain(["--opener", "might"]));
    let solved = &user.run(&[&solve[..], &["--json"]].concat()).exits(0).json()[0];
    assert_eq!(figures(&moves[3]), figures(solved));
    assert!(solved["total"].is_null() && solved["exact"] == true, "{solved}");
    let win = solved["win"].as_f64().unwrap();
    assert!(0.0 < win && win < moves[3]["after_best"]["win"].as_f64().unwrap());
    user.run(&solve).exits(0).prints("MIGHT and the best play win ");

    let ask = "string.format('%.4f %.4f %s', game:evaluate('might'))";
    let expected = format!("{:.4} {win:.4} true", solved["expected"].as_f64().unwrap());
    user.pipe(&["lua", "game.replay", "--turn", "4"], ask).exits(0).prints(&expected);
}

#[test]
fn a_file_is_graded_as_its_games_are_one_by_one_and_a_false_one_is_left_out() {
    let user = User::new();
    let game = |deal, third| {
        format!("polydle 1\nrules wordle\nseed a deal={deal}\n1 slate\n2 crony\n3 {third}\n\n")
    };
    let games = [game(0, "humid"), game(1, "qqqqq"), game(2, "humid")];
    let run = user.pipe(&["review", "-", "--json"], games.concat()).exits(1).warns("13");
    let moves = run.json();
    let places = Vec::from_iter(moves.iter().map(|it| json!([it["index"], it["line"]])));
    assert_eq!(places, [vec![json!([0, 1]); 3], vec![json!([2, 15]); 3]].concat());
    let alone = user.pipe(&["review", "-", "--json", "--jobs", "1"], &games[2]).json();
    for (mut alone, among) in alone.into_iter().zip(&moves[3..]) {
        (alone["index"], alone["line"]) = (json!(2), json!(15));
        assert_eq!(&alone, among);
    }
    assert_eq!(user.pipe(&["review", "-", "--json", "--summary"], games.concat()).json().len(), 2);
}
