//! What a check of one replay has turned up.

use crate::replay::transcript::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gravity {
    /// A false claim that can be worked out afresh, such as a colour.
    Mendable,
    /// A puzzle or a guess that makes no game.
    Fatal,
    /// A claim that takes something which is not here to check.
    Unchecked,
}

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub gravity: Gravity,
    pub span: Span,
    pub message: String,
}

impl Finding {
    pub fn mendable(span: Span, message: impl ToString) -> Self {
        Self { gravity: Gravity::Mendable, span, message: message.to_string() }
    }

    pub fn fatal(span: Span, message: impl ToString) -> Self {
        Self { gravity: Gravity::Fatal, span, message: message.to_string() }
    }

    pub fn unchecked(span: Span, message: impl ToString) -> Self {
        Self { gravity: Gravity::Unchecked, span, message: message.to_string() }
    }
}
