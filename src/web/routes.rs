//! Every route of both servers. A `slow` one waits its turn, so that no guess waits for it.

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Extension, Json, Router, middleware};

use super::access::LeagueRoute;
use super::app::{Address, App, Shared};
use super::limits::{quick, slow};
use super::serve::{assist, coach, home, paste, puzzles};
use super::views::{dialogs, past, review, settings, shell};
use super::{Error, HomeBackend, access, games};
use crate::catalog::Catalog;
#[cfg(not(target_os = "wasi"))]
use {
    super::Listener,
    super::referee::{entrance, league, organiser},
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
        .route("/", get(home::front_page))
        .route("/paste", get(quick(paste::page)))
        .route("/api/paste", post(slow(paste::check)))
        .route("/replay/{id}", get(slow(paste::replay_page)))
        .route("/transfer", get(quick(home::transfer_page)))
        .route("/api/export", get(slow(home::export)))
        .route("/api/import", post(slow(home::import)))
        .route("/coach", get(slow(coach::page)))
        .route("/assist", get(quick(assist::page)))
        .route("/api/assist", post(slow(assist::advise)))
        .route("/api/log", post(slow(assist::keep)))
        .route("/make", get(quick(puzzles::make_page)))
        .route("/api/challenges", post(quick(puzzles::make)))
        .route("/packs", get(quick(puzzles::packs_page)));
    let tag = blake3::hash(backend.key.as_bytes()).to_hex();
    with_shared_routes(routes, App::new(Arc::new(backend), &tag, catalog, address, log))
}

/// Serves a league until it is stopped.
#[cfg(not(target_os = "wasi"))]
pub(crate) fn serve_league(
    listener: Listener,
    referee: Referee<'static>,
    catalog: &'static Catalog,
    log: fn(&str),
) {
    let (tag, backend) = (referee.key.to_string(), Arc::new(referee));
    let routes = Router::new()
        .route("/", get(quick(entrance::front_page)))
        .route("/join/{invite}", get(quick(entrance::invite_page)))
        .route("/c/{code}", get(quick(entrance::challenge_page)))
        .route("/api/join", post(quick(entrance::join)))
        .route("/api/guest", post(quick(entrance::admit_guest)))
        .route("/api/sign-in", post(quick(entrance::sign_in)))
        .route("/api/link", post(quick(entrance::personal_link)))
        .route("/league", get(slow(league::page)))
        .route("/g/{id}", get(slow(review::page)))
        .route("/api/me", get(quick(league::me)))
        .route("/api/table", get(slow(league::table)))
        .route("/api/replays", get(league::replays))
        .route("/organiser", get(quick(organiser::page)))
        .route("/api/organiser", get(quick(organiser::state)))
        .route("/api/organiser/invite/close", post(quick(organiser::close_invite)))
        .route("/api/organiser/invite/renew", post(quick(organiser::renew_invite)))
        .route("/api/organiser/score", post(quick(organiser::set_score)))
        .route("/api/organiser/members/{id}/name", post(quick(organiser::rename)))
        .route("/api/organiser/members/{id}/link", post(quick(organiser::new_link)))
        .route("/api/organiser/members/{id}/remove", post(quick(organiser::remove)))
        .route("/api/organiser/guests/{id}/remove", post(quick(organiser::remove_guest)))
        .route("/api/organiser/challenges/{id}/end", post(quick(organiser::end_challenge)))
        .layer((Extension(Arc::clone(&backend)), Extension(LeagueRoute)));
    let app = App::new(backend, &tag, catalog, listener.address.clone(), log);
    listener.run(with_shared_routes(routes, app), 4096);
}

fn with_shared_routes(routes: Router<Shared>, app: Shared) -> Router {
    let nothing_here = async || Error::missing("page");
    // The static site has them as files.
    #[cfg(not(target_os = "wasi"))]
    let routes = routes.route("/assets/{name}", get(shell::asset));
    routes
        .route("/api/health", get(async || Json(serde_json::json!({"ok": true}))))
        .route("/api/games", post(quick(games::start)))
        .route("/api/games/{id}", get(quick(games::look)))
        .route("/api/games/{id}/actions", post(games::act))
        .route("/api/games/{id}/next", post(quick(games::start_over)))
        .route("/api/games/{id}/challenge", post(quick(games::challenge)))
        .route("/api/stats", get(slow(dialogs::stats_json)))
        .route("/api/settings", get(quick(settings::get)).post(quick(settings::set)))
        .route("/api/dialogs/stats", get(slow(dialogs::stats)))
        .route("/api/dialogs/settings", get(quick(settings::dialog)))
        .route("/api/dialogs/help/{id}", get(quick(dialogs::help)))
        .route("/past", get(slow(past::page)))
        .route("/review/{id}", get(slow(review::page)))
        .route("/theme.css", get(quick(settings::theme)))
        .fallback(nothing_here)
        .method_not_allowed_fallback(nothing_here)
        .layer(middleware::from_fn_with_state(app.clone(), access::guard))
        .with_state(app)
}
