//! Opens a challenge: one word that holds a puzzle.

use super::{Verdict, Verifier};
use crate::game::Game;
use crate::replay::seal::{CHALLENGE_BYTES, CHALLENGE_PREFIX, GAME_PREFIX, unseal_up_to};
use crate::replay::{CLUE, Reader, Record, Replay};

/// Why a challenge gives no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ChallengeError(String);

impl Verifier<'_> {
    /// The game that a challenge stands for, before its first guess. A mistyped one is refused.
    pub fn open_challenge(&mut self, code: &str) -> Result<Game, ChallengeError> {
        self.open_with_clue(code).map(|record| record.game().clone())
    }

    /// As [`Verifier::open_challenge`], in a record that has the clue.
    pub fn open_with_clue(&mut self, code: &str) -> Result<Record, ChallengeError> {
        let refuse = |why: &str| ChallengeError(format!("this challenge {why}"));
        let code = code.to_ascii_lowercase();
        let Some((_, letters)) = code.split_once(CHALLENGE_PREFIX) else {
            return Err(ChallengeError(if code.contains(GAME_PREFIX) {
                "this is a sealed replay, not a challenge; play it with --against".to_owned()
            } else {
                format!("a challenge is one word that begins with {CHALLENGE_PREFIX}")
            }));
        };
        // Spaces come from a wrapped line, and the rest from the sentence around the word.
        let letters: String = letters.split_whitespace().collect();
        let letters = letters.trim_end_matches(['`', '"', '\'', '.', ')', '!']);
        let text = unseal_up_to(letters.as_bytes(), CHALLENGE_BYTES)
            .map_err(|error| refuse(&error.to_string()))?;

        let mut replays = Reader::inside_a_word(text.as_slice()).flatten();
        let no_puzzle = || refuse("holds no puzzle");
        let replay = replays.next().ok_or_else(no_puzzle)?;
        let fallback = replays.next();
        let is_more = |it: &Replay| it.has_body() || it.asides.len() > it.note(CLUE).iter().len();
        let is_no_fallback = |it: &Replay| {
            is_more(it) || it.rules.as_ref().is_none_or(|rules| rules.value.list.is_none())
        };
        if is_more(&replay) || fallback.iter().any(is_no_fallback) || replays.next().is_some() {
            return Err(refuse("holds more than a puzzle"));
        }
        let report = match (self.verify(replay), fallback) {
            (report, Some(other)) if report.verdict == Verdict::Unchecked => self.verify(other),
            (report, _) => report,
        };
        match (report.problem, report.record) {
            (Some(problem), _) => Err(refuse(&format!("cannot be played: {}", problem.message))),
            (None, Some(record)) if report.cut.is_none() => Ok(record),
            (None, _) => Err(no_puzzle()),
        }
    }
}
