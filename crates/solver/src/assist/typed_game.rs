//! The guesses and colours that a player has copied out: line by line, or all at once.

use std::sync::Arc;

use super::{Objection, contradiction};
use crate::Solver;
use polydle_core::game::{Color, Colors, Rules, View};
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
    pub fn new(rules: Rules, solver: &Solver) -> Self {
        let list = Arc::clone(solver.list());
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
            let why = format!("\"{typed}\" is not the colours of {awaited}. Type them, or :undo.");
            return Err(why);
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
                    let advice = "leave it out, or type - for it";
                    return Err(format!("Board {number} is solved: {advice}."));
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
            return Err(format!("{colors} has {given}, but a guess has {length} tiles."));
        }
        rows.resize(if colors.is_win() { turn + 1 } else { rows.len().max(turn + 1) }, colors);
        rows[turn] = contradiction::as_told(&self.list, colors);
        let rows = Vec::from_iter(self.guesses.iter().copied().zip(rows.iter().copied()));
        let Some(clash) = contradiction::find(&self.list, &rows) else { return Ok(()) };
        let place =
            if self.boards.len() == 1 { String::new() } else { format!(" on board {}", board + 1) };
        let earlier = if rows.len() > 1 { ", or correct an earlier guess with :fix" } else { "" };
        let advice = format!("Type the line again{earlier}");
        Err(format!("These colours contradict each other{place}: {clash}.\n{advice}."))
    }
}

/// The word that `typed` spells. One that the list lacks is a typo, unless a `!` says that
/// the other game took it; then it is added to the list.
fn read_guess(list: &mut Arc<WordList>, typed: &str) -> Result<Word, Objection> {
    let text =
        if list.find(typed).is_ok() { typed } else { typed.trim_end_matches(['!', ',', ':']) };
    let shown = excerpt(text);
    match list.find(text) {
        Ok(word) => return Ok(word),
        Err(WordError::NotAWord) => {}
        Err(error) => return Err(format!("{error}: {shown}")),
    }
    let refusal = format!("Not a valid word: {shown}");
    let wider = list.accepting(text).ok_or(&refusal)?;
    if !typed.ends_with('!') {
        return Err(format!("{refusal}. If your game took it, type it as {shown}!"));
    }
    *list = wider;
    list.find(text).map_err(|error| error.to_string())
}

/// A whole game, with colours that may be wrong, as a page of tiles to tap has it.
pub struct Transcription {
    pub view: View,
    /// For each board, how its rows contradict each other.
    pub faults: Vec<Option<String>>,
}

impl Transcription {
    /// `colors` has each board's rows. One that is missing starts from what that board has shown.
    pub fn new(
        rules: Rules,
        mut list: Arc<WordList>,
        guesses: &[String],
        colors: &[Vec<String>],
    ) -> Result<Self, Objection> {
        if guesses.len() > rules.guesses {
            return Err("No guess is left".to_owned());
        }
        let guesses = guesses.iter().map(|typed| read_guess(&mut list, typed));
        let guesses: Vec<Word> = guesses.collect::<Result<_, _>>()?;
        let mut view = View::blank(rules, Arc::clone(&list));
        guesses.iter().for_each(|&guess| view.push(guess, &[]));
        let mut faults = Vec::new();
        for board in 0..view.boards().len() {
            let mut rows: Vec<(Word, Colors)> = Vec::new();
            for (turn, &guess) in guesses.iter().enumerate() {
                let row = match colors.get(board).and_then(|rows| rows.get(turn)) {
                    Some(text) => text.parse().ok(),
                    None => likely(&list, &rows, guess),
                };
                let row = row
                    .filter(|row: &Colors| row.length() == list.length())
                    .ok_or("A row has G, Y or . for each tile")?;
                rows.push((guess, contradiction::as_told(&list, row)));
                if rows[turn].1.is_win() {
                    break;
                }
            }
            let is_waiting =
                view.rules().sequence && view.boards()[..board].iter().any(|it| !it.is_solved());
            if !is_waiting {
                view.reveal(board, &rows.iter().map(|row| row.1).collect::<Vec<_>>());
            }
            faults.push(contradiction::find(&list, &rows).filter(|_| !is_waiting));
        }
        Ok(Self { view, faults })
    }

    /// Whether it has a guess, and no colours that contradict each other.
    pub fn is_reviewable(&self) -> bool {
        !self.view.history().is_empty() && self.faults.iter().all(Option::is_none)
    }
}

/// Green where a tile has been green, and yellow for the first copy of one that is known to be there.
/// Under a feedback script, earlier rows are no such guide.
fn likely(list: &WordList, rows: &[(Word, Colors)], guess: Word) -> Option<Colors> {
    let rows = if list.feedback().is_wordle() { rows } else { &[] };
    let shown = || {
        rows.iter()
            .flat_map(|&(word, colors)| list.tiles(word).iter().zip(colors.iter()).enumerate())
    };
    let tiles = list.tiles(guess);
    let is_green = |place: usize| shown().any(|it| it == (place, (&tiles[place], Color::Green)));
    Colors::from_tiles(tiles.iter().enumerate().map(|(place, tile)| {
        let is_there = shown().any(|(_, (other, color))| other == tile && color != Color::Gray);
        let is_taken = (0..tiles.len())
            .any(|other| tiles[other] == *tile && (other < place || is_green(other)));
        match (is_green(place), is_there && !is_taken) {
            (true, _) => Color::Green,
            (_, true) => Color::Yellow,
            _ => Color::Gray,
        }
    }))
}
