//! Themes: a table of colours and share squares, with optional hooks for tiles and messages.

mod read;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use mlua::{Function, Table, Value};

use self::read::{Fault, Reader};
use super::values::{clip, record, strict};
use super::{Kind, Sandbox, Script, ScriptError};
use polydle_core::game::Color;
use polydle_core::text::printable;
use polydle_view::theme::{Hooks, Look, Occasion, Progress, Theme, TileFacts, TileLook};

const TILE_FIELDS: &[&str] = &["letter", "color", "board", "turn", "position", "solved"];
const MESSAGE_FIELDS: &[&str] = &["event", "text", "guesses", "guesses_left", "boards", "solved"];
/// In bytes.
const MAX_MESSAGE: usize = 400;

/// A theme whose script has run.
struct ThemeScript {
    look: Look,
    sandbox: Sandbox,
    tile: Option<Hook>,
    message: Option<Hook>,
    /// Whether the tile hook has been called since [`Hooks::begin_picture`].
    is_drawing: Cell<bool>,
}

/// Runs a theme's script. What it leaves out comes from `base`.
pub fn load(script: &Script, base: Look) -> Result<Theme, ScriptError> {
    let theme = ThemeScript::over(base, script).map_err(|mut errors| errors.remove(0))?;
    let has_hooks = theme.tile.is_some() || theme.message.is_some();
    Ok(Theme { look: theme.look.clone(), hooks: has_hooks.then(|| Box::new(theme) as _) })
}

impl Hooks for ThemeScript {
    fn has_tile_hook(&self) -> bool {
        self.tile.is_some()
    }

    fn begin_picture(&self) {
        self.is_drawing.set(false);
    }

    fn tile(&self, tile: TileFacts) -> Result<TileLook, String> {
        Self::tile(self, tile).map_err(|error| error.to_string())
    }

    fn message(&self, on: Occasion, game: Progress, text: &str) -> Result<Option<String>, String> {
        Self::message(self, on, game, text).map_err(|error| error.to_string())
    }
}

impl ThemeScript {
    /// A failure has at least one error.
    fn over(mut look: Look, script: &Script) -> Result<Self, Vec<ScriptError>> {
        let sandbox = Sandbox::open(script, Kind::Theme).map_err(|error| vec![error])?;
        let mut reader = Reader::default();
        reader.theme(&Value::Table(sandbox.hooks.clone()), &mut look);
        if !reader.faults.is_empty() {
            let text = script.source().text();
            let error = |fault: &Fault| script.error(&fault.message).or_at(fault.line_in(text));
            return Err(reader.faults.iter().map(error).collect());
        }
        let find = |name, fields| {
            let Some(function) = sandbox.hook(name)? else { return Ok(None) };
            let fields = strict(&sandbox.lua, name, fields).map_err(|it| sandbox.lua_error(it))?;
            Ok(Some(Hook { function, fields }))
        };
        let hook = |name, fields| find(name, fields).map_err(|error: ScriptError| vec![error]);
        let (tile, message) = (hook("tile", TILE_FIELDS)?, hook("message", MESSAGE_FIELDS)?);
        Ok(Self { look, sandbox, tile, message, is_drawing: Cell::new(false) })
    }

    /// Calls `hook` with the table that `fill` writes, on a fresh budget unless it `goes_on`.
    fn call(
        &self,
        hook: &Hook,
        goes_on: bool,
        fill: impl FnOnce(&Table) -> mlua::Result<()>,
    ) -> Result<Option<Value>, ScriptError> {
        let table = record(&self.sandbox.lua, &hook.fields, TILE_FIELDS.len());
        let facts = table.and_then(|table| fill(&table).map(|()| table));
        let facts = facts.map_err(|error| self.sandbox.lua_error(error))?;
        let call = if goes_on { Sandbox::call_within } else { Sandbox::call };
        let returned = call(&self.sandbox, &hook.function, facts)?.pop_front();
        // `return condition and value` gives false for nothing.
        Ok(returned.filter(|it| !matches!(it, Value::Nil | Value::Boolean(false))))
    }

