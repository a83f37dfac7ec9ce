//! The standard library that a script sees: Lua's own, less what reaches outside, with the rest
//! made repeatable and metered by the Lua files beside this one.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::LazyLock;

use mlua::chunk::ChunkMode;
use mlua::{Lua, Table, Value};

use super::search::Search;
use super::{Meter, trace};
use crate::script::Script;
use crate::script::values::bad_argument;

/// In the order in which they run: each uses originals that the later ones replace.
const PARTS: [&str; 4] = [
    include_str!("order.lua"),
    include_str!("base.lua"),
    include_str!("string.lua"),
    include_str!("table.lua"),
];

/// Compiled once, since every game starts a state. With no line numbers left in it, an error
/// points at the script's own line.
static BYTECODE: LazyLock<[Vec<u8>; 4]> = LazyLock::new(|| {
    let lua = Lua::new();
    PARTS.map(|part| lua.load(part).into_function().expect("the library compiles").dump(true))
});

/// Keys in the Lua registry.
const METATABLES: &str = "metatables";
const NO_OP: &str = "no-op";

/// Raising and catching an error takes about as long as this many instructions.
const CATCH: u64 = 500;
const HASH: u64 = 100;

/// The seed of `math.random`, and whether the script has drawn on it.
pub(super) struct Random {
    pub seed: [i64; 2],
    pub used: Cell<bool>,
}

pub(super) fn install(
    lua: &Lua,
    script: &Script,
    meter: &Rc<Meter>,
    random: Rc<Random>,
) -> mlua::Result<()> {
    // Lua searches this table, in hash order and at no charge, to name functions in errors.
    lua.set_named_registry_value("_LOADED", lua.create_table()?)?;

    let native = natives(lua, script, meter)?;
    let seed = move |_: &Lua, ()| {
        random.used.set(true);
        Ok((random.seed[0], random.seed[1]))
    };
    native.raw_set("seed", lua.create_function(seed)?)?;
    for part in &*BYTECODE {
        lua.load(part.as_slice()).set_name("").set_mode(ChunkMode::Binary).call::<()>(&native)?;
    }
    lua.set_named_registry_value(METATABLES, native.raw_get::<Table>("metatables")?)?;
    lua.set_named_registry_value(NO_OP, lua.globals().raw_get::<Value>("type")?)
}

/// Replaces every `__close` handler with one that does nothing. As mlua raises an error from the
/// meter's hook, it closes the variables of the running function, and does so with the hook off.
pub(super) fn disarm(lua: &Lua) -> mlua::Result<()> {
    let no_op: Value = lua.named_registry_value(NO_OP)?;
    lua.named_registry_value::<Table>(METATABLES)?.for_each(|metatable: Table, _: Value| {
        match metatable.raw_get("__close")? {
            Value::Nil => Ok(()),
            _ => metatable.raw_set("__close", &no_op),
        }
    })
}

fn natives(lua: &Lua, script: &Script, meter: &Rc<Meter>) -> mlua::Result<Table> {
    let native = lua.create_table_with_capacity(0, 10)?;

    let account = Rc::clone(meter);
    let charge = move |lua: &Lua, steps: f64| account.charge(lua, steps as u64);
    native.raw_set("charge", lua.create_function(charge)?)?;

    let account = Rc::clone(meter);
    let caught = move |lua: &Lua, error| caught(lua, &account, error);
    native.raw_set("caught", lua.create_function(caught)?)?;

    let script = script.clone();
    let emit = move |_: &Lua, line: mlua::BorrowedBytes| {
        script.print(&line);
        Ok(())
    };
    native.raw_set("emit", lua.create_function(emit)?)?;

    native.raw_set("find", Search::Find.into_function(lua, meter)?)?;
    native.raw_set("match", Search::Match.into_function(lua, meter)?)?;
    native.raw_set("search", Search::Next.into_function(lua, meter)?)?;

    let account = Rc::clone(meter);
    let blake3 = move |lua: &Lua, text: Value| {
        hash(lua, &account, blake3::Hasher::new(), &text, ("polydle.blake3", 1))
    };
    native.raw_set("blake3", lua.create_function(blake3)?)?;

    let account = Rc::clone(meter);
    let derive = move |lua: &Lua, (context, text): (Value, Value)| {
        let name = context.as_string().and_then(|context| context.to_str().ok());
        let name = name.ok_or_else(|| bad_argument("polydle.derive", 1, "UTF-8 text", &context))?;
        account.charge(lua, name.len() as u64)?;
        hash(lua, &account, blake3::Hasher::new_derive_key(&name), &text, ("polydle.derive", 2))
    };
    native.raw_set("derive", lua.create_function(derive)?)?;
    Ok(native)
}

/// What `pcall` hands a script for an error. Running out of memory is not to be caught.
fn caught(lua: &Lua, meter: &Meter, error: Value) -> mlua::Result<Value> {
    meter.charge(lua, CATCH)?;
    if trace::is_out_of_memory(&error) {
        return Err(meter.halt(lua, meter.out_of_memory()));
    }
    match error {
        Value::Error(error) => lua.create_string(trace::cause(&error)).map(Value::String),
        other => Ok(other),
    }
}

fn hash(
    lua: &Lua,
    meter: &Meter,
    mut hasher: blake3::Hasher,
    text: &Value,
    (function, position): (&str, usize),
) -> mlua::Result<String> {
    let Value::String(text) = text else {
        return Err(bad_argument(function, position, "a string", text));
    };
    let bytes = text.as_bytes();
    meter.charge(lua, HASH + bytes.len() as u64 / 4)?;
    Ok(hasher.update(&bytes).finalize().to_string())
}
