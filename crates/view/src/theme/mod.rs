//! A theme once its script has run: colours and marks, and hooks that are behind a trait.

mod hooks;
mod look;

pub use hooks::{Hooks, Occasion, Progress, TileFacts, TileLook};
pub use look::{Face, Look, Manner};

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
