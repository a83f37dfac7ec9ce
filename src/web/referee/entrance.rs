//! The ways in: an invite, a personal link and a challenge. Fetching a link changes nothing on the
//! server, so a chat's preview of one neither joins nor uses it up.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Json, RequestPartsExt};
use maud::html;
use serde::Deserialize;
use serde_json::{Value, json};

use super::League;
use crate::league::referee::{PlayerId, Referee, Role};
use crate::player::client::key_link;
use crate::web::access::{KeyLink, Peer};
use crate::web::views::{Page, copyable, shell};
use crate::web::{App, Caller, Object, Query, Result, Segment, Shared, Visit};
use polydle_view::capitalized;

#[derive(Deserialize)]
pub(crate) struct JoinRequest {
    invite: String,
    name: String,
    nonce: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct GuestRequest {
    challenge: String,
}

/// A request that needs no key.
pub(crate) struct Arrival {
    app: Shared,
    referee: Arc<Referee<'static>>,
    peer: Peer,
    caller: Result<Caller>,
}

impl FromRequestParts<Shared> for Arrival {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, app: &Shared) -> Result<Self, Response> {
        let (Extension(referee), peer, visit): (League, Peer, Result<Visit>) =
            parts.extract_with_state(app).await?;
        Ok(Self { app: app.clone(), referee, peer, caller: visit.map(|visit| visit.caller) })
    }
}

impl Arrival {
    /// A wrong invite or challenge counts as a wrong key.
    fn count_failure<T>(&self, outcome: Result<T>) -> Result<T> {
        if outcome.is_err() {
            self.app.wrong_keys.count(self.peer.0)?;
        }
        outcome
    }

    fn member(&self) -> Result<PlayerId> {
        self.caller.clone()?.member()
    }

    fn signed_in(&self, key: &str, reply: Value) -> Result<Response> {
        Ok((self.app.set_cookie(&self.app.cookie, key), Json(reply)).into_response())
    }
}

pub(crate) fn front_page(at: &Arrival, Query(link): Query<KeyLink>) -> Result<Response> {
    let Some(key) = link.key else {
        return Ok(match at.caller.clone()? {
            Caller::League(Role::Organiser) if link.challenge.is_none() => {
                Redirect::to("/organiser").into_response()
            }
            caller => shell::game(caller.menu()).into_response(),
        });
    };
    let app = &at.app;
    let (cookie, path) = match (app.holder_of(&key, at.peer)?.role()?, at.member()) {
        (Role::Organiser, _) => (&app.organiser_cookie, "/organiser"),
        (Role::Member(new), Ok(old)) if new == old => (&app.cookie, "/league"),
        // Ask first: replacing the cookie may lose the member's only key.
        (_, Ok(old)) => return switch_page(&at.referee.name_of(old)?, &key),
        (Role::Member(_), _) => (&app.cookie, "/league"),
        (Role::Guest(_), _) => (&app.cookie, "/"),
    };
    Ok((app.set_cookie(cookie, &key), Redirect::to(path)).into_response())
}

fn switch_page(name: &str, key: &str) -> Result<Response> {
    let content = html! {
        form .card .stack data-post="/api/sign-in" data-then="/" {
            p { "This browser is signed in as " b { bdi { (name) } } ", and this link is another player's." }
            input type="hidden" name="key" value=(key);
            div .actions { a .button href="/league" { "Stay as I am" } button { "Switch player" } }
            p .bad role="alert" {}
        }
    };
    Ok(shell::page("Switch player?", &[], content).into_response())
}

pub(crate) fn sign_in(at: &Arrival, Object(link): Object<KeyLink>) -> Result<Response> {
    let key = link.key.unwrap_or_default();
    at.app.holder_of(&key, at.peer)?;
    at.signed_in(&key, json!({}))
}

pub(crate) fn invite_page(at: &Arrival, Segment(invite): Segment) -> Result<Response> {
    if at.member().is_ok() {
        return Ok(Redirect::to("/league").into_response());
    }
    let referee = &at.referee;
    at.count_failure(referee.check_invite(&invite))?;
    let games: Vec<_> =
        referee.rulesets.iter().map(|it| capitalized(it.rules.name.as_str())).collect();
    let content = html! {
        form .card .stack data-post="/api/join" data-then="/league" {
            p { "Everyone here gets the same " (polydle_core::text::listed(&games)) " each day, and one attempt at it. There is no account or password." }
            input type="hidden" name="invite" value=(invite);
            input type="hidden" name="nonce";
            label for="name" { "Your name in the tables" }
            div .actions {
                input #name .grow name="name" required autofocus autocomplete="nickname";
                button .primary { "Join" }
            }
            p .bad role="alert" {}
            p .aside { "Already a member? Open the league on your other device, and use its personal link." }
        }
    };
    Ok(shell::page(&format!("Join the {} league", referee.name), &[], content).into_response())
}

pub(crate) fn join(at: &Arrival, Object(request): Object<JoinRequest>) -> Result<Response> {
    at.count_failure(at.referee.check_invite(&request.invite))?;
    at.app.joins.count(at.peer.0)?;
    let (key, name) = at.referee.join(&request.invite, &request.name, request.nonce.as_deref())?;
    at.signed_in(&key, json!({"key": key, "name": name}))
}

pub(crate) fn personal_link(visit: &Visit, referee: League) -> Result<Json<Value>> {
    Ok(link_reply(&visit.app, &referee.key_for(visit.caller.member()?, false)?))
}

/// A personal link, with the markup that shows it.
pub(super) fn link_reply(app: &App, key: &str) -> Json<Value> {
    let link = key_link(&app.address.url, key);
    let html = copyable("The personal link", &link, "Copy").into_string();
    Json(json!({"key": key, "link": link, "html": html}))
}

pub(crate) fn challenge_page(at: &Arrival, Segment(code): Segment) -> Result<Page> {
    let record = at.count_failure(at.referee.challenged_game(&code))?.record;
    let name = record.player_name().unwrap_or("A friend");
    let rules = capitalized(record.game().rules().name.as_str());
    let content = html! {
        form .card .stack data-post="/api/guest" data-then={ "/?challenge=" (code) } {
            p { b { bdi { (name) } } " has played this " (rules) ". You get the same words, and see their colours beside yours, turn by turn." }
            input type="hidden" name="challenge" value=(code);
            div .actions { button .primary autofocus { "Play" } }
            p .bad role="alert" {}
        }
    };
    Ok(shell::page(&format!("{rules} challenge"), &[], content))
}

/// A caller who is a member or a guest already gets no new key.
pub(crate) fn admit_guest(at: &Arrival, Object(request): Object<GuestRequest>) -> Result<Response> {
    at.count_failure(at.referee.challenged_game(&request.challenge))?;
    if let Ok(Caller::League(Role::Member(_) | Role::Guest(_))) = at.caller {
        return Ok(Json(json!({"key": null})).into_response());
    }
    at.app.joins.count(at.peer.0)?;
    let key = at.referee.admit_guest(&request.challenge)?;
    at.signed_in(&key, json!({"key": key}))
}
