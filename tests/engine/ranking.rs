//! The rankings, against plain arithmetic.

use std::collections::HashMap;

use polydle::{Difficulty, Measure, Ranking, Solver, View, Word};

use crate::engine::{dealt, given, rules, shipped_list, textbook, thinned_list};
use crate::support::User;

/// Bits, left, largest and groups summed over the open boards, each signed so that less is better.
fn plain_costs<const LENGTH: usize>(solver: &Solver, view: &View) -> HashMap<Word, [f64; 4]> {
    let letters = |word| -> [u8; LENGTH] { view.list().text(word).as_bytes().try_into().unwrap() };
    let candidates = solver.candidates(view);
    let costs_of = |guess| {
        let mut costs = [0.0; 4];
        for set in view.open_boards().map(|board| &candidates[board]) {
            let mut codes: Vec<_> = set
                .words()
                .iter()
                .map(|&it| textbook::colors(&letters(guess), &letters(it)))
                .collect();
            codes.sort_unstable();
            let sizes = || codes.chunk_by(u32::eq).map(|group| group.len() as f64);
            let total = codes.len() as f64;
            costs[0] += sizes().map(|size| size / total * (size / total).log2()).sum::<f64>();
            costs[1] += sizes().map(|size| size * size / total).sum::<f64>();
            costs[2] += sizes().fold(0.0, f64::max);
            costs[3] -= sizes().count() as f64;
        }
        costs
    };
    view.list()
        .accepted()
        .filter(|&word| view.allows(word))
        .map(|word| (word, costs_of(word)))
        .collect()
}

fn check_rankings<const LENGTH: usize>(name: &str) {
    let list = thinned_list(name, 8);
    let solver = Solver::new(list.clone());
    for (boards, difficulty) in
        [(1, Difficulty::Normal), (3, Difficulty::Normal), (2, Difficulty::Hard)]
    {
        let mut rules = rules(boards, 9);
        rules.difficulty = difficulty;
        let mut game = dealt(&rules, &list, boards as u64);
        while game.outcome().is_none() && game.history().len() < 3 {
            let view = game.view();
            let costs = plain_costs::<LENGTH>(&solver, &view);
            for (index, by) in [Measure::Bits, Measure::Left, Measure::Largest, Measure::Groups]
                .into_iter()
                .enumerate()
            {
                let mut expected: Vec<Word> = costs.keys().copied().collect();
                expected.sort_by_key(|word| ((costs[word][index] * 1e8).round() as i64, *word));
                expected.truncate(40);
                let ranked = solver.rank(&view, &Ranking::by(by).top(40));
                assert_eq!(ranked.iter().map(|it| it.word).collect::<Vec<_>>(), expected, "{by:?}");
                for it in &ranked {
                    let reported = [-it.bits, it.left, it.largest as f64, -(it.groups as f64)];
                    assert!(
                        reported.iter().zip(costs[&it.word]).all(|(a, b)| (a - b).abs() < 1e-9)
                    );
                }
                let pool: Vec<Word> = expected.iter().rev().copied().collect();
                assert_eq!(
                    solver.rank(&view, &Ranking::by(by).pool(&pool).top(usize::MAX)),
                    ranked
                );
            }
            // A poor guess leaves sets of middling size, which take the other path through the code.
            game.play(*costs.keys().max().unwrap()).unwrap();
        }
    }
}

#[test]
fn rankings_match_plain_arithmetic() {
    check_rankings::<4>("en4");
    check_rankings::<5>("en5");
    check_rankings::<6>("en6");
}

#[test]
fn a_word_that_two_boards_share_solves_either() {
    let list = shipped_list("en5");
    let solver = Solver::new(list.clone());
    let view = given(rules(2, 7), &list, "batch hatch", "slate crony").view();
    let candidates = &solver.candidates(&view)[0];
    let ranked = solver.rank(&view, &Ranking::by(Measure::Bits).pool(candidates.words()));
    assert!(ranked.iter().all(|it| it.solves == 2.0 / candidates.len() as f64), "{ranked:?}");
}

#[test]
fn openers_ranks_and_measures() {
    let user = User::new();
    user.write("pets.toml", "name = 'pets'\nanswers = 'cat cot dog pig'\nallowed = 'zzz cod'");
    let ranked =
        user.run(&["openers", "--words", "pets.toml", "--top", "2", "--json"]).exits(0).json();
    let expected = r#"{"words":["cod"],"bits":2.0,"groups":4,"largest":1,"expected_left":1.0}"#;
    assert_eq!(ranked.len(), 2);
    assert_eq!(ranked[0], expected.parse::<serde_json::Value>().unwrap());
    user.run(&["openers", "--words", "pets.toml", "zzz", "CAT"]).exits(0).prints("ZZZ CAT  1.500");
    user.run(&["openers", "slate", "xxxxx"]).exits(2).warns("\"xxxxx\": Not a valid word");
}

#[test]
fn a_ranking_of_no_openers_is_refused() {
    User::new().run(&["openers", "--length", "2", "--top", "0"]).exits(2).warns("from 1 up");
}
