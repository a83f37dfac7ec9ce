//! The part of a theme that is plain data.

use anstyle::{AnsiColor, Color as Paint};

use crate::game::Color;

/// How a game is put across.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Manner {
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
pub(crate) struct Face {
    pub(crate) name: String,
    pub(crate) fill: Paint,
    pub(crate) ink: Paint,
    pub(crate) square: String,
    pub(crate) brackets: [char; 2],
    pub(crate) sign: char,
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
pub(crate) struct Look {
    pub(crate) manner: Manner,
    pub(crate) green: Face,
    pub(crate) yellow: Face,
    pub(crate) gray: Face,
    pub(crate) untried: Face,
    pub(crate) dim: Option<Paint>,
    pub(crate) accent: Option<Paint>,
    pub(crate) good: Option<Paint>,
    pub(crate) bad: Option<Paint>,
}

impl Look {
    /// The face of a colour, or with none that of an untried key.
    pub(crate) fn face(&self, color: impl Into<Option<Color>>) -> &Face {
        match color.into() {
            Some(Color::Green) => &self.green,
            Some(Color::Yellow) => &self.yellow,
            Some(Color::Gray) => &self.gray,
            None => &self.untried,
        }
    }
}
