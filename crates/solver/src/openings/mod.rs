//! How well the first guesses of a game divide the answers, when played whatever their colours.
//!
//! The one step of the search for the best takes a *stem*, an opening that lacks a word, and tries every
//! word that could complete it well enough. For two words every stem is taken, which is a proof. Longer
//! openings start from the best shorter ones, and the best so far are then improved a word at a time.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;

use crate::exact::WordleList;
use crate::groups::{Grouper, MAX_TALLIED_LENGTH, bits_of, weighted_log};
use crate::kernel::Columns;
use crate::rank::{as_integer, least};
use crate::{Solver, Spread, WordSet};
use polydle_core::game::{Difficulty, Rules};
use polydle_core::text::{count, excerpt, thousands};
use polydle_core::words::{Tile, Weights, Word, WordList, weight_of};

/// A search for several words keeps this many openings at most.
const MAX_TOP: usize = 10_000;
/// Colourings after which a search for pairs gives up its proof, and that a longer search spends.
const PROOF_WORK: u64 = 30_000_000_000;
const LONG_WORK: u64 = 8_000_000_000;
/// On a large list the poorer words are left out, so that the work is enough for this many stems.
const MIN_STEMS: u64 = 128;
/// Stems that are tried at once against one floor, which keeps the result the same for any threads.
const BATCH: usize = 8;
/// Shorter openings from which a long search starts, and openings that it keeps to improve.
const SEEDS: usize = 64;
const KEPT: usize = 256;
/// More than the rounding error in a number of bits.
const SLACK: f64 = 1e-7;

/// The best openings that a search found, best first.
#[derive(Debug)]
pub struct Openings {
    pub best: Vec<(Vec<Word>, Spread)>,
    /// Whether no other opening can give more bits than these.
    pub is_proven: bool,
}

/// Whether the `top` openings of `length` words can be searched for.
pub fn check_fixed_opening(
    rules: &Rules,
    list: &WordList,
    length: usize,
    top: usize,
) -> Result<(), String> {
    let (name, words) = (list.name(), list.accepted_count());
    Err(match length {
        1 => return Ok(()),
        _ if rules.difficulty != Difficulty::Normal => format!(
            "in hard and ultra modes the second guess depends on the colours, so there is no \
             fixed opening of {length} words; leave out --length, or use normal mode"
        ),
        _ if top > MAX_TOP => format!("with --length, --top is {} at most", thousands(MAX_TOP)),
        _ if length > words => format!("{name} has only {}", count(words, "word", "words")),
        _ => return Ok(()),
    })
}

/// The words of an opening, between commas or spaces. A tile may be a comma, so a word is kept whole.
pub fn split_opening<'a>(list: &WordList, typed: &'a str) -> Vec<&'a str> {
    match list.find(typed) {
        Ok(_) => vec![typed],
        Err(_) => typed.split([' ', ',']).filter(|word| !word.is_empty()).collect(),
    }
}

/// The words that `texts` name, each as [`split_opening`] cuts it.
pub fn read_opening(list: &WordList, texts: &[String]) -> Result<Vec<Word>, String> {
    let find = |typed| {
        list.find(typed).map_err(|why| format!("\"{}\": {why} for {}", excerpt(typed), list.name()))
    };
    texts.iter().flat_map(|text| split_opening(list, text)).map(find).collect()
}

