//! From a replay as it was written to a verdict.

use std::sync::{Arc, LazyLock};

use super::dealers::Dealers;
use super::findings::{Finding, Gravity};
use super::scripts::Scripts;
use super::setting::Settings;
use super::{Report, Verdict, daily, ledger, rerun, retrace, standard};
use crate::catalog::Catalog;
use crate::replay::model::SourceLine;
use crate::replay::{Problem, Record, Replay};
use crate::script::{Bot, DailyScript, Kind, Script, ScriptError};
use crate::text::Name;
use crate::words::WordList;

/// Checks replays by dealing their answers again and playing every move.
///
/// ```
/// use polydle::{Reader, Verdict, Verifier};
///
/// let typed = "polydle 1\nrules wordle\ngiven plant\n1 slate .GGY.\n2 plant\nresult won score=1\n";
/// let replay = Reader::new(typed.as_bytes()).next().unwrap()?;
/// let report = Verifier::built_in().verify(replay);
/// assert_eq!(report.verdict, Verdict::Invalid);
/// assert_eq!(report.problem.unwrap().to_string(), "line 6: the score is 2, not 1");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Verifier<'a> {
    settings: Settings<'a>,
    dailies: Scripts<DailyScript>,
    /// Present when bots are to be run again.
    bots: Option<Scripts<Bot>>,
    dealers: Dealers,
}

/// Which findings stand between a replay and its record.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Verify,
    Mend,
}

/// All that was learnt from one replay.
#[derive(Default)]
struct Examination {
    record: Option<Record>,
    departures: Option<Vec<String>>,
    findings: Vec<Finding>,
    rerun_as: Option<Name>,
}

impl Verifier<'static> {
    /// Knows the built-in rulesets, lists and daily scripts, and reads no file.
    pub fn built_in() -> Self {
        static BUILT_IN: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(None));
        Self::new(&BUILT_IN)
    }
}

impl<'a> Verifier<'a> {
    pub(crate) fn new(catalog: &'a Catalog) -> Self {
        Self {
            settings: Settings::new(catalog),
            dailies: Scripts::new(Kind::Daily, DailyScript::new),
            bots: None,
            dealers: Dealers::default(),
        }
    }

    /// Makes one more daily script known.
    pub(crate) fn with_daily_script(mut self, script: Script) -> Result<Self, ScriptError> {
        self.dailies.add(script)?;
        Ok(self)
    }

    /// Has every replay's bot play again: an installed one, or `script`.
    pub(crate) fn rerunning(mut self, script: Option<Script>) -> Result<Self, ScriptError> {
        let bots = self.bots.insert(Scripts::new(Kind::Bot, Bot::new));
        script.map_or(Ok(()), |script| bots.add(script))?;
        Ok(self)
    }

    /// Makes one more word list known.
    pub fn with_list(mut self, list: Arc<WordList>) -> Self {
        self.settings.add_list(list);
        self
    }

    /// Judges a replay by its first unreadable line, or else by its first false one.
    pub fn verify(&mut self, replay: Replay) -> Report {
        self.judge(replay, Purpose::Verify).0
    }

    /// Trusts only the puzzle and the words guessed. The report is on the replay as it should
    /// have been written, and beside it are the claims that had to be corrected.
    pub fn rescore(&mut self, replay: Replay) -> (Report, Vec<Problem>) {
        self.judge(replay, Purpose::Mend)
    }

    /// The game as it was dealt, whatever is wrong with the rest of its replay.
    pub(crate) fn as_dealt(&mut self, replay: &Replay) -> Option<Record> {
        let Replay { transcript, rules, words, source, daily, .. } = replay.clone();
        self.rescore(Replay { transcript, rules, words, source, daily, ..Replay::default() })
            .0
            .record
    }

    fn judge(&mut self, mut replay: Replay, purpose: Purpose) -> (Report, Vec<Problem>) {
        let Some(shorter) = replay.if_cut.take() else { return self.judge_whole(replay, purpose) };
        let whole = self.judge_whole(replay, purpose);
        if whole.0.problem.is_none() && whole.1.is_empty() {
            return whole;
        }
        // The last line was cut off if it adds anything to what is wrong without it.
        let shorter = self.judge_whole(*shorter, purpose);
        let is_same = (&whole.0.problem, &whole.1) == (&shorter.0.problem, &shorter.1);
        if is_same { whole } else { shorter }
    }

