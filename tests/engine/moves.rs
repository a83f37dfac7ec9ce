//! The engine's own play, and its opening book.

use polydle::internals::catalog::Catalog;
use polydle::{Difficulty, Game, Outcome, Rules, Solver};

use crate::engine::{dealt, given, rules, shipped_list, thinned_list, thinned_toml};
use crate::support::User;

fn play_out(solver: &Solver, mut game: Game) -> Game {
    while game.outcome().is_none() {
        game.play(solver.best(&game.view()).unwrap()).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Won));
    assert_eq!(solver.best(&game.view()), None);
    game
}

fn every_kind() -> Vec<Rules> {
    let mut kinds = vec![rules(1, 6), rules(1, 99), rules(3, 8), rules(3, 10), rules(3, 10)];
    (kinds[1].adversary, kinds[3].sequence, kinds[4].prefilled) = (true, true, 2);
    let at = |difficulty| {
        let mut kinds = kinds.clone();
        kinds.iter_mut().for_each(|rules| rules.difficulty = difficulty);
        kinds
    };
    [Difficulty::Normal, Difficulty::Hard, Difficulty::Ultra].into_iter().flat_map(at).collect()
}

#[test]
fn it_wins_every_kind_of_game_and_plays_the_same_whatever_it_has_seen() {
    let list = thinned_list("en6", 100);
    let (solver, other) = (Solver::new(list.clone()), Solver::new(list.clone()));
    for rules in every_kind() {
        let games: Vec<_> =
            (0..3).map(|deal| play_out(&solver, dealt(&rules, &list, deal))).collect();
        assert_eq!(play_out(&other, dealt(&rules, &list, 2)).history(), games[2].history());
    }
}

#[test]
fn it_keeps_to_certain_answers_and_probes_a_family() {
    let list = shipped_list("en5");
    let solver = Solver::new(list.clone());
    let best = |game: Game| solver.best(&game.view()).unwrap();
    assert_eq!(list.text(best(given(rules(2, 7), &list, "watch plant", "slate crony"))), "plant");

    let family = given(rules(2, 7), &list, "bound sight", "round light");
    let probe = best(family.clone());
    assert!(solver.candidates(&family.view()).iter().all(|set| !set.contains(probe)));
    // With no guess to spare a probe is sure to lose.
    let cornered = given(rules(2, 4), &list, "bound sight", "round light");
    let guess = best(cornered.clone());
    assert!(solver.candidates(&cornered.view()).iter().any(|set| set.contains(guess)));
}

#[test]
fn it_finds_answers_given_from_off_the_answer_list() {
    let list = shipped_list("en5");
    play_out(&Solver::new(list.clone()), given(rules(2, 9), &list, "tarse soare", "crony"));
}

#[test]
fn it_beats_the_adversary_in_four() {
    let (list, mut rules) = (shipped_list("en5"), rules(1, 99));
    rules.adversary = true;
    assert_eq!(play_out(&Solver::new(list.clone()), dealt(&rules, &list, 0)).history().len(), 4);
}

#[test]
fn the_built_in_book_covers_every_built_in_ruleset() {
    let (catalog, book) = (Catalog::new(None), include_str!("../../words/books/openers.book"));
    for file in std::fs::read_dir(crate::support::repository("words/rulesets")).unwrap() {
        let path = file.unwrap().path();
        let setup = catalog.ruleset(path.file_stem().unwrap().to_str().unwrap()).unwrap();
        let (fingerprint, boards) = (setup.list.fingerprint(), setup.rules.boards);
        let key = format!("{fingerprint} engine={} boards={boards} ", polydle_solver::ENGINE);
        assert!(book.contains(&key), "{key}is missing: run `polydle book`");
    }
}

#[test]
fn an_opener_is_cached_at_home_and_a_damaged_cache_is_passed_over() {
    let user = User::new();
    user.write("thin.toml", thinned_toml("en5", 100));
    let play = || {
        let arena = ["arena", "best", "--rules", "dordle", "--words", "thin.toml", "--seed", "s"];
        user.run(&[&arena[..], &["--games", "1", "--record", "a.replay"]].concat()).exits(0);
        user.read("a.replay")
    };
    let first = play();
    let cache = user.read(user.home().join("cache/openers.book"));
    let (key, opener) = cache.trim_end().rsplit_once(' ').unwrap();
    assert!(first.contains(&format!("\n1 {opener} ")));
    user.run(&["book", "dordle", "--words", "thin.toml"]).exits(0).prints(&cache);

    user.install("cache/openers.book", [key.as_bytes(), b" \xff\n"].concat());
    assert_eq!(play(), first);
    let list = shipped_list("en5");
    let other = list.text(list.answers()[0]);
    user.install("cache/openers.book", format!("{key} {other}\n"));
    assert!(play().contains(&format!("\n1 {other} ")));
}
