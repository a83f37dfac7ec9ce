//! Past games: a calendar of one variant's dailies, and a list of all.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};
use serde::Deserialize;

use super::Page;
use crate::player::GameRequest;
use crate::player::home::{PastGame, Variant};
use crate::web::{Caller, Error, Query, Result, Visit};
use polydle_core::text::excerpt;
use polydle_view::capitalized;

const GAMES_A_PAGE: usize = 50;

#[derive(Deserialize)]
pub(crate) struct PastQuery {
    rules: Option<String>,
    words: Option<String>,
    /// As `2026-12`.
    month: Option<String>,
    #[serde(default)]
    skip: usize,
}

struct Calendar<'a> {
    games: &'a [PastGame],
    variant: &'a Variant,
    first: Date,
    today: Date,
    /// Whether a day that was missed can still be played.
    is_playable: bool,
}

pub(crate) fn page(visit: &Visit, Query(query): Query<PastQuery>) -> Result<Page> {
    let (app, caller) = (&visit.app, visit.caller);
    let (backend, now, is_playable) = (&app.backend, app.backend.now(), caller == Caller::Owner);
    let (games, mut settings) =
        (backend.library(caller)?.history(now.time_zone()), visit.settings()?);
    // A league's dailies are on its own lists.
    settings.words.retain(|_| is_playable);
    let asked @ (rules, words) = (query.rules.as_deref(), query.words.as_deref());
    let usual = GameRequest::variant(visit.home(), &settings, asked, backend.own_rulesets());
    let is_asked_for = |it: &Variant| {
        rules.is_none_or(|rules| rules == it.rules) && words.is_none_or(|words| words == it.words)
    };
    let variant = PastGame::calendar(&games, usual.as_ref(), is_asked_for).ok_or_else(|| {
        Error::not_found(format!("there is no ruleset `{}`", excerpt(rules.unwrap_or_default())))
    })?;
    let first =
        query.month.map_or(Ok(now.date().first_of_month()), |it| format!("{it}-01").parse());
    let first = first.map_err(|_| Error::bad_request("write a month like 2026-12"))?;
    let calendar = Calendar { games: &games, variant, first, today: now.date(), is_playable };
    let others: BTreeSet<_> = PastGame::dailies(&games).filter(|&it| it != variant).collect();
    let mut rulesets = app.ruleset_names();
    rulesets.truncate(if is_playable { usize::MAX } else { backend.own_rulesets().len() });
    let next = query.skip.saturating_add(GAMES_A_PAGE);
    visit.page("Past games", html! {
        section .card .stack hidden[caller.is_guest()] {
            (calendar.markup())
            form .actions action="/past" {
                select name="rules" aria-label="Ruleset" { (super::options(&rulesets, &variant.rules)) }
                button { "Show" }
                @for other in others { a href={ "/past?" (query_of(other)) } { (capitalized(&other.to_string())) } }
            }
        }
        section .card {
            h2 { "All games" }
            @if games.is_empty() { p { "No finished games yet." } }
            ul .list { @for game in games.iter().skip(query.skip).take(GAMES_A_PAGE) { (entry(game)) } }
            @if games.len() > next { a href={ "/past?skip=" (next) } { "Earlier games" } }
        }
    })
}

/// Names need no escaping.
fn query_of(variant: &Variant) -> String {
    format!("rules={}&words={}", variant.rules, variant.words)
}

fn entry(game: &PastGame) -> Markup {
    html! {
        li {
            span .grow {
                b { (capitalized(&game.variant.to_string())) } " " (game.outcome())
                p .aside {
                    (game.date)
                    @match game.daily { Some(1) => ", daily", Some(number) => { ", daily #" (number) }, None => {} }
                    @if game.is_elsewhere { ", elsewhere" }
                }
            }
            @if game.result.is_some() { a href={ "/review/" (game.key) } { "Review" } }
        }
    }
}

impl Calendar<'_> {
    fn markup(&self) -> Markup {
        let month =
            |day: Date| format!("/past?{}&month={}", query_of(self.variant), day.strftime("%Y-%m"));
        let (earlier, later) =
            (self.first.yesterday().ok(), self.first.last_of_month().tomorrow().ok());
        let days = self.first.series(1.day()).take(self.first.days_in_month() as usize).map(Some);
        let blanks =
            std::iter::repeat_n(None, self.first.weekday().to_monday_zero_offset() as usize);
        let cells: Vec<_> = blanks.chain(days).collect();
        html! {
            div .actions {
                h2 .grow {
                    (self.first.strftime("%B %Y")) " " small { (capitalized(&self.variant.to_string())) " dailies" }
                }
                @if let Some(day) = earlier { a .button href=(month(day)) aria-label="The month before" { "‹" } }
                @if let Some(day) = later.filter(|&day| day <= self.today) {
                    a .button href=(month(day)) aria-label="The month after" { "›" }
                }
            }
            table .calendar {
                thead { tr { @for day in ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"] { th { (day) } } } }
                tbody {
                    @for week in cells.chunks(7) {
                        tr { @for day in week { td aria-current=[(*day == Some(self.today)).then_some("date")] { @if let Some(day) = day { (self.day(*day)) } } } }
                    }
                }
            }
        }
    }

    fn day(&self, date: Date) -> Markup {
        let first = PastGame::first_daily(self.games, self.variant, date);
        html! {
            @match first.map(|game| (game, &game.result)) {
                Some((game, Some(result))) => {
                    a .swatch .green[result.is_won] .gray[!result.is_won] href={ "/review/" (game.key) } title=(game.outcome()) {
                        (date.day()) b { @if result.is_won { "✓" (result.guesses) } @else { "✗" } }
                    }
                }
                Some(_) => span .swatch .gray title="left unfinished" { (date.day()) b { "✗" } },
                None if self.is_playable && date <= self.today && date.year() >= 1970 => {
                    a href={ "/?" (query_of(self.variant)) "&date=" (date) } title="Play this day" { (date.day()) }
                }
                None => span { (date.day()) },
            }
        }
    }
}
