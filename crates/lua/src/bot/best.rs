//! `game:best{ objective }` and `game:evaluate(word)`.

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
    if is_dead_end(turn) {
        turn.charge_items(lua, 4 * turn.view.boards().len())?;
        return Value::Nil.into_lua_multi(lua);
    }
    let known = &turn.best[objective as usize];
    let price = if known.get().is_some() { 0 } else { BEST_STEPS };
    let search = || *known.get_or_init(|| turn.solver.best_for(&turn.view, objective));
    turn.meter.pay(lua, price, search)?.map(|word| turn.list().text(word)).into_lua_multi(lua)
}

pub(super) fn evaluate(lua: &Lua, turn: &Turn, [word, _]: Arguments) -> mlua::Result<MultiValue> {
    let word = word.word(turn.list())?;
    turn.meter.charge(lua, turn.legality_price())?;
    if is_dead_end(turn) || !turn.view.allows(word) {
        turn.charge_items(lua, 4 * turn.view.boards().len())?;
        return Value::Nil.into_lua_multi(lua);
    }
    match turn.meter.pay(lua, BEST_STEPS, || turn.solver.evaluate(&turn.view, word))? {
        Some(it) => (it.expected, it.win, it.exact).into_lua_multi(lua),
        None => Value::Nil.into_lua_multi(lua),
    }
}

/// Whether this is a position from `after` that is over, or that no answer leads to.
fn is_dead_end(turn: &Turn) -> bool {
    let is_impossible = |board| turn.candidates(board).is_empty();
    turn.imagined.is_some() && (!turn.has_a_move() || turn.view.open_boards().any(is_impossible))
}
