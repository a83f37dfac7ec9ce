//! The dialogs that only show something: the statistics, and help.

use std::time::Duration;

use axum::Json;
use maud::{Markup, html};

use super::Page;
use crate::player::home::Tally;
use crate::web::{Caller, Query, Result, Segment, Visit};
use polydle_view::page::live::example;
use polydle_view::{capitalized, clock, guide};

/// The ruleset and the list to show first.
#[derive(serde::Deserialize)]
pub(crate) struct First {
    rules: Option<String>,
    words: Option<String>,
}

pub(crate) fn stats_json(visit: &Visit, (): ()) -> Result<Json<Vec<Tally>>> {
    visit.statistics().map(Json)
}

pub(crate) fn stats(visit: &Visit, Query(First { rules, words }): Query<First>) -> Result<Page> {
    let mut tallies = visit.statistics()?;
    tallies
        .sort_by_key(|it| (Some(&it.rules) != rules.as_ref(), Some(&it.words) != words.as_ref()));
    Ok(super::html(html! {
        h2 #dialog-title { "Statistics" }
        @if tallies.is_empty() { p { "No finished games yet." } }
        @else if visit.caller == Caller::Owner { p { a href="/coach" { "Coach: your trend, habits and opening" } } }
        @for tally in &tallies {
            section .stack {
                h3 { (capitalized(&tally.heading)) }
                (figures(tally))
                (chart(tally))
            }
        }
    }))
}

fn figures(tally: &Tally) -> Markup {
    let time = tally.mean_seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let (streak, best_streak) = tally.main_streak();
    let figures = [
        ("Played", Some(tally.played.to_string())),
        ("Won", Some(format!("{}%", tally.percent_won()))),
        (if tally.days.is_some() { "Days in a row" } else { "Streak" }, Some(streak.to_string())),
        ("Best streak", Some(best_streak.to_string())),
        ("Wins in a row", tally.days.map(|_| tally.streak.to_string())),
        ("Mean score", tally.mean_score.map(|score| format!("{score:.1}"))),
        ("Mean time", time.map(clock)),
        ("With hints", (tally.hinted > 0).then(|| tally.hinted.to_string())),
    ];
    html! {
        dl .figures {
            @for (name, value) in figures { @if let Some(value) = value { div { dt { (name) } dd { (value) } } } }
        }
    }
}

fn chart(tally: &Tally) -> Markup {
    let bars = tally.bars();
    let tallest = bars.iter().map(|&(_, games)| games).max().unwrap_or(1);
    html! {
        table .bars {
            caption .aside { "Games by their number of guesses" }
            @for (guesses, games) in bars {
                tr {
                    th scope="row" { @match guesses { Some(guesses) => (guesses), None => "lost" } }
                    (super::bar(100 * games / tallest, guesses.is_some() && guesses == tally.latest))
                    td { (games) }
                }
            }
        }
    }
}

/// The rules, the strategy guide and the word list.
pub(crate) fn help(visit: &Visit, Segment(id): Segment) -> Result<Page> {
    let view = visit.game(&id)?.record.game().view();
    let (painter, list) = (&visit.app.painter(&visit.settings()?), view.list());
    Ok(super::html(html! {
        h2 #dialog-title { "Help" }
        details .stack open {
            summary { "The rules" }
            p { (guide::aim(view.rules(), list)) }
            @for lesson in guide::lessons(painter, list) {
                p { (lesson.heading) }
                @for (turn, moral) in lesson.morals.iter().enumerate() {
                    div .lesson { (example(&lesson.view, turn)) p { (moral) } }
                }
            }
            @for twist in guide::twists(view.rules()) { p { (twist) } }
            @if list.feedback().has_pegs() { p { "Tap a tile of a guess, or reach it by Tab and the arrows and press Space, to pencil it gray, yellow or green. The marks are your own notes." } }
            @if view.boards().len() > 1 {
                p {
                    "Tap a board, or its number, to give the keyboard that board's colours alone. Tap again for all. "
                    "The left and right arrow keys do the same."
                }
            }
        }
        details .stack {
            summary { "Strategy" }
            @for (lead, rest) in guide::strategy(list) { p { b { (lead) } " " (rest) } }
        }
        details .stack {
            summary { "The word list" }
            p { b { (list.name()) } @if let Some(about) = list.description() { ": " (about) } }
            p { (guide::sizes(list)) }
            @if let Some(credit) = list.credit() { p { "Credit: " (credit) } }
            p .aside { "Replays know this list by its fingerprint, " (list.fingerprint()) "." }
        }
    }))
}
