//! `polydle review`.

mod grading;

use self::grading::Grading;
use super::options::Jobs;
use super::viewing::{self, ViewOptions};
use super::{Status, output};
use crate::bots::Limits;
use crate::catalog::Catalog;
use crate::player::home::Home;
use crate::player::{self, Session};
use crate::repl::{self, Notices};
use polydle_core::game::Game;
use polydle_view::Tone;

/// Go over a game move by move: skill, luck, better words and why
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

pub(crate) fn run(Args { view, summary, retry, jobs }: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let grading = Grading { catalog: &catalog, objective: view.objective(&catalog), summary, jobs };
    if view.json && view.html.is_none() {
        return grading.run(&view);
    }
    let loaded = match view.load(&catalog) {
        Ok(loaded) => loaded,
        Err(status) => return Ok(status),
    };
    loaded.refuse_spoiler(&catalog, view.spoil)?;
    viewing::note_caveats(&loaded);
    if let Some(turn) = retry {
        return practise(&catalog, &view, loaded.record.game(), turn).map(|()| Status::Fine);
    }
    let review = view.review(&catalog, &loaded);
    if let Some(path) = &view.html {
        viewing::write_page(&catalog, path, &loaded, &review)?;
    }
    let status = loaded.status();
    if view.json {
        grading.print(&[(0, loaded)])?;
    } else if view.html.is_none() || summary {
        view.paint(&catalog, |painter| {
            output::print(
                painter
                    .paint(Tone::Strong, &player::title_of(&catalog, &loaded.record).to_string()),
            )?;
            let columns = viewing::size().columns;
            viewing::print(&match summary {
                true => painter.summary(&review, columns),
                false => painter.review(&review, columns),
            })?;
            viewing::print_result(painter, &loaded.record)
        })?;
    }
    Ok(status)
}

fn practise(catalog: &Catalog, view: &ViewOptions, game: &Game, turn: usize) -> anyhow::Result<()> {
    let home = Home::new(catalog);
    let settings = home.usable_settings().0;
    let session = Session::practice(home, &settings, game, turn)?;
    let warn = |text: &str| output::warning(text);
    repl::play(session, settings, view.painter(catalog)?, Notices::default(), warn, Limits::DEFAULT)
}
