//! The problems found in one replay.

use crate::replay::transcript::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Severity {
    /// A false claim that can be worked out afresh, such as a colour.
    Correctable,
    /// A puzzle or a guess that makes no game.
    Fatal,
    /// A claim that cannot be checked without a missing list, ruleset or script.
    Unchecked,
}

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
}

impl Finding {
    pub fn correctable(span: Span, message: impl ToString) -> Self {
        Self { severity: Severity::Correctable, span, message: message.to_string() }
    }

    pub fn fatal(span: Span, message: impl ToString) -> Self {
        Self { severity: Severity::Fatal, span, message: message.to_string() }
    }

    pub fn unchecked(span: Span, message: impl ToString) -> Self {
        Self { severity: Severity::Unchecked, span, message: message.to_string() }
    }
}
