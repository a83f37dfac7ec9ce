//! The ways in: an invite, a personal link and a challenge. Fetching a link changes nothing on the
//! server, so a chat's preview of one neither joins nor uses it up.

use axum::Json;
use axum::extract::State;
use axum::response::{Html, IntoResponse, Redirect, Response};
use maud::html;
use serde::Deserialize;
use serde_json::{Value, json};

use super::roles::{League, Member};
use crate::league::referee::Role;
use crate::player::client::key_link;
use crate::web::access::{KeyLink, Peer};
use crate::web::app::{App, Shared};
use crate::web::backend::Caller;
use crate::web::body::{Object, Query, Segment};
use crate::web::error::Result;
use crate::web::limits::blocking;
use crate::web::views::{self, copyable, shell};
use polydle_view::capitalized;

#[derive(Deserialize)]
pub(in crate::web) struct JoinRequest {
    invite: String,
    name: String,
    nonce: Option<String>,
}

#[derive(Deserialize)]
pub(in crate::web) struct GuestRequest {
    challenge: String,
}

/// A wrong invite or challenge counts as a wrong key.
fn count_failure<T>(
    app: &App,
    Peer(address): Peer,
    outcome: std::result::Result<T, crate::league::referee::Error>,
) -> Result<T> {
    if outcome.is_err() {
        app.wrong_keys.count(address)?;
    }
    Ok(outcome?)
}

pub(in crate::web) async fn front_page(
    State(app): State<Shared>,
    league: League,
    (caller, peer): (Result<Caller>, Peer),
    Query(link): Query<KeyLink>,
) -> Result<Response> {
    let Some(key) = link.key else {
        return Ok(match caller? {
            Caller::League(Role::Organiser) if link.challenge.is_none() => {
                Redirect::to("/organiser").into_response()
            }
            caller => views::html(shell::game(&app.backend.menu(caller))).into_response(),
        });
    };
    let (cookie, path) = match (app.holder_of(&key, peer)?.role()?, caller.and_then(Caller::member))
    {
        (Role::Organiser, _) => (&app.organiser_cookie, "/organiser"),
        (Role::Member(new), Ok(old)) if new == old => (&app.cookie, "/league"),
        // Ask first: replacing the cookie may lose the member's only key.
        (_, Ok(old)) => return switch_page(&league.referee.name_of(old)?, &key),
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
    Ok(views::html(shell::page("Switch player?", &[], content)).into_response())
}

pub(in crate::web) async fn sign_in(
    State(app): State<Shared>,
    peer: Peer,
    Object(link): Object<KeyLink>,
) -> Result<impl IntoResponse> {
    let key = link.key.unwrap_or_default();
    app.holder_of(&key, peer)?;
    Ok((app.set_cookie(&app.cookie, &key), Json(json!({}))))
}

pub(in crate::web) async fn invite_page(
    State(app): State<Shared>,
    league: League,
    (member, peer): (Result<Member>, Peer),
    Segment(invite): Segment,
) -> Result<Response> {
    if member.is_ok() {
        return Ok(Redirect::to("/league").into_response());
    }
    let referee = &league.referee;
    count_failure(&app, peer, referee.check_invite(&invite))?;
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
    Ok(views::html(shell::page(&format!("Join the {} league", referee.name), &[], content))
        .into_response())
}

pub(in crate::web) async fn join(
    State(app): State<Shared>,
    league: League,
    peer: Peer,
    Object(JoinRequest { invite, name, nonce }): Object<JoinRequest>,
) -> Result<impl IntoResponse> {
    count_failure(&app, peer, league.referee.check_invite(&invite))?;
    league.joins.count(peer.0)?;
    let (key, name) =
        blocking(move || Ok(league.referee.join(&invite, &name, nonce.as_deref())?)).await?;
    Ok((app.set_cookie(&app.cookie, &key), Json(json!({"key": key, "name": name}))))
}

pub(in crate::web) async fn personal_link(
    State(app): State<Shared>,
    league: League,
    Member(id): Member,
) -> Result<Json<Value>> {
    let key = blocking(move || Ok(league.referee.key_for(id, false)?)).await?;
    Ok(link_reply(&app, &key))
}

/// A personal link, with the markup that shows it.
pub(super) fn link_reply(app: &App, key: &str) -> Json<Value> {
    let link = key_link(&app.address.url, key);
    let html = copyable("The personal link", &link, "Copy").into_string();
    Json(json!({"key": key, "link": link, "html": html}))
}

pub(in crate::web) async fn challenge_page(
    State(app): State<Shared>,
    league: League,
    peer: Peer,
    Segment(code): Segment,
) -> Result<Html<String>> {
    blocking(move || {
        let record = count_failure(&app, peer, league.referee.challenge_record(&code))?;
        let (name, rules) = (record.player_name().unwrap_or("A friend"), capitalized(record.game().rules().name.as_str()));
        let content = html! {
            form .card .stack data-post="/api/guest" data-then={ "/?challenge=" (code) } {
                p { b { bdi { (name) } } " has played this " (rules) ". You get the same words, and see their colours beside yours, turn by turn." }
                input type="hidden" name="challenge" value=(code);
                div .actions { button .primary autofocus { "Play" } }
                p .bad role="alert" {}
            }
        };
        Ok(views::html(shell::page(&format!("{rules} challenge"), &[], content)))
    })
    .await
}

/// A caller who is a member or a guest already gets no new key.
pub(in crate::web) async fn admit_guest(
    State(app): State<Shared>,
    league: League,
    (caller, peer): (Result<Caller>, Peer),
    Object(GuestRequest { challenge }): Object<GuestRequest>,
) -> Result<Response> {
    blocking(move || {
        count_failure(&app, peer, league.referee.challenge_record(&challenge))?;
        if let Ok(Caller::League(Role::Member(_) | Role::Guest(_))) = caller {
            return Ok(Json(json!({"key": null})).into_response());
        }
        league.joins.count(peer.0)?;
        let key = league.referee.admit_guest(&challenge)?;
        Ok((app.set_cookie(&app.cookie, &key), Json(json!({"key": key}))).into_response())
    })
    .await
}
