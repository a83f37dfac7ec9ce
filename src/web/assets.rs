//! The page's styles and scripts, which are compiled in.

use axum::http::header;
use axum::response::IntoResponse;

use super::body::Segment;
use super::error::{Error, Result};
use crate::league;
use polydle_view::page::COMPONENTS_CSS;

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("assets/", $name))),)*] };
}

const ASSETS: &[(&str, &str)] = assets![
    "api.js",
    "assist.js",
    "dialogs.js",
    "dom.js",
    "forms.js",
    "game.css",
    "game.js",
    "pages.css",
    "pegs.js",
    "play.js",
    "sight.js",
    "table.js",
    "typing.js"
];

pub(super) async fn asset(Segment(name): Segment) -> Result<impl IntoResponse> {
    let mut all = ASSETS
        .iter()
        .chain(&[("components.css", COMPONENTS_CSS), ("league.css", league::page::CSS)]);
    let found = all.find(|asset| asset.0 == name);
    let &(_, text) = found.ok_or_else(|| Error::not_found("there is no such file"))?;
    let kind = if name.ends_with(".js") { "text/javascript" } else { "text/css" };
    Ok(([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text))
}