    fn tile(&self, tile: TileFacts) -> Result<TileLook, ScriptError> {
        let Some(hook) = &self.tile else { return Ok(TileLook::default()) };
        let returned = self.call(hook, self.is_drawing.replace(true), |facts| {
            facts.raw_set("letter", tile.letter)?;
            facts.raw_set("color", tile.color.name())?;
            facts.raw_set("board", tile.board)?;
            facts.raw_set("turn", tile.turn)?;
            facts.raw_set("position", tile.position)?;
            facts.raw_set("solved", tile.solved)
        })?;
        let Some(returned) = returned else { return Ok(TileLook::default()) };
        let mut reader = Reader::default();
        let look = reader.tile(&returned, tile.letter);
        match reader.faults.first() {
            Some(fault) => Err(self.sandbox.wrong_result(&hook.function, &fault.message)),
            None => Ok(look),
        }
    }

    fn message(
        &self,
        event: Occasion,
        progress: Progress,
        text: &str,
    ) -> Result<Option<String>, ScriptError> {
        let Some(hook) = &self.message else { return Ok(None) };
        let event = match event {
            Occasion::Start => "start",
            Occasion::Refused => "refused",
            Occasion::Solved => "solved",
            Occasion::Won => "won",
            Occasion::Lost => "lost",
        };
        let said = self.call(hook, false, |facts| {
            facts.raw_set("event", event)?;
            facts.raw_set("text", text)?;
            facts.raw_set("guesses", progress.guesses)?;
            facts.raw_set("guesses_left", progress.guesses_left)?;
            facts.raw_set("boards", progress.boards)?;
            facts.raw_set("solved", progress.solved)
        })?;
        let Some(said) = said else { return Ok(None) };
        let rule = "the message hook must return a string or nothing";
        let wrong = || self.sandbox.wrong_type(&hook.function, rule, &said);
        let text = said.as_string().ok_or_else(wrong)?;
        Ok(Some(printable(&clip(&text.as_bytes(), MAX_MESSAGE)).into_owned()))
    }
}

/// A function of the script's, and the metatable that catches its misspelt fields.
struct Hook {
    function: Function,
    fields: Table,
}

/// Everything wrong with a theme's table; or else the first failure of each hook on a sample.
pub fn check(script: &Script) -> Vec<ScriptError> {
    match ThemeScript::over(Look::default(), script) {
        Ok(theme) => {
            [try_tiles(&theme), try_messages(&theme)].into_iter().filter_map(Result::err).collect()
        }
        Err(errors) => errors,
    }
}

/// Draws an Octordle game in which every board is solved on the last turn.
fn try_tiles(theme: &ThemeScript) -> Result<(), ScriptError> {
    for board in 1..=8 {
        for turn in 1..=13 {
            for (letter, position) in ["S", "L", "A", "T", "E"].into_iter().zip(1..) {
                let solved = turn == 13;
                let colors = [Color::Green, Color::Yellow, Color::Gray];
                let color = colors[if solved { 0 } else { (board + turn + position) % 3 }];
                theme.tile(TileFacts { letter, color, board, turn, position, solved })?;
            }
        }
    }
    Ok(())
}

fn try_messages(theme: &ThemeScript) -> Result<(), ScriptError> {
    for (event, guesses, solved, text) in [
        (Occasion::Start, 0, 0, "Make your first guess!"),
        (Occasion::Refused, 1, 0, "Not a valid word"),
        (Occasion::Solved, 3, 1, "Board 2 solved."),
        (Occasion::Won, 11, 8, "You won in 11 guesses!"),
        (Occasion::Lost, 13, 7, "Out of guesses."),
    ] {
        let progress = Progress { guesses, guesses_left: 13 - guesses, boards: 8, solved };
        theme.message(event, progress, text)?;
    }
    Ok(())
}
