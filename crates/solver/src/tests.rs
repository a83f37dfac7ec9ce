//! The engine's advice: sure wins, the score, weights and openers.

use std::sync::{Arc, Mutex};

use super::many::Position;
use super::many::deals::Deals;
use super::{Objective, Solver, single_opener};
use polydle_core::game::{Difficulty, Game, Puzzle, Rules, View};
use polydle_core::text::Source;
use polydle_core::words::{Weights, Word, WordList};

/// Five words that differ only in their first tile, and two probes that tell them apart.
const FAMILY: &str = "answers = 'bat cat fat hat mat bin cog'\nallowed = 'bch fmb'";

fn list(words: &str) -> Arc<WordList> {
    Arc::new(WordList::from_toml(&Source::new("t", format!("name = 't'\n{words}"))).unwrap())
}

fn words(list: &WordList, texts: &str) -> Vec<Word> {
    texts.split_whitespace().map(|text| list.find(text).unwrap()).collect()
}

fn view(list: &Arc<WordList>, rules: (usize, Difficulty), answers: &str, guesses: &str) -> View {
    let answers = words(list, answers);
    let plain = Rules::new("t".parse().unwrap(), answers.len(), rules.0);
    let rules = Rules { difficulty: rules.1, ..plain };
    let mut game = Game::new(rules, Arc::clone(list), Puzzle::Given(answers)).unwrap();
    words(list, guesses).into_iter().for_each(|word| game.play(word).unwrap());
    game.view()
}

fn weighted(list: &Arc<WordList>, counts: &[(&str, f64)]) -> Solver {
    let counts = counts.iter().map(|&(word, count)| (list.find(word).unwrap(), count));
    Solver::weighted(Arc::clone(list), Arc::new(Weights::new(list, counts).unwrap()))
}

/// Whether `guess` leaves a game that can always be won, by trying every legal guess.
fn always_wins(solver: &Solver, view: &View, guess: Word) -> bool {
    solver.answers.fitting(view, 0).split(guess).into_iter().all(|(colors, _)| {
        let mut next = view.clone();
        next.push(guess, &[Some(colors)]);
        let mut legal = view.list().accepted().filter(|&word| next.allows(word));
        colors.is_win()
            || next.guesses_left() > 0 && legal.any(|word| always_wins(solver, &next, word))
    })
}

#[test]
fn a_guess_is_risky_just_when_it_gives_up_a_sure_win() {
    let list = list(FAMILY);
    let (solver, all) = (Solver::new(Arc::clone(&list)), Vec::from_iter(list.accepted()));
    let mut risks = 0;
    for difficulty in [Difficulty::Normal, Difficulty::Hard, Difficulty::Ultra] {
        for guesses in 2..=5 {
            let view = view(&list, (guesses, difficulty), "mat", "");
            let wins = |word| always_wins(&solver, &view, word);
            let is_sure = all.iter().copied().any(wins);
            let analysis = solver.analyse(&view, Objective::Guesses);
            assert_eq!(wins(analysis.best().unwrap()), is_sure, "{difficulty} {guesses}");
            for advice in analysis.assess(&all) {
                let is_risky = is_sure && !wins(advice.ranked.word);
                assert_eq!((advice.is_risky, advice.is_in_doubt), (is_risky, is_risky));
                risks += usize::from(is_risky);
            }
            let fresh = Solver::new(Arc::clone(&list));
            assert_eq!(wins(fresh.best(&view).unwrap()), is_sure, "{difficulty} {guesses}");
        }
    }
    assert!(risks > 0);
}

#[test]
fn with_no_guess_to_spare_only_a_certain_answer_keeps_the_win() {
    let list = list(FAMILY);
    let view = view(&list, (3, Difficulty::Normal), "fat mat", "fmb");
    let solver = Solver::new(Arc::clone(&list));
    let advice = solver.analyse(&view, Objective::Guesses).assess(&words(&list, "fat mat bch"));
    assert_eq!(Vec::from_iter(advice.iter().map(|it| it.is_risky)), [false, false, true]);
}

#[test]
fn estimates_allow_for_the_probes_that_hard_mode_forbids() {
    let list = list(FAMILY);
    let expected = |difficulty, answers| {
        let (view, solver) = (view(&list, (9, difficulty), answers, ""), Solver::new(list.clone()));
        solver.analyse(&view, Objective::Guesses).assess(&words(&list, "mat"))[0].expected
    };
    // Seven guesses of MAT, and three more for BIN and COG. The other four answers take ten more one
    // by one, or eight by a probe.
    assert!((expected(Difficulty::Hard, "mat") - 20.0 / 7.0).abs() < 1e-9);
    assert!((expected(Difficulty::Normal, "mat") - 18.0 / 7.0).abs() < 1e-9);
}

#[test]
fn in_hard_mode_a_certain_board_is_kept_open_for_a_probe() {
    let list = list("answers = 'bat cat fat hat mat nix'\nallowed = 'bch fmb zat'");
    let solver = Solver::new(Arc::clone(&list));
    let best = |difficulty| {
        list.text(solver.best(&view(&list, (6, difficulty), "nix mat", "zat")).unwrap())
    };
    assert_eq!(best(Difficulty::Normal), "nix");
    assert!(["bch", "fmb"].contains(&best(Difficulty::Hard)));
}

