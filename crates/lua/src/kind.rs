//! The four kinds of script.

/// What a script is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Chooses guesses.
    Bot,
    /// Colours the screen.
    Theme,
    /// Turns a date into a puzzle.
    Daily,
    /// Scores a finished game.
    Score,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Bot, Self::Theme, Self::Daily, Self::Score];

    /// The hook that a script of this kind cannot do without. A theme's are all optional.
    pub(super) fn hook(self) -> Option<&'static str> {
        match self {
            Self::Bot => Some("guess"),
            Self::Theme => None,
            Self::Daily => Some("daily"),
            Self::Score => Some("score"),
        }
    }
}
