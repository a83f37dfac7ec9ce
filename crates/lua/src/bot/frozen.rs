//! A copy of a Lua value that no state owns, so that the games on every thread can share it.

use std::cmp::Ordering;
use std::sync::Arc;

use mlua::{Lua, Value};

use polydle_solver::WordSet;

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

impl FrozenTable {
    /// The place of a key in [`FrozenTable::entries`].
    pub fn find(&self, key: &Plain<impl AsRef<[u8]>>) -> Option<usize> {
        self.entries.binary_search_by(|(other, _)| other.compare(key)).ok()
    }
}
