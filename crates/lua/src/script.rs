//! A script's text, its bytecode once it has been compiled, and where its `print` goes.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use mlua::chunk::ChunkMode;
use mlua::{Lua, LuaOptions, StdLib};
use parking_lot::Mutex;

use super::budget::Stop;
use super::inputs::Inputs;
use super::profile::Profile;
use super::trace::CHUNK_NAME;
use super::values::clip;
use super::{Budget, ScriptError, trace};
use polydle_core::text::{Name, Source, printable, printable_lines};
use polydle_core::words::Fingerprint;
use polydle_solver::Tree;

/// Lua's compiler takes quadratic time over some texts, which shows only above this size.
pub(super) const MAX_UNTIMED_BYTES: usize = 64 << 10;
const MAX_COMPILE_TIME: Duration = Duration::from_secs(5);

/// Lines that one script may print in one run of the program, over all its games.
const MAX_LINES: usize = 200;
/// Bytes kept of each line.
const MAX_LINE_BYTES: usize = 400;

/// A script that has been read but not run. Clones are cheap and share one cap on `print`.
#[derive(Clone, derive_more::Debug)]
#[debug("Script({})", source.origin())]
pub struct Script {
    name: Name,
    source: Arc<Source>,
    pub(super) budget: Budget,
    bytecode: Arc<OnceLock<Result<Vec<u8>, ScriptError>>>,
    pub(super) console: Arc<Console>,
    inputs: Arc<Inputs>,
    pub(super) profile: Option<Arc<Mutex<Profile>>>,
}

impl Script {
    pub const MAX_BYTES: usize = 4 << 20;

    /// A script whose `print` goes to standard error.
    pub fn new(name: Name, source: Source, budget: Budget) -> Self {
        // A closed standard error is no reason to stop a game.
        let console = Arc::new(Console::new(|line| drop(writeln!(std::io::stderr(), "{line}"))));
        let (bytecode, inputs) = Default::default();
        Self { name, source: Arc::new(source), budget, bytecode, console, inputs, profile: None }
    }

    /// Gives a bot its parameters, data and weights.
    pub fn with_inputs(self, inputs: Inputs) -> Self {
        Self { inputs: Arc::new(inputs), ..self }
    }

    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Whether its text has `name`, other than as a part of a longer one.
    pub fn mentions(&self, name: &str) -> bool {
        self.after_each(name).next().is_some()
    }

    /// Whether its text has `params.NAME`, or uses `params` in a way that could lead to any name.
    pub fn may_read_param(&self, name: &str) -> bool {
        let is_field = |it: &str| it.strip_prefix('.').is_some_and(|it| it.starts_with(is_in_name));
        self.mentions(&format!("params.{name}")) || !self.after_each("params").all(is_field)
    }

    /// The text that follows each mention of `name`. A tree mentions nothing.
    fn after_each<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let text = if self.is_tree() { "" } else { self.source.text() };
        text.match_indices(name).filter_map(move |(at, _)| {
            let (before, after) = (&text[..at], &text[at + name.len()..]);
            (!before.ends_with(is_in_name) && !after.starts_with(is_in_name)).then_some(after)
        })
    }

    /// Sends the lines of `print`, which are safe to show, somewhere else.
    pub fn printing_to(self, sink: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { console: Arc::new(Console::new(sink)), ..self }
    }

    /// As [`Script::printing_to`], whole and without the script's name.
    pub(super) fn printing_freely(self, sink: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { console: Arc::new(Console { is_free: true, ..Console::new(sink) }), ..self }
    }

    /// Starts a new profile, of this script and its later clones. A tree takes no steps.
    pub fn profiled(self) -> Self {
        Self { profile: (!self.is_tree()).then(Arc::default), ..self }
    }

    /// The steps of its states that have been closed, if it is profiled.
    pub fn profile(&self) -> Option<Profile> {
        Some(self.profile.as_ref()?.lock().clone())
    }

    /// The name that replays and tables give it.
    pub fn name(&self) -> &Name {
        &self.name
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_script(self.source.text())
    }

    /// Whether this is a strategy tree, which plays as a bot, rather than Lua.
    pub fn is_tree(&self) -> bool {
        let extension = self.source.origin().rsplit_once('.').map(|(_, extension)| extension);
        extension.is_some_and(|extension| extension.eq_ignore_ascii_case("tree"))
            || self.bytecode().is_err() && Tree::resembles(self.source.text())
    }

    pub(super) fn error(&self, message: impl std::fmt::Display) -> ScriptError {
        ScriptError::new(&self.source, message)
    }

    /// Only ever the compiler's output for this script's text: bytecode from outside is refused.
    pub(super) fn bytecode(&self) -> Result<&[u8], ScriptError> {
        self.bytecode.get_or_init(|| self.compile_in_time()).as_deref().map_err(Clone::clone)
    }

    fn compile_in_time(&self) -> Result<Vec<u8>, ScriptError> {
        match self.source.text().len() {
            ..=MAX_UNTIMED_BYTES => self.compile(),
            length if length > Self::MAX_BYTES => {
                let limit = Self::MAX_BYTES >> 20;
                Err(self.error(format!("the script is longer than the limit of {limit} MiB")))
            }
            // A site has no threads, and its scripts were checked when it was built.
            _ if cfg!(target_os = "wasi") => self.compile(),
            _ => {
                // The compiler cannot be interrupted, so it runs on a thread that can be abandoned.
                let (sender, receiver) = mpsc::channel();
                let script = self.clone();
                std::thread::Builder::new()
                    .spawn(move || sender.send(script.compile()).ok())
                    .map_err(|error| self.error(error))?;
                let stopped = |_| Err(ScriptError::stopped(&self.source, Stop::Time));
                receiver.recv_timeout(MAX_COMPILE_TIME).unwrap_or_else(stopped)
            }
        }
    }

    fn compile(&self) -> Result<Vec<u8>, ScriptError> {
        let text = self.source.text();
        let text = if text.starts_with("#!") { &format!("--{text}") } else { text };
        let dump = |lua: Lua| {
            let chunk = lua.load(text.as_bytes()).set_name(CHUNK_NAME).set_mode(ChunkMode::Text);
            chunk.into_function().map(|function| function.dump(false))
        };
        (Lua::new_with(StdLib::NONE, LuaOptions::new()).and_then(dump))
            .map_err(|error| self.error(trace::cause(&error)))
    }
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Makes printed text harmless, caps it, and hands it on line by line.
pub struct Console {
    lines: AtomicUsize,
    sink: Box<dyn Fn(&str) + Send + Sync>,
    /// At the Lua prompt, what is printed is what the user asked for, so it has no cap and no name.
    is_free: bool,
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
