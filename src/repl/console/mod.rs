//! Shows the game and reads the player's lines, on a terminal or through pipes.

mod clipboard;
mod completion;
mod editor;
mod plain;
mod screen;
#[cfg(unix)]
mod signals;
mod viewport;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use self::editor::Editor;
use self::screen::Screen;
use super::output::Reply;
use super::scene::Scene;
use super::terminal::{PROMPT, write, write_lines};
pub(super) use completion::Vocabulary;
pub(crate) use editor::{LineEditor, Typed};
pub(crate) use plain::PlainInput;
use polydle_core::text::printable;
use polydle_view::Painter;
#[cfg(unix)]
pub(crate) use signals::say_if_killed;

const MAX_ECHO: usize = 500;

/// Only Unix has the signals.
#[cfg(not(unix))]
pub(crate) fn say_if_killed(_: Option<String>) {}

/// Where lines come from.
pub(crate) struct Console {
    /// None unless the terminal can be painted on. Lines then come from `plain`.
    editor: Option<Editor>,
    screen: Screen,
    plain: PlainInput,
}

impl Console {
    /// `history` is the file that keeps what is typed at a terminal.
    pub fn open(history: Option<PathBuf>) -> Self {
        let editor = Editor::open(history);
        if editor.is_some() {
            // Making this stream has a Windows console obey escape sequences from now on.
            #[cfg(windows)]
            drop(anstream::stdout());
            #[cfg(unix)]
            signals::restore_terminal_when_killed();
        }
        Self { editor, screen: Screen::default(), plain: PlainInput::default() }
    }

    /// Whether frames are painted in place. If not, the output is a transcript.
    pub(super) fn paints(&self, painter: &Painter) -> bool {
        self.editor.is_some() && !painter.is_spoken()
    }

    /// Whether someone is typing at a terminal that cannot be painted on.
    pub fn is_teletype(&self) -> bool {
        self.editor.is_none() && io::stdin().is_terminal()
    }

    /// Whether a person is typing the lines.
    pub fn is_live(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// Copies text both through the terminal and with the system's program, and says how it went.
    pub fn copy(&self, text: &str) -> Option<&'static str> {
        let is_asked = self.editor.is_some() && write(&clipboard::request(text)).is_ok();
        if self.is_live() && clipboard::copy_with_program(text) {
            return Some("Copied to the clipboard.");
        }
        is_asked.then_some("Your terminal was asked to copy this. If it did not, select the text.")
    }

    /// Shows the reply, and waits for a line. None means that the player is leaving.
    pub(super) fn ask(
        &mut self,
        scene: &Scene,
        reply: Reply,
        vocabulary: Vocabulary,
    ) -> io::Result<Option<String>> {
        let paints = self.paints(scene.painter);
        if let Some(editor) = &mut self.editor {
            editor.prepare(vocabulary);
            if paints {
                return self.screen.ask(editor, scene, reply);
            }
            self.screen = Screen::default();
            editor.draft.set_margin(0);
        }
        write_lines(&reply.lines)?;
        self.read_line()
    }

    /// Prompts for a line of a transcript. One that comes through a pipe is echoed.
    pub fn read_line(&mut self) -> io::Result<Option<String>> {
        while let Some(editor) = &mut self.editor {
            match editor.read(|draft| drop(draft.take_steps()))? {
                Typed::Line(line) => return Ok(Some(line)),
                Typed::Cancel | Typed::End => return Ok(None),
                Typed::Redraw | Typed::Resumed => {}
            }
        }
        let line = self.plain.ask(PROMPT, io::stdout())?;
        if let Some(line) = line.as_ref().filter(|_| !self.is_live()) {
            let echo = printable(&line[..line.floor_char_boundary(MAX_ECHO)]);
            write_lines(&[format!("{PROMPT}{echo}").trim_end().to_owned()])?;
        }
        Ok(line)
    }

    /// Prints the final reply, and leaves the game on the screen above it.
    pub(super) fn close(&mut self, scene: &Scene, reply: Reply) -> io::Result<()> {
        self.screen.paint_final_frame(scene)?;
        write_lines(&reply.lines)
    }
}
