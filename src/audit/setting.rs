//! The rules and the list that a replay's first lines stand for.

use std::sync::Arc;

use super::findings::Finding;
use super::standard;
use crate::catalog::{Catalog, CatalogError, Setup};
use crate::game::Rules;
use crate::replay::model::{RulesLine, WordsLine};
use crate::replay::transcript::{Claim, Span};
use crate::words::WordList;

/// A file seldom mixes more kinds of game than this, and a hostile one must not fill the memory.
const MOST_REMEMBERED: usize = 32;

pub(super) struct Setting {
    pub rules: Rules,
    /// The rules are known even when the list is not here.
    pub list: Option<Arc<WordList>>,
    /// How it differs from the standard game of its name, if that can be told.
    pub departures: Option<Vec<String>>,
}

/// Looks settings up, and remembers the latest.
pub(super) struct Settings<'a> {
    pub catalog: &'a Catalog,
    /// Lists that come before the catalog's.
    lists: Vec<Arc<WordList>>,
    remembered: Vec<(RulesLine, Option<WordsLine>, Setting)>,
}

impl<'a> Settings<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, lists: Vec::new(), remembered: Vec::new() }
    }

    pub fn add_list(&mut self, list: Arc<WordList>) {
        self.lists.push(list);
        self.remembered.clear();
    }

    pub fn find(
        &mut self,
        rules: &Claim<RulesLine>,
        words: Option<&Claim<WordsLine>>,
    ) -> Result<&Setting, Finding> {
        let words = words.map(|words| &words.value);
        let is_it = |known: &(_, Option<_>, _)| known.0 == rules.value && known.1.as_ref() == words;
        let index = match self.remembered.iter().position(is_it) {
            Some(index) => index,
            None => {
                let setting = self.work_out(&rules.value, rules.span, words)?;
                self.remembered.truncate(MOST_REMEMBERED - 1);
                self.remembered.insert(0, (rules.value.clone(), words.cloned(), setting));
                0
            }
        };
        Ok(&self.remembered[index].2)
    }

    fn work_out(
        &self,
        line: &RulesLine,
        span: Span,
        words: Option<&WordsLine>,
    ) -> Result<Setting, Finding> {
        let named = || self.named_ruleset(line, span);
        let mut rules = match (line.boards, line.guesses) {
            (Some(boards), Some(guesses)) => Rules::new(line.name.clone(), boards, guesses),
            _ => Rules { name: line.name.clone(), ..named()?.rules },
        };
        rules.boards = line.boards.unwrap_or(rules.boards);
        rules.guesses = line.guesses.unwrap_or(rules.guesses);
        rules.difficulty = line.difficulty.unwrap_or(rules.difficulty);
        rules.sequence = line.sequence.unwrap_or(rules.sequence);
        rules.prefilled = line.prefilled.unwrap_or(rules.prefilled);
        rules.adversary = line.adversary.unwrap_or(rules.adversary);
        rules.validate().map_err(|error| Finding::fatal(span, error))?;

        let list = match words {
            Some(words) => self.list(words),
            None => Some(named()?.list),
        };
        let identity = match (&list, words) {
            (Some(list), _) => Some((list.name(), list.fingerprint())),
            (None, words) => words.and_then(|words| Some((&words.name, words.fingerprint?))),
        };
        let departures = identity.map(|list| standard::departures(self.catalog, &rules, list));
        Ok(Setting { rules, list, departures })
    }

    fn named_ruleset(&self, line: &RulesLine, span: Span) -> Result<Setup, Finding> {
        self.catalog.named_ruleset(&line.name).map_err(|error| match error {
            CatalogError::Unknown { .. } => Finding::unchecked(span, error),
            _ => {
                let name = &line.name;
                let message = format!("the ruleset {name} cannot be loaded; see `polydle check`");
                Finding::unchecked(span, message)
            }
        })
    }

    fn list(&self, words: &WordsLine) -> Option<Arc<WordList>> {
        let is_named = |list: &WordList| *list.name() == words.name;
        let Some(fingerprint) = words.fingerprint else {
            let added = self.lists.iter().find(|list| is_named(list)).cloned();
            return added.or_else(|| self.catalog.named_list(&words.name).ok());
        };
        let added = self.lists.iter().filter(|list| list.fingerprint() == fingerprint).cloned();
        let installed = self.catalog.list_by_fingerprint(fingerprint, &words.name);
        added.chain(installed).min_by_key(|list| !is_named(list))
    }

    /// Says which list is missing, and how to supply it.
    pub fn missing_list(&self, words: &Claim<WordsLine>) -> Finding {
        let WordsLine { name, fingerprint } = &words.value;
        let what = match (self.catalog.named_list(name), fingerprint) {
            (Ok(other), Some(fingerprint)) => format!(
                "the list {name} here has other words: its fingerprint is {}, not {fingerprint}",
                other.fingerprint()
            ),
            (Err(error @ CatalogError::Unknown { .. }), None) => {
                return Finding::unchecked(words.span, error);
            }
            _ => format!("the word list {name} is not here"),
        };
        Finding::unchecked(words.span, format!("{what}; give its file with --words"))
    }
}
