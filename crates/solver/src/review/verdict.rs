//! The judgement of one guess.

use super::Adviser;
use super::adviser::{CLEARLY_BETTER, Choice};
use super::position::Position;
use super::reasons::{self, Played, Reason};
use super::turn::Turn;
use crate::{Analysis, WordSet};
use polydle_core::words::Word;

/// Advice that saves less of a guess than this is no better than the move: estimates are noisy.
pub const NOTICEABLE: f64 = 0.035;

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
    #[doc(hidden)]
    pub fn is_improvable(&self) -> bool {
        self.advice_saves.is_some()
    }
}

pub(super) fn of(
    adviser: &Adviser,
    analysis: &Analysis,
    position: Position,
    choice: Choice,
    turn: &Turn,
) -> Verdict {
    let (word, worth) = (turn.word, position.guess_worth(adviser.objective));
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
    let instead = is_improvable.then_some(Played { word, after: turn.after });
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
        reasons: reasons::for_word(position, advice, instead.filter(|_| turn.repeats.is_none())),
        advice_saves: is_improvable.then_some(excess.max(0.0) * worth),
        engine_saves: is_engine_shown.then_some(gap * worth),
        is_risky: rating.is_risky,
        is_forced,
        was_candidate: position.could_solve(word),
        is_advice_candidate: position.could_solve(advice),
    }
}
