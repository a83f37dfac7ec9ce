//! The solver in Lua: `rank`, on a game or a set, `game:best` and `game:evaluate`.

use mlua::{IntoLuaMulti, Lua, MultiValue, Table, Value};

use super::arguments::{Argument, Arguments, ITEM_STEPS, READ_STEPS, find_word};
use super::set::Set;
use super::setup::readable;
use super::turn::Turn;
use crate::values::{bad_option, check_keys, field, record, strict, whole_number};
use polydle_core::words::Word;
use polydle_solver::{Measure, Objective, Ranked, Ranking, WordSet};

pub(crate) const RANK_OPTIONS: [&str; 3] = ["by", "pool", "top"];
pub(crate) const RANKED: &[&str] = &["word", "bits", "left", "largest", "groups", "solves"];

pub(crate) const BEST_OPTIONS: [&str; 1] = ["objective"];

/// The price of the engine's search, once a turn for each objective.
const BEST_STEPS: u64 = 20_000_000;

const DEFAULT_TOP: u64 = 10;

/// A twentieth of a move's budget, so that bots can rank on a list of any length.
const MAX_PRICE: u64 = 50_000_000;

pub(super) fn rank(lua: &Lua, turn: &Turn, [options, _]: Arguments) -> mlua::Result<MultiValue> {
    rank_on(lua, turn, None, options)?.into_lua_multi(lua)
}

/// Measures the guesses that are legal at `turn` against `set`, or else against the open boards.
pub(super) fn rank_on(
    lua: &Lua,
    turn: &Turn,
    set: Option<&WordSet>,
    options: Argument,
) -> mlua::Result<Table> {
    let [by, pool, top] = read_options(lua, options, RANK_OPTIONS)?;
    let pool = read_pool(lua, turn, &pool)?;
    let ranking = Ranking { by: read_measure(&by)?, pool: pool.as_deref(), top: read_top(&top)? };
    let ranked = turn.meter.pay(lua, price(turn, set, ranking.pool), || match set {
        Some(set) => turn.solver.rank_set(&turn.view, set, &ranking),
        None if turn.has_a_move() => turn.solver.rank(&turn.view, &ranking),
        None => Vec::new(),
    })?;

    turn.meter.charge(lua, ITEM_STEPS * (RANKED.len() + 2) as u64 * (ranked.len() + 1) as u64)?;
    let on_entry = strict(lua, "a ranked guess", RANKED)?;
    let entries = lua.create_table_with_capacity(ranked.len(), 0)?;
    for Ranked { word, bits, left, largest, groups, solves, .. } in ranked {
        let entry = record(lua, &on_entry, RANKED.len())?;
        entry.raw_set("word", turn.list().text(word))?;
        entry.raw_set("bits", bits)?;
        entry.raw_set("left", left)?;
        entry.raw_set("largest", largest)?;
        entry.raw_set("groups", groups)?;
        entry.raw_set("solves", solves)?;
        entries.raw_push(entry)?;
    }
    Ok(entries)
}

/// A cached ranking costs the same, or a bot's steps would depend on which games came before.
fn price(turn: &Turn, set: Option<&WordSet>, pool: Option<&[Word]>) -> u64 {
    let against = |set: &WordSet| 4 + set.len() as u64 / 4;
    let guesses = pool.map_or(turn.list().accepted_count(), <[Word]>::len) as u64;
    if let Some(set) = set {
        return (500 + (1 + guesses) * (against(set) + turn.legality_price())).min(MAX_PRICE);
    }
    let boards = turn.view.open_boards();
    let each_board = boards.clone().map(|board| against(&turn.candidates(board)));
    let each_guess = each_board.sum::<u64>() + turn.legality_price();
    // Whatever the pool, the solver first finds each board's candidates.
    let mut start = ((1 + boards.clone().count()) * (500 + turn.list().answers().len() / 4)) as u64;
    if turn.imagined.is_some() {
        start += boards.map(|board| turn.fallback_price(board)).sum::<u64>();
    }
    (start + guesses * each_guess).min(MAX_PRICE)
}

/// The value of each of `names` in a table of options, which may be left out.
pub(super) fn read_options<const N: usize>(
    lua: &Lua,
    argument: Argument,
    names: [&'static str; N],
) -> mlua::Result<[Value; N]> {
    let options = match argument.value {
        Value::Nil => return Ok(names.map(|_| Value::Nil)),
        Value::Table(options) => readable(lua, options)?,
        _ => return Err(argument.wrong(&format!("a table such as {{ {} = … }}", names[0]))),
    };
    check_keys(&format!("the argument of '{}'", argument.method), &options, &names)?;
    Ok(names.map(|name| options.raw_get(name).unwrap_or_default()))
}

fn read_measure(by: &Value) -> mlua::Result<Measure> {
    match (by, field(by, RANKED)) {
        (Value::Nil, _) | (_, Some("bits")) => Ok(Measure::Bits),
        (_, Some("left")) => Ok(Measure::Left),
        (_, Some("largest")) => Ok(Measure::Largest),
        (_, Some("groups")) => Ok(Measure::Groups),
        _ => Err(bad_option("rank", "by", r#""bits", "left", "largest" or "groups""#, by)),
    }
}

fn read_top(top: &Value) -> mlua::Result<usize> {
    let number = if top.is_nil() { Some(DEFAULT_TOP) } else { whole_number(top) };
    let number = number.map(|number| number.try_into().unwrap_or(usize::MAX));
    number.ok_or_else(|| bad_option("rank", "top", "a whole number, 0 or more", top))
}

/// In list order, without repeats. A string that is no accepted word is no legal guess either.
fn read_pool(lua: &Lua, turn: &Turn, pool: &Value) -> mlua::Result<Option<Vec<Word>>> {
    if let Some(set) = pool.as_userdata().and_then(|set| set.borrow::<Set>().ok()) {
        return Ok(Some(set.words.words().to_vec()));
    }
    let array = match pool {
        Value::Nil => return Ok(None),
        Value::Table(array) => readable(lua, array)?,
        _ => return Err(bad_option("rank", "pool", "a word set or an array of words", pool)),
    };
    let mut words = Vec::new();
    for item in array.sequence_values::<Value>() {
        turn.meter.charge(lua, ITEM_STEPS + READ_STEPS)?;
        let item = item?;
        let text = item
            .as_string()
            .ok_or_else(|| bad_option("rank", "pool", "only words in it", &item))?;
        words.extend(find_word(turn.list(), &text.as_bytes()).ok());
    }
    words.sort_unstable();
    words.dedup();
    Ok(Some(words))
}

pub(super) fn best(lua: &Lua, turn: &Turn, [options, _]: Arguments) -> mlua::Result<MultiValue> {
    let [objective] = read_options(lua, options, BEST_OPTIONS)?;
    let objective = match (&objective, field(&objective, &["guesses", "score"])) {
        (Value::Nil, _) | (_, Some("guesses")) => Objective::Guesses,
        (_, Some("score")) => Objective::Score,
        (got, _) => return Err(bad_option("best", "objective", r#""guesses" or "score""#, got)),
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
