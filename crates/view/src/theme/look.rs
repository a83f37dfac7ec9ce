//! The part of a theme that is plain data.

use anstyle::{AnsiColor, Color as Paint};

use polydle_core::game::Color;

/// How a game is put across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Manner {
    /// Coloured tiles.
    #[default]
    Tiles,
    /// Brackets, signs and letter case.
    Marks,
    /// Sentences.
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
