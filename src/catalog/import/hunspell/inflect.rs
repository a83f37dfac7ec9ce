//! The words that Hunspell accepts for a stem: with up to two suffixes and a prefix, but no compounds.
//!
//! Hungarian has billions, so a rule is tried only if the word could still be short enough.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::affixes::{Affixes, Choice, Classes, Flag, Flags, Rule};
use super::too_many_inflections;
use crate::catalog::import::Result;

/// About a second's work, counted in characters compared. Making a word counts as more.
const MAX_WORK: usize = 600_000_000;
const WORK_OF_A_WORD: usize = 40;

type Visit<'a> = dyn FnMut(&str) + 'a;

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
    /// How many more characters would fit.
    room: isize,
    stem: &'a Flags,
    /// Each with the flag of its class.
    suffixes: &'a [(Flag, &'a Rule)],
}

impl<'a> Inflector<'a> {
    pub fn new(affixes: &'a Affixes) -> Result<Self> {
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
        stem: (&str, &Flags),
        longest: usize,
        visit: &mut Visit,
    ) -> Result<()> {
        let (text, stem) = stem;
        let room = longest as isize - text.chars().count() as isize;
        self.extend(&Form { text, room, stem, suffixes: &[] }, visit)
    }

    fn extend(&mut self, form: &Form, visit: &mut Visit) -> Result<()> {
        let (affixes, &Form { text, room, stem, suffixes }) = (self.affixes, form);
        if !suffixes.is_empty() && room >= 0 && self.is_word(form, None) {
            visit(text);
        }
        self.add_prefixes(form, visit)?;
        let flags = match suffixes {
            [] => self.first_suffixes(stem)?,
            [(_, first)] => first.flags.all().into(),
            _ => return Ok(()),
        };
        for (flag, rules) in self.classes(&affixes.suffixes, &flags)? {
            let by_suffix = if suffixes.is_empty() { self.suffix_shrink[&flag] } else { 0 };
            let most_growth = room + self.prefix_shrink + by_suffix;
            for rule in rules.iter().take_while(|rule| rule.growth <= most_growth) {
                let edge = (rule.condition.iter().rev(), text.chars().rev());
                if let Some(kept) = self.fitting(rule, text.strip_suffix(&rule.strip), edge)? {
                    let (text, room) = (&[kept, &rule.add].concat(), room - rule.growth);
                    let suffixes = &[suffixes, &[(flag, rule)]].concat();
                    self.extend(&Form { text, room, stem, suffixes }, visit)?;
                }
            }
        }
        Ok(())
    }

    /// The stem's flags, and those of the suffixes that its prefixes bring.
    fn first_suffixes<'s>(&mut self, stem: &'s Flags) -> Result<Cow<'s, [Flag]>> {
        let (Affixes { prefixes, suffixes, .. }, mut flags) = (self.affixes, Vec::new());
        for rule in self.classes(prefixes, stem.all())?.flat_map(|(_, rules)| rules) {
            self.spend(1 + WORK_OF_A_WORD / 4 * rule.flags.all().len())?;
            flags.extend(rule.flags.all().iter().filter(|flag| suffixes.contains_key(flag)));
        }
        if flags.is_empty() {
            return Ok(stem.all().into());
        }
        flags.extend(stem.all());
        flags.sort_unstable();
        flags.dedup();
        Ok(flags.into())
    }

    fn add_prefixes(&mut self, form: &Form, visit: &mut Visit) -> Result<()> {
        let (affixes, &Form { text, room, stem, suffixes }) = (self.affixes, form);
        if room + self.prefix_shrink < 0 || suffixes.iter().any(|(_, it)| !it.is_crossable) {
            return Ok(());
        }
        for flags in suffixes.iter().map(|(_, rule)| &rule.flags).chain([stem]) {
            for (_, rules) in self.classes(&affixes.prefixes, flags.all())? {
                for rule in rules.iter().take_while(|rule| rule.growth <= room) {
                    let edge = (rule.condition.iter(), text.chars());
                    let kept = self.fitting(rule, text.strip_prefix(&rule.strip), edge)?;
                    if let Some(kept) = kept.filter(|_| self.is_word(form, Some(rule))) {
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
        (mut condition, mut edge): (impl Iterator<Item = &'r Choice>, impl Iterator<Item = char>),
    ) -> Result<Option<&'t str>> {
        let mut work = 2 + rule.strip.len();
        let mut is_met = |(characters, is_negated): &Choice| {
            work += 1 + characters.len() / 8;
            edge.next().is_some_and(|it| characters.contains(it) != *is_negated)
        };
        let kept = kept.filter(|kept| self.affixes.strips_fully || !kept.is_empty());
        let kept = kept.filter(|_| condition.all(&mut is_met));
        self.spend(work + kept.map_or(0, |kept| WORK_OF_A_WORD + kept.len() + rule.add.len()))?;
        Ok(kept)
    }

    fn classes<'f>(
        &mut self,
        classes: &'a Classes,
        flags: &'f [Flag],
    ) -> Result<impl Iterator<Item = (Flag, &'a Vec<Rule>)> + use<'a, 'f>> {
        self.spend(2 * flags.len())?;
        Ok(flags.iter().filter_map(|&flag| Some((flag, classes.get(&flag)?))))
    }

    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work > MAX_WORK { too_many_inflections() } else { Ok(()) }
    }
}
