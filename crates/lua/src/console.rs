//! Where a script's `print` goes.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::values::clip;
use polydle_core::text::{printable, printable_lines};

/// Lines that one script may print in one run of the program, over all its games.
const MAX_LINES: usize = 200;
/// Bytes kept of each line.
const MAX_LINE_BYTES: usize = 400;

type Sink = Box<dyn Fn(&str) + Send + Sync>;

/// Makes printed text harmless, caps it, and hands it on line by line.
pub struct Console {
    lines: AtomicUsize,
    sink: Sink,
    /// At the Lua prompt, what is printed is what the user asked for, so it has no cap and no name.
    pub(super) is_free: bool,
}

impl Console {
    pub fn new(sink: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { lines: AtomicUsize::new(0), sink: Box::new(sink), is_free: false }
    }

    /// Each line starts with the script's name, so that it cannot pass for the program's own.
    pub fn print(&self, name: &str, text: &[u8]) {
        if self.is_free {
            return (self.sink)(&printable_lines(&String::from_utf8_lossy(text)));
        }
        for line in text.split(|&byte| byte == b'\n') {
            let shown = match self.lines.fetch_add(1, Ordering::Relaxed) {
                ..MAX_LINES => clip(line, MAX_LINE_BYTES).replace('\t', "  "),
                MAX_LINES => format!("has printed {MAX_LINES} lines; the rest are left out"),
                _ => return,
            };
            (self.sink)(&format!("[{name}] {}", printable(&shown)));
        }
    }
}
