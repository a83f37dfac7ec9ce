//! Exporting and importing games.

use axum::extract::State;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use maud::html;

use crate::player::home::{Home, Imported};
use crate::web::app::Shared;
use crate::web::backend::Caller;
use crate::web::body::{Body, Files, Query};
use crate::web::error::{Error, Result};
use crate::web::views::{self, shell};
use polydle_core::text::count;

const MAX_KIB: usize = 32 * 1024;

pub(in crate::web) async fn page(State(app): State<Shared>, caller: Caller) -> Html<String> {
    let content = html! {
        section .card .stack {
            h2 { "Export" }
            p { "One zip has all of your games. Import it on another device, or unzip it in polydle's home folder." }
            div .actions {
                a .button .primary href="/api/export" download={ "polydle-" (app.backend.now().date()) ".zip" } { "Export my games" }
            }
        }
        form .card .stack data-upload="/api/import" data-into="#imported" data-limit=(MAX_KIB * 1024)
            data-too-large={ "The limit here is " (MAX_KIB / 1024) " MiB. Import the games in parts." } {
            h2 { "Import" }
            label .stack {
                "An export, a zip of a home folder, or replay files. They are added to the games that are here."
                input type="file" multiple;
            }
            p .bad role="alert" {}
            div #imported role="status" {}
        }
    };
    views::html(shell::page("Export and import", &app.backend.menu(caller), content))
}

pub(in crate::web) async fn export(
    State(app): State<Shared>,
    caller: Caller,
) -> Result<impl IntoResponse> {
    let home = Home::new(app.catalog);
    let zip = app.slow.run(caller, move || home.export().map_err(Error::unavailable)).await?;
    Ok(([(header::CONTENT_TYPE, "application/zip")], zip))
}

pub(in crate::web) async fn import(
    State(app): State<Shared>,
    caller: Caller,
    Query(files): Query<Files>,
    Body(body): Body<MAX_KIB>,
) -> Result<Html<String>> {
    let home = Home::new(app.catalog);
    let work = move || {
        let mut imported = Imported::default();
        let done = files
            .split(&body)
            .try_for_each(|(name, bytes)| home.import(name, bytes, &mut imported));
        done.map_err(Error::bad_request)?;
        Ok(views::html(html! {
            p { "Added " (count(imported.added, "file", "files")) "." @if imported.known > 0 { " Already here: " (imported.known) "." } }
            @for path in &imported.differing { p .aside { (path.display()) " is here with other contents, which were kept." } }
        }))
    };
    app.slow.run(caller, work).await
}