#[doc(hidden)]
impl Solver {
    /// The `top` openings of `length` words with the most bits, on the threads of the current pool.
    pub fn best_openings(&self, length: usize, top: usize, weights: Option<&Weights>) -> Openings {
        let measured = |best: Vec<Vec<Word>>, is_proven| {
            let spreads: Vec<_> =
                best.par_iter().map(|it| self.measure_opening(it, weights)).collect();
            Openings { best: best.into_iter().zip(spreads).collect(), is_proven }
        };
        let bits = &self.bits_of_every_word(weights);
        let costs: Vec<f64> = bits.iter().map(|bits| -bits).collect();
        let best_words = |count| least(&costs, count).into_iter().map(Word::at);
        if length == 1 {
            return measured(best_words(top).map(|word| vec![word]).collect(), true);
        }
        let affordable = LONG_WORK / MIN_STEMS / self.answers.len() as u64;
        let pool: Vec<Word> = best_words(affordable as usize).collect();
        let tile_bits = WordleList::of(&self.list)
            .map_or_else(|| vec![0.0; usize::from(Tile::MAX) + 1], |list| tile_bits(list, weights));
        let search = Search { solver: self, weights, pool: &pool, bits, tile_bits };

        if length == 2 {
            let (board, is_finished) = search.pairs(top, PROOF_WORK);
            return measured(board.openings(top), is_finished && pool.len() == bits.len());
        }
        let mut board = search.pairs(SEEDS, LONG_WORK / 16).0;
        for words in 3..=length {
            let work = if words == length { LONG_WORK } else { LONG_WORK / 4 };
            board = search.longer(board.openings(SEEDS), top.max(KEPT), work);
        }
        measured(board.openings(top), false)
    }

    /// How the answers divide when all of `words` are played.
    pub fn measure_opening(&self, words: &[Word], weights: Option<&Weights>) -> Spread {
        Division::new(&self.answers, words, weights).spread()
    }

    fn bits_of_every_word(&self, weights: Option<&Weights>) -> Vec<f64> {
        let guesses = self.accepted.words().par_iter().with_min_len(64);
        if weights.is_some() {
            let whole = || Division::new(&self.answers, &[], weights);
            return guesses.map_init(whole, |whole, &word| whole.bits_with(word, 0.0)).collect();
        }
        let bits =
            |grouper: &mut Grouper, &word: &Word| bits_of(self.answers.len(), grouper.sizes(word));
        guesses.map_init(|| Grouper::new(&self.answers), bits).collect()
    }
}

/// For each tile, the bits in learning whether the answer has it, as Wordle's colours tell.
fn tile_bits(list: WordleList<'_>, weights: Option<&Weights>) -> Vec<f64> {
    let (mut having, mut total) = (vec![0; usize::from(Tile::MAX) + 1], 0);
    for &answer in list.answers() {
        let (tiles, weight) = (list.tiles(answer), weight_of(weights, answer));
        let distinct = tiles.iter().enumerate().filter(|(at, tile)| !tiles[..*at].contains(tile));
        distinct.for_each(|(_, &tile)| having[usize::from(tile)] += weight);
        total += weight;
    }
    let bits = |part| (times_log(total) - times_log(part) - times_log(total - part)) / total as f64;
    having.into_iter().map(bits).collect()
}

/// The best openings so far. Each has its words from the most bits down, so it is here only once.
struct Leaderboard {
    entries: BTreeSet<(Reverse<i64>, Vec<Word>)>,
    capacity: usize,
    /// The bits that an opening needs to enter.
    floor: f64,
}

impl Leaderboard {
    fn new(capacity: usize) -> Self {
        Self { entries: BTreeSet::new(), capacity, floor: -1.0 }
    }

    fn add(&mut self, bits: f64, opening: Vec<Word>) {
        // The same opening, reached from another stem, may differ in its last binary digit.
        let rank = as_integer(bits);
        let has = |rank: i64| self.entries.contains(&(Reverse(rank), opening.clone()));
        if bits < self.floor || has(rank - 1) || has(rank + 1) {
            return;
        }
        self.entries.insert((Reverse(rank), opening));
        if self.entries.len() > self.capacity
            && let Some((Reverse(dropped), _)) = self.entries.pop_last()
        {
            self.floor = dropped as f64 / as_integer(1.0) as f64 - SLACK;
        }
    }

    fn openings(&self, top: usize) -> Vec<Vec<Word>> {
        self.entries.iter().take(top).map(|(_, opening)| opening.clone()).collect()
    }
}

struct Search<'a> {
    solver: &'a Solver,
    weights: Option<&'a Weights>,
    /// The words that may be played, from the most bits down.
    pool: &'a [Word],
    bits: &'a [f64],
    tile_bits: Vec<f64>,
}

