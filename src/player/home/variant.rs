//! A ruleset on a word list. Each has statistics, a calendar and a streak of its own.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::catalog::Catalog;
use polydle_core::game::Rules;
use polydle_core::words::WordList;

/// It displays as "wordle", or "wordle (es5)".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Variant {
    pub rules: String,
    /// Whether the list is not the ruleset's own.
    pub is_other_list: bool,
    pub words: String,
}

impl Variant {
    pub(crate) fn of(catalog: &Catalog, rules: &Rules, list: &WordList) -> Self {
        let usual = catalog.standard_ruleset(&rules.name);
        Self {
            rules: rules.name.to_string(),
            is_other_list: usual.is_some_and(|usual| usual.list.name() != list.name()),
            words: list.name().to_string(),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.rules)?;
        if self.is_other_list { write!(out, " ({})", self.words) } else { Ok(()) }
    }
}
