//! Random lists, and brute force that knows only the referee's rules.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::Tree;
use crate::exact::BoardPosition;
use polydle_core::game::{Colors, Difficulty};
use polydle_core::text::Source;
use polydle_core::words::{Weights, Word, WordList, weight_of};

/// A random list of `answers` answers among `words` words. Only the last `varied` tiles differ, so
/// that words are alike enough to be hard to tell apart.
pub fn random_list(
    seed: u64,
    length: usize,
    varied: usize,
    letters: u8,
    answers: usize,
    words: usize,
) -> WordList {
    let mut random = blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof();
    let (mut seen, mut texts) = (BTreeSet::new(), Vec::new());
    while texts.len() < words {
        let mut bytes = vec![0; length];
        random.fill(&mut bytes[length - varied..]);
        // Squaring makes some letters much more common than others, as in a language.
        let letter =
            |byte: u8| b'a' + ((usize::from(byte).pow(2) * usize::from(letters)) >> 16) as u8;
        let text: String = bytes.into_iter().map(letter).map(char::from).collect();
        if seen.insert(text.clone()) {
            texts.push(text);
        }
    }
    let (answers, allowed) = (texts[..answers].join(" "), texts.join(" "));
    list_of(&answers, &allowed)
}

pub fn list_of(answers: &str, allowed: &str) -> WordList {
    let toml = format!("name = 'test'\nanswers = '{answers}'\nallowed = '{allowed}'");
    WordList::from_toml(&Source::new("test.toml", toml)).unwrap()
}

pub fn start<'a>(
    list: &'a WordList,
    legal: &'a [Word],
    difficulty: Difficulty,
    guesses_left: usize,
) -> BoardPosition<'a> {
    BoardPosition {
        list,
        candidates: list.answers(),
        legal,
        difficulty,
        guesses_left,
        weights: None,
        work: None,
    }
}

/// Tries every legal guess in every position.
#[derive(Default)]
pub struct BruteForce<'a> {
    weights: Option<&'a Weights>,
    known: HashMap<(Vec<Word>, Vec<Word>, usize), Option<u32>>,
}

impl<'a> BruteForce<'a> {
    pub fn weighted(weights: &'a Weights) -> Self {
        Self { weights: Some(weights), known: HashMap::new() }
    }

    fn weight(&self, position: BoardPosition) -> u32 {
        position.candidates.iter().map(|&word| weight_of(self.weights, word) as u32).sum()
    }

    pub fn best(&mut self, position: BoardPosition) -> Option<u32> {
        if position.guesses_left == 0 || position.candidates.len() == 1 {
            return (position.guesses_left > 0).then_some(self.weight(position));
        }
        let key = (position.candidates.to_vec(), position.legal.to_vec(), position.guesses_left);
        if let Some(&total) = self.known.get(&key) {
            return total;
        }
        let total = position.legal.iter().filter_map(|&guess| self.after(position, guess)).min();
        self.known.insert(key, total);
        total
    }

    pub fn after(&mut self, position: BoardPosition, guess: Word) -> Option<u32> {
        let BoardPosition { list, difficulty, .. } = position;
        let mut groups: BTreeMap<u32, Vec<Word>> = BTreeMap::new();
        for &answer in position.candidates.iter().filter(|&&answer| answer != guess) {
            groups.entry(colors(list, guess, answer).code()).or_default().push(answer);
        }
        groups.values().try_fold(self.weight(position), |total, candidates| {
            let row = colors(list, guess, candidates[0]);
            let is_legal = |word: &Word| {
                list.feedback().allows(difficulty, list.tiles(guess), row, list.tiles(*word))
            };
            let legal: Vec<Word> = position.legal.iter().copied().filter(is_legal).collect();
            let guesses_left = position.guesses_left - 1;
            Some(
                total
                    + self.best(BoardPosition {
                        candidates,
                        legal: &legal,
                        guesses_left,
                        ..position
                    })?,
            )
        })
    }
}

fn colors(list: &WordList, guess: Word, answer: Word) -> Colors {
    list.feedback().colors(list.tiles(guess), list.tiles(answer))
}

/// Plays `tree` against every candidate, checking each move, and returns the guesses taken.
pub fn play_out(position: BoardPosition, tree: &Tree) -> u32 {
    let BoardPosition { list, difficulty, .. } = position;
    let play = |&answer: &Word| {
        let (mut tree, mut rows) = (tree, Vec::new());
        loop {
            let guess = list.tiles(tree.guess());
            assert!(
                rows.iter()
                    .all(|&(row, colors)| list.feedback().allows(difficulty, row, colors, guess))
            );
            let colors = colors(list, tree.guess(), answer);
            rows.push((guess, colors));
            assert!(rows.len() <= position.guesses_left);
            if colors.is_win() {
                return rows.len() as u32;
            }
            tree = tree.after(colors).unwrap();
        }
    };
    let total = position.candidates.iter().map(play).sum();
    assert_eq!(tree.total(), total as usize);
    total
}
