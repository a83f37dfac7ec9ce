//! From a replay as it was written to a verdict.

use std::sync::Arc;

use super::playback::Severity::{Correctable, Unchecked};
use super::playback::{Dealers, Finding};
use super::resolver::Resolver;
use super::{Lookup, OutsideBot, Report, Verdict, playback, proof, resolver};
use crate::replay::model::SourceLine;
use crate::replay::{Attestation, PAST_DAY, Problem, Record, Replay};
use crate::text::Name;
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

/// All that was learnt from one replay.
#[derive(Default)]
struct Examination {
    record: Option<Record>,
    departures: Option<Vec<String>>,
    findings: Vec<Finding>,
    rerun_as: Option<Name>,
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

    fn judge_whole(&mut self, replay: Replay, mode: Mode) -> (Report, Vec<Problem>) {
        let mut found = Examination::default();
        let mut corrections = Vec::new();
        let obstacle = unexaminable(&replay).or_else(|| {
            playback::check_numbers(&replay, &mut found.findings);
            let stop = self.play_through(&replay, &mut found).err();
            found.findings.extend(stop);
            found.findings.sort_by_key(|it| (it.severity == Unchecked, it.span));
            let is_corrected =
                |it: &mut Finding| mode == Mode::Rescore && it.severity == Correctable;
            let corrected = found.findings.extract_if(.., is_corrected);
            corrections.extend(corrected.map(|it| replay.transcript.remark(it.span, it.message)));
            let first = found.findings.first()?;
            let is_unchecked = first.severity == Unchecked;
            let verdict = if is_unchecked { Verdict::Unchecked } else { Verdict::Invalid };
            Some((verdict, replay.transcript.problem(first.span, &first.message)))
        });

        let is_finished = match (mode, &found.record) {
            (Mode::Rescore, Some(record)) => record.game().outcome().is_some(),
            _ => replay.result.is_some(),
        };
        let (verdict, problem) = match obstacle {
            Some((verdict, problem)) => (verdict, Some(problem)),
            None if is_finished => (Verdict::Valid, None),
            None => (Verdict::Unfinished, None),
        };
        let valid = found.record.as_ref().filter(|_| verdict == Verdict::Valid);
        let attestation = Attestation::of(&replay, valid).map(Box::new);
        let mut report = Report {
            line: replay.line(),
            verdict,
            record: found.record.filter(|_| problem.is_none() || mode == Mode::Rescore),
            problem,
            off_day: false,
            departures: found.departures,
            rerun_as: found.rerun_as,
            cut: replay.cut,
            revealed: !is_finished && replay.answers.is_some(),
            attestation,
            claims: replay,
        };
        let start = report.daily().zip(report.claims.started);
        report.off_day = start.is_some_and(|(claim, at)| proof::is_off_day(&claim.daily, at))
            || report.daily().is_some() && report.claims.note(PAST_DAY).is_some();
        (report, corrections)
    }

    /// Fails with whatever keeps it from reaching the replay's end.
    fn play_through(&mut self, replay: &Replay, found: &mut Examination) -> Result<(), Finding> {
        let Some(rules) = &replay.rules else { return Ok(()) };
        let lookup = &mut *self.lookup;
        let stops_in_header = replay.source.is_none() && !replay.has_body();
        let is_cut_in_header = stops_in_header && replay.cut.is_some();
        let resolved = match self.resolver.resolve(lookup, rules, replay.words.as_ref()) {
            // The line that names its list may be the one that was cut off.
            Err(it) if it.severity == Unchecked && is_cut_in_header => return Ok(()),
            resolved => resolved?,
        };
        found.departures.clone_from(&resolved.departures);
        if replay.source.as_ref().is_some_and(|it| matches!(it.value, SourceLine::Given(_))) {
            found.departures.get_or_insert_default().push(resolver::GIVEN.to_owned());
        }

        let mut header = replay.header();
        if let Some(claim) = &replay.daily
            && let Err(finding) = proof::check_daily(lookup, replay, claim, resolved)
        {
            header.daily.take_if(|_| finding.severity == Correctable);
            found.findings.push(finding);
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
        playback::play_all(replay, &mut record, &mut found.findings)?;
        if let Some(fresh) = fresh {
            found.rerun_as = self.rerun(replay, fresh, record.game())?;
        }
        found.record = Some(record);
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
