//! A Lua state in which a stranger's script can do no harm, and does the same thing every time.
//!
//! `library` takes away what reaches outside and replaces what would differ between runs. The
//! [`Meter`] counts work and memory. Its time limit is the one clock that this layer reads.

mod library;
mod pattern;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::fmt::Display;
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table, Value};

pub(super) use self::library::SHOW;
use super::meter::Meter;
use super::profile::Profiler;
use super::trace::{CHUNK_NAME, Frame};
use super::values::{clip, describe};
use super::{Kind, Script, ScriptError, trace};
use polydle_core::text::nearest;

/// A script that has been run, and the table that it returned.
pub(super) struct Sandbox {
    /// The table that the script returned. Read it raw: its metamethods are the script's code.
    pub hooks: Table,
    pub script: Script,
    pub meter: Rc<Meter>,
    /// Whether anything that the script has done may depend on its seed.
    pub is_seed_used: Rc<Cell<bool>>,
    /// Lua's own `xpcall`, and the handler that fills `frames` before the stack unwinds.
    xpcall: Function,
    save_frames: Function,
    frames: Rc<Cell<Vec<Frame>>>,
    pub lua: Lua,
}

impl Sandbox {
    /// Runs the script in a fresh state, under the limits of its kind.
    pub fn open(script: &Script, kind: Kind) -> Result<Self, ScriptError> {
        Self::seeded(script, kind, [0, 0])
    }

    /// As [`Sandbox::open`], with a seed for `math.random`.
    pub fn seeded(script: &Script, kind: Kind, seed: [i64; 2]) -> Result<Self, ScriptError> {
        let bytecode = script.bytecode()?;
        let mut sandbox =
            Self::new(script, kind, seed).map_err(|error| script.error(trace::cause(&error)))?;
        let chunk = sandbox.lua.load(bytecode).set_name("").set_mode(ChunkMode::Binary);
        let main = chunk.into_function().map_err(|error| sandbox.lua_error(error))?;
        sandbox.hooks = match sandbox.ask(&main, Ok(()))? {
            Value::Table(hooks) => hooks,
            other => {
                let example = kind.hook().map_or("...".into(), |hook| format!("{hook} = function"));
                let got = describe(&other);
                let message = format!("a script must end with `return {{ {example} }}`; got {got}");
                return Err(script.error(message));
            }
        };
        Ok(sandbox)
    }

    /// A hook that the script may leave out.
    pub fn hook(&self, name: &str) -> Result<Option<Function>, ScriptError> {
        match self.get(&self.hooks, name)? {
            Value::Nil => Ok(None),
            Value::Function(hook) => Ok(Some(hook)),
            other => Err(self.wrong_value(&format!("`{name}` must be a function"), &other)),
        }
    }

    /// Reads one of the script's tables without running its code.
    pub fn get(&self, table: &Table, key: &str) -> Result<Value, ScriptError> {
        table.raw_get(key).map_err(|error| self.lua_error(error))
    }

    /// An error with no line, where `rule` says what the value must be.
    pub fn wrong_value(&self, rule: &str, got: &Value) -> ScriptError {
        self.script.error(format!("{rule}, not {}", describe(got)))
    }

    pub fn required_hook(&self, name: &str) -> Result<Function, ScriptError> {
        self.hook(name)?.ok_or_else(|| {
            let lack = format!("the table that the script returns has no `{name}` function");
            let slip = self.misspelling_of(name).map(|it| format!("; is `{it}` a slip for it?"));
            self.script.error(lack + &slip.unwrap_or_default())
        })
    }

    /// A key of the returned table that is `name`, or close to it.
    pub fn misspelling_of(&self, name: &str) -> Option<String> {
        let keys = self.hooks.pairs::<Value, Value>().flatten();
        let keys = keys.filter_map(|(key, _)| Some(clip(&key.as_string()?.as_bytes(), 40)));
        keys.filter(|key| nearest(key, [name]).is_some()).min()
    }

