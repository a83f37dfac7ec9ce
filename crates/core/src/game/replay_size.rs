//! Whether a game fits in a replay. One that might not is refused before it starts.

use super::Rules;
use crate::words::WordList;

/// The most bytes in one line of a replay.
pub const LINE_BYTES: usize = 64 << 10;
/// The most bytes in one replay, sealed or not.
pub const REPLAY_BYTES: usize = 8 << 20;

/// The most that a move's line has besides its word and cells: a number, a time and a ` ;`.
const MOVE_BYTES: usize = 32;
/// The most in the header and the `result` line, besides any given answers.
const FRAME_BYTES: usize = 2 << 10;
/// What every game leaves for its hints and `x-` lines.
const MIN_SPARE_BYTES: usize = 1 << 20;

/// Whether a line has room for these words, after its keyword and before a closing ` ;`.
pub(crate) fn fit_in_a_line<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let bytes: usize = words.map(|word| 1 + word.len()).sum();
    "answers ;".len() + bytes <= LINE_BYTES
}

/// Whether every move of every such game can be written.
pub(super) fn has_room(rules: &Rules, list: &WordList) -> bool {
    longest_move(rules, list) <= LINE_BYTES && spare_bytes(rules, list) >= MIN_SPARE_BYTES
}

/// What the longest such game leaves of a replay.
pub(crate) fn spare_bytes(rules: &Rules, list: &WordList) -> usize {
    let answers = LINE_BYTES.min(rules.boards * (1 + list.longest_word_bytes()));
    let moves = rules.guesses * longest_move(rules, list);
    let carried = list.carried_text().map_or(0, str::len);
    REPLAY_BYTES.saturating_sub(FRAME_BYTES + carried + 2 * answers + moves)
}

fn longest_move(rules: &Rules, list: &WordList) -> usize {
    MOVE_BYTES + list.longest_word_bytes() + rules.boards * (1 + list.length())
}
