//! Goes through a game, and judges each guess in the position where it was made.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::adviser::{CLEARLY_BETTER, Choice};
use super::{Adviser, Reason, Remark, luck, reasons, remarks};
use crate::advice::Analysis;
use crate::{Evaluation, Solver, WordSet};
use polydle_core::game::{Board, Colors, Difficulty, Rules, View};
use polydle_core::words::Word;

/// Candidates are named when there are no more than this.
const MAX_NAMED: usize = 4;
/// More guesses to spare than these change nothing for the engine, on one board and on several.
const AMPLE_SPARE: [usize; 2] = [6, 3];
/// A word still repeated after so many turns is not worth a new search as the guesses run out.
const LONG_RUN: usize = 50;
/// Advice that saves less of a guess than this is no better than the move: estimates are noisy.
pub const NOTICEABLE: f64 = 0.035;

pub struct Move {
    /// From 1.
    pub turn: usize,
    pub word: Word,
    /// For each board, after the guess.
    pub left: Vec<Left>,
    /// None for a prefilled guess, which nobody chose, and where no word fitted the colours.
    pub verdict: Option<Verdict>,
    /// From 0 to 100.
    pub luck: u8,
    pub remarks: Vec<Remark>,
    /// Those of the guess and of the engine's move, from [`Review::of_each`](super::Review::of_each).
    pub evaluations: Option<[Evaluation; 2]>,
}

/// The words that a board's colours still allow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Left {
    SolvedNow,
    SolvedBefore,
    Few(Vec<Word>),
    Many(usize),
}

impl Left {
    /// None while the board is unsolved after `turn`.
    fn solved(board: &Board, turn: usize) -> Option<Self> {
        let solved = board.solved_at().filter(|&solved| solved <= turn)?;
        Some(if solved == turn { Self::SolvedNow } else { Self::SolvedBefore })
    }

    fn of(turn: &Turn, board: usize) -> Self {
        let words = turn.after[board].words();
        Self::solved(&turn.game.boards()[board], turn.number).unwrap_or_else(|| match words.len() {
            ..=MAX_NAMED => Self::Few(turn.adviser.solver.likeliest_first(words)),
            many => Self::Many(many),
        })
    }

    /// How many candidates there are: 0 once the board is solved.
    pub fn count(&self) -> usize {
        match self {
            Self::SolvedNow | Self::SolvedBefore => 0,
            Self::Few(words) => words.len(),
            Self::Many(count) => *count,
        }
    }
}

/// What the player of `game` saw after `turns` guesses, were the rules `rules`.
pub(super) fn seen(game: &View, rules: Rules, turns: usize) -> View {
    let rows = game.boards().iter().map(|it| it.colors().iter().take(turns).copied().collect());
    let history = game.history()[..turns].to_vec();
    View::seen(rules, Arc::clone(game.list()), history, &rows.collect::<Vec<_>>())
}

/// `game` hides no board whose colours are known. `step` is called after each move.
pub(super) fn judge(game: &View, adviser: &Adviser, step: &dyn Fn()) -> Vec<Move> {
    let solver = adviser.solver;
    let (rules, sets) = (game.rules(), possible_by_turn(game, solver));
    let mut first_played = FxHashMap::default();
    let turn = |(&word, number): (&Word, usize)| Turn {
        adviser,
        game,
        number,
        word,
        repeats: Some(*first_played.entry(word).or_insert(number)).filter(|&it| it < number),
        before: &sets[number - 1],
        after: &sets[number],
        last: &sets[sets.len() - 1],
    };
    let turns: Vec<_> = game.history().iter().zip(1..).map(turn).collect();
    let (prefilled, own) = turns.split_at(rules.prefilled.min(turns.len()));

    let mut moves = Vec::new();
    let mut add = |turn: &Turn, choice: Option<(Position, Verdict)>| {
        moves.push(Move {
            turn: turn.number,
            word: turn.word,
            left: (0..rules.boards).map(|board| Left::of(turn, board)).collect(),
            luck: luck::of(turn),
            remarks: remarks::on(turn, choice.as_ref().map(|(position, it)| (*position, it))),
            verdict: choice.map(|(_, verdict)| verdict),
            evaluations: None,
        });
        step();
    };
    prefilled.iter().for_each(|turn| add(turn, None));
    for run in own.chunk_by(leaves_the_same_position) {
        let first = seen(game, rules.clone(), run[0].number - 1);
        let analysis = adviser.solver.analyse(&first, adviser.objective);
        let choice =
            adviser.choose(&analysis, Position { solver, view: &first, possible: run[0].before });
        let (mut view, mut on_repeat) = (first.clone(), None);
        for turn in run {
            let position = Position { solver, view: &view, possible: turn.before };
            let judge = || Some(verdict(&analysis, position, choice?, turn));
            let verdict = match turn.repeats {
                Some(_) => on_repeat.get_or_insert_with(judge).clone(),
                None => judge(),
            };
            add(turn, verdict.map(|verdict| (position, verdict)));
            // Reasons and remarks go by the letters tried, even in a word that ruled nothing out.
            if turn.repeats.is_none() && run.len() > 1 {
                (view, on_repeat) = (seen(game, rules.clone(), turn.number), None);
            }
        }
    }
    moves
}

