//! Works out a language's letters from its words.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::Script;
use unicode_segmentation::UnicodeSegmentation;

use super::{ImportOptions, hangul, scripts};
use polydle_core::words::Fold;

/// A longer entry is no word, and is not folded to its end.
const MAX_WORD_BYTES: usize = 1024;

/// Greek and Hebrew letters that take another shape at the end of a word.
const FINAL_FORMS: [(char, char); 6] =
    [('ς', 'σ'), ('ך', 'כ'), ('ם', 'מ'), ('ן', 'נ'), ('ף', 'פ'), ('ץ', 'צ')];

/// In Turkish and its relatives, the dot makes a different letter in both cases.
const TURKISH_CAPITALS: [(char, char); 2] = [('I', 'ı'), ('İ', 'i')];

/// How the text of a source becomes tiles.
pub(super) struct Spelling {
    replacements: BTreeMap<char, String>,
    fold: Fold,
    /// The user's own letters, longest first.
    letters: Vec<String>,
    /// Whether the "words" are numbers, as in a list of primes.
    takes_digits: bool,
    splits_syllables: bool,
    /// Those of the source, in small letters, that are not ASCII.
    characters: FxHashSet<char>,
    scripts: Vec<Script>,
}

impl Spelling {
    /// `sample` has some of the answers, and `affixes` may add letters to those of `texts`.
    pub fn of<'a>(
        texts: impl Iterator<Item = &'a str> + Clone,
        sample: &[&str],
        affixes: impl Iterator<Item = &'a str>,
        options: &ImportOptions,
    ) -> Self {
        let total = texts.clone().count();
        let having =
            |sign: fn(char) -> bool| texts.clone().filter(|text| text.contains(sign)).count();
        let foreign = texts.clone().chain(affixes).filter(|text| !text.is_ascii());
        let characters: FxHashSet<char> =
            foreign.flat_map(|text| text.nfc()).flat_map(char::to_lowercase).collect();

        let mut replacements = BTreeMap::new();
        let mut replace = |(typed, counts_as): (char, char)| {
            replacements.insert(typed, counts_as.to_string());
        };
        // One borrowed name does not make a list Turkish.
        if 100 * having(|c| "ıİ".contains(c)) > total {
            TURKISH_CAPITALS.into_iter().for_each(&mut replace);
        }
        let is_used =
            |forms: &(char, char)| characters.contains(&forms.0) || characters.contains(&forms.1);
        let is_own_letter = |forms: &(char, char)| options.letters.contains(&forms.0.to_string());
        FINAL_FORMS
            .into_iter()
            .filter(|it| is_used(it) && !is_own_letter(it))
            .for_each(&mut replace);
        scripts::kana_folds(sample).filter(|it| !is_own_letter(it)).for_each(&mut replace);
        for &variant in characters.iter().filter(|&&it| !is_own_letter(&(it, it))) {
            let Some(usual) = scripts::usual_form(variant) else { continue };
            let folded = |it: char| replacements.get(&it).cloned().unwrap_or_else(|| it.into());
            replacements.insert(variant, usual.chars().map(folded).collect());
        }

        let mut letters: Vec<String> = options
            .letters
            .iter()
            .map(|letter| letter.trim().to_lowercase().nfc().collect())
            .collect();
        letters.retain(|letter| !letter.is_empty());
        letters.sort_by_key(|letter| Reverse(letter.len()));
        if options.fold_accents {
            let folded =
                characters.iter().filter(|c| !letters.iter().any(|letter| letter.contains(**c)));
            replacements.extend(folded.filter_map(|&c| Some((c, without_accent(c)?))));
        }
        if options.split_syllables {
            replacements.extend(hangul::spellings(&characters));
        }
        replacements.extend(options.fold.iter().cloned());

        let mut fold = Fold::default();
        replacements.iter().for_each(|(&typed, counts_as)| fold.insert(typed, counts_as));
        let takes_digits =
            2 * having(|c| c.is_ascii_digit()) > total && 2 * having(char::is_alphabetic) < total;
        let mut spelling = Self {
            replacements,
            fold,
            letters,
            takes_digits,
            splits_syllables: options.split_syllables,
            characters,
            scripts: Vec::new(),
        };
        let words: Vec<_> = sample.iter().filter_map(|text| spelling.word(text)).collect();
        spelling.scripts = scripts::usual(words.iter().map(|(word, _)| spelling.scripts_of(word)));
        spelling
    }

    /// The folds that bear on this alphabet. One Greek letter in a French dictionary brings none.
    pub fn replacements(
        &self,
        alphabet: &[String],
        options: &ImportOptions,
    ) -> Vec<(char, String)> {
        let used: FxHashSet<char> =
            alphabet.iter().flat_map(|tile| tile.nfd().chain(tile.chars())).collect();
        let is_needed = |pair: &(char, String)| {
            pair.1.chars().all(|it| used.contains(&it)) || options.fold.contains(pair)
        };
        self.replacements.clone().into_iter().filter(is_needed).collect()
    }

    /// Whether the fold of this character changed anything in the source.
    pub fn has_folded(&self, typed: char) -> bool {
        let is_final = FINAL_FORMS.iter().any(|&(last, _)| last == typed);
        self.characters.contains(&typed) || !is_final && !scripts::is_kana(typed)
    }

    /// In characters.
    pub fn longest_letter(&self) -> usize {
        self.letters.iter().map(|letter| letter.chars().count()).max().unwrap_or(1)
    }

    /// The tiles of a text that are no letters.
    pub fn non_letters(&self, text: &str) -> Vec<String> {
        self.tiles(&self.fold(text))
            .filter(|tile| !self.is_letter(tile))
            .map(str::to_owned)
            .collect()
    }

    /// The text as the list will spell it and its length in tiles, if it is all letters.
    pub fn word<'a>(&self, text: &'a str) -> Option<(Cow<'a, str>, usize)> {
        let folded = self.fold(text);
        if folded.len().max(text.len()) > MAX_WORD_BYTES {
            return None;
        }
        let length = self
            .tiles(&folded)
            .try_fold(0, |length, tile| self.is_letter(tile).then_some(length + 1))?;
        Some((folded, length))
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
        word.chars().filter(move |it| !is_own(it)).filter_map(scripts::of)
    }

    /// The keys of a row of a keyboard.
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
            let first = match self.splits_syllables || is_ascii {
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
            c.is_alphabetic() || is_combining_mark(c) || self.takes_digits && c.is_ascii_digit()
        };
        tile.chars().all(fits) || self.letters.iter().any(|letter| letter == tile)
    }
}

/// What is left of an accented letter, or of an accent that stands alone. The marks of Indian
/// scripts and of kana are no accents.
pub(super) fn without_accent(letter: char) -> Option<String> {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c);
    let parts = || std::iter::once(letter).nfd();
    parts().any(|c| is_accent(&c)).then(|| parts().filter(|c| !is_accent(c)).collect())
}
