//! Questions for the exact search, and their answers as `polydle solve --json` prints them.

mod start;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::start::Start;
use super::exact::{BoardPosition, Monitor, Shortest, Solution, WeightedPosition};
use super::{Evaluation, Solver, Tree};
use polydle_core::game::{Difficulty, FeedbackId, View};
use polydle_core::text::Name;
use polydle_core::words::{Weights, Word, weight_of};

/// What is to be solved, and how thoroughly.
pub struct Question<'a> {
    pub start: Start<'a>,
    pub breadth: Option<usize>,
    pub weights: Option<&'a Weights>,
}

/// What a strategy takes. The numbers are null when none was found that always wins.
#[derive(Clone, Serialize, Deserialize)]
pub struct Figures {
    pub opener: Option<String>,
    pub total: Option<usize>,
    pub mean: Option<f64>,
    pub worst: Option<usize>,
    pub proven: bool,
    pub interrupted: bool,
}

#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    pub figures: Figures,
    breadth: Option<usize>,
    /// How many answers take one guess, two, and so on.
    pub histogram: Vec<usize>,
    rules: &'a Name,
    words: &'a Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    feedback: Option<&'a FeedbackId>,
    answers: usize,
    guesses: usize,
    difficulty: Difficulty,
    /// For the caller to fill in, as the solver reads no clock.
    pub seconds: f64,
    objective: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worst_at_least: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weighted_total: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opening: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    after: Vec<String>,
    guesses_left: usize,
    #[serde(flatten)]
    pub evaluation: Option<Evaluation>,
    /// Where no strategy always wins, the guess that the evaluation is of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guess: Option<&'a str>,
    /// In a table of all openers, the [`Question::fingerprint`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<&'a str>,
    /// The strategy, from the first guess of the game.
    #[serde(skip)]
    pub tree: Option<Tree>,
}

impl Question<'_> {
    /// The strategy with the fewest guesses in total.
    pub fn fewest(&self, monitor: Monitor<'_>) -> Report<'_> {
        let opening = &self.start.opening;
        self.report(
            opening.first().copied(),
            self.position().fewest(opening, self.breadth, monitor),
        )
    }

    /// Adds to a `report` that has no strategy what the best play achieves all the same. `solver`
    /// has this question's list and weights.
    pub fn evaluate<'r>(&'r self, report: &mut Report<'r>, solver: &Solver) {
        let Start { rules, list, rows, opening, .. } = &self.start;
        let mut view = View::blank(Clone::clone(rules), Arc::clone(solver.list()));
        rows.iter().for_each(|&(word, colors)| view.push(word, &[Some(colors)]));
        let found = match opening[..] {
            [] => solver.likeliest_win(&view),
            [word] => solver.evaluate(&view, word).map(|it| (word, it)),
            _ => None,
        };
        (report.guess, report.evaluation) = found.map(|(word, it)| (list.text(word), it)).unzip();
    }

    /// The strategy whose longest game is shortest, and no longer than `most` guesses. `on_step` is
    /// given the longest game of the best so far.
    pub fn shortest(
        &self,
        most: usize,
        monitor: Monitor<'_>,
        on_step: &dyn Fn(Option<usize>),
    ) -> Report<'_> {
        let opening = &self.start.opening;
        let position = BoardPosition { guesses_left: most, ..self.start.position() };
        let on_step = |found: &Shortest| on_step(found.solution.tree.as_ref().map(Tree::worst));
        let Shortest { solution, at_least } =
            position.shortest(opening, self.breadth, monitor, &on_step);
        let mut report = self.report(opening.first().copied(), solution);
        report.figures.proven = at_least >= report.figures.worst.unwrap_or(most + 1);
        Report { objective: "worst", worst_at_least: Some(at_least), evaluation: None, ..report }
    }

    /// The `count` best first guesses, best first. If none always wins, one report says so.
    pub fn top(&self, count: usize, monitor: Monitor<'_>) -> Vec<Report<'_>> {
        let (trees, interrupted) = self.position().top(count, self.breadth, monitor);
        let none = trees.is_empty().then_some(None);
        let trees = trees.into_iter().map(Some).chain(none);
        trees.map(|tree| self.report(None, Solution { tree, interrupted })).collect()
    }

    pub fn position(&self) -> WeightedPosition<'_> {
        self.start.position().weighted(self.weights)
    }

    /// `opener` is the first guess, if that was given.
    pub fn report(&self, opener: Option<Word>, solution: Solution) -> Report<'_> {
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
        let sure = |expected| Evaluation { expected, win: 1.0, exact: figures.proven };
        Report {
            evaluation: figures.mean.map(sure),
            guess: None,
            figures,
            breadth: self.breadth,
            histogram: tree.map(Tree::histogram).unwrap_or_default(),
            rules: &rules.name,
            words: list.name(),
            feedback: list.feedback().id(),
            answers: candidates.len(),
            guesses: rules.guesses,
            difficulty: rules.difficulty,
            seconds: 0.0,
            objective: "total",
            worst_at_least: None,
            weighted_total: self.weights.zip(cost).map(|(weights, cost)| weights.as_count(cost)),
            opening: opening.iter().map(|&word| list.text(word)).collect(),
            after: rows
                .iter()
                .map(|&(word, colors)| format!("{}:{colors}", list.text(word)))
                .collect(),
            guesses_left: self.start.guesses_left(),
            table: None,
            tree: solution.tree.map(|tree| self.start.whole_game(tree)),
        }
    }

    /// Stands for all that an opener's result depends on.
    pub fn fingerprint(&self) -> String {
        let Start { rules, list, rows, candidates, .. } = &self.start;
        let mut hasher = blake3::Hasher::new();
        hasher.update(list.hash().as_bytes());
        if let Some(feedback) = list.feedback().id() {
            hasher.update(feedback.fingerprint.to_string().as_bytes());
        }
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
