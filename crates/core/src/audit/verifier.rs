//! From a replay as it was written to a verdict, and from a challenge to its game.

use std::sync::Arc;

use super::playback::Severity::{Correctable, Unchecked};
use super::playback::{Dealers, Finding};
use super::resolver::Resolver;
use super::{Lookup, OutsideBot, Report, Verdict, playback, proof, resolver};
use crate::replay::model::SourceLine;
use crate::replay::seal::{CHALLENGE_BYTES, CHALLENGE_PREFIX, GAME_PREFIX, unseal_up_to};
use crate::replay::{Attestation, CLUE, PAST_DAY, Problem, Reader, Record, Replay};
use crate::words::WordList;

/// Checks replays by dealing their answers again and playing every move.
pub struct Verifier<'a> {
    pub(super) lookup: Box<dyn Lookup + 'a>,
    resolver: Resolver,
    reruns_bots: bool,
    pub(super) outside_bot: Option<Box<dyn OutsideBot>>,
    dealers: Dealers,
}

/// Rescoring corrects false claims where it can; verifying fails on them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Verify,
    Rescore,
}

impl<'a> Verifier<'a> {
    pub fn new(lookup: impl Lookup + 'a) -> Self {
        let (resolver, dealers) = Default::default();
        Self { lookup: Box::new(lookup), resolver, reruns_bots: false, outside_bot: None, dealers }
    }

    /// Whether to have every replay's bot play again.
    pub fn rerunning(self, reruns_bots: bool) -> Self {
        Self { reruns_bots, ..self }
    }

    /// The program that plays again in place of the outside bots of the replays.
    pub fn with_outside_bot(self, outside_bot: Option<Box<dyn OutsideBot>>) -> Self {
        Self { outside_bot, ..self }
    }

    /// Makes one more word list known.
    pub fn with_list(mut self, list: Arc<WordList>) -> Self {
        self.resolver.add_list(list);
        self
    }

    /// Judges a replay by its first unreadable line, or else by its first false one.
    pub fn verify(&mut self, replay: Replay) -> Report {
        self.judge(replay, Mode::Verify).0
    }

    /// Trusts only the puzzle and the words guessed. The report is on the replay as it should
    /// have been written, and beside it are the claims that had to be corrected.
    pub fn rescore(&mut self, replay: Replay) -> (Report, Vec<Problem>) {
        self.judge(replay, Mode::Rescore)
    }

    /// The game as it was dealt, whatever is wrong with the rest of its replay.
    pub fn as_dealt(&mut self, replay: &Replay) -> Option<Record> {
        let Replay { transcript, rules, words, source, daily, .. } = replay.clone();
        let deal = Replay { transcript, rules, words, source, daily, ..Replay::default() };
        self.rescore(deal).0.record
    }

    fn judge(&mut self, mut replay: Replay, mode: Mode) -> (Report, Vec<Problem>) {
        let Some(shorter) = replay.if_cut.take() else { return self.judge_whole(replay, mode) };
        let whole = self.judge_whole(replay, mode);
        if whole.0.problem.is_none() && whole.1.is_empty() {
            return whole;
        }
        // The last line was cut off if it adds anything to what is wrong without it.
        let shorter = self.judge_whole(*shorter, mode);
        let is_same = (&whole.0.problem, &whole.1) == (&shorter.0.problem, &shorter.1);
        if is_same { whole } else { shorter }
    }

