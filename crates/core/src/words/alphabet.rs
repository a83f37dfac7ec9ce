//! The tiles that a list's words are made of, and how typed text becomes a word's one spelling.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::{MAX_LENGTH, MAX_TILES, MAX_WORD_BYTES};

/// A tile, as its place in an [`Alphabet`].
pub type Tile = u8;

pub type Tiles = SmallVec<[Tile; MAX_LENGTH]>;

/// No alphabet is large enough to use this number.
pub const NO_TILE: Tile = Tile::MAX;

/// A list's tiles, and the way from typed text to them.
#[derive(Debug, Clone)]
pub struct Alphabet {
    texts: Vec<String>,
    capitals: Vec<String>,
    pub(crate) folding: Fold,
    /// The tiles that start with each character, longest first.
    starting_with: FxHashMap<char, Vec<Tile>>,
    /// A short cut for ASCII characters that are a tile and start no other.
    plain: [Tile; 128],
    jamo: Vec<(char, String)>,
}

impl Alphabet {
    /// An alphabet of `texts`, which are distinct, folded and not empty. None if they are too many.
    pub fn new(texts: Vec<String>, fold: Fold) -> Option<Alphabet> {
        if texts.len() > MAX_TILES {
            return None;
        }
        let mut starting_with = FxHashMap::<char, Vec<Tile>>::default();
        for (text, tile) in texts.iter().zip(0..=Tile::MAX) {
            starting_with.entry(text.chars().next()?).or_default().push(tile);
        }
        let mut plain = [NO_TILE; 128];
        for (&first, tiles) in &mut starting_with {
            tiles.sort_by_key(|&tile| Reverse(texts[usize::from(tile)].len()));
            if texts[usize::from(tiles[0])].len() == 1 {
                plain[first as usize] = tiles[0];
            }
        }
        let capitals =
            texts.iter().map(|text| text.chars().map(|c| fold.capital(c)).collect()).collect();
        let jamo = super::hangul::spellings(&texts);
        Some(Alphabet { texts, capitals, folding: fold, starting_with, plain, jamo })
    }

    #[expect(clippy::len_without_is_empty, reason = "an alphabet is never empty")]
    pub fn len(&self) -> usize {
        self.texts.len()
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone + use<> {
        (0..=Tile::MAX).take(self.len())
    }

    pub fn find(&self, text: &str) -> Option<Tile> {
        self.tiles().find(|&tile| self.text(tile) == text)
    }

    /// A tile's text, as in a replay.
    pub fn text(&self, tile: Tile) -> &str {
        &self.texts[usize::from(tile)]
    }

    /// A tile's text, as on a board.
    pub fn capital(&self, tile: Tile) -> &str {
        &self.capitals[usize::from(tile)]
    }

    /// Typed text in the list's own spelling.
    pub fn fold<'a>(&self, typed: &'a str) -> Cow<'a, str> {
        let folded = self.folding.apply(typed);
        if self.jamo.is_empty() {
            return folded;
        }
        let spell = |typed: char| {
            let spelling = self.jamo.iter().find(|it| it.0 == typed);
            spelling.map_or(typed.to_string(), |it| it.1.clone())
        };
        folded.nfd().map(spell).collect::<String>().nfc().collect()
    }

    /// For an alphabet of Korean jamo, the tiles that each character of NFD text stands for. An
    /// input method gives whole syllables.
    pub fn jamo(&self) -> &[(char, String)] {
        &self.jamo
    }

    /// Cuts folded text by longest match: each piece is a tile, or a character that is in none.
    pub fn pieces<'a>(&'a self, folded: &'a str) -> impl Iterator<Item = Result<Tile, char>> + 'a {
        let mut rest = folded;
        std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            let (piece, width) = match self.plain.get(first as usize) {
                Some(&tile) if tile != NO_TILE => (Ok(tile), 1),
                _ => match self.longest_tile(first, rest) {
                    Some(tile) => (Ok(tile), self.text(tile).len()),
                    None => (Err(first), first.len_utf8()),
                },
            };
            rest = &rest[width..];
            Some(piece)
        })
    }

    fn longest_tile(&self, first: char, text: &str) -> Option<Tile> {
        let tiles = self.starting_with.get(&first)?;
        tiles.iter().copied().find(|&tile| text.starts_with(self.text(tile)))
    }

    /// The tiles of folded text, or its first character that is in no tile.
    pub fn cut(&self, folded: &str) -> Result<Tiles, char> {
        self.pieces(folded).collect()
    }
}

/// Normalising shrinks no text to less than its size over this.
const MAX_SHRINKAGE: usize = 4;

/// What each character counts as, beyond letter case: in Spanish, "á" is "a".
#[derive(Debug, Clone, Default)]
pub struct Fold {
    pub(crate) replacements: BTreeMap<char, String>,
    touches_ascii: bool,
    /// For each letter, the first capital that counts as it.
    capitals: BTreeMap<char, char>,
}

