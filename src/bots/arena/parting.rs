//! The deals on which two bots differ most, and where their moves part.

use std::cmp::Reverse;
use std::sync::Arc;

use super::GameResult;
use polydle_core::game::Game;
use polydle_core::words::{Word, WordList};
use polydle_solver::Objective;

const MAX_PARTINGS: usize = 3;

/// Two bots' games of one deal, which ended differently.
#[derive(Debug, Clone)]
pub(crate) struct Parting(pub [Arc<GameResult>; 2]);

impl Parting {
    /// Puts a deal among the `widest` if it belongs there. Of equals, the earliest stay.
    pub(super) fn offer(widest: &mut Vec<Self>, pair: [&Arc<GameResult>; 2], by: Objective) {
        let least = widest.get(MAX_PARTINGS - 1).map_or([0, 0], |it| gap(it.0.each_ref(), by));
        if gap(pair, by) > least {
            widest.push(Self(pair.map(Arc::clone)));
            widest.sort_by_key(|it| Reverse(gap(it.0.each_ref(), by)));
            widest.truncate(MAX_PARTINGS);
        }
    }

    pub fn deal(&self) -> u64 {
        self.0[0].deal
    }

    /// The first turn, from 1, on which they did not make the same guess.
    pub fn turn(&self) -> usize {
        1 + self.0[0].game.rules().prefilled + self.shared().len()
    }

    /// What each guessed then. One that forfeited has none.
    pub fn words(&self, show: fn(&WordList, Word) -> String) -> [Option<String>; 2] {
        let word = |game: &Game| Some(show(game.list(), *game.history().get(self.turn() - 1)?));
        self.0.each_ref().map(|it| word(&it.game))
    }

    /// The guesses that both made before it, without the prefilled ones.
    pub fn shared(&self) -> Vec<&str> {
        let [ours, theirs] = self.0.each_ref().map(|it| {
            it.game.history()[it.game.rules().prefilled..]
                .iter()
                .map(|&word| it.game.list().text(word))
        });
        ours.zip(theirs).map_while(|(ours, theirs)| (ours == theirs).then_some(ours)).collect()
    }
}

/// In the measure `by`, and then in the other.
fn gap([ours, theirs]: [&Arc<GameResult>; 2], by: Objective) -> [usize; 2] {
    let guesses = ours.guesses().abs_diff(theirs.guesses());
    let score = ours.game.score().abs_diff(theirs.game.score());
    if by == Objective::Score { [score, guesses] } else { [guesses, score] }
}