impl Search<'_> {
    /// The best pairs, and whether every pair of the pool was considered within `work`.
    fn pairs(&self, top: usize, work: u64) -> (Leaderboard, bool) {
        let (mut board, mut spent) = (Leaderboard::new(top), 0);
        for start in (0..self.pool.len()).step_by(BATCH) {
            if 2.0 * self.bits[self.pool[start].index()] < board.floor {
                break;
            }
            if spent > work {
                return (board, false);
            }
            let firsts = start..self.pool.len().min(start + BATCH);
            let stems = firsts.map(|at| (vec![self.pool[at]], &self.pool[at + 1..])).collect();
            spent += self.complete_all(stems, &mut board);
        }
        (board, true)
    }

    /// Good openings of one word more than `seeds`, for about `work`.
    fn longer(&self, seeds: Vec<Vec<Word>>, top: usize, work: u64) -> Leaderboard {
        let (mut board, mut spent) = (Leaderboard::new(top), 0);
        let (mut seeds, mut tried) = (seeds.into_iter(), HashSet::new());
        // A stem of a small list costs more than its colourings.
        while spent < work && tried.len() < 4 * KEPT {
            let stems_of_best = board.entries.iter().flat_map(|(_, opening)| {
                (0..opening.len()).map(|out| [&opening[..out], &opening[out + 1..]].concat())
            });
            let fresh = seeds.by_ref().take(BATCH / 4).chain(stems_of_best);
            let fresh = fresh.filter(|stem| tried.insert(stem.clone())).take(BATCH);
            let stems: Vec<_> = fresh.map(|stem| (stem, self.pool)).collect();
            if stems.is_empty() && seeds.len() == 0 {
                break;
            }
            spent += self.complete_all(stems, &mut board);
        }
        board
    }

    /// Completes each stem from the words beside it, and gives the work that took.
    fn complete_all(&self, stems: Vec<(Vec<Word>, &[Word])>, board: &mut Leaderboard) -> u64 {
        let floor = board.floor;
        let results: Vec<_> =
            stems.par_iter().map(|(stem, words)| self.complete(stem, words, floor)).collect();
        let mut work = 0;
        for ((stem, _), (found, tried)) in stems.iter().zip(results) {
            for (bits, word) in found {
                let mut opening = [stem, &[word][..]].concat();
                opening.sort_by_key(|&word| (Reverse(as_integer(self.bits[word.index()])), word));
                board.add(bits, opening);
            }
            work += (tried + 1) * self.solver.answers.len() as u64;
        }
        work
    }

    /// The words that bring `stem` to `floor` bits or more, and how many had to be tried.
    fn complete(&self, stem: &[Word], words: &[Word], floor: f64) -> (Vec<(f64, Word)>, u64) {
        let list = &self.solver.list;
        let mut division = Division::new(&self.solver.answers, stem, self.weights);
        let known = division.spread().bits;
        let mut repeated = vec![0.0; self.tile_bits.len()];
        for &tile in stem.iter().flat_map(|&word| list.tiles(word)) {
            repeated[usize::from(tile)] = self.tile_bits[usize::from(tile)];
        }

        let (mut found, mut tried) = (Vec::new(), 0);
        for &word in words.iter().filter(|word| !stem.contains(word)) {
            let at_most = known + self.bits[word.index()];
            if at_most < floor {
                break;
            }
            // Two words that share a tile both tell whether the answer has it, and that counts once.
            let told_twice = list.tiles(word).iter().map(|&tile| repeated[usize::from(tile)]);
            if at_most - told_twice.fold(0.0, f64::max) >= floor {
                tried += 1;
                let bits = division.bits_with(word, floor);
                found.extend((bits >= floor).then_some((bits, word)));
            }
        }
        (found, tried)
    }
}

/// The groups of answers that an opening leaves.
struct Division<'a> {
    list: &'a WordList,
    /// The answers group by group, from the largest group down, and the weight of each answer.
    answers: Vec<Word>,
    weights: Vec<u64>,
    sizes: Vec<usize>,
    total: u64,
    /// The answers that are not alone in their groups, and the [`times_log`]s of those that are.
    unsettled: Option<(Columns, f64)>,
    codes: Vec<u32>,
    /// The weight of each row of colours; zero between groups.
    tally: Vec<u64>,
}

