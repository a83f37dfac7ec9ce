//! The `rules` table that bots, daily scripts and score scripts all get.

use mlua::{Lua, Table, Value};

use super::values::{bad_argument, record, strict};
use polydle_core::game::Rules;
use polydle_core::words::WordList;

pub(super) const FIELDS: &[&str] = &[
    "name",
    "description",
    "words",
    "length",
    "boards",
    "guesses",
    "difficulty",
    "sequence",
    "prefilled",
    "adversary",
    "feedback",
];

/// `description` is always nil. A replay does not carry it, so no result may depend on it.
pub(super) fn table(lua: &Lua, rules: &Rules, list: &WordList) -> mlua::Result<Table> {
    table_for(lua, rules, (list.name().as_str(), list.length()))
}

/// For a game whose list is known only by its name and the length of its words.
pub(super) fn table_for(lua: &Lua, rules: &Rules, words: (&str, usize)) -> mlua::Result<Table> {
    let metatable = strict(lua, "rules", FIELDS)?;
    // Where text is wanted, as in a seed, the rules stand for their name.
    metatable.raw_set("__tostring", lua.create_function(|_, rules: Value| name_or_self(rules))?)?;
    metatable.raw_set("__concat", lua.create_function(concatenate)?)?;

    let table = record(lua, &metatable, FIELDS.len())?;
    table.raw_set("name", rules.name.as_str())?;
    table.raw_set("words", words.0)?;
    table.raw_set("length", words.1)?;
    table.raw_set("boards", rules.boards)?;
    table.raw_set("guesses", rules.guesses)?;
    table.raw_set("difficulty", rules.difficulty.as_str())?;
    table.raw_set("sequence", rules.sequence)?;
    table.raw_set("prefilled", rules.prefilled)?;
    table.raw_set("adversary", rules.adversary)?;
    table.raw_set("feedback", rules.feedback.as_ref().map(|it| it.name.as_str()))?;
    Ok(table)
}

fn name_or_self(value: Value) -> mlua::Result<Value> {
    if let Value::Table(rules) = &value { rules.raw_get("name") } else { Ok(value) }
}

fn concatenate(lua: &Lua, (left, right): (Value, Value)) -> mlua::Result<mlua::LuaString> {
    super::meter::charge_call(lua)?;
    let mut joined = Vec::new();
    for (position, side) in [(1, left), (2, right)] {
        let text = lua.coerce_string(name_or_self(side.clone())?)?;
        let text = text.ok_or_else(|| bad_argument("..", position, "a string", &side))?;
        joined.extend_from_slice(&text.as_bytes());
    }
    lua.create_string(joined)
}
