//! The line editor, and the keys that are meant for the screen.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, TryRecvError};
use std::thread::{self, Thread};
use std::time::Duration;

use parking_lot::Mutex;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Event, EventContext, EventHandler,
    Helper, KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use super::completion::LineHelper;
use crate::repl::line::after_command_mark;
use crate::repl::output::{PROMPT, can_repaint};

const HISTORY_LINES: usize = 500;
/// While a line is being typed, the screen is checked this often, and at each key.
pub(super) const TICK: Duration = Duration::from_millis(60);

/// How a wait for a line ended.
pub(crate) enum Typed {
    Line(String),
    /// Ctrl-C.
    Cancel,
    /// Ctrl-D, or the end of the input.
    End,
    /// Ctrl-L, a key that is not UTF-8, or the prompt has moved. The next read has the same text.
    Redraw,
    /// Ctrl-Z, and the shell has brought the program back. The next read goes on likewise.
    Resumed,
}

/// A line editor with its history file. Trouble with that is not reported: nothing depends on it.
pub(crate) struct LineEditor<H: Helper> {
    pub inner: rustyline::Editor<H, FileHistory>,
    history: Option<PathBuf>,
}

impl<H: Helper> LineEditor<H> {
    /// None unless the terminal can be painted on.
    pub fn open(history: Option<PathBuf>, completion: CompletionType) -> Option<Self> {
        let config = Config::builder().completion_type(completion).max_history_size(HISTORY_LINES);
        let config = config.ok().filter(|_| can_repaint())?.build();
        let mut inner = rustyline::Editor::with_config(config).ok()?;
        history.as_ref().map(|path| inner.load_history(path));
        Some(Self { inner, history })
    }

    pub fn read(&mut self, prompt: &str) -> io::Result<Typed> {
        let read = self.inner.readline(prompt);
        self.accept(read)
    }

    /// Keeps a line that was read in the history.
    fn accept(&mut self, read: rustyline::Result<String>) -> io::Result<Typed> {
        if let Ok(line) = &read
            && self.inner.add_history_entry(line.trim()).unwrap_or(false)
            && let Some(path) = &self.history
        {
            path.parent().map(std::fs::create_dir_all);
            self.inner.append_history(path).ok();
        }
        read.map(Typed::Line).or_else(|error| match error {
            ReadlineError::Interrupted => Ok(Typed::Cancel),
            ReadlineError::Eof => Ok(Typed::End),
            ReadlineError::Io(it) if it.kind() == io::ErrorKind::InvalidData => Ok(Typed::Redraw),
            error => Err(io::Error::other(error)),
        })
    }
}

/// A key that changes the board or the page shown, and not the line.
#[derive(Clone, Copy)]
pub(super) enum Navigation {
    NextBoard,
    PreviousBoard,
    NextPage,
    PreviousPage,
}

/// The line being typed. The editor's thread shares it with the painter's, which each change wakes.
#[derive(Clone)]
pub(super) struct Draft {
    state: Arc<Mutex<DraftState>>,
    painter: Thread,
}

#[derive(Default)]
struct DraftState {
    /// The text on each side of the cursor.
    text: [String; 2],
    steps: Vec<Navigation>,
    /// The blank columns before the prompt.
    margin: usize,
    /// Whether the margin has changed since the read began.
    has_moved: bool,
    /// Why a key ended the read early, and the line and the cursor that the next read starts with.
    interruption: Option<(Typed, String, usize)>,
}

impl Draft {
    pub fn update(&self, line: &str, cursor: usize) {
        let (before, after) = line.split_at_checked(cursor).unwrap_or((line, ""));
        self.state.lock().text = [before.to_owned(), after.to_owned()];
        self.painter.unpark();
    }

    /// Moves the prompt, and says whether that is a change.
    pub fn set_margin(&self, margin: usize) -> bool {
        let mut state = self.state.lock();
        let is_change = std::mem::replace(&mut state.margin, margin) != margin;
        state.has_moved |= is_change;
        is_change
    }

    pub fn prompt(&self) -> String {
        " ".repeat(self.state.lock().margin) + PROMPT
    }

