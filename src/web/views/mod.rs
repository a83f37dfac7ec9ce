//! The pages and dialogs that both servers have. maud escapes every value, so text stays text.

pub(super) mod dialogs;
pub(super) mod game;
pub(super) mod past;
pub(super) mod review;
pub(super) mod settings;
pub(super) mod shell;

use axum::response::Html;
use maud::{Markup, html};

/// A page, or a part of one.
pub(super) type Page = Html<String>;

pub(super) fn html(markup: Markup) -> Page {
    Html(markup.into_string())
}

pub(super) fn options(names: &[impl ToString], chosen: &str) -> Markup {
    html! {
        @for name in names.iter().map(ToString::to_string) { option selected[name == chosen] { (name) } }
    }
}

/// Text in a box, from which a browser with no clipboard API can copy it too.
pub(super) fn copyable(label: &str, text: &str, button: &str) -> Markup {
    html! {
        div .copyable {
            textarea readonly aria-label=(label) rows=(text.lines().count().clamp(1, 7)) { (text) }
            button type="button" data-do="copy" aria-live="polite" { (button) }
        }
    }
}

/// A cell of a bar chart.
pub(super) fn bar(percent: usize, is_latest: bool) -> Markup {
    html! {
        td { svg .swatch .green[is_latest] aria-hidden="true" { rect width={ (percent) "%" } height="100%" rx="3" {} } }
    }
}
