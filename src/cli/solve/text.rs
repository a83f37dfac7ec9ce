//! Results as people read them.

use std::io::{self, Write};

use crate::cli::table::Table;
use polydle_core::text::{count, listed, printable, thousands};
use polydle_core::words::Word;
use polydle_solver::solve::{Figures, Question, Report, Start};

/// Words the answers to one question.
pub(super) struct Text<'a>(pub &'a Question<'a>);

impl Text<'_> {
    /// One strategy.
    pub fn describe(&self, out: &mut impl Write, report: &Report<'_>) -> io::Result<()> {
        self.heading(out)?;
        let Figures { opener, total, mean, worst, proven, interrupted } = &report.figures;
        let opening: Vec<_> =
            self.0.start.opening.iter().map(|&word| self.capitals(word)).collect();
        let verb = if self.0.start.rows.is_empty() { "opens" } else { "goes on" };
        let strategy = match opening[..] {
            [] => "strategy".to_owned(),
            _ => format!("strategy that {verb} with {}", listed(&opening)),
        };
        let within = |guesses| format!("always wins within {}", self.guesses(guesses));
        let claim = if let (Some(opener), Some(total), Some(mean), Some(worst)) =
            (opener, total, mean, worst)
        {
            let opener = if opening.is_empty() { self.spelt(opener) } else { opening.join(" ") };
            let (total, average) = (self.guesses(*total), self.average());
            writeln!(
                out,
                "{opener}: {total} in total, {mean:.4} on {average}, {worst} at worst\n"
            )?;
            writeln!(out, "{}\n", histogram(&report.histogram))?;
            match report.worst_at_least {
                Some(_) => {
                    let allowed = self.0.start.guesses_left();
                    let excess = if *worst > allowed {
                        format!(", but the rules leave {allowed}")
                    } else {
                        String::new()
                    };
                    writeln!(out, "Proven: this strategy {}{excess}.", within(*worst))?;
                    format!("no {strategy} always wins in fewer")
                }
                None if self.0.weights.is_some() => {
                    format!("no {strategy} takes fewer on {average}")
                }
                None => format!("no {strategy} takes fewer"),
            }
        } else {
            let within = within(self.0.start.guesses_left());
            if !proven {
                writeln!(out, "Found no {strategy} that {within}.")?;
            }
            if let Some((guess, it)) = report.guess.zip(report.evaluation) {
                // Rounded down, so that only a sure win is 100%.
                let (guess, percent) = (self.spelt(guess), (it.win * 1e4 + 1e-9).floor() / 100.0);
                let play = if it.exact { "the best play" } else { "the best play found" };
                let (mean, average) = (it.expected, self.average());
                writeln!(out, "{guess} and {play} win {percent}%, in {mean:.4} on {average}.")?;
            }
            format!("no {strategy} {within}")
        };
        match report.worst_at_least {
            _ if *proven => writeln!(out, "Proven: {claim}."),
            Some(least) => {
                let least = self.guesses(least);
                writeln!(out, "Not proven: {least} may be enough, as {}.", self.doubt(*interrupted))
            }
            None => writeln!(out, "Not proven: {}.", self.doubt(*interrupted)),
        }
    }

    /// Openers, best first. `claim` is what has been proven, if the search was whole.
    pub fn tabulate<'f>(
        &self,
        out: &mut impl Write,
        rows: impl Iterator<Item = &'f Figures>,
        claim: &str,
        interrupted: bool,
    ) -> io::Result<()> {
        self.heading(out)?;
        let mean = if self.0.weights.is_some() { ">weighted mean" } else { ">mean" };
        let mut table = Table::new([">rank", "guess", ">total", mean, ">worst", ""]);
        let (mut rank, mut above) = (0, None);
        for (place, row) in (1_usize..).zip(rows) {
            let opener = self.spelt(row.opener.as_deref().unwrap_or_default());
            let (Some(total), Some(mean), Some(worst)) = (row.total, row.mean, row.worst) else {
                let remark = if row.proven { "cannot always win" } else { "no sure win found" };
                table.row(["", &opener, "", "", "", remark]);
                continue;
            };
            if above.replace(mean) != Some(mean) {
                rank = place;
            }
            table.row([
                thousands(rank),
                opener,
                thousands(total),
                format!("{mean:.4}"),
                worst.to_string(),
                String::new(),
            ]);
        }
        writeln!(out, "{table}\n")?;
        if interrupted || self.0.breadth.is_some() {
            writeln!(out, "Not proven: {}.", self.doubt(interrupted))
        } else {
            writeln!(out, "Proven: {claim}.")
        }
    }

    fn heading(&self, out: &mut impl Write) -> io::Result<()> {
        let Start { rules, list, rows, candidates, .. } = &self.0.start;
        let row = |&(word, colors)| format!("{} {colors}", self.capitals(word));
        let rows: Vec<_> = rows.iter().map(row).collect();
        let (after, left) = match rows[..] {
            [] => (String::new(), ""),
            _ => (format!(", after {}", listed(&rows)), " left"),
        };
        writeln!(
            out,
            "{} on {}{after}: {}, {}{left}, {} mode\n",
            rules.name,
            list.name(),
            count(candidates.len(), "answer", "answers"),
            count(self.0.start.guesses_left(), "guess", "guesses"),
            rules.difficulty
        )
    }

    /// Why a result is not proven.
    fn doubt(&self, interrupted: bool) -> String {
        match self.0.breadth.filter(|_| !interrupted) {
            Some(breadth) => format!(
                "the search tried at most {} at each step",
                count(breadth, "guess", "guesses")
            ),
            None => "the search was interrupted".to_owned(),
        }
    }

    fn guesses(&self, number: usize) -> String {
        if self.0.start.rows.is_empty() {
            count(number, "guess", "guesses")
        } else {
            count(number, "more guess", "more guesses")
        }
    }

    fn average(&self) -> &'static str {
        if self.0.weights.is_some() { "weighted average" } else { "average" }
    }

    pub fn capitals(&self, word: Word) -> String {
        printable(&self.0.start.list.capitals(word)).into_owned()
    }

    fn spelt(&self, text: &str) -> String {
        self.0.start.list.find(text).map(|word| self.capitals(word)).unwrap_or_default()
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
