//! Play against the adversary. Its replies are known, so this is a search for a short path.

use super::groups::Statistic;
use super::rank::least;
use super::{Solver, WordSet};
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

impl Solver {
    /// The first guess of the shortest win that a beam search finds, and that win's length.
    /// With `first`, only wins that start with it are looked at.
    pub(super) fn shortest_win(
        &self,
        view: &View,
        candidates: &WordSet,
        first: Option<Word>,
    ) -> Option<(Word, usize)> {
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
            beam.truncate(
                (self.colorings_per_layer() / fewest / self.accepted.len())
                    .clamp(1, MAX_BEAM_WIDTH),
            );
            let replies = (2 * MAX_BEAM_WIDTH).div_ceil(beam.len());
            let extend = |entry: &BeamEntry| -> Vec<BeamEntry> {
                let guesses =
                    self.minimax_guesses(&entry.view, &entry.candidates, replies).into_iter();
                let entries = guesses.filter_map(|it| {
                    BeamEntry::after(&entry.view, &entry.candidates, entry.first, it)
                });
                entries.filter(|next| next.candidates.len() < entry.candidates.len()).collect()
            };
            beam = beam.iter().flat_map(extend).collect();
        }
    }

    /// Long words take longer both to colour and to tally.
    fn colorings_per_layer(&self) -> usize {
        WORK_PER_LAYER / self.accepted.columns().bytes_in_code().pow(2)
    }

    /// The legal guesses with the smallest largest group, and a candidate, which is sure to help.
    fn minimax_guesses(&self, view: &View, candidates: &WordSet, top: usize) -> Vec<Word> {
        let legal = self.legal_pool(view, None);
        let words = legal.as_deref().unwrap_or(self.accepted.words());
        let sample = candidates.sample(self.colorings_per_layer() / words.len().max(1));
        let largest = self.profile(&sample, Statistic::Largest, legal.as_deref());
        let best = least(&largest, top).into_iter().map(|at| words[at]);
        best.chain(candidates.words().first().copied()).collect()
    }
}
