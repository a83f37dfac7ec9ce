//! What `show` and `review` have in common.

use std::path::PathBuf;

use anyhow::Result;

use super::destination::Destination;
use super::options::ByOption;
use super::output;
use super::replays::{Loaded, ReplayOptions};
use crate::catalog::Catalog;
use crate::player::home::Home;
use crate::repl;
use polydle_core::audit::caveats;
use polydle_core::replay::Record;
use polydle_solver::Objective;
use polydle_solver::review::Review;
use polydle_view::Painter;
use polydle_view::page::review_page;

#[derive(clap::Args)]
pub(super) struct ViewOptions {
    /// A replay file, FILE:LINE for one of many, a sealed word, `last`, game:N of `history`, or - for standard input
    #[arg(value_name = "REPLAY")]
    pub replay: PathBuf,
    /// Write a self-contained web page of the game and its review (- for standard output)
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    by: ByOption,
    /// Reveal today's daily even though you have not finished it
    #[arg(long)]
    pub spoil: bool,
    /// Draw in this theme instead of the one in the settings
    #[arg(long, value_name = "THEME")]
    theme: Option<String>,
    #[command(flatten)]
    pub replays: ReplayOptions,
}

impl ViewOptions {
    /// The game. If it `is_revealed`, it must spoil no daily.
    pub fn load(&self, catalog: &Catalog, is_revealed: bool) -> Result<Loaded> {
        let loaded = self.replays.load(catalog, &self.replay, self.spoil)?;
        loaded.refuse_spoiler(catalog, self.spoil || !is_revealed)?;
        caveats(&loaded.report).into_iter().for_each(output::notice);
        Ok(loaded)
    }

    pub fn painter(&self, catalog: &Catalog) -> Result<Painter> {
        repl::painter(catalog, self.theme.as_deref(), &Home::new(catalog).usable_settings().0)
    }

    pub fn objective(&self, catalog: &Catalog) -> Objective {
        self.by.or(&Home::new(catalog).usable_settings().0)
    }

    /// Reviews the game, and writes its page if that was asked for.
    pub fn review(&self, catalog: &Catalog, loaded: &Loaded) -> Result<Review> {
        let review = repl::review_of(catalog, &loaded.record, self.objective(catalog));
        if let Some(path) = &self.html {
            let page = review_page(&loaded.record, &review, &caveats(&loaded.report), None);
            Destination::Page("review").write(catalog, path, &[&loaded.file], &page)?;
        }
        Ok(review)
    }
}

/// Prints `lines`, and after a blank one how the game ended.
pub(super) fn print_with_result(painter: &Painter, lines: &[String], game: &Record) -> Result<()> {
    let result = painter.recorded_result(game, repl::columns());
    Ok(output::print_drawn(painter, &[lines, &[String::new()], &result].concat())?)
}
