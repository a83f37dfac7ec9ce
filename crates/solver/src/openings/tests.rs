use std::collections::HashMap;
use std::sync::Arc;

use crate::math::Random;
use crate::testing::with_random_feedback;
use crate::{Solver, colors};
use polydle_core::text::Source;
use polydle_core::words::{Weights, Word, WordList, weight_of};

/// A list of up to 24 words over six letters, and uneven weights for it.
fn sample(seed: u8, length: usize) -> (Solver, Weights) {
    let mut bytes = vec![0; 24 * (length + 1)];
    blake3::Hasher::new().update(&[seed]).finalize_xof().fill(&mut bytes);
    let letter = |byte: &u8| char::from(b'a' + byte % 6);
    let mut words: Vec<String> =
        bytes.chunks(length + 1).map(|it| it[..length].iter().map(letter).collect()).collect();
    words.sort();
    words.dedup();
    let toml = format!("name = 'random'\nanswers = '{}'", words.join(" "));
    let list = Arc::new(WordList::from_toml(&Source::new("random.toml", toml)).unwrap());
    let counts = bytes.iter().map(|&byte| f64::from(byte).powi(2) + 1.0);
    let weights = Weights::new(&list, list.accepted().zip(counts)).unwrap();
    (Solver::new(list), weights)
}

/// The bits and the expected candidates left, straight from their definitions.
fn by_definition(list: &WordList, opening: &[Word], weights: Option<&Weights>) -> (f64, f64) {
    let mut groups = HashMap::<_, (f64, f64)>::new();
    for &answer in list.answers() {
        let rows: Vec<_> = opening.iter().map(|&word| colors(list, word, answer)).collect();
        let (weight, size) = groups.entry(rows).or_default();
        *weight += weight_of(weights, answer) as f64;
        *size += 1.0;
    }
    let total: f64 = groups.values().map(|group| group.0).sum();
    let chances = groups.values().map(|(weight, size)| (weight / total, size));
    chances.fold((0.0, 0.0), |(bits, left), (p, size)| (bits - p * p.log2(), left + p * size))
}

fn every_opening(words: &[Word], length: usize) -> Vec<Vec<Word>> {
    if length == 0 {
        return vec![Vec::new()];
    }
    let ending_at = |last: usize| {
        let stems = every_opening(&words[..last], length - 1).into_iter();
        stems.map(move |stem| [stem, vec![words[last]]].concat())
    };
    (0..words.len()).flat_map(ending_at).collect()
}

#[test]
fn the_best_openings_are_those_of_brute_force() {
    for (seed, tiles) in [(0, 2), (1, 2), (2, 3), (3, 3), (4, 5), (5, 7), (6, 12)] {
        let (solver, weights) = sample(seed, tiles);
        check_against_brute_force(seed, &solver, &weights);
        let list = with_random_feedback(solver.list(), &mut Random(seed.into()));
        check_against_brute_force(seed, &Solver::new(list), &weights);
    }
}

fn check_against_brute_force(seed: u8, solver: &Solver, weights: &Weights) {
    let list = solver.list();
    for (length, weights) in (1..=3).flat_map(|it| [(it, None), (it, Some(weights))]) {
        let all = every_opening(list.answers(), length).into_iter();
        let mut all: Vec<f64> = all.map(|it| by_definition(list, &it, weights).0).collect();
        all.sort_by(|a, b| b.total_cmp(a));

        let found = solver.best_openings(length, 5, weights);
        assert_eq!((found.best.len(), found.is_proven), (5, length < 3));
        for (place, (words, spread)) in found.best.iter().enumerate() {
            let (bits, left) = by_definition(list, words, weights);
            let errors = [spread.bits - bits, spread.left - left, bits - all[place]];
            assert!(errors.iter().all(|it| it.abs() < 1e-6), "{seed} {length}: {errors:?}");
            assert!(found.best[..place].iter().all(|(other, _)| other != words));
        }
    }
}
