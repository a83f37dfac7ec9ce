//! Chooses the first guess on one board. Each contender has a search of its own, capped by work, so
//! any number of threads gives the same word.

use rayon::prelude::*;

use crate::Solver;
use crate::book::Progress;
use crate::exact::Stopped;
use crate::groups::{Grouper, weighted_log};
use crate::math::log2;
use crate::rank::{as_integer, least};
use crate::single_board::{MAX_SURE_COLORINGS, SingleBoard};
use crate::threads::on_own_threads;
use polydle_core::game::{MAX_GUESSES, View};
use polydle_core::words::Word;

/// How many openers contend on one board, on a list of the usual size.
const CONTENDERS: u64 = 32;
const USUAL_COLORINGS: u64 = 50_000_000;
/// The breadth of the search that puts the contenders in order.
const BREADTH: usize = 3;
/// The breadth of the search for a sure win. Any wider, and it lingers over openers that have none.
const SURE_BREADTH: usize = 250;
/// How many openers are tried for a sure win, and how many of those searches may give up.
const MAX_TRIED: usize = 512;
const MAX_STOPPED: usize = 3;
/// How many contenders that always win are searched in full, and how many are tried at a time.
const FINALISTS: usize = 4;
/// For each colouring of the list: the work of a proof over all openers, which only a short list of
/// answers allows; of one contender's narrow search; and of a finalist's full one.
const PROOF_WORK: u64 = 2000;
const NARROW_WORK: u64 = 50;
const FULL_WORK: u64 = 300;

/// The best first guess that always wins, or failing that the best with no limit on guesses. None
/// if the list is too large to search.
pub(super) fn choose(solver: &Solver, start: &View, progress: Progress) -> Option<Word> {
    let board = SingleBoard::new(solver, start, &solver.answers);
    let colorings = board.colorings;
    if let Ok(Some(proved)) = board.prove((PROOF_WORK * colorings).max(board.usual_work)) {
        return Some(proved);
    }
    let places = CONTENDERS * USUAL_COLORINGS / colorings.max(USUAL_COLORINGS);
    if places == 0 {
        return None;
    }
    let contenders = most_promising(solver, places as usize);
    let work = |each: u64| (each * colorings).clamp(board.usual_work / 4, each * USUAL_COLORINGS);

    let estimate = |&word: &Word| {
        let mean = board.mean(word, Some(BREADTH), work(NARROW_WORK), MAX_GUESSES);
        progress(0.5 / contenders.len() as f64);
        (word, mean.unwrap_or(f64::INFINITY))
    };
    let mut ranked: Vec<_> = on_own_threads(|| contenders.par_iter().map(estimate).collect());
    ranked.sort_by_key(|&(_, mean)| as_integer(mean));

    let judge = |&(word, estimate): &(Word, f64)| {
        let is_sure = always_wins(&board, word) == Ok(true);
        let full_work = if colorings <= 2 * USUAL_COLORINGS { work(FULL_WORK) } else { 0 };
        let mean = || board.mean(word, None, full_work, start.guesses_left());
        // An estimate leaves out what the limit on guesses costs, so any proved mean comes first.
        let judged = is_sure.then(|| (word, mean().unwrap_or(estimate + MAX_GUESSES as f64)));
        progress(0.5 / ranked.len() as f64);
        judged
    };
    let mut finalists = Vec::new();
    for batch in ranked.chunks(FINALISTS) {
        if finalists.len() >= FINALISTS {
            progress(0.5 * batch.len() as f64 / ranked.len() as f64);
            continue;
        }
        finalists.extend(on_own_threads(|| batch.par_iter().filter_map(judge).collect::<Vec<_>>()));
    }
    let best = finalists.into_iter().min_by_key(|&(_, mean)| as_integer(mean));
    best.map(|(word, _)| word)
        .or_else(|| first_sure(solver, start))
        .or(ranked.first().map(|it| it.0))
}

/// The most promising opener that is found always to win.
pub(super) fn first_sure(solver: &Solver, start: &View) -> Option<Word> {
    let board = SingleBoard::new(solver, start, &solver.answers);
    if board.colorings >= MAX_SURE_COLORINGS {
        return None;
    }
    let mut stopped = 0;
    for word in most_promising(solver, MAX_TRIED) {
        match always_wins(&board, word) {
            Ok(true) => return Some(word),
            Ok(false) => {}
            Err(Stopped) if stopped + 1 < MAX_STOPPED => stopped += 1,
            Err(Stopped) => break,
        }
    }
    None
}

fn always_wins(board: &SingleBoard, opener: Word) -> Result<bool, Stopped> {
    Ok(board.afford(board.sure_work() / 4)?.sure_win(Some(opener), Some(SURE_BREADTH))?.is_some())
}

/// The words whose groups of answers look the quickest to finish.
fn most_promising(solver: &Solver, top: usize) -> Vec<Word> {
    // An answer costs a guess more unless it is the first of its group, and more in a large one.
    let cost_of_group =
        |&size: &u32| weighted_log(size as usize) * log2(size as usize) / 80.0 - 1.0;
    let cost = |grouper: &mut Grouper, &word: &Word| {
        let can_win = f64::from(u8::from(solver.answers.contains(word)));
        grouper.sizes(word).iter().map(cost_of_group).sum::<f64>() - can_win
    };
    let words = solver.accepted.words().par_iter().with_min_len(64);
    let costs: Vec<f64> =
        on_own_threads(|| words.map_init(|| Grouper::new(&solver.answers), cost).collect());
    least(&costs, top).into_iter().map(Word::at).collect()
}
