//! The kinds of script.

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
    /// Says what a guess is told.
    Feedback,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Bot, Self::Theme, Self::Daily, Self::Score, Self::Feedback];

    /// The hook that a script of this kind cannot do without. Some kinds have none.
    pub(super) fn hook(self) -> Option<&'static str> {
        match self {
            Self::Bot => Some("guess"),
            Self::Theme | Self::Feedback => None,
            Self::Daily => Some("daily"),
            Self::Score => Some("score"),
        }
    }
}
