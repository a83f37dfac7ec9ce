//! Standard output: its size and colours, and writing to it.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;

use crate::catalog::{Catalog, built_in_look, load_theme};
use crate::player::home::{Setting, Settings};
use crate::player::setting_or_default;
use polydle_lua::{Kind, ScriptError};
use polydle_view::theme::Theme;
use polydle_view::{Depth, Painter, Size, is_dumb};

pub(super) const PROMPT: &str = "> ";
const USUAL_COLUMNS: usize = 80;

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
