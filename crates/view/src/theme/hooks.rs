//! What a theme's hooks are told, and what they may change.

use anstyle::Color as Paint;

use polydle_core::game::{Color, View};

/// A theme's own code. It is told only what is on the screen. An error is worded for the user.
pub trait Hooks {
    fn has_tile_hook(&self) -> bool;

    /// Starts a new budget, which all the tiles of one picture share.
    fn begin_picture(&self);

    fn tile(&self, tile: TileFacts) -> Result<TileLook, String>;

    /// The theme's wording of `text`, if it has one: a single line, safe for a terminal.
    fn message(&self, on: Occasion, game: Progress, text: &str) -> Result<Option<String>, String>;
}

/// One tile of a guess. The numbers count from 1.
#[derive(Clone, Copy, Debug)]
pub struct TileFacts<'a> {
    pub letter: &'a str,
    pub color: Color,
    pub board: usize,
    pub turn: usize,
    pub position: usize,
    pub solved: bool,
}

/// What the tile hook changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileLook {
    pub fill: Option<Paint>,
    pub ink: Option<Paint>,
    pub letter: Option<String>,
}

/// The occasions on which a theme may have its say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Start,
    Refused,
    Solved,
    Won,
    Lost,
}

/// How far a game has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub guesses: usize,
    pub guesses_left: usize,
    pub boards: usize,
    pub solved: usize,
}

impl Progress {
    pub fn of(view: &View) -> Self {
        Self {
            guesses: view.history().len(),
            guesses_left: view.guesses_left(),
            boards: view.boards().len(),
            solved: view.boards().iter().filter(|board| board.is_solved()).count(),
        }
    }
}
