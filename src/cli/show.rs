use std::io;

use anyhow::Result;
use console::{Key, Term};
use serde_json::json;

use super::output;
use super::replays::{Loaded, ViewOptions, print_with_result};
use super::status::Status;
use crate::catalog::Catalog;
use crate::{player, repl};
use polydle_core::audit::Facts;
use polydle_core::game::View;
use polydle_core::replay::Record;
use polydle_view::{Frame, Painter, Size, Title, Tone};

const STEP_KEYS: &str = "→ next   ← back   Home   End   q quit";

/// Draw a replay's boards, whole or move by move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle show last
  polydle show chat.txt:12 --step
  polydle show last --share --sealed  the squares and their proof, to paste
  polydle show last --html game.html")]
pub(crate) struct Args {
    /// Go move by move: by the arrow keys in a terminal, else as a transcript
    #[arg(long, conflicts_with_all = ["share", "sealed", "json", "html"])]
    step: bool,
    /// Print the squares to share, which spoil nothing
    #[arg(long, conflicts_with = "json")]
    share: bool,
    /// Print the replay sealed into one word, which spoils nothing
    #[arg(long, conflicts_with = "json")]
    sealed: bool,
    #[command(flatten)]
    view: ViewOptions,
}

pub(crate) fn run(Args { step, share, sealed, view }: Args, catalog: &Catalog) -> Result<()> {
    let loaded = view.load(catalog, !(share || sealed) || view.html.is_some())?;
    let (record, title) = (&loaded.record, player::title_of(catalog, &loaded.record));
    Status::of(loaded.report.verdict).raise();
    if view.html.is_some() {
        view.review(catalog, &loaded)?;
    }
    if share {
        let painter = view.painter(catalog)?;
        output::print_drawn(&painter, &[painter.share(title, record)])?;
    }
    if sealed {
        output::print(record.sealed())?;
    }
    if view.json {
        return Ok(print_json(&loaded)?);
    } else if share || sealed || view.html.is_some() {
        return Ok(());
    }
    let painter = &view.painter(catalog)?;
    let lines = match step {
        true if repl::can_repaint() && !painter.is_spoken() => {
            return browse(painter, title, record);
        }
        true => moves(painter, title, &record.game().view()),
        false => boards(painter, title, record),
    };
    print_with_result(painter, &lines, record)
}

fn print_json(Loaded { file, report, record }: &Loaded) -> io::Result<()> {
    let game = record.game();
    let text = |&word| game.list().text(word);
    let moves = game.history().iter().zip(1..).map(|(word, turn)| {
        let colors: Vec<_> = (0..game.rules().boards).map(|it| game.colors(turn, it)).collect();
        json!({ "word": text(word), "colors": colors })
    });
    let answers = game.outcome().map(|_| game.answers().iter().map(text).collect::<Vec<_>>());
    let mut facts = Facts::of(file, report).to_map();
    facts.extend([("answers".into(), json!(answers)), ("moves".into(), moves.collect())]);
    output::print_json(&facts)
}

/// Every row of every board, however many lines that takes.
fn boards(painter: &Painter, title: Title, record: &Record) -> Vec<String> {
    let (game, clue) = (record.game(), record.clue());
    let is_over = game.outcome().is_some();
    let view = if is_over { game.unmasked().clone() } else { game.view() };
    let frame = Frame { title, clue: clue.as_ref(), is_over, ..Frame::of(&view) };
    painter.whole_frame(&frame, repl::columns())
}

fn moves(painter: &Painter, title: Title, view: &View) -> Vec<String> {
    let turns =
        (0..view.history().len()).flat_map(|it| painter.transcript(view, it, repl::columns()));
    [painter.paint(Tone::Strong, &title.to_string())].into_iter().chain(turns).collect()
}

/// Redraws the game in place at each key, until the user quits or steps past the end.
fn browse(painter: &Painter, title: Title, record: &Record) -> Result<()> {
    let (game, terminal) = (record.game(), Term::stdout());
    let (first, last) = (game.rules().prefilled, game.history().len());
    let (mut turn, mut drawn) = (first, 0);
    loop {
        let (view, (rows, columns)) = (game.after(turn).view(), terminal.size());
        let size = Size { columns: columns.into(), rows: usize::from(rows).saturating_sub(1) };
        let is_over = turn == last && game.outcome().is_some();
        let frame = Frame { title, is_over, ..Frame::of(&view) };
        let lines = painter.frame(&frame, size);
        let status = format!("Move {turn} of {last}   {STEP_KEYS}");
        terminal.clear_last_lines(drawn)?;
        output::print(lines.join("\n"))?;
        drawn = lines.len();
        let status = console::truncate_str(&status, size.columns.saturating_sub(1), "…");
        terminal.write_str(&painter.paint(Tone::Dim, &status))?;

        let key = terminal.read_key_raw();
        terminal.clear_line()?;
        turn = match key? {
            Key::ArrowRight | Key::Enter | Key::Char(' ' | 'n' | 'l') if turn == last => {
                return print_with_result(painter, &[], record);
            }
            Key::ArrowRight | Key::Enter | Key::Char(' ' | 'n' | 'l') => turn + 1,
            Key::ArrowLeft | Key::Backspace | Key::Char('b' | 'h') => turn.max(first + 1) - 1,
            Key::Home => first,
            Key::End => last,
            Key::Escape | Key::CtrlC | Key::Char('q' | '\u{4}') => break,
            _ => turn,
        };
    }
    painter.take_failure().inspect(|failure| output::warning(failure));
    Ok(())
}
