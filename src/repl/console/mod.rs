//! Shows the game and reads the player's lines, on a terminal or through pipes.

mod clipboard;
mod completion;
mod editor;
mod screen;
#[cfg(unix)]
mod signals;

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::PathBuf;

use encoding_rs_io::DecodeReaderBytes;

use self::completion::LineHelper;
use self::editor::Editor;
use self::screen::Screen;
use super::line::MAX_LINE;
use super::output::{PROMPT, Reply, write, write_lines};
use super::scene::Scene;
pub(super) use completion::Vocabulary;
pub(crate) use editor::{LineEditor, Typed};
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

    /// Sets what is completed and checked in the next line.
    pub(super) fn prepare(&mut self, vocabulary: Vocabulary) {
        if let Some(Editor { lines, draft }) = &mut self.editor {
            lines.inner.set_helper(Some(LineHelper { vocabulary, draft: draft.clone() }));
        }
    }

    /// Shows the reply, and waits for a line. None means that the player is leaving.
    pub(super) fn ask(&mut self, scene: &Scene, reply: Reply) -> io::Result<Option<String>> {
        match &mut self.editor {
            Some(it) if !scene.painter.is_spoken() => return self.screen.ask(it, scene, reply),
            Some(editor) => _ = editor.draft.set_margin(0),
            None => {}
        }
        self.screen = Screen::default();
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

/// Standard input, in UTF-8 or UTF-16 and with any line ends.
#[derive(Default)]
pub(crate) struct PlainInput {
    /// None until the first line is asked for, because opening it waits for input.
    bytes: Option<io::Bytes<BufReader<Box<dyn Read>>>>,
    is_after_return: bool,
}

impl PlainInput {
    /// As [`Self::read`], but a person who is typing is first shown `prompt`, on `out`.
    pub fn ask(&mut self, prompt: &str, mut out: impl Write) -> io::Result<Option<String>> {
        if io::stdin().is_terminal() {
            write!(out, "{prompt}").and_then(|()| out.flush())?;
        }
        self.read()
    }

    /// The next line. Of one that is too long, only enough is kept to show that it is.
    pub fn read(&mut self) -> io::Result<Option<String>> {
        if self.bytes.is_none() {
            let mut input = io::stdin().lock();
            let text: Box<dyn Read> = match input.fill_buf()? {
                [] => return Ok(None),
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Box::new(DecodeReaderBytes::new(input)),
                _ => Box::new(input),
            };
            self.bytes = Some(BufReader::new(text).bytes());
        }
        let mut line = Vec::with_capacity(64);
        let text =
            |line: &[u8]| String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned();
        for byte in self.bytes.iter_mut().flatten() {
            let byte = byte?;
            let is_after_return = std::mem::replace(&mut self.is_after_return, byte == b'\r');
            match byte {
                b'\n' if is_after_return => {}
                b'\n' | b'\r' => return Ok(Some(text(&line))),
                _ if line.len() <= MAX_LINE + '\u{feff}'.len_utf8() => line.push(byte),
                _ => {}
            }
        }
        Ok((!line.is_empty()).then(|| text(&line)))
    }
}
