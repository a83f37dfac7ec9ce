//! The engine's move, its advice, and its opinion of someone else's move.

use std::cell::{LazyCell, OnceCell};

use crate::many::{COST_OF_LOSING, Position, RaceBudget};
use crate::rank::measure;
use crate::single_board::{LastBoard, SingleBoard};
use crate::single_opener::first_sure;
use crate::{Objective, Ranked, Solver, many};
use polydle_core::game::{MAX_GUESSES, View};
use polydle_core::words::Word;

/// With this many guesses to spare, no one guess decides the game, and its risk is not searched.
const AMPLE_SPARE: usize = 5;
/// A guess that gives up a sure win has at most this skill and at least this cost, whatever the odds.
const RISKY_SKILL: u8 = 50;
const RISKY_COST: f64 = 0.01;

/// A guess, and what the engine expects of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Advice {
    pub ranked: Ranked,
    /// How many more guesses the game is expected to take, this one included; or, if that is the
    /// objective, its expected final score.
    pub expected: f64,
    /// What the chance of losing the game costs, in the units of `expected`.
    pub risk: f64,
    /// Whether a win is sure here, and is known not to be after this guess.
    pub is_risky: bool,
    /// Whether a win is sure here, and is not known to be after this guess. A risky one is in doubt.
    pub(crate) is_in_doubt: bool,
}

impl Advice {
    /// What guesses are compared by.
    pub fn cost(&self) -> f64 {
        self.expected + self.risk
    }
}

/// The engine's rating of a guess.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Appraisal {
    /// 100, less a point for each hundredth of a guess that the move is expected to cost beside
    /// the engine's, down to 0.
    pub skill: u8,
    /// Beside the engine's move, in guesses or in points of score, with the risk of losing.
    pub cost: f64,
    /// Whether it gives up a sure win.
    pub is_risky: bool,
}

/// Whether the game can always be won.
#[derive(Clone, Copy, PartialEq)]
enum Win {
    Sure,
    Unknown,
    /// Every strategy loses on some answer.
    Risked,
}

/// The engine's view of one position. It never stops to work out an opener.
pub struct Analysis<'a> {
    position: Position<'a>,
    objective: Objective,
    best: OnceCell<Option<Word>>,
    is_win_sure: OnceCell<bool>,
}

impl Solver {
    /// The engine's move; none once no board is open, or if no word fits the colours.
    ///
    /// The first move of a game comes from the opening book. Where that has no entry yet, working
    /// one out takes some seconds, once.
    pub fn best(&self, view: &View) -> Option<Word> {
        self.best_for(view, Objective::Guesses)
    }

    /// As [`Solver::best`], for either objective.
    #[doc(hidden)]
    pub fn best_for(&self, view: &View, objective: Objective) -> Option<Word> {
        self.opener(view, objective, true).or_else(|| self.analyse(view, objective).best())
    }

    /// Starts on a position. The result remembers its searches.
    pub(crate) fn analyse<'a>(&'a self, view: &'a View, objective: Objective) -> Analysis<'a> {
        let position = Position::of(self, view, objective);
        let (best, is_win_sure) = Default::default();
        Analysis { position, objective, best, is_win_sure }
    }
}

