//! Korean syllables, which an import can split into their jamo.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use polydle_core::words::hangul::{SYLLABLES, jamo};

pub(super) fn is_syllable(character: char) -> bool {
    SYLLABLES.contains(&character)
}

/// The jamo of each syllable among `characters`. Loose jamo, as in affixes, can make any syllable.
pub(super) fn spellings(characters: &FxHashSet<char>) -> impl Iterator<Item = (char, String)> {
    let has_loose = jamo().any(|(joining, _)| characters.contains(&joining));
    let used = SYLLABLES.filter(move |syllable| has_loose || characters.contains(syllable));
    let alone = |joining| jamo().find(|it| it.0 == joining).map(|it| it.1);
    used.map(move |syllable| {
        (syllable, std::iter::once(syllable).nfd().filter_map(alone).collect())
    })
}
