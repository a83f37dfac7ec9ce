//! A result, as `polydle solve --json` prints it.

use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::start::Start;
use crate::game::Difficulty;
use crate::solver::Tree;
use crate::solver::exact::Solution;
use crate::text::Name;
use crate::words::{Weights, Word, weight_of};

/// What is to be made least.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(super) enum Objective {
    /// The guesses over all the answers, and so their mean
    #[value(alias = "mean")]
    Total,
    /// The guesses in the longest game
    Worst,
}

/// All that was asked.
pub(super) struct Question<'a> {
    pub start: Start<'a>,
    pub objective: Objective,
    pub breadth: Option<usize>,
    pub weights: Option<&'a Weights>,
    pub asked: Instant,
}

/// What a strategy takes. The numbers are null when none was found that always wins.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Figures {
    pub opener: Option<String>,
    pub total: Option<usize>,
    pub mean: Option<f64>,
    pub worst: Option<usize>,
    pub proven: bool,
    pub interrupted: bool,
}

#[derive(Serialize)]
pub(super) struct Report<'a> {
    #[serde(flatten)]
    pub figures: Figures,
    breadth: Option<usize>,
    /// How many answers take one guess, two, and so on.
    pub histogram: Vec<usize>,
    rules: &'a Name,
    words: &'a Name,
    answers: usize,
    guesses: usize,
    difficulty: Difficulty,
    seconds: f64,
    objective: Objective,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst_at_least: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weighted_total: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opening: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after: Vec<String>,
    guesses_left: usize,
    /// In a table of all openers, the [`Question::fingerprint`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<&'a str>,
}

impl Question<'_> {
    /// `opener` is the first guess, if that was given.
    pub fn report(&self, opener: Option<Word>, solution: &Solution) -> Report<'_> {
        let Start { rules, list, rows, opening, candidates, .. } = &self.start;
        let tree = solution.tree.as_ref();
        let weight = |word| weight_of(self.weights, word);
        let cost = |tree: &Tree| {
            candidates
                .iter()
                .map(|&word| tree.guesses_for(list, word) as u64 * weight(word))
                .sum::<u64>()
        };
        let (cost, whole) = (tree.map(cost), candidates.iter().copied().map(weight).sum::<u64>());
        let figures = Figures {
            opener: tree.map(Tree::guess).or(opener).map(|word| list.text(word).to_owned()),
            total: tree.map(Tree::total),
            mean: cost.map(|cost| cost as f64 / whole as f64),
            worst: tree.map(Tree::worst),
            proven: self.breadth.is_none() && !solution.interrupted,
            interrupted: solution.interrupted,
        };
        Report {
            figures,
            breadth: self.breadth,
            histogram: tree.map(Tree::histogram).unwrap_or_default(),
            rules: &rules.name,
            words: list.name(),
            answers: candidates.len(),
            guesses: rules.guesses,
            difficulty: rules.difficulty,
            seconds: self.asked.elapsed().as_millis() as f64 / 1000.0,
            objective: self.objective,
            worst_at_least: None,
            weighted_total: self.weights.zip(cost).map(|(weights, cost)| weights.as_count(cost)),
            opening: opening.iter().map(|&word| list.text(word)).collect(),
            after: rows
                .iter()
                .map(|&(word, colors)| format!("{}:{colors}", list.text(word)))
                .collect(),
            guesses_left: self.start.guesses_left(),
            table: None,
        }
    }

    /// Stands for all that an opener's result depends on.
    pub fn fingerprint(&self) -> String {
        let Start { rules, list, rows, candidates, .. } = &self.start;
        let mut hasher = blake3::Hasher::new();
        hasher.update(list.hash().as_bytes());
        hasher.update(
            format!("{} {} {};", rules.guesses, rules.difficulty, self.breadth.unwrap_or(0))
                .as_bytes(),
        );
        for &(word, colors) in rows {
            hasher.update(format!("{} {colors};", word.index()).as_bytes());
        }
        if let Some(weights) = self.weights {
            for &word in candidates {
                hasher.update(&weights.as_count(weights.of(word)).to_le_bytes());
            }
        }
        hasher.finalize().to_hex()[..16].to_owned()
    }
}
