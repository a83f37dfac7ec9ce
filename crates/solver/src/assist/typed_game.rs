//! The guesses and colours typed so far.

use std::sync::Arc;

use super::{Objection, contradiction};
use polydle_core::game::{Colors, Rules, View};
use polydle_core::text::{count, excerpt};
use polydle_core::words::{Word, WordError, WordList};

/// A game as far as its player has copied it out. Colours come after their guess, so some may be
/// missing. A change that fails may leave the game half changed: make it on a clone.
#[derive(Clone, Debug)]
pub struct TypedGame {
    pub rules: Rules,
    pub list: Arc<WordList>,
    guesses: Vec<Word>,
    /// Each board's colours, from the first guess on.
    boards: Vec<Vec<Colors>>,
}

impl TypedGame {
    pub fn new(rules: Rules, list: Arc<WordList>) -> Self {
        Self { boards: vec![Vec::new(); rules.boards], rules, list, guesses: Vec::new() }
    }

    /// How many guesses have been made.
    pub fn turns(&self) -> usize {
        self.guesses.len()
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
    pub fn waiting_board(&self) -> Option<usize> {
        self.open_boards().find(|&board| self.boards[board].len() < self.turns())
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
        } else if self.waiting_board().is_none() {
            return Err("Type the guess first, then its colours.".to_owned());
        }
        for (taken, &colors) in cells.iter().flatten().enumerate() {
            let board = self.waiting_board().ok_or_else(|| {
                let given = count(cells.iter().flatten().count(), "set", "sets");
                format!("That is {given} of colours, with room for only {taken}.")
            })?;
            self.set(self.boards[board].len(), board, colors)?;
        }
        Ok(())
    }

    fn add_guess(&mut self, typed: &str) -> Result<(), Objection> {
        if let Some(awaited) = self.awaited() {
            let typed = excerpt(typed);
            return Err(format!(
                "\"{typed}\" is not the colours of {awaited}. Type them, or :undo."
            ));
        }
        if self.open_boards().next().is_none() {
            return Err("Every board is solved. Type :new for another game.".to_owned());
        }
        if self.turns() == self.rules.guesses {
            return Err("No guess is left. Type :new for another game.".to_owned());
        }
        read_guess(&mut self.list, typed).map(|word| self.guesses.push(word))
    }

    /// Takes one cell for each board, as a replay has them.
    fn add_whole_row(&mut self, cells: &[Option<Colors>]) -> Result<(), Objection> {
        let open: Vec<usize> = self.open_boards().collect();
        for ((board, cell), number) in cells.iter().enumerate().zip(1..) {
            match (*cell, self.is_solved(board)) {
                (None, _) if open.contains(&board) => {
                    return Err(format!("Board {number} is not solved, so it needs colours."));
                }
                (Some(_), true) => {
                    return Err(format!(
                        "Board {number} is solved: leave it out, or type - for it."
                    ));
                }
                // A board that a sequence hides has taken no colours, unless a replay gave them.
                (Some(colors), false) if self.boards[board].len() + 1 == self.turns() => {
                    self.set(self.boards[board].len(), board, colors)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Replaces the colours of one guess on one board.
    pub fn fix(&mut self, turn: usize, board: usize, colors: Colors) -> Result<(), Objection> {
        if turn >= self.boards[board].len() {
            return Err(format!("Board {} has no colours for guess {}.", board + 1, turn + 1));
        }
        self.set(turn, board, colors)
    }

    /// `turn` has colours on this board already, or is the next to get them.
    fn set(&mut self, turn: usize, board: usize, colors: Colors) -> Result<(), Objection> {
        let (length, rows) = (self.list.length(), &mut self.boards[board]);
        if colors.length() != length {
            let given = count(colors.length(), "colour", "colours");
            return Err(format!("{colors} has {given}, but a word has {length} tiles."));
        }
        rows.resize(if colors.is_win() { turn + 1 } else { rows.len().max(turn + 1) }, colors);
        rows[turn] = contradiction::as_told(&self.list, colors);
        let rows = Vec::from_iter(self.guesses.iter().copied().zip(rows.iter().copied()));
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

/// The word that `typed` spells. One that the list lacks is a typo, unless a `!` says that
/// the other game took it; then it is added to the list.
pub(super) fn read_guess(list: &mut Arc<WordList>, typed: &str) -> Result<Word, Objection> {
    let text =
        if list.find(typed).is_ok() { typed } else { typed.trim_end_matches(['!', ',', ':']) };
    let shown = excerpt(text);
    match list.find(text) {
        Ok(word) => return Ok(word),
        Err(WordError::NotAWord) => {}
        Err(error) => return Err(format!("{error}: {shown}")),
    }
    let wider = list.accepting(text).ok_or_else(|| format!("Not a valid word: {shown}"))?;
    if !typed.ends_with('!') {
        return Err(format!(
            "Not a valid word: {shown}. If your game took it, type it as {shown}!"
        ));
    }
    *list = wider;
    list.find(text).map_err(|error| error.to_string())
}
