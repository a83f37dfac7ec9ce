//! Korean syllables as their jamo, in the forms that a keyboard shows and that NFC leaves apart.

use std::ops::RangeInclusive;

pub const SYLLABLES: RangeInclusive<char> = '가'..='힣';
/// The jamo that join into syllables, by the first of each run, with the forms that stand alone.
const JAMO: [(char, &str); 3] = [
    ('\u{1100}', "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ"),
    ('\u{1161}', "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"),
    ('\u{11a8}', "ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"),
];
/// Each compound jamo, followed by the two that it is made of.
const COMPOUNDS: &str = "ㄲㄱㄱ ㄸㄷㄷ ㅃㅂㅂ ㅆㅅㅅ ㅉㅈㅈ ㄳㄱㅅ ㄵㄴㅈ ㄶㄴㅎ ㄺㄹㄱ ㄻㄹㅁ ㄼㄹㅂ ㄽㄹㅅ ㄾㄹㅌ ㄿㄹㅍ ㅀㄹㅎ ㅄㅂㅅ \
                         ㅘㅗㅏ ㅙㅗㅐ ㅚㅗㅣ ㅝㅜㅓ ㅞㅜㅔ ㅟㅜㅣ ㅢㅡㅣ";

/// Each jamo that NFD gives, with its form that stands alone.
pub fn jamo() -> impl Iterator<Item = (char, char)> + Clone {
    JAMO.into_iter().flat_map(|(first, forms)| (first..).zip(forms.chars()))
}

/// How `tiles` spell each jamo, if they are jamo and not syllables. A compound that is no tile is
/// spelled by its parts.
pub(super) fn spellings(tiles: &[String]) -> Vec<(char, String)> {
    let is_tile = |form: char| tiles.iter().any(|tile| tile.chars().eq([form]));
    let has_syllables = tiles.iter().any(|tile| tile.contains(|it| SYLLABLES.contains(&it)));
    if has_syllables || !jamo().any(|(_, form)| is_tile(form)) {
        return Vec::new();
    }
    let spell = |form: char| {
        let parts = COMPOUNDS.split(' ').find_map(|compound| compound.strip_prefix(form));
        parts.filter(|_| !is_tile(form)).map_or(form.to_string(), str::to_owned)
    };
    jamo().flat_map(|(joining, form)| [joining, form].map(|typed| (typed, spell(form)))).collect()
}
