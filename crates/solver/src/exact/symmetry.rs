//! Swaps of places and of tiles that change nothing, as a full set of codes has them.
//!
//! Two positions that such swaps turn into each other have one total. So have two guesses, if the
//! swaps also leave the answers as they are. A symmetry that is missed only costs time.

use smallvec::SmallVec;

use super::Node;
use super::table::{Hash, hash_of};
use crate::math::split_mix;
use polydle_core::game::{Color, Colors, FeedbackTable};
use polydle_core::words::{MAX_LENGTH, Tile, Word, WordList};

/// No more orders of the places than this are tried on a position.
const MAX_ORDERS: usize = 720;
/// Words are read as numbers below this, and their hashes are kept apart from others' by it.
const MAX_CODE: u64 = 1 << 60;

/// A byte for each place, or for each tile of the alphabet.
type Bytes = SmallVec<[u8; MAX_LENGTH]>;

/// The swaps that leave a game's guesses and its feedback as they are.
pub(crate) struct Symmetry {
    /// For each place, and for each tile, the first that it can be swapped with.
    place_classes: Bytes,
    tile_classes: Bytes,
    /// Orders of the places that those swaps reach.
    orders: Vec<Bytes>,
}

/// A way to rewrite words.
#[derive(Clone)]
struct Mapping {
    /// The place from which each place takes its tile.
    places: Bytes,
    /// What each tile becomes.
    tiles: Bytes,
}

/// Some words, each with its weight.
struct Set<'a> {
    words: Vec<(&'a [Tile], u64)>,
    /// How often each tile is in each place. A symmetry must keep these, which is quick to check.
    counts: Vec<[u16; MAX_LENGTH]>,
}

/// The symmetries that leave the answers of one position as they are.
pub(super) struct Stabilizer {
    /// For each tile, the first that it can be swapped with.
    tile_classes: Bytes,
    /// With those swaps, these give the others.
    mappings: Vec<Mapping>,
}

impl Symmetry {
    /// `None` if there is none. The search of Wordle's colours prunes by clues instead.
    pub fn find(list: &WordList, guesses: &[Word]) -> Option<Self> {
        let (table, length, tiles) =
            (list.feedback().table()?, list.length(), list.alphabet().len());
        (tiles as u64).checked_pow(length as u32).filter(|&codes| codes <= MAX_CODE)?;
        let set = Set::new(list, guesses.iter().map(|&guess| (guess, 1)));
        let tile_classes = set.tile_classes(|one, other| compares_alike(table, one, other));
        let place_classes = classes(length, |one, other| {
            let mut swap = set.identity();
            swap.places.swap(one, other);
            set.counts.iter().all(|counts| counts[one] == counts[other])
                && set.is_kept_by(&swap)
                && shows_alike(table, &set, one, other)
        });
        let mut orders = vec![in_order(length)];
        for place in 0..length {
            let known = orders.len();
            for other in (0..place).filter(|&other| place_classes[other] == place_classes[place]) {
                for index in 0..known.min(MAX_ORDERS - orders.len()) {
                    let mut order = orders[index].clone();
                    order.swap(place, other);
                    orders.push(order);
                }
            }
        }
        let has_any = orders.len() > 1 || tile_classes != in_order(tiles);
        has_any.then_some(Self { place_classes, tile_classes, orders })
    }

    /// A hash of the answers of `node` that most symmetric positions share. Places and tiles are
    /// put in the order of their counts first.
    pub(super) fn hash(&self, node: Node) -> Hash {
        let set = Set::of(node);
        let mut ranks = [0_u64; MAX_LENGTH];
        for counts in &set.counts {
            let counts = counts[..self.place_classes.len()].iter().map(|&count| u64::from(count));
            let tile = counts.clone().map(split_mix).fold(0, u64::wrapping_add);
            for (rank, count) in ranks.iter_mut().zip(counts) {
                *rank = rank.wrapping_add(split_mix(tile.wrapping_add(count)));
            }
        }
        let mut mapping = set.identity();
        let reorder = |from, to| mapping.places[to] = from;
        sort_within(&self.place_classes, |place| ranks[place], reorder);
        let rank = |tile: usize| {
            let counts = mapping.places.iter().map(|&place| set.counts[tile][usize::from(place)]);
            counts.fold(0, |rank: u64, count| rank.rotate_left(11) ^ u64::from(count))
        };
        let rename = |from, to| mapping.tiles[usize::from(from)] = to as Tile;
        sort_within(&self.tile_classes, rank, rename);
        set.hash(&mapping)
    }

