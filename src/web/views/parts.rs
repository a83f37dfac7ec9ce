//! Pieces that several pages have.

use axum::response::Html;
use maud::{Markup, html};

use crate::text::Name;

pub(in crate::web) fn html(markup: Markup) -> Html<String> {
    Html(markup.into_string())
}

/// The options of a `select`, with one chosen.
pub(in crate::web) fn options(names: &[Name], chosen: &str) -> Markup {
    html! {
        @for name in names { option selected[name.as_str() == chosen] { (name) } }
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
