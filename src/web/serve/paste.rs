//! Verdicts and a league table for a pasted chat.

use axum::extract::State;
use axum::response::Html;
use maud::{Markup, html};

use crate::audit::{Report, Verdict, Verifier, caveats, description};
use crate::catalog::Catalog;
use crate::home::Home;
use crate::league::{self, Filter, League, Scoring};
use crate::replay::seal::CHALLENGE_PREFIX;
use crate::replay::{self, Reader};
use crate::text::{count, thousands};
use crate::web::app::Shared;
use crate::web::backend::Caller;
use crate::web::body::Body;
use crate::web::error::{Error, Result};
use crate::web::views::{self, shell};

const MAX_KIB: usize = 8 * 1024;
const MAX_REPLAYS: usize = 2000;

pub(in crate::web) async fn page(State(app): State<Shared>, caller: Caller) -> Html<String> {
    let content = html! {
        form .card .stack data-upload="/api/paste" data-into="#verdicts" {
            label for="chat" { "Paste a chat, replays or a challenge. Nothing here spoils a puzzle." }
            textarea #chat rows="6" spellcheck="false" {}
            label { "Or choose a saved file: " input type="file"; }
            div .actions { button .primary { "Check" } }
            p .bad role="alert" {}
        }
        div #verdicts .stack aria-live="polite" {}
    };
    views::html(shell::page("Paste a chat", &app.backend.menu(caller), content))
}

pub(in crate::web) async fn check(
    State(app): State<Shared>,
    _: Caller,
    Body(text): Body<MAX_KIB>,
) -> Result<Html<String>> {
    let catalog = app.catalog;
    app.slow.run(move || verdicts(catalog, &text).map(views::html)).await
}

fn verdicts(catalog: &Catalog, text: &[u8]) -> Result<Markup> {
    let (mut verifier, guard) = (Verifier::new(catalog), Home::new(catalog).guard());
    let mut league = League::new(Filter::default(), Scoring::Standard);
    let (mut reader, mut entries) = (Reader::new(text), Vec::new());
    for replay in &mut reader {
        if entries.len() == MAX_REPLAYS {
            let limit = thousands(MAX_REPLAYS);
            return Err(Error::too_large(format!(
                "the limit here is {limit} replays; `polydle league` has none"
            )));
        }
        let mut report = verifier.verify(replay.map_err(Error::bad_request)?);
        guard.censor(&mut verifier, &mut report);
        league.add("paste", &report).map_err(Error::bad_request)?;
        entries.push(entry(&report, report.record.as_ref().is_some_and(|it| guard.hides(it))));
    }
    let text = String::from_utf8_lossy(text);
    let word = text.split_whitespace().find(|word| word.contains(CHALLENGE_PREFIX));
    let challenge = word.and_then(|word| verifier.open_challenge(word).ok());
    let (standings, left_out) = league.finish();
    Ok(html! {
        @if let Some(game) = &challenge {
            p .card { a href={ "/?challenge=" (replay::challenge(game)) } { "Play the " (game.rules().name) " challenge" } }
        } @else if entries.is_empty() {
            p .card { (reader.why_empty()) }
        }
        @if let Some(standings) = &standings {
            section .card .stack {
                h2 { (league::title(standings)) }
                (views::standings(&standings.rows))
                @for remark in league::remarks(Some(standings), &left_out) { p .aside .lines { (remark) } }
            }
        }
        @if !entries.is_empty() {
            section .card {
                h2 { (count(entries.len(), "replay", "replays")) }
                p .aside { "A valid game follows from its puzzle and its guesses. That does not show who played it." }
                ul .list { @for entry in entries { (entry) } }
            }
        }
    })
}

fn entry(report: &Report, is_hidden: bool) -> Markup {
    html! {
        li {
            b .good[report.verdict == Verdict::Valid] .bad[report.verdict == Verdict::Invalid] { (report.verdict) }
            span .grow {
                bdi { (description(report)) } small { " line " (report.line) }
                @for note in report.problem.iter().map(ToString::to_string).chain(caveats(report)) { p .aside { (note) } }
                @if is_hidden { p .aside { "Its review opens once you have played it." } }
            }
            @if let Some(sealed) = report.record.as_ref().map(|record| record.sealed()) {
                span .links {
                    @if !is_hidden { a href={ "/review/" (sealed) } { "Review" } }
                    a href={ "/?challenge=" (sealed) } { "Race it" }
                }
            }
        }
    }
}
