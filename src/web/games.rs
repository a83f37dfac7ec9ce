//! The routes of a game.

use axum::Json;
use axum::extract::State;
use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::app::{App, Shared};
use super::backend::Caller;
use super::body::{Body, Object, Segment};
use super::error::{Error, Result};
use super::limits::blocking;
use super::views::game::{GameView, view};
use crate::player::home::Tally;
use crate::player::{self, Event, GameRequest, Snapshot};
use polydle_core::protocol::{Action, LeagueDay, Reply};

/// The page sends this header, and gets markup beside each reply.
pub(super) const VIEW_HEADER: &str = "polydle-view";

#[derive(Serialize)]
pub(super) struct GameReply {
    id: String,
    #[serde(flatten)]
    reply: Reply,
    #[serde(skip_serializing_if = "Option::is_none")]
    view: Option<GameView>,
}

/// The page's own key in an action.
#[derive(Deserialize)]
struct Caution {
    /// Holds back a word that was guessed before.
    hold_repeat: bool,
}

/// The game as it stands, with a note, if the action is a guess to hold back.
fn held_back(app: &App, caller: Caller, id: &str, action: &Action) -> Result<Option<Snapshot>> {
    let Action::Guess { word, turn } = action else { return Ok(None) };
    let game = app.backend.act(caller, id, None)?;
    let (played, view) = (game.record.game(), game.record.game().view());
    let is_next = played.outcome().is_none() && *turn == Some(view.history().len() + 1);
    let word = view.list().find(word).ok().filter(|_| is_next);
    let note = word.and_then(|word| player::repeat_note(&view, word));
    Ok(note.map(|note| Snapshot { events: vec![Event::Warning(note)], ..game }))
}

fn answer(app: &App, caller: Caller, game: Snapshot, has_view: bool) -> Result<Json<GameReply>> {
    let games = (&game.record, game.friend.as_deref());
    let objective = || app.backend.settings(caller).unwrap_or_default().by;
    let mut reply =
        player::reply(app.catalog, games, &game.events, game.refused.clone(), objective);
    reply.league = game.league.as_ref().and_then(LeagueDay::of);
    let is_linked = reply.league.is_some() && reply.replay.is_some();
    reply.link = is_linked.then(|| app.link(&format!("/g/{}", game.id)));
    let view = has_view.then(|| view(app, caller, &game, &reply)).transpose()?;
    Ok(Json(GameReply { id: game.id, reply, view }))
}

pub(super) async fn start(
    State(app): State<Shared>,
    caller: Caller,
    headers: HeaderMap,
    Object(mut request): Object<GameRequest>,
) -> Result<Json<GameReply>> {
    request.check().map_err(Error::bad_request)?;
    let has_view = headers.contains_key(VIEW_HEADER);
    request.is_from_page = has_view;
    blocking(move || answer(&app, caller, app.backend.start(caller, request)?, has_view)).await
}

pub(super) async fn start_over(
    State(app): State<Shared>,
    caller: Caller,
    Segment(id): Segment,
) -> Result<Json<GameReply>> {
    blocking(move || answer(&app, caller, app.backend.start_over(caller, &id)?, true)).await
}

pub(super) async fn look(
    State(app): State<Shared>,
    caller: Caller,
    Segment(id): Segment,
    headers: HeaderMap,
) -> Result<Json<GameReply>> {
    let has_view = headers.contains_key(VIEW_HEADER);
    blocking(move || answer(&app, caller, app.backend.act(caller, &id, None)?, has_view)).await
}

pub(super) async fn act(
    State(app): State<Shared>,
    caller: Caller,
    Segment(id): Segment,
    headers: HeaderMap,
    Body(json): Body,
) -> Result<Json<GameReply>> {
    let (action, has_view) = (Action::from_json(&json), headers.contains_key(VIEW_HEADER));
    let hold_repeat =
        has_view && serde_json::from_slice(&json).is_ok_and(|it: Caution| it.hold_repeat);
    let (is_slow, shared) = (matches!(action, Ok(Action::Hint)), app.clone());
    let work = move || {
        if let (true, Ok(action)) = (hold_repeat, &action)
            && let Some(game) = held_back(&app, caller, &id, action)?
        {
            return answer(&app, caller, game, has_view);
        }
        let mut game = app.backend.act(caller, &id, action.as_ref().ok())?;
        game.refused = game.refused.or(action.err());
        answer(&app, caller, game, has_view)
    };
    if is_slow { shared.slow.run(caller, work).await } else { blocking(work).await }
}

pub(super) async fn challenge(
    State(app): State<Shared>,
    caller: Caller,
    Segment(id): Segment,
) -> Result<Json<Value>> {
    blocking(move || {
        Ok(Json(json!({"link": app.link_to_share(caller, &app.backend.challenge(caller, &id)?)?})))
    })
    .await
}

pub(super) async fn stats(State(app): State<Shared>, caller: Caller) -> Result<Json<Vec<Tally>>> {
    let backend = app.backend.clone();
    app.slow.run(caller, move || backend.statistics(caller).map(Json)).await
}