impl Fold {
    pub fn insert(&mut self, typed: char, counts_as: &str) {
        self.touches_ascii |= typed.is_ascii();
        self.replacements.insert(typed, counts_as.to_owned());
        let mut letters = counts_as.nfc();
        if let (true, Some(letter), None) = (typed.is_uppercase(), letters.next(), letters.next()) {
            let first = self.capitals.entry(letter).or_insert(typed);
            *first = typed.min(*first);
        }
    }

    /// Trims, normalises, lower-cases and folds `text`. What is too long for a word may be cut.
    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.apply_up_to(text, MAX_WORD_BYTES)
    }

    /// A result of more than `most` bytes may be cut, though never to `most` or fewer. One
    /// character can count as any number, so this is what keeps a short text from swelling.
    pub fn apply_up_to<'a>(&self, text: &'a str, most: usize) -> Cow<'a, str> {
        let text = text.trim();
        if text.is_ascii() && !self.touches_ascii {
            let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
            return if has_capitals { text.to_ascii_lowercase().into() } else { text.into() };
        }
        let (mut folded, room) = (String::with_capacity(text.len()), MAX_SHRINKAGE * (most + 1));
        let replacement = |character| {
            self.replacements.get(&character).map(|text| &text[..text.ceil_char_boundary(room)])
        };
        for character in text.nfc() {
            if folded.len() >= room {
                break;
            }
            if let Some(replacement) = replacement(character) {
                folded.push_str(replacement);
                continue;
            }
            for lower in character.to_lowercase() {
                folded.push_str(replacement(lower).unwrap_or(lower.encode_utf8(&mut [0; 4])));
            }
        }
        if is_nfc(&folded) { folded.into() } else { folded.nfc().collect() }
    }

    /// The capital that reads back as `letter`: Turkish "i" has "İ", and "ß" has none but itself.
    fn capital(&self, letter: char) -> char {
        let reads_back = |capital: &char| {
            self.apply_up_to(&capital.to_string(), letter.len_utf8()).chars().eq([letter])
        };
        let mut usual = letter.to_uppercase();
        let usual = usual.next().filter(|_| usual.next().is_none());
        // Georgian has capitals in Unicode, but only for headings, and few fonts carry them.
        let is_georgian = ('\u{10d0}'..='\u{10ff}').contains(&letter);
        if is_georgian || usual.is_none_or(|usual| usual == letter) {
            return letter;
        }
        let folded = self.capitals.get(&letter).copied();
        usual.into_iter().chain(folded).find(reads_back).unwrap_or(letter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn syllables_are_cut_into_the_jamo_that_the_alphabet_has() {
        let of =
            |tiles: &str| Alphabet::new(tiles.chars().map(String::from).collect(), Fold::default());
        assert_eq!(of("ㅅㅏㄹㅁ").unwrap().fold("사람"), "ㅅㅏㄹㅏㅁ");
        assert_eq!(of("ㄷㅏㄹㄱㅗ").unwrap().fold("닭과ㄺ"), "ㄷㅏㄹㄱㄱㅗㅏㄹㄱ");
        assert_eq!(of("ㄷㅏㄺ").unwrap().fold("닭"), "ㄷㅏㄺ");
        assert_eq!(of("사람ㅋ").unwrap().fold("사람"), "사람");
    }

    #[test]
    fn the_longest_tile_wins() {
        let texts = ["c", "ch", "h", "o", "ñ"].map(String::from).to_vec();
        let alphabet = Alphabet::new(texts, Fold::default()).unwrap();
        assert_eq!(alphabet.cut("cochhñ").unwrap().as_slice(), [0, 3, 1, 2, 4]);
        assert_eq!(alphabet.cut("cox"), Err('x'));
        assert_eq!(alphabet.capital(1), "CH");
    }

    fn fold(pairs: &[(char, &str)]) -> Fold {
        let mut fold = Fold::default();
        pairs.iter().for_each(|&(typed, counts_as)| fold.insert(typed, counts_as));
        fold
    }

    #[test]
    fn case_accents_and_combining_marks_fold() {
        let spanish = fold(&[('á', "a")]);
        assert_eq!(spanish.apply(" MAMA\u{301} "), "mama");
        assert_eq!(spanish.apply("Nin\u{303}o"), "niño");
        assert_eq!(fold(&[('ς', "σ")]).apply("ΛΟΓΟΣ λογος"), "λογοσ λογοσ");
    }

    #[test]
    fn a_cut_result_is_still_over_its_bound() {
        for unit in ["b", "\u{1112}\u{1161}\u{11a8}", "\u{212a}"] {
            let fold = fold(&[('a', &unit.repeat(100_000))]);
            assert!((31..400).contains(&fold.apply_up_to(&"a".repeat(100_000), 30).len()));
        }
    }

    #[test]
    fn capitals_read_back() {
        let turkish = fold(&[('I', "ı"), ('İ', "i")]);
        assert_eq!(turkish.apply("Iİ"), "ıi");
        assert_eq!(['i', 'ı'].map(|letter| turkish.capital(letter)), ['İ', 'I']);
        assert_eq!(['i', 'ß', '7'].map(|letter| fold(&[]).capital(letter)), ['I', 'ß', '7']);
    }
}
