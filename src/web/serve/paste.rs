//! Verdicts on other people's games: a pasted chat with its league table, and a replay's link.

use anyhow::ensure;
use maud::{Markup, html};

use crate::catalog::{Catalog, Kind};
use crate::league::chat::{SITES, Site};
use crate::league::{self, Filter, Group, Options, without_flags};
use crate::player::home::inputs::Input;
use crate::player::home::{self, SpoilerSafeVerifier};
use crate::web::body::{Days, Files, given};
use crate::web::views::{self, Page};
use crate::web::{Body, Error, Query, Result, Segment, Visit};
use polydle_core::audit::{Report, Verdict, caveats, description};
use polydle_core::replay::Reader;
use polydle_core::replay::seal::CHALLENGE_PREFIX;
use polydle_core::text::{count, thousands};
use polydle_view::capitalized;

const MAX_KIB: usize = 8 * 1024;
const MAX_REPLAYS: usize = 2000;
const WHAT_IS_SHOWN: &str =
    "A valid game follows from its puzzle and its guesses. That does not show who played it.";

/// An empty value is as good as none.
#[derive(serde::Deserialize)]
pub(crate) struct Choices {
    site: Option<String>,
    group: Option<String>,
    date_order: Option<String>,
    rules: Option<String>,
    #[serde(flatten)]
    days: Days,
    /// Whether to have each bot play its games again.
    rerun: Option<String>,
}

pub(crate) fn page(visit: &Visit, (): ()) -> Result<Page> {
    let (app, groups) = (&visit.app, visit.app.catalog.names(Kind::Group));
    visit.page("Paste a chat", html! {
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
    })
}

impl Choices {
    fn options(&self, catalog: &Catalog) -> Result<Options> {
        let group = given(&self.group).map(|name| {
            let entry = name.parse().ok().and_then(|name| catalog.find_name(Kind::Group, &name));
            let entry = entry.ok_or_else(|| Error::bad_request("no such group is installed"))?;
            Group::load(catalog, &entry).map_err(Error::bad_request)
        });
        let group = group.transpose()?.unwrap_or_default();
        let site = given(&self.site).map(Site::named).transpose().map_err(Error::bad_request)?;
        let rules = given(&self.rules).map(str::parse).transpose().map_err(Error::bad_request)?;
        let order =
            given(&self.date_order).map(str::parse).transpose().map_err(Error::bad_request)?;
        let ([from, to], today) = (self.days.read()?, home::now().date());
        let filter = Filter { today, site, rules, from, to, ..Filter::default() };
        Ok(Options { filter, group, date_order: order, ..Options::default() })
    }
}

pub(crate) fn check(
    visit: &Visit,
    (Query(choices), Query(files), Body(bytes)): (Query<Choices>, Query<Files>, Body<MAX_KIB>),
) -> Result<Page> {
    let catalog = visit.app.catalog;
    let verifier = catalog.verifier().rerunning(choices.rerun.is_some());
    let mut verifier = SpoilerSafeVerifier::new(catalog, verifier, false);
    let (mut entries, mut why_empty) = (Vec::new(), String::new());
    let inputs = files.split(&bytes).map(|(name, bytes)| Ok(Input::Text(name, bytes)));
    let results = league::table(inputs, choices.options(catalog)?, |replay| {
        let report = verifier.verify(replay);
        match report.problem.as_ref().filter(|_| report.claims.is_placeholder) {
            Some(problem) => why_empty = capitalized(without_flags(&problem.message)),
            None => entries.push(entry(&report, verifier.hides(&report))),
        }
        let (fits, limit) = (entries.len() <= MAX_REPLAYS, thousands(MAX_REPLAYS));
        ensure!(fits, "the limit here is {limit} replays; `polydle league` has none");
        Ok(report)
    });
    let results = results.map_err(|error| match entries.len() > MAX_REPLAYS {
        true => Error::too_large(error.to_string()),
        false => Error::bad_request(error),
    })?;
    results.errors.first().map_or(Ok(()), |error| Err(Error::bad_request(error)))?;

    let text = String::from_utf8_lossy(&bytes);
    let word = text.split_whitespace().find(|word| word.contains(CHALLENGE_PREFIX));
    let challenge = word.and_then(|word| verifier.verifier.open_challenge(word).ok());
    let has_shares = results.findings.iter().any(|finding| finding.claimed);
    Ok(views::html(html! {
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
                p .aside { (WHAT_IS_SHOWN) }
                ul .list { @for entry in entries { (entry) } }
            }
        }
    }))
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

/// What a replay's link opens: its verdict, and nothing that spoils its puzzle until that is asked for.
pub(crate) fn replay_page(visit: &Visit, Segment(word): Segment) -> Result<Page> {
    let catalog = visit.app.catalog;
    let replay = Reader::new(word.as_bytes()).flatten().next();
    let replay = replay.ok_or_else(|| Error::bad_request("this link holds no replay"))?;
    let mut verifier = SpoilerSafeVerifier::new(catalog, catalog.verifier(), false);
    let report = verifier.verify(replay);
    let problem = report.problem.as_ref();
    let reason = html! { @if let Some(it) = problem { p { (capitalized(without_flags(&it.message))) "." } } };
    visit.page("A shared game", html! {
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
                p .aside { (WHAT_IS_SHOWN) }
                div .actions {
                    a .button .primary href={ "/?challenge=" (sealed) } { "Race it first" }
                    @if !verifier.hides(&report) { a .button href={ "/review/" (sealed) } { "Show the review" } }
                }
                @if verifier.hides(&report) { p .aside { "It is today's daily, so its review opens once you have played it." } }
            } @else {
                p { a href="/" { "To the game" } }
            }
        }
    })
}
