//! `--csv`: a row for each game.

use std::io::Write;

use serde::Serialize;

use crate::bots::arena::{GameResult, Judging};
use crate::cli::spreadsheet::inert;
use polydle_core::game::{Outcome, Puzzle};
use polydle_core::words::Word;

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

/// Writes one deal: a game for each bot.
pub(super) fn write(
    out: &mut csv::Writer<impl Write>,
    labels: &[String],
    judging: &Judging,
    games: &[GameResult],
) -> csv::Result<()> {
    for (label, result) in labels.iter().zip(games) {
        let GameResult { game, refusals, time, .. } = result;
        let text = |words: &[Word]| {
            inert(&Vec::from_iter(words.iter().map(|&it| game.list().text(it))).join(" "))
        };
        let (seed, deal) = match game.puzzle() {
            Puzzle::Dealt { seed, deal } => (Some(inert(seed.as_str())), Some(*deal)),
            _ => (None, None),
        };
        out.serialize(Row {
            bot: inert(label),
            seed,
            deal,
            outcome: game.outcome().map(Outcome::as_str),
            guesses: result.guesses(),
            score: game.score(),
            refusals: *refusals,
            seconds: time.as_secs_f64(),
            weight: judging.weight(game),
            answers: text(game.answers()),
            words: text(game.history()),
        })?;
    }
    Ok(())
}
