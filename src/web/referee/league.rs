//! A league's results: for programs, and as its page with the day's games and the tables.

use axum::Json;
use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use jiff::civil::Date;
use maud::{Markup, html};
use serde::Deserialize;

use super::League;
use super::organiser::Organiser;
use crate::catalog::Setup;
use crate::league::referee::{PlayerId, Referee, Span, Table};
use crate::league::{self, Row};
use crate::player::client::{LeagueRules, Me, OpenGame};
use crate::web::body::{Days, given};
use crate::web::limits::MAX_SLOW;
use crate::web::views::{self, Page, shell};
use crate::web::{Error, Query, Result, Visit};
use polydle_core::text::count;
use polydle_view::capitalized;

/// Rows of a table on the page. `/api/table` has all.
const MAX_ROWS: usize = 200;

#[derive(Deserialize)]
pub(crate) struct Selection {
    rules: Option<String>,
    #[serde(default)]
    mine: bool,
}

type Asked = (League, Query<Selection>, Query<Days>);

pub(crate) fn me(visit: &Visit, referee: League) -> Result<Json<Me>> {
    let member = visit.caller.member()?;
    let rules = referee.rulesets.iter().map(|Setup { rules, list, .. }| LeagueRules {
        name: rules.name.clone(),
        words: list.name().clone(),
        fingerprint: list.fingerprint(),
        feedback: rules.feedback.as_ref().map(ToString::to_string),
    });
    Ok(Json(Me {
        name: referee.name_of(member)?.parse().map_err(Error::unavailable)?,
        league: referee.name.clone(),
        referee: referee.key,
        today: referee.now().date(),
        rules: rules.collect(),
        open: referee.unfinished(member)?,
    }))
}

pub(crate) fn table(visit: &Visit, (referee, selection, days): Asked) -> Result<Json<Vec<Row>>> {
    let (viewer, [from, to]) = (visit.caller.viewer()?, days.0.read()?);
    let table =
        referee.table(viewer, referee.ruleset(given(&selection.0.rules))?, Span { from, to })?;
    table.script_fault.map_or(Ok(Json(table.rows)), Err)
}

/// Sent a page at a time, so that years of games take no more memory than one day's.
pub(crate) async fn replays(visit: Visit, (league, selection, days): Asked) -> Result<Response> {
    let Visit { app, caller, .. } = visit;
    let (who, [from, to]) = ((caller.viewer()?, selection.0.mine), days.0.read()?);
    let page = move |cursor| {
        let league = league.clone();
        move || league.replays(who, Span { from, to }, cursor)
    };
    let (first, cursor) = app.slow.run(MAX_SLOW, caller, page(None)).await?;
    let rest = stream::try_unfold(cursor, move |cursor| {
        let (app, work) = (app.clone(), cursor.map(|cursor| page(Some(cursor))));
        async move {
            let Some(work) = work else { return Ok(None) };
            // Once the download has begun, it is too late to refuse it.
            let page = app.slow.run(usize::MAX, caller, work).await;
            page.map(Some)
        }
    });
    // Fused, because the compression layer polls a body once more after its end.
    let body = Body::from_stream(stream::iter([Ok(first)]).chain(rest).fuse());
    Ok(([(header::CONTENT_TYPE, "text/plain; charset=utf-8")], body).into_response())
}

pub(crate) fn page(
    visit: &Visit,
    (league, organiser, Query(selection)): (League, Result<Organiser>, Query<Selection>),
) -> Result<Page> {
    let (referee, viewer, mut menu) =
        (&league, visit.caller.viewer()?, visit.caller.menu().to_vec());
    menu.extend(organiser.ok().and(viewer).map(|_| ("/organiser", "Organiser")));
    let (setup, today) = (referee.ruleset(given(&selection.rules))?, referee.now().date());
    let content = LeaguePage { referee, viewer, setup, today }.markup()?;
    Ok(shell::page(&format!("The {} league", referee.name), &menu, content))
}

struct LeaguePage<'a> {
    referee: &'a Referee<'a>,
    viewer: Option<PlayerId>,
    setup: &'a Setup,
    today: Date,
}

