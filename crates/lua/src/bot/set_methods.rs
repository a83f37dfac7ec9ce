//! What a script can do with a word set.

use std::sync::Arc;

use mlua::{
    AnyUserData, Function, IntoLua, Lua, MetaMethod, UserData, UserDataFields, UserDataMethods,
    Value,
};

use super::rank::rank_on;
use super::set::Set;
use super::words::{self, Argument, Arguments, ITEM_STEPS, READ_STEPS, needs_colon};
use crate::meter::CALL_STEPS;
use crate::values::{field, no_such_field};
use polydle_core::text::count;
use polydle_core::words::{Weights, Word};

pub(crate) const METHODS: &[&str] =
    &["contains", "filter", "split", "groups", "entropy", "rank", "weight"];

impl Set {
    /// The word, if the set has it.
    fn member(&self, word: Argument) -> mlua::Result<Option<Word>> {
        let found = words::find(self.words.list(), &word.text()?);
        Ok(found.ok().filter(|&word| self.words.contains(word)))
    }

    /// The weight of one word, or with none that of them all.
    fn weight(&self, lua: &Lua, word: Argument) -> mlua::Result<f64> {
        let one;
        let words = if word.value.is_nil() {
            self.words.words()
        } else {
            one = self.member(word)?;
            one.as_slice()
        };
        self.meter.charge(lua, words.len() as u64)?;
        Ok(match lua.app_data_ref::<Arc<Weights>>() {
            Some(weights) => weights.as_count(words.iter().map(|&word| weights.of(word)).sum()),
            None => words.len() as f64,
        })
    }

    /// The word at a place, from 1.
    fn at(&self, place: i64) -> Option<&str> {
        let word = self.words.words().get(usize::try_from(place).ok()?.checked_sub(1)?)?;
        Some(self.words.list().text(*word))
    }

    fn index(&self, lua: &Lua, key: &Value) -> mlua::Result<Value> {
        self.meter.charge(lua, CALL_STEPS)?;
        match *key {
            Value::Integer(place) => self.at(place).into_lua(lua),
            Value::Number(place) if place.fract() == 0.0 => self.at(place as i64).into_lua(lua),
            Value::Number(_) => Ok(Value::Nil),
            _ => match field(key, METHODS) {
                Some(name) => method(lua, name).map(Value::Function),
                None => Err(no_such_field("a word set", key, METHODS)),
            },
        }
    }

    fn call(&self, lua: &Lua, [word, colors]: Arguments) -> mlua::Result<Value> {
        let (list, meter) = (self.words.list(), &self.meter);
        meter.charge(lua, CALL_STEPS + READ_STEPS)?;
        let words = match word.method {
            "contains" => return Ok(Value::Boolean(self.member(word)?.is_some())),
            "weight" => return self.weight(lua, word).map(Value::Number),
            _ => self.for_search(lua)?,
        };
        if word.method == "rank" {
            return rank_on(lua, &*self.turn(lua)?, Some(words), word).map(Value::Table);
        }
        let guess = word.word(list)?;
        meter.charge(lua, 2 * ITEM_STEPS + 2 * words.len() as u64)?;
        match word.method {
            "filter" => self.subset(lua, words.filter(guess, colors.colors(list)?)),
            "groups" => {
                meter.charge(lua, 6 * words.len() as u64)?;
                let groups = lua.create_table()?;
                for (colors, group) in words.groups(guess) {
                    meter.charge(lua, 2 * ITEM_STEPS)?;
                    groups.raw_set(colors.to_string(), self.subset(lua, group)?)?;
                }
                Ok(Value::Table(groups))
            }
            "split" => {
                let groups = words.split(guess);
                meter.charge(lua, 2 * ITEM_STEPS * groups.len() as u64)?;
                let counts = groups.into_iter().map(|(colors, size)| (colors.to_string(), size));
                lua.create_table_from(counts).map(Value::Table)
            }
            _ => Ok(Value::Number(words.entropy(guess))),
        }
    }
}

/// Methods are made on first use: most games call none, and every game starts a state.
fn method(lua: &Lua, name: &'static str) -> mlua::Result<Function> {
    if let Some(made) = lua.named_registry_value(name)? {
        return Ok(made);
    }
    let made = lua.create_function(move |lua, (this, first, second): (Value, Value, Value)| {
        let set = this.as_userdata().and_then(|set| set.borrow::<Set>().ok());
        let argument = |position, value| Argument { method: name, position, value };
        set.ok_or_else(|| needs_colon("set", name))?
            .call(lua, [argument(1, &first), argument(2, &second)])
    })?;
    lua.set_named_registry_value(name, &made)?;
    Ok(made)
}

impl UserData for Set {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field(MetaMethod::Type, "word set");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Index, |lua, set, key: Value| set.index(lua, &key));
        methods.add_meta_method(MetaMethod::Len, |lua, set, ()| {
            set.meter.charge(lua, CALL_STEPS).map(|()| set.words.len())
        });
        methods.add_meta_method(MetaMethod::ToString, |lua, set, ()| {
            set.meter.charge(lua, 4 * CALL_STEPS)?;
            Ok(format!("a set of {}", count(set.words.len(), "word", "words")))
        });
        methods.add_meta_function(MetaMethod::NewIndex, |_, ()| -> mlua::Result<()> {
            Err(mlua::Error::runtime("a word set cannot be changed; copy its words into a table"))
        });
        methods.add_meta_function(MetaMethod::Pairs, |lua, set: AnyUserData| {
            set.borrow::<Set>()?.meter.charge(lua, 4 * CALL_STEPS)?;
            let step = |lua: &Lua, (set, place): (mlua::UserDataRef<Set>, i64)| {
                set.meter.charge(lua, CALL_STEPS)?;
                let place = place.saturating_add(1);
                let word = set.at(place);
                Ok((word.map(|_| place), word.into_lua(lua)?))
            };
            Ok((lua.create_function(step)?, set, 0))
        });
    }
}
