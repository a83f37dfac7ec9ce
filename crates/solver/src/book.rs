//! The opening book: the first guess for each kind of game, which is too slow to find each time.
//!
//! On one board each contender has a search of its own, capped by work, so any number of threads
//! gives the same word.

use std::sync::Arc;

use rayon::prelude::*;

use crate::exact::Stopped;
use crate::groups::{Grouper, weighted_log};
use crate::math::log2;
use crate::rank::{as_integer, least};
use crate::single_board::{MAX_SURE_COLORINGS, SingleBoard};
use crate::threads::{lock, on_own_threads};
use crate::{ENGINE, Objective, Solver, many};
use polydle_core::game::{Difficulty, MAX_GUESSES, Rules, View};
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

/// Where openers are kept between runs. The solver itself touches no file.
pub trait BookStore: Send + Sync {
    /// What is stored under `key`. The first that is a word counts.
    fn look_up(&self, key: &str) -> Vec<String>;

    /// Stores an opener. A failure only costs time later.
    fn keep(&self, key: &str, opener: &str);

    /// Shows that an opener is being worked out, for as long as the result is held. Calling it
    /// reports that a share of the work, out of 1, has just been done.
    fn progress(&self) -> Box<dyn Fn(f64) + Sync>;
}

/// Called with each share of the work, out of 1, that has been done.
pub(super) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

#[doc(hidden)]
impl Solver {
    /// Has the solver find and keep its openers in `book_store`.
    pub fn with_book_store(mut self, book_store: Arc<dyn BookStore>) -> Solver {
        self.book_store = Some(book_store);
        self
    }

    /// All that an opener depends on, as a line of text. None for rules that need no opener.
    pub fn book_key(&self, rules: &Rules, objective: Objective) -> Option<String> {
        #[rustfmt::skip]
        let Rules { name: _, boards, guesses, difficulty, sequence, prefilled, adversary, feedback: _ } =
            *rules;
        if adversary || prefilled > 0 {
            return None;
        }
        let game = match (boards, objective) {
            (1, _) => format!("guesses={guesses} difficulty={difficulty}"),
            (_, Objective::Guesses) => format!("sequence={sequence}"),
            (_, Objective::Score) => format!("objective=score sequence={sequence}"),
        };
        let feedback = self.list.feedback().id().map(|it| format!(" feedback={}", it.fingerprint));
        let (list, feedback) = (self.list.fingerprint(), feedback.unwrap_or_default());
        let hash = self.list.base().hash();
        Some(format!("{list}{feedback} engine={ENGINE} boards={boards} {game} hash={hash}"))
    }

    /// The first guess, if `view` is the start of a game and the book has one. For the score, the
    /// opener for the fewest guesses is still better than a quick search's.
    pub(super) fn known_opener(&self, view: &View, objective: Objective) -> Option<Word> {
        self.opener(view, objective, false).or_else(|| self.opener(view, Objective::Guesses, false))
    }

    /// The first guess, if `view` is the start of a game. One that the book lacks is worked out if
    /// `may_wait`, with the lock held, so that threads which start together share one search.
    pub(super) fn opener(&self, view: &View, objective: Objective, may_wait: bool) -> Option<Word> {
        let rules = view.history().is_empty().then(|| view.rules())?;
        let mut openers = lock(&self.openers);
        let opener = openers.entry((rules.clone(), objective)).or_insert_with(|| {
            let (store, key) = (self.book_store.as_ref()?, self.book_key(rules, objective)?);
            // The built-in book has no hashes: its lists are fixed, so none can be made to collide.
            let keys = [key.rsplit_once(' ')?.0, &key].into_iter();
            keys.flat_map(|key| store.look_up(key)).find_map(|text| self.list.find(&text).ok())
        });
        *opener = opener.or_else(|| may_wait.then(|| self.work_out_opener(rules, objective))?);
        *opener
    }

    /// Searches for the opener whatever the book says, and stores it.
    pub fn work_out_opener(&self, rules: &Rules, objective: Objective) -> Option<Word> {
        let key = self.book_key(rules, objective)?;
        let book_store = self.book_store.as_ref();
        let progress = book_store.map_or_else(|| Box::new(|_| ()) as _, |it| it.progress());
        let start = |rules| View::blank(rules, Arc::clone(&self.list));
        let exact = || one_board_opener(self, &start(rules.clone()), &progress);
        let opener = (rules.boards == 1).then(exact).flatten().or_else(|| {
            // Only what the key holds may count, so this assumes normal mode and ample guesses.
            let (difficulty, guesses) = (Difficulty::Normal, 2 * rules.boards + 20);
            let start = start(Rules { difficulty, guesses, ..rules.clone() });
            many::opener::choose(self, &start, objective, &progress)
        })?;
        if let Some(book_store) = book_store.filter(|_| !self.list.has_added_words()) {
            book_store.keep(&key, self.list.text(opener));
        }
        Some(opener)
    }
}

/// The best first guess that always wins, or failing that the best with no limit on guesses. None
/// if the list is too large to search.
pub(super) fn one_board_opener(solver: &Solver, start: &View, progress: Progress) -> Option<Word> {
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
        on_own_threads(|| words.map_init(|| solver.answers.grouper(), cost).collect());
    least(&costs, top).into_iter().map(Word::at).collect()
}
