use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::output;
use super::replays::{self, ReplayOptions};
use super::status::{self, Status};
use crate::catalog::Catalog;
use crate::league::Scoring;
use crate::player::home::SPOILER;
use polydle_core::audit::{Facts, Verdict, rescoring_notes};
use polydle_core::replay::Problem;

/// Work out colours, answers and results afresh, and print clean replays
///
/// Trusts only each puzzle and the words guessed. Every claim that had to be corrected is named on
/// standard error.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle rescore typed.txt                 Fill in a game that was typed by hand
  polydle rescore chat.txt                  Every game in a chat, as clean replays
  polydle rescore replays/ --score spare    Score games by a group's own rule")]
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

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let mut verifier = args.replays.verifier(catalog, args.spoil)?;
    let scoring = Scoring::named(catalog, args.score.as_deref())?;
    let mut out = output::stdout();
    replays::for_each(catalog, &args.paths, &mut out, |out, file, replay| {
        let (report, corrections) = verifier.rescore(replay);
        Status::of(report.verdict).raise();
        let place = format!("{file}:{}", report.line);
        ensure!(!verifier.hides(&report), "{place}: {SPOILER}");
        let is_scored = args.score.is_some() && report.verdict == Verdict::Valid;
        let score = report.record.as_ref().filter(|_| is_scored).map(|it| scoring.score(it));
        let score = score.transpose().with_context(|| format!("cannot score {place}"))?;

        // Standard error says what the clean replay does not show.
        let notes = rescoring_notes(&report);
        if !(notes.is_empty() && corrections.is_empty() && report.problem.is_none()) {
            out.flush()?;
        }
        match replays::reject_problem(file, &report) {
            Ok(()) => notes.iter().for_each(|note| output::notice(format!("{place}: {note}"))),
            Err(problem) => status::fail(problem.into()),
        }
        for Problem { line, message, .. } in corrections.iter().filter(|_| report.record.is_some())
        {
            output::warning(format!("{file}:{line}: corrected: {message}"));
        }
        if args.json {
            return Ok(output::json(out, &Facts::of(file, &report).rescored(&corrections, score))?);
        }
        report.record.iter().try_for_each(|record| write!(out, "{record}"))?;
        // As a comment, so that the output still verifies.
        Ok(score.iter().try_for_each(|score| writeln!(out, "# {score} ({scoring})"))?)
    })?;
    Ok(out.flush()?)
}
