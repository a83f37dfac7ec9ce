//! A player's usual first guess, beside the best familiar ones.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::review::{Adviser, Role, hundredths};
use polydle_core::game::{Rules, View};
use polydle_core::words::Word;

const RIVALS: usize = 3;

/// A first guess, measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opener {
    pub word: String,
    /// The word as a board shows it.
    #[serde(skip)]
    pub capitals: String,
    /// The candidates that it leaves on a board, on average.
    pub left: f64,
    /// The guesses, or the score, that the engine expects of a game that starts with it.
    pub expected: f64,
}

/// `own` and then the best familiar openers, the best first, all measured on the same deals.
pub(super) fn compare(rules: &Rules, own: Word, adviser: &Adviser) -> Vec<Opener> {
    let list = adviser.solver.list();
    let view = View::blank(rules.clone(), Arc::clone(list));
    let offers = adviser.offers(&view, RIVALS);
    let rivals: Vec<_> =
        offers.iter().filter(|it| it.role == Role::Advice).map(|it| it.word).collect();
    let mut words = rivals.clone();
    words.extend((!rivals.contains(&own)).then_some(own));
    let assessed = adviser.solver.analyse(&view, adviser.objective).assess(&words);
    // As in a review, an estimate that beats the fuller search is raised to it.
    let least = assessed.first().map_or(0.0, |it| it.expected);
    let opener = |word: Word| {
        let advice = assessed.iter().find(|it| it.ranked.word == word)?;
        Some(Opener {
            word: list.text(word).to_owned(),
            capitals: String::new(),
            left: hundredths(advice.ranked.left / rules.boards as f64),
            expected: hundredths(advice.expected.max(least)),
        })
    };
    let mut rivals: Vec<_> = rivals.into_iter().filter_map(opener).collect();
    rivals.sort_by(|a, b| a.expected.total_cmp(&b.expected));
    opener(own).into_iter().chain(rivals).collect()
}
