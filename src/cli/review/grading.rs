//! `polydle review --json`: every replay of the input, on all cores.

use std::collections::HashSet;
use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, anyhow};
use serde::Serialize;

use crate::caller;
use crate::catalog::Catalog;
use crate::cli::options::Jobs;
use crate::cli::replays::{self, Loaded};
use crate::cli::viewing::ViewOptions;
use crate::cli::{Status, output};
use crate::player::home::SPOILER;
use crate::player::home::inputs::Input;
use polydle_solver::Objective;
use polydle_solver::review::Review;
use polydle_view::review_json;

/// So many games are held at once.
const BATCH: usize = 2048;

pub(super) struct Grading<'a> {
    pub catalog: &'a Catalog,
    pub objective: Objective,
    pub summary: bool,
    pub jobs: Jobs,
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

impl Grading<'_> {
    /// A replay that cannot be reviewed is reported, and the others are printed.
    pub fn run(&self, view: &ViewOptions) -> Result<Status> {
        let mut verifier = view.replays.verifier(self.catalog, view.spoil)?;
        let mut replays =
            Input::named(self.catalog, &view.replay)?.replays().enumerate().peekable();
        let (mut status, mut noted) = (Status::Fine, HashSet::new());
        while replays.peek().is_some() {
            let mut games = Vec::new();
            for (place, item) in replays.by_ref().take(BATCH) {
                let loaded = item.map_err(replays::failure).and_then(|(file, replay)| {
                    let report = verifier.verify(replay);
                    if report.problem.is_none() && verifier.hides(&report) {
                        return Err(replays::failure(anyhow!("{file}:{}: {SPOILER}", report.line)));
                    }
                    Loaded::of(file.to_string(), report)
                });
                status = status.max(loaded.as_ref().map_or_else(|&it| it, Loaded::status));
                games.extend(loaded.map(|loaded| (place, loaded)));
            }
            let caveats = games.iter().flat_map(|(_, loaded)| loaded.caveats());
            caveats.filter(|it| noted.insert(it.clone())).for_each(output::notice);
            if let Err(error) = self.print(&games) {
                return replays::after_pass(Err(error), status);
            }
        }
        Ok(status)
    }

    /// Each game comes with its place in the input.
    pub fn print(&self, games: &[(usize, Loaded)]) -> Result<()> {
        let records = games.iter().map(|(_, it)| &it.record);
        let records = Vec::from_iter(records.map(|it| (it, self.catalog.solver(it.game().list()))));
        let (bar, stop) =
            (output::progress(games.len() as u64, "Reviewing"), caller::with(|it| it.stop));
        let should_continue = || {
            bar.inc(1);
            !stop.is_some_and(|stop| stop.load(Relaxed))
        };
        let (objective, whole) = (self.objective, self.summary);
        let reviews =
            self.jobs.install(|| Review::of_each(&records, objective, whole, &should_continue))?;
        bar.finish_and_clear();

        let mut out = output::stdout();
        for (review, (index, loaded)) in reviews.ok_or(anyhow!("stopped"))?.iter().zip(games) {
            let (file, line, index) = (loaded.file.as_str(), loaded.report.line, *index);
            if whole {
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
