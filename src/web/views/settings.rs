//! The settings dialog.

use maud::{Markup, html};

use super::options;
use crate::catalog::Kind;
use crate::player::home::{Home, Mode, Setting, Settings};
use crate::player::{GameRequest, Snapshot};
use crate::web::app::App;
use crate::web::backend::Caller;
use crate::web::error::Result;
use polydle_core::text::Name;

/// `game` is the one on the screen.
pub(in crate::web) fn settings(
    app: &App,
    caller: Caller,
    game: Option<&Snapshot>,
) -> Result<Markup> {
    let (catalog, settings) = (app.catalog, app.backend.settings(caller)?);
    let (is_owner, is_member) = (caller == Caller::Owner, caller.member().is_ok());
    let choice = |setting: Setting, names: &[Name]| {
        let chosen = settings.get(setting);
        let is_offered = chosen.is_empty() || names.iter().any(|name| name.as_str() == chosen);
        html! {
            select name=(setting.key()) {
                @if !is_offered { option selected disabled { "from a file" } }
                @if setting == Setting::Words { option value="" { "usual list" } }
                (options(names, chosen))
            }
        }
    };
    Ok(html! {
        h2 #dialog-title { "Settings" }
        @if let Some(game) = game.filter(|it| is_owner && !follows(app, &settings, it)) {
            div #detour .actions {
                p .aside .grow { "This game has settings of its own: " (super::game::heading(app, caller, game)) "." }
                button data-do="usual" { "Play by mine" }
            }
        }
        form #settings {
            @if is_owner {
                label {
                    span { "Daily" small { "The same puzzle for everyone. Off, the words are random." } }
                    input name="mode" type="checkbox" role="switch" checked[settings.mode == Mode::Daily];
                }
            }
            @if is_owner || is_member {
                label {
                    span { "Ruleset" @if is_member { small { "For practice." } } }
                    (choice(Setting::Rules, &app.ruleset_names()))
                }
                label {
                    span { "Word list" small { "In place of en5" @if is_member { ", for practice" } "." } }
                    (choice(Setting::Words, &catalog.names(Kind::List)))
                }
                label {
                    span { "Hard mode" small { "Use every letter found. A game keeps the mode it began in." } }
                    input name="hard" type="checkbox" role="switch" checked[settings.hard];
                }
            }
            @if is_owner {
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

/// Whether the settings would deal a game of this kind, its difficulty aside.
fn follows(app: &App, settings: &Settings, game: &Snapshot) -> bool {
    let (played, claim) = (game.record.game(), game.record.header().daily.as_ref());
    let date = (settings.mode == Mode::Daily && !played.rules().adversary)
        .then(|| app.backend.now().date());
    let usual = GameRequest::usual().resolve(Home::new(app.catalog), settings, &[]);
    !game.is_challenge
        && claim.map(|claim| claim.daily.date) == date
        && usual.is_ok_and(|usual| {
            usual.setup.rules.at_normal_difficulty() == played.rules().at_normal_difficulty()
                && usual.setup.list.fingerprint() == played.list().fingerprint()
        })
}
