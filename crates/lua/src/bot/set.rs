//! Word sets in Lua. The words stay native, and cross over one at a time.

use std::cell::OnceCell;
use std::rc::Rc;

use mlua::{IntoLua, Lua, Value};

use super::turn::Turn;
use super::words::ITEM_STEPS;
use crate::meter::{Lease, Meter};
use polydle_solver::WordSet;

/// Whether a set's words count towards the script's memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storage {
    Owned,
    /// They belong to the list, to `setup` or to a position that has paid for them.
    Shared,
}

pub(super) struct Set {
    pub words: WordSet,
    pub meter: Rc<Meter>,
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
    pub fn for_search(&self, lua: &Lua) -> mlua::Result<&WordSet> {
        if self.storage == Storage::Owned && self.tile_memory.get().is_none() {
            let lease = self.meter.lease(lua, 4 * self.words.list().length() * self.words.len())?;
            self.tile_memory.get_or_init(|| lease);
        }
        Ok(&self.words)
    }

    pub fn subset(&self, lua: &Lua, words: WordSet) -> mlua::Result<Value> {
        Self::create(lua, words, Storage::Owned, &self.meter, self.position.clone())
    }

    pub fn turn(&self, lua: &Lua) -> mlua::Result<Rc<Turn>> {
        self.position.clone().map_or_else(|| Turn::current(lua), Ok)
    }
}
