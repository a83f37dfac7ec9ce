//! Pieces that several pages have.

use axum::response::Html;
use maud::{Markup, html};

use crate::catalog::{Catalog, Kind};
use crate::league::Row;

pub(in crate::web) fn html(markup: Markup) -> Html<String> {
    Html(markup.into_string())
}

/// The installed names of a kind, with one chosen.
pub(in crate::web) fn options(catalog: &Catalog, kind: Kind, chosen: &str) -> Markup {
    html! {
        @for name in catalog.names(kind) { option selected[name.as_str() == chosen] { (name) } }
    }
}

/// Text in a box, from which a browser with no clipboard API can copy it too.
pub(in crate::web) fn copyable(label: &str, text: &str, button: &str) -> Markup {
    html! {
        div .copyable {
            textarea readonly aria-label=(label) rows=(text.lines().count().clamp(1, 7)) { (text) }
            button type="button" data-do="copy" aria-live="polite" { (button) }
        }
    }
}

pub(in crate::web) fn standings(rows: &[Row]) -> Markup {
    html! {
        table {
            thead { tr { th { "Rank" } th .name { "Player" } th { "Games" } th { "Wins" } th { "Score" } } }
            tbody {
                @for row in rows {
                    tr {
                        td { (row.rank) }
                        th .name scope="row" { bdi { (row.player) } @if row.hints > 0 { "*" } }
                        td { (row.games) }
                        td { (row.wins) }
                        td { b { (row.score) } }
                    }
                }
            }
        }
    }
}
