//! The `game` and `board` tables. Each move gets its own, and most fields are made only if read.

use std::rc::Rc;

use mlua::{IntoLuaMulti, Lua, MultiValue, Table, Value};

use super::arguments::{Argument, Arguments, READ_STEPS, find_word, needs_colon};
use super::set::{Set, Storage};
use super::setup::readable;
use super::turn::Turn;
use super::{engine, setup};
use crate::meter::CALL_STEPS;
use crate::rules;
use crate::values::{lazy, record, strict};
use polydle_core::game::Colors;
use polydle_core::text::count;
use polydle_core::words::Word;
use polydle_solver::WordSet;

pub const GAME: &[&str] = &[
    "turn",
    "guesses_left",
    "rules",
    "history",
    "boards",
    "open",
    "candidates",
    "answers",
    "accepted",
    "legal",
    "tiles",
    "colors",
    "rank",
    "best",
    "evaluate",
    "after",
    "setup",
];
pub(crate) const BOARD: &[&str] = &["number", "solved", "hidden", "rows", "candidates"];
pub(crate) const ROW: &[&str] = &["word", "colors"];

/// The price of a position's tables and functions, besides that of each board.
const POSITION_STEPS: u64 = 500;
const BOARD_STEPS: u64 = 150;

/// The argument of the `guess` hook, or a position that follows from it.
pub(super) fn table(lua: &Lua, turn: &Rc<Turn>) -> mlua::Result<Table> {
    let shared = Rc::clone(turn);
    let on_board =
        lazy(lua, "board", BOARD, move |lua, it, key| board_field(lua, &shared, it, key))?;
    let boards = lua.create_table_with_capacity(turn.view.boards().len(), 0)?;
    let open = lua.create_table()?;
    for (index, state) in turn.view.boards().iter().enumerate() {
        let board = record(lua, &on_board, 4)?;
        board.raw_set("number", index + 1)?;
        board.raw_set("solved", state.is_solved())?;
        board.raw_set("hidden", state.is_hidden())?;
        if state.is_open() {
            open.raw_push(&board)?;
        }
        boards.raw_push(board)?;
    }

    let shared = Rc::clone(turn);
    let on_game = lazy(lua, "game", GAME, move |lua, it, key| game_field(lua, &shared, it, key))?;
    let game = record(lua, &on_game, 8)?;
    game.raw_set("turn", turn.view.history().len() + 1)?;
    game.raw_set("guesses_left", turn.view.guesses_left())?;
    game.raw_set("boards", boards)?;
    game.raw_set("open", open)?;
    Ok(game)
}

fn game_field(lua: &Lua, turn: &Rc<Turn>, game: &Table, name: &'static str) -> mlua::Result<Value> {
    let Turn { view, solver, .. } = &**turn;
    turn.charge_items(lua, 4)?;
    let method = match name {
        "rules" => {
            turn.charge_items(lua, 2 * rules::FIELDS.len())?;
            return rules::table(lua, view.rules(), view.list()).map(Value::Table);
        }
        "history" => {
            turn.charge_items(lua, view.history().len())?;
            let words = view.history().iter().map(|&word| view.list().text(word));
            return lua.create_sequence_from(words).map(Value::Table);
        }
        "candidates" => return open_candidates(lua, turn),
        "answers" => return Set::at_turn(lua, solver.answers(), Storage::Shared, turn),
        "accepted" => return Set::at_turn(lua, solver.accepted(), Storage::Shared, turn),
        "setup" => return setup::show(lua, &turn.meter),
        "after" => after,
        "legal" => legal,
        "tiles" => tiles,
        "colors" => colors,
        "rank" => engine::rank,
        "best" => engine::best,
        "evaluate" => engine::evaluate,
        // The script has erased a field.
        _ => return Ok(Value::Nil),
    };
    let (turn, owner) = (Rc::clone(turn), game.to_pointer());
    let call = move |lua: &Lua, (this, first, second): (Value, Value, Value)| {
        turn.meter.charge(lua, CALL_STEPS)?;
        if this.to_pointer() != owner {
            return Err(needs_colon("game", name));
        }
        method(lua, &turn, Argument::two(name, &first, &second))
    };
    lua.create_function(call).map(Value::Function)
}

fn board_field(lua: &Lua, turn: &Rc<Turn>, board: &Table, name: &str) -> mlua::Result<Value> {
    let number = board.raw_get::<Value>("number")?.as_usize();
    let Some(index) = number.filter(|n| (1..=turn.view.boards().len()).contains(n)).map(|n| n - 1)
    else {
        return Err(mlua::Error::runtime("this board's `number` has been changed"));
    };
    match name {
        "candidates" => board_candidates(lua, turn, index),
        "rows" => {
            turn.charge_items(lua, 4 * (1 + turn.view.rows(index).len()))?;
            let (rows, on_row) = (lua.create_table()?, strict(lua, "row", ROW)?);
            for (word, colors) in turn.view.rows(index) {
                let row = record(lua, &on_row, ROW.len())?;
                row.raw_set("word", turn.list().text(word))?;
                row.raw_set("colors", colors.to_string())?;
                rows.raw_push(row)?;
            }
            Ok(Value::Table(rows))
        }
        _ => Ok(Value::Nil),
    }
}

