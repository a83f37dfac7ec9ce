//! `polydle show`.

use std::io;

use console::{Key, Term};
use serde_json::{Value, json};

use super::replays::Loaded;
use super::viewing::{self, ViewOptions};
use super::{Status, output};
use crate::player;
use crate::repl;
use polydle_core::replay::Record;
use polydle_view::{Frame, Layout, Painter, Size, Title, Tone};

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

pub(crate) fn run(args: Args) -> anyhow::Result<Status> {
    let (catalog, view) = (super::catalog(), &args.view);
    let loaded = match view.load(&catalog) {
        Ok(loaded) => loaded,
        Err(status) => return Ok(status),
    };
    let (record, title) = (&loaded.record, player::title_of(&catalog, &loaded.record));
    let is_for_pasting = args.share || args.sealed;
    if !is_for_pasting || view.html.is_some() {
        loaded.refuse_spoiler(&catalog, view.spoil)?;
    }
    viewing::note_caveats(&loaded);
    if let Some(path) = &view.html {
        viewing::write_page(&catalog, path, &loaded, &view.review(&catalog, &loaded))?;
    }
    if args.share {
        view.paint(&catalog, |painter| output::print(painter.share(title, record)))?;
    }
    if args.sealed {
        output::print(record.sealed())?;
    }
    if view.json {
        print_json(&loaded)?;
    } else if !is_for_pasting && view.html.is_none() {
        view.paint(&catalog, |painter| {
            match args.step {
                true if repl::can_repaint() && !painter.is_spoken() => {
                    return browse(painter, title, record);
                }
                true => print_moves(painter, title, record)?,
                false => print_boards(painter, title, record)?,
            }
            viewing::print_result(painter, record)
        })?;
    }
    Ok(loaded.status())
}

fn print_json(loaded: &Loaded) -> io::Result<()> {
    let game = loaded.record.game();
    let text = |&word| game.list().text(word);
    let moves = game.history().iter().zip(1..).map(|(word, turn)| {
        let colors: Vec<_> = (0..game.rules().boards).map(|it| game.colors(turn, it)).collect();
        json!({ "word": text(word), "colors": colors })
    });
    let answers = game.outcome().map(|_| game.answers().iter().map(text).collect::<Vec<_>>());
    let mut facts = loaded.json();
    facts.insert("answers".to_owned(), json!(answers));
    facts.insert("moves".to_owned(), Value::Array(moves.collect()));
    output::print_json(&facts)
}

/// Every row of every board, however many lines that takes.
fn print_boards(painter: &Painter, title: Title, record: &Record) -> io::Result<()> {
    let game = record.game();
    let is_over = game.outcome().is_some();
    let view = if is_over { game.unmasked().clone() } else { game.view() };
    let (clue, layout) = (record.clue(), Layout::Compact);
    let frame = Frame {
        title,
        clue: clue.as_ref(),
        layout,
        keyboard: !is_over,
        is_over,
        ..Frame::of(&view)
    };
    viewing::print(&painter.frame(&frame, viewing::size()))
}

fn print_moves(painter: &Painter, title: Title, record: &Record) -> io::Result<()> {
    let (view, columns) = (record.game().view(), viewing::size().columns);
    output::print(painter.paint(Tone::Strong, &title.to_string()))?;
    (0..view.history().len())
        .try_for_each(|turn| viewing::print(&painter.transcript(&view, turn, columns)))
}

/// Redraws the game in place at each key, until the user quits or steps past the end.
fn browse(painter: &Painter, title: Title, record: &Record) -> io::Result<()> {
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
        viewing::print(&lines)?;
        drawn = lines.len();
        let status = console::truncate_str(&status, size.columns.saturating_sub(1), "…");
        terminal.write_str(&painter.paint(Tone::Dim, &status))?;

        let key = terminal.read_key_raw();
        terminal.clear_line()?;
        turn = match key? {
            Key::ArrowRight | Key::Enter | Key::Char(' ' | 'n' | 'l') if turn == last => {
                return viewing::print_result(painter, record);
            }
            Key::ArrowRight | Key::Enter | Key::Char(' ' | 'n' | 'l') => turn + 1,
            Key::ArrowLeft | Key::Backspace | Key::Char('b' | 'h') => turn.max(first + 1) - 1,
            Key::Home => first,
            Key::End => last,
            Key::Escape | Key::CtrlC | Key::Char('q' | '\u{4}') => return Ok(()),
            _ => turn,
        };
    }
}
