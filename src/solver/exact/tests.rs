//! The search against brute force, which knows only the referee's rules.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::AtomicBool;

use super::*;
use crate::game::{Colors, allows};
use crate::text::Source;

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Normal, Difficulty::Hard, Difficulty::Ultra];
const PROOF: Effort = Effort { breadth: None, work: None };

/// A random list of `answers` answers among `words` words. Only the last `varied` tiles differ, so
/// that words are alike enough to be hard to tell apart.
fn random_list(
    seed: u64,
    length: usize,
    varied: usize,
    letters: u8,
    answers: usize,
    words: usize,
) -> WordList {
    let mut random = blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof();
    let (mut seen, mut texts) = (BTreeSet::new(), Vec::new());
    while texts.len() < words {
        let mut bytes = vec![0; length];
        random.fill(&mut bytes[length - varied..]);
        // Squaring makes some letters much more common than others, as in a language.
        let letter =
            |byte: u8| b'a' + ((usize::from(byte).pow(2) * usize::from(letters)) >> 16) as u8;
        let text: String = bytes.into_iter().map(letter).map(char::from).collect();
        if seen.insert(text.clone()) {
            texts.push(text);
        }
    }
    let (answers, allowed) = (texts[..answers].join(" "), texts.join(" "));
    let toml = format!("name = 'random'\nanswers = '{answers}'\nallowed = '{allowed}'");
    WordList::from_toml(&Source::new("random.toml", toml)).unwrap()
}

fn start<'a>(
    list: &'a WordList,
    legal: &'a [Word],
    difficulty: Difficulty,
    guesses_left: usize,
) -> Position<'a> {
    Position { list, candidates: list.answers(), legal, difficulty, guesses_left }
}

/// Tries every legal guess in every position.
#[derive(Default)]
struct BruteForce(HashMap<(Vec<Word>, Vec<Word>, usize), Option<u32>>);

impl BruteForce {
    fn best(&mut self, position: Position) -> Option<u32> {
        if position.guesses_left == 0 || position.candidates.len() == 1 {
            return (position.guesses_left > 0).then_some(1);
        }
        let key = (position.candidates.to_vec(), position.legal.to_vec(), position.guesses_left);
        if let Some(&total) = self.0.get(&key) {
            return total;
        }
        let total = position.legal.iter().filter_map(|&guess| self.after(position, guess)).min();
        self.0.insert(key, total);
        total
    }

    fn after(&mut self, position: Position, guess: Word) -> Option<u32> {
        let Position { list, difficulty, .. } = position;
        let mut groups: BTreeMap<u32, Vec<Word>> = BTreeMap::new();
        for &answer in position.candidates.iter().filter(|&&answer| answer != guess) {
            groups.entry(colors(list, guess, answer).code()).or_default().push(answer);
        }
        groups.values().try_fold(position.candidates.len() as u32, |total, candidates| {
            let row = colors(list, guess, candidates[0]);
            let is_legal =
                |word: &Word| allows(difficulty, list.tiles(guess), row, list.tiles(*word));
            let legal: Vec<Word> = position.legal.iter().copied().filter(is_legal).collect();
            let guesses_left = position.guesses_left - 1;
            Some(
                total
                    + self.best(Position {
                        candidates,
                        legal: &legal,
                        guesses_left,
                        ..position
                    })?,
            )
        })
    }
}

fn colors(list: &WordList, guess: Word, answer: Word) -> Colors {
    Colors::of(list.tiles(guess), list.tiles(answer))
}

/// Plays `tree` against every candidate, checking each move, and returns the guesses taken.
fn play_out(position: Position, tree: &Tree) -> u32 {
    let Position { list, difficulty, .. } = position;
    let play = |&answer: &Word| {
        let (mut tree, mut rows) = (tree, Vec::new());
        loop {
            let guess = list.tiles(tree.guess());
            assert!(rows.iter().all(|&(row, colors)| allows(difficulty, row, colors, guess)));
            let colors = colors(list, tree.guess(), answer);
            rows.push((guess, colors));
            assert!(rows.len() <= position.guesses_left);
            if colors.is_win() {
                return rows.len() as u32;
            }
            tree = tree.after(colors).unwrap();
        }
    };
    let total = position.candidates.iter().map(play).sum();
    assert_eq!(tree.total(), total as usize);
    total
}

