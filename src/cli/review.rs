//! `polydle review`.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::viewing::{self, ViewOptions};
use super::{Status, output};
use crate::bot::Limits;
use crate::catalog::Catalog;
use crate::game::Game;
use crate::home::Home;
use crate::render::{Tone, reasons};
use crate::repl::{self, Notices};
use crate::review::{Left, Move, Review, Verdict, hundredths};
use crate::session::{self, Session};

/// Go over a game move by move: skill, luck, better words and why
///
/// Skill, from 0 to 100, judges a guess by what was known when it was played; the engine's own
/// move scores 100. Luck, from 0 to 100, is where the colours fell among those possible.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle review last
  polydle review last --by score
  polydle review last --retry 3                    practise from the third guess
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
}

#[derive(Serialize)]
struct MoveFacts<'a> {
    turn: usize,
    word: &'a str,
    left: Vec<usize>,
    best: Option<&'a str>,
    advice: Option<&'a str>,
    reason: Option<String>,
    skill: Option<u8>,
    cost: Option<f64>,
    luck: u8,
    /// For each board, its candidates if they are few.
    candidates: Vec<Option<Vec<&'a str>>>,
    remarks: Vec<String>,
}

pub(crate) fn run(Args { view, summary, retry }: Args) -> anyhow::Result<Status> {
    let catalog = super::catalog();
    let loaded = match view.load(&catalog) {
        Ok(loaded) => loaded,
        Err(status) => return Ok(status),
    };
    loaded.guard(&catalog, view.spoil)?;
    viewing::note_caveats(&loaded);
    if let Some(turn) = retry {
        return practise(&catalog, &view, loaded.record.game(), turn).map(|()| Status::Fine);
    }
    let review = view.review(&catalog, &loaded);
    if let Some(path) = &view.html {
        viewing::write_page(&catalog, path, &loaded, &review)?;
    }
    if view.json && summary {
        output::print(summary_json(&review))?;
    } else if view.json {
        print_json(&review)?;
    } else if view.html.is_none() || summary {
        view.paint(&catalog, |painter| {
            output::print(
                painter
                    .paint(Tone::Strong, &session::title_of(&catalog, &loaded.record).to_string()),
            )?;
            let columns = viewing::size().columns;
            viewing::print(&match summary {
                true => painter.summary(&review, columns),
                false => painter.review(&review, columns),
            })?;
            viewing::print_result(painter, &loaded.record)
        })?;
    }
    Ok(loaded.status())
}

fn practise(catalog: &Catalog, view: &ViewOptions, game: &Game, turn: usize) -> anyhow::Result<()> {
    let home = Home::new(catalog);
    let settings = home.usable_settings().0;
    let session = Session::practice(home, &settings, game, turn)?;
    let warn = |text: &str| output::warning(text);
    repl::play(session, settings, view.painter(catalog)?, Notices::default(), warn, Limits::DEFAULT)
}

fn print_json(review: &Review) -> io::Result<()> {
    let text = |word| review.list.text(word);
    let named = |left: &Left| match left {
        Left::Few(words) => Some(words.iter().copied().map(text).collect()),
        _ => None,
    };
    let mut out = output::stdout();
    for played in &review.moves {
        let verdict = played.verdict.as_ref();
        let facts = MoveFacts {
            turn: played.turn,
            word: text(played.word),
            left: played.left.iter().map(Left::count).collect(),
            best: verdict.map(|it| text(it.best)),
            advice: verdict.map(|it| text(it.advice)),
            reason: verdict.map(|it| reasons::for_advice(review, played, it)),
            skill: verdict.map(|it| it.skill),
            cost: verdict.map(|it| hundredths(it.cost)),
            luck: played.luck,
            candidates: played.left.iter().map(named).collect(),
            remarks: reasons::remarks(review, played),
        };
        output::json(&mut out, &facts)?;
    }
    out.flush()
}

fn summary_json(review: &Review) -> Value {
    let turn = |(played, _): (&Move, &Verdict)| played.turn;
    let engine = |game: &Game| {
        let words: Vec<_> = game.history().iter().map(|&word| review.list.text(word)).collect();
        json!({"outcome": game.outcome(), "guesses": words.len(), "score": game.score(), "words": words})
    };
    json!({
        "by": review.objective,
        "skill": review.skill(),
        "luck": review.luck(),
        "best_turn": review.best_move().map(turn),
        "costliest_turn": review.costliest_move().map(turn),
        "par": review.account.map(|it| hundredths(it.par)),
        "cost": review.account.map(|it| hundredths(it.cost)),
        "saved_by_luck": review.account.map(|it| hundredths(it.luck)),
        "engine": review.engine.as_ref().map(engine),
    })
}
