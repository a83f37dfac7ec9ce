//! What `show` and `review` have in common, and the theme of every command but `play`.

use std::io;
use std::path::{Path, PathBuf};

use super::by::ByOption;
use super::replays::{Loaded, ReplayOptions};
use super::{Status, destination, output};
use crate::catalog::{Catalog, files};
use crate::player::home::{Home, Settings};
use crate::repl;
use polydle_core::replay::Record;
use polydle_solver::Objective;
use polydle_solver::review::Review;
use polydle_view::page::review_page;
use polydle_view::{Painter, Size};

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
    /// The game. If there is none, it has been said why.
    pub(super) fn load(&self, catalog: &Catalog) -> Result<Loaded, Status> {
        self.replays.load_one(catalog, &self.replay, self.spoil)
    }

    /// Calls `draw` with a painter for standard output, and reports a theme that fails.
    pub(super) fn paint(
        &self,
        catalog: &Catalog,
        draw: impl FnOnce(&Painter) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let painter = self.painter(catalog)?;
        let drawn = draw(&painter);
        if let Some(failure) = painter.take_failure() {
            output::warning(failure);
        }
        Ok(drawn?)
    }

    pub(super) fn painter(&self, catalog: &Catalog) -> anyhow::Result<Painter> {
        painter(catalog, self.theme.as_deref(), &Home::new(catalog).usable_settings().0)
    }

    pub(super) fn objective(&self, catalog: &Catalog) -> Objective {
        self.by.or(&Home::new(catalog).usable_settings().0)
    }

    /// Reviews the game under a progress bar.
    pub(super) fn review(&self, catalog: &Catalog, loaded: &Loaded) -> Review {
        let game = loaded.record.game();
        let progress = output::progress(game.history().len() as u64, "Reviewing");
        Review::of_record(
            &loaded.record,
            &catalog.solver(game.list()),
            self.objective(catalog),
            &|| progress.inc(1),
        )
    }
}

/// A painter in the theme that was `asked` for, or else the settings'. If the theme in the settings
/// is missing, it warns and uses the default.
pub(super) fn painter(
    catalog: &Catalog,
    asked: Option<&str>,
    settings: &Settings,
) -> anyhow::Result<Painter> {
    Ok(match repl::painter(catalog, asked.unwrap_or(&settings.theme)) {
        Err(missing) if asked.is_none() => {
            output::warning(format!("{missing}\nThe default theme takes its place."));
            repl::painter(catalog, &Settings::default().theme)?
        }
        found => found?,
    })
}

/// The room for output that scrolls.
pub(super) fn size() -> Size {
    Size { columns: repl::columns(), rows: usize::MAX }
}

pub(super) fn print(lines: &[String]) -> io::Result<()> {
    output::print(lines.join("\n"))
}

/// Says on standard error how the game falls short of a standard one.
pub(super) fn note_caveats(loaded: &Loaded) {
    loaded.caveats().into_iter().for_each(output::notice);
}

pub(super) fn write_page(
    catalog: &Catalog,
    path: &Path,
    loaded: &Loaded,
    review: &Review,
) -> anyhow::Result<()> {
    let page = review_page(&loaded.record, review, &loaded.caveats(), None);
    if path == Path::new("-") {
        return Ok(output::print(page.trim_end())?);
    }
    destination::check_is_not(&loaded.file, "--html", path, destination::Output::Page("review"))?;
    destination::check(catalog, "--html", path, destination::Output::Page("review"))?;
    files::write(path, page.as_bytes())?;
    output::notice(format!("wrote {}", path.display()));
    Ok(())
}

/// How the game ended, after a blank line.
pub(super) fn print_result(painter: &Painter, record: &Record) -> io::Result<()> {
    output::print("")?;
    print(&painter.recorded_result(record, size().columns))
}
