//! How large a replay may be. A game that might not fit is refused before it starts. A file has no
//! limit, because it is streamed.

use crate::game::Rules;
use crate::words::WordList;

/// The most bytes in one line of a replay.
pub const LINE_BYTES: usize = 64 << 10;
/// The most bytes in one replay, sealed or not.
pub const REPLAY_BYTES: usize = 8 << 20;

pub(super) const LINE_TOO_LONG: &str = "this line is longer than the limit of 64 KiB";
pub(super) const REPLAY_TOO_LONG: &str = "this replay is longer than the limit of 8 MiB";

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
pub(crate) fn has_room(rules: &Rules, list: &WordList) -> bool {
    longest_move(rules, list) <= LINE_BYTES && spare_bytes(rules, list) >= MIN_SPARE_BYTES
}

/// What the longest such game leaves of a replay.
pub(crate) fn spare_bytes(rules: &Rules, list: &WordList) -> usize {
    let answers = LINE_BYTES.min(rules.boards * (1 + list.longest_word_bytes));
    let moves = rules.guesses * longest_move(rules, list);
    let carried = list.carried_text().map_or(0, str::len);
    REPLAY_BYTES.saturating_sub(FRAME_BYTES + carried + 2 * answers + moves)
}

fn longest_move(rules: &Rules, list: &WordList) -> usize {
    MOVE_BYTES + list.longest_word_bytes + rules.boards * (1 + list.length())
}
