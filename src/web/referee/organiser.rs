//! The organiser's page and its routes. Nothing here reads a game.

use axum::Json;
use axum::extract::State;
use axum::response::Html;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::entrance::link_reply;
use super::roles::{League, Organiser};
use crate::catalog::Kind;
use crate::client::invite_link;
use crate::referee::{PlayerId, Referee, Role};
use crate::text::count;
use crate::web::app::{App, Shared};
use crate::web::backend::Caller;
use crate::web::body::{Object, Query, Segment};
use crate::web::error::{Error, Result};
use crate::web::limits::blocking;
use crate::web::views::{self, copyable, options, shell};

/// Members on the page. With more, it has a search.
const MAX_LISTED: usize = 100;

#[derive(Deserialize)]
pub(in crate::web) struct Named {
    #[serde(default)]
    name: String,
}

fn member(id: &str) -> Result<PlayerId> {
    id.parse().map_err(|_| Error::not_found("there is no such member"))
}

/// Makes a change, and answers with the league as it then stands.
async fn change(
    app: Shared,
    league: League,
    change: impl FnOnce(&Referee) -> Result<()> + Send + 'static,
) -> Result<Json<Value>> {
    blocking(move || {
        let referee = &league.referee;
        change(referee)?;
        let links = referee.links()?;
        let invite = links.is_invite_open.then_some(links.invite);
        let members =
            referee.members()?.into_iter().map(|(id, name)| json!({"id": id, "name": name}));
        Ok(Json(json!({
            "invite_link": invite.as_ref().map(|invite| invite_link(&app.address.url, invite)),
            "invite": invite,
            "score": referee.score_script()?,
            "members": members.collect::<Value>(),
        })))
    })
    .await
}

pub(in crate::web) async fn state(
    State(app): State<Shared>,
    league: League,
    _: Organiser,
) -> Result<Json<Value>> {
    change(app, league, |_| Ok(())).await
}

pub(in crate::web) async fn close_invite(
    State(app): State<Shared>,
    league: League,
    _: Organiser,
) -> Result<Json<Value>> {
    change(app, league, |referee| Ok(referee.replace_invite(false)?)).await
}

pub(in crate::web) async fn renew_invite(
    State(app): State<Shared>,
    league: League,
    _: Organiser,
) -> Result<Json<Value>> {
    change(app, league, |referee| Ok(referee.replace_invite(true)?)).await
}

pub(in crate::web) async fn set_score(
    State(app): State<Shared>,
    league: League,
    _: Organiser,
    Object(Named { name }): Object<Named>,
) -> Result<Json<Value>> {
    change(app, league, move |it| {
        Ok(it.set_score_script(Some(&*name).filter(|name| !name.is_empty()))?)
    })
    .await
}

pub(in crate::web) async fn rename(
    State(app): State<Shared>,
    league: League,
    (_, Segment(id)): (Organiser, Segment),
    Object(Named { name }): Object<Named>,
) -> Result<Json<Value>> {
    change(app, league, move |referee| Ok(referee.rename(member(&id)?, &name)?)).await
}

pub(in crate::web) async fn remove(
    State(app): State<Shared>,
    league: League,
    (_, Segment(id)): (Organiser, Segment),
) -> Result<Json<Value>> {
    change(app, league, move |referee| Ok(referee.remove(member(&id)?)?)).await
}

pub(in crate::web) async fn new_link(
    State(app): State<Shared>,
    league: League,
    (_, Segment(id)): (Organiser, Segment),
) -> Result<Json<Value>> {
    blocking(move || Ok(link_reply(&app, &league.referee.key_for(member(&id)?, true)?))).await
}

pub(in crate::web) async fn page(
    State(app): State<Shared>,
    league: League,
    _: Organiser,
    Query(Named { name: sought }): Query<Named>,
) -> Result<Html<String>> {
    blocking(move || {
        let (referee, menu) = (&league.referee, app.backend.menu(Caller::League(Role::Organiser)));
        let (members, script) = (referee.members()?, referee.score_script()?.unwrap_or_default());
        let found = members.iter().filter(|member| member.1.to_lowercase().contains(&sought.to_lowercase()));
        let content = html! {
            (invite(&app, referee)?)
            section .card .stack {
                h2 { (count(members.len(), "member", "members")) }
                @if members.len() > MAX_LISTED {
                    form .actions { input .grow name="name" value=(sought) aria-label="Part of a name"; button { "Find" } }
                }
                @for (id, name) in found.take(MAX_LISTED) { (member_forms(*id, name)) }
            }
            form .card .stack data-post="/api/organiser/score" {
                h2 { "Score" }
                div .actions {
                    select name="name" aria-label="Score script" {
                        option value="" { "standard" } (options(&app.catalog.names(Kind::Score), &script))
                    }
                    button { "Use for every table" }
                }
                p .bad role="alert" {}
            }
        };
        Ok(views::html(shell::page(&format!("Organising the {} league", referee.name), &menu, content)))
    })
    .await
}

fn invite(app: &App, referee: &Referee) -> Result<Markup> {
    let links = referee.links()?;
    let link = invite_link(&app.address.url, &links.invite);
    let button = |action: &str, label: &str| {
        html! {
            form data-post={ "/api/organiser/invite/" (action) } { button { (label) } p .bad role="alert" {} }
        }
    };
    Ok(html! {
        section .card .stack {
            h2 { "Invite" }
            @if links.is_invite_open {
                p { "Anyone with this link can join. To play, " a href=(link) { "join" } " by it yourself." }
                (copyable("The invite link", &link, "Copy"))
                div .actions { (button("renew", "Replace it")) (button("close", "Close it")) }
            } @else {
                p { "The invite is closed, so nobody can join." }
                div .actions { (button("renew", "Make a new invite")) }
            }
        }
    })
}

fn member_forms(id: PlayerId, name: &str) -> Markup {
    let path = |action: &str| format!("/api/organiser/members/{id}/{action}");
    html! {
        details .stack {
            summary { bdi { (name) } }
            form .actions data-post=(path("name")) {
                input .grow name="name" value=(name) required aria-label={ "New name for " (name) };
                button { "Rename" }
                p .bad role="alert" {}
            }
            div .actions {
                form data-post=(path("link")) data-into={ "#link-" (id) }
                    data-confirm={ "This signs " (name) " out on every device. Go on?" } {
                    button { "New link" } p .bad role="alert" {}
                }
                form data-post=(path("remove")) data-confirm={ "Remove " (name) ", and their games from the tables?" } {
                    button { "Remove" } p .bad role="alert" {}
                }
            }
            div id={ "link-" (id) } {}
        }
    }
}
