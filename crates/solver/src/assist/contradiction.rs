//! Finds colours that no answer at all could have given, and says which.

use polydle_core::game::{Color, Colors, revealed};
use polydle_core::text::ordinal;
use polydle_core::words::{Tile, Word, WordList};

/// Something that one row says about the answer.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    AtLeast(Tile, usize),
    AtMost(Tile, usize),
    Is(Tile, usize),
    IsNot(Tile, usize),
}

/// A claim, after the turn that first made it.
type Said = (usize, Claim);

impl Claim {
    fn contradicts(self, other: Self) -> bool {
        match (self, other) {
            (Self::AtLeast(a, least), Self::AtMost(b, most)) => a == b && least > most,
            (Self::Is(a, here), Self::Is(b, there)) => here == there && a != b,
            (Self::Is(a, here), Self::IsNot(b, there)) => here == there && a == b,
            _ => false,
        }
    }

    fn in_words(self, list: &WordList) -> String {
        let letter = |tile| list.alphabet().capital(tile);
        match self {
            Self::AtLeast(tile, 1) => format!("the answer has {}", letter(tile)),
            Self::AtLeast(tile, least) => format!("the answer has {least} {}s", letter(tile)),
            Self::AtMost(tile, 0) => format!("the answer has no {}", letter(tile)),
            Self::AtMost(tile, 1) => format!("the answer has only one {}", letter(tile)),
            Self::AtMost(tile, most) => format!("the answer has only {most} {}s", letter(tile)),
            Self::Is(tile, at) => format!("the {} tile is {}", ordinal(at + 1), letter(tile)),
            Self::IsNot(it, at) => format!("the {} tile is not {}", ordinal(at + 1), letter(it)),
        }
    }
}

/// `typed` as the game shows it: pegs may be typed in any order.
pub(super) fn as_told(list: &WordList, typed: Colors) -> Colors {
    let table = list.feedback().table().filter(|_| typed.length() == list.length());
    table.and_then(|table| table.as_told(typed)).unwrap_or(typed)
}

/// What is contradictory in one board's rows, if anything, as part of a sentence.
pub(super) fn find(list: &WordList, rows: &[(Word, Colors)]) -> Option<String> {
    let name = |turn: usize| {
        format!("guess {} ({} {})", turn + 1, list.capitals(rows[turn].0), rows[turn].1)
    };
    if let Some(table) = list.feedback().table() {
        let turn = rows.iter().position(|row| table.as_told(row.1).is_none())?;
        return Some(format!("{} has marks that this game never gives", name(turn)));
    }
    let mut claims: Vec<Said> = Vec::new();
    for (turn, &(word, colors)) in rows.iter().enumerate() {
        if let Some(tile) = gray_before_yellow(list.tiles(word), colors) {
            let letter = list.alphabet().capital(tile);
            return Some(format!("{} has a gray {letter} before a yellow one", name(turn)));
        }
        for claim in claims_of(list.tiles(word), colors) {
            let clashes =
                |(_, earlier): &&Said| claim.contradicts(*earlier) || earlier.contradicts(claim);
            if let Some(&(first, earlier)) = claims.iter().find(clashes) {
                let (said, says) = (earlier.in_words(list), claim.in_words(list));
                let (first, turn) = (name(first), name(turn));
                return Some(format!("{first} says {said}, but {turn} says {says}"));
            }
            if !claims.iter().any(|(_, known)| *known == claim) {
                claims.push((turn, claim));
            }
        }
    }
    let crowded = || {
        Some((without_room(&claims, list.length())?, "the other colours leave no place for that"))
    };
    let greens = too_many_greens(&claims).map(|found| (found, "more than that are green"));
    let ((turn, claim), objection) = greens.or_else(crowded)?;
    Some(format!("{} says {}, but {objection}", name(turn), claim.in_words(list)))
}

/// Yellows are handed out from the left, so this cannot happen.
fn gray_before_yellow(tiles: &[Tile], colors: Colors) -> Option<Tile> {
    let was_gray = |place: usize| {
        (0..place).any(|it| tiles[it] == tiles[place] && colors.get(it) == Color::Gray)
    };
    (0..tiles.len())
        .find(|&place| colors.get(place) == Color::Yellow && was_gray(place))
        .map(|place| tiles[place])
}

