//! `polydle rescore`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use serde_json::json;

use super::replays::facts::Facts;
use super::replays::{self, ReplayOptions, inputs};
use super::{Status, output};
use crate::audit::{Report, Verdict, caveats};
use crate::home::{Guard, Home, SPOILER};
use crate::league::{Points, Scoring};
use crate::replay::{Problem, Record};
use crate::text::count;

const EXAMPLES: &str = "\
Examples:
  polydle rescore typed.txt                 Fill in a game that was typed by hand
  polydle rescore chat.txt                  Every game in a chat, as clean replays
  polydle rescore replays/ --score spare    Score games by a group's own rule";

/// Work out colours, answers and results afresh, and print clean replays
///
/// Trusts only each puzzle and the words guessed. Every claim that had to be corrected is named on
/// standard error.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Files, folders, FILE:LINE, `last`, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    replays: ReplayOptions,

    /// Also score each finished game with this script
    #[arg(long, value_name = "SCRIPT")]
    score: Option<String>,

    /// Print today's daily even if you have not finished it
    #[arg(long)]
    spoil: bool,

    /// Print one JSON object for each replay
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let mut verifier = args.replays.verifier(&catalog)?;
    let home = Home::new(&catalog);
    let mut printer = Printer {
        out: output::stdout(),
        scoring: replays::scoring(&catalog, args.score.as_deref())?,
        guard: (!args.spoil).then(|| home.guard()),
        json: args.json,
        status: Status::Fine,
    };
    let run = inputs::for_each(&catalog, &args.paths, |item| match item {
        Ok((file, replay)) => {
            let (mut report, corrections) = verifier.rescore(replay);
            if let Some(guard) = &printer.guard {
                guard.censor(&mut verifier, &mut report);
            }
            printer.replay(file, &report, &corrections)
        }
        Err(error) => printer.fail(&error),
    });
    let status = replays::after_pass(run, printer.status)?;
    replays::conclude(printer.out.flush().map_err(Into::into), status)
}

struct Printer<'a, W> {
    out: W,
    scoring: Scoring,
    guard: Option<Guard<'a>>,
    json: bool,
    status: Status,
}

impl<W: Write> Printer<'_, W> {
    fn replay(
        &mut self,
        file: &str,
        report: &Report,
        corrections: &[Problem],
    ) -> anyhow::Result<()> {
        self.status = self.status.max(replays::status_of(report.verdict));
        let place = format!("{file}:{}", report.line);
        if let Some((guard, record)) = self.guard.as_ref().zip(report.record.as_ref())
            && guard.hides(record)
        {
            return self.fail(&anyhow!("{place}: {SPOILER}"));
        }
        let score = match self.own_score(report).with_context(|| format!("cannot score {place}")) {
            Ok(score) => score,
            Err(error) => return self.fail(&error),
        };
        self.remark(file, report, corrections)?;
        if self.json {
            return Ok(output::json(&mut self.out, &facts(file, report, corrections, score))?);
        }
        if let Some(record) = &report.record {
            write!(self.out, "{record}")?;
        }
        // As a comment, so that the output still verifies.
        if let Some(score) = score {
            writeln!(self.out, "# {score} ({})", self.scoring)?;
        }
        Ok(())
    }

    /// The score script's word on a finished game.
    fn own_score(&self, report: &Report) -> anyhow::Result<Option<Points>> {
        let is_scored =
            matches!(self.scoring, Scoring::Script(_)) && report.verdict == Verdict::Valid;
        let record = report.record.as_ref().filter(|_| is_scored);
        Ok(record.map(|record| self.scoring.score(record)).transpose()?)
    }

    /// Says on standard error what the clean replay does not show.
    fn remark(
        &mut self,
        file: &str,
        report: &Report,
        corrections: &[Problem],
    ) -> anyhow::Result<()> {
        let mut notes = caveats(report);
        if report.verdict == Verdict::Unfinished {
            notes.insert(0, "unfinished".to_owned());
        }
        if let Some(left_out @ 1..) = report.record.as_ref().map(Record::asides_left_out) {
            let lines = count(left_out, "hint or x- line is", "hint or x- lines are");
            notes.push(format!("{lines} left out, as the limit for a replay is 8 MiB"));
        }
        if notes.is_empty() && corrections.is_empty() && report.problem.is_none() {
            return Ok(());
        }
        self.out.flush()?;
        match &report.problem {
            Some(problem) => replays::complain(file, problem),
            None => {
                notes.iter().for_each(|it| output::notice(format!("{file}:{}: {it}", report.line)))
            }
        }
        for Problem { line, message, .. } in corrections.iter().filter(|_| report.record.is_some())
        {
            output::warning(format!("{file}:{line}: corrected: {message}"));
        }
        Ok(())
    }

    fn fail(&mut self, error: &anyhow::Error) -> anyhow::Result<()> {
        let flushed = self.out.flush();
        self.status = replays::failure(error);
        Ok(flushed?)
    }
}

fn facts(
    file: &str,
    report: &Report,
    corrections: &[Problem],
    score: Option<Points>,
) -> impl serde::Serialize {
    let mut facts = Facts::of(file, report).to_map();
    let corrections = corrections.iter().map(|it| json!({"line": it.line, "message": it.message}));
    facts.insert("corrections".to_owned(), corrections.collect());
    if let Some(score) = score {
        let standard = facts.insert("score".to_owned(), json!(score));
        facts.insert("standard_score".to_owned(), standard.into());
    }
    facts
}
