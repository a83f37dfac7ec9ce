//! Play on the last board, by exact search for as far as it can be afforded. The adversary's
//! replies are known, so against it the search is for a short path.

use std::borrow::Cow;

use crate::exact::{BoardPosition, Stopped, Symmetry};
use crate::math::product;
use crate::rank::least;
use crate::{Measure, Solver, WordSet};
use polydle_core::game::{Difficulty, Rules, View, adversary_preference};
use polydle_core::words::{Weights, Word};

/// The work of one search for a move: about a tenth of a second.
pub(super) const WORK_PER_MOVE: u64 = 500_000_000;

/// A proof is tried first on sets up to this size, where it nearly always finishes.
pub(super) const MAX_PROVED: usize = 400;

/// Symmetries bring a proof within reach at any size, on a list of up to so many colourings, for
/// so much work on each.
const MAX_SYMMETRIC_COLORINGS: u64 = 32_000_000;
const SYMMETRIC_WORK: u64 = 1000;

/// On a list with more colourings than this, no sure win is sought from the first guess.
pub(super) const MAX_SURE_COLORINGS: u64 = 250_000_000;

/// Ever wider searches, for when a proof is out of reach.
const BREADTHS: [usize; 3] = [2, 8, 24];

/// The colourings that one layer of the beam search may look at, on short words.
const WORK_PER_LAYER: usize = 120_000_000;
const MAX_BEAM_WIDTH: usize = 64;

/// The only unsolved board.
pub(super) struct SingleBoard<'a> {
    solver: &'a Solver,
    view: &'a View,
    candidates: &'a WordSet,
    weights: Option<&'a Weights>,
    legal: Cow<'a, [Word]>,
    /// The colourings of every accepted word against every answer.
    pub colorings: u64,
    /// The work of one search for a move.
    pub usual_work: u64,
    is_symmetric: bool,
}

/// All that the move on a last board depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct LastBoard {
    candidates: WordSet,
    guesses_left: usize,
    adversary: bool,
    difficulty: Difficulty,
    /// Empty where earlier guesses do not bind later ones.
    history: Vec<Word>,
}

impl LastBoard {
    pub fn of(view: &View, candidates: &WordSet, guesses_left: usize) -> Self {
        #[rustfmt::skip]
        let Rules { name: _, boards: _, guesses: _, sequence: _, prefilled: _, feedback: _, difficulty, adversary } =
            *view.rules();
        let history = if difficulty == Difficulty::Normal { &[] } else { view.history() }.to_vec();
        LastBoard { candidates: candidates.clone(), guesses_left, adversary, difficulty, history }
    }

    /// Roughly what one takes in a memo.
    pub fn bytes(candidates: &WordSet) -> usize {
        256 + 64 * candidates.len()
    }
}

impl<'a> SingleBoard<'a> {
    pub(super) fn new(solver: &'a Solver, view: &'a View, candidates: &'a WordSet) -> Self {
        let (legal, accepted) = (solver.legal(view, None), solver.accepted.words());
        let weights = solver.weights_among(candidates).map(|weights| &**weights);
        let colorings = product(solver.answers.len(), accepted.len());
        // A small list that is not soon searched never will be.
        let usual_work = (1000 * colorings).clamp(WORK_PER_MOVE / 10, WORK_PER_MOVE);
        let is_symmetric = colorings <= MAX_SYMMETRIC_COLORINGS
            && weights.is_none()
            && Symmetry::find(view.list(), accepted).is_some();
        Self { solver, view, candidates, weights, legal, colorings, usual_work, is_symmetric }
    }

    /// The guess with the least mean that the searches find, of those that always win. None if they
    /// find no way that always wins.
    pub(super) fn best(&self) -> Option<Word> {
        // Where guesses bind later ones, narrow searches often miss the best and every sure win.
        let binds = self.view.rules().difficulty != Difficulty::Normal;
        let proof_work = if self.is_symmetric {
            (SYMMETRIC_WORK * self.colorings).max(self.usual_work)
        } else if binds {
            self.sure_work().min(10 * WORK_PER_MOVE)
        } else {
            self.usual_work
        };
        if let Ok(proved) = self.prove(proof_work) {
            return proved;
        }
        let narrow = |it| self.afford(self.usual_work).ok()?.best(Some(it)).ok();
        // Of equals, the widest search's is first.
        let found: Vec<_> = BREADTHS.into_iter().map_while(narrow).flatten().collect();
        let best = found.into_iter().rev().min_by_key(|choice| choice.total);
        best.map(|choice| choice.guess).or_else(|| {
            // From the whole of a long list, trying openers one by one is far quicker.
            let is_slow = self.view.history().is_empty() && self.candidates.len() > MAX_PROVED;
            self.afford(self.sure_work()).ok().filter(|_| !is_slow)?.sure_win(None, None).ok()?
        })
    }

    /// The guess that is proved the best, or none if the game cannot always be won.
    pub(super) fn prove(&self, work: u64) -> Result<Option<Word>, Stopped> {
        if self.candidates.len() > MAX_PROVED && !self.is_symmetric {
            return Err(Stopped);
        }
        Ok(self.afford(work)?.best(None)?.map(|choice| choice.guess))
    }

    /// The mean number of guesses if `guess` comes first, if a quick search can always win from it
    /// within `left` guesses.
    pub fn quick_mean(&self, guess: Word, left: usize) -> Option<f64> {
        let breadth = BREADTHS[usize::from(self.candidates.len() <= MAX_PROVED)];
        let key = (LastBoard::of(self.view, self.candidates, left), guess);
        let search = || self.mean(guess, Some(breadth), self.usual_work / 2, left);
        self.solver.last_means.get(key, LastBoard::bytes(self.candidates), search)
    }

    /// The mean number of guesses of the best strategy found that starts with `guess` and always
    /// wins within `left` guesses.
    pub fn mean(&self, guess: Word, breadth: Option<usize>, work: u64, left: usize) -> Option<f64> {
        let position = BoardPosition { guesses_left: left, ..self.afford(work).ok()? };
        let total = position.total_after(guess, breadth).ok()??;
        Some(total as f64 / self.candidates.weight(self.weights) as f64)
    }

    /// The position for a search of `work`, unless one look at every guess would take all of that.
    pub fn afford(&self, work: u64) -> Result<BoardPosition<'_>, Stopped> {
        if product(self.candidates.len(), self.legal.len()) > work {
            return Err(Stopped);
        }
        Ok(BoardPosition {
            list: self.view.list(),
            candidates: self.candidates.words(),
            legal: &self.legal,
            difficulty: self.view.rules().difficulty,
            guesses_left: self.view.guesses_left(),
            weights: self.weights,
            work: Some(work),
        })
    }

    /// The most work that goes into finding a sure win. It is the same at every move of a game, so
    /// that a win once found is found again.
    pub(super) fn sure_work(&self) -> u64 {
        match self.colorings {
            // Among all accepted words there is often no sure win, and that is slow to prove.
            _ if self.solver.is_open => self.usual_work,
            colorings @ ..MAX_SURE_COLORINGS => (300 * colorings).max(self.usual_work),
            _ => 2 * WORK_PER_MOVE,
        }
    }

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
