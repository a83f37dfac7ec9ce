//! Every route of both servers.

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};

use super::access::LeagueRoute;
use super::app::{Address, App, Shared};
use super::error::Error;
use super::{HomeBackend, access, assets, games, pages, serve, settings};
use crate::catalog::Catalog;
#[cfg(not(target_os = "wasi"))]
use {
    super::Listener,
    super::referee::{LeagueBackend, entrance, league, league_page, organiser},
    crate::league::referee::Referee,
};

/// Serves one person's games until it is stopped.
#[cfg(not(target_os = "wasi"))]
pub(crate) fn serve_home(
    listener: Listener,
    backend: HomeBackend,
    catalog: &'static Catalog,
    log: fn(&str),
) {
    let router = home_router(listener.address.clone(), backend, catalog, log);
    listener.run(router, 256);
}

/// The routes of `serve`, and of the static site.
pub(super) fn home_router(
    address: Address,
    backend: HomeBackend,
    catalog: &'static Catalog,
    log: fn(&str),
) -> Router {
    let routes = Router::new()
        .route("/", get(serve::front_page))
        .route("/paste", get(serve::paste::page))
        .route("/api/paste", post(serve::paste::check))
        .route("/replay/{id}", get(serve::replay::page))
        .route("/transfer", get(serve::transfer::page))
        .route("/api/export", get(serve::transfer::export))
        .route("/api/import", post(serve::transfer::import))
        .route("/coach", get(serve::coach::page))
        .route("/assist", get(serve::assist::page))
        .route("/api/assist", post(serve::assist::advise))
        .route("/api/log", post(serve::assist::keep))
        .route("/make", get(serve::puzzles::make_page))
        .route("/api/challenges", post(serve::puzzles::make))
        .route("/packs", get(serve::puzzles::packs_page));
    with_shared_routes(routes, App::new(Arc::new(backend), catalog, address, log))
}

/// Serves a league until it is stopped.
#[cfg(not(target_os = "wasi"))]
pub(crate) fn serve_league(
    listener: Listener,
    referee: Referee<'static>,
    catalog: &'static Catalog,
    log: fn(&str),
) {
    let backend = Arc::new(LeagueBackend::new(referee, catalog));
    let routes = Router::new()
        .route("/", get(entrance::front_page))
        .route("/join/{invite}", get(entrance::invite_page))
        .route("/c/{code}", get(entrance::challenge_page))
        .route("/api/join", post(entrance::join))
        .route("/api/guest", post(entrance::admit_guest))
        .route("/api/sign-in", post(entrance::sign_in))
        .route("/api/link", post(entrance::personal_link))
        .route("/league", get(league_page::page))
        .route("/g/{id}", get(pages::review))
        .route("/api/me", get(league::me))
        .route("/api/table", get(league::table))
        .route("/api/replays", get(league::replays))
        .route("/organiser", get(organiser::page))
        .route("/api/organiser", get(organiser::state))
        .route("/api/organiser/invite/close", post(organiser::close_invite))
        .route("/api/organiser/invite/renew", post(organiser::renew_invite))
        .route("/api/organiser/score", post(organiser::set_score))
        .route("/api/organiser/members/{id}/name", post(organiser::rename))
        .route("/api/organiser/members/{id}/link", post(organiser::new_link))
        .route("/api/organiser/members/{id}/remove", post(organiser::remove))
        .route("/api/organiser/guests/{id}/remove", post(organiser::remove_guest))
        .route("/api/organiser/challenges/{id}/end", post(organiser::end_challenge))
        .layer((Extension(Arc::clone(&backend)), Extension(LeagueRoute)));
    let app = App::new(backend, catalog, listener.address.clone(), log);
    listener.run(with_shared_routes(routes, app), 4096);
}

fn with_shared_routes(routes: Router<Shared>, app: Shared) -> Router {
    let nothing_here = async || Error::not_found("there is no such page");
    routes
        .route("/api/health", get(async || Json(serde_json::json!({"ok": true}))))
        .route("/api/games", post(games::start))
        .route("/api/games/{id}", get(games::look))
        .route("/api/games/{id}/actions", post(games::act))
        .route("/api/games/{id}/next", post(games::start_over))
        .route("/api/games/{id}/challenge", post(games::challenge))
        .route("/api/stats", get(games::stats))
        .route("/api/settings", get(settings::get).post(settings::set))
        .route("/api/dialogs/stats", get(pages::stats))
        .route("/api/dialogs/settings", get(pages::settings))
        .route("/api/dialogs/help/{id}", get(pages::help))
        .route("/past", get(pages::past))
        .route("/review/{id}", get(pages::review))
        .route("/theme.css", get(pages::theme))
        .route("/assets/{name}", get(assets::asset))
        .fallback(nothing_here)
        .method_not_allowed_fallback(nothing_here)
        .layer(middleware::from_fn_with_state(app.clone(), access::guard))
        .with_state(app)
}
