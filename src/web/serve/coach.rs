//! The coach's page.

use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use serde::Deserialize;

use crate::player::home::Home;
use crate::web::app::Shared;
use crate::web::backend::Caller;
use crate::web::body::Query;
use crate::web::error::Result;
use crate::web::views::{self, shell};
use polydle_solver::review::coach::{self, Coaching};
use polydle_view::coach::{NO_GAMES, findings, heading, span};

/// After this long, the page shows its progress and asks again.
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Deserialize)]
pub(in crate::web) struct Progress {
    /// How many games earlier requests have reviewed.
    #[serde(default)]
    done: usize,
}

pub(in crate::web) async fn page(
    State(app): State<Shared>,
    caller: Caller,
    Query(Progress { done }): Query<Progress>,
) -> Result<Response> {
    let (catalog, backend) = (app.catalog, app.backend.clone());
    let work = move || {
        let (home, objective) = (Home::new(catalog), backend.settings(caller)?.by);
        let page = |content| views::html(shell::page("Coach", &backend.menu(caller), content));
        let groups = home.games_to_coach(&backend.library(caller)?, None);
        let (cache, started, total) =
            (home.review_cache(), Instant::now(), groups.iter().flatten().count());
        for (done, game) in groups.iter().flatten().enumerate().skip(done) {
            if started.elapsed() > PATIENCE {
                let again = [(header::REFRESH, format!("0; url=/coach?done={done}"))];
                return Ok((again, page(progress(done, total))).into_response());
            }
            coach::prepare(game, &catalog.solver(game.list()), objective, &cache);
        }
        let coached = home.coach(&groups, objective, &|| ());
        let content = html! {
            @if coached.is_empty() { p .card { (NO_GAMES) } }
            @for coaching in &coached { (section(coaching)) }
        };
        Ok(page(content).into_response())
    };
    app.slow.run(caller, work).await
}

fn progress(done: usize, total: usize) -> Markup {
    html! {
        label .card .stack { "Reviewing your games: " (done) " of " (total) progress value=(done) max=(total) {} }
    }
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
                        td {
                            svg .swatch .green[period.last == coaching.games] aria-hidden="true" {
                                rect width={ (period.skill.unwrap_or(0)) "%" } height="100%" rx="3" {}
                            }
                        }
                    }
                }
            }
        }
    }
}
