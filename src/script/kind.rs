//! The four kinds of script.

use super::{Sandbox, Script, ScriptError};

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

    /// Runs a script to tell its kind from its hooks. One with no hook of another kind is a theme.
    pub fn of(script: &Script) -> Result<Self, ScriptError> {
        if script.is_tree() {
            return Ok(Self::Bot);
        }
        let sandbox = Sandbox::open(script, Self::Bot)?;
        let find = |has: &dyn Fn(&str) -> bool| {
            Self::ALL.into_iter().find(|kind| kind.hook().is_some_and(has))
        };
        let kind = find(&|hook| matches!(sandbox.hook(hook), Ok(Some(_))))
            .or_else(|| find(&|hook| sandbox.misspelling_of(hook).is_some()));
        Ok(kind.unwrap_or(Self::Theme))
    }
}
