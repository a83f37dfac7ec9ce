//! The tiles that a list's words are made of.

use std::borrow::Cow;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::{Fold, MAX_LENGTH, MAX_TILES};

/// A tile, as its place in an [`Alphabet`].
pub type Tile = u8;

/// The tiles of one word.
pub type Tiles = SmallVec<[Tile; MAX_LENGTH]>;

/// No alphabet is large enough to use this number.
pub const NO_TILE: Tile = Tile::MAX;

/// A list's tiles, and the way from typed text to them.
#[derive(Debug, Clone)]
pub struct Alphabet {
    texts: Vec<String>,
    capitals: Vec<String>,
    fold: Fold,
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
        Some(Alphabet { texts, capitals, fold, starting_with, plain, jamo })
    }

    /// How many tiles there are.
    #[expect(clippy::len_without_is_empty, reason = "an alphabet is never empty")]
    pub fn len(&self) -> usize {
        self.texts.len()
    }

    /// Every tile, in the alphabet's order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + Clone + use<> {
        (0..=Tile::MAX).take(self.len())
    }

    /// The tile that has this text.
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
        let folded = self.fold.apply(typed);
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

    /// Each character that counts as other text, with that text.
    pub(crate) fn replacements(&self) -> impl Iterator<Item = (char, &str)> {
        self.fold.replacements()
    }

    /// As [`Fold::apply_up_to`].
    pub(super) fn fold_up_to<'a>(&self, typed: &'a str, most: usize) -> Cow<'a, str> {
        self.fold.apply_up_to(typed, most)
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
}
