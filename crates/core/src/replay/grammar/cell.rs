//! One board's colours, in every spelling that chat programs give them.

use crate::game::{Color, Colors};
use crate::text::excerpt;
use crate::words::MAX_LENGTH;

/// Reads one cell: colours such as `.GGY.`, `bggyb` or `⬛🟩🟩🟨⬛`, or `None` for the dash of a
/// board that was already solved.
pub fn parse_cell(text: &str) -> Result<Option<Colors>, String> {
    if let "-" | "–" | "—" = text {
        return Ok(None);
    }
    let advice = "write G for green, Y for yellow and . for gray";
    let unreadable = || format!("\"{}\" is not a board's colours: {advice}", excerpt(text));
    let too_long =
        || format!("a word has at most {MAX_LENGTH} tiles, and these colours are over that limit");
    Colors::from_tiles(tiles(text).ok_or_else(unreadable)?).map(Some).ok_or_else(too_long)
}

/// The cell that `line` starts with and its length, if it is spelt in the canonical way.
///
/// Most of a replay is such cells, so this short cut decides how fast a file is verified.
#[inline]
pub(super) fn canonical_cell(line: &[u8]) -> Option<(Option<Colors>, usize)> {
    const YELLOW: u32 = 1 << MAX_LENGTH;
    const OTHER: u32 = u32::MAX;
    // A table, because a branch on each tile's colour would often be mispredicted.
    const MASKS: [u32; 256] = {
        let mut masks = [OTHER; 256];
        (masks[b'.' as usize], masks[b'G' as usize], masks[b'Y' as usize]) = (0, 1, YELLOW);
        masks
    };
    if let [b'-'] | [b'-', b' ', ..] = line {
        return Some((None, 1));
    }
    let (mut masks, mut length) = (0, 0);
    for mask in line.iter().take(MAX_LENGTH).map(|&byte| MASKS[usize::from(byte)]) {
        if mask == OTHER {
            break;
        }
        masks |= mask << length;
        length += 1;
    }
    let colors = Colors::from_masks(masks as u16, (masks / YELLOW) as u16, length);
    (length > 0 && matches!(line.get(length), None | Some(b' '))).then_some((Some(colors), length))
}

/// The colours of a text that has nothing else.
fn tiles(mut text: &str) -> Option<Vec<Color>> {
    let mut tiles = Vec::new();
    loop {
        let first = text.chars().next()?;
        text = &text[first.len_utf8()..];
        match first {
            'G' | 'g' | '🟩' | '🟧' => tiles.push(Color::Green),
            'Y' | 'y' | '🟨' | '🟦' => tiles.push(Color::Yellow),
            '.' | 'B' | 'b' | '⬛' | '⬜' => tiles.push(Color::Gray),
            '…' => tiles.extend([Color::Gray; 3]),
            ':' => {
                let (name, rest) = text.split_once(':')?;
                tiles.push(shortcode(name)?);
                text = rest;
            }
            _ => return None,
        }
        let is_square = !first.is_ascii() && first != '…';
        text = text.strip_prefix('\u{FE0F}').filter(|_| is_square).unwrap_or(text);
        if text.is_empty() {
            return Some(tiles);
        }
    }
}

/// `large_green_square`, `green_square`, `black_large_square` and their like.
fn shortcode(name: &str) -> Option<Color> {
    match name.to_ascii_lowercase().replacen("large_", "", 1).strip_suffix("_square")? {
        "green" | "orange" => Some(Color::Green),
        "yellow" | "blue" => Some(Color::Yellow),
        "black" | "white" => Some(Color::Gray),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_colors() {
        let expected = Ok(Some("...GY".parse().unwrap()));
        for spelling in [
            "...GY",
            "bB.gy",
            "…GY",
            "⬛⬜⬛🟩🟨",
            "⬛\u{FE0F}⬜\u{FE0F}.🟧\u{FE0F}🟦",
            ":black_large_square::white_large_square:B:large_green_square::large_yellow_square:",
            "…:ORANGE_SQUARE::large_blue_square:",
            "…:green_square::yellow_square:",
        ] {
            assert_eq!(parse_cell(spelling), expected, "{spelling}");
        }
    }

    #[test]
    fn the_short_cut_agrees_with_the_grammar() {
        let longest = "G.Y.GGYY..G.Y..Y";
        for cell in ["-", "G", ".GGY.", longest] {
            let expected = Some((parse_cell(cell).unwrap(), cell.len()));
            assert_eq!(canonical_cell(cell.as_bytes()), expected);
            assert_eq!(canonical_cell(format!("{cell} GG").as_bytes()), expected);
        }
        for other in ["", "--", "GGy", "GG…", "4.2s", &format!("{longest}G")] {
            assert_eq!(canonical_cell(other.as_bytes()), None);
        }
    }

    #[test]
    fn any_dash_is_a_solved_board() {
        for dash in ["-", "–", "—"] {
            assert_eq!(parse_cell(dash), Ok(None));
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "--", "G-", "GGXGG", "🟥", ":red_square:", ":green_square", "\u{FE0F}"] {
            let start = format!("\"{text}\" is not a board's colours");
            assert!(parse_cell(text).unwrap_err().starts_with(&start));
        }
        assert!(parse_cell(&"G".repeat(16)).unwrap().unwrap().is_win());
        let too_long = "a word has at most 16 tiles, and these colours are over that limit";
        assert_eq!(parse_cell(&"G".repeat(17)), Err(too_long.to_owned()));
        assert_eq!(parse_cell(&"…".repeat(6)), Err(too_long.to_owned()));
    }
}
