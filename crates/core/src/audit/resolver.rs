//! The rules and the list that a replay's first lines stand for, and whether they are standard.

use std::sync::Arc;

use super::Lookup;
use super::playback::Finding;
use super::playback::Severity::{Fatal, Unchecked};
use crate::game::Rules;
use crate::replay::carried;
use crate::replay::model::{RulesLine, WordsLine};
use crate::replay::transcript::Claim;
use crate::text::{Name, count};
use crate::words::WordList;

/// The departure of a game whose answers were not dealt.
pub const GIVEN: &str = "answers chosen by hand";
/// How the departure of a game on another list than its ruleset's starts.
pub const OTHER_LIST: &str = "the list ";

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
        let index = self.cache.iter().position(is_it);
        if index.is_none() {
            let resolved = self.resolve_uncached(lookup, rules, words)?;
            self.cache.truncate(MAX_CACHED - 1);
            self.cache.insert(0, (rules.value.clone(), words.cloned(), resolved));
        }
        Ok(&self.cache[index.unwrap_or(0)].2)
    }

    fn resolve_uncached(
        &self,
        lookup: &dyn Lookup,
        claim: &Claim<RulesLine>,
        words: Option<&WordsLine>,
    ) -> Result<ResolvedRules, Finding> {
        let Claim { value: mut line, span } = claim.clone();
        let unchecked = |error| Unchecked.at(span, error);
        if let Some((name, fingerprint @ None)) = &mut line.feedback {
            *fingerprint = Some(lookup.feedback_named(name).map_err(unchecked)?);
        }
        let named = || lookup.ruleset(&line.name).map_err(unchecked);
        let over_named = || named().map(|(rules, _)| line.over(&rules));
        let rules = line.standalone().map_or_else(over_named, Ok)?;
        rules.validate().map_err(|error| Fatal.at(span, error))?;

        let list = match (&line.list, words) {
            (Some(text), _) => Some(carried_list(text, words).map_err(|it| Fatal.at(span, it))?),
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
        let departures = match (&list, words) {
            (Some(list), _) => {
                Some(departures(lookup, &rules, list.name(), |it| it.hash() == list.hash()))
            }
            (None, Some(WordsLine { name, fingerprint: Some(claimed) })) => {
                Some(departures(lookup, &rules, name, |it| it.fingerprint() == *claimed))
            }
            (None, _) => None,
        };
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

fn carried_list(text: &str, words: Option<&WordsLine>) -> Result<Arc<WordList>, String> {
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
        (Err(Some(unknown)), None) => return Unchecked.at(words.span, unknown),
        _ => format!("the word list {name} is not here"),
    };
    Unchecked.at(words.span, format!("{what}; give its file with --words"))
}

/// Each way in which a game differs from the standard one of its name. A harder mode is no
/// difference.
fn departures(
    lookup: &dyn Lookup,
    rules: &Rules,
    list_name: &Name,
    is_own_list: impl Fn(&WordList) -> bool,
) -> Vec<String> {
    let Some((usual, list)) = lookup.standard_ruleset(&rules.name) else {
        return vec![format!("no ruleset named {} is installed", rules.name)];
    };
    let Rules { name: _, boards, guesses, difficulty, sequence, prefilled, adversary, feedback } =
        rules;
    let mut departures = Vec::new();
    for (actual, usual, one, many) in [
        (boards, usual.boards, "board", "boards"),
        (guesses, usual.guesses, "guess", "guesses"),
        (prefilled, usual.prefilled, "prefilled guess", "prefilled guesses"),
    ] {
        if *actual != usual {
            departures.push(format!("{} instead of {usual}", count(*actual, one, many)));
        }
    }
    for (actual, usual, with, without) in [
        (sequence, usual.sequence, "boards in sequence", "all boards shown"),
        (adversary, usual.adversary, "an adversary", "no adversary"),
    ] {
        if *actual != usual {
            departures.push(if *actual { with } else { without }.to_owned());
        }
    }
    if *difficulty < usual.difficulty {
        departures.push(format!("{difficulty} difficulty instead of {}", usual.difficulty));
    }
    if *feedback != usual.feedback {
        departures.push(match (feedback, &usual.feedback) {
            (Some(it), Some(usual)) if it.name == usual.name => {
                format!("a different feedback script that is also named {}", it.name)
            }
            (Some(it), _) => format!("the feedback script {}", it.name),
            (None, _) => "Wordle's colours".to_owned(),
        });
    }
    if !is_own_list(&list) {
        departures.push(if list_name == list.name() {
            format!("a different list that is also named {list_name}")
        } else {
            format!("{OTHER_LIST}{list_name} instead of {}", list.name())
        });
    }
    departures
}
