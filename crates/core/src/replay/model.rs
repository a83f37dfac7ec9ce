//! A replay as it was written: claims that nobody has checked yet.

use std::ops::Range;

use jiff::Timestamp;

pub use super::grammar::keyword::Section;
use super::transcript::{Claim, Span, Transcript};
use super::{BotClaim, DailyClaim, Header, PlayTime, Player, Problem};
use crate::game::{Colors, Difficulty, FeedbackId, Outcome, Rules, Seed};
use crate::text::Name;
use crate::words::Fingerprint;

/// A replay that was found in some text. Nothing in it is known to be true, or even readable,
/// until it has been verified.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    pub(crate) line: usize,
    #[doc(hidden)]
    pub transcript: Transcript,
    /// The first line that cannot be read.
    #[doc(hidden)]
    pub unreadable: Option<Problem>,
    /// The first part of it that only a later release could have written.
    pub(crate) later_release: Option<Problem>,

    #[doc(hidden)]
    pub rules: Option<Claim<RulesLine>>,
    #[doc(hidden)]
    pub words: Option<Claim<WordsLine>>,
    #[doc(hidden)]
    pub source: Option<Claim<SourceLine>>,
    #[doc(hidden)]
    pub daily: Option<Claim<DailyClaim>>,
    #[doc(hidden)]
    pub player: Option<Player>,
    #[doc(hidden)]
    pub bot: Option<Claim<BotClaim>>,
    #[doc(hidden)]
    pub started: Option<Timestamp>,
    #[doc(hidden)]
    pub moves: Vec<Move>,
    /// The cells of all moves, one after another.
    pub(crate) cells: Vec<Cell>,
    #[doc(hidden)]
    pub asides: Vec<(Section, Aside)>,
    pub(crate) answers: Option<Claim<Vec<Span>>>,
    #[doc(hidden)]
    pub result: Option<ResultLine>,

    /// The offset of a last line that was cut off, and is left out here.
    pub(crate) cut: Option<u64>,
    /// If the last line has no line end: what the replay is should that line turn out to fail.
    pub(crate) if_cut: Option<Box<Replay>>,
    /// Whether it only stands for an input that has no replay.
    #[doc(hidden)]
    pub is_placeholder: bool,
}

impl Replay {
    /// The line of the input where the replay starts, or where its sealed word is. Counts from 1.
    pub fn line(&self) -> usize {
        self.transcript.sealed_at.unwrap_or(self.line)
    }

    /// Makes every line number refer to the line that holds the sealed word.
    pub(super) fn set_sealed_at(&mut self, line: usize) {
        self.transcript.sealed_at = Some(line);
        for problem in [&mut self.unreadable, &mut self.later_release] {
            *problem = problem.take().map(|problem| problem.sealed_at(line));
        }
        if let Some(shorter) = &mut self.if_cut {
            shorter.set_sealed_at(line);
        }
    }

    pub(crate) fn header(&self) -> Header {
        Header {
            daily: self.daily.as_ref().map(|daily| daily.value.clone()),
            player: self.player.clone(),
            bot: self.bot.as_ref().map(|bot| bot.value.clone()),
            started: self.started,
        }
    }

    /// Whether someone typed it in from a game on another site, which has its own words.
    pub(crate) fn is_typed(&self) -> bool {
        let has_fingerprint = self.words.as_ref().is_some_and(|it| it.value.fingerprint.is_some());
        !has_fingerprint && self.started.is_none() && self.bot.is_none()
    }

    /// Whether it goes on past its header.
    pub(crate) fn has_body(&self) -> bool {
        !self.moves.is_empty() || self.answers.is_some() || self.result.is_some()
    }
}

#[doc(hidden)]
impl Replay {
    /// Whether `line` of the input is one of this replay's.
    pub fn covers(&self, line: usize) -> bool {
        let unreadable = self.unreadable.as_ref().map(|problem| problem.line);
        let last = self.transcript.sealed_at.or(self.transcript.lines.last().map(|line| line.1));
        let last = last.max(unreadable).unwrap_or(self.line);
        (self.line()..=last).contains(&line)
    }

