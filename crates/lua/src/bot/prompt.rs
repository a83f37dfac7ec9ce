//! A sandbox that runs what a person types, with `game` at a position.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use mlua::chunk::ChunkMode;
use mlua::{Function, Table, Value};

use super::engine::RANKED;
use super::game::{BOARD, GAME, ROW};
use super::set::METHODS;
use super::{Bot, LuaPlayer, Plan, random_seed};
use crate::sandbox::SHOW;
use crate::script::{MAX_UNTIMED_BYTES, is_in_name};
use crate::{Budget, Kind, Sandbox, Script, ScriptError};
use polydle_core::game::Game;
use polydle_core::text::Source;
use polydle_solver::Solver;

/// What errors call the typed text.
const INPUT: &str = "input";

/// Each entry has a bot's budget for a move.
pub struct Prompt {
    /// What has been typed in, over the script's globals, which it therefore leaves alone.
    variables: Table,
    player: LuaPlayer,
}

/// Why an entry did not run to its end.
pub enum EntryError {
    /// More lines could complete it.
    Incomplete(ScriptError),
    Failed(ScriptError),
}

impl Prompt {
    /// The hooks of a Lua `bot` become the variable `bot`. It is first asked for each earlier move,
    /// so that its variables and `math.random` stand as in a game; `warn` is told if that fails.
    pub fn open(
        bot: Option<Script>,
        budget: Budget,
        game: &Game,
        solver: &Arc<Solver>,
        print: impl Fn(&str) + Send + Sync + 'static,
        warn: fn(ScriptError),
    ) -> Result<Self, ScriptError> {
        let blank = Source::new(INPUT, "return { guess = function() end }");
        let blank = Script::new(INPUT.parse().expect("it is a name"), blank, budget);
        let (has_bot, script) = (bot.is_some(), bot.unwrap_or(blank).printing_freely(print));
        let sandbox = Sandbox::seeded(&script, Kind::Bot, random_seed(game.puzzle()))?;
        sandbox.required_hook("guess")?;
        let plan = Bot::of(script).plan(game.rules(), solver).map_err(warn);
        let setup = match plan.as_deref() {
            Ok(Plan::Lua { setup, .. }) => setup.clone(),
            _ => None,
        };
        let mut player = LuaPlayer::new(sandbox, game.restarted().view(), solver, setup)?;
        let mut earlier = (game.rules().prefilled..game.history().len()).filter(|_| plan.is_ok());
        let ask = |turn| player.at(game.after(turn).view()).ask().map(drop);
        earlier.try_for_each(ask).unwrap_or_else(warn);
        let variables = variables(player.at(game.view()), has_bot);
        Ok(Self { variables: variables.map_err(|it| player.sandbox.lua_error(it))?, player })
    }

    /// Has an entry stop when `interrupt` is set. Its variables last.
    pub fn stop_at(&self, interrupt: &'static AtomicBool) {
        self.player.sandbox.meter.interrupt.set(Some(interrupt));
    }

    /// Runs an expression and prints its values, or runs statements.
    pub fn enter(&self, text: &str) -> Result<(), EntryError> {
        let sandbox = &self.player.sandbox;
        let values = sandbox.call(&self.compile(text)?, ()).map_err(failed)?;
        if !values.is_empty() {
            let show = sandbox.lua.named_registry_value(SHOW);
            let show = show.map_err(|error| failed(sandbox.lua_error(error)))?;
            sandbox.call(&show, values).map_err(failed)?;
        }
        Ok(())
    }

    fn compile(&self, text: &str) -> Result<Function, EntryError> {
        let sandbox = &self.player.sandbox;
        if text.len() > MAX_UNTIMED_BYTES {
            let message = format!("this is over the limit of {} KiB", MAX_UNTIMED_BYTES >> 10);
            return Err(failed(sandbox.script.error(message)));
        }
        let load = |text: &str| {
            // Errors leave out the line of a chunk with this name.
            let chunk = sandbox.lua.load(text).set_name("=?").set_mode(ChunkMode::Text);
            chunk.set_environment(self.variables.clone()).into_function()
        };
        let as_expression = match load(&format!("return {text}")) {
            Ok(function) => return Ok(function),
            Err(error) => error,
        };
        // A local would end with its entry.
        let lasting = text.trim_start().strip_prefix("local ").and_then(|rest| load(rest).ok());
        lasting.map_or_else(|| load(text), Ok).map_err(|error| {
            let is_cut =
                |it: &_| matches!(it, mlua::Error::SyntaxError { incomplete_input: true, .. });
            match [error.clone(), as_expression].into_iter().find(is_cut) {
                Some(error) => EntryError::Incomplete(sandbox.lua_error(error).or_in(INPUT)),
                None => failed(sandbox.lua_error(error)),
            }
        })
    }

    /// Where the name at the end of `text` starts, and the names that it could become. No code runs.
    pub fn completions(&self, text: &str) -> (usize, Vec<String>) {
        let before = text.trim_end_matches(is_in_name);
        let (globals, is_method) = (self.player.sandbox.lua.globals(), before.ends_with(':'));
        let keys = |table: &Table| {
            let entries = table.pairs::<String, Value>().flatten();
            Vec::from_iter(entries.filter(|it| !is_method || it.1.is_function()).map(|it| it.0))
        };
        let mut names = match before.strip_suffix(['.', ':']).filter(|_| !before.ends_with("..")) {
            None => [keys(&self.variables), keys(&globals)].concat(),
            Some(owner) => {
                let path = owner.rsplit(|it| !is_in_name(it) && it != '.').next().unwrap_or(owner);
                let follow = |root: &Table| {
                    path.split('.').try_fold(root.clone(), |it, key| it.raw_get::<Table>(key).ok())
                };
                let table = follow(&self.variables).or_else(|| follow(&globals));
                // Boards and imagined games make their fields on demand, and a set has no keys.
                let usual = match &table {
                    Some(it) if it.raw_get::<Table>("open").is_ok() && !is_method => GAME.to_vec(),
                    Some(it) if it.raw_get::<Value>("hidden").is_ok_and(|it| it.is_boolean()) => {
                        BOARD.to_vec()
                    }
                    Some(_) => Vec::new(),
                    None if is_method => METHODS.to_vec(),
                    None => [BOARD, ROW, RANKED].concat(),
                };
                table.iter().flat_map(keys).chain(usual.into_iter().map(str::to_owned)).collect()
            }
        };
        names.retain(|it| it.starts_with(&text[before.len()..]) && it.chars().all(is_in_name));
        names.sort();
        names.dedup();
        (before.len(), names)
    }
}

fn variables(player: &LuaPlayer, has_bot: bool) -> mlua::Result<Table> {
    let Sandbox { lua, meter, hooks, .. } = &player.sandbox;
    meter.start(lua)?;
    let game = player.game()?;
    // Completion sees only the fields that have been made.
    GAME.iter().try_for_each(|name| game.get::<Value>(*name).map(drop))?;
    let variables = lua.create_table_from([("game", game)])?;
    variables.raw_set("bot", has_bot.then_some(hooks))?;
    let metatable = lua.create_table_from([("__index", lua.globals())])?;
    metatable.raw_set("__metatable", false)?;
    variables.set_metatable(Some(metatable))?;
    Ok(variables)
}

fn failed(error: ScriptError) -> EntryError {
    EntryError::Failed(error.or_in(INPUT))
}
