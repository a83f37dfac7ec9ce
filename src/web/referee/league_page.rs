//! The league's page: the day's games, and the tables.

use axum::extract::State;
use axum::response::Html;
use jiff::civil::Date;
use maud::{Markup, html};

use super::league::Selection;
use super::roles::{League, Organiser, Viewer};
use crate::catalog::Setup;
use crate::league;
use crate::league::referee::{PlayerId, Referee, Span, Table};
use crate::web::app::Shared;
use crate::web::backend::Caller;
use crate::web::body::Query;
use crate::web::error::{Error, Result};
use crate::web::views::{self, shell};
use polydle_core::text::count;
use polydle_view::capitalized;

/// Rows of a table on the page. `/api/table` has all.
const MAX_ROWS: usize = 200;

pub(in crate::web) async fn page(
    State(app): State<Shared>,
    league: League,
    (caller, Viewer(viewer), organiser): (Caller, Viewer, Result<Organiser>),
    Query(selection): Query<Selection>,
) -> Result<Html<String>> {
    let mut menu = app.backend.menu(caller);
    menu.extend(organiser.ok().and(viewer).map(|_| ("/organiser", "Organiser")));
    let work = move || {
        let referee = &league.referee;
        let (setup, today) = (selection.ruleset(referee)?, referee.now().date());
        let content = LeaguePage { referee, viewer, setup, today }.markup()?;
        Ok(views::html(shell::page(&format!("The {} league", referee.name), &menu, content)))
    };
    app.slow.run(caller, work).await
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
                @let table = referee.table_to_show(self.viewer, self.setup, Span { from, to: None })?;
                details .card .stack open[title == "This week"] { summary { (title) } (standings(&table)) }
            }
            @if let Some(results) = self.day(yesterday)? {
                details .card .stack { summary { "Yesterday" } (results) (self.challenge_button(yesterday)?) }
            }
            @if let Some(member) = self.viewer { (device_form(&referee.name_of(member)?)) }
            details .card .stack {
                summary { "Check the table yourself" }
                p { a href="/api/replays" download={ (referee.name) ".replay" } { "Download the signed replays" } ", and run:" }
                (views::copyable("The command", &self.command()?, "Copy"))
            }
        })
    }

    fn command(&self) -> Result<String> {
        let (name, key, rules) = (&self.referee.name, self.referee.key, &self.setup.rules.name);
        let score =
            self.referee.score_script()?.map(|it| format!(" --score {it}")).unwrap_or_default();
        Ok(format!("polydle league {name}.replay --rules {rules}{score} --referee {key}"))
    }

    fn play_buttons(&self, member: PlayerId) -> Result<Markup> {
        let rules = self.setup.rules.name.as_str();
        let open = self.referee.unfinished(member)?;
        let finished = self.own_game(self.today)?;
        Ok(html! {
            div .actions {
                @for (id, _, date) in open.iter().filter(|game| game.1 == rules && game.2 < self.today) {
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

    /// A league puzzle can be passed on once its day is closed, from the page of one's own game.
    fn challenge_button(&self, date: Date) -> Result<Markup> {
        Ok(html! {
            @if let Some(id) = self.own_game(date)? {
                div .actions { a .button href={ "/?game=" (id) } { "My game, to challenge a friend" } }
            }
        })
    }

    /// None if there is nothing of that day that the viewer may see.
    fn day(&self, date: Date) -> Result<Option<Markup>> {
        let span = Span { from: Some(date), to: Some(date) };
        let table = self.referee.table_to_show(self.viewer, self.setup, span)?;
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