    /// Stands for a replay that is surely there, but of which nothing can be read.
    pub fn lost(problem: Problem) -> Self {
        Self { line: problem.line, unreadable: Some(problem), ..Self::default() }
    }

    /// Stands for an input that has no replay, and says `why`.
    pub fn placeholder(why: &str) -> Self {
        Self { is_placeholder: true, ..Self::lost(Problem::new(1, why)) }
    }

    pub fn hints(&self) -> usize {
        self.asides.iter().filter(|(_, aside)| *aside == Aside::Hint).count()
    }

    /// The text of its last `x-` line of this name, such as `x-note`.
    pub fn note(&self, name: &str) -> Option<&str> {
        self.asides.iter().rev().find_map(|(_, aside)| aside.note(name))
    }
}

/// A `rules` line. What it leaves out comes from the defaults or from the named ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulesLine {
    pub name: Name,
    pub boards: Option<usize>,
    pub guesses: Option<usize>,
    pub difficulty: Option<Difficulty>,
    pub sequence: Option<bool>,
    pub prefilled: Option<usize>,
    pub adversary: Option<bool>,
    pub unlisted: Option<Unlisted>,
    /// The tiles in a word, if the list gives only its alphabet.
    pub letters: Option<usize>,
    /// The list itself, sealed.
    pub list: Option<String>,
    /// A script's name, and its fingerprint unless that was left out.
    pub feedback: Option<(Name, Option<Fingerprint>)>,
}

/// Which words of a game the list need not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unlisted {
    Answers,
    Any,
}

impl RulesLine {
    /// The rules, if the line says enough to need no ruleset.
    pub fn standalone(&self) -> Option<Rules> {
        let plain = Rules::new(self.name.clone(), self.boards?, self.guesses?);
        (!matches!(self.feedback, Some((_, None)))).then(|| self.over(&plain))
    }

    /// The rules, with `defaults` for the attributes that the line leaves out.
    pub fn over(&self, defaults: &Rules) -> Rules {
        let id = |(name, it): (_, Option<_>)| Some(FeedbackId { name, fingerprint: it? });
        Rules {
            name: self.name.clone(),
            boards: self.boards.unwrap_or(defaults.boards),
            guesses: self.guesses.unwrap_or(defaults.guesses),
            difficulty: self.difficulty.unwrap_or(defaults.difficulty),
            sequence: self.sequence.unwrap_or(defaults.sequence),
            prefilled: self.prefilled.unwrap_or(defaults.prefilled),
            adversary: self.adversary.unwrap_or(defaults.adversary),
            feedback: self.feedback.clone().map_or_else(|| defaults.feedback.clone(), id),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordsLine {
    pub name: Name,
    pub fingerprint: Option<Fingerprint>,
}

/// Where the answers come from.
#[derive(Clone, Debug)]
pub enum SourceLine {
    Seed { seed: Seed, deal: u64 },
    Given(Vec<Span>),
}

/// One board's colours in a move. `None` is a `-`.
pub type Cell = Claim<Option<Colors>>;

#[derive(Clone, Debug)]
pub struct Move {
    pub number: Claim<u64>,
    pub word: Span,
    /// A range of the replay's cells; empty if they were left out.
    pub cells: Range<usize>,
    pub time: Option<Claim<PlayTime>>,
}

#[derive(Clone, Debug)]
pub struct ResultLine {
    pub outcome: Claim<Outcome>,
    pub guesses: Option<Claim<u64>>,
    pub score: Option<Claim<u64>>,
    pub time: Option<Claim<PlayTime>>,
}

/// A line that takes no part in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aside {
    Hint,
    /// A whole `x-` line.
    Note(String),
}

impl Aside {
    /// Its text, if it is an `x-` line of this name.
    pub fn note(&self, name: &str) -> Option<&str> {
        let Self::Note(line) = self else { return None };
        let (own_name, text) = line.split_once(' ').unwrap_or((line, ""));
        (own_name == name).then_some(text)
    }
}