    /// `None` if no symmetry is found that leaves the answers of `node` as they are.
    pub(super) fn stabilizer(&self, node: Node) -> Option<Stabilizer> {
        let set = Set::of(node);
        let are_alike =
            |one: usize, other: usize| self.tile_classes[one] == self.tile_classes[other];
        let tile_classes = set.tile_classes(are_alike);
        let mapping = |places: &Bytes| {
            let mut tiles = Bytes::new();
            for (tile, counts) in set.counts.iter().enumerate() {
                let fits = |&other: &usize| {
                    let mut pairs = places.iter().zip(&set.counts[other]);
                    pairs.all(|(&place, &count)| counts[usize::from(place)] == count)
                        && are_alike(tile, other)
                        && !tiles.contains(&(other as Tile))
                };
                tiles.push((0..set.counts.len()).find(fits)? as Tile);
            }
            Some(Mapping { places: places.clone(), tiles }).filter(|it| set.is_kept_by(it))
        };
        let others = self.orders[1..].iter().filter_map(mapping);
        let mappings: Vec<_> = [set.identity()].into_iter().chain(others).collect();
        let has_any = mappings.len() > 1 || tile_classes != mappings[0].tiles;
        has_any.then_some(Stabilizer { tile_classes, mappings })
    }
}

impl Stabilizer {
    /// Whether `guess` is to be tried, as nothing here turns it into one that sorts earlier.
    pub fn is_first(&self, guess: &[Tile]) -> bool {
        self.mappings.iter().all(|mapping| {
            // Each new tile becomes the first unused one of its class.
            let (mut mapped, mut first) = ([0; MAX_LENGTH], [0; MAX_LENGTH]);
            for (place, tile) in mapping.apply(guess).enumerate() {
                let class = self.tile_classes[usize::from(tile)];
                let is_free = |&other: &Tile| {
                    self.tile_classes[usize::from(other)] == class
                        && !first[..place].contains(&other)
                };
                let renamed = match mapped[..place].iter().position(|&earlier| earlier == tile) {
                    Some(earlier) => first[earlier],
                    None => (class..self.tile_classes.len() as Tile).find(is_free).unwrap_or(tile),
                };
                if renamed != guess[place] {
                    return renamed > guess[place];
                }
                (mapped[place], first[place]) = (tile, renamed);
            }
            true
        })
    }
}

impl Mapping {
    fn apply(&self, word: &[Tile]) -> impl Iterator<Item = Tile> {
        let tiles = self.tiles.as_slice();
        self.places.iter().map(move |&place| tiles[usize::from(word[usize::from(place)])])
    }
}

impl<'a> Set<'a> {
    fn new(list: &'a WordList, words: impl Iterator<Item = (Word, u64)>) -> Self {
        let words: Vec<_> = words.map(|(word, weight)| (list.tiles(word), weight)).collect();
        let mut counts = vec![[0_u16; MAX_LENGTH]; list.alphabet().len()];
        for &(tiles, _) in &words {
            for (place, &tile) in tiles.iter().enumerate() {
                let count = &mut counts[usize::from(tile)][place];
                *count = count.wrapping_add(1);
            }
        }
        Self { words, counts }
    }

    fn of(node: Node<'a>) -> Self {
        let table = node.table;
        Self::new(table.list, node.rows.iter().map(|&row| (table.answer(row), table.weight(row))))
    }

    fn identity(&self) -> Mapping {
        Mapping { places: in_order(self.words[0].0.len()), tiles: in_order(self.counts.len()) }
    }

