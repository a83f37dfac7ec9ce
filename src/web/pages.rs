//! The routes that give pages, and the dialogs of the game's page.

use axum::extract::State;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use serde::Deserialize;

use super::access::POLICY;
use super::app::{Shared, random_token};
use super::backend::{Caller, Reviewable};
use super::body::{Query, Segment};
use super::error::{Error, Result};
use super::limits::{allow_review, blocking};
use super::views::past::PastQuery;
use super::views::{self, html};
use crate::player::home::Settings;
use polydle_solver::review::Review;
use polydle_view::page::{Serving, review_page};

#[derive(Deserialize)]
pub(super) struct StatsQuery {
    /// The ruleset and the list to show first.
    rules: Option<String>,
    words: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct SettingsQuery {
    /// The id of the game on the screen.
    game: Option<String>,
}

/// The objective of a review, in place of the setting.
#[derive(Deserialize)]
pub(super) struct ByQuery {
    by: Option<String>,
}

pub(super) async fn theme(
    State(app): State<Shared>,
    caller: Result<Caller>,
) -> Result<impl IntoResponse> {
    let css = blocking(move || caller.map_or(Ok(String::new()), |it| app.theme_css(it))).await?;
    Ok(([(header::CONTENT_TYPE, "text/css; charset=utf-8")], css))
}

pub(super) async fn stats(
    State(app): State<Shared>,
    caller: Caller,
    Query(query): Query<StatsQuery>,
) -> Result<Html<String>> {
    let backend = app.backend.clone();
    let mut tallies = app.slow.run(caller, move || backend.statistics(caller)).await?;
    tallies.sort_by_key(|it| {
        (Some(&it.rules) != query.rules.as_ref(), Some(&it.words) != query.words.as_ref())
    });
    Ok(html(views::stats::stats(&tallies, caller == Caller::Owner)))
}

pub(super) async fn settings(
    State(app): State<Shared>,
    caller: Caller,
    Query(SettingsQuery { game }): Query<SettingsQuery>,
) -> Result<Html<String>> {
    blocking(move || {
        let game = game.and_then(|id| app.backend.act(caller, &id, None).ok());
        views::settings::settings(&app, caller, game.as_ref()).map(html)
    })
    .await
}

pub(super) async fn help(
    State(app): State<Shared>,
    caller: Caller,
    Segment(id): Segment,
) -> Result<Html<String>> {
    blocking(move || {
        let view = app.backend.act(caller, &id, None)?.record.game().view();
        Ok(html(views::help::help(&app.painter(&app.backend.settings(caller)?), &view)))
    })
    .await
}

pub(super) async fn past(
    State(app): State<Shared>,
    caller: Caller,
    Query(query): Query<PastQuery>,
) -> Result<Html<String>> {
    let shared = app.clone();
    let work = move || {
        let content = views::past::past(&app, caller, &query)?;
        Ok(html(views::shell::page("Past games", &app.backend.menu(caller), content)))
    };
    shared.slow.run(caller, work).await
}

pub(super) async fn review(
    State(app): State<Shared>,
    caller: Caller,
    Segment(id): Segment,
    Query(ByQuery { by }): Query<ByQuery>,
) -> Result<impl IntoResponse> {
    let shared = app.clone();
    let work = move || {
        let Reviewable { record, caveats, is_own } = app.backend.reviewable(caller, &id)?;
        let game = record.game();
        allow_review(game.unmasked())?;
        let settings = app.backend.settings(caller)?;
        let objective = by.as_deref().map_or(Ok(settings.by), Settings::objective_named);
        let objective = objective.map_err(Error::bad_request)?;
        let review =
            Review::of_record(&record, &app.catalog.solver(game.list()), objective, &|| ());
        let (nonce, theme_css) = (&random_token()?, &app.theme_css(caller)?);
        let is_high_contrast = settings.theme == "high-contrast";
        let serving = Serving { nonce, theme_css, shows_answers: is_own, is_high_contrast };
        let policy = format!("{POLICY}; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'");
        let page = review_page(&record, &review, &caveats, Some(&serving));
        Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)))
    };
    shared.slow.run(caller, work).await
}
