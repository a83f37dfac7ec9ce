//! What is known of the unsolved boards.

use crate::rank::{BoardGroup, chance_of_solving};
use crate::{Objective, Solver, WordSet};
use polydle_core::game::{Difficulty, View};
use polydle_core::words::{Weights, Word};

/// An open solver plans on a board's likeliest words: this many, or as many as are listed answers.
const MAX_PLANNED: usize = 100;

/// The unsolved boards of a game, and their candidates.
pub struct Position<'a> {
    pub solver: &'a Solver,
    pub view: &'a View,
    pub objective: Objective,
    /// The open boards.
    pub shown: Vec<BoardGroup>,
    /// The boards that a sequence has yet to reach.
    pub(super) hidden: Option<BoardGroup>,
    /// Whether unlikely candidates are left out, so that no win is known to be sure.
    pub(crate) is_partial: bool,
}

impl<'a> Position<'a> {
    pub fn of(solver: &'a Solver, view: &'a View, objective: Objective) -> Position<'a> {
        let boards = view.unsolved() - view.open_boards().count();
        let hidden = (boards > 0).then(|| BoardGroup::of(solver, solver.answers(), boards));
        let mut shown = solver.board_groups(view);
        let mut is_partial = solver.is_open && hidden.is_some();
        for group in shown.iter_mut().filter(|_| solver.is_open) {
            let words = group.set.words();
            let listed = words.iter().filter(|&&word| solver.list.is_answer(word)).count();
            // An adversary goes by the sizes of groups, which unlikely words would distort.
            let is_listed_only = view.rules().adversary && listed > 0;
            let planned = if is_listed_only { listed } else { listed.max(MAX_PLANNED) };
            if words.len() > planned {
                let mut words = solver.likeliest_first(words)[..planned].to_vec();
                words.sort_unstable();
                *group = BoardGroup::of(solver, WordSet::new(&solver.list, words), group.boards);
                is_partial = true;
            }
        }
        let mut position = Self { solver, view, objective, shown, hidden, is_partial };
        // A last board's move is remembered, and must not depend on who asked first.
        if position.boards() <= 1 {
            position.objective = Objective::Guesses;
        }
        position
    }

    /// The solver's weights, if some board's candidates differ by them.
    pub(super) fn weights(&self) -> Option<&'a Weights> {
        self.solver.weights().filter(|_| self.all().any(|group| group.weights.is_some()))
    }

    /// What a guess that solves nothing costs now.
    pub(crate) fn cost_of_miss(&self) -> f64 {
        self.objective.cost_of_miss(self.boards())
    }

    /// What `word` is expected to cost by solving nothing.
    pub(super) fn waste_of(&self, word: Word) -> f64 {
        self.cost_of_miss() * (1.0 - chance_of_solving(&self.shown, word))
    }

    /// Whether rollouts pay a fitted price for a stall. The price takes any word to be legal, and
    /// all candidates to be equally likely.
    pub(super) fn prices_stalls(&self) -> bool {
        self.view.rules().difficulty == Difficulty::Normal && self.weights().is_none()
    }

    /// How many more guesses may solve nothing without the game being lost.
    pub fn spare(&self) -> usize {
        self.view.guesses_left().saturating_sub(self.view.unsolved())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &BoardGroup> {
        self.shown.iter().chain(&self.hidden)
    }

    /// How many boards are unsolved.
    pub fn boards(&self) -> usize {
        self.all().map(|group| group.boards).sum()
    }

    /// The candidates of the only unsolved board, if there is just one.
    pub fn last_board(&self) -> Option<&WordSet> {
        self.shown.first().filter(|_| self.boards() == 1).map(|group| &group.set)
    }

    /// Whether `word` can neither solve a board nor rule a candidate out.
    pub fn learns_nothing_from(&self, word: Word) -> bool {
        self.all().all(|group| !group.set.contains(word) && group.set.spread(word).groups == 1)
    }

    /// The answer to play with no search, if one is certain. Hard and ultra modes allow what any
    /// open board does, so near the end it may pay to keep a certain board open for a probe.
    pub(crate) fn forced(&self) -> Option<Word> {
        const MAX_BOARDS: usize = 3;
        let may_wait = self.view.rules().difficulty != Difficulty::Normal
            && self.boards() <= MAX_BOARDS
            && self.spare() > 0
            && self.shown.iter().any(|group| is_trap(&group.set));
        self.certain().next().or_else(|| self.nearly_certain()).filter(|_| !may_wait)
    }

    /// An answer that the weights make all but certain, while a miss can be afforded. Rollouts
    /// would put a probe before it, as they never probe later.
    fn nearly_certain(&self) -> Option<Word> {
        const MIN_CHANCE: f64 = 0.9;
        const MIN_SPARE_GUESSES: usize = 3;
        self.weights().filter(|_| self.boards() > 1 && self.spare() >= MIN_SPARE_GUESSES)?;
        self.shown.iter().find_map(|group| {
            group.set.words().iter().copied().find(|&word| group.share_of(word) >= MIN_CHANCE)
        })
    }

    /// Words that are sure to solve a board. As answers differ, two boards that share two
    /// candidates make both certain.
    pub fn certain(&self) -> impl Iterator<Item = Word> {
        let settled = self.shown.iter().filter(|group| group.set.len() <= group.boards);
        settled.flat_map(|group| group.set.words().iter().copied())
    }
}

/// Whether the words are a family such as ?IGHT, which none of them splits well.
fn is_trap(words: &WordSet) -> bool {
    const MAX_GROUPS: usize = 3;
    words.len() > MAX_GROUPS
        && words.words().iter().all(|&word| words.spread(word).groups <= MAX_GROUPS)
}
