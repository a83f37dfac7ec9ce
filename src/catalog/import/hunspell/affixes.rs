//! The `.aff` file: what a dictionary's flags mean, and its rules for prefixes and suffixes.

use std::borrow::Cow;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, WINDOWS_874};
use rustc_hash::FxHashMap;

use crate::catalog::import::{ImportError, Result};
use polydle_core::text::excerpt;

pub(super) type Flag = u32;

/// Sorted. Thousands of entries may share one long set.
#[derive(Clone, Debug, Default)]
pub(super) struct Flags(Arc<[Flag]>);

impl Flags {
    pub fn has(&self, flag: Option<Flag>) -> bool {
        flag.is_some_and(|flag| self.0.binary_search(&flag).is_ok())
    }

    pub fn all(&self) -> &[Flag] {
        &self.0
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub strip: String,
    pub add: String,
    /// By how many characters it lengthens a word.
    pub growth: isize,
    /// Whether a word may have an affix of the other kind too.
    pub is_crossable: bool,
    /// Those of the affixed word: further affixes, and limits on its use.
    pub flags: Flags,
    /// What each of a word's first or last characters must be.
    pub condition: Vec<Choice>,
}

/// Characters, and whether they are negated: `a`, `[ab]`, `[^ab]`, or `.` as none of nothing.
pub(super) type Choice = (String, bool);

/// The rules of each flag, those that add least first.
pub(super) type Classes = FxHashMap<Flag, Vec<Rule>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Affixes {
    pub prefixes: Classes,
    pub suffixes: Classes,
    pub needs_affix: Option<Flag>,
    pub only_in_compound: Option<Flag>,
    pub forbidden: Option<Flag>,
    /// Marks a prefix and a suffix that only go together.
    pub circumfix: Option<Flag>,
    /// Whether a rule may strip all of a word.
    pub strips_fully: bool,
    style: Style,
    /// Sets of flags may go by number, from 1.
    sets: Vec<Flags>,
}

#[derive(Clone, Copy, Debug, Default)]
enum Style {
    #[default]
    Character,
    Pair,
    Number,
}

/// The encoding that an affix file declares for both files.
pub(in crate::catalog::import) fn encoding(affix_file: &[u8]) -> Option<&'static Encoding> {
    let file = without_mark(affix_file);
    let label = lines(&file).find(|words| words[0] == b"SET")?.get(1)?.to_ascii_lowercase();
    match label.strip_prefix(b"microsoft-").unwrap_or(&label) {
        [b't', b'i', b's', ..] => Some(WINDOWS_874),
        label => Encoding::for_label(label),
    }
}

