use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::options::Jobs;
use super::output;
use super::replays::{Loaded, ViewOptions, print_with_result};
use super::status::{self, Status};
use crate::bots::Limits;
use crate::caller;
use crate::catalog::Catalog;
use crate::player::home::inputs::Input;
use crate::player::home::{Home, SPOILER};
use crate::player::{self, Session};
use crate::repl::{self, Notices};
use polydle_core::audit::caveats;
use polydle_core::replay::Replay;
use polydle_solver::review::Review;
use polydle_view::{Painter, Tone, review_json};

/// With `--json`, so many games are held at once.
const BATCH: usize = 2048;

/// Go over a game move by move: skill, luck, better guesses and why
///
/// Skill, from 0 to 100, judges a guess by what was known when it was played; the engine's own
/// move scores 100. Luck, from 0 to 100, is where the colours fell among those possible.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle review last
  polydle review last --by score
  polydle review last --retry 3                    practise from the third guess
  polydle review match.replay --json               every move of every game
  polydle review friend.replay --html review.html  a page to send back")]
pub(crate) struct Args {
    #[command(flatten)]
    view: ViewOptions,
    /// Print only the summary
    #[arg(long)]
    summary: bool,
    /// Play on from this guess at the prompt, as practice that does not count
    #[arg(long, value_name = "GUESS", conflicts_with_all = ["html", "json", "summary", "by"])]
    retry: Option<usize>,
    #[command(flatten)]
    jobs: Jobs,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let (view, home) = (&args.view, Home::new(catalog));
    if view.json && view.html.is_none() {
        return args.grade_all(catalog);
    }
    let loaded = view.load(catalog, true)?;
    if let Some(turn) = args.retry {
        let settings = home.usable_settings().0;
        let session = Session::practice(home, &settings, loaded.record.game(), turn)?;
        let (painter, notices) = (view.painter(catalog)?, Notices::new(output::warning));
        return repl::play(session, settings, painter, notices, Limits::DEFAULT);
    }
    Status::of(loaded.report.verdict).raise();
    let review = view.review(catalog, &loaded)?;
    if view.json {
        return args.grade(catalog, &[(0, loaded)]);
    } else if view.html.is_some() && !args.summary {
        return Ok(());
    }
    let (painter, title) = (view.painter(catalog)?, player::title_of(catalog, &loaded.record));
    let draw = if args.summary { Painter::summary } else { Painter::review };
    let mut lines = vec![painter.paint(Tone::Strong, &title.to_string())];
    lines.extend(draw(&painter, &review, repl::columns()));
    print_with_result(&painter, &lines, &loaded.record)
}

/// What is said of a replay, and which replay that is.
#[derive(Serialize)]
struct Placed<'a, T> {
    #[serde(flatten)]
    facts: T,
    file: &'a str,
    line: usize,
    /// Its place in the input, from 0. One line may hold several sealed replays.
    index: usize,
}

impl Args {
    /// Prints every replay of the input as JSON. One that cannot be reviewed is reported.
    fn grade_all(&self, catalog: &Catalog) -> Result<()> {
        let mut verifier = self.view.replays.verifier(catalog, self.view.spoil)?;
        let mut replays = Input::named(catalog, &self.view.replay)?.replays().zip(0..).peekable();
        let mut noted = HashSet::new();
        let mut load = |(file, replay): (Arc<str>, Replay)| {
            let report = verifier.verify(replay);
            let is_spoiler = report.problem.is_none() && verifier.hides(&report);
            ensure!(!is_spoiler, "{file}:{}: {SPOILER}", report.line);
            let loaded = Loaded::of(&file, report)?;
            Status::of(loaded.report.verdict).raise();
            let caveats = caveats(&loaded.report).into_iter();
            caveats.filter(|it| noted.insert(it.clone())).for_each(output::notice);
            Ok(loaded)
        };
        while replays.peek().is_some() {
            let games = replays.by_ref().take(BATCH).filter_map(|(item, index)| {
                Some((index, item.and_then(&mut load).map_err(status::fail).ok()?))
            });
            let graded = self.grade(catalog, &Vec::from_iter(games));
            graded.inspect_err(|_| Status::Incomplete.raise())?;
        }
        Ok(())
    }

    /// Reviews games on all cores, and prints them. Each comes with its place in the input.
    fn grade(&self, catalog: &Catalog, games: &[(usize, Loaded)]) -> Result<()> {
        let records = games.iter().map(|(_, it)| &it.record);
        let records = Vec::from_iter(records.map(|it| (it, catalog.solver(it.game().list()))));
        let bar = output::progress(games.len() as u64, "Reviewing");
        let (stop, by) = (caller::with(|it| it.stop), self.view.objective(catalog));
        let should_continue = || {
            bar.inc(1);
            !stop.is_some_and(|stop| stop.load(Relaxed))
        };
        let review_each = || Review::of_each(&records, by, self.summary, &should_continue);
        let reviews = self.jobs.install(review_each)?.context("stopped")?;
        bar.finish_and_clear();

        let mut out = output::stdout();
        for (review, (index, loaded)) in reviews.iter().zip(games) {
            let (file, line, index) = (loaded.file.as_str(), loaded.report.line, *index);
            if self.summary {
                let facts = review_json::summary(review);
                output::json(&mut out, &Placed { facts, file, line, index })?;
                continue;
            }
            for facts in review.moves.iter().map(|played| review_json::of_move(review, played)) {
                output::json(&mut out, &Placed { facts, file, line, index })?;
            }
        }
        Ok(out.flush()?)
    }
}