fn board_candidates(lua: &Lua, turn: &Rc<Turn>, board: usize) -> mlua::Result<Value> {
    let is_shared = turn.imagined.is_some() || turn.view.rows(board).len() == 0;
    let storage = if is_shared { Storage::Shared } else { Storage::Owned };
    Set::at_turn(lua, turn.candidates(board), storage, turn)
}

/// The words that could solve one open board or another.
fn open_candidates(lua: &Lua, turn: &Rc<Turn>) -> mlua::Result<Value> {
    let mut sets: Vec<_> = turn.view.open_boards().map(|board| turn.candidates(board)).collect();
    sets.dedup();
    if let (Some(board), 1) = (turn.view.open_boards().next(), sets.len()) {
        return board_candidates(lua, turn, board);
    }
    let mut words: Vec<Word> = sets.iter().flat_map(|set| set.words()).copied().collect();
    turn.meter.charge(lua, 4 * words.len() as u64)?;
    words.sort_unstable();
    words.dedup();
    words.shrink_to_fit();
    Set::at_turn(lua, WordSet::new(turn.view.list(), words), Storage::Owned, turn)
}

fn legal(lua: &Lua, turn: &Turn, [word, _]: Arguments) -> mlua::Result<MultiValue> {
    turn.meter.charge(lua, READ_STEPS + turn.legality_price())?;
    let word = find_word(turn.list(), &word.text()?);
    word.is_ok_and(|word| turn.view.allows(word)).into_lua_multi(lua)
}

fn tiles(lua: &Lua, turn: &Turn, [word, _]: Arguments) -> mlua::Result<MultiValue> {
    let tiles = word.tiles(turn.list())?;
    turn.charge_items(lua, 2 + tiles.len())?;
    let texts = tiles.iter().map(|&tile| turn.list().alphabet().text(tile));
    turn.meter.unguarded(lua, || lua.create_sequence_from(texts))?.into_lua_multi(lua)
}

fn colors(lua: &Lua, turn: &Turn, [guess, answer]: Arguments) -> mlua::Result<MultiValue> {
    turn.meter.charge(lua, 2 * READ_STEPS)?;
    let colors =
        turn.list().feedback().colors(&guess.tiles(turn.list())?, &answer.tiles(turn.list())?);
    colors.to_string().into_lua_multi(lua)
}

/// A position that has not happened. It is made from the view and the bot's own colours alone, so it
/// can tell nothing of the answers.
fn after(lua: &Lua, turn: &Turn, [guess, colors]: Arguments) -> mlua::Result<MultiValue> {
    let (list, boards, rows) = (turn.list(), turn.view.boards().len(), turn.view.history().len());
    let each_board = BOARD_STEPS + READ_STEPS + rows as u64;
    turn.meter.charge(lua, POSITION_STEPS + boards as u64 * each_board + turn.legality_price())?;
    let word = guess.word(list)?;
    if !turn.has_a_move() {
        return Err(mlua::Error::runtime("no guess can follow this position"));
    }
    turn.view.check(word).map_err(|why| guess.wrong(&format!("a legal guess ({why})")))?;
    let mut view = turn.view.clone();
    view.push(word, &cells(lua, turn, &colors)?);

    let mut next = turn.followed_by(view);
    let mut bytes = 1024 + boards * (128 + size_of::<Colors>() * rows);
    for board in turn.view.open_boards() {
        turn.meter.charge(lua, 2 * turn.candidates(board).len() as u64)?;
        turn.meter.charge(lua, next.fallback_price(board))?;
        bytes += next.candidates(board).len() * (4 + 4 * list.length());
    }
    next.imagined = Some(turn.meter.lease(lua, bytes)?);
    table(lua, &Rc::new(next))?.into_lua_multi(lua)
}

/// The colours for each board. The bot gives them for the open ones.
fn cells(lua: &Lua, turn: &Turn, colors: &Argument) -> mlua::Result<Vec<Option<Colors>>> {
    let open = turn.view.open_boards().count();
    let given: Vec<Value> = match colors.value {
        Value::Table(array) => {
            let array = readable(lua, array)?;
            array.sequence_values().take(open + 1).collect::<mlua::Result<_>>()?
        }
        single => vec![single.clone()],
    };
    if given.len() != open {
        let boards = count(open, "open board", "open boards");
        return Err(colors.wrong(&format!("an array of the colours on the {boards}")));
    }
    let mut cells = vec![None; turn.view.boards().len()];
    for (board, value) in turn.view.open_boards().zip(&given) {
        cells[board] = Some(Argument { value, ..*colors }.colors(turn.list())?);
    }
    Ok(cells)
}
