//! Errors and refusals as the prompt says them.

use super::line;
use polydle_core::protocol::{Reason, Refused};

/// Why a move is refused, and if the game is over, how to start the next.
pub(super) fn refusal_text(refused: &Refused) -> String {
    match refused.reason {
        Reason::Over => format!("{refused}. Enter starts the next one."),
        _ => refused.to_string(),
    }
}

/// An error as the prompt says it: with a capital, unless it starts with a path or a label.
pub(super) fn sentence(text: &str) -> String {
    let mut text = text.to_owned();
    if line::first_word(&text).0.bytes().all(|byte| byte.is_ascii_lowercase())
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    text
}
