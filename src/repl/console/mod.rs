//! Shows the game and reads the player's lines, on a terminal or through pipes.

mod assistant;
mod editor;
mod plain;
mod screen;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

pub(super) use assistant::Vocabulary;
use editor::{Editor, Typed};
use plain::PlainInput;
use screen::Screen;

use super::scene::Scene;
use crate::render::{Depth, Painter, Size, Tone};
use crate::text::{printable, printable_lines};

const PROMPT: &str = "> ";
const LONGEST_ECHO: usize = 500;
const USUAL_COLUMNS: usize = 80;

/// Warnings from anywhere in the program, held until they can be shown without being painted over.
#[derive(Clone, Default)]
pub(crate) struct Notices(Arc<Mutex<Vec<String>>>);

impl Notices {
    pub(crate) fn add(&self, text: impl ToString) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(text.to_string());
    }

    pub(crate) fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The size of the terminal now, if standard output is one that knows it.
pub(super) fn terminal_size() -> Option<Size> {
    let (width, height) = terminal_size::terminal_size_of(io::stdout())?;
    Some(Size { columns: width.0.into(), rows: height.0.into() })
}

/// The colours that standard output can show.
pub(super) fn depth() -> Depth {
    Depth::detect(io::stdout().is_terminal())
}

/// The width to write for.
pub(crate) fn columns() -> usize {
    terminal_size().map_or(USUAL_COLUMNS, |size| size.columns)
}

/// Any text as a paragraph that is safe to show. A word that is too long, as a code is, stays whole.
pub(super) fn paragraph(painter: &Painter, tone: Tone, text: &str, columns: usize) -> Vec<String> {
    wrap(&printable_lines(text), columns).iter().map(|line| painter.paint(tone, line)).collect()
}

/// Breaks text, which may have styles in it, at spaces.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = textwrap::Options::new(columns.clamp(1, 100))
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Into::into).collect()
}

/// What the program has to say since the last prompt.
#[derive(Default)]
pub(super) struct Reply {
    pub lines: Vec<String>,
    /// Whether it is to be read in place of the boards, not below them.
    pub is_page: bool,
    /// Whether the newest guess is to be turned over tile by tile.
    pub reveals: bool,
}

enum Input {
    Editor(Box<Editor>, Screen),
    Plain(PlainInput),
}

/// Where lines come from.
pub(crate) struct Console {
    input: Input,
}

impl Console {
    /// `history` is the file that keeps what is typed at a terminal.
    pub(crate) fn open(history: Option<PathBuf>) -> Self {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb;
        let Some(editor) = is_interactive.then(|| Editor::new(history)).flatten() else {
            return Self { input: Input::Plain(PlainInput::new()) };
        };
        // Making this stream has a Windows console obey escape sequences from now on.
        #[cfg(windows)]
        drop(anstream::stdout());
        #[cfg(unix)]
        signals::restore_terminal_when_killed();
        Self { input: Input::Editor(Box::new(editor), Screen::default()) }
    }

    /// Whether frames are painted in place. If not, the output is a transcript.
    pub(super) fn paints(&self, painter: &Painter) -> bool {
        matches!(self.input, Input::Editor(..)) && !painter.is_spoken()
    }

    /// Whether someone is typing at a terminal that cannot be painted on.
    pub(super) fn is_teletype(&self) -> bool {
        matches!(self.input, Input::Plain(_)) && io::stdin().is_terminal()
    }

    /// Asks the terminal to put text on the clipboard. False if there is no terminal to ask.
    pub(super) fn copy(&self, text: &str) -> bool {
        let request = || format!("\x1b]52;c;{}\x07", data_encoding::BASE64.encode(text.as_bytes()));
        matches!(self.input, Input::Editor(..)) && write(&request()).is_ok()
    }

    /// Shows the reply, and waits for a line. None means that the player is leaving.
    pub(super) fn ask(
        &mut self,
        scene: &Scene,
        reply: Reply,
        vocabulary: Vocabulary,
    ) -> io::Result<Option<String>> {
        let paints = self.paints(scene.painter);
        if let Input::Editor(editor, screen) = &mut self.input {
            editor.prepare(vocabulary);
            if paints {
                return screen.ask(editor, scene, reply);
            }
            *screen = Screen::default();
        }
        write_lines(&reply.lines)?;
        self.read_line()
    }

    /// Prompts for a line of a transcript. One that comes through a pipe is echoed.
    pub(crate) fn read_line(&mut self) -> io::Result<Option<String>> {
        match &mut self.input {
            Input::Editor(editor, _) => loop {
                match editor.read(|_| ())? {
                    Typed::Line(line) => return Ok(Some(line)),
                    Typed::Leave => return Ok(None),
                    Typed::Redraw | Typed::Resumed => {}
                }
            },
            Input::Plain(input) if io::stdin().is_terminal() => {
                write(PROMPT)?;
                input.read()
            }
            Input::Plain(input) => {
                let Some(line) = input.read()? else { return Ok(None) };
                let echo = printable(&line[..line.floor_char_boundary(LONGEST_ECHO)]);
                write_lines(&[format!("{PROMPT}{echo}").trim_end().to_owned()])?;
                Ok(Some(line))
            }
        }
    }

    /// Says the last words, and leaves the game on the screen above them.
    pub(super) fn close(&mut self, scene: &Scene, reply: Reply) -> io::Result<()> {
        match &mut self.input {
            Input::Editor(_, screen) if screen.shows_boards() => screen.close(scene, reply),
            _ => write_lines(&reply.lines),
        }
    }

    /// Prints lines now. Only a transcript has a use for that.
    pub(super) fn print(&self, lines: &[String]) -> io::Result<()> {
        write_lines(lines)
    }
}

fn write_lines(lines: &[String]) -> io::Result<()> {
    write(&lines.iter().flat_map(|line| [line, "\n"]).collect::<String>())
}

fn write(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}
