//! `game:after(guess, colors)`: a position that has not happened. It is made from the view and the
//! bot's own colours alone, so it can tell nothing of the answers.

use std::rc::Rc;

use mlua::{Lua, Value};

use super::read_only::readable;
use super::turn::Turn;
use super::words::{Argument, Arguments, READ_STEPS};
use polydle_core::game::Colors;
use polydle_core::text::count;

/// The price of a position's tables and functions, besides that of each board.
const POSITION_STEPS: u64 = 500;
const BOARD_STEPS: u64 = 150;

pub(super) fn position(
    lua: &Lua,
    turn: &Turn,
    [guess, colors]: Arguments,
) -> mlua::Result<Rc<Turn>> {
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
    Ok(Rc::new(next))
}

/// The colours for each board. The bot gives them for the open ones.
fn cells(lua: &Lua, turn: &Turn, colors: &Argument) -> mlua::Result<Vec<Option<Colors>>> {
    let open = turn.view.open_boards().count();
    let wrong = || {
        let boards = count(open, "open board", "open boards");
        colors.wrong(&format!("an array of the colours on the {boards}"))
    };
    let given: Vec<Value> = match colors.value {
        Value::Table(array) => {
            let array = readable(lua, array)?;
            array.sequence_values().take(open + 1).collect::<mlua::Result<_>>()?
        }
        single => vec![single.clone()],
    };
    if given.len() != open {
        return Err(wrong());
    }
    let mut cells = vec![None; turn.view.boards().len()];
    for (board, value) in turn.view.open_boards().zip(&given) {
        cells[board] = Some(Argument { value, ..*colors }.colors(turn.list())?);
    }
    Ok(cells)
}
