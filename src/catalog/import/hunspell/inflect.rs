//! The words that Hunspell accepts for a stem: with up to two suffixes and a prefix, but no compounds.
//!
//! Hungarian has billions, so a rule is tried only if the word could still be short enough.

use rustc_hash::FxHashMap;

use super::affixes::{Affixes, Choice, Classes, Flag, Flags, Rule};
use crate::catalog::import::ImportError;

/// About a second's work, counted in characters compared. Making a word counts as more.
const MAX_WORK: usize = 600_000_000;
const WORK_OF_A_WORD: usize = 40;

pub(super) struct Inflector<'a> {
    affixes: &'a Affixes,
    /// The most characters that a prefix takes off a word, and a second suffix after each class.
    prefix_shrink: isize,
    suffix_shrink: FxHashMap<Flag, isize>,
    work: usize,
}

/// A stem and its suffixes.
struct Form<'a> {
    text: &'a str,
    length: isize,
    stem: &'a Flags,
    /// Each with the flag of its class.
    suffixes: &'a [(Flag, &'a Rule)],
}

impl<'a> Inflector<'a> {
    pub fn new(affixes: &'a Affixes) -> Result<Self, ImportError> {
        let shrink = |rules: &Vec<Rule>| rules.first().map_or(0, |rule| -rule.growth).max(0);
        let prefix_shrink = affixes.prefixes.values().map(shrink).max().unwrap_or(0);
        let mut inflector =
            Self { affixes, prefix_shrink, suffix_shrink: FxHashMap::default(), work: 0 };
        for (&flag, rules) in &affixes.suffixes {
            inflector.spend(rules.iter().map(|rule| rule.flags.all().len()).sum())?;
            let next = rules.iter().flat_map(|rule| rule.flags.all());
            let most = next.filter_map(|flag| affixes.suffixes.get(flag)).map(shrink).max();
            inflector.suffix_shrink.insert(flag, most.unwrap_or(0));
        }
        Ok(inflector)
    }

    /// Visits each word of at most `longest` characters that the stem makes with some affix.
    pub fn inflect(
        &mut self,
        (text, stem): (&str, &Flags),
        longest: usize,
        visit: &mut dyn FnMut(&str),
    ) -> Result<(), ImportError> {
        let form = Form { text, length: text.chars().count() as isize, stem, suffixes: &[] };
        self.extend(&form, longest as isize, visit)
    }

    fn extend(
        &mut self,
        form: &Form,
        longest: isize,
        visit: &mut dyn FnMut(&str),
    ) -> Result<(), ImportError> {
        let affixes = self.affixes;
        if !form.suffixes.is_empty() && form.length <= longest && self.is_word(form, None) {
            visit(form.text);
        }
        self.add_prefixes(form, longest, visit)?;
        let by_prefix;
        let flags = match form.suffixes {
            [] => {
                by_prefix = self.suffixes_of_prefixes(form.stem)?;
                by_prefix.as_deref().unwrap_or(form.stem.all())
            }
            [(_, first)] => first.flags.all(),
            _ => return Ok(()),
        };
        for (flag, rules) in self.classes(&affixes.suffixes, flags)? {
            let shrink = self.prefix_shrink
                + if form.suffixes.is_empty() { self.suffix_shrink[&flag] } else { 0 };
            for rule in
                rules.iter().take_while(|rule| form.length + rule.growth - shrink <= longest)
            {
                let kept = form.text.strip_suffix(&rule.strip);
                let Some(kept) =
                    self.fitting(rule, kept, rule.condition.iter().rev(), form.text.chars().rev())?
                else {
                    continue;
                };
                let (text, suffixes) =
                    ([kept, &rule.add].concat(), [form.suffixes, &[(flag, rule)]].concat());
                let length = form.length + rule.growth;
                self.extend(
                    &Form { text: &text, length, stem: form.stem, suffixes: &suffixes },
                    longest,
                    visit,
                )?;
            }
        }
        Ok(())
    }

