//! The line editor. It reads on a thread of its own, so that painting never holds up typing.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, TryRecvError};
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Event, EventContext, EventHandler,
    KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use super::completion::{LineHelper, Vocabulary};
use super::draft::{Draft, Navigation, ReadOutcome};
use crate::repl::line::after_command_mark;

const HISTORY_LINES: usize = 500;
/// While a line is being typed, the screen is checked this often, and at each key.
pub(super) const TICK: Duration = Duration::from_millis(60);

/// Takes the keys that are meant for the screen. The others are left to the editor.
struct Keys(Draft);

impl ConditionalEventHandler for Keys {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, at: &EventContext) -> Option<Cmd> {
        let (before, after) = at.line().split_at_checked(at.pos())?;
        let interrupt = |before: &str, outcome| {
            self.0.state().interruption = Some((outcome, [before, after].concat(), before.len()));
            // `Cmd::Interrupt` would throw away the keys that have been typed ahead.
            Some(Cmd::AcceptLine)
        };
        let navigate = |step| {
            self.0.step(step);
            Some(Cmd::Noop)
        };
        let KeyEvent(key, modifiers) = *event.get(0)?;
        let (is_guess, has_moved) =
            (after_command_mark(at.line()).is_none(), self.0.state().has_moved);
        match (key, modifiers) {
            (KeyCode::Char('L'), Modifiers::CTRL) => interrupt(before, ReadOutcome::Redraw),
            (KeyCode::Char('Z'), Modifiers::CTRL) if cfg!(unix) => {
                interrupt(before, ReadOutcome::Resumed)
            }
            _ if modifiers != Modifiers::NONE => None,
            // In a command, Tab completes.
            (KeyCode::Tab, _) if is_guess => navigate(Navigation::NextBoard),
            (KeyCode::BackTab, _) if is_guess => navigate(Navigation::PreviousBoard),
            (KeyCode::PageDown, _) => navigate(Navigation::NextPage),
            (KeyCode::PageUp, _) => navigate(Navigation::PreviousPage),
            // rustyline keeps one prompt for a whole read. Once a resize has moved the prompt, the
            // next key is applied here, and the read starts again.
            (KeyCode::Char(letter), _) if has_moved => {
                interrupt(&format!("{before}{letter}"), ReadOutcome::Redraw)
            }
            (KeyCode::Backspace, _) if has_moved => {
                interrupt(before.strip_suffix(|_| true).unwrap_or_default(), ReadOutcome::Redraw)
            }
            _ => None,
        }
    }
}

pub(super) struct Editor {
    inner: rustyline::Editor<LineHelper, FileHistory>,
    history: Option<PathBuf>,
    pub draft: Draft,
}

impl Editor {
    pub(super) fn new(history: Option<PathBuf>) -> Option<Self> {
        let config = Config::builder().completion_type(CompletionType::Circular);
        let config = config.max_history_size(HISTORY_LINES).ok()?.build();
        let mut inner = rustyline::Editor::with_config(config).ok()?;
        if let Some(path) = &history {
            inner.load_history(path).ok();
        }
        let draft = Draft::new();
        inner.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(Keys(draft.clone()))));
        Some(Self { inner, history, draft })
    }

    /// Sets what is completed and checked in the next line.
    pub(super) fn prepare(&mut self, vocabulary: Vocabulary) {
        self.inner.set_helper(Some(LineHelper { vocabulary, draft: self.draft.clone() }));
    }

    /// Waits for a line, and calls `on_tick` many times a second until it comes.
    pub(super) fn read(&mut self, mut on_tick: impl FnMut(&Draft)) -> io::Result<ReadOutcome> {
        let (inner, draft) = (&mut self.inner, &self.draft);
        let (prompt, (before, after)) = (draft.prompt(), draft.text());
        draft.state().has_moved = false;
        let outcome = std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            std::thread::Builder::new().spawn_scoped(scope, move || {
                sender.send(inner.readline_with_initial(&prompt, (&before, &after))).ok();
                draft.wake_painter();
            })?;
            loop {
                std::thread::park_timeout(TICK);
                match receiver.try_recv() {
                    Ok(outcome) => return outcome,
                    Err(TryRecvError::Empty) => on_tick(draft),
                    Err(TryRecvError::Disconnected) => return Err(ReadlineError::Eof),
                }
            }
        });
        let interruption = self.draft.state().interruption.take();
        if let Some((outcome, line, cursor)) = interruption {
            self.draft.update(&line, cursor);
            #[cfg(unix)]
            if let ReadOutcome::Resumed = outcome {
                super::signals::suspend();
            }
            return Ok(outcome);
        }
        match outcome {
            Ok(line) => {
                self.draft.update("", 0);
                self.remember(&line);
                Ok(ReadOutcome::Line(line))
            }
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(ReadOutcome::Leave),
            // A key that is not UTF-8.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(ReadOutcome::Redraw)
            }
            Err(error) => Err(io::Error::other(error)),
        }
    }

    /// A failure to save the history is not reported, as no game depends on it.
    fn remember(&mut self, line: &str) {
        if self.inner.add_history_entry(line.trim()).unwrap_or(false)
            && let Some(path) = &self.history
        {
            path.parent().map(std::fs::create_dir_all);
            self.inner.append_history(path).ok();
        }
    }
}
