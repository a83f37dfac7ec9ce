mod feedback;
mod oracle;
mod questions;

use std::sync::atomic::AtomicBool;

use self::oracle::{BruteForce, list_of, play_out, random_list, start};
use super::prune::Rivals;
use super::*;
use crate::Tree;

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Normal, Difficulty::Hard, Difficulty::Ultra];
const PROOF: Option<usize> = None;

impl<'a> BoardPosition<'a> {
    fn capped(self, work: u64) -> Self {
        Self { work: Some(work), ..self }
    }

    fn weighted(self, weights: Option<&'a Weights>) -> Self {
        Self { weights, ..self }
    }

    /// The least total that starts with `guess`.
    fn total(self, guess: Word, breadth: Option<usize>) -> Result<Option<u32>, Stopped> {
        Ok(self.total_after(guess, breadth)?.map(|total| total as u32))
    }

    /// The best strategy, from `opener` if one is given, found on the calling thread.
    fn strategy(
        self,
        opener: Option<Word>,
        breadth: Option<usize>,
    ) -> Result<Option<Tree>, Stopped> {
        self.single_threaded(breadth, opener, |worker, root| match opener {
            Some(opener) => worker.plan_after(root, opener),
            None => worker.plan(root),
        })
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn solve_on(
    threads: usize,
    position: BoardPosition,
    opener: Option<Word>,
    breadth: Option<usize>,
    monitor: Monitor,
) -> Solution {
    on_threads(threads, || position.fewest(opener.as_slice(), breadth, monitor))
}

fn unmonitored() -> Monitor<'static> {
    static NEVER_SET: AtomicBool = AtomicBool::new(false);
    Monitor { interrupt: &NEVER_SET, hurry: &NEVER_SET, progress: &|_| () }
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
            assert_eq!(best.map(|best| best.total), expected.map(u64::from), "{case}");
            assert_eq!(
                position.sure_win(None, PROOF).unwrap().is_some(),
                expected.is_some(),
                "{case}"
            );
            let tree = position.strategy(None, PROOF).unwrap();
            assert_eq!(tree.as_ref().map(Tree::guess), best.map(|best| best.guess), "{case}");
            assert_eq!(tree.map(|tree| play_out(position, &tree)), expected, "{case}");

            for &opener in legal.iter().step_by(legal.len() / 3) {
                let expected = brute_force.after(position, opener);
                assert_eq!(position.total(opener, PROOF), Ok(expected), "{case}");
                assert_eq!(
                    position.sure_win(Some(opener), PROOF),
                    Ok(expected.map(|_| opener)),
                    "{case}"
                );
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
    for seed in 100..104 {
        let length = 2 + seed as usize % 3;
        check_against_brute_force(&random_list(seed, length, length, 14, 36, 80), &[4, 5]);
    }
}

/// Lists on which pruning sets in are too large for brute force, but a search as broad as the list
/// is exact too, and never prunes.
#[test]
fn pruning_changes_no_total() {
    for seed in 0..4 {
        let list = random_list(seed, 3, 3, 12, 120, 400);
        let legal: Vec<Word> = list.accepted().collect();
        for difficulty in DIFFICULTIES {
            let position = start(&list, &legal, difficulty, 8);
            let total = |breadth| position.best(breadth).unwrap().map(|best| best.total);
            assert_eq!(total(None), total(Some(usize::MAX)), "seed {seed}, {difficulty}");
        }
    }
}

/// Offers every pair of guesses for pruning, checks that none goes that beats the other, and
/// returns how many went.
fn prune_each_pair(position: BoardPosition) -> usize {
    let total = |&guess: &Word| position.total(guess, PROOF).unwrap().unwrap();
    let totals: Vec<u32> = position.legal.iter().map(total).collect();
    let pairs = (0..totals.len()).flat_map(|one| (0..totals.len()).map(move |other| (one, other)));
    let pruned = position.with_root(&[], |root| {
        let is_pruned = |&(one, other): &(usize, usize)| {
            let mut rivals =
                Rivals::new(WordleList::of(position.list).unwrap(), root, position.difficulty, 2);
            let is_pruned = rivals.admit(one as u32) && !rivals.admit(other as u32);
            assert!(!is_pruned || totals[one] <= totals[other], "{one} and {other}");
            one != other && is_pruned
        };
        pairs.filter(is_pruned).count()
    });
    pruned.unwrap()
}

#[test]
fn a_guess_is_pruned_only_beside_one_that_is_no_worse() {
    for seed in 0..4 {
        let list = random_list(seed, 3, 3, 9, 70, 110);
        let legal: Vec<Word> = list.accepted().collect();
        // A tile in common makes some questions pointless, as in the middle of a game.
        let tile = list.tiles(list.answers()[0])[0];
        let has_tile = |&word: &Word| list.tiles(word)[0] == tile;
        let candidates: Vec<Word> = list.answers().iter().copied().filter(has_tile).collect();
        let pruned = DIFFICULTIES.map(|difficulty| {
            prune_each_pair(BoardPosition {
                candidates: &candidates,
                ..start(&list, &legal, difficulty, 30)
            })
        });
        assert!(pruned[0] > 0, "seed {seed}");
    }
}

#[test]
fn in_hard_mode_a_guess_that_asks_more_may_be_worse() {
    // BAZ finds the A, after which CHM is not legal. BZZ leaves it legal.
    let list = list_of("bat cat hat mat pat rat", "baz bzz chm");
    let legal: Vec<Word> = list.accepted().collect();
    let pruned =
        DIFFICULTIES.map(|difficulty| prune_each_pair(start(&list, &legal, difficulty, 9)));
    assert_eq!(pruned, [4, 0, 0]);
}

#[test]
fn a_large_family_is_settled_without_trying_every_order() {
    let answers: Vec<String> = ('a'..='z').map(|letter| format!("{letter}00")).collect();
    let list = list_of(&answers.join(" "), "");
    let total = |guesses| {
        start(&list, &[], Difficulty::Hard, guesses)
            .capped(10_000_000)
            .best(PROOF)
            .unwrap()
            .map(|best| best.total)
    };
    assert_eq!((total(25), total(26)), (None, Some((1..=26).sum())));
}

#[test]
fn the_tree_is_the_same_on_any_number_of_threads() {
    let list = random_list(1, 4, 4, 14, 260, 400);
    let legal: Vec<Word> = list.accepted().collect();
    for difficulty in DIFFICULTIES {
        let position = start(&list, &legal, difficulty, 7);
        for (opener, breadth) in [(None, None), (Some(legal[40]), None), (None, Some(3))] {
            let single_threaded = position.strategy(opener, breadth).unwrap();
            assert!(single_threaded.is_some());
            for threads in [1, 5] {
                assert_eq!(
                    solve_on(threads, position, opener, breadth, unmonitored()).tree,
                    single_threaded
                );
            }
        }
    }
}

#[test]
fn a_narrow_search_is_legal_and_improves_with_breadth() {
    let list = random_list(2, 3, 3, 12, 120, 400);
    let legal: Vec<Word> = list.accepted().collect();
    for difficulty in DIFFICULTIES {
        let position = start(&list, &legal, difficulty, 12);
        let totals = [Some(1), Some(8), Some(usize::MAX), None].map(|breadth| {
            let total = play_out(position, &position.strategy(None, breadth).unwrap().unwrap());
            assert_eq!(position.best(breadth).unwrap().unwrap().total, u64::from(total));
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
    assert_eq!(position.capped(1000).best(PROOF), Err(Stopped));
    assert_eq!(position.capped(1 << 40).best(PROOF), position.best(PROOF));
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
            Monitor { interrupt: &interrupt, progress: &progress, ..unmonitored() },
        );
        assert!(solution.interrupted);
        let total = play_out(position, &solution.tree.unwrap());
        let best_seen = best_seen.into_inner().unwrap();
        assert_eq!(best_seen.is_some(), opener.is_none() && !at_once);
        assert!(best_seen.is_none_or(|best| u64::from(total) <= best.total));
    }
}

#[test]
fn candidates_may_be_guessed_even_if_not_listed_as_legal() {
    let list = random_list(5, 3, 3, 8, 12, 30);
    let only_answers = start(&list, list.answers(), Difficulty::Normal, 6);
    assert_eq!(BoardPosition { legal: &[], ..only_answers }.best(PROOF), only_answers.best(PROOF));
    assert_eq!(BoardPosition { candidates: &[], ..only_answers }.best(PROOF), Ok(None));
    assert_eq!(BoardPosition { guesses_left: 0, ..only_answers }.best(PROOF), Ok(None));
}
