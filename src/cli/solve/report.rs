//! What `polydle solve` prints.

use std::io::Write;
use std::time::Duration;

use serde::Serialize;

use crate::cli::output;
use crate::cli::table::Table;
use crate::game::{Difficulty, Rules};
use crate::solver::Tree;
use crate::solver::exact::Solution;
use crate::text::{Name, count, printable, thousands};
use crate::words::{Word, WordList};

/// The result. `total`, `mean` and `worst` are null when no strategy was found that always wins.
#[derive(Serialize)]
pub(super) struct SolveReport<'a> {
    opener: Option<&'a str>,
    total: Option<usize>,
    mean: Option<f64>,
    worst: Option<usize>,
    proven: bool,
    interrupted: bool,
    breadth: Option<usize>,
    /// How many answers take one guess, two, and so on.
    histogram: Vec<usize>,
    rules: &'a Name,
    words: &'a Name,
    answers: usize,
    guesses: usize,
    difficulty: Difficulty,
    seconds: f64,
    #[serde(skip)]
    first_guess: Option<Word>,
    #[serde(skip)]
    opener_was_given: bool,
}

impl<'a> SolveReport<'a> {
    pub fn new(
        rules: &'a Rules,
        list: &'a WordList,
        opener: Option<Word>,
        breadth: Option<usize>,
        solution: &Solution,
        time: Duration,
    ) -> Self {
        let (tree, answers) = (solution.tree.as_ref(), list.answers().len());
        let first_guess = tree.map(Tree::guess).or(opener);
        SolveReport {
            opener: first_guess.map(|word| list.text(word)),
            total: tree.map(Tree::total),
            mean: tree.map(|tree| tree.total() as f64 / answers as f64),
            worst: tree.map(Tree::worst),
            proven: breadth.is_none() && !solution.interrupted,
            interrupted: solution.interrupted,
            breadth,
            histogram: tree.map(Tree::histogram).unwrap_or_default(),
            rules: &rules.name,
            words: list.name(),
            answers,
            guesses: rules.guesses,
            difficulty: rules.difficulty,
            seconds: time.as_millis() as f64 / 1000.0,
            first_guess,
            opener_was_given: opener.is_some(),
        }
    }

    pub fn print(&self, json: bool, list: &WordList) -> std::io::Result<()> {
        let mut out = output::stdout();
        if json {
            output::json(&mut out, self)?;
        } else {
            self.describe(&mut out, list)?;
        }
        out.flush()
    }

    fn describe(&self, out: &mut impl Write, list: &WordList) -> std::io::Result<()> {
        let answers = count(self.answers, "answer", "answers");
        let guesses = count(self.guesses, "guess", "guesses");
        writeln!(
            out,
            "{} on {}: {answers}, {guesses}, {} mode\n",
            self.rules, self.words, self.difficulty
        )?;

        let opener = self.first_guess.map(|word| printable(&list.capitals(word)).into_owned());
        let strategy = match &opener {
            Some(opener) if self.opener_was_given => format!("strategy that opens with {opener}"),
            _ => "strategy".to_owned(),
        };
        let claim = if let (Some(opener), Some(total), Some(mean), Some(worst)) =
            (opener, self.total, self.mean, self.worst)
        {
            let total = count(total, "guess", "guesses");
            writeln!(out, "{opener}: {total} in total, {mean:.4} on average, {worst} at worst\n")?;
            writeln!(out, "{}\n", histogram(&self.histogram))?;
            format!("no {strategy} takes fewer")
        } else {
            let claim = format!("no {strategy} always wins within {guesses}");
            if !self.proven {
                writeln!(out, "Found no {strategy} that always wins within {guesses}.")?;
            }
            claim
        };
        match self.breadth {
            _ if self.interrupted => writeln!(out, "Not proven: the search was interrupted."),
            Some(breadth) => {
                let tried = count(breadth, "guess", "guesses");
                writeln!(out, "Not proven: the search tried at most {tried} at each step.")
            }
            None => writeln!(out, "Proven: {claim}."),
        }
    }
}

fn histogram(answers_by_guesses: &[usize]) -> Table {
    const MAX_BAR_WIDTH: usize = 40;
    let most = answers_by_guesses.iter().copied().max().unwrap_or(1);
    let mut table = Table::new([">guesses", ">answers", ""]);
    for (guesses, &answers) in (1_usize..).zip(answers_by_guesses) {
        let bar = "█".repeat((answers * MAX_BAR_WIDTH).div_ceil(most));
        table.row([guesses.to_string(), thousands(answers), bar]);
    }
    table
}
