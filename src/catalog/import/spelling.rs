//! Works out a language's letters from its words.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::ImportOptions;
use polydle_core::words::Fold;
use polydle_core::words::hangul::{SYLLABLES, jamo};

/// A longer entry is no word, and is not folded to its end.
const MAX_WORD_BYTES: usize = 1024;

/// Greek and Hebrew letters that take another shape at the end of a word.
const FINAL_FORMS: [(char, char); 6] =
    [('ς', 'σ'), ('ך', 'כ'), ('ם', 'מ'), ('ן', 'נ'), ('ף', 'פ'), ('ץ', 'צ')];

/// In Turkish and its relatives, the dot makes a different letter in both cases.
const TURKISH_CAPITALS: [(char, char); 2] = [('I', 'ı'), ('İ', 'i')];

const HIRAGANA: RangeInclusive<char> = 'ぁ'..='ゖ';
const KATAKANA: RangeInclusive<char> = 'ァ'..='ヶ';

/// How the text of a source becomes tiles.
pub(super) struct Spelling<'s> {
    pub options: &'s ImportOptions,
    /// Some of the answers.
    pub sample: &'s [&'s str],
    replacements: BTreeMap<char, String>,
    fold: Fold,
    /// The user's own letters, longest first.
    letters: Vec<String>,
    /// Whether the "words" are numbers, as in a list of primes.
    has_digits: bool,
    /// Those of the source, in small letters, that are not ASCII.
    characters: FxHashSet<char>,
    scripts: Vec<Script>,
}

impl<'s> Spelling<'s> {
    /// `affixes` may add letters to those of `texts`.
    pub fn of<'a>(
        texts: impl Iterator<Item = &'a str> + Clone,
        sample: &'s [&'s str],
        affixes: impl Iterator<Item = &'a str>,
        options: &'s ImportOptions,
    ) -> Self {
        let total = texts.clone().count();
        let having =
            |sign: fn(char) -> bool| texts.clone().filter(|text| text.contains(sign)).count();
        let foreign = texts.clone().chain(affixes).filter(|text| !text.is_ascii());
        let characters: FxHashSet<char> =
            foreign.flat_map(|text| text.nfc()).flat_map(char::to_lowercase).collect();

        let is_own_letter = |letter: char| options.letters.contains(&letter.to_string());
        let is_used = |it: &(char, char)| characters.contains(&it.0) || characters.contains(&it.1);
        // One borrowed name does not make a list Turkish.
        let is_turkish = 100 * having(|c| "ıİ".contains(c)) > total;
        let capitals = TURKISH_CAPITALS.into_iter().filter(|_| is_turkish);
        let twins = FINAL_FORMS.into_iter().filter(is_used).chain(kana_folds(sample));
        let pairs = capitals.chain(twins.filter(|&(typed, _)| !is_own_letter(typed)));
        let mut replacements =
            BTreeMap::from_iter(pairs.map(|(typed, it)| (typed, it.to_string())));
        for &variant in characters.iter().filter(|&&it| is_variant(it) && !is_own_letter(it)) {
            let folded = |it: char| replacements.get(&it).cloned().unwrap_or_else(|| it.into());
            replacements.insert(variant, variant.nfkc().map(folded).collect());
        }

        let letters = options.letters.iter().map(|it| it.trim().to_lowercase().nfc().collect());
        let mut letters: Vec<String> = letters.collect();
        letters.retain(|letter| !letter.is_empty());
        letters.sort_by_key(|letter| Reverse(letter.len()));
        if options.fold_accents {
            let folded = characters.iter().filter(|&&c| !letters.iter().any(|it| it.contains(c)));
            replacements.extend(folded.filter_map(|&c| Some((c, without_accent(c)?))));
        }
        if options.split_syllables {
            replacements.extend(jamo_of_syllables(&characters));
        }
        replacements.extend(options.fold.iter().cloned());

        let mut fold = Fold::default();
        replacements.iter().for_each(|(&typed, counts_as)| fold.insert(typed, counts_as));
        let has_digits =
            2 * having(|c| c.is_ascii_digit()) > total && 2 * having(char::is_alphabetic) < total;
        let scripts = Vec::new();
        let spelling =
            Self { options, sample, replacements, fold, letters, has_digits, characters, scripts };
        Self { scripts: spelling.usual_scripts(), ..spelling }
    }

    /// The commonest script of the sample, and any other that most of them have, as in Japanese.
    fn usual_scripts(&self) -> Vec<Script> {
        let words = Vec::from_iter(self.sample_words());
        let mut tally = FxHashMap::<Script, usize>::default();
        let scripts =
            words.iter().flat_map(|(word, _)| FxHashSet::from_iter(self.scripts_of(word)));
        scripts.for_each(|script| *tally.entry(script).or_default() += 1);
        let most = tally.values().copied().max();
        tally.retain(|_, count| Some(*count) == most || 2 * *count > words.len());
        tally.into_keys().collect()
    }

    /// The folds that bear on this alphabet. One Greek letter in a French dictionary brings none.
    pub fn replacements(&self, alphabet: &[String]) -> Vec<(char, String)> {
        let used = FxHashSet::from_iter(alphabet.iter().flat_map(|it| it.nfd().chain(it.chars())));
        let is_used = |text: &str| text.chars().all(|it| used.contains(&it));
        let pairs = self.replacements.clone().into_iter();
        pairs.filter(|pair| is_used(&pair.1) || self.options.fold.contains(pair)).collect()
    }

    /// Whether the fold of this character changed anything in the source.
    pub fn has_folded(&self, typed: char) -> bool {
        let is_final = FINAL_FORMS.iter().any(|&(last, _)| last == typed);
        let is_kana = HIRAGANA.contains(&typed) || KATAKANA.contains(&typed);
        self.characters.contains(&typed) || !is_final && !is_kana
    }

    /// In characters.
    pub fn longest_letter(&self) -> usize {
        self.letters.iter().map(|letter| letter.chars().count()).max().unwrap_or(1)
    }

    pub fn non_letters(&self, text: &str) -> Vec<String> {
        self.tiles(&self.fold(text)).filter(|it| !self.is_letter(it)).map(Into::into).collect()
    }

    /// The text as the list will spell it and its length in tiles, if it is all letters.
    pub fn word<'a>(&self, text: &'a str) -> Option<(Cow<'a, str>, usize)> {
        let folded = self.fold(text);
        if folded.len().max(text.len()) > MAX_WORD_BYTES {
            return None;
        }
        let length =
            self.tiles(&folded).try_fold(0, |n, it| self.is_letter(it).then_some(n + 1))?;
        Some((folded, length))
    }

    /// The [`Self::word`] of each text of the sample that has one.
    pub fn sample_words(&self) -> impl Iterator<Item = (Cow<'s, str>, usize)> {
        self.sample.iter().filter_map(|text| self.word(text))
    }

    pub fn fold<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.fold.apply_up_to(text, MAX_WORD_BYTES)
    }

    /// Whether a folded word has a letter of a script that the list does not use.
    pub fn has_other_script(&self, word: &str) -> bool {
        self.scripts_of(word).any(|script| !self.scripts.contains(&script))
    }

    /// The user's own letters fit any script.
    fn scripts_of(&self, word: &str) -> impl Iterator<Item = Script> {
        let is_own = |character: &char| self.letters.iter().any(|it| it.contains(*character));
        word.chars().filter(move |it| !is_own(it)).filter_map(script_of)
    }

    pub fn keys(&self, row: &str) -> Vec<String> {
        self.tiles(&self.fold.apply(row)).map(str::to_owned).collect()
    }

    /// The tiles of folded words, each accented letter after its plain one.
    pub fn alphabet<'a>(&self, words: impl Iterator<Item = &'a str>) -> Vec<String> {
        let tiles: FxHashSet<&str> = words.flat_map(|word| self.tiles(word)).collect();
        let mut tiles: Vec<String> = tiles.into_iter().map(str::to_owned).collect();
        tiles.sort_by_cached_key(|tile| (tile.nfd().collect::<String>(), tile.clone()));
        tiles
    }

    /// A tile is one of the user's letters, or else what a reader sees as one character.
    fn tiles<'a>(&self, mut rest: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::from_fn(move || {
            let own = self.letters.iter().find(|letter| rest.starts_with(letter.as_str()));
            let is_ascii = rest.bytes().take(2).all(|byte| byte.is_ascii());
            let first = match self.options.split_syllables || is_ascii {
                true => rest.chars().next()?.len_utf8(),
                false => rest.graphemes(true).next()?.len(),
            };
            let width = first.max(own.map_or(0, String::len));
            let (tile, after) = rest.split_at(width);
            rest = after;
            Some(tile)
        })
    }

    fn is_letter(&self, tile: &str) -> bool {
        let fits = |c: char| {
            c.is_alphabetic() || is_combining_mark(c) || self.has_digits && c.is_ascii_digit()
        };
        tile.chars().all(fits) || self.letters.iter().any(|letter| letter == tile)
    }
}

