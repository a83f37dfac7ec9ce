//! The result of `setup`, copied out of its state so that the games on every thread can share it.

use std::cmp::Ordering;
use std::ffi::c_void;
use std::sync::Arc;

use mlua::{Lua, Table, Value};
use rustc_hash::FxHashMap;

use super::set::Set;
use crate::meter::Meter;
use crate::values::describe;
use polydle_solver::WordSet;

/// The price of copying one key and its value.
const ENTRY_STEPS: u64 = 50;

/// A value with all the tables that it leads to. They may be shared, or form cycles.
pub(super) struct Frozen {
    pub root: Item,
    pub tables: Vec<FrozenTable>,
}

pub(super) enum Item {
    Nil,
    Plain(Plain<Arc<[u8]>>),
    Set(WordSet),
    /// A place in [`Frozen::tables`].
    Table(usize),
}

/// What can be a key.
pub(super) enum Plain<Text> {
    Integer(i64),
    Float(f64),
    Text(Text),
    Boolean(bool),
}

pub(super) struct FrozenTable {
    /// In the order of `pairs`.
    pub entries: Vec<(Plain<Arc<[u8]>>, Item)>,
    /// How many of the keys 1, 2, 3… it has without a gap.
    pub length: usize,
}

impl<Text: AsRef<[u8]>> Plain<Text> {
    pub fn of(value: &Value, read: impl FnOnce(&mlua::LuaString) -> Text) -> Option<Self> {
        match value {
            Value::Integer(number) => Some(Self::Integer(*number)),
            Value::Number(number) => Some(Self::Float(*number)),
            Value::String(text) => Some(Self::Text(read(text))),
            Value::Boolean(truth) => Some(Self::Boolean(*truth)),
            _ => None,
        }
    }

    pub fn to_lua(&self, lua: &Lua) -> mlua::Result<Value> {
        Ok(match self {
            Self::Integer(number) => Value::Integer(*number),
            Self::Float(number) => Value::Number(*number),
            Self::Text(text) => Value::String(lua.create_string(text)?),
            Self::Boolean(truth) => Value::Boolean(*truth),
        })
    }

    /// Integers too large for a float to tell apart are ordered by the third part.
    fn order(&self) -> (u8, f64, i64, &[u8]) {
        match self {
            Self::Integer(number) => (0, *number as f64, *number, &[]),
            Self::Float(number) => (0, *number, *number as i64, &[]),
            Self::Text(text) => (1, 0.0, 0, text.as_ref()),
            Self::Boolean(truth) => (2, 0.0, i64::from(*truth), &[]),
        }
    }

    pub fn compare(&self, other: &Plain<impl AsRef<[u8]>>) -> Ordering {
        // No key is NaN, so one that is looked for is never found.
        self.order().partial_cmp(&other.order()).unwrap_or(Ordering::Less)
    }

    /// The price of comparing it with another key.
    pub fn price(&self) -> u64 {
        self.order().3.len() as u64 / 4
    }
}

/// Reads tables raw, so none of the script's code runs. Metatables are left behind.
pub(super) fn freeze(lua: &Lua, meter: &Meter, value: &Value) -> mlua::Result<Frozen> {
    let (places, texts) = Default::default();
    let mut copier = Copier { lua, meter, queue: lua.create_table()?, places, texts };
    let root = copier.item(value)?.ok_or_else(|| unfit(value, ""))?;
    let mut tables = Vec::new();
    // A queue, since a script can nest tables deeper than the stack would go.
    while let Some(table) = copier.queue.raw_get(tables.len() + 1)? {
        tables.push(copier.table(&table)?);
    }
    Ok(Frozen { root, tables })
}

struct Copier<'a> {
    lua: &'a Lua,
    meter: &'a Meter,
    /// Every table met so far.
    queue: Table,
    places: FxHashMap<*const c_void, usize>,
    /// One long string can be in a million places.
    texts: FxHashMap<*const c_void, Arc<[u8]>>,
}

impl Copier<'_> {
    fn table(&mut self, table: &Table) -> mlua::Result<FrozenTable> {
        let mut keys = Vec::new();
        table.for_each(|key: Value, _: Value| {
            let key = self.plain(&key).ok_or_else(|| {
                mlua::Error::runtime("`setup` may use only numbers, strings and booleans as keys")
            })?;
            self.meter.charge(self.lua, ENTRY_STEPS + key.price())?;
            keys.push(key);
            Ok(())
        })?;
        // Sorted first, so that the same fault is reported on every run.
        keys.sort_unstable_by(Plain::compare);
        let mut entries = Vec::with_capacity(keys.len());
        let mut length = 0;
        for key in keys {
            let name = key.to_lua(self.lua)?;
            let value = table.raw_get(&name)?;
            let place = || format!(", under the key {}", describe(&name));
            let item = self.item(&value)?.ok_or_else(|| unfit(&value, &place()))?;
            length += usize::from(name.as_usize() == Some(length + 1));
            entries.push((key, item));
        }
        Ok(FrozenTable { entries, length })
    }

    fn item(&mut self, value: &Value) -> mlua::Result<Option<Item>> {
        Ok(match value {
            Value::Nil => Some(Item::Nil),
            Value::Table(table) => {
                let next = self.places.len();
                let place = *self.places.entry(table.to_pointer()).or_insert(next);
                self.queue.raw_set(place + 1, table)?;
                Some(Item::Table(place))
            }
            Value::UserData(set) => set.borrow::<Set>().ok().map(|it| Item::Set(it.words.clone())),
            other => self.plain(other).map(Item::Plain),
        })
    }

    fn plain(&mut self, value: &Value) -> Option<Plain<Arc<[u8]>>> {
        Plain::of(value, |text| {
            let copy = || Arc::from(&*text.as_bytes());
            Arc::clone(self.texts.entry(text.to_pointer()).or_insert_with(copy))
        })
    }
}

fn unfit(value: &Value, place: &str) -> mlua::Error {
    mlua::Error::runtime(format!(
        "`setup` returned {}{place}; games can share only tables, word sets, strings, numbers \
         and booleans",
        describe(value)
    ))
}
