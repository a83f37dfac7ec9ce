//! `polydle rescore`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow};

use super::replays::{self, ReplayOptions};
use super::{Status, output};
use crate::league::Scoring;
use crate::player::home::{SPOILER, inputs};
use polydle_core::audit::{Facts, Report, Verdict, rescoring_notes};
use polydle_core::replay::Problem;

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
    let mut verifier = args.replays.verifier(&catalog, args.spoil)?;
    let scoring = Scoring::named(&catalog, args.score.as_deref())?;
    let (mut out, mut status) = (output::stdout(), Status::Fine);
    let run = inputs::replays_of(&catalog, &args.paths).try_for_each(|item| {
        let (file, (report, corrections)) = match item {
            Ok((file, replay)) => (file, verifier.rescore(replay)),
            Err(error) => return replays::fail(&mut out, error, &mut status),
        };
        status = status.max(replays::status_of(report.verdict));
        let place = format!("{file}:{}", report.line);
        if verifier.hides(&report) {
            return replays::fail(&mut out, anyhow!("{place}: {SPOILER}"), &mut status);
        }
        let is_scored = args.score.is_some() && report.verdict == Verdict::Valid;
        let score = report.record.as_ref().filter(|_| is_scored).map(|it| scoring.score(it));
        let score = match score.transpose().with_context(|| format!("cannot score {place}")) {
            Ok(score) => score,
            Err(error) => return replays::fail(&mut out, error, &mut status),
        };
        remark(&mut out, &file, &report, &corrections)?;
        if args.json {
            let facts = Facts::of(&file, &report).rescored(&corrections, score);
            return Ok(output::json(&mut out, &facts)?);
        }
        report.record.iter().try_for_each(|record| write!(out, "{record}"))?;
        // As a comment, so that the output still verifies.
        Ok(score.iter().try_for_each(|score| writeln!(out, "# {score} ({scoring})"))?)
    });
    let status = replays::after_pass(run, status)?;
    replays::conclude(out.flush().map_err(Into::into), status)
}

/// Says on standard error what the clean replay does not show.
fn remark(
    out: &mut impl Write,
    file: &str,
    report: &Report,
    corrections: &[Problem],
) -> io::Result<()> {
    let notes = rescoring_notes(report);
    if !(notes.is_empty() && corrections.is_empty() && report.problem.is_none()) {
        out.flush()?;
    }
    match &report.problem {
        Some(problem) => replays::complain(file, problem),
        None => notes.iter().for_each(|it| output::notice(format!("{file}:{}: {it}", report.line))),
    }
    for Problem { line, message, .. } in corrections.iter().filter(|_| report.record.is_some()) {
        output::warning(format!("{file}:{line}: corrected: {message}"));
    }
    Ok(())
}
