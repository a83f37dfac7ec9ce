//! Takes typed lines, and keeps the game that they spell out.

use std::sync::Arc;

use super::line::{AssistInput, Reply, parse};
use super::typed_game::TypedGame;
use super::{Objection, Position};
use crate::Solver;
use polydle_core::game::Rules;
use polydle_core::replay::undecorated;

/// The game so far, and each earlier state of it for `:undo`.
pub struct Assistant {
    solver: Arc<Solver>,
    game: TypedGame,
    earlier: Vec<TypedGame>,
}

impl Assistant {
    pub fn new(rules: Rules, solver: Arc<Solver>) -> Self {
        Self { game: TypedGame::new(rules, Arc::clone(solver.list())), solver, earlier: Vec::new() }
    }

    /// A line that is refused changes nothing.
    pub fn enter(&mut self, line: &str) -> Result<Reply, Objection> {
        let mut next = self.game.clone();
        match parse(&undecorated(line), &self.game)? {
            AssistInput::Show(Reply::Review(_) | Reply::Keep(..))
                if let Some(awaited) = self.awaited() =>
            {
                return Err(format!("Type the colours of {awaited} first."));
            }
            AssistInput::Show(Reply::Review(_)) if self.game.turns() == 0 => {
                return Err("There is nothing to review yet. Type a guess and its colours.".into());
            }
            AssistInput::Show(reply) => return Ok(reply),
            AssistInput::Undo => {
                self.game = self.earlier.pop().ok_or("There is nothing to undo.")?;
                return Ok(Reply::Undone);
            }
            AssistInput::New => {
                next = TypedGame::new(next.rules().clone(), Arc::clone(self.solver.list()));
            }
            AssistInput::Move { guess, cells } => next.add(guess, &cells)?,
            AssistInput::Fix { turn, board, colors } => next.fix(turn, board, colors)?,
        }
        self.earlier.push(std::mem::replace(&mut self.game, next));
        Ok(Reply::Changed)
    }

    /// What the next colours are for, if any are missing, such as `SLATE on board 2`.
    pub fn awaited(&self) -> Option<String> {
        self.game.awaited()
    }

    pub fn position(&self) -> Position {
        Position::new(self.game.view(), &self.solver)
    }
}
