//! Word sets in Lua. The words stay native, and cross over one at a time.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{
    AnyUserData, Function, IntoLua, Lua, MetaMethod, UserData, UserDataFields, UserDataMethods,
    Value,
};

use super::arguments::{Argument, Arguments, ITEM_STEPS, READ_STEPS, find_word, needs_colon};
use super::engine::rank_on;
use super::turn::Turn;
use crate::meter::{CALL_STEPS, Lease, Meter};
use crate::values::{app_data, field, no_such_field};
use polydle_core::text::count;
use polydle_core::words::{Weights, Word};
use polydle_solver::WordSet;

pub(crate) const METHODS: &[&str] =
    &["contains", "filter", "split", "groups", "entropy", "rank", "weight"];

/// Whether a set's words count towards the script's memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storage {
    Owned,
    /// They belong to the list, to `setup` or to a position that has paid for them.
    Shared,
}

pub(super) struct Set {
    pub words: WordSet,
    meter: Rc<Meter>,
    /// The imagined position that it comes from, which says what is legal. Else the real one does.
    position: Option<Rc<Turn>>,
    storage: Storage,
    _memory: Lease,
    tile_memory: OnceCell<Lease>,
}

impl Set {
    pub fn at_turn(
        lua: &Lua,
        words: WordSet,
        storage: Storage,
        turn: &Rc<Turn>,
    ) -> mlua::Result<Value> {
        let position = turn.imagined.is_some().then(|| Rc::clone(turn));
        Self::create(lua, words, storage, &turn.meter, position)
    }

    pub fn create(
        lua: &Lua,
        words: WordSet,
        storage: Storage,
        meter: &Rc<Meter>,
        position: Option<Rc<Turn>>,
    ) -> mlua::Result<Value> {
        meter.charge(lua, 4 * ITEM_STEPS)?;
        let bytes = if storage == Storage::Owned { size_of_val(words.words()) } else { 0 };
        let (_memory, meter) = (meter.lease(lua, 128 + bytes)?, Rc::clone(meter));
        Self { words, meter, position, storage, _memory, tile_memory: OnceCell::new() }
            .into_lua(lua)
    }

    /// The words, for a search. From its first search on, a set also keeps their tiles.
    fn for_search(&self, lua: &Lua) -> mlua::Result<&WordSet> {
        if self.storage == Storage::Owned && self.tile_memory.get().is_none() {
            let lease = self.meter.lease(lua, 4 * self.words.list().length() * self.words.len())?;
            self.tile_memory.get_or_init(|| lease);
        }
        Ok(&self.words)
    }

    fn subset(&self, lua: &Lua, words: WordSet) -> mlua::Result<Value> {
        Self::create(lua, words, Storage::Owned, &self.meter, self.position.clone())
    }

    /// The word, if the set has it.
    fn member(&self, word: Argument) -> mlua::Result<Option<Word>> {
        let found = find_word(self.words.list(), &word.text()?);
        Ok(found.ok().filter(|&word| self.words.contains(word)))
    }

    /// The weight of one word, or with none that of them all.
    fn weight(&self, lua: &Lua, word: Argument) -> mlua::Result<f64> {
        let one = if word.value.is_nil() { None } else { self.member(word)? };
        let words = if word.value.is_nil() { self.words.words() } else { one.as_slice() };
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
            let turn = self.position.clone().or_else(|| app_data(lua));
            let turn = turn.ok_or_else(|| mlua::Error::runtime("no move is under way"))?;
            return rank_on(lua, &turn, Some(words), word).map(Value::Table);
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
        set.ok_or_else(|| needs_colon("set", name))?.call(lua, Argument::two(name, &first, &second))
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
