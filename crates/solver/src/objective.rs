//! What the engine plays for.

use serde::Serialize;

use polydle_core::game::View;

/// What the engine makes as small as it can. On one board the two are the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// The number of guesses in the game.
    #[default]
    Guesses,
    /// The score: the sum of the turns that solved the boards.
    Score,
}

impl Objective {
    /// As flags, settings and JSON write it.
    pub const fn name(self) -> &'static str {
        match self {
            Objective::Guesses => "guesses",
            Objective::Score => "score",
        }
    }

    /// What a guess that solves nothing costs while `boards` are unsolved.
    #[inline(always)]
    pub(crate) fn cost_of_miss(self, boards: usize) -> f64 {
        match self {
            Objective::Guesses => 1.0,
            Objective::Score => boards as f64,
        }
    }

    /// The guesses to go, or the final score, if every guess from here on solves a board.
    pub(super) fn at_best(self, view: &View) -> f64 {
        let boards = view.unsolved();
        match self {
            Objective::Guesses => boards as f64,
            Objective::Score => {
                let settled: usize = view.boards().iter().filter_map(|it| it.solved_at()).sum();
                (settled + boards * view.history().len() + boards * (boards + 1) / 2) as f64
            }
        }
    }
}