    /// An error in what a hook returned, at the hook's first line.
    pub fn wrong_result(&self, hook: &Function, message: impl Display) -> ScriptError {
        self.script.error(message).or_at(first_line(hook))
    }

    /// As [`Sandbox::wrong_result`], where `rule` says what the hook must return.
    pub fn wrong_type(&self, hook: &Function, rule: &str, got: &Value) -> ScriptError {
        self.wrong_value(rule, got).or_at(first_line(hook))
    }

    /// For a failure outside the script's code, which it can cause by using up memory.
    pub fn lua_error(&self, error: mlua::Error) -> ScriptError {
        self.failure(Value::Error(error.into()))
    }

    fn new(script: &Script, kind: Kind, seed: [i64; 2]) -> mlua::Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let profiler = script.profile.clone().map(Profiler::new);
        let meter = Meter::new(&lua, script.budget.limits(kind), profiler);
        lua.set_app_data(Rc::clone(&meter));

        let xpcall = lua.globals().raw_get("xpcall")?;
        let frames = Rc::<Cell<Vec<Frame>>>::default();
        let saved = Rc::clone(&frames);
        let save_frames = lua.create_function(move |lua, error: Value| {
            saved.set(trace::frames(lua));
            Ok(error)
        })?;
        let is_seed_used = library::install(&lua, script, &meter, seed)?;
        // The globals stand in for the hooks until the script has returned its table.
        let (script, hooks) = (script.clone(), lua.globals());
        Ok(Self { hooks, script, meter, is_seed_used, xpcall, save_frames, frames, lua })
    }

    /// As [`Sandbox::call`], for the first result. Making the arguments may have used up the memory.
    pub fn ask(
        &self,
        hook: &Function,
        arguments: mlua::Result<impl IntoLuaMulti>,
    ) -> Result<Value, ScriptError> {
        let arguments = arguments.map_err(|error| self.lua_error(error))?;
        Ok(self.call(hook, arguments)?.pop_front().unwrap_or_default())
    }

    /// Calls a function of the script's with a fresh budget.
    pub fn call(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<MultiValue, ScriptError> {
        self.meter.start(&self.lua).map_err(|error| self.lua_error(error))?;
        self.call_within(function, arguments)
    }

    /// As [`Sandbox::call`], on what is left of the last budget: for hooks that run in bursts.
    pub fn call_within(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
    ) -> Result<MultiValue, ScriptError> {
        self.meter.rebase_heap(&self.lua);
        // `save_frames` is called once so that mlua has an error object in its pool. Allocating one
        // in the meter's hook would shift the running function's to-be-closed variables.
        let attempt = self.save_frames.call::<()>(()).and_then(|()| {
            self.xpcall.call::<(bool, MultiValue)>((function, &self.save_frames, arguments))
        });
        let is_within_limits =
            || self.meter.stopped().is_none() && self.meter.finish(&self.lua).is_ok();
        let error = match attempt {
            Ok((true, results)) if is_within_limits() => return Ok(results),
            Ok((_, mut results)) => results.pop_front().unwrap_or_default(),
            Err(error) => Value::Error(error.into()),
        };
        Err(self.failure(error).with_frames(self.frames.take()).or_at(first_line(function)))
    }

    fn failure(&self, error: Value) -> ScriptError {
        let out_of_memory = trace::is_out_of_memory(&error).then(|| self.meter.out_of_memory());
        match (self.meter.stopped().or(out_of_memory), error) {
            (Some(stop), _) => ScriptError::stopped(self.script.source(), stop),
            (None, Value::Error(error)) => self.script.error(trace::cause(&error)),
            (None, Value::String(message)) => self.script.error(clip(&message.as_bytes(), 1000)),
            (None, other) => self.script.error(format!("error raised with {}", describe(&other))),
        }
    }
}

/// Where one of the script's own functions begins.
pub(super) fn first_line(function: &Function) -> Option<usize> {
    let info = function.info();
    info.line_defined.filter(|&line| line > 0 && info.source.as_deref() == Some(CHUNK_NAME))
}
