//! Themes: a table of colours and share squares, with optional hooks for tiles and messages.

mod check;
mod look;
mod read;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use anstyle::Color as Paint;
use mlua::{Function, Table, Value};

pub(crate) use check::check;
pub(crate) use look::{Face, Look, Manner};
use read::{Fault, Reader};

use super::values::{clip, describe, record, strict};
use super::{Budget, Kind, Sandbox, Script, ScriptError};
use crate::game::{Color, View};
use crate::text::{Source, printable};

const TILE_FIELDS: &[&str] = &["letter", "color", "board", "turn", "position", "solved"];
const MESSAGE_FIELDS: &[&str] = &["event", "text", "guesses", "guesses_left", "boards", "solved"];
/// In bytes.
const LONGEST_MESSAGE: usize = 400;

/// A loaded theme. Its hooks are told only what is on the screen.
pub(crate) struct Theme {
    look: Look,
    sandbox: Sandbox,
    tile: Option<Hook>,
    message: Option<Hook>,
    /// Whether the tile hook has been called since [`Theme::begin_picture`].
    is_drawing: Cell<bool>,
}

/// One tile of a guess. The numbers count from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileFacts<'a> {
    pub(crate) letter: &'a str,
    pub(crate) color: Color,
    pub(crate) board: usize,
    pub(crate) turn: usize,
    pub(crate) position: usize,
    pub(crate) solved: bool,
}

/// What the tile hook changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TileLook {
    pub(crate) fill: Option<Paint>,
    pub(crate) ink: Option<Paint>,
    pub(crate) letter: Option<String>,
}

/// The occasions on which a theme may have its say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Start,
    Refused,
    Solved,
    Won,
    Lost,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub(crate) guesses: usize,
    pub(crate) guesses_left: usize,
    pub(crate) boards: usize,
    pub(crate) solved: usize,
}

impl Progress {
    pub(crate) fn of(view: &View) -> Self {
        Self {
            guesses: view.history().len(),
            guesses_left: view.guesses_left(),
            boards: view.boards().len(),
            solved: view.boards().iter().filter(|board| board.is_solved()).count(),
        }
    }
}

impl Theme {
    /// Runs a theme's script. What it leaves out comes from `classic`.
    pub(crate) fn load(script: &Script) -> Result<Self, ScriptError> {
        Self::over(Self::classic().look, script).map_err(|mut errors| errors.remove(0))
    }

    /// The default theme.
    pub(crate) fn classic() -> Self {
        Self::built_in(
            "classic",
            include_str!("../../../scripts/themes/classic.lua"),
            Look::default(),
        )
    }

    /// The theme for output that has no colour.
    pub(crate) fn mono() -> Self {
        let text = include_str!("../../../scripts/themes/mono.lua");
        Self::built_in("mono", text, Self::classic().look)
    }

    fn built_in(name: &str, text: &str, base: Look) -> Self {
        let source = Source::new(name, text);
        let script = Script::new(name.parse().expect("a valid name"), source, Budget::default());
        Self::over(base, &script).unwrap_or_else(|errors| panic!("a built-in theme: {errors:?}"))
    }

    /// A failure has at least one error.
    fn over(mut look: Look, script: &Script) -> Result<Self, Vec<ScriptError>> {
        let sandbox = Sandbox::open(script, Kind::Theme).map_err(|error| vec![error])?;
        let mut reader = Reader::default();
        reader.theme(&Value::Table(sandbox.hooks().clone()), &mut look);
        if !reader.faults.is_empty() {
            let text = script.source().text();
            let error = |fault: &Fault| sandbox.error(&fault.message).or_at(fault.line_in(text));
            return Err(reader.faults.iter().map(error).collect());
        }
        let hook = |name, fields| Hook::find(&sandbox, name, fields).map_err(|error| vec![error]);
        let (tile, message) = (hook("tile", TILE_FIELDS)?, hook("message", MESSAGE_FIELDS)?);
        Ok(Self { look, sandbox, tile, message, is_drawing: Cell::new(false) })
    }

    pub(crate) fn look(&self) -> &Look {
        &self.look
    }

