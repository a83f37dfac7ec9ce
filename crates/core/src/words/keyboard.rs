//! The rows of keys shown for a list.

use super::{Alphabet, Tile};

const QWERTY: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const MAX_KEYS_PER_ROW: usize = 10;

/// QWERTY for a mostly Latin alphabet, else the alphabet in order.
pub(super) fn default_rows(alphabet: &Alphabet) -> Vec<Vec<Tile>> {
    let keys_of =
        |row: &str| row.chars().filter_map(|key| alphabet.find(&key.to_string())).collect();
    let rows: Vec<Vec<Tile>> = QWERTY.into_iter().map(keys_of).collect();
    let is_latin = rows.iter().flatten().count() * 2 > alphabet.len();
    completed(if is_latin { rows } else { Vec::new() }, alphabet)
}

/// `rows`, then rows for the tiles that they lack: every tile needs a key to show its colours.
pub(super) fn completed(mut rows: Vec<Vec<Tile>>, alphabet: &Alphabet) -> Vec<Vec<Tile>> {
    rows.retain(|row| !row.is_empty());
    let lacking: Vec<Tile> =
        alphabet.tiles().filter(|tile| !rows.iter().any(|row| row.contains(tile))).collect();
    if !lacking.is_empty() {
        let even_width = lacking.len().div_ceil(lacking.len().div_ceil(MAX_KEYS_PER_ROW));
        rows.extend(lacking.chunks(even_width).map(<[Tile]>::to_vec));
    }
    rows
}
