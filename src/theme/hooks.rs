//! What a theme's hooks are told, and what they may change.

use anstyle::Color as Paint;

use crate::game::{Color, View};

/// A theme's own code. It is told only what is on the screen. An error is worded for the user.
pub(crate) trait Hooks {
    fn has_tile_hook(&self) -> bool;

    /// Starts a new budget, which all the tiles of one picture share.
    fn begin_picture(&self);

    fn tile(&self, tile: TileFacts) -> Result<TileLook, String>;

    /// The theme's wording of `text`, if it has one: a single line, safe for a terminal.
    fn message(&self, on: Occasion, game: Progress, text: &str) -> Result<Option<String>, String>;
}

/// One tile of a guess. The numbers count from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileFacts<'a> {
    pub(crate) letter: &'a str,
    pub(crate) color: Color,
    pub(crate) board: usize,
    pub(crate) turn: usize,
    pub(crate) position: usize,
    pub(crate) solved: bool,
}

/// What the tile hook changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TileLook {
    pub(crate) fill: Option<Paint>,
    pub(crate) ink: Option<Paint>,
    pub(crate) letter: Option<String>,
}

/// The occasions on which a theme may have its say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    Start,
    Refused,
    Solved,
    Won,
    Lost,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub(crate) guesses: usize,
    pub(crate) guesses_left: usize,
    pub(crate) boards: usize,
    pub(crate) solved: usize,
}

impl Progress {
    pub(crate) fn of(view: &View) -> Self {
        Self {
            guesses: view.history().len(),
            guesses_left: view.guesses_left(),
            boards: view.boards().len(),
            solved: view.boards().iter().filter(|board| board.is_solved()).count(),
        }
    }
}
