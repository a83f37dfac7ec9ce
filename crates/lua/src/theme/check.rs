//! Trying a theme out, for `polydle check`.

use super::ThemeScript;
use crate::{Script, ScriptError};
use polydle_core::game::Color;
use polydle_view::theme::{Look, Occasion, Progress, TileFacts};

/// Everything wrong with a theme's table; or else the first failure of each hook on a sample.
pub fn check(script: &Script) -> Vec<ScriptError> {
    match ThemeScript::over(Look::default(), script) {
        Ok(theme) => {
            [try_tiles(&theme), try_messages(&theme)].into_iter().filter_map(Result::err).collect()
        }
        Err(errors) => errors,
    }
}

/// Draws an Octordle game in which every board is solved on the last turn.
fn try_tiles(theme: &ThemeScript) -> Result<(), ScriptError> {
    for board in 1..=8 {
        for turn in 1..=13 {
            for (letter, position) in ["S", "L", "A", "T", "E"].into_iter().zip(1..) {
                let solved = turn == 13;
                let colors = [Color::Green, Color::Yellow, Color::Gray];
                let color = colors[if solved { 0 } else { (board + turn + position) % 3 }];
                theme.tile(TileFacts { letter, color, board, turn, position, solved })?;
            }
        }
    }
    Ok(())
}

fn try_messages(theme: &ThemeScript) -> Result<(), ScriptError> {
    for (event, guesses, solved, text) in [
        (Occasion::Start, 0, 0, "Make your first guess!"),
        (Occasion::Refused, 1, 0, "Not a valid word"),
        (Occasion::Solved, 3, 1, "Board 2 solved."),
        (Occasion::Won, 11, 8, "You won in 11 guesses!"),
        (Occasion::Lost, 13, 7, "Out of guesses."),
    ] {
        let progress = Progress { guesses, guesses_left: 13 - guesses, boards: 8, solved };
        theme.message(event, progress, text)?;
    }
    Ok(())
}
