//! The routes of a game.

use axum::Json;
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::limits::{quick, slow};
use super::views::game::{GameView, view};
use super::{Body, Error, Object, Result, Segment, Visit};
use crate::player::{self, Event, GameReply, GameRequest, Snapshot};
use polydle_core::protocol::{Action, LeagueDay};

/// The page sends this header, and gets markup beside each reply.
pub(super) const VIEW_HEADER: &str = "polydle-view";

type Reply = Result<Json<GameReply<GameView>>>;

/// The page's own key in an action.
#[derive(Deserialize)]
struct Caution {
    /// Holds back a word that was guessed before.
    hold_repeat: bool,
}

fn answer(visit: &Visit, game: Snapshot) -> Reply {
    let (app, games) = (&visit.app, (&game.record, game.friend.as_deref()));
    let objective = || visit.settings().unwrap_or_default().by;
    let mut reply =
        player::reply(app.catalog, games, &game.events, game.refused.clone(), objective);
    reply.league = game.league.as_ref().and_then(LeagueDay::of);
    let is_linked = reply.league.is_some() && reply.replay.is_some();
    reply.link = is_linked.then(|| format!("{}/g/{}", app.address.url, game.id));
    let view = visit.has_view.then(|| view(visit, &game, &reply)).transpose()?;
    Ok(Json(GameReply { id: game.id, reply, view }))
}

pub(super) fn start(visit: &Visit, Object(mut request): Object<GameRequest>) -> Reply {
    request.check().map_err(Error::bad_request)?;
    request.is_from_page = visit.has_view;
    answer(visit, visit.app.backend.start(visit.caller, request)?)
}

pub(super) fn start_over(visit: &Visit, Segment(id): Segment) -> Reply {
    let page = Visit { app: visit.app.clone(), has_view: true, ..*visit };
    answer(&page, visit.app.backend.start_over(visit.caller, &id)?)
}

pub(super) fn look(visit: &Visit, Segment(id): Segment) -> Reply {
    answer(visit, visit.game(&id)?)
}

/// Only a hint is slow.
pub(super) async fn act(visit: Visit, sent: (Segment, Body)) -> Result<Response> {
    match Action::from_json(&sent.1.0) {
        Ok(Action::Hint) => slow(apply)(visit, sent).await,
        _ => quick(apply)(visit, sent).await,
    }
}

fn apply(visit: &Visit, (Segment(id), Body(json)): (Segment, Body)) -> Reply {
    let action = Action::from_json(&json);
    if let (true, Ok(Action::Guess { word, turn })) = (visit.has_view, &action)
        && serde_json::from_slice(&json).is_ok_and(|it: Caution| it.hold_repeat)
    {
        let game = visit.game(&id)?;
        let (played, view) = (game.record.game(), game.record.game().view());
        let is_next = played.outcome().is_none() && *turn == Some(view.history().len() + 1);
        let word = view.list().find(word).ok().filter(|_| is_next);
        if let Some(note) = word.and_then(|word| player::repeat_note(&view, word)) {
            return answer(visit, Snapshot { events: vec![Event::Warning(note)], ..game });
        }
    }
    let game = visit.app.backend.act(visit.caller, &id, action.as_ref().ok())?;
    answer(visit, Snapshot { refused: game.refused.or(action.err()), ..game })
}

pub(super) fn challenge(visit: &Visit, Segment(id): Segment) -> Result<Json<Value>> {
    let path = visit.app.backend.challenge(visit.caller, &id)?;
    Ok(Json(json!({"link": visit.link_to_share(&path)?})))
}
