//! A review: as a page of its own, or in words alone for a page that has the boards already.

use axum::http::header;
use axum::response::{Html, IntoResponse, Response};
use maud::{Markup, html};

use crate::player::home::{Settings, random_token};
use crate::web::access::POLICY;
use crate::web::limits::allow_review;
use crate::web::{Error, Query, Result, Reviewable, Segment, Visit};
use polydle_solver::review::Review;
use polydle_view::page::{Serving, review_page};
use polydle_view::{reasons, summary};

/// The objective of a review, in place of the setting.
#[derive(serde::Deserialize)]
pub(crate) struct By {
    by: Option<String>,
}

pub(crate) fn page(visit: &Visit, (id, query): (Segment, Query<By>)) -> Result<Response> {
    let Reviewable { record, caveats, is_own } =
        visit.app.backend.reviewable(visit.caller, &id.0)?;
    allow_review(record.game().unmasked())?;
    let (settings, solver) = (visit.settings()?, visit.app.catalog.solver(record.game().list()));
    let objective = query.0.by.as_deref().map_or(Ok(settings.by), Settings::objective_named);
    let review =
        Review::of_record(&record, &solver, objective.map_err(Error::bad_request)?, &|| ());
    let (nonce, theme_css) = (&random_token()?, &visit.theme_css()?);
    let is_high_contrast = settings.theme == "high-contrast";
    let serving = Serving { nonce, theme_css, shows_answers: is_own, is_high_contrast };
    let policy = format!("{POLICY}; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'");
    let page = review_page(&record, &review, &caveats, Some(&serving));
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}

pub(crate) fn findings(rows: &[(&str, String)]) -> Markup {
    html! { dl .findings { @for (label, text) in rows { dt { (label) } dd { (text) } } } }
}

pub(crate) fn review(review: &Review) -> Markup {
    html! {
        h2 { "Review" }
        (findings(&summary::findings(review)))
        p .aside .after { (summary::key(review)) }
        ol .list {
            @for played in &review.moves {
                li .reviewed {
                    p {
                        b { (played.turn) " " (review.list.capitals(played.word)) }
                        @if let Some(verdict) = &played.verdict { " · Skill " (verdict.skill) }
                        " · Luck " (played.luck)
                    }
                    @for remark in reasons::remarks(review, played) { p { (remark) } }
                    @if let Some(advice) = reasons::advice(review, played) { p .advised { (advice) } }
                }
            }
        }
    }
}
