//! The settings dialog.

use maud::{Markup, html};

use super::options;
use crate::catalog::{Catalog, Kind};
use crate::home::{Mode, Setting, Settings};

/// Only the owner of the server chooses their own name.
pub(in crate::web) fn settings(catalog: &Catalog, settings: &Settings, is_owner: bool) -> Markup {
    let choice = |name: &str, kind: Kind, chosen: &str| {
        let is_installed = catalog.names(kind).iter().any(|it| it.as_str() == chosen);
        html! {
            select name=(name) {
                @if !is_installed { option selected disabled { "from a file" } }
                (options(catalog, kind, chosen))
            }
        }
    };
    html! {
        h2 #dialog-title { "Settings" }
        form #settings {
            label {
                span { "Daily" small { "The same puzzle for everyone. Off, the words are random." } }
                input name="mode" type="checkbox" role="switch" checked[settings.mode == Mode::Daily];
            }
            label { span { "Ruleset" } (choice("rules", Kind::Ruleset, &settings.rules)) }
            label {
                span { "Word list" small { "For this browser." } }
                select name="words" { option value="" { "usual list" } (options(catalog, Kind::List, "")) }
            }
            label {
                span { "Hard mode" small { "Use every letter found. A game keeps the mode it began in." } }
                input name="hard" type="checkbox" role="switch" checked[settings.hard];
            }
            @if is_owner {
                label {
                    span { "Name" small { "Goes in your replays." } }
                    input name="player" value=(settings.get(Setting::Player)) size="12" autocomplete="nickname";
                }
            }
            label {
                span { "Judge by" small { "What reviews and hints play for." } }
                select name="by" {
                    @for &by in Setting::By.choices() { option selected[settings.get(Setting::By) == by] { (by) } }
                }
            }
            label { span { "Theme" } (choice("theme", Kind::Theme, &settings.theme)) }
            label {
                span { "High contrast" small { "Orange and blue, for green and yellow." } }
                input name="contrast" type="checkbox" role="switch" checked[settings.theme == "high-contrast"];
            }
        }
        p .bad role="alert" {}
    }
}
