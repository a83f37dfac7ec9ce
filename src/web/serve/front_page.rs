//! The game's page, and the link that lets a browser in.

use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};

use crate::web::access::{KeyLink, Peer};
use crate::web::app::Shared;
use crate::web::backend::Caller;
use crate::web::body::Query;
use crate::web::error::Result;
use crate::web::views::{html, shell};

pub(in crate::web) async fn front_page(
    State(app): State<Shared>,
    caller: Result<Caller>,
    peer: Peer,
    Query(link): Query<KeyLink>,
) -> Result<Response> {
    let Some(key) = link.key else {
        return Ok(html(shell::game(&app.backend.menu(caller?))).into_response());
    };
    app.holder_of(&key, peer)?;
    // The key leaves the address bar, and with it the history and any screenshot.
    Ok((app.set_cookie(&app.cookie, &key), Redirect::to("/")).into_response())
}
