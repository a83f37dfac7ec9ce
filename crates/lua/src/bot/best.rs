//! `game:best{ objective }`.

use mlua::{IntoLuaMulti, Lua, MultiValue, Value};

use super::rank::read_options;
use super::turn::Turn;
use super::words::Arguments;
use crate::values::{bad_option, field};
use polydle_solver::Objective;

pub(crate) const OPTIONS: [&str; 1] = ["objective"];

/// The price of the engine's search, once a turn for each objective.
const BEST_STEPS: u64 = 20_000_000;

pub(super) fn best(lua: &Lua, turn: &Turn, [options, _]: Arguments) -> mlua::Result<MultiValue> {
    let [objective] = read_options(lua, options, OPTIONS)?;
    let objective = match (&objective, field(&objective, &["guesses", "score"])) {
        (Value::Nil, _) | (_, Some("guesses")) => Objective::Guesses,
        (_, Some("score")) => Objective::Score,
        (other, _) => {
            return Err(bad_option("best", "objective", r#""guesses" or "score""#, other));
        }
    };
    let is_impossible = |board| turn.candidates(board).is_empty();
    if turn.imagined.is_some() && (!turn.has_a_move() || turn.view.open_boards().any(is_impossible))
    {
        turn.charge_items(lua, 4 * turn.view.boards().len())?;
        return Value::Nil.into_lua_multi(lua);
    }
    let known = &turn.best[objective as usize];
    let price = if known.get().is_some() { 0 } else { BEST_STEPS };
    let search = || *known.get_or_init(|| turn.solver.best_for(&turn.view, objective));
    turn.meter.pay(lua, price, search)?.map(|word| turn.list().text(word)).into_lua_multi(lua)
}