    fn judge_whole(&mut self, claims: Replay, mode: Mode) -> (Report, Vec<Problem>) {
        let mut report = Report::unjudged(claims);
        let mut corrections = Vec::new();
        let obstacle = unexaminable(&report.claims).or_else(|| {
            let mut findings = Vec::new();
            playback::check_numbers(&report.claims, &mut findings);
            let stop = self.play_through(&mut report, &mut findings).err();
            findings.extend(stop);
            findings.sort_by_key(|it| (it.severity == Unchecked, it.span));
            let is_corrected =
                |it: &mut Finding| mode == Mode::Rescore && it.severity == Correctable;
            let corrected = findings.extract_if(.., is_corrected);
            let transcript = &report.claims.transcript;
            corrections.extend(corrected.map(|it| transcript.remark(it.span, it.message)));
            let first = findings.first()?;
            let is_unchecked = first.severity == Unchecked;
            let verdict = if is_unchecked { Verdict::Unchecked } else { Verdict::Invalid };
            Some((verdict, transcript.problem(first.span, &first.message)))
        });

        let is_finished = match (mode, &report.record) {
            (Mode::Rescore, Some(record)) => record.game().outcome().is_some(),
            _ => report.claims.result.is_some(),
        };
        (report.verdict, report.problem) = match obstacle {
            Some((verdict, problem)) => (verdict, Some(problem)),
            None if is_finished => (Verdict::Valid, None),
            None => (Verdict::Unfinished, None),
        };
        let valid = report.record.as_ref().filter(|_| report.verdict == Verdict::Valid);
        report.attestation = Attestation::of(&report.claims, valid).map(Box::new);
        report.record.take_if(|_| report.problem.is_some() && mode == Mode::Verify);
        report.revealed = !is_finished && report.claims.answers.is_some();
        let start = report.daily().zip(report.claims.started);
        report.off_day = start.is_some_and(|(claim, at)| proof::is_off_day(&claim.daily, at))
            || report.daily().is_some() && report.claims.note(PAST_DAY).is_some();
        (report, corrections)
    }

    /// Fails with whatever keeps it from reaching the replay's end.
    fn play_through(
        &mut self,
        report: &mut Report,
        found: &mut Vec<Finding>,
    ) -> Result<(), Finding> {
        let replay = &report.claims;
        let Some(rules) = &replay.rules else { return Ok(()) };
        let lookup = &mut *self.lookup;
        let stops_in_header = replay.source.is_none() && !replay.has_body();
        let is_cut_in_header = stops_in_header && replay.cut.is_some();
        let resolved = match self.resolver.resolve(lookup, rules, replay.words.as_ref()) {
            // The line that names its list may be the one that was cut off.
            Err(it) if it.severity == Unchecked && is_cut_in_header => return Ok(()),
            resolved => resolved?,
        };
        report.departures.clone_from(&resolved.departures);
        if replay.source.as_ref().is_some_and(|it| matches!(it.value, SourceLine::Given(_))) {
            report.departures.get_or_insert_default().push(resolver::GIVEN.to_owned());
        }

        let mut header = replay.header();
        if let Some(claim) = &replay.daily
            && let Err(finding) = proof::check_daily(lookup, replay, claim, resolved)
        {
            header.daily.take_if(|_| finding.severity == Correctable);
            found.push(finding);
        }

        let Some(list) = &resolved.list else {
            return replay.words.iter().try_for_each(|it| Err(resolver::missing_list(lookup, it)));
        };
        if stops_in_header && !resolved.rules.adversary {
            return Ok(());
        }
        let game = playback::deal(replay, rules.span, (&resolved.rules, list), &mut self.dealers)?;
        let fresh = self.reruns_bots.then(|| game.clone());
        let mut record = Record::new(game, header);
        playback::play_all(replay, &mut record, found)?;
        if let Some(fresh) = fresh {
            report.rerun_as = self.rerun(replay, fresh, record.game())?;
        }
        report.record = Some(record);
        Ok(())
    }
}

/// Why there is nothing to examine.
fn unexaminable(replay: &Replay) -> Option<(Verdict, Problem)> {
    // A rule that is unknown here may change how any line is written.
    if let Some(problem) = &replay.later_release {
        return Some((Verdict::Unchecked, problem.clone()));
    }
    let lacks_rules = replay.rules.is_none() && replay.has_body();
    let no_rules =
        || replay.transcript.place(Problem::new(replay.line, "this replay has no rules line"));
    Some((Verdict::Invalid, replay.unreadable.clone().or_else(|| lacks_rules.then(no_rules))?))
}

/// Why a challenge gives no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ChallengeError(String);

impl Verifier<'_> {
    /// The game that a challenge stands for, with its clue. A mistyped one is refused.
    pub fn open_challenge(&mut self, code: &str) -> Result<Record, ChallengeError> {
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
