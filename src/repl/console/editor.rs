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

use super::assistant::{Assistant, Vocabulary};
use super::draft::{Draft, Step};
use crate::repl::line::after_command_mark;

const HISTORY_LINES: usize = 500;
/// The caller gets a turn this often while a line is being typed, and at each key.
pub(super) const TICK: Duration = Duration::from_millis(60);

/// How a wait for a line ended.
#[derive(Debug)]
pub(super) enum Typed {
    Line(String),
    /// Ctrl-C or Ctrl-D.
    Leave,
    /// Ctrl-L, or the prompt has moved. The next read goes on with the same text.
    Redraw,
    /// Ctrl-Z, and the shell has brought the program back. The next read goes on likewise.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
    Resumed,
}

/// Breaks off a read for a key that needs the whole screen.
struct Interruption(Draft, char);

impl ConditionalEventHandler for Interruption {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, home: &EventContext) -> Option<Cmd> {
        self.0.update(home.line(), home.pos());
        self.0.state().key = Some(self.1);
        // An interrupt would throw away the keys that have been typed ahead.
        Some(Cmd::AcceptLine)
    }
}

/// The editor keeps one prompt for a whole read. Once that has moved, as it does when the terminal
/// is resized, the next key is put into the line here, and the read starts again.
struct Restart(Draft);

impl ConditionalEventHandler for Restart {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, at: &EventContext) -> Option<Cmd> {
        let key = event.get(0).filter(|_| self.0.state().has_moved)?;
        let (before, after) = at.line().split_at_checked(at.pos())?;
        let mut before = before.to_owned();
        match *key {
            KeyEvent(KeyCode::Char(letter), Modifiers::NONE) => before.push(letter),
            KeyEvent(KeyCode::Backspace, Modifiers::NONE) => drop(before.pop()),
            _ => return None,
        }
        self.0.state().restart = Some((before, after.to_owned()));
        Some(Cmd::AcceptLine)
    }
}

/// Passes a key on to the screen. In a command, Tab still completes.
struct Stepper(Draft, Step);

impl ConditionalEventHandler for Stepper {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, home: &EventContext) -> Option<Cmd> {
        let is_tab = matches!(self.1, Step::NextBoard | Step::PreviousBoard);
        if is_tab && after_command_mark(home.line()).is_some() {
            return None;
        }
        self.0.step(self.1);
        Some(Cmd::Noop)
    }
}

pub(super) struct Editor {
    inner: rustyline::Editor<Assistant, FileHistory>,
    history: Option<PathBuf>,
    draft: Draft,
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
        for key in if cfg!(unix) { "LZ" } else { "L" }.chars() {
            let handler = Box::new(Interruption(draft.clone(), key));
            inner.bind_sequence(KeyEvent::ctrl(key), EventHandler::Conditional(handler));
        }
        for (key, step) in [
            (KeyCode::Tab, Step::NextBoard),
            (KeyCode::BackTab, Step::PreviousBoard),
            (KeyCode::PageDown, Step::NextPage),
            (KeyCode::PageUp, Step::PreviousPage),
        ] {
            let handler = Box::new(Stepper(draft.clone(), step));
            inner.bind_sequence(KeyEvent(key, Modifiers::NONE), EventHandler::Conditional(handler));
        }
        let restart = EventHandler::Conditional(Box::new(Restart(draft.clone())));
        inner.bind_sequence(Event::Any, restart);
        Some(Self { inner, history, draft })
    }

    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Says what may be typed next.
    pub(super) fn prepare(&mut self, vocabulary: Vocabulary) {
        self.inner.set_helper(Some(Assistant::new(vocabulary, self.draft.clone())));
    }

    /// Waits for a line, and calls `meanwhile` many times a second until it comes.
    pub(super) fn read(&mut self, mut meanwhile: impl FnMut(&Draft)) -> io::Result<Typed> {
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
                    Err(TryRecvError::Empty) => meanwhile(draft),
                    Err(TryRecvError::Disconnected) => return Err(ReadlineError::Eof),
                }
            }
        });
        let restart = self.draft.state().restart.take();
        if let Some((before, after)) = restart {
            self.draft.update(&format!("{before}{after}"), before.len());
            return Ok(Typed::Redraw);
        }
        let key = self.draft.state().key.take();
        match (outcome, key) {
            #[cfg(unix)]
            (Ok(_), Some('Z')) => {
                super::signals::suspend();
                Ok(Typed::Resumed)
            }
            (Ok(_), Some(_)) => Ok(Typed::Redraw),
            (Ok(line), None) => {
                self.draft.update("", 0);
                self.remember(&line);
                Ok(Typed::Line(line))
            }
            (Err(ReadlineError::Interrupted | ReadlineError::Eof), _) => Ok(Typed::Leave),
            // A key that is not UTF-8.
            (Err(ReadlineError::Io(error)), _) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Typed::Redraw)
            }
            (Err(error), _) => Err(io::Error::other(error)),
        }
    }

    /// History is a convenience, so a failure to keep it goes unsaid.
    fn remember(&mut self, line: &str) {
        if self.inner.add_history_entry(line.trim()).unwrap_or(false)
            && let Some(path) = &self.history
        {
            path.parent().map(std::fs::create_dir_all);
            self.inner.append_history(path).ok();
        }
    }
}