impl<'a> Division<'a> {
    fn new(set: &'a WordSet, opening: &[Word], weights: Option<&Weights>) -> Self {
        let rows: Vec<Vec<u32>> = opening.iter().map(|&word| set.codes(word)).collect();
        let colors = |&at: &usize| rows.iter().map(move |codes| codes[at]);
        let mut places: Vec<usize> = (0..set.len()).collect();
        places.sort_unstable_by(|a, b| colors(a).cmp(colors(b)));
        let mut groups: Vec<&[usize]> = places.chunk_by(|a, b| colors(a).eq(colors(b))).collect();
        groups.sort_by_key(|group| Reverse(group.len()));

        let answers: Vec<Word> = groups.concat().into_iter().map(|at| set.words()[at]).collect();
        let weights: Vec<u64> = answers.iter().map(|&word| weight_of(weights, word)).collect();
        let (sizes, total) = (groups.iter().map(|it| it.len()).collect(), weights.iter().sum());
        let (unsettled, codes, tally) = Default::default();
        Division { list: set.list(), answers, weights, sizes, total, unsettled, codes, tally }
    }

    fn spread(&self) -> Spread {
        let (mut logs, mut left, mut weights) = (0.0, 0.0, self.weights.iter());
        for &size in &self.sizes {
            let weight: u64 = weights.by_ref().take(size).sum();
            logs += times_log(weight);
            left += weight as f64 * size as f64;
        }
        Spread {
            bits: self.bits(logs),
            left: left / self.total as f64,
            largest: self.sizes.first().copied().unwrap_or(0),
            groups: self.sizes.len(),
        }
    }

    /// The entropy of groups whose [`times_log`]s add up to `logs`.
    fn bits(&self, logs: f64) -> f64 {
        (times_log(self.total) - logs) / self.total as f64
    }

    /// The bits of the opening with `word` added, or else some value below `floor` if they are.
    fn bits_with(&mut self, word: Word, floor: f64) -> f64 {
        let (columns, settled_logs) = self.unsettled.get_or_insert_with(|| {
            let (count, length) =
                (self.sizes.iter().filter(|&&it| it > 1).sum(), self.list.length());
            self.codes.resize(count, 0);
            if length <= MAX_TALLIED_LENGTH {
                self.tally.resize(3_usize.pow(length as u32), 0);
            }
            let settled = self.weights[count..].iter().map(|&weight| times_log(weight));
            (Columns::new(self.list, &self.answers[..count]), settled.sum())
        });
        columns.color_guess(self.list.tiles(word), &mut self.codes);
        let ceiling = times_log(self.total) - floor * self.total as f64;
        let (mut logs, mut start) = (*settled_logs, 0);
        for &size in self.sizes.iter().take_while(|&&size| size > 1) {
            let (codes, weights) = (&self.codes[start..][..size], &self.weights[start..]);
            logs += if self.tally.is_empty() {
                logs_by_sorting(codes, weights)
            } else {
                logs_by_tally(codes, weights, &mut self.tally)
            };
            if logs > ceiling {
                break;
            }
            start += size;
        }
        self.bits(logs)
    }
}

fn logs_by_tally(codes: &[u32], weights: &[u64], tally: &mut [u64]) -> f64 {
    codes.iter().zip(weights).for_each(|(&code, weight)| tally[code as usize] += weight);
    codes.iter().map(|&code| times_log(std::mem::take(&mut tally[code as usize]))).sum()
}

fn logs_by_sorting(codes: &[u32], weights: &[u64]) -> f64 {
    let mut pairs: Vec<(u32, u64)> = codes.iter().copied().zip(weights.iter().copied()).collect();
    pairs.sort_unstable();
    let groups = pairs.chunk_by(|a, b| a.0 == b.0);
    groups.map(|group| times_log(group.iter().map(|pair| pair.1).sum())).sum()
}

#[inline]
fn times_log(weight: u64) -> f64 {
    let size = weight as f64;
    if weight < 2048 { weighted_log(weight as usize) } else { size * size.log2() }
}