    /// The stem's flags and those that its prefixes bring, if they bring any.
    fn suffixes_of_prefixes(&mut self, stem: &Flags) -> Result<Option<Vec<Flag>>, ImportError> {
        let affixes = self.affixes;
        let mut flags = Vec::new();
        for rule in self.classes(&affixes.prefixes, stem.all())?.flat_map(|(_, rules)| rules) {
            self.spend(1 + WORK_OF_A_WORD / 4 * rule.flags.all().len())?;
            flags
                .extend(rule.flags.all().iter().filter(|flag| affixes.suffixes.contains_key(flag)));
        }
        if flags.is_empty() {
            return Ok(None);
        }
        flags.extend(stem.all());
        flags.sort_unstable();
        flags.dedup();
        Ok(Some(flags))
    }

    fn add_prefixes(
        &mut self,
        form: &Form,
        longest: isize,
        visit: &mut dyn FnMut(&str),
    ) -> Result<(), ImportError> {
        let affixes = self.affixes;
        if form.length - self.prefix_shrink > longest
            || form.suffixes.iter().any(|(_, it)| !it.is_crossable)
        {
            return Ok(());
        }
        for flags in form.suffixes.iter().map(|(_, rule)| &rule.flags).chain([form.stem]) {
            for (_, rules) in self.classes(&affixes.prefixes, flags.all())? {
                for rule in rules.iter().take_while(|rule| form.length + rule.growth <= longest) {
                    let kept = form.text.strip_prefix(&rule.strip);
                    if let Some(kept) =
                        self.fitting(rule, kept, rule.condition.iter(), form.text.chars())?
                        && self.is_word(form, Some(rule))
                    {
                        visit(&[&rule.add, kept].concat());
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether these affixes, of which there is at least one, make a word that can stand alone.
    fn is_word(&self, form: &Form, prefix: Option<&Rule>) -> bool {
        let Affixes { needs_affix, only_in_compound, circumfix, .. } = *self.affixes;
        let suffixes = || form.suffixes.iter().map(|&(_, rule)| rule);
        let all = || suffixes().chain(prefix);
        let is_allowed = |&(flag, _): &(Flag, &Rule)| {
            form.stem.has(Some(flag)) || prefix.is_some_and(|it| it.flags.has(Some(flag)))
        };
        form.suffixes.first().is_none_or(is_allowed)
            && (form.suffixes.is_empty() || prefix.is_none_or(|it| it.is_crossable))
            && !all().any(|rule| rule.flags.has(only_in_compound))
            && !all().all(|rule| rule.flags.has(needs_affix))
            && suffixes().any(|rule| rule.flags.has(circumfix))
                == prefix.is_some_and(|it| it.flags.has(circumfix))
    }

    /// `kept`, which is what the rule leaves of a word, if the word's `edge` meets its condition.
    fn fitting<'t, 'r>(
        &mut self,
        rule: &Rule,
        kept: Option<&'t str>,
        mut condition: impl Iterator<Item = &'r Choice>,
        mut edge: impl Iterator<Item = char>,
    ) -> Result<Option<&'t str>, ImportError> {
        let mut work = 2 + rule.strip.len();
        let mut is_met = |choice: &Choice| {
            work += 1 + choice.characters.len() / 8;
            edge.next().is_some_and(|it| choice.characters.contains(it) != choice.is_negated)
        };
        let kept = kept.filter(|kept| {
            (self.affixes.strips_fully || !kept.is_empty()) && condition.all(&mut is_met)
        });
        self.spend(work + kept.map_or(0, |kept| WORK_OF_A_WORD + kept.len() + rule.add.len()))?;
        Ok(kept)
    }

    fn classes<'f>(
        &mut self,
        classes: &'a Classes,
        flags: &'f [Flag],
    ) -> Result<impl Iterator<Item = (Flag, &'a Vec<Rule>)> + use<'a, 'f>, ImportError> {
        self.spend(2 * flags.len())?;
        Ok(flags.iter().filter_map(|&flag| Some((flag, classes.get(&flag)?))))
    }

    fn spend(&mut self, work: usize) -> Result<(), ImportError> {
        self.work += work;
        if self.work > MAX_WORK { Err(ImportError::TooManyInflections) } else { Ok(()) }
    }
}
