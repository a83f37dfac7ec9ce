//! The inputs of one entry of a bot.

use std::sync::Arc;

use mlua::{Lua, Table, Value};

use super::{Data, Param};
use crate::values::field;
use polydle_core::words::Weights;

/// All of it goes into the bot's replays, so that they can be run again.
#[derive(Clone, Default, PartialEq)]
pub struct Inputs {
    pub params: Vec<Param>,
    pub data: Option<Arc<Data>>,
    pub weights: Option<Arc<Weights>>,
}

impl Inputs {
    /// What tells it from another entry of the same bot, as `[top=5,wide=true]`.
    pub fn label(&self, show_path: fn(&str) -> &str) -> String {
        let data = self.data.iter().map(|data| show_path(&data.path).to_owned());
        let parts = Vec::from_iter(self.params.iter().map(Param::to_string).chain(data));
        format!("[{}]", parts.join(","))
    }

    /// An object with the parameters as the bot sees them.
    pub fn params_as_json(&self) -> serde_json::Value {
        self.params.iter().map(|param| (param.name(), param.value())).collect()
    }

    /// Adds `params` and `data` to the table `polydle`.
    pub fn install(&self, lua: &Lua, polydle: &Table) -> mlua::Result<()> {
        let params = self.params.iter().map(|param| (param.name(), param));
        polydle.raw_set("params", lua.create_table_from(params)?)?;
        let Some(data) = self.data.clone() else { return Ok(()) };
        // Most bots read their data only in `setup`, and then no game has to copy it.
        let copy = lua.create_function(move |lua, (polydle, key): (Table, Value)| {
            if field(&key, &["data"]).is_none() {
                return Ok(None);
            }
            let text = lua.create_string(&data.bytes)?;
            polydle.raw_set(key, &text).map(|()| Some(text))
        })?;
        let metatable = lua.create_table_from([("__index", copy)])?;
        metatable.raw_set("__metatable", false)?;
        polydle.set_metatable(Some(metatable))
    }
}
