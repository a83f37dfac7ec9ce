//! Weights, rankings, fixed openings and the worst case, each against brute force.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use super::oracle::{BruteForce, list_of, play_out, random_list, start};
use super::{DIFFICULTIES, PROOF, on_threads, unmonitored};
use crate::Tree;
use crate::exact::{BoardPosition, Monitor};
use crate::math::Random;
use polydle_core::game::Difficulty;
use polydle_core::words::{Weights, Word, WordList};

/// Counts of up to `most`, of which many are small and tie.
pub(super) fn random_weights(seed: u64, list: &WordList, most: usize) -> Weights {
    let mut random = Random(seed);
    let count = |&word: &Word| (word, (most / (1 + random.below(most.min(12)))) as f64);
    Weights::new(list, list.answers().iter().map(count)).unwrap()
}

fn weighted_total(position: BoardPosition, weights: &Weights, tree: &Tree) -> u32 {
    play_out(position, tree);
    let total =
        |&word: &Word| weights.of(word) as u32 * tree.guesses_for(position.list, word) as u32;
    position.candidates.iter().map(total).sum()
}

#[test]
fn weighted_totals_are_those_of_brute_force() {
    for (seed, length) in (0..).zip([2, 3, 3, 4, 5, 7, 11, 16]) {
        let list = random_list(seed, length, length.min(3), 8, 14, 24);
        check_weighted_totals(seed, &list);
    }
}

pub(super) fn check_weighted_totals(seed: u64, list: &WordList) {
    let legal: Vec<Word> = list.accepted().collect();
    let weights = random_weights(seed, list, [3, 1000][seed as usize % 2]);
    for difficulty in DIFFICULTIES {
        let mut brute_force = BruteForce::weighted(&weights);
        for guesses in [2, 3, 4, 7] {
            let position = start(list, &legal, difficulty, guesses);
            let total = |opening: &[Word]| {
                let tree =
                    position.weighted(Some(&weights)).fewest(opening, None, unmonitored()).tree;
                tree.map(|tree| weighted_total(position, &weights, &tree))
            };
            let case = format!("seed {seed}, {difficulty}, {guesses} guesses");
            assert_eq!(total(&[]), brute_force.best(position), "{case}");
            assert_eq!(total(&legal[..1]), brute_force.after(position, legal[0]), "{case}");
        }
    }
}

/// Brute force cannot reach sizes at which sorting, terms and supersets set in. But weights that are
/// all 2 use none of them, and must double every total.
#[test]
fn the_quick_kernels_change_no_total() {
    let list = random_list(6, 5, 5, 16, 280, 700);
    let legal: Vec<Word> = list.accepted().collect();
    let weights = Weights::new(&list, list.answers().iter().map(|&word| (word, 2.0))).unwrap();
    for difficulty in [Difficulty::Normal, Difficulty::Hard] {
        let position = start(&list, &legal, difficulty, 6);
        let best = |weights| position.weighted(weights).best(PROOF).unwrap().unwrap().total;
        assert_eq!(2 * best(None), best(Some(&weights)), "{difficulty}");
    }
}

#[test]
fn a_narrow_weighted_search_gives_a_strategy_with_its_total() {
    for seed in 0..4 {
        let list = random_list(seed, 3, 3, 12, 60, 200);
        let (legal, weights): (Vec<Word>, _) =
            (list.accepted().collect(), random_weights(seed, &list, 3));
        let position = start(&list, &legal, Difficulty::Normal, 9);
        let weighted = position.weighted(Some(&weights));
        let tree = weighted.fewest(&[], Some(1), unmonitored()).tree.unwrap();
        let best = weighted.best(Some(1)).unwrap().unwrap();
        assert_eq!(u64::from(weighted_total(position, &weights, &tree)), best.total);
    }
}

#[test]
fn rankings_are_those_of_brute_force_on_any_number_of_threads() {
    for seed in 0..3 {
        check_rankings(seed, &random_list(seed, 3, 3, 8, 14, 30));
    }
}

pub(super) fn check_rankings(seed: u64, list: &WordList) {
    let (legal, weights): (Vec<Word>, _) =
        (list.accepted().collect(), random_weights(seed, list, 1 + 20 * seed as usize));
    let given = (seed > 0).then_some(&weights);
    for (difficulty, guesses) in DIFFICULTIES.into_iter().zip([3, 4, 5]) {
        let position = start(list, &legal, difficulty, guesses);
        let mut brute_force = BruteForce::weighted(&weights);
        let expected: Vec<_> =
            legal.iter().map(|&word| (word, brute_force.after(position, word))).collect();
        let total = |tree: &Tree| weighted_total(position, &weights, tree);

        let found = Mutex::new(Vec::new());
        let record = |word, tree: Option<Tree>| {
            found.lock().unwrap().push((word, tree.as_ref().map(total)));
            Ok(())
        };
        position
            .weighted(given)
            .each_opener(&|word| word != legal[0], None, unmonitored(), &record)
            .unwrap();
        let mut found = found.into_inner().unwrap();
        found.sort();
        assert_eq!(found, expected[1..]);

        let mut ranked: Vec<_> =
            expected.iter().filter_map(|&(word, total)| Some((total?, word))).collect();
        ranked.sort();
        for count in [1, 4, 100] {
            let top = |threads| {
                on_threads(threads, || position.weighted(given).top(count, None, unmonitored()).0)
            };
            let trees = top(1);
            let found: Vec<_> = trees.iter().map(|tree| (total(tree), tree.guess())).collect();
            assert_eq!(found, ranked[..count.min(ranked.len())]);
            assert_eq!(trees, top(3));
        }
    }
}

