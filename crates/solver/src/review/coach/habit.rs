//! What is kept of one game's review, and the kinds of mistake that its moves are sorted into.

use serde::{Deserialize, Serialize};

use crate::review::{Move, Remark, Review, Verdict, hundredths};

/// A kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Habit {
    /// A weak first guess.
    Opener,
    /// The same later word in most games, whatever the colours.
    FixedWord,
    /// Another guess while an answer was certain.
    PassingCertain,
    /// A repeated word, a letter that was ruled out, or a yellow where it had failed.
    IgnoringClues,
    /// A possible answer where a probe was better.
    Gambling,
    /// A probe where a possible answer was better.
    Probing,
    /// The right kind of guess, but one that tells less.
    WeakWord,
}

/// One game's review, as far as the coach needs it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Digest {
    pub skill: Option<u8>,
    pub luck: Option<u8>,
    pub moves: Vec<MoveDigest>,
}

/// One of the player's own moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct MoveDigest {
    pub turn: usize,
    pub word: String,
    pub cost: f64,
    /// None if the advice was no better.
    pub habit: Option<Habit>,
}

impl Digest {
    pub fn of(review: &Review) -> Self {
        let digest = |(played, verdict): (&Move, &Verdict)| MoveDigest {
            turn: played.turn,
            word: review.list.text(played.word).to_owned(),
            // Whole hundredths read back from the cache exactly as they were written.
            cost: hundredths(verdict.cost),
            habit: verdict.is_improvable().then(|| Habit::of(played, verdict)),
        };
        let moves = review.judged().map(digest).collect();
        Self { skill: review.skill(), luck: review.luck(), moves }
    }
}

impl Habit {
    /// A fixed word shows only over many games.
    fn of(played: &Move, verdict: &Verdict) -> Self {
        let has = |is_kind: fn(&Remark) -> bool| played.remarks.iter().any(is_kind);
        let is_slip = |remark: &Remark| {
            use Remark::{GrayAgain, Repeated, YellowAgain};
            matches!(remark, Repeated { .. } | YellowAgain { .. } | GrayAgain { .. })
        };
        match (verdict.was_candidate, verdict.is_advice_candidate) {
            _ if played.turn == 1 => Self::Opener,
            _ if has(|remark| matches!(remark, Remark::WasCertain(_))) => Self::PassingCertain,
            _ if has(is_slip) => Self::IgnoringClues,
            (true, false) => Self::Gambling,
            (false, true) => Self::Probing,
            _ => Self::WeakWord,
        }
    }
}
