//! Every route of both servers.

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;

use super::app::{App, Shared};
use super::error::Error;
use super::{HomeBackend, Listener, access, assets, games, pages, serve, settings};
use crate::catalog::Catalog;

/// Serves one person's games until it is stopped.
pub(crate) fn serve_home(listener: Listener, backend: HomeBackend, catalog: &'static Catalog) {
    let routes = Router::new()
        .route("/", get(serve::front_page))
        .route("/paste", get(serve::paste::page))
        .route("/api/paste", post(serve::paste::check))
        .route("/assist", get(serve::assist::page))
        .route("/api/assist", post(serve::assist::advise));
    let app = App::new(Arc::new(backend), catalog, listener.address.clone());
    listener.run(with_shared_routes(routes, app), 256);
}

fn with_shared_routes(routes: Router<Shared>, app: Shared) -> Router {
    let nothing_here = async || Error::not_found("there is no such page");
    let compression = CompressionLayer::new().quality(CompressionLevel::Precise(3));
    routes
        .route("/api/health", get(async || Json(serde_json::json!({"ok": true}))))
        .route("/api/games", post(games::start))
        .route("/api/games/{id}", get(games::look))
        .route("/api/games/{id}/actions", post(games::act))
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
        .layer(compression.compress_when(SizeAbove::new(4096)))
        .with_state(app)
}
