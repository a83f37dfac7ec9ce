//! Standard output: its size and colours, and what the prompt has to say on it.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;
use textwrap::core::display_width;

use crate::catalog::{Catalog, built_in_look, load_theme};
use crate::player::home::{Setting, Settings};
use crate::player::setting_or_default;
use polydle_core::text::printable_lines;
use polydle_lua::{Kind, ScriptError};
use polydle_view::theme::Theme;
use polydle_view::{Depth, Painter, Size, Tone, is_dumb};

pub(super) const PROMPT: &str = "> ";
const USUAL_COLUMNS: usize = 80;

/// Warnings from anywhere in the program, held until they can be shown without being painted over.
#[derive(Clone)]
pub(crate) struct Notices {
    held: Arc<Mutex<Vec<String>>>,
    /// Writes one to standard error.
    pub warn: fn(String),
}

impl Notices {
    pub fn new(warn: fn(String)) -> Self {
        Self { held: Arc::default(), warn }
    }

    pub fn add(&self, text: impl ToString) {
        self.held.lock().push(text.to_string());
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.held.lock())
    }

    pub fn flush(&self) {
        self.take().into_iter().for_each(self.warn);
    }
}

/// The output since the last prompt.
#[derive(Default)]
pub(super) struct Reply {
    pub lines: Vec<String>,
    /// Whether it is to be read in place of the boards, not below them.
    pub is_page: bool,
    /// Whether the newest guess is to be turned over tile by tile.
    pub reveals: bool,
    /// Whether another game has taken the screen.
    pub opens_game: bool,
}

/// Writes the next reply.
pub(super) struct Output {
    pub painter: Painter,
    pub reply: Reply,
    pub notices: Notices,
}

impl Output {
    pub fn say(&mut self, tone: Tone, text: &str) {
        self.add(paragraph(&self.painter, tone, text));
    }

    pub fn add(&mut self, lines: Vec<String>) {
        self.reply.lines.extend(lines);
    }

    pub fn gap(&mut self) {
        self.reply.lines.push(String::new());
    }

    /// Shows lines in place of the boards.
    pub fn page(&mut self, lines: Vec<String>) {
        self.add(lines);
        self.reply.is_page = true;
    }

    /// Names and their descriptions, in two columns if there is room. The marked one stands out.
    pub fn list(&mut self, rows: &[(String, String)], marked: Option<&str>) {
        const MIN_TEXT_WIDTH: usize = 24;
        let indent = rows.iter().map(|(name, _)| display_width(name) + 2).max().unwrap_or(0);
        let is_stacked = indent + MIN_TEXT_WIDTH > columns();
        let indent = if is_stacked { 2 } else { indent };
        for (name, text) in rows {
            let tone = if marked == Some(name) { Tone::Good } else { Tone::Strong };
            let mut label = self.painter.paint(tone, name);
            self.reply.lines.extend(is_stacked.then(|| std::mem::take(&mut label)));
            for line in wrap(&printable_lines(text), columns().saturating_sub(indent)) {
                let label = std::mem::take(&mut label);
                self.reply.lines.push(padded(&label, indent) + &line);
            }
        }
    }
}

/// Any text as a paragraph that is safe to show. A word that is too long, as a code is, stays whole.
pub(super) fn paragraph(painter: &Painter, tone: Tone, text: &str) -> Vec<String> {
    wrap(&printable_lines(text), columns()).iter().map(|line| painter.paint(tone, line)).collect()
}

/// Breaks text, which may have styles in it, at spaces.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns.clamp(1, 100))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

/// Text, which may have styles in it, with blanks after it up to `width`.
pub(super) fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(display_width(text)))
}

/// The size of the terminal now, if standard output is one that knows it.
pub(super) fn terminal_size() -> Option<Size> {
    let (rows, columns) = console::Term::stdout().size_checked()?;
    Some(Size { columns: columns.into(), rows: rows.into() })
}

/// Whether someone is at a terminal that can be painted on.
pub(crate) fn can_repaint() -> bool {
    let is_dumb = std::env::var("TERM").is_ok_and(|term| is_dumb(&term));
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// The width to write for.
pub(crate) fn columns() -> usize {
    terminal_size().map_or(USUAL_COLUMNS, |size| size.columns)
}

/// A painter for standard output, in the theme that was `asked` for or else the settings'. One that
/// fails is replaced by the default, and `Painter::take_failure` reports it.
pub(crate) fn painter(catalog: &Catalog, asked: Option<&str>, usual: &Settings) -> Result<Painter> {
    let load = |name: &str| Ok(painter_of(load_theme(&catalog.script(Kind::Theme, name)?)));
    asked.map_or_else(|| setting_or_default(catalog, usual, Setting::Theme, load), load)
}

pub(super) fn painter_of(theme: Result<Theme, ScriptError>) -> Painter {
    Painter::new(theme, Depth::detect(io::stdout().is_terminal()), built_in_look)
}

pub(super) fn write_lines(lines: &[String]) -> io::Result<()> {
    write(&lines.iter().flat_map(|line| [line, "\n"]).collect::<String>())
}

pub(super) fn write(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}
