//! Shows the game and reads the player's lines, on a terminal or through pipes.

mod assistant;
mod clipboard;
mod draft;
mod editor;
mod plain;
mod screen;
mod sight;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

pub(super) use assistant::Vocabulary;
pub(super) use clipboard::Copied;
use editor::{Editor, Typed};
pub(crate) use plain::PlainInput;
use screen::Screen;
#[cfg(unix)]
pub(crate) use signals::say_if_killed;

use super::output::Reply;
use super::scene::Scene;
use super::terminal::{PROMPT, can_repaint, write, write_lines};
use crate::render::Painter;
use crate::text::printable;

const MAX_ECHO: usize = 500;

/// Only Unix has the signals.
#[cfg(not(unix))]
pub(crate) fn say_if_killed(_: Option<String>) {}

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
        let Some(editor) = can_repaint().then(|| Editor::new(history)).flatten() else {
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

    /// Whether a person is typing the lines.
    pub(super) fn is_live(&self) -> bool {
        matches!(self.input, Input::Editor(..)) || self.is_teletype()
    }

    /// Puts text on a person's clipboard, in every way that there is.
    pub(super) fn copy(&self, text: &str) -> Copied {
        let is_asked =
            matches!(self.input, Input::Editor(..)) && write(&clipboard::request(text)).is_ok();
        if self.is_live() && clipboard::give_to_system(text) {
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
            editor.draft().set_margin(0);
        }
        write_lines(&reply.lines)?;
        self.read_line()
    }

    /// Prompts for a line of a transcript. One that comes through a pipe is echoed.
    pub(crate) fn read_line(&mut self) -> io::Result<Option<String>> {
        match &mut self.input {
            Input::Editor(editor, _) => loop {
                match editor.read(|draft| drop(draft.take_steps()))? {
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
                let echo = printable(&line[..line.floor_char_boundary(MAX_ECHO)]);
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
}
