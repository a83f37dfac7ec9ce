//! Other feedback than Wordle's, and its symmetries, against brute force.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;

use super::oracle::{list_of, play_out, random_list, start};
use super::questions::{check_rankings, check_weighted_totals, check_worst_case, random_weights};
use super::{DIFFICULTIES, PROOF, check_against_brute_force, solve_on, unmonitored};
use crate::colors;
use crate::exact::node::Node;
use crate::exact::{BoardPosition, NEVER, Symmetry};
use crate::math::Random;
use crate::testing::with_random_feedback;
use polydle_core::game::{Color, Colors, Difficulty, Feedback, FeedbackId, FeedbackTable, Legend};
use polydle_core::words::{Fingerprint, Tile, Word, WordList};

/// Whether a guess's tile is yellow beside the answer's, unless that is as in Wordle.
type Comparison = Option<fn(Tile, Tile) -> bool>;

/// Every code of `length` of so many `tiles`, of which `keep` picks the answers.
fn codes(length: u32, tiles: u32, repeats: bool, mut keep: impl FnMut() -> bool) -> WordList {
    let tile = |code: u32, place| char::from(b'a' + (code / tiles.pow(place) % tiles) as u8);
    let word = |code| (0..length).map(|place| tile(code, place)).collect::<String>();
    let is_allowed =
        |word: &String| repeats || word.chars().all(|it| word.matches(it).count() == 1);
    let words: Vec<String> = (0..tiles.pow(length)).map(word).filter(is_allowed).collect();
    let answers: Vec<&str> = words.iter().map(String::as_str).filter(|_| keep()).collect();
    list_of(&answers.join(" "), &words.join(" "))
}

/// `list` under a table that tells only what `told` makes of a row, as a code.
fn telling(
    list: &WordList,
    is_yellow: Comparison,
    mut told: impl FnMut(Colors) -> usize,
) -> WordList {
    let id = FeedbackId { name: "test".parse().unwrap(), fingerprint: Fingerprint::of_script("") };
    let mut table = FeedbackTable::new(id, Legend::default());
    if let Some(is_yellow) = is_yellow {
        let is_yellow = |guess, answer| Ok::<_, Infallible>(is_yellow(guess, answer));
        table = table.comparing(list.alphabet(), is_yellow).unwrap();
    }
    let show = |row| Ok::<_, Infallible>(Colors::from_code(told(row) as u32, list.length()));
    list.with_feedback(Feedback::Table(Arc::new(table.showing(list.length(), show).unwrap())))
}

fn counts(row: Colors) -> usize {
    row.count(Color::Green) * (row.length() + 1) + row.count(Color::Yellow)
}

/// A random table that has all, some or none of the symmetries of a set of codes.
fn with_regular_feedback(list: &WordList, random: &mut Random) -> WordList {
    let comparisons: [Comparison; 5] = [
        None,
        None,
        Some(|guess, answer| guess < answer),
        Some(|guess, answer| guess / 2 == answer / 2),
        Some(|guess, _| guess == 0),
    ];
    let greens =
        |row: Colors| row.iter().fold(0, |bits, it| 2 * bits + usize::from(it == Color::Green));
    let features: [&dyn Fn(Colors) -> (usize, usize); 5] = [
        &|row| (counts(row), 0),
        &|row| (counts(row), row.get(0) as usize),
        &|row| (greens(row), row.count(Color::Yellow)),
        &|row| (row.count(Color::Gray), 0),
        &|row| (row.code() as usize, 0),
    ];
    let (is_yellow, feature) = (comparisons[random.below(5)], features[random.below(5)]);
    let (merges, rows) = (random.below(2) == 0, 3_usize.pow(list.length() as u32) - 1);
    let mut told = HashMap::new();
    telling(list, is_yellow, |row| {
        let fresh = if merges { random.below(rows.min(7)) } else { told.len() };
        *told.entry(feature(row)).or_insert(fresh)
    })
}

