//! The result of `setup`: frozen, so that the games on every thread can share it, and shown in each
//! game's state. A value crosses over when it is first read, so a game pays only for what it uses.
//!
//! The script holds an empty proxy. Behind it is a table of the values read so far, and behind that
//! the frozen table.

use std::cmp::Ordering;
use std::ffi::c_void;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};
use rustc_hash::FxHashMap;

use super::arguments::ITEM_STEPS;
use super::set::{Set, Storage};
use crate::meter::{CALL_STEPS, Meter};
use crate::values::{app_data, describe, record};
use polydle_solver::WordSet;

/// The price of copying one key and its value.
const ENTRY_STEPS: u64 = 50;

/// A value with all the tables that it leads to. They may be shared, or form cycles.
pub(super) struct Frozen {
    root: Item,
    tables: Vec<FrozenTable>,
}

enum Item {
    Nil,
    Plain(Plain<Arc<[u8]>>),
    Set(WordSet),
    /// A place in [`Frozen::tables`].
    Table(usize),
}

/// What can be a key.
enum Plain<Text> {
    Integer(i64),
    Float(f64),
    Text(Text),
    Boolean(bool),
}

struct FrozenTable {
    /// In the order of `pairs`.
    entries: Vec<(Plain<Arc<[u8]>>, Item)>,
    /// How many of the keys 1, 2, 3… it has without a gap.
    length: usize,
}

impl<Text: AsRef<[u8]>> Plain<Text> {
    fn of(value: &Value, read: impl FnOnce(&mlua::LuaString) -> Text) -> Option<Self> {
        match value {
            Value::Integer(number) => Some(Self::Integer(*number)),
            Value::Number(number) => Some(Self::Float(*number)),
            Value::String(text) => Some(Self::Text(read(text))),
            Value::Boolean(truth) => Some(Self::Boolean(*truth)),
            _ => None,
        }
    }