impl Analysis<'_> {
    pub fn best(&self) -> Option<Word> {
        *self.best.get_or_init(|| self.choose())
    }

    fn choose(&self) -> Option<Word> {
        let Position { solver, view, objective, .. } = self.position;
        let race = || self.finalists(None).first().copied();
        let known = solver.known_opener(view, objective);
        if let Some(word) = known.or_else(|| self.position.forced()) {
            return Some(word);
        }
        let Some(candidates) = self.position.last_board() else { return race() };

        let key = LastBoard::of(view, candidates, view.guesses_left());
        solver.last_moves.get(key, LastBoard::bytes(candidates), || {
            let board = SingleBoard::new(solver, view, candidates);
            if view.rules().adversary {
                return Some(board.shortest_win(None)?.0);
            }
            let opener = || view.history().is_empty().then(|| first_sure(solver, view)).flatten();
            board.best().or_else(opener).or_else(race)
        })
    }

    /// A few good legal guesses, best first: of `pool`, or of all accepted words.
    pub(crate) fn finalists(&self, pool: Option<&[Word]>) -> Vec<Word> {
        let budget = RaceBudget::for_move(self.position.objective);
        many::search(&self.position, pool, budget).iter().map(|it| it.word).collect()
    }

    /// Judges `word` by what the view shows, and by nothing that came after.
    pub(crate) fn appraise(&self, word: Word) -> Appraisal {
        let position = &self.position;
        let best = self.best().unwrap_or(word);
        if word == best || position.forced().is_some() && position.certain().any(|it| it == word) {
            return Appraisal { skill: 100, cost: 0.0, is_risky: false };
        }
        if position.view.history().contains(&word) || position.learns_nothing_from(word) {
            return self.appraise_wasted(word);
        }
        match self.assess_with(&[best, word], position.spare() < AMPLE_SPARE)[..] {
            [best, played] => self.appraisal(played.cost() - best.cost(), played.is_risky),
            _ => self.appraisal(0.0, false),
        }
    }

    /// For a word that can tell nothing. It costs a whole guess, which rollouts from a large set are
    /// too rough to see, and the risk that it adds.
    pub(crate) fn appraise_wasted(&self, word: Word) -> Appraisal {
        let (miss, is_tight) = (self.position.cost_of_miss(), self.position.spare() < AMPLE_SPARE);
        let can_win = self.position.view.unsolved() <= self.position.view.guesses_left();
        let best = self.best().filter(|_| is_tight && can_win);
        match best.map(|best| self.assess(&[best, word])).as_deref() {
            Some([best, it]) => self.appraisal(miss + (it.risk - best.risk).max(0.0), it.is_risky),
            _ => self.appraisal(miss, false),
        }
    }

    fn appraisal(&self, cost: f64, is_risky: bool) -> Appraisal {
        let miss = self.position.cost_of_miss();
        let (least, most) = if is_risky { (RISKY_COST, RISKY_SKILL) } else { (0.0, 100) };
        let hundredths = (100.0 * (cost / miss).max(least)).round();
        let skill = most.min((100.0 - hundredths) as u8);
        Appraisal { skill, cost: miss * hundredths / 100.0, is_risky }
    }

    /// What to expect of each of `words`, in their order; nothing if no board is open. Estimates
    /// of one call are made by one method on the same deals, so only they compare.
    pub fn assess(&self, words: &[Word]) -> Vec<Advice> {
        self.assess_with(words, true)
    }

    fn assess_with(&self, words: &[Word], seeks_sure_wins: bool) -> Vec<Advice> {
        let position @ &Position { solver, view, .. } = &self.position;
        let rollouts = LazyCell::new(|| many::compare(position, words));
        let (lengths, is_each_sure) = self.lengths(words);
        let wastes: Vec<f64> = match lengths {
            Some(lengths) => lengths.into_iter().map(|length| length - 1.0).collect(),
            None => rollouts.iter().map(|it| it.waste).collect(),
        };
        let keeps_win = |best| self.wins_after(best) == Win::Sure;
        let is_win_sure = || *self.is_win_sure.get_or_init(|| self.best().is_some_and(keeps_win));
        let is_undecided = !is_each_sure && view.unsolved() <= view.guesses_left();
        let boards = solver.board_groups(view);
        let advice = |(at, waste): (usize, f64)| {
            let word = words[at];
            // None unless a win is sure before the guess.
            let win = (is_undecided && seeks_sure_wins && is_win_sure())
                .then(|| if Some(word) == self.best() { Win::Sure } else { self.wins_after(word) });
            let may_lose = is_undecided && position.spare() < AMPLE_SPARE && win != Some(Win::Sure);
            let loss = match may_lose {
                // The adversary leaves nothing to chance.
                true if view.rules().adversary => f64::from(waste >= view.guesses_left() as f64),
                true => rollouts[at].loss,
                false => 0.0,
            };
            Advice {
                ranked: measure(&boards, word),
                expected: self.objective.at_best(view) + waste,
                risk: COST_OF_LOSING * position.cost_of_miss() * loss,
                is_risky: win == Some(Win::Risked) && !position.is_partial,
                is_in_doubt: win.is_some_and(|win| win != Win::Sure),
            }
        };
        wastes.into_iter().enumerate().map(advice).collect()
    }

    /// What a quick search can tell of the game after `word`.
    fn wins_after(&self, word: Word) -> Win {
        let position @ &Position { solver, view, .. } = &self.position;
        match position.last_board() {
            _ if view.rules().adversary => Win::Unknown,
            Some(candidates) => {
                let board = SingleBoard::new(solver, view, candidates);
                // The engine's own move gets all the work that may have gone into finding it.
                let is_best = Some(word) == self.best();
                let work = if is_best { board.sure_work() } else { 2 * board.usual_work };
                let found = board.afford(work).and_then(|it| it.sure_win(Some(word), None));
                found.map_or(Win::Unknown, |win| win.map_or(Win::Risked, |_| Win::Sure))
            }
            None if many::wins_every_deal(position, word) => Win::Sure,
            None if position.spare() == 0 && position.certain().all(|it| it != word) => Win::Risked,
            None => Win::Unknown,
        }
    }

    /// On a last board that can be searched, the guesses to go after each of `words`; and whether the
    /// search has shown that each always wins.
    fn lengths(&self, words: &[Word]) -> (Option<Vec<f64>>, bool) {
        let position @ &Position { solver, view, .. } = &self.position;
        let Some(candidates) = position.last_board() else { return (None, false) };
        let board = SingleBoard::new(solver, view, candidates);
        if view.rules().adversary {
            let length = |&word| Some(board.shortest_win(Some(word))?.1 as f64);
            return (words.iter().map(length).collect(), false);
        }
        let means = |left| words.iter().map(|&word| board.quick_mean(word, left)).collect();
        match means(view.guesses_left()) {
            None => (means(MAX_GUESSES), false),
            sure => (sure, true),
        }
    }
}
