//! Handing values to scripts, and naming the wrong ones that come back.

use mlua::{Lua, Table, Value};

use super::meter::charge_call;
use polydle_core::text::{excerpt, nearest};

/// Bytes of a script's string that are looked at for a message.
const MAX_QUOTED_BYTES: usize = 300;

/// The fields that a table has.
pub(super) type Names = &'static [&'static str];

/// At most `limit` bytes of a script's string, with an ellipsis if there were more.
pub(super) fn clip(bytes: &[u8], limit: usize) -> String {
    match bytes.split_at_checked(limit) {
        Some((kept, [_, ..])) => {
            format!("{}…", String::from_utf8_lossy(kept).trim_end_matches('\u{fffd}'))
        }
        _ => String::from_utf8_lossy(bytes).into_owned(),
    }
}

/// A value in a few safe words, such as `a number (3)`. It runs none of the script's code.
pub(super) fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(truth) => truth.to_string(),
        Value::Integer(number) => format!("a number ({number})"),
        Value::Number(number) => format!("a number ({number:?})"),
        Value::String(text) => {
            format!("\"{}\"", excerpt(&clip(&text.as_bytes(), MAX_QUOTED_BYTES)))
        }
        Value::UserData(_) => "a word set".into(),
        other => format!("a {}", other.type_name()),
    }
}

pub(super) fn bad_argument(name: &str, place: usize, expected: &str, got: &Value) -> mlua::Error {
    let cause = format!("expected {expected}, got {}", describe(got));
    mlua::Error::runtime(format!("bad argument #{place} to '{name}': {cause}"))
}

pub(super) fn bad_option(function: &str, option: &str, expected: &str, got: &Value) -> mlua::Error {
    let got = describe(got);
    mlua::Error::runtime(format!("bad `{option}` for '{function}': expected {expected}, got {got}"))
}

/// A whole number, 0 or more. One that is too large, such as `math.huge`, gives the largest.
pub(super) fn whole_number(value: &Value) -> Option<u64> {
    match *value {
        Value::Integer(number) => number.try_into().ok(),
        Value::Number(number) if number >= 0.0 && number == number.trunc() => Some(number as u64),
        _ => None,
    }
}

/// Which of `names` a key is.
pub(super) fn field(key: &Value, names: &[&'static str]) -> Option<&'static str> {
    let key = key.as_string()?.as_bytes();
    names.iter().copied().find(|name| name.as_bytes() == &*key)
}

/// The keys that are none of `names`, in an order that differs between runs.
pub(super) fn unknown_keys(table: &Table, names: &[&'static str]) -> impl Iterator<Item = Value> {
    let keys = table.pairs::<Value, Value>().flatten().map(|(key, _)| key);
    keys.filter(|key| field(key, names).is_none())
}

/// Fails at an unknown key, which is the same one on every run.
pub(super) fn check_keys(owner: &str, table: &Table, names: &[&'static str]) -> mlua::Result<()> {
    let first = unknown_keys(table, names).min_by_key(describe);
    first.map_or(Ok(()), |key| Err(no_such_field(owner, &key, names)))
}

/// The error for a key that is none of `names`.
pub(super) fn no_such_field(owner: &str, key: &Value, names: &[&'static str]) -> mlua::Error {
    let typed = key.as_string().map(|key| clip(&key.as_bytes(), MAX_QUOTED_BYTES));
    let advice = match typed.and_then(|typed| nearest(&typed, names.iter().copied())) {
        Some(meant) => format!("did you mean \"{meant}\"?"),
        None => format!("it has {}", names.join(", ")),
    };
    mlua::Error::runtime(format!("{owner} has no field {}; {advice}", describe(key)))
}

/// A metatable under which reading a field that is none of `names` is an error that says so.
pub(super) fn strict(lua: &Lua, owner: &'static str, names: Names) -> mlua::Result<Table> {
    on_demand(lua, owner, names, |_, _, _| Ok(Value::Nil))
}

/// As [`strict`], and `build` makes each missing field when it is first read, or `pairs` is called.
pub(super) fn lazy(
    lua: &Lua,
    owner: &'static str,
    names: Names,
    build: impl Fn(&Lua, &Table, &'static str) -> mlua::Result<Value> + 'static,
) -> mlua::Result<Table> {
    let metatable = on_demand(lua, owner, names, build)?;
    let fill = move |lua: &Lua, table: Table| {
        names.iter().try_for_each(|name| charge_call(lua).and(table.get::<Value>(*name).map(drop)))
    };
    metatable.raw_set("__pairs", lua.create_function(fill)?)?;
    Ok(metatable)
}

fn on_demand(
    lua: &Lua,
    owner: &'static str,
    names: Names,
    build: impl Fn(&Lua, &Table, &'static str) -> mlua::Result<Value> + 'static,
) -> mlua::Result<Table> {
    let index = lua.create_function(move |lua, (table, key): (Table, Value)| {
        charge_call(lua)?;
        let name = field(&key, names).ok_or_else(|| no_such_field(owner, &key, names))?;
        let value = build(lua, &table, name)?;
        table.raw_set(key, &value)?;
        Ok(value)
    })?;
    let metatable = lua.create_table_with_capacity(0, 4)?;
    metatable.raw_set("__index", index)?;
    // Hidden, or a script could add `__gc` to it.
    metatable.raw_set("__metatable", false)?;
    Ok(metatable)
}

/// An empty table under `metatable`, with room for `fields` fields.
pub(super) fn record(lua: &Lua, metatable: &Table, fields: usize) -> mlua::Result<Table> {
    let table = lua.create_table_with_capacity(0, fields)?;
    table.set_metatable(Some(metatable.clone()))?;
    Ok(table)
}

/// A copy of the state's one value of this type.
pub(super) fn app_data<T: Clone + 'static>(lua: &Lua) -> Option<T> {
    lua.app_data_ref::<T>().map(|value| T::clone(&value))
}