#[test]
fn the_expected_score_counts_solved_boards_and_the_delay_of_a_miss() {
    let list = list(FAMILY);
    let view = view(&list, (9, Difficulty::Normal), "mat bin cog", "mat bch");
    let solver = Solver::new(Arc::clone(&list));
    let advice = solver.analyse(&view, Objective::Score).assess(&words(&list, "bin fmb"));
    assert_eq!([advice[0].expected, advice[1].expected], [1.0 + 3.0 + 4.0, 1.0 + 4.0 + 5.0]);
}

#[test]
fn a_likely_answer_is_tried_before_a_probe() {
    let list = list(FAMILY);
    let solver = weighted(&list, &[("hat", 994.0)]);
    let start = view(&list, (6, Difficulty::Normal), "mat", "");
    let analysis = solver.analyse(&start, Objective::Guesses);
    assert_eq!(list.text(analysis.best().unwrap()), "hat");
    let advice = analysis.assess(&words(&list, "hat"))[0];
    assert!((advice.ranked.solves - 0.994).abs() < 1e-9 && advice.ranked.bits < 0.1);
    assert!((1.006..1.02).contains(&advice.expected), "{advice:?}");

    for objective in [Objective::Guesses, Objective::Score] {
        let two = view(&list, (9, Difficulty::Normal), "mat cog", "");
        assert_eq!(list.text(solver.analyse(&two, objective).best().unwrap()), "hat");
    }
}

#[test]
fn weighted_deals_follow_the_weights_and_repeat_no_answer() {
    let list = list("answers = 'bat cat hat'");
    let solver = weighted(&list, &[("bat", 1.0), ("cat", 6.0), ("hat", 3.0)]);
    let view = view(&list, (9, Difficulty::Normal), "bat cat", "");
    let mut deals = Deals::new(&Position::of(&solver, &view, Objective::Guesses), 0);
    let mut counts = [[0; 3]; 3];
    for _ in 0..10_000 {
        let deal = deals.draw();
        counts[deal[0]][deal[1]] += 1;
    }
    let chances = [0.1, 0.6, 0.3];
    for (first, second) in (0..9).map(|pair| (pair / 3, pair % 3)) {
        let second_chance = if first == second { 0.0 } else { chances[second] };
        let chance: f64 = chances[first] * second_chance / (1.0 - chances[first]);
        let share = f64::from(counts[first][second]) / 10_000.0;
        assert!((share - chance).abs() <= chance / 5.0, "{counts:?}");
    }
}

#[test]
fn an_opener_is_the_same_on_any_threads_and_its_progress_adds_up() {
    // Too many answers to prove the best opener, and too alike to win them all.
    let tiles = || 'a'..='u';
    let pairs = tiles().flat_map(|first| tiles().map(move |second| format!("{first}{second}")));
    let list = list(&format!("answers = {:?}", Vec::from_iter(pairs)));
    let (solver, start) = (Solver::new(list.clone()), view(&list, (6, Difficulty::Hard), "aa", ""));
    let choose = |threads| {
        let done = Mutex::new(0.0);
        let progress = |share| *done.lock().unwrap() += share;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let opener = pool.install(|| single_opener::choose(&solver, &start, &progress));
        assert!((done.into_inner().unwrap() - 1.0_f64).abs() < 1e-9);
        opener.unwrap()
    };
    assert_eq!(choose(1), choose(3));
}

#[test]
fn two_large_families_get_a_move_without_trying_every_subset() {
    let pairs =
        ('a'..='z').flat_map(|first| ('a'..='z').map(move |last| format!("{first}{last} ")));
    let list = list(&format!("answers = '{}'", pairs.collect::<String>()));
    let view = view(&list, (7, Difficulty::Normal), "ac db", "ab");
    let solver = Solver::new(Arc::clone(&list));
    let best = solver.best(&view).unwrap();
    assert!(!Position::of(&solver, &view, Objective::Guesses).learns_nothing_from(best));
}

#[test]
fn an_opener_of_another_list_with_the_same_fingerprint_is_not_used() {
    struct OneLine(String);

    impl super::BookStore for OneLine {
        fn look_up(&self, key: &str) -> Vec<String> {
            self.0.strip_prefix(key).map(|rest| rest.trim().to_owned()).into_iter().collect()
        }

        fn keep(&self, _: &str, _: &str) {}

        fn progress(&self) -> Box<dyn Fn(f64) + Sync> {
            Box::new(|_| ())
        }
    }

    let list = list(FAMILY);
    let start = view(&list, (6, Difficulty::Normal), "mat", "");
    let key = Solver::new(list.clone()).book_key(start.rules(), Objective::Guesses).unwrap();
    let opener = |key: &str| {
        let store = Arc::new(OneLine(format!("{key} cog")));
        Solver::new(list.clone()).with_book_store(store).known_opener(&start, Objective::Guesses)
    };
    let hash = list.hash().to_string();
    assert_eq!(opener(&key), list.find("cog").ok());
    assert_eq!(opener(&key.replace(&hash, &format!("{:0<64}", &hash[..16]))), None);
}