#[test]
fn a_fixed_opening_is_played_whatever_the_colours() {
    let list = list_of("bat cat hat mat pat", "bch");
    let legal: Vec<Word> = list.accepted().collect();
    let histogram = |opening: &[&str], guesses| {
        let opening: Vec<Word> = opening.iter().map(|word| list.find(word).unwrap()).collect();
        let position = start(&list, &legal, Difficulty::Normal, guesses);
        let tree = position.fewest(&opening, None, unmonitored()).tree?;
        play_out(position, &tree);
        Some(tree.histogram())
    };
    // BAT, CAT and HAT are known after BCH, and still wait for MAT.
    assert_eq!(histogram(&["bch", "mat"], 3), Some(vec![0, 1, 4]));
    assert_eq!(histogram(&["bch", "mat"], 2), None);
    assert_eq!(histogram(&["pat", "mat", "hat", "cat", "bat", "bch"], 5), Some(vec![1; 5]));
}

#[test]
fn the_worst_case_is_that_of_brute_force() {
    // Two tiles that vary make many families.
    for seed in 0..8 {
        check_worst_case(seed, &random_list(seed, 3 + seed as usize % 2, 2, 12, 18, 30));
    }
}

pub(super) fn check_worst_case(seed: u64, list: &WordList) {
    let legal: Vec<Word> = list.accepted().collect();
    for difficulty in DIFFICULTIES {
        let mut brute_force = BruteForce::default();
        let within = |guesses| start(list, &legal, difficulty, guesses);
        for opening in [&[][..], &legal[3..4]] {
            let wins = |&guesses: &usize| match opening {
                [opener] => brute_force.after(within(guesses), *opener).is_some(),
                _ => brute_force.best(within(guesses)).is_some(),
            };
            let least = (1..).find(wins).unwrap();
            let (found, at_least) = within(30).shortest(opening, None, unmonitored(), &|_| ());
            let tree = found.tree.unwrap();
            play_out(within(least), &tree);
            assert_eq!((tree.worst(), at_least), (least, least), "seed {seed}, {difficulty}");
            let (found, at_least) =
                within(least - 1).shortest(opening, None, unmonitored(), &|_| ());
            assert_eq!((found.tree, at_least), (None, least));
        }
    }
}

#[test]
fn the_shortest_strategy_is_the_same_on_any_number_of_threads() {
    let list = random_list(7, 4, 4, 14, 420, 500);
    let legal: Vec<Word> = list.accepted().collect();
    for difficulty in [Difficulty::Normal, Difficulty::Hard] {
        let position = start(&list, &legal, difficulty, 20);
        let tree = |threads| {
            on_threads(threads, || {
                position.shortest(&[], Some(10), unmonitored(), &|_| ()).0.tree.unwrap()
            })
        };
        assert_eq!(tree(1), tree(4));
    }
}

#[test]
fn a_family_that_cannot_be_won_is_seen_at_once() {
    let letters = || 'a'..='q';
    let words: Vec<String> =
        letters().flat_map(|one| letters().map(move |other| format!("{one}{other}"))).collect();
    let list = list_of(&words.join(" "), "");
    let position = start(&list, list.answers(), Difficulty::Normal, 6);
    let position = position.capped(100_000);
    assert_eq!((position.best(PROOF), position.sure_win(None, PROOF)), (Ok(None), Ok(None)));
}

#[test]
fn with_no_time_at_all_there_is_still_a_legal_strategy() {
    let list = random_list(4, 4, 4, 14, 200, 400);
    let legal: Vec<Word> = list.accepted().collect();
    let set = AtomicBool::new(true);
    let monitor = Monitor { interrupt: &set, hurry: &set, ..unmonitored() };
    for difficulty in DIFFICULTIES {
        let position = start(&list, &legal, difficulty, 20);
        let (top, interrupted) = position.top(3, None, monitor);
        let shortest = position.shortest(&legal[..1], None, monitor, &|_| ()).0;
        assert!(interrupted && shortest.interrupted);
        for tree in [&top[0], &shortest.tree.unwrap()] {
            play_out(position, tree);
        }
    }
}