    fn judge_whole(&mut self, replay: Replay, purpose: Purpose) -> (Report, Vec<Problem>) {
        let mut found = Examination::default();
        let mut corrections = Vec::new();
        let obstacle = self.examine(&replay, &mut found).err().or_else(|| {
            found.findings.sort_by_key(|it| (it.gravity == Gravity::Unchecked, it.span));
            let is_mended =
                |it: &mut Finding| purpose == Purpose::Mend && it.gravity == Gravity::Mendable;
            let mended = found.findings.extract_if(.., is_mended);
            corrections.extend(mended.map(|it| replay.transcript.remark(it.span, it.message)));
            let first = found.findings.first()?;
            let verdict = match first.gravity {
                Gravity::Unchecked => Verdict::Unchecked,
                Gravity::Mendable | Gravity::Fatal => Verdict::Invalid,
            };
            Some((verdict, replay.transcript.problem(first.span, &first.message)))
        });

        let is_finished = match (purpose, &found.record) {
            (Purpose::Mend, Some(record)) => record.game().outcome().is_some(),
            _ => replay.result.is_some(),
        };
        let (verdict, problem) = match obstacle {
            Some((verdict, problem)) => (verdict, Some(problem)),
            None if is_finished => (Verdict::Valid, None),
            None => (Verdict::Unfinished, None),
        };
        let mut report = Report {
            line: replay.line(),
            verdict,
            record: found.record.filter(|_| problem.is_none() || purpose == Purpose::Mend),
            problem,
            off_day: false,
            departures: found.departures,
            rerun_as: found.rerun_as,
            cut: replay.cut,
            revealed: !is_finished && replay.answers.is_some(),
            claims: replay,
        };
        let start = report.daily().zip(report.claims.started);
        report.off_day =
            start.is_some_and(|(claim, started)| daily::is_off_day(&claim.daily, started));
        (report, corrections)
    }

    /// Fails if there is nothing to examine.
    fn examine(
        &mut self,
        replay: &Replay,
        found: &mut Examination,
    ) -> Result<(), (Verdict, Problem)> {
        if let Some(problem) = &replay.unreadable {
            return Err((Verdict::Invalid, problem.clone()));
        }
        if let Some(problem) = &replay.novelty {
            return Err((Verdict::Unchecked, problem.clone()));
        }
        if replay.rules.is_none() && replay.has_body() {
            let problem = Problem::new(replay.line, "this replay has no rules line");
            return Err((Verdict::Invalid, replay.transcript.place(problem)));
        }
        ledger::check(replay, &mut found.findings);
        if let Err(finding) = self.play_through(replay, found) {
            found.findings.push(finding);
        }
        Ok(())
    }

    /// Fails with whatever keeps it from reaching the replay's end.
    fn play_through(&mut self, replay: &Replay, found: &mut Examination) -> Result<(), Finding> {
        let Some(rules) = &replay.rules else { return Ok(()) };
        let catalog = self.settings.catalog;
        let stops_in_header = replay.source.is_none() && !replay.has_body();
        let setting = match self.settings.find(rules, replay.words.as_ref()) {
            // The line that names its list may be the one that was cut off.
            Err(it)
                if it.gravity == Gravity::Unchecked && stops_in_header && replay.cut.is_some() =>
            {
                return Ok(());
            }
            setting => setting?,
        };
        found.departures.clone_from(&setting.departures);
        if replay.source.as_ref().is_some_and(|it| matches!(it.value, SourceLine::Given(_))) {
            found.departures.get_or_insert_default().push(standard::GIVEN.to_owned());
        }

        let mut header = replay.header();
        if let Some(claim) = &replay.daily
            && let Err(finding) = daily::check((catalog, &mut self.dailies), replay, claim, setting)
        {
            header.daily.take_if(|_| finding.gravity == Gravity::Mendable);
            found.findings.push(finding);
        }

        let Some(list) = &setting.list else {
            return replay.words.as_ref().map_or(Ok(()), |it| Err(self.settings.missing_list(it)));
        };
        if stops_in_header && !setting.rules.adversary {
            return Ok(());
        }
        let game = retrace::deal(replay, rules.span, (&setting.rules, list), &mut self.dealers)?;
        let rerun = self.bots.as_mut().zip(replay.bot.as_ref()).map(|it| (it, game.clone()));
        let mut record = Record::new(game, header);
        retrace::retrace(replay, &mut record, &mut found.findings)?;
        if let Some(((bots, claim), fresh)) = rerun {
            let name = rerun::check((catalog, bots), replay, claim, fresh, record.game())?;
            found.rerun_as = Some(name);
        }
        found.record = Some(record);
        Ok(())
    }
}