/// What is left of an accented letter, or of an accent that stands alone. The marks of Indian
/// scripts and of kana are no accents.
pub(super) fn without_accent(letter: char) -> Option<String> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    letter.nfd().any(|c| is_accent(&c)).then(|| letter.nfd().filter(|c| !is_accent(c)).collect())
}

/// None for marks and signs that many scripts share. Digits count as a script of their own.
fn script_of(character: char) -> Option<Script> {
    match character {
        'a'..='z' => Some(Script::Latin),
        '0'..='9' => Some(Script::Common),
        _ => {
            Some(character.script()).filter(|it| !matches!(it, Script::Common | Script::Inherited))
        }
    }
}

/// Each kana of the rarer kind in these words, with its twin of the commoner kind.
fn kana_folds(words: &[&str]) -> impl Iterator<Item = (char, char)> + use<> {
    let having = |kind: RangeInclusive<char>| {
        words.iter().filter(|word| word.nfkc().any(|it| kind.contains(&it))).count()
    };
    let is_katakana = having(KATAKANA) > having(HIRAGANA);
    if is_katakana { HIRAGANA.zip(KATAKANA) } else { KATAKANA.zip(HIRAGANA) }
}

/// A ligature such as ﬁ, or a full-width or half-width letter or digit.
fn is_variant(character: char) -> bool {
    matches!(character, '\u{fb00}'..='\u{fb06}' | '\u{ff10}'..='\u{ff9f}')
        && character.is_alphanumeric()
}

pub(super) fn is_hangul_syllable(character: char) -> bool {
    SYLLABLES.contains(&character)
}

/// The jamo of each syllable among `characters`. Loose jamo, as in affixes, can make any syllable.
fn jamo_of_syllables(characters: &FxHashSet<char>) -> impl Iterator<Item = (char, String)> {
    let has_loose = jamo().any(|(joining, _)| characters.contains(&joining));
    let used = SYLLABLES.filter(move |syllable| has_loose || characters.contains(syllable));
    let alone = |joining| jamo().find(|it| it.0 == joining).map(|it| it.1);
    used.map(move |syllable| (syllable, syllable.nfd().filter_map(alone).collect()))
}
