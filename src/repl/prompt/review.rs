//! `:review`, `:retry` and `:coach`.

use std::time::Duration;

use anyhow::{Context, Error, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish};

use super::{Prompt, Retried};
use crate::player::home::{ScanDepth, Settings};
use crate::repl::stats::keep_ruleset;
use crate::repl::terminal::columns;
use polydle_core::replay::Record;
use polydle_core::text::excerpt;
use polydle_solver::Objective;
use polydle_solver::review::Review;
use polydle_view::Tone;

impl Prompt<'_> {
    pub(super) fn review_last(&mut self, by: &str) -> Result<()> {
        let named = (!by.is_empty()).then(|| Settings::objective_named(by));
        let objective = named.transpose().map_err(Error::msg)?.unwrap_or(self.settings.by);
        let record = self.last_finished("review")?;
        self.review(&record, objective);
        Ok(())
    }

    pub(super) fn review(&mut self, record: &Record, objective: Objective) {
        let review = self.reviewed_by(record, objective);
        self.out.page(self.out.painter.review(&review, columns()));
        let turn = turn_to_retry(&review, record);
        if review.judged().next().is_some() {
            self.out.gap();
            self.out.say(
                Tone::Dim,
                &format!("Type :retry {turn} to try guess {turn} again, as practice."),
            );
        }
        self.retried = Some(Retried { record: record.clone(), usual_turn: Some(turn) });
    }

    /// Without a number, it goes back to the costliest guess.
    pub(super) fn retry(&mut self, turn: &str) -> Result<()> {
        let Retried { record, mut usual_turn } = match self.retried.clone() {
            Some(retried) => retried,
            None => Retried { record: self.session.last_finished("retry")?, usual_turn: None },
        };
        let turn = if turn.is_empty() {
            let find = || turn_to_retry(&self.reviewed_by(&record, self.settings.by), &record);
            *usual_turn.get_or_insert_with(find)
        } else {
            turn.parse()
                .ok()
                .with_context(|| format!("`{}` is not the number of a guess", excerpt(turn)))?
        };
        let parting = self.parting();
        self.session.retry(record.game(), turn)?;
        self.narrate();
        self.retried = Some(Retried { record, usual_turn });
        parting.iter().for_each(|text| self.out.say(Tone::Dim, text));
        Ok(())
    }

    pub(super) fn coach(&mut self, rules: &str) -> Result<()> {
        let home = self.session.home();
        let library = home.library(ScanDepth::Thorough);
        let mut tallies = library.statistics(home.system.now().date());
        let asked = (!rules.is_empty()).then(|| keep_ruleset(&mut tallies, home.catalog, rules));
        let games = home.games_to_coach(&library, asked.transpose()?.as_deref());
        let step = progress(games.iter().map(Vec::len).sum());
        let coached = home.coach(&games, self.settings.by, &step);
        self.out.page(self.out.painter.coach(&coached, columns()));
        Ok(())
    }

    fn reviewed_by(&self, record: &Record, objective: Objective) -> Review {
        let (game, catalog) = (record.game(), self.session.home().catalog);
        let step = progress(game.history().len());
        Review::of_record(record, &catalog.solver(game.list()), objective, &step)
    }
}

/// The costliest guess, or else the first that the player chose.
fn turn_to_retry(review: &Review, record: &Record) -> usize {
    review.costliest_move().map_or(record.game().rules().prefilled + 1, |(played, _)| played.turn)
}

/// Counts a step. A bar shows on a terminal once the wait is noticeable, until this is dropped.
fn progress(steps: usize) -> impl Fn() + Sync {
    const PATIENCE: Duration = Duration::from_millis(500);
    let bar = ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden());
    let bar = bar.with_finish(ProgressFinish::AndClear);
    move || {
        if bar.is_hidden() && bar.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(1);
    }
}
