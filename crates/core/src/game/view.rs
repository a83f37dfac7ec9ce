//! What a player can see of a game. It holds no answers, so it is safe to hand to anyone.

use std::sync::Arc;

use smallvec::SmallVec;

use super::refusal::{Breach, Unmet};
use super::{Colors, Difficulty, Feedback, Guess, Refusal, Rules, refusal};
use crate::words::{Word, WordList};

/// One board as a player sees it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Board {
    colors: SmallVec<[Colors; 13]>,
    is_solved: bool,
    is_hidden: bool,
}

impl Board {
    /// The colours of each guess, up to the one that solved the board. A hidden board has none.
    pub fn colors(&self) -> &[Colors] {
        &self.colors
    }

    /// The turn that solved the board, from 1.
    pub fn solved_at(&self) -> Option<usize> {
        self.is_solved.then_some(self.colors.len())
    }

    /// Whether the board is seen to be solved.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// Whether a sequence has yet to reach the board.
    pub fn is_hidden(&self) -> bool {
        self.is_hidden
    }

    /// Whether the board is shown and unsolved.
    pub fn is_open(&self) -> bool {
        !self.is_solved && !self.is_hidden
    }

    fn push(&mut self, colors: Colors) {
        if !self.is_solved {
            self.colors.push(colors);
            self.is_solved = colors.is_win();
        }
    }
}

/// The guesses made and the colours shown.
#[derive(Debug, Clone)]
pub struct View {
    rules: Rules,
    list: Arc<WordList>,
    history: Vec<Word>,
    boards: Vec<Board>,
}

impl View {
    /// Writes a guess on every unsolved board.
    pub(super) fn color_in(&mut self, word: Word, answers: &[Word]) {
        self.history.push(word);
        let guess = Guess::new(self.list.feedback(), self.list.tiles(word));
        for (board, &answer) in self.boards.iter_mut().zip(answers) {
            if !board.is_solved {
                board.push(guess.against(self.list.tiles(answer)));
            }
        }
    }

    /// Blanks the boards that a sequence has yet to reach.
    pub(super) fn masked(mut self) -> View {
        for board in self.boards.iter_mut().skip_while(|board| board.is_solved).skip(1) {
            *board = Board { is_hidden: true, ..Board::default() };
        }
        self
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The word list.
    pub fn list(&self) -> &Arc<WordList> {
        &self.list
    }

    /// The words guessed, prefilled ones included.
    pub fn history(&self) -> &[Word] {
        &self.history
    }

    /// The boards, in order.
    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// How many guesses remain.
    pub fn guesses_left(&self) -> usize {
        self.rules.guesses.saturating_sub(self.history.len())
    }

    /// A board's rows: each guess with its colours. There are none for a board that is not there.
    pub fn rows(&self, board: usize) -> impl ExactSizeIterator<Item = (Word, Colors)> + Clone + '_ {
        let colors = self.boards.get(board).map_or(&[][..], Board::colors);
        self.history.iter().copied().zip(colors.iter().copied())
    }

    /// The boards that are shown and unsolved, from 0.
    pub fn open_boards(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        let shown = if self.rules.sequence { 1 } else { usize::MAX };
        (0..self.boards.len()).filter(|&board| self.boards[board].is_open()).take(shown)
    }

    /// Whether the difficulty allows `word` now.
    pub fn allows(&self, word: Word) -> bool {
        let (difficulty, feedback) = (self.rules.difficulty, self.list.feedback());
        let satisfies = |board| {
            self.rows(board).all(|(row, colors)| {
                feedback.allows(difficulty, self.list.tiles(row), colors, self.list.tiles(word))
            })
        };
        difficulty == Difficulty::Normal || self.open_boards().any(satisfies)
    }

    /// As [`View::allows`], with the reason for a refusal.
    pub fn check(&self, word: Word) -> Result<(), Refusal> {
        if self.allows(word) {
            return Ok(());
        }
        let shortfall = |board| {
            let unmet_by_row = (1..).zip(self.rows(board)).flat_map(|(turn, (row, colors))| {
                let (row, word) = (self.list.tiles(row), self.list.tiles(word));
                match self.list.feedback() {
                    Feedback::Wordle => refusal::unmet(self.rules.difficulty, row, colors, word),
                    other if other.colors(row, word) == colors => Vec::new(),
                    _ => vec![Unmet::Misfit { turn }],
                }
            });
            let mut unmet: Vec<_> = unmet_by_row.collect();
            unmet.sort();
            unmet.dedup();
            Some((unmet.len(), board, *unmet.first()?))
        };
        let nearest = self.open_boards().filter_map(shortfall).min();
        let (_, board, unmet) = nearest.ok_or(Refusal::GameOver)?;
        Err(Refusal::Breach(Breach::new(unmet, self, board)))
    }
}

#[doc(hidden)]
impl View {
    /// A game before its first guess, with every board shown.
    pub fn blank(rules: Rules, list: Arc<WordList>) -> View {
        let boards = vec![Board::default(); rules.boards];
        let history = Vec::with_capacity(rules.guesses.min(16));
        View { rules, list, history, boards }
    }

    /// A game whose answers only a server knows, from the colours of each board that is shown.
    pub fn seen(
        rules: Rules,
        list: Arc<WordList>,
        history: Vec<Word>,
        colors: &[Vec<Colors>],
    ) -> View {
        let mut view = View { history, ..View::blank(rules, list) };
        (0..view.boards.len()).zip(colors).for_each(|(board, rows)| view.reveal(board, rows));
        if view.rules.sequence { view.masked() } else { view }
    }

    /// Whether the player has made a guess.
    pub fn is_begun(&self) -> bool {
        self.history.len() > self.rules.prefilled
    }

    /// Adds a guess of a game played elsewhere, with a cell for each board. An unsolved board
    /// that is given no colours is hidden until [`View::reveal`].
    pub fn push(&mut self, word: Word, cells: &[Option<Colors>]) {
        self.history.push(word);
        for (index, board) in self.boards.iter_mut().enumerate().filter(|(_, it)| it.is_open()) {
            match cells.get(index).copied().flatten() {
                Some(colors) => board.push(colors),
                None => *board = Board { is_hidden: true, ..Board::default() },
            }
        }
    }

    /// Shows a hidden board, with the colours of the guesses so far.
    pub fn reveal(&mut self, board: usize, colors: &[Colors]) {
        self.boards[board] = Board::default();
        colors.iter().take(self.history.len()).for_each(|&row| self.boards[board].push(row));
    }

    /// The same position on a list that has more words.
    pub fn on(self, list: Arc<WordList>) -> View {
        View { list, ..self }
    }

    /// How many boards are unsolved, hidden ones included.
    pub fn unsolved(&self) -> usize {
        self.boards().iter().filter(|board| !board.is_solved()).count()
    }
}
