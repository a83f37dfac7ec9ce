//! The organiser's page and its routes. Nothing here reads a game.

use std::sync::Arc;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use super::entrance::link_reply;
use crate::catalog::Kind;
use crate::league::referee::{Challenge, Member, Referee, Role};
use crate::player::client::invite_link;
use crate::web::access::{Peer, bearer, cookie};
use crate::web::body::given;
use crate::web::views::{Page, copyable, options, shell};
use crate::web::{Caller, Error, Object, Query, Result, Segment, Shared, Visit};
use polydle_core::text::count;

/// Members on the page. With more, it has a search.
const MAX_LISTED: usize = 100;

#[derive(Deserialize)]
pub(crate) struct Named {
    #[serde(default)]
    name: String,
}

pub(crate) struct Organiser {
    app: Shared,
    referee: Arc<Referee<'static>>,
}

impl FromRequestParts<Shared> for Organiser {
    type Rejection = Error;

    /// One browser may be signed in as the organiser and as a member.
    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self> {
        let peer = Peer::from_request_parts(parts, app).await?;
        let own = cookie(&parts.headers, &app.organiser_cookie);
        let caller = match own.filter(|_| bearer(&parts.headers).is_none()) {
            Some(key) => app.holder_of(key, peer)?,
            None => Visit::from_request_parts(parts, app).await?.caller,
        };
        let referee = parts.extensions.get().filter(|_| caller == Caller::League(Role::Organiser));
        let referee = referee.cloned().ok_or_else(|| Error::forbidden("this is for the organiser"));
        Ok(Self { app: app.clone(), referee: referee? })
    }
}

type Reply = Result<Json<Value>>;
type Id = Segment<i64>;

impl Organiser {
    /// The league as it stands after a change.
    fn after(&self, change: Result<()>) -> Reply {
        change?;
        let (Self { app, referee }, invite) = (self, self.referee.links()?.invite);
        Ok(Json(json!({
            "invite_link": invite.as_ref().map(|invite| invite_link(&app.address.url, invite)),
            "invite": invite,
            "score": referee.score_script()?,
            "members": referee.members()?,
            "challenges": referee.challenges()?,
        })))
    }
}

pub(crate) fn state(who: &Organiser, (): ()) -> Reply {
    who.after(Ok(()))
}

pub(crate) fn close_invite(who: &Organiser, (): ()) -> Reply {
    who.after(who.referee.replace_invite(false))
}

pub(crate) fn renew_invite(who: &Organiser, (): ()) -> Reply {
    who.after(who.referee.replace_invite(true))
}

pub(crate) fn set_score(who: &Organiser, Object(Named { name }): Object<Named>) -> Reply {
    who.after(who.referee.set_score_script(given(&Some(name))))
}

pub(crate) fn rename(who: &Organiser, (Segment(id), Object(body)): (Id, Object<Named>)) -> Reply {
    who.after(who.referee.rename(id, &body.name))
}

pub(crate) fn remove(who: &Organiser, Segment(id): Id) -> Reply {
    who.after(who.referee.remove(id))
}

pub(crate) fn remove_guest(who: &Organiser, Segment(id): Id) -> Reply {
    who.after(who.referee.remove_guest(id))
}

pub(crate) fn end_challenge(who: &Organiser, Segment(id): Id) -> Reply {
    who.after(who.referee.end_challenge(id))
}

pub(crate) fn new_link(who: &Organiser, Segment(id): Id) -> Reply {
    Ok(link_reply(&who.app, &who.referee.key_for(id, true)?))
}

pub(crate) fn page(who: &Organiser, Query(Named { name: sought }): Query<Named>) -> Result<Page> {
    let (Organiser { app, referee }, menu) = (who, Caller::League(Role::Organiser).menu());
    let (members, script) = (referee.members()?, referee.score_script()?.unwrap_or_default());
    let found = members.iter().filter(|it| it.name.to_lowercase().contains(&sought.to_lowercase()));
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
    Ok(shell::page(&format!("Organising the {} league", referee.name), menu, content))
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
