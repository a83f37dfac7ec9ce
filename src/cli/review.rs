//! `polydle review`.

use std::io::{self, Write};

use serde::Serialize;

use super::viewing::{self, ViewOptions};
use super::{Status, output};
use crate::render::{Title, Tone};
use crate::review::{Left, Review};

/// Go over a game move by move: candidates, the engine's choice, skill and luck
///
/// Skill, from 0 to 100, judges a guess by what was known when it was played; the engine's own
/// move scores 100. Luck, from 0 to 100, is where the colours fell among those possible.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle review last
  polydle review friend.replay --html review.html  a page to send back")]
pub(crate) struct Args {
    #[command(flatten)]
    view: ViewOptions,
}

#[derive(Serialize)]
struct MoveFacts<'a> {
    turn: usize,
    word: &'a str,
    left: Vec<usize>,
    best: Option<&'a str>,
    skill: Option<u8>,
    luck: u8,
    /// For each board, its candidates if they are few.
    candidates: Vec<Option<Vec<&'a str>>>,
    remarks: Vec<String>,
}

pub(crate) fn run(Args { view }: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let loaded = match view.load(&catalog) {
        Ok(loaded) => loaded,
        Err(status) => return Ok(status),
    };
    loaded.guard(&catalog, view.spoil)?;
    viewing::note_caveats(&loaded);
    let review = viewing::review(&catalog, &loaded);
    if let Some(path) = &view.html {
        viewing::write_page(&catalog, path, &loaded, &review)?;
    }
    if view.json {
        print_json(&review)?;
    } else if view.html.is_none() {
        view.paint(&catalog, |painter| {
            output::print(painter.paint(Tone::Strong, &Title::of(&loaded.record).to_string()))?;
            viewing::print(&painter.review(&review, viewing::size().columns))?;
            viewing::print_result(painter, &loaded.record)
        })?;
    }
    Ok(loaded.status())
}

fn print_json(review: &Review) -> io::Result<()> {
    let text = |word| review.list.text(word);
    let named = |left: &Left| match left {
        Left::Few(words) => Some(words.iter().copied().map(text).collect()),
        _ => None,
    };
    let mut out = output::stdout();
    for played in &review.moves {
        let facts = MoveFacts {
            turn: played.turn,
            word: text(played.word),
            left: played.left.iter().map(Left::count).collect(),
            best: played.appraisal.map(|appraisal| text(appraisal.best)),
            skill: played.appraisal.map(|appraisal| appraisal.skill),
            luck: played.luck,
            candidates: played.left.iter().map(named).collect(),
            remarks: played.remarks.iter().map(ToString::to_string).collect(),
        };
        output::json(&mut out, &facts)?;
    }
    out.flush()
}
