//! Themes.

use super::{Script, ScriptError};

pub(crate) fn check(_: &Script) -> Vec<ScriptError> {
    Vec::new()
}
