//! The layout, styles and scripts that every page shares.

use axum::http::header;
use axum::response::IntoResponse;
use maud::{DOCTYPE, Markup, html};

use super::Page;
use crate::league;
use crate::web::{Error, Result, Segment};
use polydle_view::capitalized;
use polydle_view::page::COMPONENTS_CSS;

/// Paths and labels.
type Menu<'a> = &'a [(&'a str, &'a str)];

/// Four tiles.
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'%3E\
    %3Cpath fill='%2327833f' d='M0 0h4v4H0zM5 5h4v4H5z'/%3E%3Cpath fill='%23eec64a' d='M5 0h4v4H5z'/%3E\
    %3Cpath fill='%23686d76' d='M0 5h4v4H0z'/%3E%3C/svg%3E";

/// The dialog that each icon opens, its label, and its strokes on a grid of 24.
const TOOLS: [(&str, &str, &str); 3] = [
    ("stats", "Statistics", "M5 20v-7M12 20V4M19 20V9"),
    ("settings", "Settings", "M3 6h18M3 12h18M3 18h18M8 3.5v5M16 9.5v5M10 15.5v5"),
    ("help", "Help", "M7.5 8.5a4.5 4.5 0 1 1 6.5 4c-1.4.8-2 1.5-2 3M12 20v.1"),
];

fn icon(strokes: &str) -> Markup {
    html! { svg viewBox="0 0 24 24" aria-hidden="true" { path d=(strokes) {} } }
}

fn document(title: &str, script: &str, menu: Menu, tools: Markup, main: Markup) -> Page {
    super::html(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href=(ICON);
                @for sheet in ["/assets/components.css", "/assets/pages.css", "/assets/game.css"] {
                    link rel="stylesheet" href=(sheet);
                }
                link #theme rel="stylesheet" href="/theme.css";
                script type="module" src={ "/assets/" (script) } {}
            }
            body {
                header .bar {
                    @if !menu.is_empty() {
                        details .menu {
                            summary aria-label="Menu" { (icon("M4 6h16M4 12h16M4 18h16")) }
                            nav .card { @for (path, label) in menu { a href=(path) { (label) } } }
                        }
                    }
                    h1 { (title) }
                    (tools)
                }
                (main)
            }
        }
    })
}

pub(crate) fn page(title: &str, menu: Menu, content: Markup) -> Page {
    document(title, "forms.js", menu, html! {}, html! { main .sheet .stack { (content) } })
}

pub(crate) fn error(error: &Error, is_league: bool) -> Page {
    let content = html! {
        div .card .stack {
            p { (capitalized(&error.message)) "." }
            @if error.reason == "unauthorized" {
                form .actions data-follow {
                    input .grow name="link" required aria-label="Your link" placeholder="Paste your link" autocomplete="off";
                    button .primary { "Open" }
                }
                p .aside {
                    @if is_league {
                        "A member makes a personal link on the league's page, on any device that is signed in. "
                        "The organiser can give you a new one, or an invite."
                    } @else {
                        "The link is printed where " code { "polydle serve" } " runs."
                    }
                }
            } @else {
                p { a href="/" { "To the game" } }
            }
        }
    };
    page("polydle", &[], content)
}

/// The page of the game, which its script fills.
pub(crate) fn game(menu: Menu) -> Page {
    let tools = html! {
        @for (dialog, label, strokes) in TOOLS {
            button data-do=(dialog) aria-label=(label) title=(label) { (icon(strokes)) }
        }
    };
    let main = html! {
        main #game tabindex="-1" {
            noscript { p .card { "Playing needs JavaScript." } }
            div #trouble .sheet .stack hidden {
                p #message {}
                div .actions {
                    button .primary data-do="retry" { "Try again" }
                    button data-do="other" { "Play a random game" }
                }
            }
        }
        input #typing inputmode="none" tabindex="-1" aria-label="Your guess" enterkeyhint="go"
            autocomplete="off" autocapitalize="none" autocorrect="off" spellcheck="false" hidden;
        p #announcer .unseen role="status" {}
        dialog aria-labelledby="dialog-title" {
            button .close data-do="close" aria-label="Close" { (icon("M6 6l12 12M18 6L6 18")) }
            div #dialog .stack tabindex="-1" {}
        }
        template #give-up {
            h2 #dialog-title { "Give up this game?" }
            p { "It counts as a loss, and shows the answers." }
            div .actions {
                button data-do="close" autofocus { "Play on" }
                button .primary data-do="giveup" { "Give up" }
            }
        }
    };
    document("polydle", "game.js", menu, tools, main)
}

macro_rules! assets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../assets/", $name))),)*] };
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

/// The styles and scripts, which are compiled in.
pub(crate) async fn asset(Segment(name): Segment) -> Result<impl IntoResponse> {
    let mut all = ASSETS
        .iter()
        .chain(&[("components.css", COMPONENTS_CSS), ("league.css", league::page::CSS)]);
    let found = all.find(|asset| asset.0 == name);
    let &(_, text) = found.ok_or_else(|| Error::not_found("there is no such file"))?;
    let kind = if name.ends_with(".js") { "text/javascript" } else { "text/css" };
    Ok(([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text))
}
