//! Verdicts and a league table for a pasted chat.

use anyhow::ensure;
use axum::extract::State;
use axum::response::Html;
use maud::{Markup, html};

use crate::catalog::{Catalog, Kind};
use crate::league::chat::{SITES, Site};
use crate::league::{self, Filter, Group, Options, without_flags};
use crate::player::home::inputs::Input;
use crate::player::home::{self, SpoilerSafeVerifier};
use crate::web::app::Shared;
use crate::web::backend::Caller;
use crate::web::body::{Body, Files, Query, date_range};
use crate::web::error::{Error, Result};
use crate::web::views::{self, shell};
use polydle_core::audit::{Report, Verdict, caveats, description};
use polydle_core::replay::seal::CHALLENGE_PREFIX;
use polydle_core::text::{count, thousands};
use polydle_view::capitalized;

const MAX_KIB: usize = 8 * 1024;
const MAX_REPLAYS: usize = 2000;

/// An empty value is as good as none.
#[derive(serde::Deserialize)]
pub(in crate::web) struct Choices {
    site: Option<String>,
    group: Option<String>,
    date_order: Option<String>,
    rules: Option<String>,
    from: Option<String>,
    to: Option<String>,
    /// Whether to have each bot play its games again.
    rerun: Option<String>,
}

pub(in crate::web) async fn page(State(app): State<Shared>, caller: Caller) -> Html<String> {
    let groups = app.catalog.names(Kind::Group);
    let content = html! {
        link rel="stylesheet" href="/assets/league.css";
        form .card .stack data-upload="/api/paste" data-into="#verdicts" data-limit=(MAX_KIB * 1024)
            data-too-large={ "The limit here is " (MAX_KIB / 1024) " MiB. Export the chat again without its media, \
                or unzip it and drop only its text files." } {
            label for="chat" { "Paste a chat, replays or a challenge. Nothing here spoils a puzzle." }
            textarea #chat rows="6" spellcheck="false" {}
            label { "Or drop an export here: " input type="file" multiple; }
            div .actions {
                label { "From" input type="date" name="from"; }
                label { "To" input type="date" name="to"; }
            }
            div .actions {
                select name="site" aria-label="Whose table" {
                    option value="" { "Any game" } (views::options(&SITES.each_ref().map(|site| site.name), ""))
                }
                select name="rules" aria-label="Ruleset of the replays" {
                    option value="" { "Any ruleset" } (views::options(&app.ruleset_names(), ""))
                }
                select name="date_order" aria-label="Order of dates" {
                    option value="" { "Any date order" }
                    option value="dmy" { "Day first" }
                    option value="mdy" { "Month first" }
                    option value="ymd" { "Year first" }
                }
                @if !groups.is_empty() {
                    select name="group" aria-label="Whose rules" {
                        option value="" { "Usual rules" } (views::options(&groups, ""))
                    }
                }
                label { input name="rerun" type="checkbox" role="switch"; "Run bots again" }
                button .primary { "Check" }
            }
            p .bad role="alert" {}
        }
        div #verdicts .stack aria-live="polite" {}
    };
    views::html(shell::page("Paste a chat", &app.backend.menu(caller), content))
}

pub(in crate::web) async fn check(
    State(app): State<Shared>,
    caller: Caller,
    Query(choices): Query<Choices>,
    Query(files): Query<Files>,
    Body(text): Body<MAX_KIB>,
) -> Result<Html<String>> {
    let catalog = app.catalog;
    app.slow
        .run(caller, move || verdicts(catalog, (&text, &files), &choices).map(views::html))
        .await
}

fn verdicts(
    catalog: &Catalog,
    (bytes, files): (&[u8], &Files),
    choices: &Choices,
) -> Result<Markup> {
    let given = |text: &'_ Option<String>| text.clone().filter(|text| !text.is_empty());
    let group = given(&choices.group).map(|name| {
        let entry = name.parse().ok().and_then(|name| catalog.find_name(Kind::Group, &name));
        let entry = entry.ok_or_else(|| Error::bad_request("no such group is installed"))?;
        Group::load(catalog, &entry).map_err(Error::bad_request)
    });
    let group = group.transpose()?.unwrap_or_default();
    let site = given(&choices.site).map(|name| Site::named(&name).map_err(Error::bad_request));
    let order = given(&choices.date_order).map(|it| it.parse().map_err(Error::bad_request));
    let rules =
        given(&choices.rules).map(|it| it.parse().map_err(Error::bad_request)).transpose()?;
    let (from, to) = date_range(&choices.from, &choices.to)?;
    let filter = Filter {
        today: home::now().date(),
        site: site.transpose()?,
        rules,
        from,
        to,
        ..Filter::default()
    };
    let options = Options { filter, group, date_order: order.transpose()?, ..Options::default() };

    let mut verifier = SpoilerSafeVerifier::new(
        catalog,
        catalog.verifier().rerunning(choices.rerun.is_some()),
        false,
    );
    let (mut entries, mut why_empty) = (Vec::new(), String::new());
    let results = league::table(
        files.split(bytes).map(|(name, bytes)| Ok(Input::Text(name, bytes))),
        options,
        |replay| {
            let report = verifier.verify(replay);
            match report.problem.as_ref().filter(|_| report.claims.is_placeholder) {
                Some(problem) => why_empty = capitalized(without_flags(&problem.message)),
                None => entries.push(entry(&report, verifier.hides(&report))),
            }
            ensure!(
                entries.len() <= MAX_REPLAYS,
                "the limit here is {} replays; `polydle league` has none",
                thousands(MAX_REPLAYS)
            );
            Ok(report)
        },
    );
    let results = results.map_err(|error| match entries.len() > MAX_REPLAYS {
        true => Error::too_large(error.to_string()),
        false => Error::bad_request(error),
    })?;
    results.errors.first().map_or(Ok(()), |error| Err(Error::bad_request(error)))?;

    let text = String::from_utf8_lossy(bytes);
    let word = text.split_whitespace().find(|word| word.contains(CHALLENGE_PREFIX));
    let challenge = word.and_then(|word| verifier.verifier.open_with_clue(word).ok());
    let has_shares = results.findings.iter().any(|finding| finding.claimed);
    Ok(html! {
        @if let Some(record) = &challenge {
            @let game = record.game();
            p .card { a href={ "/?challenge=" (catalog.challenge(game, record.clue().as_ref())) } { "Play the " (game.rules().name) " challenge" } }
        } @else if entries.is_empty() && !has_shares {
            p .card { (why_empty) }
        }
        @for warning in &results.warnings { p .card { (without_flags(warning)) } }
        @if results.standings.is_some() || has_shares { (league::page::sections(&results)) }
        @if let Some(standings) = &results.standings {
            section .card .stack { h2 { "To post back" } (views::copyable("The table", &league::narrow(standings), "Copy")) }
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
                @for note in report.problem.iter().map(ToString::to_string).chain(caveats(report)) { p .aside { (without_flags(&note)) } }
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
