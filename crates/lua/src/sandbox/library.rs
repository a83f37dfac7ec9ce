//! The standard library that a script sees: Lua's own, less what reaches outside, with the rest
//! made repeatable and metered by the Lua files beside this one.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::LazyLock;

use blake3::Hasher;
use mlua::chunk::ChunkMode;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaString, Table, Value};

use super::pattern::Search;
use crate::meter::{METATABLES, Meter, NO_OP};
use crate::values::bad_argument;
use crate::{Script, trace};

/// In the order in which they run: each uses originals that the later ones replace.
const PARTS: [&str; 5] = [
    include_str!("order.lua"),
    include_str!("base.lua"),
    include_str!("print.lua"),
    include_str!("string.lua"),
    include_str!("table.lua"),
];

/// Compiled once, since every game starts a state. With no line numbers left in it, an error
/// points at the script's own line.
static BYTECODE: LazyLock<[Vec<u8>; 5]> = LazyLock::new(|| {
    let lua = Lua::new();
    PARTS.map(|part| lua.load(part).into_function().expect("the library compiles").dump(true))
});

/// The key in the Lua registry of the function that prints the prompt's values.
pub(crate) const SHOW: &str = "show";

/// Raising and catching an error takes about as long as this many instructions.
const CATCH_STEPS: u64 = 500;
const HASH_STEPS: u64 = 100;

/// Returns a flag that is set once the script has drawn on `seed`, through `math.random`.
pub(super) fn install(
    lua: &Lua,
    script: &Script,
    meter: &Rc<Meter>,
    seed: [i64; 2],
) -> mlua::Result<Rc<Cell<bool>>> {
    // Lua searches this table, in hash order and at no charge, to name functions in errors.
    lua.set_named_registry_value("_LOADED", lua.create_table()?)?;

    let (native, is_seed_used) = (natives(lua, script, meter)?, Rc::new(Cell::new(false)));
    let flag = Rc::clone(&is_seed_used);
    let seed = move |_: &Lua, ()| {
        flag.set(true);
        Ok((seed[0], seed[1]))
    };
    native.raw_set("seed", lua.create_function(seed)?)?;
    for part in &*BYTECODE {
        lua.load(part.as_slice()).set_name("").set_mode(ChunkMode::Binary).call::<()>(&native)?;
    }
    script.inputs().install(lua, &lua.globals().raw_get("polydle")?)?;
    lua.set_named_registry_value(METATABLES, native.raw_get::<Table>("metatables")?)?;
    lua.set_named_registry_value(SHOW, native.raw_get::<Function>("show")?)?;
    lua.set_named_registry_value(NO_OP, lua.globals().raw_get::<Value>("type")?)?;
    Ok(is_seed_used)
}

fn natives(lua: &Lua, script: &Script, meter: &Rc<Meter>) -> mlua::Result<Table> {
    let native = lua.create_table_with_capacity(0, 10)?;
    let charge = |lua: &Lua, meter: &Meter, steps: f64| {
        meter.charge(lua, steps as u64).and_then(|()| meter.make_room(lua))
    };
    native.raw_set("charge", metered(lua, meter, charge)?)?;
    native.raw_set("caught", metered(lua, meter, caught)?)?;

    let script = script.clone();
    let emit = move |_: &Lua, line: mlua::BorrowedBytes| {
        script.console.print(script.name().as_str(), &line);
        Ok(())
    };
    native.raw_set("emit", lua.create_function(emit)?)?;

    let searches = [("find", Search::Find), ("match", Search::Match), ("search", Search::Next)];
    for (name, search) in searches {
        let run = move |lua: &Lua, meter: &Meter, arguments| search.run(lua, meter, arguments);
        native.raw_set(name, metered(lua, meter, run)?)?;
    }

    let blake3 = |lua: &Lua, meter: &Meter, text: Value| {
        let wrong = || bad_argument("polydle.blake3", 1, "a string", &text);
        hash(lua, meter, Hasher::new(), text.as_string().ok_or_else(wrong)?)
    };
    native.raw_set("blake3", metered(lua, meter, blake3)?)?;

    let derive = |lua: &Lua, meter: &Meter, (context, text): (Value, Value)| {
        let name = context.as_string().and_then(|context| context.to_str().ok());
        let name = name.ok_or_else(|| bad_argument("polydle.derive", 1, "UTF-8 text", &context))?;
        meter.charge(lua, name.len() as u64)?;
        let wrong = || bad_argument("polydle.derive", 2, "a string", &text);
        hash(lua, meter, Hasher::new_derive_key(&name), text.as_string().ok_or_else(wrong)?)
    };
    native.raw_set("derive", metered(lua, meter, derive)?)?;
    Ok(native)
}

/// A Lua function whose body is given the meter.
fn metered<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    meter: &Rc<Meter>,
    body: impl Fn(&Lua, &Meter, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    let meter = Rc::clone(meter);
    lua.create_function(move |lua, arguments| body(lua, &meter, arguments))
}

/// What `pcall` hands a script for an error. Running out of memory is not to be caught.
fn caught(lua: &Lua, meter: &Meter, error: Value) -> mlua::Result<Value> {
    meter.charge(lua, CATCH_STEPS)?;
    if trace::is_out_of_memory(&error) {
        return Err(meter.halt(lua, meter.out_of_memory()));
    }
    match error {
        Value::Error(error) => lua.create_string(trace::cause(&error)).map(Value::String),
        other => Ok(other),
    }
}

fn hash(lua: &Lua, meter: &Meter, mut hasher: Hasher, text: &LuaString) -> mlua::Result<String> {
    meter.charge(lua, HASH_STEPS + text.as_bytes().len() as u64 / 4)?;
    Ok(hasher.update(&text.as_bytes()).finalize().to_string())
}
