//! Questions for the exact search, and their answers as `polydle solve --json` prints them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::exact::{BoardPosition, Monitor, Solution};
use crate::{Evaluation, Solver, Tree, colors};
use polydle_core::game::{Colors, Difficulty, FeedbackId, Rules, View};
use polydle_core::text::{Name, count};
use polydle_core::words::{Weights, Word, WordError, WordList, weight_of};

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
        let solution = self.position().fewest(opening, self.breadth, monitor);
        self.report(opening.first().copied(), solution)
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
        let position = BoardPosition { guesses_left: most, ..self.position() };
        let (solution, at_least) = position.shortest(opening, self.breadth, monitor, on_step);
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

    pub fn position(&self) -> BoardPosition<'_> {
        let Start { rules, list, candidates, legal, .. } = &self.start;
        let (difficulty, guesses_left) = (rules.difficulty, self.start.guesses_left());
        let (weights, work) = (self.weights, None);
        BoardPosition { list, candidates, legal, difficulty, guesses_left, weights, work }
    }

    /// `opener` is the first guess, if that was given.
    pub fn report(&self, opener: Option<Word>, solution: Solution) -> Report<'_> {
        let Start { rules, list, rows, opening, candidates, .. } = &self.start;
        let tree = solution.tree.as_ref();
        let weight = |word| weight_of(self.weights, word);
        let cost = |tree: &Tree| -> u64 {
            candidates.iter().map(|&it| tree.guesses_for(list, it) as u64 * weight(it)).sum()
        };
        let row = |&(word, colors): &(Word, Colors)| format!("{}:{colors}", list.text(word));
        let precede = |tree, &(guess, colors): &_| Tree::new(guess, false, vec![(colors, tree)]);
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
            after: rows.iter().map(row).collect(),
            guesses_left: self.start.guesses_left(),
            table: None,
            tree: solution.tree.map(|tree| rows.iter().rfold(tree, precede)),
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
        let breadth = self.breadth.unwrap_or(0);
        hasher.update(format!("{} {} {breadth};", rules.guesses, rules.difficulty).as_bytes());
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

/// Where a search starts: after some rows, and with some words to come.
///
/// An error of its methods is the cause alone, for the caller to say what was wrong.
pub struct Start<'a> {
    pub rules: &'a Rules,
    pub list: &'a WordList,
    /// The guesses already made.
    pub rows: Vec<(Word, Colors)>,
    /// The guesses to make next, whatever the colours.
    pub opening: Vec<Word>,
    pub candidates: Vec<Word>,
    pub legal: Vec<Word>,
}

impl<'a> Start<'a> {
    /// The first guess of a game.
    pub fn new(rules: &'a Rules, list: &'a WordList) -> Result<Self, String> {
        if rules.adversary {
            return Err(format!(
                "{} has an adversary, and `solve` needs an answer that stays put; \
                 `polydle arena best --rules {0}` plays against it",
                rules.name
            ));
        }
        Tree::suits(rules).map_err(|obstacle| {
            format!("{obstacle}; solve --rules wordle, or try `polydle arena best` on this game")
        })?;
        let (candidates, legal) = (list.answers().to_vec(), list.accepted().collect());
        Ok(Self { rules, list, rows: Vec::new(), opening: Vec::new(), candidates, legal })
    }

    pub fn guesses_left(&self) -> usize {
        self.rules.guesses - self.rows.len()
    }

    /// Adds a guess that has been made, with its colours. Pegs may come in any order.
    pub fn play(&mut self, typed: &str, shown: Colors) -> Result<(), String> {
        let Self { list, rules, .. } = *self;
        let (guess, name, length) = (self.find(typed)?, list.name(), list.length());
        if shown.length() != length {
            let given = count(shown.length(), "colour", "colours");
            return Err(format!("that is {given}, and the words of {name} have {length} tiles"));
        }
        let shown = list.feedback().table().and_then(|it| it.as_told(shown)).unwrap_or(shown);
        self.check_legal(guess, &self.rows)?;
        self.candidates.retain(|&answer| colors(list, guess, answer) == shown);
        self.legal.retain(|&word| {
            list.feedback().allows(rules.difficulty, list.tiles(guess), shown, list.tiles(word))
        });
        let earlier = if self.rows.is_empty() { "" } else { " after the rows before" };
        self.rows.push((guess, shown));
        if shown.is_win() {
            Err("that wins the game, so there is nothing left to solve".to_owned())
        } else if self.candidates.is_empty() {
            Err(format!("no answer of {name} gives those colours{earlier}"))
        } else if self.guesses_left() == 0 {
            Err(format!("that is the last of {}", count(rules.guesses, "guess", "guesses")))
        } else {
            Ok(())
        }
    }

    /// Adds a guess to make next, whatever the colours.
    pub fn open_with(&mut self, typed: &str) -> Result<(), String> {
        let guess = self.find(typed)?;
        self.check_legal(guess, &self.rows)?;
        for &answer in self.candidates.iter().filter(|answer| !self.opening.contains(answer)) {
            let row = |&earlier: &Word| (earlier, colors(self.list, earlier, answer));
            self.check_legal(guess, &Vec::from_iter(self.opening.iter().map(row)))?;
        }
        self.opening.push(guess);
        Ok(())
    }

    fn find(&self, typed: &str) -> Result<Word, String> {
        let list = self.list;
        list.find(typed).map_err(|error| match error {
            WordError::NotAWord => format!("it is not on the list {}", list.name()),
            _ => format!("the words of {} have {} tiles", list.name(), list.length()),
        })
    }

    fn check_legal(&self, guess: Word, rows: &[(Word, Colors)]) -> Result<(), String> {
        let (list, difficulty) = (self.list, self.rules.difficulty);
        for &(row, shown) in rows {
            if !list.feedback().allows(difficulty, list.tiles(row), shown, list.tiles(guess)) {
                let row = list.capitals(row);
                return Err(format!("{difficulty} mode forbids it once {row} shows {shown}"));
            }
        }
        Ok(())
    }
}
