//! What goes on the screen of a game.

use super::{Layout, Rival, Title};
use polydle_core::game::View;
use polydle_core::replay::Clue;
use polydle_core::text::count;

/// A game with far more guesses than anyone uses shows only this many spare rows.
const SPARE_ROWS: usize = 5;
const FAR_MORE: usize = 20;

/// The room for a frame. Output that scrolls has `usize::MAX` rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub view: &'a View,
    pub title: Title<'a>,
    pub clue: Option<&'a Clue>,
    pub layout: Layout,
    /// How many tiles of the newest guess have been turned over, while that is going on.
    pub reveal: Option<usize>,
    pub rival: Option<Rival<'a>>,
    pub keyboard: bool,
    /// A game that is over shows no keyboard. With `keyboard` set, its boards still stand where
    /// they were played.
    pub is_over: bool,
    /// None if nobody is playing on this screen.
    pub live: Option<Live<'a>>,
}

/// What the player at the screen is doing.
#[derive(Clone, Copy, Default)]
pub struct Live<'a> {
    /// The word being typed.
    pub typed: &'a str,
    /// The board whose keys are shown alone. Its page is shown, whatever `page` is.
    pub focus: Option<usize>,
    /// From 0. Past the last page is the last.
    pub page: usize,
    /// The `known` setting.
    pub shows_known: bool,
}

impl<'a> Frame<'a> {
    /// With the keyboard, under the name of the rules.
    pub fn of(view: &'a View) -> Self {
        Self {
            view,
            title: Title { rules: view.rules(), daily: None, list: None },
            clue: None,
            layout: Layout::Auto,
            reveal: None,
            rival: None,
            keyboard: true,
            is_over: false,
            live: None,
        }
    }

    /// The friend, if their board stands beside the player's only one.
    pub(super) fn rival_beside(&self) -> Option<Rival<'a>> {
        self.rival.filter(|_| self.view.boards().len() == 1)
    }

    /// The friend, if their guess goes in a line under each board.
    pub(super) fn rival_below(&self) -> Option<Rival<'a>> {
        self.rival.filter(|_| self.view.boards().len() > 1)
    }

    /// Whether each open board has a row for what is being typed.
    pub(super) fn has_draft(&self) -> bool {
        self.live.is_some() && self.keyboard && self.view.guesses_left() > 0
    }

    /// Whether the boards have all the room, at the end of a game.
    pub(super) fn is_result(&self) -> bool {
        self.is_over && !self.keyboard
    }

    /// The guesses left, or once the game is over those used.
    pub(super) fn guesses_text(&self) -> String {
        let (view, guesses) = (self.view, |number| count(number, "guess", "guesses"));
        match self.is_over {
            true => format!("{} of {}", view.history().len(), guesses(view.rules().guesses)),
            false => format!("{} left", guesses(view.guesses_left())),
        }
    }

    pub(super) fn has_known(&self) -> bool {
        let has_pegs = self.view.list().feedback().has_pegs();
        self.keyboard && !has_pegs && self.live.is_some_and(|live| live.shows_known)
    }

    /// The lines of a board above its rows.
    pub(super) fn head_height(&self) -> usize {
        usize::from(self.view.boards().len() > 1 || self.rival.is_some())
            + usize::from(self.has_known())
    }
}

/// The rows of a board, empty ones included.
pub(super) fn board_rows(view: &View) -> usize {
    let (rules, played) = (view.rules(), view.history().len());
    if rules.guesses <= rules.boards + FAR_MORE {
        rules.guesses
    } else {
        (rules.boards + SPARE_ROWS).max(played + 1).min(rules.guesses)
    }
}