fn solve_on(
    threads: usize,
    position: Position,
    opener: Option<Word>,
    breadth: Option<usize>,
    watch: Watch,
) -> Solution {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| position.solve(opener, breadth, watch))
}

fn unwatched() -> Watch<'static> {
    static NEVER_SET: AtomicBool = AtomicBool::new(false);
    Watch { interrupt: &NEVER_SET, progress: &|_| () }
}

/// Checks every way into the search on one list, and returns how many positions could not be won.
fn check_against_brute_force(list: &WordList, guesses: &[usize]) -> usize {
    let legal: Vec<Word> = list.accepted().collect();
    let mut hopeless = 0;
    for difficulty in DIFFICULTIES {
        let mut brute_force = BruteForce::default();
        for &guesses in guesses {
            let position = start(list, &legal, difficulty, guesses);
            let case = format!("{list:?}, {difficulty}, {guesses} guesses");
            let expected = brute_force.best(position);
            hopeless += usize::from(expected.is_none());
            let best = position.best(PROOF).unwrap();
            assert_eq!(best.map(|best| best.total), expected, "{case}");
            let tree = position.strategy(None, PROOF).unwrap();
            assert_eq!(tree.as_ref().map(Tree::guess), best.map(|best| best.guess), "{case}");
            assert_eq!(tree.map(|tree| play_out(position, &tree)), expected, "{case}");

            for &opener in legal.iter().step_by(legal.len() / 3) {
                let expected = brute_force.after(position, opener);
                assert_eq!(position.total_after(opener, PROOF), Ok(expected), "{case}");
                let tree = position.strategy(Some(opener), PROOF).unwrap();
                assert_eq!(tree.map(|tree| play_out(position, &tree)), expected, "{case}");
            }
        }
    }
    hopeless
}

#[test]
fn totals_are_those_of_brute_force_for_every_length() {
    let mut hopeless = 0;
    for (seed, length) in (0..).zip(2..=16) {
        let list = random_list(seed, length, length.min(2 + seed as usize % 3), 8, 14, 24);
        hopeless += check_against_brute_force(&list, &[1, 2, 3, 4, 6]);
    }
    assert!((60..160).contains(&hopeless), "both outcomes are exercised: {hopeless} of 225");
}

#[test]
#[ignore = "a longer run of the same check, beside the reference tests"]
fn reference_totals_are_those_of_brute_force_on_larger_lists() {
    for seed in 100..112 {
        let length = 2 + seed as usize % 3;
        check_against_brute_force(&random_list(seed, length, length, 14, 36, 80), &[4, 5]);
    }
}

/// Lists on which pruning sets in are too large for brute force, but a search as broad as the list
/// is exact too, and never prunes.
#[test]
fn pruning_changes_no_total() {
    for seed in 0..4 {
        let list = random_list(seed, 3, 3, 9 + seed as u8, 50, 300);
        let legal: Vec<Word> = list.accepted().collect();
        for difficulty in DIFFICULTIES {
            let position = start(&list, &legal, difficulty, 6);
            let total = |breadth| {
                position.best(Effort { breadth, work: None }).unwrap().map(|best| best.total)
            };
            assert_eq!(total(None), total(Some(usize::MAX)), "seed {seed}, {difficulty}");
        }
    }
}

