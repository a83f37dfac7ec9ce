//! Word sets in Lua. The words stay native, and cross over one at a time.

use std::rc::Rc;

use mlua::{IntoLua, Lua, Value};

use super::turn::Turn;
use super::words::ITEM_STEPS;
use crate::script::meter::{Lease, Meter};
use crate::solver::WordSet;

pub(super) struct Set {
    pub words: WordSet,
    pub meter: Rc<Meter>,
    /// The imagined position that it comes from, which says what is legal. Else the real one does.
    position: Option<Rc<Turn>>,
    _memory: Lease,
}

impl Set {
    pub fn at_turn(lua: &Lua, words: WordSet, turn: &Rc<Turn>) -> mlua::Result<Value> {
        let position = turn.imagined.is_some().then(|| Rc::clone(turn));
        Self::new(lua, words, &turn.meter, position)?.into_lua(lua)
    }

    pub fn new(
        lua: &Lua,
        words: WordSet,
        meter: &Rc<Meter>,
        position: Option<Rc<Turn>>,
    ) -> mlua::Result<Self> {
        meter.charge(lua, 4 * ITEM_STEPS)?;
        // Besides its words, a set that has been searched keeps their tiles.
        let memory = meter.lease(lua, 128 + words.len() * (4 + 4 * words.list().length()))?;
        Ok(Self { words, meter: Rc::clone(meter), position, _memory: memory })
    }

    pub fn subset(&self, lua: &Lua, words: WordSet) -> mlua::Result<Value> {
        Self::new(lua, words, &self.meter, self.position.clone())?.into_lua(lua)
    }

    pub fn turn(&self, lua: &Lua) -> mlua::Result<Rc<Turn>> {
        self.position.clone().map_or_else(|| Turn::current(lua), Ok)
    }
}
