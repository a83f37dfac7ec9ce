//! What a replay's link opens: its verdict, and nothing that spoils its puzzle until that is asked for.

use axum::extract::State;
use axum::response::Html;
use maud::html;

use crate::league::without_flags;
use crate::player::home::SpoilerSafeVerifier;
use crate::web::app::Shared;
use crate::web::backend::Caller;
use crate::web::body::Segment;
use crate::web::error::{Error, Result};
use crate::web::views::{self, shell};
use polydle_core::audit::{Verdict, caveats, description};
use polydle_core::replay::Reader;
use polydle_view::capitalized;

pub(in crate::web) async fn page(
    State(app): State<Shared>,
    caller: Caller,
    Segment(word): Segment,
) -> Result<Html<String>> {
    let (catalog, menu) = (app.catalog, app.backend.menu(caller));
    let work = move || {
        let replay = Reader::new(word.as_bytes()).flatten().next();
        let replay = replay.ok_or_else(|| Error::bad_request("this link holds no replay"))?;
        let mut verifier = SpoilerSafeVerifier::new(catalog, catalog.verifier(), false);
        let report = verifier.verify(replay);
        let problem = report.problem.as_ref();
        let reason = html! { @if let Some(it) = problem { p { (capitalized(without_flags(&it.message))) "." } } };
        let content = html! {
            section .card .stack {
                h2 .good[report.verdict == Verdict::Valid] .bad[report.verdict == Verdict::Invalid] {
                    "This replay is " (report.verdict)
                }
                p { bdi { (description(&report)) } }
                @if problem.is_some_and(|it| it.may_spoil()) {
                    details .stack { summary { "Why (may show an answer)" } (reason) }
                } @else {
                    (reason)
                }
                @for note in caveats(&report) { p .aside { (capitalized(without_flags(&note))) } }
                @if let Some(sealed) = report.record.as_ref().map(|record| record.sealed()) {
                    p .aside { "A valid game follows from its puzzle and its guesses. That does not show who played it." }
                    div .actions {
                        a .button .primary href={ "/?challenge=" (sealed) } { "Race it first" }
                        @if !verifier.hides(&report) { a .button href={ "/review/" (sealed) } { "Show the review" } }
                    }
                    @if verifier.hides(&report) { p .aside { "It is today's daily, so its review opens once you have played it." } }
                } @else {
                    p { a href="/" { "To the game" } }
                }
            }
        };
        Ok(views::html(shell::page("A shared game", &menu, content)))
    };
    app.slow.run(caller, work).await
}
