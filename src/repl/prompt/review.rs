//! Going over past games: `:review`, `:retry`, `:coach`, `:stats` and `:history`.

use std::time::Duration;

use anyhow::{Error, Result, anyhow};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::Prompt;
use crate::catalog::{Catalog, Kind};
use crate::player;
use crate::player::home::{ScanDepth, Settings};
use crate::repl::history::{self, Query};
use crate::repl::output::columns;
use crate::repl::stats;
use polydle_core::replay::Record;
use polydle_core::text::excerpt;
use polydle_solver::Objective;
use polydle_solver::review::Review;
use polydle_view::Tone;

impl Prompt<'_> {
    pub(super) fn review_last(&mut self, by: Option<&str>) -> Result<()> {
        let by = by.map_or(Ok(self.settings.by), Settings::objective_named).map_err(Error::msg)?;
        self.last_finished("review").map(|record| self.review(record, by))
    }

    fn review(&mut self, record: Record, objective: Objective) {
        let review = review_of(self.session.home().catalog, &record, objective);
        self.out.page(self.out.painter.review(&review, columns()));
        let turn = turn_to_retry(&review, &record);
        if review.judged().next().is_some() {
            let tip = format!("Type :retry {turn} to try guess {turn} again, as practice.");
            self.out.gap();
            self.out.say(Tone::Dim, &tip);
        }
        self.retried = Some((record, Some(turn)));
    }

    /// Without a number, it goes back to the costliest guess.
    pub(super) fn retry(&mut self, turn: Option<&str>) -> Result<()> {
        let last = || self.session.last_finished("retry").map(|record| (record, None));
        let (record, mut costliest) = self.retried.clone().map_or_else(last, Ok)?;
        let (catalog, by) = (self.session.home().catalog, self.settings.by);
        let find = || turn_to_retry(&review_of(catalog, &record, by), &record);
        let no_number = |typed| anyhow!("`{}` is not the number of a guess", excerpt(typed));
        let turn = match turn {
            Some(typed) => typed.parse().map_err(|_| no_number(typed))?,
            None => *costliest.get_or_insert_with(find),
        };
        let parting = self.parting();
        self.session.retry(record.game(), turn)?;
        self.narrate();
        self.retried = Some((record, costliest));
        parting.iter().for_each(|text| self.out.say(Tone::Dim, text));
        Ok(())
    }

    pub(super) fn coach(&mut self, rules: Option<&str>) -> Result<()> {
        let (home, library) =
            (self.session.home(), self.session.home().library(ScanDepth::Thorough));
        let rules = stats::tallies(home, &library, rules)?.1;
        let coached = stats::coach(home, &library, rules.as_deref(), self.settings.by);
        self.out.page(self.out.painter.coach(&coached, columns()));
        Ok(())
    }

    /// The game at hand comes first.
    pub(super) fn stats(&mut self, rules: Option<&str>) -> Result<()> {
        let (home, view) = (self.session.home(), self.session.view());
        let library = home.library(ScanDepth::Thorough);
        library.warning().into_iter().for_each(|warning| self.out.notices.add(warning));
        let (mut tallies, asked) = stats::tallies(home, &library, rules)?;
        let (rules, list) = (view.rules().name.as_str(), view.list().name().as_str());
        tallies.sort_by_key(|tally| (tally.rules != rules, tally.words != list));
        self.out.page(stats::report(&self.out.painter, &tallies, asked.as_deref()));
        Ok(())
    }

    /// `argument` is a game's number, or any of a ruleset, a list and a month.
    pub(super) fn history(&mut self, argument: &str) -> Result<()> {
        let (home, library) = (self.session.home(), self.session.library(ScanDepth::Thorough));
        let (catalog, now) = (home.catalog, home.system.now());
        library.warning().into_iter().for_each(|warning| self.out.notices.add(warning));
        if let Ok(number) = argument.parse() {
            let record = self.session.record_of(library.past_game(number)?)?;
            let title = player::title_of(catalog, &record);
            self.out.say(Tone::Strong, &format!("Game {number}: {title}"));
            self.review(record, self.settings.by);
            return Ok(());
        }
        let (games, mut query) = (library.history(now.time_zone()), Query::default());
        let is_list = |word: &str| {
            let is_installed = |kind| catalog.names(kind).iter().any(|it| it.as_str() == word);
            (is_installed(Kind::List) || games.iter().any(|it| it.variant.words == word))
                && !is_installed(Kind::Ruleset)
        };
        for word in argument.split_whitespace() {
            if word.chars().all(|it| it.is_ascii_digit() || it.is_ascii_punctuation()) {
                query.month = Some(history::read_month(word).map_err(Error::msg)?);
            } else if is_list(word) {
                query.words = Some(word.to_owned());
            } else {
                let played = games.iter().map(|game| game.variant.rules.as_str());
                query.rules = Some(history::ruleset_name(played, catalog, word)?);
            }
        }
        let (painter, view) = (&self.out.painter, self.session.view());
        self.out.page(query.report(painter, home, &self.settings, &games, Some(&view)));
        Ok(())
    }
}

/// The costliest guess, or else the first that the player chose.
fn turn_to_retry(review: &Review, record: &Record) -> usize {
    review.costliest_move().map_or(record.game().rules().prefilled + 1, |(played, _)| played.turn)
}

/// Reviews a game under a progress bar.
pub(crate) fn review_of(catalog: &Catalog, record: &Record, objective: Objective) -> Review {
    let (solver, moves) = (catalog.solver(record.game().list()), record.game().history().len());
    Review::of_record(record, &solver, objective, &reviewing(moves))
}

/// Counts a step. A bar shows on a terminal once the wait is noticeable, until this is dropped.
pub(crate) fn reviewing(steps: usize) -> impl Fn() + Sync {
    const PATIENCE: Duration = Duration::from_millis(500);
    let style = ProgressStyle::with_template("Reviewing {wide_bar} {human_pos}/{human_len}");
    let bar = ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden())
        .with_style(style.expect("the template is well formed"))
        .with_finish(ProgressFinish::AndClear);
    move || {
        if bar.is_hidden() && bar.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(1);
    }
}