    pub fn take_steps(&self) -> Vec<Navigation> {
        std::mem::take(&mut self.state.lock().steps)
    }

    /// The text on each side of the cursor.
    pub fn text(&self) -> [String; 2] {
        self.state.lock().text.clone()
    }
}

/// Takes the keys that are meant for the screen. The others are left to the editor.
impl ConditionalEventHandler for Draft {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, at: &EventContext) -> Option<Cmd> {
        let (before, after) = at.line().split_at_checked(at.pos())?;
        let interrupt = |before: &str, why| {
            self.state.lock().interruption = Some((why, [before, after].concat(), before.len()));
            // `Cmd::Interrupt` would throw away the keys that have been typed ahead.
            Some(Cmd::AcceptLine)
        };
        let navigate = |step| {
            self.state.lock().steps.push(step);
            self.painter.unpark();
            Some(Cmd::Noop)
        };
        let KeyEvent(key, modifiers) = *event.get(0)?;
        let (is_guess, has_moved) =
            (after_command_mark(at.line()).is_none(), self.state.lock().has_moved);
        match (key, modifiers) {
            (KeyCode::Char('L'), Modifiers::CTRL) => interrupt(before, Typed::Redraw),
            (KeyCode::Char('Z'), Modifiers::CTRL) if cfg!(unix) => {
                interrupt(before, Typed::Resumed)
            }
            _ if modifiers != Modifiers::NONE => None,
            // In a command, Tab completes.
            (KeyCode::Tab, _) if is_guess => navigate(Navigation::NextBoard),
            (KeyCode::BackTab, _) if is_guess => navigate(Navigation::PreviousBoard),
            (KeyCode::PageDown, _) => navigate(Navigation::NextPage),
            (KeyCode::PageUp, _) => navigate(Navigation::PreviousPage),
            // rustyline keeps one prompt for a whole read. Once a resize has moved the prompt, the
            // next key is applied here, and the read starts again.
            _ if !has_moved => None,
            (KeyCode::Char(letter), _) => interrupt(&format!("{before}{letter}"), Typed::Redraw),
            (KeyCode::Backspace, _) => {
                interrupt(before.strip_suffix(|_| true).unwrap_or_default(), Typed::Redraw)
            }
            _ => None,
        }
    }
}

/// The game's editor. It reads on a thread of its own, so that painting never holds up typing.
pub(super) struct Editor {
    pub lines: LineEditor<LineHelper>,
    pub draft: Draft,
}

impl Editor {
    /// To be called on the painter's thread.
    pub fn open(history: Option<PathBuf>) -> Option<Self> {
        let mut lines = LineEditor::open(history, CompletionType::Circular)?;
        let draft = Draft { state: Arc::default(), painter: thread::current() };
        lines.inner.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(draft.clone())));
        Some(Self { lines, draft })
    }

    /// Waits for a line, and calls `on_tick` many times a second until it comes.
    pub fn read(&mut self, mut on_tick: impl FnMut(&Draft)) -> io::Result<Typed> {
        let (inner, draft) = (&mut self.lines.inner, &self.draft);
        let (prompt, [before, after]) = (draft.prompt(), draft.text());
        draft.state.lock().has_moved = false;
        let read = thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            thread::Builder::new().spawn_scoped(scope, move || {
                sender.send(inner.readline_with_initial(&prompt, (&before, &after))).ok();
                draft.painter.unpark();
            })?;
            loop {
                thread::park_timeout(TICK);
                match receiver.try_recv() {
                    Ok(read) => return read,
                    Err(TryRecvError::Empty) => on_tick(draft),
                    Err(TryRecvError::Disconnected) => return Err(ReadlineError::Eof),
                }
            }
        });
        let interruption = draft.state.lock().interruption.take();
        let Some((why, line, cursor)) = interruption else {
            return self.lines.accept(read.inspect(|_| draft.update("", 0)));
        };
        draft.update(&line, cursor);
        #[cfg(unix)]
        if let Typed::Resumed = why {
            // Does what Ctrl-Z does, and returns when the shell has brought the program back.
            rustix::process::kill_current_process_group(rustix::process::Signal::TSTP).ok();
        }
        Ok(why)
    }
}