/// Counts come first, since "has no E" is plainer than "the 5th tile is not E".
fn claims_of(tiles: &[Tile], colors: Colors) -> Vec<Claim> {
    let row = || tiles.iter().copied().zip(colors.iter());
    let counts = row().map(|(tile, color)| {
        let found = revealed(tiles, colors, tile);
        if color == Color::Gray { Claim::AtMost(tile, found) } else { Claim::AtLeast(tile, found) }
    });
    let places = row().enumerate().map(|(place, (tile, color))| match color {
        Color::Green => Claim::Is(tile, place),
        _ => Claim::IsNot(tile, place),
    });
    counts.chain(places).collect()
}

fn too_many_greens(claims: &[Said]) -> Option<Said> {
    let greens =
        |tile| claims.iter().filter(|it| matches!(it.1, Claim::Is(t, _) if t == tile)).count();
    claims.iter().copied().find(|it| matches!(it.1, Claim::AtMost(tile, n) if greens(tile) > n))
}

/// A claim to letters that cannot be placed, however the others are.
fn without_room(claims: &[Said], length: usize) -> Option<Said> {
    let mut taken = vec![None; length];
    for &(_, claim) in claims {
        if let Claim::Is(tile, place) = claim {
            taken[place] = Some(tile);
        }
    }
    claims.iter().copied().find(|&(_, claim)| {
        let Claim::AtLeast(tile, least) = claim else { return false };
        let placed = taken.iter().filter(|&&it| it == Some(tile)).count();
        !(placed..least).all(|_| assign(tile, claims, &mut taken, &mut vec![false; length]))
    })
}

/// Finds `tile` a place among those `taken`, if need be by moving other letters that are not green.
fn assign(tile: Tile, claims: &[Said], taken: &mut [Option<Tile>], tried: &mut [bool]) -> bool {
    for place in 0..taken.len() {
        let is_barred = claims.iter().any(|&(_, claim)| {
            claim == Claim::IsNot(tile, place) || matches!(claim, Claim::Is(_, it) if it == place)
        });
        if is_barred || std::mem::replace(&mut tried[place], true) {
            continue;
        }
        if taken[place].is_none_or(|other| assign(other, claims, taken, tried)) {
            taken[place] = Some(tile);
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use polydle_core::text::Source;

    #[test]
    fn each_kind_of_contradiction_is_named() {
        let list = crate::testing::english();
        for (rows, expected) in [
            (
                "slate ..G.. crony ..G..",
                "says the 3rd tile is A, but guess 2 (CRONY ..G..) says the 3rd tile is O",
            ),
            (
                "slate ..Y.. crane ..G..",
                "says the 3rd tile is not A, but guess 2 (CRANE ..G..) says the 3rd tile is A",
            ),
            (
                "slate ..... ocean ..Y..",
                "says the answer has no E, but guess 2 (OCEAN ..Y..) says the answer has E",
            ),
            (
                "speed ..Y.. level .Y.Y.",
                "only one E, but guess 2 (LEVEL .Y.Y.) says the answer has 2 Es",
            ),
            ("speed ...Y.", "guess 1 (SPEED ...Y.) has a gray E before a yellow one"),
            ("speed ..G.. crane ....G", "only one E, but more than that are green"),
            ("slate GGGGY", "says the answer has E, but the other colours leave no place for that"),
        ] {
            let parts: Vec<&str> = rows.split(' ').collect();
            let row = |pair: &[&str]| (list.find(pair[0]).unwrap(), pair[1].parse().unwrap());
            let found = find(&list, &parts.chunks(2).map(row).collect::<Vec<_>>()).unwrap();
            assert!(found.ends_with(expected), "{found}");
        }
    }

    /// The guesses use only a, b and c, so an answer can always fall back on d.
    #[test]
    fn rows_contradict_exactly_when_no_string_of_letters_fits_them() {
        let spell =
            |n: usize| [n / 16, n / 4 % 4, n % 4].map(|it| ["a", "b", "c", "d"][it]).concat();
        let words: Vec<String> = (0..64).map(spell).collect();
        let toml = format!("name = 'all'\nanswers = '{}'", words.join(" "));
        let list = WordList::from_toml(&Source::new("all", toml)).unwrap();
        let guesses =
            ["aab", "aba", "abc", "bbb", "bca", "caa"].map(|text| list.find(text).unwrap());
        let rows: Vec<_> = guesses
            .iter()
            .flat_map(|&guess| (0..27).map(move |code| (guess, Colors::from_code(code, 3))))
            .collect();
        for pair in rows.iter().flat_map(|&first| rows.iter().map(move |&second| [first, second])) {
            let fits = |answer| {
                pair.iter().all(|&(guess, colors)| {
                    Colors::of(list.tiles(guess), list.tiles(answer)) == colors
                })
            };
            assert_eq!(find(&list, &pair).is_none(), list.accepted().any(fits), "{pair:?}");
        }
    }
}
