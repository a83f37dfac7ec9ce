//! `--csv`: a row for each game.

use std::io::{self, Write};

use serde::Serialize;

use crate::arena::{GameResult, Judging};
use crate::cli::spreadsheet::inert;
use crate::game::{Outcome, Puzzle};
use crate::words::Word;

#[derive(Serialize)]
struct Row {
    bot: String,
    seed: Option<String>,
    deal: Option<u64>,
    outcome: Option<&'static str>,
    guesses: usize,
    score: usize,
    refusals: u64,
    seconds: f64,
    weight: f64,
    answers: String,
    words: String,
}

pub(super) struct Rows<'a, W: Write> {
    out: csv::Writer<W>,
    labels: &'a [String],
    judging: &'a Judging,
}

impl<'a, W: Write> Rows<'a, W> {
    pub fn new(out: W, labels: &'a [String], judging: &'a Judging) -> Self {
        Self { out: csv::Writer::from_writer(out), labels, judging }
    }

    /// Writes one deal: a game for each bot.
    pub fn write(&mut self, games: &[GameResult]) -> csv::Result<()> {
        for (label, result) in self.labels.iter().zip(games) {
            let GameResult { game, refusals, time, .. } = result;
            let text = |words: &[Word]| {
                inert(&Vec::from_iter(words.iter().map(|&it| game.list().text(it))).join(" "))
            };
            let (seed, deal) = match game.puzzle() {
                Puzzle::Dealt { seed, deal } => (Some(inert(seed.as_str())), Some(*deal)),
                _ => (None, None),
            };
            self.out.serialize(Row {
                bot: inert(label),
                seed,
                deal,
                outcome: game.outcome().map(Outcome::as_str),
                guesses: result.guesses(),
                score: game.score(),
                refusals: *refusals,
                seconds: time.as_secs_f64(),
                weight: self.judging.weight(game),
                answers: text(game.answers()),
                words: text(game.history()),
            })?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }
}
