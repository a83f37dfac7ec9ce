//! The organiser's page and its routes. Nothing here reads a game.

use axum::Json;
use axum::response::Html;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::entrance::link_reply;
use super::roles::Organiser;
use crate::catalog::Kind;
use crate::league::referee::{self, Challenge, Member, Referee, Role};
use crate::player::client::invite_link;
use crate::web::backend::Caller;
use crate::web::body::{Object, Query, Segment};
use crate::web::error::Result;
use crate::web::limits::blocking;
use crate::web::views::{self, copyable, options, shell};
use polydle_core::text::count;

/// Members on the page. With more, it has a search.
const MAX_LISTED: usize = 100;

#[derive(Deserialize)]
pub(in crate::web) struct Named {
    #[serde(default)]
    name: String,
}

/// The league as it stands after a change.
type Reply = Result<Json<Value>>;

fn number(id: &str) -> std::result::Result<i64, referee::Error> {
    id.parse().map_err(|_| referee::Error::Missing("id"))
}

async fn change(
    Organiser { app, league }: Organiser,
    change: impl FnOnce(&Referee) -> std::result::Result<(), referee::Error> + Send + 'static,
) -> Reply {
    blocking(move || {
        let referee = &league.referee;
        change(referee)?;
        let invite = referee.links()?.invite;
        Ok(Json(json!({
            "invite_link": invite.as_ref().map(|invite| invite_link(&app.address.url, invite)),
            "invite": invite,
            "score": referee.score_script()?,
            "members": referee.members()?,
            "challenges": referee.challenges()?,
        })))
    })
    .await
}

pub(in crate::web) async fn state(who: Organiser) -> Reply {
    change(who, |_| Ok(())).await
}

pub(in crate::web) async fn close_invite(who: Organiser) -> Reply {
    change(who, |referee| referee.replace_invite(false)).await
}

pub(in crate::web) async fn renew_invite(who: Organiser) -> Reply {
    change(who, |referee| referee.replace_invite(true)).await
}

pub(in crate::web) async fn set_score(who: Organiser, Object(body): Object<Named>) -> Reply {
    let name = Some(body.name).filter(|name| !name.is_empty());
    change(who, move |referee| referee.set_score_script(name.as_deref())).await
}

pub(in crate::web) async fn rename(
    who: Organiser,
    Segment(id): Segment,
    Object(body): Object<Named>,
) -> Reply {
    change(who, move |referee| referee.rename(number(&id)?, &body.name)).await
}

pub(in crate::web) async fn remove(who: Organiser, Segment(id): Segment) -> Reply {
    change(who, move |referee| referee.remove(number(&id)?)).await
}

pub(in crate::web) async fn remove_guest(who: Organiser, Segment(id): Segment) -> Reply {
    change(who, move |referee| referee.remove_guest(number(&id)?)).await
}

pub(in crate::web) async fn end_challenge(who: Organiser, Segment(id): Segment) -> Reply {
    change(who, move |referee| referee.end_challenge(number(&id)?)).await
}

pub(in crate::web) async fn new_link(who: Organiser, Segment(id): Segment) -> Result<Json<Value>> {
    blocking(move || Ok(link_reply(&who.app, &who.league.referee.key_for(number(&id)?, true)?)))
        .await
}

pub(in crate::web) async fn page(
    Organiser { app, league }: Organiser,
    Query(Named { name: sought }): Query<Named>,
) -> Result<Html<String>> {
    blocking(move || {
        let (referee, menu) = (&league.referee, app.backend.menu(Caller::League(Role::Organiser)));
        let (members, script) = (referee.members()?, referee.score_script()?.unwrap_or_default());
        let found = members.iter().filter(|member| member.name.to_lowercase().contains(&sought.to_lowercase()));
        let (challenges, scripts) = (referee.challenges()?, app.catalog.names(Kind::Score));
        let content = html! {
            (invite_section(referee.links()?.invite.map(|it| invite_link(&app.address.url, &it))))
            section .card .stack {
                h2 { (count(members.len(), "member", "members")) }
                @if members.len() > MAX_LISTED {
                    form .actions { input .grow name="name" value=(sought) aria-label="Part of a name"; button { "Find" } }
                }
                @for member in found.take(MAX_LISTED) { (member_forms(member)) }
            }
            @if !challenges.is_empty() {
                section .card .stack { h2 { "Challenges" } @for it in &challenges { (challenge_forms(it)) } }
            }
            form .card .stack data-post="/api/organiser/score" {
                h2 { "Score" }
                @if !script.is_empty() && !scripts.iter().any(|it| it.as_str() == script) {
                    p .bad { "The script " (script) " is no longer installed. Put it back, or choose another." }
                }
                div .actions {
                    select name="name" aria-label="Score script" {
                        option value="" { "standard" } (options(&scripts, &script))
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

/// Posts to a route under `/api/organiser/`, once any `question` is confirmed.
fn button(route: &str, label: &str, question: Option<&str>) -> Markup {
    html! {
        form data-post={ "/api/organiser/" (route) } data-confirm=[question] { button { (label) } p .bad role="alert" {} }
    }
}

fn size(bytes: i64) -> String {
    format!("{} KiB", (bytes + 1023) / 1024)
}

fn invite_section(link: Option<String>) -> Markup {
    html! {
        section .card .stack {
            h2 { "Invite" }
            @if let Some(link) = link {
                p { "Anyone with this link can join. To play, " a href=(link) { "join" } " by it yourself." }
                (copyable("The invite link", &link, "Copy"))
                div .actions {
                    (button("invite/renew", "Replace it", Some("The link that you have sent will stop working. Replace it?")))
                    (button("invite/close", "Close it", Some("The link will stop working, and nobody can join until you make a new one. Close it?")))
                }
            } @else {
                p { "The invite is closed, so nobody can join." }
                div .actions { (button("invite/renew", "Make a new invite", None)) }
            }
        }
    }
}

fn member_forms(Member { id, name, bytes }: &Member) -> Markup {
    let removal = format!("Remove {name}, their guests, and their games from the tables?");
    html! {
        details .stack {
            summary { bdi { (name) } }
            form .actions data-post={ "/api/organiser/members/" (id) "/name" } {
                input .grow name="name" value=(name) required aria-label={ "New name for " (name) };
                button { "Rename" }
                p .bad role="alert" {}
            }
            div .actions {
                form data-post={ "/api/organiser/members/" (id) "/link" } data-into={ "#link-" (id) }
                    data-confirm={ "This signs " (name) " out on every device. Go on?" } {
                    button { "New link" } p .bad role="alert" {}
                }
                (button(&format!("members/{id}/remove"), "Remove", Some(&removal)))
            }
            div id={ "link-" (id) } {}
            p .aside { "Practice games take " (size(*bytes)) "." }
        }
    }
}

fn challenge_forms(Challenge { id, member, bytes, guests }: &Challenge) -> Markup {
    let ending = "End this link, and remove its guests and their games?";
    html! {
        details .stack {
            summary { "Challenge " (id) ", by " bdi { (member) } ": its guests take " (size(*bytes)) }
            div .actions {
                (button(&format!("challenges/{id}/end"), "End it", Some(ending)))
                @for guest in guests {
                    @let label = format!("Remove guest {} ({})", guest.id, size(guest.bytes));
                    (button(&format!("guests/{}/remove", guest.id), &label, Some("Remove this guest and their games?")))
                }
            }
        }
    }
}
