//! What went wrong in a script, and where.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::budget::Stop;
use super::trace::{self, Frame};
use super::values::clip;
use polydle_core::text::{Mistake, Mistakes, Source, nearest, printable};

/// Bytes kept of a message, which a script can make as long as it likes.
const MAX_MESSAGE_BYTES: usize = 500;

/// Standard names that the sandbox removes.
const REMOVED_GLOBALS: [&str; 12] = [
    "io",
    "os",
    "require",
    "package",
    "debug",
    "coroutine",
    "load",
    "loadfile",
    "dofile",
    "collectgarbage",
    "warn",
    "dump",
];
const GLOBALS: [&str; 14] = [
    "assert",
    "error",
    "ipairs",
    "math",
    "pairs",
    "polydle",
    "print",
    "select",
    "setmetatable",
    "string",
    "table",
    "tonumber",
    "tostring",
    "utf8",
];

/// A script failed. This displays as the line at fault and a traceback, safe for a terminal.
#[derive(Debug, Clone)]
pub struct ScriptError(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    source: Arc<Source>,
    message: String,
    line: Option<usize>,
    frames: Vec<Frame>,
    stop: Option<Stop>,
    /// A tree's mistakes, which have places of their own.
    mistakes: Option<Mistakes>,
    note: Option<String>,
}

impl ScriptError {
    /// A failure with no line, unless the message starts with one, as Lua's do.
    pub fn new(source: &Arc<Source>, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        let (line, message) = trace::split_position(&message);
        let message = printable(&clip(message.as_bytes(), MAX_MESSAGE_BYTES)).into_owned();
        let (source, (frames, stop, mistakes, note)) = (Arc::clone(source), Default::default());
        Self(Box::new(Details { source, message, line, frames, stop, mistakes, note }))
    }

    pub(super) fn stopped(source: &Arc<Source>, stop: Stop) -> Self {
        let mut error = Self::new(source, stop);
        error.0.stop = Some(stop);
        error
    }

    pub(super) fn from_mistakes(source: &Arc<Source>, mistakes: Mistakes) -> Self {
        let mut error = Self::new(source, "the tree cannot be read with this word list");
        error.0.mistakes = Some(mistakes);
        error
    }

    /// Adds the calls that were under way, innermost first.
    pub(super) fn with_frames(mut self, frames: Vec<Frame>) -> Self {
        self.0.line = self.0.line.or(frames.first().map(|frame| frame.line));
        self.0.frames = frames;
        self
    }

    /// Sets the line, unless the error has one.
    pub(super) fn or_at(mut self, line: Option<usize>) -> Self {
        self.0.line = self.0.line.or(line);
        self
    }

    /// Blames `origin` in place of the script, unless the error has a line there.
    pub(super) fn or_in(mut self, origin: &str) -> Self {
        if self.0.line.is_none() {
            self.0.source = Arc::new(Source::new(origin, ""));
        }
        self
    }

    /// Adds the circumstances, as a last line.
    pub(super) fn with_note(mut self, note: String) -> Self {
        self.0.note = Some(note);
        self
    }

    /// The same error, with the script's place named as `rename` says.
    pub fn renamed(mut self, rename: fn(&str) -> &str) -> Self {
        self.0.source = Arc::new(Source::new(rename(self.0.source.origin()), self.0.source.text()));
        self
    }

    /// Whether the clock stopped the script. That depends on the machine, so it is no game's result.
    pub fn is_timeout(&self) -> bool {
        self.0.stop == Some(Stop::Time)
    }

    /// Whether the script used up its work or its memory.
    pub fn is_over_budget(&self) -> bool {
        matches!(self.0.stop, Some(Stop::Work(_) | Stop::Memory(_)))
    }

    /// Whether two failures are one fault: the same line and cause, whatever words they quote.
    pub fn is_like(&self, other: &Self) -> bool {
        let pattern = |error: &Self| -> String {
            let unquoted = error.0.message.split('"').step_by(2).flat_map(str::chars);
            unquoted.take_while(|&c| c != ':').filter(|c| !c.is_ascii_digit()).collect()
        };
        self.0.line == other.0.line && pattern(self) == pattern(other)
    }

    #[cfg(test)]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place and the cause, in one line.
    pub fn summary(&self) -> String {
        let line = self.0.line.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{}{line}: {}", printable(self.0.source.origin()), self.0.message)
    }

    fn help(&self) -> Option<String> {
        if self.is_timeout() {
            return Some("it may loop for ever; if not, --budget 10 allows more time".into());
        } else if self.is_over_budget() {
            return Some("if it needs more, --budget 10 allows ten times as much".into());
        }
        let (_, named) = self.0.message.split_once(" a nil value (")?;
        let (place, name) = named.strip_suffix("')")?.split_once(" '")?;
        if REMOVED_GLOBALS.contains(&name) {
            return Some(format!("scripts run in a sandbox, which has no `{name}`"));
        }
        if (place, name) == ("field", "data") {
            return Some("polydle.data is nil unless --data names a file".into());
        }
        let meant = nearest(name, GLOBALS).filter(|meant| place == "global" && *meant != name)?;
        Some(format!("did you mean `{meant}`?"))
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { source, message, line, frames, mistakes, note, .. } = &*self.0;
        if let Some(mistakes) = mistakes {
            write!(formatter, "{mistakes}")?;
        } else if let Some(span) = line.and_then(|line| span_of_line(source.text(), line)) {
            let mistake = self.help().into_iter().fold(Mistake::new(span, message), Mistake::help);
            write!(formatter, "{}", Mistakes::new(source, vec![mistake]))?;
        } else {
            write!(formatter, "error: {}", self.summary())?;
            self.help().map_or(Ok(()), |help| write!(formatter, "\nhelp: {help}"))?;
        }
        if !frames.is_empty() {
            write!(formatter, "\nstack traceback:")?;
        }
        for Frame { line, function } in frames {
            write!(formatter, "\n  {}:{line}: in {function}", printable(source.origin()))?;
        }
        note.as_ref().map_or(Ok(()), |note| write!(formatter, "\n{note}"))
    }
}

impl std::error::Error for ScriptError {}

/// The line without its indentation. Lua puts the end of the text on a line of its own.
fn span_of_line(text: &str, number: usize) -> Option<Range<usize>> {
    let lines = text.split_inclusive('\n').scan(0, |start, line| {
        let indent = line.len() - line.trim_start().len();
        let from = *start + indent.min(line.trim_end().len());
        *start += line.len();
        Some(from..from + line.trim().len())
    });
    lines.take(number).last()
}
