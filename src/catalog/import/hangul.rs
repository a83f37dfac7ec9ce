//! Korean syllables as their jamo, in the forms that a keyboard shows and that NFC leaves apart.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

const SYLLABLES: RangeInclusive<char> = '가'..='힣';
/// The jamo that join into syllables, by the first of each run, with the forms that stand alone.
const JAMO: [(char, &str); 3] = [
    ('\u{1100}', "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"),
    ('\u{1161}', "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"),
    ('\u{11a8}', "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"),
];

pub(super) fn is_syllable(character: char) -> bool {
    SYLLABLES.contains(&character)
}

/// The jamo of each syllable among `characters`. Loose jamo, as in affixes, can make any syllable.
pub(super) fn spellings(characters: &FxHashSet<char>) -> impl Iterator<Item = (char, String)> {
    let has_loose = characters.iter().any(|&it| alone(it).is_some());
    let used = SYLLABLES.filter(move |syllable| has_loose || characters.contains(syllable));
    used.map(|syllable| (syllable, std::iter::once(syllable).nfd().filter_map(alone).collect()))
}

fn alone(jamo: char) -> Option<char> {
    JAMO.iter()
        .find_map(|&(first, forms)| forms.chars().nth((jamo as usize).checked_sub(first as usize)?))
}
