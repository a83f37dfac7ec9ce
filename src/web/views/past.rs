//! Past games: a calendar of one ruleset's dailies, and a list of all.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};
use serde::Deserialize;

use crate::player::home::PastGame;
use crate::web::error::{Error, Result};
use polydle_core::text::Name;
use polydle_view::capitalized;

const GAMES_A_PAGE: usize = 50;

#[derive(Deserialize)]
pub(in crate::web) struct PastQuery {
    rules: Option<String>,
    /// As `2026-12`.
    month: Option<String>,
    #[serde(default)]
    skip: usize,
}

struct Calendar<'a> {
    games: &'a [PastGame],
    rules: Name,
    first: Date,
    today: Date,
    /// Whether a day that was missed can still be played.
    is_playable: bool,
}

/// `usual` is the ruleset of the settings.
pub(in crate::web) fn past(
    games: &[PastGame],
    query: &PastQuery,
    (today, usual): (Date, &str),
    is_playable: bool,
) -> Result<Markup> {
    let dailies =
        || games.iter().filter(|game| game.daily.is_some()).map(|game| game.rules.as_str());
    let mut choices =
        query.rules.as_deref().into_iter().chain(dailies()).chain([usual, "octordle"]);
    let rules = choices
        .find_map(|name| name.parse().ok())
        .ok_or_else(|| Error::bad_request("no ruleset"))?;
    let first = match &query.month {
        Some(month) => format!("{month}-01")
            .parse()
            .map_err(|_| Error::bad_request("write a month like 2026-12"))?,
        None => today.first_of_month(),
    };
    let calendar = Calendar { games, rules, first, today, is_playable };
    let others: BTreeSet<_> = dailies().filter(|&name| name != calendar.rules.as_str()).collect();
    let next = query.skip.saturating_add(GAMES_A_PAGE);
    Ok(html! {
        section .card .stack {
            (calendar.markup())
            p .actions { @for name in others { a href={ "/past?rules=" (name) } { (capitalized(name)) } } }
        }
        section .card {
            h2 { "All games" }
            @if games.is_empty() { p { "No finished games yet." } }
            ul .list { @for game in games.iter().skip(query.skip).take(GAMES_A_PAGE) { (entry(game)) } }
            @if games.len() > next { a href={ "/past?skip=" (next) } { "Earlier games" } }
        }
    })
}

fn entry(game: &PastGame) -> Markup {
    html! {
        li {
            span .grow {
                b { (capitalized(&game.rules)) } " " (game.outcome())
                p .aside {
                    (game.date)
                    @match game.daily { Some(1) => ", daily", Some(number) => { ", daily #" (number) }, None => {} }
                }
            }
            @if game.result.is_some() { a href={ "/review/" (game.key) } { "Review" } }
        }
    }
}

impl Calendar<'_> {
    fn markup(&self) -> Markup {
        let month =
            |day: Date| format!("/past?rules={}&month={}", self.rules, day.strftime("%Y-%m"));
        let (earlier, later) =
            (self.first.yesterday().ok(), self.first.last_of_month().tomorrow().ok());
        let days = self.first.series(1.day()).take(self.first.days_in_month() as usize).map(Some);
        let blanks =
            std::iter::repeat_n(None, self.first.weekday().to_monday_zero_offset() as usize);
        let cells: Vec<_> = blanks.chain(days).collect();
        html! {
            div .actions {
                h2 .grow {
                    (self.first.strftime("%B %Y")) " " small { (capitalized(self.rules.as_str())) " dailies" }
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
        let first = PastGame::first_daily(self.games, self.rules.as_str(), date);
        html! {
            @match first.map(|game| (game, &game.result)) {
                Some((game, Some(result))) => {
                    a .swatch .green[result.is_won] .gray[!result.is_won] href={ "/review/" (game.key) } title=(game.outcome()) {
                        (date.day()) b { @if result.is_won { "✓" (result.guesses) } @else { "✗" } }
                    }
                }
                Some(_) => span .swatch .gray title="left unfinished" { (date.day()) b { "✗" } },
                None if self.is_playable && date <= self.today && date.year() >= 1970 => {
                    a href={ "/?rules=" (self.rules) "&date=" (date) } title="Play this day" { (date.day()) }
                }
                None => span { (date.day()) },
            }
        }
    }
}
