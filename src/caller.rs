//! A program that runs a command inside its own process, as the Python package does.
//!
//! On the command's thread it takes the place of the standard streams and of Ctrl-C.

use std::cell::RefCell;
use std::io::{self, Cursor, Read, Write};
use std::sync::atomic::AtomicBool;

use crate::bots::Function;

thread_local!(static CALLER: RefCell<Option<Caller>> = const { RefCell::new(None) });

/// What a command is given, and what it says.
pub struct Caller {
    /// Standard input.
    pub input: Vec<u8>,
    /// The functions that may be named as bots.
    pub functions: Vec<Function>,
    /// Setting it stops the command.
    pub stop: &'static AtomicBool,
    /// Standard output.
    pub output: Vec<u8>,
    /// Each `note`, `warning` or `error`, with its text.
    pub reports: Vec<(&'static str, String)>,
}

impl Caller {
    /// Is the caller of all that `command` does on this thread.
    pub fn call(self, command: impl FnOnce()) -> Self {
        CALLER.set(Some(self));
        command();
        CALLER.take().expect("nothing else takes it")
    }
}

/// None if the command has a process of its own.
pub fn with<T>(action: impl FnOnce(&mut Caller) -> T) -> Option<T> {
    CALLER.with_borrow_mut(|caller| caller.as_mut().map(action))
}

pub fn stdin() -> Box<dyn Read> {
    match with(|caller| std::mem::take(&mut caller.input)) {
        Some(input) => Box::new(Cursor::new(input)),
        None => Box::new(io::stdin()),
    }
}

/// Writes to the caller, if there is one.
pub struct Stdout<W>(pub W);

impl<W: Write> Write for Stdout<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        with(|caller| caller.output.write(bytes)).unwrap_or_else(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
