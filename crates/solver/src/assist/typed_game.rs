//! The guesses and colours typed so far.

use std::sync::Arc;

use super::{Objection, contradiction, unlisted};
use polydle_core::game::{Colors, Rules, View};
use polydle_core::text::{count, excerpt};
use polydle_core::words::{Word, WordList};

/// A game as far as its player has copied it out. Colours come after their guess, so some may be
/// missing. A change that fails may leave the game half changed: make it on a clone.
#[derive(Clone, Debug)]
pub struct TypedGame {
    rules: Rules,
    list: Arc<WordList>,
    guesses: Vec<Word>,
    /// Each board's colours, from the first guess on.
    boards: Vec<Vec<Colors>>,
}

impl TypedGame {
    pub fn new(rules: Rules, list: Arc<WordList>) -> Self {
        Self { boards: vec![Vec::new(); rules.boards], rules, list, guesses: Vec::new() }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn list(&self) -> &Arc<WordList> {
        &self.list
    }

    /// How many guesses have been made.
    pub fn turns(&self) -> usize {
        self.guesses.len()
    }

    pub fn is_won(&self) -> bool {
        (0..self.boards.len()).all(|board| self.is_solved(board))
    }

    fn is_solved(&self, board: usize) -> bool {
        self.boards[board].last().is_some_and(|colors| colors.is_win())
    }

    /// The unsolved boards that the player can see.
    fn open_boards(&self) -> impl Iterator<Item = usize> {
        let shown = if self.rules.sequence { 1 } else { usize::MAX };
        (0..self.boards.len()).filter(|&board| !self.is_solved(board)).take(shown)
    }

    /// The board whose colours come next. In a sequence, a board that opens lacks all of them.
    fn waiting_board(&self) -> Option<usize> {
        self.open_boards().find(|&board| self.boards[board].len() < self.turns())
    }

    /// Whether every guess has its colours.
    pub(crate) fn is_up_to_date(&self) -> bool {
        self.waiting_board().is_none()
    }

    /// What the next colours are for, such as `SLATE on board 2`.
    pub fn awaited(&self) -> Option<String> {
        let board = self.waiting_board()?;
        let guess = self.list.capitals(self.guesses[self.boards[board].len()]);
        Some(if self.boards.len() == 1 { guess } else { format!("{guess} on board {}", board + 1) })
    }

    /// What the player sees.
    pub fn view(&self) -> View {
        View::seen(self.rules.clone(), Arc::clone(&self.list), self.guesses.clone(), &self.boards)
    }

    /// Adds a guess, colours, or both. The difficulty is not enforced: the move was made already.
    pub fn add(&mut self, guess: Option<&str>, cells: &[Option<Colors>]) -> Result<(), Objection> {
        if let Some(guess) = guess {
            self.add_guess(guess)?;
            if cells.len() == self.boards.len() {
                return self.add_whole_row(cells);
            }
        } else if self.is_up_to_date() {
            return Err("Type the guess first, then its colours.".to_owned());
        }
        for (taken, &colors) in cells.iter().flatten().enumerate() {
            let board = self.waiting_board().ok_or_else(|| {
                let given = count(cells.iter().flatten().count(), "set", "sets");
                format!("That is {given} of colours, with room for only {taken}.")
            })?;
            self.add_colors(board, colors)?;
        }
        Ok(())
    }

    fn add_guess(&mut self, typed: &str) -> Result<(), Objection> {
        if let Some(awaited) = self.awaited() {
            return Err(format!(
                "\"{}\" is not the colours of {awaited}. Type them, or :undo.",
                excerpt(typed)
            ));
        }
        if self.is_won() {
            return Err("Every board is solved. Type :new for another game.".to_owned());
        }
        if self.turns() == self.rules.guesses {
            return Err("No guess is left. Type :new for another game.".to_owned());
        }
        unlisted::push_guess(&mut self.list, &mut self.guesses, typed)
    }

    /// Takes one cell for each board, as a replay has them.
    fn add_whole_row(&mut self, cells: &[Option<Colors>]) -> Result<(), Objection> {
        let open: Vec<usize> = self.open_boards().collect();
        for (board, cell) in cells.iter().enumerate() {
            match (*cell, self.is_solved(board)) {
                (None, _) if open.contains(&board) => {
                    return Err(format!("Board {} is not solved, so it needs colours.", board + 1));
                }
                (Some(_), true) => {
                    return Err(format!(
                        "Board {} is solved: leave it out, or type - for it.",
                        board + 1
                    ));
                }
                // A board that a sequence hides has taken no colours, unless a replay gave them.
                (Some(colors), false) if self.boards[board].len() + 1 == self.turns() => {
                    self.add_colors(board, colors)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_colors(&mut self, board: usize, colors: Colors) -> Result<(), Objection> {
        self.boards[board].push(contradiction::as_told(&self.list, colors));
        self.check(board, colors)
    }

    /// Replaces the colours of one guess on one board.
    pub(crate) fn fix(
        &mut self,
        turn: usize,
        board: usize,
        colors: Colors,
    ) -> Result<(), Objection> {
        let rows = &mut self.boards[board];
        *rows.get_mut(turn).ok_or_else(|| {
            format!("Board {} has no colours for guess {}.", board + 1, turn + 1)
        })? = contradiction::as_told(&self.list, colors);
        if colors.is_win() {
            rows.truncate(turn + 1);
        }
        self.check(board, colors)
    }

    fn check(&self, board: usize, newest: Colors) -> Result<(), Objection> {
        let length = self.list.length();
        if newest.length() != length {
            return Err(format!(
                "{newest} has {}, but a word has {length} tiles.",
                count(newest.length(), "colour", "colours")
            ));
        }
        let rows: Vec<_> =
            self.guesses.iter().copied().zip(self.boards[board].iter().copied()).collect();
        let Some(contradiction) = contradiction::find(&self.list, &rows) else {
            return Ok(());
        };
        let place =
            if self.boards.len() == 1 { String::new() } else { format!(" on board {}", board + 1) };
        let earlier = if rows.len() > 1 { ", or correct an earlier guess with :fix" } else { "" };
        Err(format!(
            "These colours contradict each other{place}: {contradiction}.\nType the line again{earlier}."
        ))
    }
}
