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
    let day = |date| day(&games, variant, date, is_playable && date <= now.date());
    let others: BTreeSet<_> = PastGame::dailies(&games).filter(|&it| it != variant).collect();
    let mut rulesets = app.ruleset_names();
    rulesets.truncate(if is_playable { usize::MAX } else { backend.own_rulesets().len() });
    let next = query.skip.saturating_add(GAMES_A_PAGE);
    visit.page("Past games", html! {
        section .card .stack hidden[caller.is_guest()] {
            (calendar(variant, first, now.date(), day))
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

/// The month that starts on `first`.
fn calendar(variant: &Variant, first: Date, today: Date, cell: impl Fn(Date) -> Markup) -> Markup {
    let month = |day: Date| format!("/past?{}&month={}", query_of(variant), day.strftime("%Y-%m"));
    let (earlier, later) = (first.yesterday().ok(), first.last_of_month().tomorrow().ok());
    let days = first.series(1.day()).take(first.days_in_month() as usize).map(Some);
    let blanks = std::iter::repeat_n(None, first.weekday().to_monday_zero_offset() as usize);
    let cells: Vec<_> = blanks.chain(days).collect();
    html! {
        div .actions {
            h2 .grow {
                (first.strftime("%B %Y")) " " small { (capitalized(&variant.to_string())) " dailies" }
            }
            @if let Some(day) = earlier { a .button href=(month(day)) aria-label="The month before" { "‹" } }
            @if let Some(day) = later.filter(|&day| day <= today) {
                a .button href=(month(day)) aria-label="The month after" { "›" }
            }
        }
        table .calendar {
            thead { tr { @for day in ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"] { th { (day) } } } }
            tbody {
                @for week in cells.chunks(7) {
                    tr { @for day in week { td aria-current=[(*day == Some(today)).then_some("date")] { @if let Some(day) = day { (cell(*day)) } } } }
                }
            }
        }
    }
}

/// `is_playable` is whether it can still be played, if it was missed.
fn day(games: &[PastGame], variant: &Variant, date: Date, is_playable: bool) -> Markup {
    let first = PastGame::first_daily(games, variant, date);
    html! {
        @match first.map(|game| (game, &game.result)) {
            Some((game, Some(result))) => {
                a .swatch .green[result.is_won] .gray[!result.is_won] href={ "/review/" (game.key) } title=(game.outcome()) {
                    (date.day()) b { @if result.is_won { "✓" (result.guesses) } @else { "✗" } }
                }
            }
            Some(_) => span .swatch .gray title="left unfinished" { (date.day()) b { "✗" } },
            None if is_playable && date.year() >= 1970 => {
                a href={ "/?" (query_of(variant)) "&date=" (date) } title="Play this day" { (date.day()) }
            }
            None => span { (date.day()) },
        }
    }
}