#[test]
fn a_large_family_is_settled_without_trying_every_order() {
    let answers: Vec<String> = ('a'..='z').map(|letter| format!("{letter}00")).collect();
    let toml = format!("name = 'family'\nanswers = {answers:?}");
    let list = WordList::from_toml(&Source::new("family.toml", toml)).unwrap();
    let total = |guesses| {
        let effort = Effort { breadth: None, work: Some(10_000_000) };
        start(&list, &[], Difficulty::Hard, guesses).best(effort).unwrap().map(|best| best.total)
    };
    assert_eq!((total(25), total(26)), (None, Some((1..=26).sum())));
}

#[test]
fn the_tree_is_the_same_on_any_number_of_threads() {
    let list = random_list(1, 5, 5, 20, 260, 300);
    let legal: Vec<Word> = list.accepted().collect();
    for difficulty in DIFFICULTIES {
        let position = start(&list, &legal, difficulty, 7);
        for (opener, breadth) in [(None, None), (Some(legal[40]), None), (None, Some(3))] {
            let alone = position.strategy(opener, Effort { breadth, work: None }).unwrap();
            assert!(alone.is_some());
            for threads in [1, 5] {
                assert_eq!(solve_on(threads, position, opener, breadth, unwatched()).tree, alone);
            }
        }
    }
}

#[test]
fn a_narrow_search_is_legal_and_improves_with_breadth() {
    let list = random_list(2, 3, 3, 12, 70, 120);
    let legal: Vec<Word> = list.accepted().collect();
    for difficulty in DIFFICULTIES {
        let position = start(&list, &legal, difficulty, 12);
        let totals = [Some(1), Some(8), Some(usize::MAX), None].map(|breadth| {
            let effort = Effort { breadth, work: None };
            let total = play_out(position, &position.strategy(None, effort).unwrap().unwrap());
            assert_eq!(position.best(effort).unwrap().unwrap().total, total);
            total
        });
        assert!(totals[0] > totals[3] && totals[1] >= totals[3], "{totals:?}");
        assert_eq!(totals[2], totals[3]);
    }
}

#[test]
fn a_cap_on_work_stops_the_search_or_changes_nothing() {
    let list = random_list(3, 4, 4, 12, 80, 200);
    let legal: Vec<Word> = list.accepted().collect();
    let position = start(&list, &legal, Difficulty::Normal, 6);
    assert_eq!(position.best(Effort { breadth: None, work: Some(1000) }), Err(Stopped));
    assert_eq!(position.best(Effort { breadth: None, work: Some(1 << 40) }), position.best(PROOF));
}

#[test]
fn an_interrupted_search_still_gives_a_whole_strategy() {
    let list = random_list(4, 4, 4, 14, 200, 400);
    let legal: Vec<Word> = list.accepted().collect();
    let position = start(&list, &legal, Difficulty::Normal, 8);
    for (opener, at_once) in
        [(None, true), (None, false), (Some(legal[9]), true), (Some(legal[9]), false)]
    {
        let interrupt = AtomicBool::new(at_once);
        let best_seen = std::sync::Mutex::new(None);
        let progress = |progress: Progress| {
            *best_seen.lock().unwrap() = progress.best;
            interrupt.store(true, std::sync::atomic::Ordering::Relaxed);
        };
        let solution = solve_on(
            1,
            position,
            opener,
            None,
            Watch { interrupt: &interrupt, progress: &progress },
        );
        assert!(solution.interrupted);
        let total = play_out(position, &solution.tree.unwrap());
        let best_seen = best_seen.into_inner().unwrap();
        assert_eq!(
            best_seen.map(|best| best.total),
            (opener.is_none() && !at_once).then_some(total)
        );
    }
}

#[test]
fn candidates_may_be_guessed_even_if_not_listed_as_legal() {
    let list = random_list(5, 3, 3, 8, 12, 30);
    let only_answers = start(&list, list.answers(), Difficulty::Normal, 6);
    assert_eq!(Position { legal: &[], ..only_answers }.best(PROOF), only_answers.best(PROOF));
    assert_eq!(Position { candidates: &[], ..only_answers }.best(PROOF), Ok(None));
    assert_eq!(Position { guesses_left: 0, ..only_answers }.best(PROOF), Ok(None));
}