impl LeaguePage<'_> {
    fn markup(&self) -> Result<Markup> {
        let (referee, today, rules) = (self.referee, self.today, &self.setup.rules.name);
        let since_monday =
            jiff::Span::new().days(i64::from(today.weekday().to_monday_zero_offset()));
        let spans = [
            ("This week", today.checked_sub(since_monday).ok()),
            ("This month", Some(today.first_of_month())),
            ("All time", None),
        ];
        let (name, key) = (&referee.name, referee.key);
        let score = referee.score_script()?.map(|it| format!(" --score {it}")).unwrap_or_default();
        let command =
            format!("polydle league {name}.replay --rules {rules}{score} --referee {key}");
        let yesterday = today.yesterday().map_err(Error::bad_request)?;
        Ok(html! {
            @if referee.rulesets.len() > 1 {
                nav .actions aria-label="Rulesets" {
                    @for name in referee.rulesets.iter().map(|it| &it.rules.name) {
                        a .button .primary[name == rules] href={ "/league?rules=" (name) } { (capitalized(name.as_str())) }
                    }
                }
            }
            section .card .stack {
                h2 { "Today's " (capitalized(rules.as_str())) ", " (today) }
                (self.day(today)?.unwrap_or(html! {
                    p { @if self.viewer.is_some() { "The results open once you have finished." } @else { "The results open when the day closes." } }
                }))
                @if let Some(member) = self.viewer { (self.play_buttons(member)?) }
            }
            @for (title, from) in spans {
                @let table = referee.table(self.viewer, self.setup, Span { from, to: None })?;
                details .card .stack open[title == "This week"] { summary { (title) } (standings(&table)) }
            }
            @if let Some(results) = self.day(yesterday)? {
                details .card .stack {
                    summary { "Yesterday" } (results)
                    // A league puzzle can be passed on once its day is closed, from the page of one's own game.
                    @if let Some(id) = self.own_game(yesterday)? {
                        div .actions { a .button href={ "/?game=" (id) } { "My game, to challenge a friend" } }
                    }
                }
            }
            @if let Some(member) = self.viewer { (device_form(&referee.name_of(member)?)) }
            details .card .stack {
                summary { "Check the table yourself" }
                p { a href="/api/replays" download={ (referee.name) ".replay" } { "Download the signed replays" } ", and run:" }
                (views::copyable("The command", &command, "Copy"))
            }
        })
    }

    fn play_buttons(&self, member: PlayerId) -> Result<Markup> {
        let rules = self.setup.rules.name.as_str();
        let open = self.referee.unfinished(member)?;
        let finished = self.own_game(self.today)?;
        Ok(html! {
            div .actions {
                @for OpenGame { id, date, .. } in open.iter().filter(|it| it.rules.as_str() == rules && it.date < self.today) {
                    a .button .primary href={ "/?game=" (id) } { "Finish the game of " (date) }
                }
                // By its id, or on a page left overnight it would start the next day's clock.
                @if let Some(id) = &finished { a .button href={ "/?game=" (id) } { "My game" } } @else {
                    a .button .primary href={ "/?daily&rules=" (rules) } { "Play today's game" }
                }
                a .button href={ "/?rules=" (rules) } { "Practise" }
            }
            @if finished.is_none() { p .aside { "The clock starts when you first open it." } }
        })
    }

    /// The id of the viewer's finished game of that day.
    fn own_game(&self, date: Date) -> Result<Option<String>> {
        let name = self.viewer.map(|member| self.referee.name_of(member)).transpose()?;
        let mut games = self.referee.games_of_day(self.viewer, self.setup, date)?;
        Ok(name.and_then(|name| games.remove(&name)))
    }

    /// None if there is nothing of that day that the viewer may see.
    fn day(&self, date: Date) -> Result<Option<Markup>> {
        let span = Span { from: Some(date), to: Some(date) };
        let table = self.referee.table(self.viewer, self.setup, span)?;
        let games = self.referee.games_of_day(self.viewer, self.setup, date)?;
        Ok((!table.rows.is_empty()).then(|| html! {
            table {
                thead { tr { th { "Rank" } th .name { "Player" } th { "Result" } th { "Score" } th { "Game" } } }
                tbody {
                    @for row in table.rows.iter().take(MAX_ROWS) {
                        tr {
                            td { (row.rank) }
                            th .name scope="row" { bdi { (row.player) } }
                            td { @if row.wins > 0 { "won" } @else { "lost" } }
                            td { b { (row.score) } }
                            td { @if let Some(id) = games.get(&row.player) { a href={ "/g/" (id) } { "Review" } } }
                        }
                    }
                }
            }
        }))
    }
}

fn standings(table: &Table) -> Markup {
    html! {
        @if let Some(why) = &table.script_fault {
            p .aside .bad { "The standard score stands in until the organiser mends this: " (why) "." }
        }
        @if table.rows.is_empty() { p { "No results to show yet." } } @else {
            (league::page::rows(&table.rows[..table.rows.len().min(MAX_ROWS)]))
            p .aside {
                (count(table.days, "day", "days")) ", by the " (table.scoring) ". A missed day counts " (table.missed_score) "."
                @if table.rows.len() > MAX_ROWS { " These are the first " (MAX_ROWS) " of " (table.rows.len()) " players." }
            }
        }
    }
}

fn device_form(name: &str) -> Markup {
    html! {
        details .card .stack {
            summary { "Play on another device" }
            form .stack data-post="/api/link" data-into="#link" {
                p {
                    "You are " b { bdi { (name) } } ". Open your personal link on the other device, or give it to "
                    code { "polydle play --join" } ". Whoever has it can play as you."
                }
                div .actions { button { "Make my link" } }
                div #link {}
                p .bad role="alert" {}
            }
        }
    }
}
