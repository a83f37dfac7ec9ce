//! The coach's page.

use std::time::{Duration, Instant};

use axum::http::header;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use serde::Deserialize;

use crate::player::home::ScanDepth;
use crate::web::{Query, Result, Visit, views};
use polydle_solver::review::coach::{self, Coaching};
use polydle_view::coach::{NO_GAMES, findings, heading, span};

/// After this long, the page shows its progress and asks again.
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Deserialize)]
pub(crate) struct Progress {
    /// How many games earlier requests have reviewed.
    #[serde(default)]
    done: usize,
}

pub(crate) fn page(visit: &Visit, Query(Progress { done }): Query<Progress>) -> Result<Response> {
    let (home, objective) = (visit.home(), visit.settings()?.by);
    let groups = home.games_to_coach(&home.library(ScanDepth::Thorough), None);
    let (cache, started, total) =
        (home.review_cache(), Instant::now(), groups.iter().flatten().count());
    for (done, game) in groups.iter().flatten().enumerate().skip(done) {
        if started.elapsed() > PATIENCE {
            let again = [(header::REFRESH, format!("0; url=/coach?done={done}"))];
            let progress = html! {
                label .card .stack { "Reviewing your games: " (done) " of " (total) progress value=(done) max=(total) {} }
            };
            return Ok((again, visit.page("Coach", progress)?).into_response());
        }
        coach::prepare(game, &home.catalog.solver(game.list()), objective, &cache);
    }
    let coached = home.coach(&groups, objective, &|| ());
    let content = html! {
        @if coached.is_empty() { p .card { (NO_GAMES) } }
        @for coaching in &coached { (section(coaching)) }
    };
    Ok(visit.page("Coach", content)?.into_response())
}

fn section(coaching: &Coaching) -> Markup {
    html! {
        section .card .stack {
            h2 { (heading(coaching)) }
            (views::review::findings(&findings(coaching)))
            table .bars {
                thead { tr { th scope="col" { "Games" } th scope="col" { "Luck" } th scope="col" { "Skill" } td {} } }
                @for period in &coaching.trend {
                    tr {
                        th scope="row" { (span(period)) }
                        td { (period.luck.unwrap_or(0)) }
                        td { (period.skill.unwrap_or(0)) }
                        (views::bar(period.skill.unwrap_or(0).into(), period.last == coaching.games))
                    }
                }
            }
        }
    }
}
