//! The statistics dialog.

use std::time::Duration;

use maud::{Markup, html};

use crate::player::home::Tally;
use polydle_view::{capitalized, clock};

pub(in crate::web) fn stats(tallies: &[Tally], has_coach: bool) -> Markup {
    html! {
        h2 #dialog-title { "Statistics" }
        @if tallies.is_empty() { p { "No finished games yet." } }
        @else if has_coach { p { a href="/coach" { "Coach: your trend, habits and opening" } } }
        @for tally in tallies {
            section .stack {
                h3 { (capitalized(&tally.heading)) }
                (figures(tally))
                (chart(tally))
            }
        }
    }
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
                    td {
                        svg .swatch .green[guesses.is_some() && guesses == tally.latest] aria-hidden="true" {
                            rect width={ (100 * games / tallest) "%" } height="100%" rx="3" {}
                        }
                    }
                    td { (games) }
                }
            }
        }
    }
}