/// The moves of a game that has no list of words to judge them by.
pub(super) fn unjudged(game: &View) -> Vec<Move> {
    let played = |(&word, turn): (&Word, usize)| {
        let left = game.boards().iter().map(|it| Left::solved(it, turn).unwrap_or(Left::Many(0)));
        let (verdict, remarks, evaluations) = Default::default();
        Move { turn, word, left: left.collect(), verdict, luck: 50, remarks, evaluations }
    };
    game.history().iter().zip(1..).map(played).collect()
}

/// The words that fit each board, before the first guess and after each.
fn possible_by_turn(game: &View, solver: &Solver) -> Vec<Vec<WordSet>> {
    let mut sets = vec![vec![solver.all_candidates(); game.boards().len()]];
    for (index, &word) in game.history().iter().enumerate() {
        let is_new = !game.history()[..index].contains(&word);
        let narrowed = |(board, before): (usize, &WordSet)| {
            let colors = game.boards()[board].colors().get(index).filter(|_| is_new);
            let Some(&colors) = colors else { return before.clone() };
            let after = before.filter(word, colors);
            if !after.is_empty() || before.is_empty() {
                return after;
            }
            let rows = game.rows(board).take(index + 1);
            rows.fold(solver.accepted(), |words, (word, colors)| words.filter(word, colors))
        };
        sets.push(sets[index].iter().enumerate().map(narrowed).collect());
    }
    sets
}

/// Whether the engine's work on the position before this guess holds for the one after it.
fn leaves_the_same_position(turn: &Turn, next: &Turn) -> bool {
    let rules = turn.game.rules();
    // Under these a new word counts even if it rules nothing out.
    let binds = rules.sequence || rules.difficulty != Difficulty::Normal;
    let boards = turn.boards().count();
    let is_stuck = |turn: &Turn| turn.repeats.is_some_and(|first| turn.number > first + LONG_RUN);
    let is_as_tight = match (rules.guesses + 1).checked_sub(turn.number + boards) {
        Some(spare) if is_stuck(turn) && is_stuck(next) => spare > 1,
        Some(spare) => spare > AMPLE_SPARE[usize::from(boards > 1)],
        // The game is lost already.
        None => true,
    };
    is_as_tight && (turn.repeats.is_some() || !binds && turn.is_futile())
}

/// One turn, with what every board allowed on each side of it. No board is hidden here.
pub(super) struct Turn<'a> {
    pub adviser: &'a Adviser<'a>,
    /// The whole game.
    pub game: &'a View,
    /// From 1.
    pub number: usize,
    pub word: Word,
    /// The turn at which this word was first played, if that was earlier.
    pub repeats: Option<usize>,
    pub before: &'a [WordSet],
    pub after: &'a [WordSet],
    /// What the boards allowed at the end of the game.
    pub last: &'a [WordSet],
}

impl Turn<'_> {
    pub fn colors(&self, board: usize) -> Option<Colors> {
        self.game.boards()[board].colors().get(self.number - 1).copied()
    }

    pub fn solves(&self, board: usize) -> bool {
        self.colors(board).is_some_and(Colors::is_win)
    }

    /// The boards that took this guess.
    pub fn boards(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.before.len()).filter(|&board| self.colors(board).is_some())
    }

    /// Whether it solved no board and ruled no word out.
    pub fn is_futile(&self) -> bool {
        self.boards().all(|board| !self.solves(board) && self.before[board] == self.after[board])
    }
}