    /// Starts a new budget, which all the tiles of one picture share.
    pub(crate) fn begin_picture(&self) {
        self.is_drawing.set(false);
    }

    pub(crate) fn has_tile_hook(&self) -> bool {
        self.tile.is_some()
    }

    /// Asks the tile hook, if there is one.
    pub(crate) fn tile(&self, tile: TileFacts) -> Result<TileLook, ScriptError> {
        let Some(hook) = &self.tile else { return Ok(TileLook::default()) };
        let color = match tile.color {
            Color::Green => "green",
            Color::Yellow => "yellow",
            Color::Gray => "gray",
        };
        let facts = hook.argument(&self.sandbox, |facts| {
            facts.raw_set("letter", tile.letter)?;
            facts.raw_set("color", color)?;
            facts.raw_set("board", tile.board)?;
            facts.raw_set("turn", tile.turn)?;
            facts.raw_set("position", tile.position)?;
            facts.raw_set("solved", tile.solved)
        })?;
        let mut returned = if self.is_drawing.replace(true) {
            self.sandbox.call_within(&hook.function, facts)?
        } else {
            self.sandbox.call(&hook.function, facts)?
        };
        let Some(returned) = returned.pop_front().filter(is_something) else {
            return Ok(TileLook::default());
        };
        let mut reader = Reader::default();
        let look = reader.tile(&returned, tile.letter);
        match reader.faults.first() {
            Some(fault) => Err(self.sandbox.wrong_result(&hook.function, &fault.message)),
            None => Ok(look),
        }
    }

    /// The message hook's wording of `text`, if it has one: a single line, safe for a terminal.
    pub(crate) fn message(
        &self,
        event: Event,
        progress: Progress,
        text: &str,
    ) -> Result<Option<String>, ScriptError> {
        let Some(hook) = &self.message else { return Ok(None) };
        let event = match event {
            Event::Start => "start",
            Event::Refused => "refused",
            Event::Solved => "solved",
            Event::Won => "won",
            Event::Lost => "lost",
        };
        let facts = hook.argument(&self.sandbox, |facts| {
            facts.raw_set("event", event)?;
            facts.raw_set("text", text)?;
            facts.raw_set("guesses", progress.guesses)?;
            facts.raw_set("guesses_left", progress.guesses_left)?;
            facts.raw_set("boards", progress.boards)?;
            facts.raw_set("solved", progress.solved)
        })?;
        match self.sandbox.call(&hook.function, facts)?.pop_front().filter(is_something) {
            None => Ok(None),
            Some(Value::String(text)) => {
                Ok(Some(printable(&clip(&text.as_bytes(), LONGEST_MESSAGE)).into_owned()))
            }
            Some(other) => Err(self.sandbox.wrong_result(
                &hook.function,
                format!(
                    "the message hook must return a string or nothing, not {}",
                    describe(&other)
                ),
            )),
        }
    }
}

/// A function of the script's, and the metatable that catches its misspelt fields.
struct Hook {
    function: Function,
    fields: Table,
}

impl Hook {
    fn find(
        sandbox: &Sandbox,
        name: &'static str,
        fields: &'static [&'static str],
    ) -> Result<Option<Self>, ScriptError> {
        let Some(function) = sandbox.hook(name)? else { return Ok(None) };
        let fields = strict(sandbox.lua(), name, fields).map_err(|it| sandbox.lua_error(it))?;
        Ok(Some(Self { function, fields }))
    }

    /// The table to call it with.
    fn argument(
        &self,
        sandbox: &Sandbox,
        fill: impl FnOnce(&Table) -> mlua::Result<()>,
    ) -> Result<Table, ScriptError> {
        let table = record(sandbox.lua(), &self.fields, TILE_FIELDS.len());
        let filled = table.and_then(|table| fill(&table).map(|()| table));
        filled.map_err(|error| sandbox.lua_error(error))
    }
}

/// `return condition and value` gives false for nothing.
fn is_something(value: &Value) -> bool {
    !matches!(value, Value::Nil | Value::Boolean(false))
}
