//! What verification says about one replay.

use std::fmt;

use serde::Serialize;

use crate::game::Game;
use crate::replay::{Attestation, DailyClaim, Problem, Record, RefereeClaim, RefereeKey, Replay};
use crate::text::Name;

/// How far a replay can be trusted. A worse verdict is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Finished, and everything in it follows from its puzzle and its guesses.
    Valid,
    /// True so far, but it has no `result`.
    Unfinished,
    /// It needs a list, a ruleset or a script that is not here, or a later release.
    Unchecked,
    /// A line cannot be read, or a claim is false.
    Invalid,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The verdict on a replay, with its reasons.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The line of the input where the replay starts, from 1.
    pub line: usize,
    /// How far it can be trusted.
    pub verdict: Verdict,
    /// Why it is invalid or unchecked.
    pub problem: Option<Problem>,
    /// The game, if it is valid, or unfinished and gets as far as its puzzle.
    pub record: Option<Record>,
    /// Whether it is a daily that began more than a day outside its date.
    pub off_day: bool,
    /// How it differs from the standard game of its name; `None` if that cannot be told.
    #[doc(hidden)]
    pub departures: Option<Vec<String>>,
    /// The name here of the bot that played it again, which need not be the one that it claims.
    pub(crate) rerun_as: Option<Name>,
    /// The byte offset of a last line that was cut off, and that the record leaves out.
    #[doc(hidden)]
    pub cut: Option<u64>,
    /// Whether it is unfinished though it shows its answers, so that it must not be played on.
    #[doc(hidden)]
    pub revealed: bool,
    /// What its `x-referee` and `x-signature` lines come to. They never change the verdict.
    #[doc(hidden)]
    pub attestation: Option<Box<Attestation>>,
    /// The replay as it was written.
    #[doc(hidden)]
    pub claims: Replay,
}

impl Report {
    /// Whether it was played on dealt answers, by the rules and on the list that its ruleset's
    /// name stands for. A harder difficulty is standard too.
    pub fn is_standard(&self) -> bool {
        self.departures.as_ref().is_some_and(Vec::is_empty)
    }

    /// Invalid, until more is known.
    pub(super) fn unjudged(claims: Replay) -> Self {
        Report {
            line: claims.line(),
            verdict: Verdict::Invalid,
            problem: None,
            record: None,
            off_day: false,
            departures: None,
            rerun_as: None,
            cut: claims.cut,
            revealed: false,
            attestation: None,
            claims,
        }
    }

    pub(super) fn finished_game(&self) -> Option<&Game> {
        self.record.as_ref().filter(|_| self.verdict == Verdict::Valid).map(Record::game)
    }

    /// The ways in which it is not standard, such as "14 guesses instead of 13".
    pub fn departures(&self) -> impl Iterator<Item = &str> {
        self.departures.iter().flatten().map(String::as_str)
    }
}

#[doc(hidden)]
impl Report {
    /// The daily that it claims to be, unless rescoring has struck that claim out.
    pub fn daily(&self) -> Option<&DailyClaim> {
        match &self.record {
            Some(record) => record.header().daily.as_ref(),
            None => self.claims.daily.as_ref().map(|claim| &claim.value),
        }
    }

    /// The league and day that a good signature vouches for. Anyone can make a key and sign.
    pub fn signed(&self) -> Option<&RefereeClaim> {
        self.attestation.as_ref().filter(|it| it.flaw.is_none())?.claim.as_ref()
    }

    pub fn is_badly_signed(&self) -> bool {
        self.attestation.as_ref().is_some_and(|it| it.flaw.is_some())
    }

    /// The league and day that this referee vouches for, or why it vouches for none.
    pub fn signed_by(&self, referee: RefereeKey) -> Result<&RefereeClaim, String> {
        match self.attestation.as_deref() {
            Some(Attestation { flaw: Some(flaw), .. }) => Err(format!("bad signature: {flaw}")),
            Some(Attestation { claim: Some(claim), .. }) if claim.key == referee => Ok(claim),
            Some(_) => Err("signed by another referee".to_owned()),
            None => Err("not signed by a referee".to_owned()),
        }
    }
}
