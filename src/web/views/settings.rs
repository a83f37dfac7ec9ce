//! The settings dialog.

use maud::{Markup, html};

use super::options;
use crate::catalog::Kind;
use crate::player::home::{Mode, Setting};
use crate::web::app::App;
use crate::web::backend::Caller;
use crate::web::error::Result;
use polydle_core::text::Name;

pub(in crate::web) fn settings(app: &App, caller: Caller) -> Result<Markup> {
    let (catalog, settings) = (app.catalog, app.backend.settings(caller)?);
    let mut rulesets = app.backend.own_rulesets();
    let installed = catalog.names(Kind::Ruleset);
    rulesets.retain(|name| !installed.contains(name));
    rulesets.extend(installed);
    let choice = |setting: Setting, names: &[Name]| {
        let chosen = settings.get(setting);
        let is_offered = names.iter().any(|name| name.as_str() == chosen);
        html! {
            select name=(setting.key()) {
                @if !is_offered { option selected disabled { "from a file" } }
                (options(names, chosen))
            }
        }
    };
    Ok(html! {
        h2 #dialog-title { "Settings" }
        form #settings {
            label {
                span { "Daily" small { "The same puzzle for everyone. Off, the words are random." } }
                input name="mode" type="checkbox" role="switch" checked[settings.mode == Mode::Daily];
            }
            label { span { "Ruleset" } (choice(Setting::Rules, &rulesets)) }
            label {
                span { "Word list" small { "For this browser." } }
                select name="words" { option value="" { "usual list" } (options(&catalog.names(Kind::List), "")) }
            }
            label {
                span { "Hard mode" small { "Use every letter found. A game keeps the mode it began in." } }
                input name="hard" type="checkbox" role="switch" checked[settings.hard];
            }
            @if caller == Caller::Owner {
                label {
                    span { "Name" small { "Goes in your replays." } }
                    input name="player" value=(settings.get(Setting::Player)) size="12" autocomplete="nickname";
                }
            }
            label {
                span { "Judge by" small { "What reviews and hints play for." } }
                select name="by" { (options(Setting::By.choices(), settings.get(Setting::By))) }
            }
            label { span { "Theme" } (choice(Setting::Theme, &catalog.names(Kind::Theme))) }
            label {
                span { "High contrast" small { "Orange and blue, for green and yellow." } }
                input name="contrast" type="checkbox" role="switch" checked[settings.theme == "high-contrast"];
            }
        }
        p .bad role="alert" {}
    })
}
