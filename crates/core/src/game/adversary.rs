//! The opponent that keeps as many answers open as it can.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Color, Colors, Guess};
use crate::words::{Word, WordList};

/// The adversary keeps the group for which this is greatest.
pub fn preference(colors: Colors, size: usize) -> impl Ord {
    (size, Reverse((colors.count(Color::Green), colors.count(Color::Yellow), colors)))
}

/// Narrows `survivors` to the group that the adversary keeps after `guess`.
pub(super) fn dodge(list: &WordList, survivors: &mut Vec<Word>, guess: Word) {
    let guess = Guess::new(list.feedback(), list.tiles(guess));
    let colors_of = |answer: Word| guess.against(list.tiles(answer));
    let mut sizes = FxHashMap::<Colors, usize>::default();
    for &answer in survivors.iter() {
        *sizes.entry(colors_of(answer)).or_default() += 1;
    }
    if let Some((kept, _)) =
        sizes.into_iter().max_by_key(|&(colors, size)| preference(colors, size))
    {
        survivors.retain(|&answer| colors_of(answer) == kept);
    }
}
