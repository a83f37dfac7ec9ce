//! Play against the adversary. Its replies are known, so this is a search for a short path.

use crate::rank::least;
use crate::single_board::SingleBoard;
use crate::{Measure, WordSet};
use polydle_core::game::{View, adversary_preference};
use polydle_core::words::Word;

/// The colourings that one layer of the search may look at, on short words.
const WORK_PER_LAYER: usize = 120_000_000;
const MAX_BEAM_WIDTH: usize = 64;

/// A position in the beam, and the first guess on the way to it.
struct BeamEntry {
    first: Word,
    view: View,
    candidates: WordSet,
}

impl BeamEntry {
    fn after(view: &View, candidates: &WordSet, first: Word, guess: Word) -> Option<BeamEntry> {
        let groups = candidates.split(guess).into_iter();
        let (colors, _) =
            groups.max_by_key(|&(colors, size)| adversary_preference(colors, size))?;
        let mut view = view.clone();
        view.push(guess, &[Some(colors)]);
        Some(BeamEntry { first, view, candidates: candidates.filter(guess, colors) })
    }
}

impl SingleBoard<'_> {
    /// The first guess of the shortest win that a beam search finds, and that win's length.
    /// With `first`, only wins that start with it are looked at.
    pub fn shortest_win(&self, first: Option<Word>) -> Option<(Word, usize)> {
        let Self { solver, view, candidates, .. } = *self;
        let firsts = match (first, candidates.words()) {
            (None, &[only]) => return Some((only, 1)),
            (Some(first), &[only]) if first == only => return Some((only, 1)),
            (Some(first), _) => vec![first],
            (None, _) => self.minimax_guesses(view, candidates, MAX_BEAM_WIDTH),
        };
        let start = |guess| BeamEntry::after(view, candidates, guess, guess);
        let mut beam: Vec<BeamEntry> = firsts.into_iter().filter_map(start).collect();
        let mut length = 1;
        loop {
            length += 1;
            beam.sort_by_key(|entry| entry.candidates.len());
            beam.dedup_by(|a, b| a.candidates == b.candidates);
            let fewest = beam.first()?.candidates.len();
            if fewest == 1 {
                return Some((beam[0].first, length));
            }
            let affordable = self.colorings_per_layer() / fewest / solver.accepted.len();
            beam.truncate(affordable.clamp(1, MAX_BEAM_WIDTH));
            let replies = (2 * MAX_BEAM_WIDTH).div_ceil(beam.len());
            let extend = |BeamEntry { first, view, candidates }: &BeamEntry| {
                let guesses = self.minimax_guesses(view, candidates, replies).into_iter();
                let entries =
                    guesses.filter_map(|it| BeamEntry::after(view, candidates, *first, it));
                Vec::from_iter(entries.filter(|next| next.candidates.len() < candidates.len()))
            };
            beam = beam.iter().flat_map(extend).collect();
        }
    }

    /// Long words take longer both to colour and to tally.
    fn colorings_per_layer(&self) -> usize {
        WORK_PER_LAYER / self.solver.accepted.columns().bytes_in_code().pow(2)
    }

    /// The legal guesses with the smallest largest group, and a candidate, which is sure to help.
    fn minimax_guesses(&self, view: &View, candidates: &WordSet, top: usize) -> Vec<Word> {
        let words = self.solver.legal(view, None);
        let sample = candidates.sample(self.colorings_per_layer() / words.len().max(1));
        let largest = self.solver.profile(&sample, Measure::Largest, &words);
        let best = least(&largest, top).into_iter().map(|at| words[at]);
        best.chain(candidates.words().first().copied()).collect()
    }
}
