//! Writing systems: which ones a list uses, and letters that Unicode has twice.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

const HIRAGANA: RangeInclusive<char> = 'ぁ'..='ゖ';
const KATAKANA: RangeInclusive<char> = 'ァ'..='ヶ';

/// None for marks and signs that many scripts share. Digits count as a script of their own.
pub(super) fn of(character: char) -> Option<Script> {
    match character {
        'a'..='z' => Some(Script::Latin),
        '0'..='9' => Some(Script::Common),
        _ => {
            Some(character.script()).filter(|it| !matches!(it, Script::Common | Script::Inherited))
        }
    }
}

/// The commonest script of these words, and any other that most of them have, as in Japanese.
pub(super) fn usual<W: Iterator<Item = Script>>(words: impl Iterator<Item = W>) -> Vec<Script> {
    let (mut tally, mut total) = (FxHashMap::<Script, usize>::default(), 0);
    for word in words {
        FxHashSet::from_iter(word).into_iter().for_each(|it| *tally.entry(it).or_default() += 1);
        total += 1;
    }
    let most = tally.values().copied().max();
    tally.retain(|_, count| Some(*count) == most || 2 * *count > total);
    tally.into_keys().collect()
}

/// Each kana of the rarer kind in these words, with its twin of the commoner kind.
pub(super) fn kana_folds(words: &[&str]) -> impl Iterator<Item = (char, char)> + use<> {
    let having = |kind: RangeInclusive<char>| {
        words.iter().filter(|word| word.nfkc().any(|it| kind.contains(&it))).count()
    };
    let is_katakana = having(KATAKANA) > having(HIRAGANA);
    if is_katakana { HIRAGANA.zip(KATAKANA) } else { KATAKANA.zip(HIRAGANA) }
}

pub(super) fn is_kana(character: char) -> bool {
    HIRAGANA.contains(&character) || KATAKANA.contains(&character)
}

/// The usual spelling of a ligature such as ﬁ, or of a full-width or half-width letter or digit.
pub(super) fn usual_form(character: char) -> Option<String> {
    let is_variant = matches!(character, '\u{fb00}'..='\u{fb06}' | '\u{ff10}'..='\u{ff9f}');
    (is_variant && character.is_alphanumeric()).then(|| [character].into_iter().nfkc().collect())
}
