//! The rules and the list that a replay's first lines stand for.

use std::sync::Arc;

use super::findings::Finding;
use super::{Lookup, standard};
use crate::game::Rules;
use crate::replay::carried;
use crate::replay::model::{RulesLine, WordsLine};
use crate::replay::transcript::{Claim, Span};
use crate::words::WordList;

/// A file seldom mixes more kinds of game than this, and a hostile one must not fill the memory.
const MAX_CACHED: usize = 32;

pub(super) struct ResolvedRules {
    pub rules: Rules,
    /// The rules are known even when the list is not here.
    pub list: Option<Arc<WordList>>,
    /// How it differs from the standard game of its name, if that can be told.
    pub departures: Option<Vec<String>>,
}

/// Resolves `rules` and `words` lines, and caches the latest results.
#[derive(Default)]
pub(super) struct Resolver {
    /// Lists that take precedence over those of the [`Lookup`].
    lists: Vec<Arc<WordList>>,
    cache: Vec<(RulesLine, Option<WordsLine>, ResolvedRules)>,
}

impl Resolver {
    pub fn add_list(&mut self, list: Arc<WordList>) {
        self.lists.push(list);
        self.cache.clear();
    }

    pub fn resolve(
        &mut self,
        lookup: &dyn Lookup,
        rules: &Claim<RulesLine>,
        words: Option<&Claim<WordsLine>>,
    ) -> Result<&ResolvedRules, Finding> {
        let words = words.map(|words| &words.value);
        let is_it = |known: &(_, Option<_>, _)| known.0 == rules.value && known.1.as_ref() == words;
        let index = match self.cache.iter().position(is_it) {
            Some(index) => index,
            None => {
                let resolved = self.resolve_uncached(lookup, &rules.value, rules.span, words)?;
                self.cache.truncate(MAX_CACHED - 1);
                self.cache.insert(0, (rules.value.clone(), words.cloned(), resolved));
                0
            }
        };
        Ok(&self.cache[index].2)
    }

    fn resolve_uncached(
        &self,
        lookup: &dyn Lookup,
        line: &RulesLine,
        span: Span,
        words: Option<&WordsLine>,
    ) -> Result<ResolvedRules, Finding> {
        let unchecked = |error| Finding::unchecked(span, error);
        let mut line = line.clone();
        if let Some((name, fingerprint @ None)) = &mut line.feedback {
            *fingerprint = Some(lookup.feedback_named(name).map_err(unchecked)?);
        }
        let named = || lookup.ruleset(&line.name).map_err(unchecked);
        let rules = match line.standalone() {
            Some(rules) => rules,
            None => line.over(&named()?.0),
        };
        rules.validate().map_err(|error| Finding::fatal(span, error))?;

        let list = match (&line.list, words) {
            (Some(text), _) => Some(carried(text, words).map_err(|it| Finding::fatal(span, it))?),
            (None, Some(words)) => self.list(lookup, words),
            (None, None) => Some(named()?.1),
        };
        let played = |list| lookup.with_feedback(&list, rules.feedback.as_ref());
        let list = list.map(|list| match line.letters {
            // An alphabet's own list gives the help its examples, and the next game its words.
            Some(length) => played(Arc::new(played(list)?.letters(length))),
            None => played(list),
        });
        let list = list.transpose().map_err(unchecked)?;
        let identity = match (&list, words) {
            (Some(list), _) => Some((list.name(), list.fingerprint())),
            (None, words) => words.and_then(|words| Some((&words.name, words.fingerprint?))),
        };
        let departures = identity.map(|list| standard::departures(lookup, &rules, list));
        Ok(ResolvedRules { rules, list, departures })
    }

    fn list(&self, lookup: &dyn Lookup, words: &WordsLine) -> Option<Arc<WordList>> {
        let is_named = |list: &WordList| *list.name() == words.name;
        let Some(fingerprint) = words.fingerprint else {
            let added = self.lists.iter().find(|list| is_named(list)).cloned();
            return added.or_else(|| lookup.list(&words.name).ok());
        };
        let added = self.lists.iter().filter(|list| list.fingerprint() == fingerprint).cloned();
        let installed = lookup.list_by_fingerprint(fingerprint, &words.name);
        added.chain(installed).min_by_key(|list| !is_named(list))
    }
}

fn carried(text: &str, words: Option<&WordsLine>) -> Result<Arc<WordList>, String> {
    let list = carried::read(text)?;
    match words.and_then(|words| words.fingerprint) {
        Some(other) if other != list.fingerprint() => {
            Err(format!("its list has the fingerprint {}, not {other}", list.fingerprint()))
        }
        _ => Ok(Arc::new(list)),
    }
}

/// Says which list is missing, and how to supply it.
pub(super) fn missing_list(lookup: &dyn Lookup, words: &Claim<WordsLine>) -> Finding {
    let WordsLine { name, fingerprint } = &words.value;
    let what = match (lookup.list(name), fingerprint) {
        (Ok(other), Some(fingerprint)) => format!(
            "the list {name} here has other words: its fingerprint is {}, not {fingerprint}",
            other.fingerprint()
        ),
        (Err(Some(unknown)), None) => return Finding::unchecked(words.span, unknown),
        _ => format!("the word list {name} is not here"),
    };
    Finding::unchecked(words.span, format!("{what}; give its file with --words"))
}
