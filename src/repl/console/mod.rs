//! Shows the game and reads the player's lines, on a terminal or through pipes.

mod clipboard;
mod completion;
mod draft;
mod editor;
mod plain;
mod screen;
#[cfg(unix)]
mod signals;
mod viewport;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

pub(super) use clipboard::Copied;
pub(super) use completion::Vocabulary;
use draft::ReadOutcome;
use editor::Editor;
pub(crate) use plain::PlainInput;
use screen::Screen;
#[cfg(unix)]
pub(crate) use signals::say_if_killed;

use super::output::PromptOutput;
use super::scene::Scene;
use super::terminal::{PROMPT, can_repaint, write, write_lines};
use polydle_core::text::printable;
use polydle_view::Painter;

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
    pub(crate) fn open(history: Option<PathBuf>) -> Self {
        let editor = can_repaint().then(|| Editor::new(history)).flatten();
        if editor.is_some() {
            // Making this stream has a Windows console obey escape sequences from now on.
            #[cfg(windows)]
            drop(anstream::stdout());
            #[cfg(unix)]
            signals::restore_terminal_when_killed();
        }
        Self { editor, screen: Screen::default(), plain: PlainInput::new() }
    }

    /// Whether frames are painted in place. If not, the output is a transcript.
    pub(super) fn paints(&self, painter: &Painter) -> bool {
        self.editor.is_some() && !painter.is_spoken()
    }

    /// Whether someone is typing at a terminal that cannot be painted on.
    pub(super) fn is_teletype(&self) -> bool {
        self.editor.is_none() && io::stdin().is_terminal()
    }

    /// Whether a person is typing the lines.
    pub(super) fn is_live(&self) -> bool {
        io::stdin().is_terminal()
    }

    /// Copies text both through the terminal (OSC 52) and with the system's program.
    pub(super) fn copy(&self, text: &str) -> Copied {
        let is_asked = self.editor.is_some() && write(&clipboard::request(text)).is_ok();
        if self.is_live() && clipboard::copy_with_program(text) {
            Copied::Yes
        } else if is_asked {
            Copied::Perhaps
        } else {
            Copied::No
        }
    }

    /// Shows the reply, and waits for a line. None means that the player is leaving.
    pub(super) fn ask(
        &mut self,
        scene: &Scene,
        reply: PromptOutput,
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
    pub(crate) fn read_line(&mut self) -> io::Result<Option<String>> {
        while let Some(editor) = &mut self.editor {
            match editor.read(|draft| drop(draft.take_steps()))? {
                ReadOutcome::Line(line) => return Ok(Some(line)),
                ReadOutcome::Leave => return Ok(None),
                ReadOutcome::Redraw | ReadOutcome::Resumed => {}
            }
        }
        if io::stdin().is_terminal() {
            write(PROMPT)?;
            return self.plain.read();
        }
        let Some(line) = self.plain.read()? else { return Ok(None) };
        let echo = printable(&line[..line.floor_char_boundary(MAX_ECHO)]);
        write_lines(&[format!("{PROMPT}{echo}").trim_end().to_owned()])?;
        Ok(Some(line))
    }

    /// Prints the final reply, and leaves the game on the screen above it.
    pub(super) fn close(&mut self, scene: &Scene, reply: PromptOutput) -> io::Result<()> {
        self.screen.paint_final_frame(scene)?;
        write_lines(&reply.lines)
    }
}
