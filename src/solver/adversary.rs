//! Play against the adversary. Its replies are known, so this is a search for a short path.

use super::groups::Figure;
use super::rank::least;
use super::{Solver, WordSet};
use crate::game::{View, adversary_preference};
use crate::words::Word;

/// The colourings that one layer of the search may look at, on short words.
const WORK_FOR_A_LAYER: usize = 120_000_000;
const WIDEST_BEAM: usize = 64;

/// A game some guesses on, and the first of them.
struct Line {
    first: Word,
    view: View,
    survivors: WordSet,
}

impl Line {
    fn after(view: &View, survivors: &WordSet, first: Word, guess: Word) -> Option<Line> {
        let groups = survivors.split(guess).into_iter();
        let (colors, _) =
            groups.max_by_key(|&(colors, size)| adversary_preference(colors, size))?;
        let mut view = view.clone();
        view.push(guess, &[Some(colors)]);
        Some(Line { first, view, survivors: survivors.filter(guess, colors) })
    }
}

impl Solver {
    /// The first guess of the shortest win that a beam search finds, and that win's length.
    /// With `first`, only wins that start with it are looked at.
    pub(super) fn shortest_win(
        &self,
        view: &View,
        survivors: &WordSet,
        first: Option<Word>,
    ) -> Option<(Word, usize)> {
        let firsts = match (first, survivors.words()) {
            (None, &[only]) => return Some((only, 1)),
            (Some(first), &[only]) if first == only => return Some((only, 1)),
            (Some(first), _) => vec![first],
            (None, _) => self.cornering_guesses(view, survivors, WIDEST_BEAM),
        };
        let start = |guess| Line::after(view, survivors, guess, guess);
        let mut beam: Vec<Line> = firsts.into_iter().filter_map(start).collect();
        let mut length = 1;
        loop {
            length += 1;
            beam.sort_by_key(|line| line.survivors.len());
            beam.dedup_by(|a, b| a.survivors == b.survivors);
            let fewest = beam.first()?.survivors.len();
            if fewest == 1 {
                return Some((beam[0].first, length));
            }
            beam.truncate(
                (self.colorings_for_a_layer() / fewest / self.accepted.len()).clamp(1, WIDEST_BEAM),
            );
            let replies = (2 * WIDEST_BEAM).div_ceil(beam.len());
            let extend = |line: &Line| -> Vec<Line> {
                let guesses =
                    self.cornering_guesses(&line.view, &line.survivors, replies).into_iter();
                let lines = guesses
                    .filter_map(|it| Line::after(&line.view, &line.survivors, line.first, it));
                lines.filter(|next| next.survivors.len() < line.survivors.len()).collect()
            };
            beam = beam.iter().flat_map(extend).collect();
        }
    }

    /// Long words take longer both to colour and to tally.
    fn colorings_for_a_layer(&self) -> usize {
        WORK_FOR_A_LAYER / self.accepted.columns().bytes_in_code().pow(2)
    }

    /// The legal guesses whose largest group is least, and one survivor, which is sure to gain.
    fn cornering_guesses(&self, view: &View, survivors: &WordSet, top: usize) -> Vec<Word> {
        let legal = self.legal_pool(view, None);
        let words = legal.as_deref().unwrap_or(self.accepted.words());
        let sample = survivors.thinned(self.colorings_for_a_layer() / words.len().max(1));
        let largest = self.profile(&sample, Figure::Largest, legal.as_deref());
        let best = least(&largest, top).into_iter().map(|at| words[at]);
        best.chain(survivors.words().first().copied()).collect()
    }
}