    fn to_lua(&self, lua: &Lua) -> mlua::Result<Value> {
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

    fn compare(&self, other: &Plain<impl AsRef<[u8]>>) -> Ordering {
        // No key is NaN, so one that is looked for is never found.
        self.order().partial_cmp(&other.order()).unwrap_or(Ordering::Less)
    }

    /// The price of comparing it with another key.
    fn price(&self) -> u64 {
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

/// What `getmetatable` gives for a proxy. `next`, in the sandbox's order.lua, knows them by it.
const MARK: &str = "polydle.setup";

/// A proxy or its cache, and the table that it stands for.
type Shown<'a> = (&'a Table, &'a FrozenTable);

struct Proxies {
    frozen: Arc<Frozen>,
    meter: Rc<Meter>,
    /// From a frozen table's place to its proxy, and from a proxy or its cache to that place.
    links: Table,
    on_cache: Table,
    on_proxy: [(&'static str, Function); 3],
}

/// The result of `setup`, or nil.
pub(super) fn show(lua: &Lua, meter: &Rc<Meter>) -> mlua::Result<Value> {
    let Some(frozen) = app_data::<Arc<Frozen>>(lua) else { return Ok(Value::Nil) };
    if let Item::Plain(plain) = &frozen.root {
        return plain.to_lua(lua);
    }
    let make = || Proxies::new(lua, meter, &frozen).map(Rc::new);
    let proxies = app_data(lua).map_or_else(make, Ok)?;
    lua.set_app_data(Rc::clone(&proxies));
    proxies.value(lua, &frozen.root)
}

/// A table that native code can read raw: a proxy's shallow copy, or else the table itself.
pub(super) fn readable(lua: &Lua, table: &Table) -> mlua::Result<Table> {
    let Some(proxies) = app_data::<Rc<Proxies>>(lua) else { return Ok(table.clone()) };
    let Some(frozen) = proxies.frozen_table(table)? else { return Ok(table.clone()) };
    let copy = lua.create_table()?;
    for (key, item) in &frozen.entries {
        proxies.meter.charge(lua, ITEM_STEPS + key.price())?;
        copy.raw_set(key.to_lua(lua)?, proxies.value(lua, item)?)?;
    }
    Ok(copy)
}

impl Proxies {
    fn new(lua: &Lua, meter: &Rc<Meter>, frozen: &Arc<Frozen>) -> mlua::Result<Self> {
        let refuse = lua.create_function(|_, ()| -> mlua::Result<()> {
            Err(mlua::Error::runtime(
                "the result of `setup` is read-only; copy what you need into a table of your own",
            ))
        })?;
        let step = method(lua, Self::next)?;
        let on_proxy = [
            ("__newindex", refuse),
            ("__len", method(lua, |_, _, (_, frozen), ()| Ok(frozen.length))?),
            (
                "__pairs",
                method(lua, move |_, _, (proxy, _), ()| Ok((step.clone(), proxy.clone())))?,
            ),
        ];
        let on_cache = lua.create_table_from([("__index", method(lua, Self::fetch)?)])?;
        let (frozen, meter) = (Arc::clone(frozen), Rc::clone(meter));
        Ok(Self { frozen, meter, links: record(lua, &on_cache, 0)?, on_cache, on_proxy })
    }

    fn frozen_table(&self, table: &Table) -> mlua::Result<Option<&FrozenTable>> {
        Ok(self.links.raw_get::<Option<usize>>(table)?.map(|place| &self.frozen.tables[place]))
    }

    fn value(&self, lua: &Lua, item: &Item) -> mlua::Result<Value> {
        match item {
            Item::Nil => Ok(Value::Nil),
            Item::Plain(plain) => plain.to_lua(lua),
            Item::Set(words) => Set::create(lua, words.clone(), Storage::Shared, &self.meter, None),
            Item::Table(place) => self.proxy(lua, *place).map(Value::Table),
        }
    }

    fn proxy(&self, lua: &Lua, place: usize) -> mlua::Result<Table> {
        if let Some(made) = self.links.raw_get(place)? {
            return Ok(made);
        }
        self.meter.charge(lua, 8 * ITEM_STEPS)?;
        if self.meter.is_heap_large(lua) {
            // The caches and `links` turn weak, so that only the proxies in use take memory.
            self.on_cache.raw_set("__mode", "kv")?;
        }
        let (proxy, cache) = (lua.create_table()?, record(lua, &self.on_cache, 0)?);
        let metatable = lua.create_table_from(self.on_proxy.clone())?;
        metatable.raw_set("__index", &cache)?;
        metatable.raw_set("__metatable", MARK)?;
        proxy.set_metatable(Some(metatable))?;
        self.links.raw_set(&cache, place)?;
        self.links.raw_set(&proxy, place)?;
        self.links.raw_set(place, &proxy)?;
        Ok(proxy)
    }

    fn find(&self, lua: &Lua, frozen: &FrozenTable, key: &Value) -> mlua::Result<Option<usize>> {
        let Some(key) = Plain::of(key, mlua::LuaString::as_bytes) else { return Ok(None) };
        self.meter.charge(lua, ITEM_STEPS + key.price())?;
        Ok(frozen.entries.binary_search_by(|(other, _)| other.compare(&key)).ok())
    }

    fn fetch(&self, lua: &Lua, (cache, frozen): Shown, key: Value) -> mlua::Result<Value> {
        let Some(place) = self.find(lua, frozen, &key)? else { return Ok(Value::Nil) };
        let value = self.value(lua, &frozen.entries[place].1)?;
        cache.raw_set(key, &value).map(|()| value)
    }

    fn next(&self, lua: &Lua, (proxy, frozen): Shown, key: Value) -> mlua::Result<(Value, Value)> {
        let place = match self.find(lua, frozen, &key)? {
            Some(place) => place + 1,
            None if key.is_nil() => 0,
            None => return Err(mlua::Error::runtime("invalid key to 'next'")),
        };
        let Some((key, _)) = frozen.entries.get(place) else { return Ok(Default::default()) };
        let key = key.to_lua(lua)?;
        Ok((key.clone(), proxy.get(key)?))
    }
}

/// A function whose first argument is a proxy or a cache.
fn method<A: FromLuaMulti, R: IntoLuaMulti>(
    lua: &Lua,
    body: impl Fn(&Proxies, &Lua, Shown, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<Function> {
    lua.create_function(move |lua, (table, rest): (Table, A)| {
        let foreign = || mlua::Error::runtime("expected a table of the result of `setup`");
        let proxies = app_data::<Rc<Proxies>>(lua).ok_or_else(foreign)?;
        proxies.meter.charge(lua, CALL_STEPS)?;
        body(&proxies, lua, (&table, proxies.frozen_table(&table)?.ok_or_else(foreign)?), rest)
    })
}