/// The judgement of a guess, by what could be seen before it.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// What the engine would have played.
    pub best: Word,
    /// From 0 to 100.
    pub skill: u8,
    /// What the guess is expected to cost beside the engine's, in guesses or in points of score,
    /// with the risk of losing.
    pub cost: f64,
    /// The best familiar word, which may be the one played.
    pub advice: Word,
    pub reasons: Vec<Reason>,
    /// What the advice saves beside the guess, if it is noticeably better.
    pub advice_saves: Option<f64>,
    /// What the engine's word saves beside the advice, if it is clearly better.
    pub engine_saves: Option<f64>,
    pub(super) is_risky: bool,
    /// Whether there was nothing to choose: a certain word, a toss-up or the last guess.
    pub is_forced: bool,
    pub(super) was_candidate: bool,
    pub(super) is_advice_candidate: bool,
}

impl Verdict {
    /// Whether the advice is noticeably better than the guess.
    pub fn is_improvable(&self) -> bool {
        self.advice_saves.is_some()
    }
}

fn verdict(analysis: &Analysis, position: Position, choice: Choice, turn: &Turn) -> Verdict {
    let adviser = turn.adviser;
    let (word, worth) = (turn.word, adviser.worth(position));
    // One analysis serves a run of turns, so it does not know that this word is a repeat.
    let rating = match turn.repeats {
        Some(_) => analysis.appraise_wasted(word),
        None => adviser.rate(analysis, position, word),
    };
    let excess = rating.cost / worth - choice.gap;
    let is_as_good = excess <= 0.0 && !rating.is_risky && turn.repeats.is_none();
    let is_known = adviser.familiarity().is_familiar(word) || position.is_certain(word);
    let advice = if is_as_good && is_known { word } else { choice.advice };
    let gap = if advice == word { rating.cost / worth } else { choice.gap };
    let is_improvable = advice != word && (excess >= NOTICEABLE || rating.is_risky);
    let instead = (is_improvable && turn.repeats.is_none()).then_some(turn);
    let is_engine_shown = choice.best != advice && gap.min(rating.cost / worth) >= CLEARLY_BETTER;
    // Among look-alikes that no guess tells apart, any one is as good as another.
    let is_toss_up =
        |words: &WordSet| words.contains(choice.best) && words.split(choice.best).len() <= 2;
    let is_forced = position.is_certain(choice.best)
        || position.view.guesses_left() == 1
        || position.boards().all(|(_, words)| is_toss_up(words));
    Verdict {
        best: choice.best,
        skill: rating.skill,
        cost: rating.cost,
        advice,
        reasons: reasons::for_word(position, advice, instead),
        advice_saves: is_improvable.then_some(excess.max(0.0) * worth),
        engine_saves: is_engine_shown.then_some(gap * worth),
        is_risky: rating.is_risky,
        is_forced,
        was_candidate: position.could_solve(word),
        is_advice_candidate: position.could_solve(advice),
    }
}

/// A position as its player sees it.
#[derive(Clone, Copy)]
pub(super) struct Position<'a> {
    pub solver: &'a Solver,
    pub view: &'a View,
    /// The words that fit each board. Only those of the open boards may be looked at.
    pub possible: &'a [WordSet],
}

impl<'a> Position<'a> {
    /// The open boards that some word fits, with those words.
    pub fn boards(self) -> impl Iterator<Item = (usize, &'a WordSet)> + Clone {
        let boards = self.view.open_boards().map(move |board| (board, &self.possible[board]));
        boards.filter(|(_, words)| !words.is_empty())
    }

    /// Of the boards that `word` fits, the one that it is likeliest to solve.
    pub fn likeliest_board(self, word: Word) -> Option<(usize, &'a WordSet)> {
        let fitted = self.boards().filter(|(_, words)| words.contains(word));
        fitted.min_by_key(|(_, words)| self.solver.weight_of(words))
    }

    pub fn could_solve(self, word: Word) -> bool {
        self.boards().any(|(_, words)| words.contains(word))
    }

    /// As answers differ, two boards that share two candidates make both certain.
    pub fn is_certain(self, word: Word) -> bool {
        self.boards().filter(|(_, words)| words.contains(word)).any(|(_, words)| {
            words.len() <= self.view.unsolved()
                && words.len() <= self.boards().filter(|(_, other)| *other == words).count()
        })
    }

    /// Whether `word` can solve an open board, or rule out one of its candidates.
    pub fn is_useful(self, word: Word) -> bool {
        self.could_solve(word) || self.boards().any(|(_, words)| words.split(word).len() > 1)
    }

    /// How many guesses may solve nothing; none if the game cannot be won.
    pub fn spare(self) -> Option<usize> {
        self.view.guesses_left().checked_sub(self.view.unsolved())
    }

    /// The candidates of all open boards, in list order.
    pub fn candidates(self) -> Vec<Word> {
        let mut all: Vec<_> = self.boards().flat_map(|(_, words)| words.words()).copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    }
}
