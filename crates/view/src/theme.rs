//! A theme once its script has run: colours and marks, and hooks that are behind a trait.

use anstyle::{AnsiColor, Color as Paint};

use polydle_core::game::Color;

/// All that a front end needs of a theme.
pub struct Theme {
    pub look: Look,
    pub hooks: Option<Box<dyn Hooks>>,
}

impl From<Look> for Theme {
    fn from(look: Look) -> Self {
        Self { look, hooks: None }
    }
}

/// How a game is put across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    #[default]
    Tiles,
    /// Brackets, signs and letter case.
    Marks,
    Spoken,
}

/// How one kind of tile looks.
#[derive(Clone, Debug)]
pub struct Face {
    pub name: String,
    pub fill: Paint,
    pub ink: Paint,
    pub square: String,
    pub brackets: [char; 2],
    pub sign: char,
}

impl Default for Face {
    fn default() -> Self {
        Self {
            name: String::new(),
            fill: AnsiColor::White.into(),
            ink: AnsiColor::Black.into(),
            square: String::new(),
            brackets: [' '; 2],
            sign: ' ',
        }
    }
}

/// A theme's colours, marks and squares.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub manner: Manner,
    pub green: Face,
    pub yellow: Face,
    pub gray: Face,
    pub untried: Face,
    pub dim: Option<Paint>,
    pub accent: Option<Paint>,
    pub good: Option<Paint>,
    pub bad: Option<Paint>,
}

impl Look {
    /// The face of a colour, or with none that of an untried key.
    pub fn face(&self, color: impl Into<Option<Color>>) -> &Face {
        match color.into() {
            Some(Color::Green) => &self.green,
            Some(Color::Yellow) => &self.yellow,
            Some(Color::Gray) => &self.gray,
            None => &self.untried,
        }
    }
}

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