    /// Stands for what `mapping` makes of the words, in any order.
    fn hash(&self, mapping: &Mapping) -> Hash {
        let base = self.counts.len() as u64;
        self.words.iter().fold([0, 0], |sum: Hash, &(word, weight)| {
            let code = mapping.apply(word).fold(0, |code, tile| code * base + u64::from(tile));
            let hash = hash_of(MAX_CODE + code);
            [0, 1].map(|half| sum[half].wrapping_add(hash[half].wrapping_mul(2 * weight + 1)))
        })
    }

    fn is_kept_by(&self, mapping: &Mapping) -> bool {
        self.hash(mapping) == self.hash(&self.identity())
    }

    /// The classes of tiles whose swaps are allowed, and leave the words as they are.
    fn tile_classes(&self, is_allowed: impl Fn(usize, usize) -> bool) -> Bytes {
        classes(self.counts.len(), |one, other| {
            self.counts[one] == self.counts[other] && is_allowed(one, other) && {
                let mut swap = self.identity();
                swap.tiles.swap(one, other);
                self.is_kept_by(&swap)
            }
        })
    }
}

fn in_order(count: usize) -> Bytes {
    (0..count).map(|index| index as u8).collect()
}

/// For each of `count` things, the first that it can be swapped with.
fn classes(count: usize, can_swap: impl Fn(usize, usize) -> bool) -> Bytes {
    let mut classes = Bytes::new();
    for one in 0..count {
        let is_like = |&other: &usize| usize::from(classes[other]) == other && can_swap(one, other);
        classes.push((0..one).find(is_like).unwrap_or(one) as u8);
    }
    classes
}

/// Tells `moved` where each thing goes, when those of a class are sorted among themselves.
fn sort_within(classes: &[u8], rank: impl Fn(usize) -> u64, mut moved: impl FnMut(u8, usize)) {
    let mut slots = in_order(classes.len());
    slots.sort_by_key(|&slot| classes[usize::from(slot)]);
    let ranked = |&thing: &u8| (classes[usize::from(thing)], rank(thing.into()), thing);
    let mut things: SmallVec<[_; MAX_LENGTH]> = slots.iter().map(ranked).collect();
    things.sort_unstable();
    things.into_iter().zip(slots).for_each(|((.., thing), slot)| moved(thing, slot.into()));
}

/// Whether a swap of two tiles in both words leaves every row's colours as they are.
fn compares_alike(table: &FeedbackTable, one: usize, other: usize) -> bool {
    table.compared().is_none_or(|colors| {
        let mut swap = in_order(colors.len());
        swap.swap(one, other);
        let swapped = |tile: usize| usize::from(swap[tile]);
        let is_kept = |guess: usize, answer: usize| {
            colors[guess][answer] == colors[swapped(guess)][swapped(answer)]
        };
        (0..colors.len()).all(|tile| is_kept(one, tile) && is_kept(tile, one))
    })
}

/// Whether answers that a guess leaves together still are after a swap of two places in all words.
fn shows_alike(table: &FeedbackTable, guesses: &Set, one: usize, other: usize) -> bool {
    // Wordle's yellows go to the leftmost copies of a tile, so they do not move with their places.
    let repeats = |word: &[Tile]| (1..word.len()).any(|place| word[..place].contains(&word[place]));
    let yellows_stray = table.compared().is_none() && guesses.words.iter().any(|it| repeats(it.0));
    let Some(shown) = table.shown() else { return !yellows_stray };
    let mut partners = vec![None; shown.len()];
    (0..).zip(shown).all(|(code, &told)| {
        let row = Colors::from_code(code, guesses.words[0].0.len());
        let row: SmallVec<[Color; MAX_LENGTH]> = row.iter().collect();
        let swapped = |one, other| {
            let mut row = row.clone();
            row.swap(one, other);
            Colors::from_tiles(row).map(|row| shown[row.code() as usize])
        };
        let mut open = (0..row.len()).filter(|&place| yellows_stray && row[place] != Color::Green);
        let (first, partner) = (open.next().unwrap_or(0), swapped(one, other));
        *partners[told as usize].get_or_insert(partner) == partner
            && open.all(|place| swapped(first, place) == Some(told))
    })
}