/// Small games of every kind: random words or whole sets of codes, under random tables.
fn games(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (u64, WordList)> {
    seeds.map(|seed| {
        let mut random = Random(seed);
        let list = if seed % 3 == 0 {
            let length = [2, 3, 4, 5, 7, 11][random.below(6)];
            let list = random_list(seed, length, length.min(3), 8, 14, 22);
            if length > 7 || random.below(2) == 0 {
                return (seed, WordList::clone(&with_random_feedback(&list, &mut random)));
            }
            list
        } else {
            let sizes = [(2, 4, true), (2, 5, false), (3, 4, false), (4, 2, true), (3, 3, true)];
            let (length, tiles, repeats) = sizes[random.below(5)];
            codes(length, tiles, repeats, || seed % 3 == 1 || random.below(8) > 0)
        };
        (seed, with_regular_feedback(&list, &mut random))
    })
}

#[test]
fn totals_under_random_tables_are_those_of_brute_force() {
    let (mut hopeless, mut symmetric) = (0, 0);
    for (_, list) in games(0..30) {
        hopeless += check_against_brute_force(&list, &[2, 3, 4, 5]);
        let accepted = Vec::from_iter(list.accepted());
        symmetric += usize::from(Symmetry::find(&list, &accepted).is_some());
    }
    assert!((100..330).contains(&hopeless), "both outcomes are exercised: {hopeless} of 360");
    assert!(symmetric > 12, "{symmetric}");
}

#[test]
fn weights_rankings_and_worst_cases_under_random_tables_are_those_of_brute_force() {
    for (seed, list) in games(100..112) {
        check_weighted_totals(seed, &list);
        check_rankings(seed % 2, &list);
        check_worst_case(seed, &list);
    }
}

#[test]
#[ignore = "a longer run of the same checks, beside the reference tests"]
fn reference_more_random_tables_agree_with_brute_force() {
    for (seed, list) in games(200..300) {
        check_against_brute_force(&list, &[3, 4, 5]);
        check_rankings(seed % 2, &list);
    }
}

/// Brute force cannot reach positions that are large enough to have symmetries below the first guess.
/// But what is taken for symmetric must at least make groups of the same sizes.
#[test]
fn symmetric_positions_and_guesses_split_alike() {
    let (mut merged, mut dropped) = (0, 0);
    for seed in 0..40 {
        let (length, tiles, repeats) = [(3, 4, true), (4, 3, true), (3, 5, false)][seed % 3];
        let list = codes(length, tiles, repeats, || true);
        let list = with_regular_feedback(&list, &mut Random(seed as u64));
        let words = list.answers();
        let groups = |guess, rows: &[u32]| {
            let mut rows = rows.to_vec();
            let told = |&row: &u32| colors(&list, guess, words[row as usize]);
            rows.sort_by_key(told);
            let groups = rows.chunk_by(|one, other| told(one) == told(other));
            groups.map(<[u32]>::to_vec).collect::<Vec<_>>()
        };
        let shapes = |rows: &[u32], guesses: &mut dyn Iterator<Item = &Word>| {
            let shape = |&guess: &Word| {
                let mut sizes: Vec<usize> = groups(guess, rows).iter().map(Vec::len).collect();
                sizes.sort_unstable();
                (sizes, rows.contains(&(guess.index() as u32)))
            };
            guesses.map(shape).collect::<std::collections::BTreeSet<_>>()
        };
        start(&list, words, Difficulty::Normal, 9).with_root(&[], |root| {
            let Some(symmetry) = root.symmetry() else { return };
            let mut known = HashMap::new();
            for rows in words.iter().step_by(5).flat_map(|&guess| groups(guess, root.rows)) {
                let (node, all) = (Node { rows: &rows, ..root }, shapes(&rows, &mut words.iter()));
                if let Some(stabilizer) = symmetry.stabilizer(node) {
                    let mut kept = words.iter().filter(|&&it| stabilizer.is_first(list.tiles(it)));
                    dropped += words.len() - kept.clone().count();
                    assert_eq!(shapes(&rows, &mut kept), all, "seed {seed}");
                }
                if let Some(other) = known.insert(symmetry.hash(node), all.clone()) {
                    merged += 1;
                    assert_eq!(other, all, "seed {seed}");
                }
            }
        });
    }
    assert!(merged > 500 && dropped > 10_000, "{merged}, {dropped}");
}

/// The floors of a table that is filled come from the vector kernels, and those of one that is not
/// from a plain split.
#[test]
fn counting_outcomes_gives_the_floors_of_a_split() {
    for (seed, (length, tiles)) in (0..).zip([(4, 5), (5, 3), (6, 3), (8, 2)]) {
        let list = telling(&codes(length, tiles, true, || true), None, counts);
        let weights = random_weights(seed, &list, 1000);
        for (size, weights) in [(200, Some(&weights)), (list.answers().len(), None), (100, None)] {
            let candidates = &list.answers()[..size];
            let position =
                BoardPosition { candidates, ..start(&list, list.answers(), Difficulty::Normal, 9) };
            let floors = |fills| {
                position.weighted(weights).single_threaded(PROOF, None, |worker, root| {
                    let root = Node { branches: Some(5), ..root };
                    let mut scan = |node: Node| worker.all_kept(node, NEVER, None).map(Some);
                    if fills { root.filled(false, scan) } else { scan(root) }
                })
            };
            assert!(
                floors(true).unwrap().unwrap() == floors(false).unwrap().unwrap(),
                "{length}, {size}"
            );
        }
    }
}

#[test]
fn mastermind_of_four_colours_has_its_known_total_and_one_tree_on_any_threads() {
    let list = telling(&codes(4, 4, true, || true), None, counts);
    for difficulty in DIFFICULTIES {
        let position = start(&list, list.answers(), difficulty, 10);
        for breadth in [None, Some(1), Some(3)] {
            let tree = position.strategy(None, breadth).unwrap().unwrap();
            let total = play_out(position, &tree);
            assert_eq!(position.best(breadth).unwrap().unwrap().total, u64::from(total));
            assert!(total == 905 || breadth.is_some() || difficulty != Difficulty::Normal);
            assert_eq!(solve_on(3, position, None, breadth, unmonitored()).tree, Some(tree));
        }
    }
}

/// A search as broad as the list is exact too, and shares no bounds between symmetric positions.
#[test]
fn sharing_bounds_between_symmetric_positions_changes_no_total() {
    for seed in 0..6 {
        let mut random = Random(seed);
        let list = telling(&codes(3, 5, true, || random.below(20) > 0), None, counts);
        let legal: Vec<Word> = list.accepted().collect();
        let position = start(&list, &legal, Difficulty::Normal, 5 + seed as usize % 2);
        let total = |breadth| position.best(breadth).unwrap().map(|best| best.total);
        assert_eq!(total(PROOF), total(Some(usize::MAX)));
    }
}