impl Affixes {
    /// Lines that make no sense are skipped, as Hunspell does.
    pub fn read(file: &[u8], declared: &'static Encoding) -> Result<Self> {
        let encoding = Encoding::for_bom(file).map_or(declared.output_encoding(), |_| UTF_8);
        let text = |word: &[u8]| encoding.decode_without_bom_handling(word).0.into_owned();
        // A flag may be any byte, even in a file of UTF-8, as in Hungarian's.
        let flag_text = |word: &[u8]| match encoding.decode_without_bom_handling(word) {
            (_, true) => word.iter().copied().map(char::from).collect(),
            (text, false) => text.into_owned(),
        };
        let file = without_mark(file);
        let style = match lines(&file).find(|words| words[0] == b"FLAG").as_deref() {
            Some([_, b"long", ..]) => Style::Pair,
            Some([_, b"num", ..]) => Style::Number,
            _ => Style::Character,
        };
        let mut affixes = Self { style, ..Self::default() };
        // The first of these lines only counts the others.
        let sets = lines(&file).filter(|words| words[0] == b"AF").skip(1);
        let sets = sets.map(|words| flag_text(words.get(1).copied().unwrap_or_default()));
        affixes.sets = sets.map(|set| style.flags(&set)).collect();

        let mut is_crossable = true;
        for words in lines(&file) {
            let flag = || style.flags(&flag_text(words.get(1)?)).all().first().copied();
            match words[..] {
                [b"NEEDAFFIX" | b"PSEUDOROOT", ..] => affixes.needs_affix = flag(),
                [b"ONLYINCOMPOUND", ..] => affixes.only_in_compound = flag(),
                [b"FORBIDDENWORD", ..] => affixes.forbidden = flag(),
                [b"CIRCUMFIX", ..] => affixes.circumfix = flag(),
                [b"FULLSTRIP", ..] => affixes.strips_fully = true,
                [b"PFX" | b"SFX", _, cross @ (b"Y" | b"N"), count, ..]
                    if count != b"0" && count.iter().all(u8::is_ascii_digit) =>
                {
                    is_crossable = cross == b"Y";
                }
                [kind @ (b"PFX" | b"SFX"), _, strip, add, ref rest @ ..] => {
                    let mut parts = add.splitn(2, |&byte| byte == b'/');
                    let affix = |word: &[u8]| if word == b"0" { String::new() } else { text(word) };
                    let (strip, add) = (affix(strip), affix(parts.next().unwrap_or_default()));
                    if add.contains(char::REPLACEMENT_CHARACTER) {
                        return Err(ImportError::AffixEncoding(excerpt(&add), encoding.name()));
                    }
                    let growth = add.chars().count() as isize - strip.chars().count() as isize;
                    let flags = affixes.flags(&flag_text(parts.next().unwrap_or_default()));
                    let condition = rest.first().map(|it| condition(&text(it))).unwrap_or_default();
                    let rule = Rule { strip, add, growth, is_crossable, flags, condition };
                    let classes =
                        if kind == b"PFX" { &mut affixes.prefixes } else { &mut affixes.suffixes };
                    if let Some(flag) = flag() {
                        classes.entry(flag).or_default().push(rule);
                    }
                }
                _ => {}
            }
        }
        affixes.classes().for_each(|rules| rules.sort_by_key(|rule| rule.growth));
        Ok(affixes)
    }

    /// The flags that follow a slash.
    pub fn flags(&self, text: &str) -> Flags {
        let set = text.parse().ok().and_then(|number: usize| self.sets.get(number.checked_sub(1)?));
        set.cloned().unwrap_or_else(|| self.style.flags(text))
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.prefixes.values().chain(self.suffixes.values()).flatten()
    }

    /// With only the rules that leave a word as it is.
    pub fn only_empty(&self) -> Self {
        let mut affixes = self.clone();
        affixes.classes().for_each(|rules| rules.retain(|rule| rule.strip == rule.add));
        affixes
    }

    fn classes(&mut self) -> impl Iterator<Item = &mut Vec<Rule>> {
        self.prefixes.values_mut().chain(self.suffixes.values_mut())
    }
}

impl Style {
    fn flags(self, text: &str) -> Flags {
        let characters: Vec<Flag> = text.chars().map(Flag::from).collect();
        let mut flags = match self {
            Self::Character => characters,
            Self::Pair => characters.as_chunks().0.iter().map(|[a, b]| a << 16 ^ b).collect(),
            Self::Number => text.split(',').filter_map(|number| number.parse().ok()).collect(),
        };
        flags.sort_unstable();
        flags.dedup();
        Flags(flags.into())
    }
}

fn condition(mut text: &str) -> Vec<Choice> {
    let mut choices = Vec::new();
    while let Some(first) = text.chars().next() {
        let (one, after) = text.split_at(first.len_utf8());
        let (characters, is_negated);
        (characters, is_negated, text) = match first {
            '[' => {
                let (set, rest) = after.split_once(']').unwrap_or((after, ""));
                (set.strip_prefix('^').unwrap_or(set), set.starts_with('^'), rest)
            }
            '.' => ("", true, after),
            _ => (one, false, after),
        };
        choices.push((characters.to_owned(), is_negated));
    }
    choices
}

fn without_mark(file: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(file) {
        Some((encoding, length)) if encoding == UTF_8 => file[length..].into(),
        Some((encoding, _)) => encoding.decode(file).0.into_owned().into_bytes().into(),
        None => file.into(),
    }
}

/// The first words of each line that has any. No line that is used here has more.
fn lines(file: &[u8]) -> impl Iterator<Item = Vec<&[u8]>> {
    file.split(|byte| matches!(byte, b'\r' | b'\n')).filter_map(|line| {
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        Some(words.take(5).collect::<Vec<_>>()).filter(|words| !words.is_empty())
    })
}
