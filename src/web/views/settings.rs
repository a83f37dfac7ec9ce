//! The routes of the settings, the theme's stylesheet, and the settings dialog.

use std::collections::BTreeMap;

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use maud::html;
use serde_json::{Value, json};

use super::{Page, options};
use crate::catalog::{Kind, load_theme};
use crate::player::home::{Home, Mode, Setting, Settings};
use crate::player::{GameRequest, Snapshot};
use crate::web::{App, Caller, Error, Object, Query, Result, Visit};
use polydle_core::text::Name;

const CHANGEABLE: [Setting; 7] = [
    Setting::Mode,
    Setting::Rules,
    Setting::Words,
    Setting::Hard,
    Setting::Player,
    Setting::Theme,
    Setting::By,
];

pub(crate) fn get(visit: &Visit, (): ()) -> Result<Json<Value>> {
    Ok(to_json(&visit.settings()?))
}

/// Changes the settings that the body names, or none if any is invalid.
pub(crate) fn set(visit: &Visit, body: Object<BTreeMap<String, Value>>) -> Result<Json<Value>> {
    let mut settings = visit.settings()?;
    let changed = body.0.iter().map(|(key, value)| change(visit, &mut settings, key, value));
    let changed = changed.collect::<Result<Vec<_>>>()?;
    visit.app.backend.store_settings(visit.caller, &settings, &changed)?;
    Ok(to_json(&settings))
}

pub(crate) fn theme(visit: &Result<Visit>, (): ()) -> Result<Response> {
    let css = visit.as_ref().map_or(Ok(String::new()), Visit::theme_css)?;
    Ok(([(header::CONTENT_TYPE, "text/css; charset=utf-8")], css).into_response())
}

fn change(visit: &Visit, settings: &mut Settings, key: &str, value: &Value) -> Result<Setting> {
    let (app, setting) = (&visit.app, Setting::named(key).map_err(Error::bad_request)?);
    let text = match value {
        _ if setting == Setting::Player && visit.caller != Caller::Owner => {
            return Err(Error::forbidden("only the organiser renames"));
        }
        _ if !CHANGEABLE.contains(&setting) => {
            return Err(Error::bad_request(format!("`{key}` cannot be changed from here")));
        }
        Value::String(text) => text.clone(),
        Value::Bool(is_on) if setting == Setting::Hard => is_on.to_string(),
        _ if setting == Setting::Hard => return Err(Error::bad_request("`hard` is true or false")),
        _ => return Err(Error::bad_request(format!("`{key}` is a string"))),
    };
    // The file may hold a path, but a request only a name.
    let name = || text.parse().map_err(Error::bad_request);
    let is_own = app.backend.own_rulesets().iter().any(|it| it.rules.name.as_str() == text);
    if setting == Setting::Rules && !is_own {
        app.catalog.named_ruleset(&name()?).map_err(Error::bad_request)?;
    } else if setting == Setting::Words && !text.is_empty() {
        app.catalog.named_list(&name()?).map_err(Error::bad_request)?;
    } else if setting == Setting::Theme {
        let entry = app.catalog.find_name(Kind::Theme, &name()?);
        let entry =
            entry.ok_or_else(|| Error::bad_request(format!("there is no theme `{text}`")))?;
        let script = app.catalog.script_of(&entry).map_err(Error::bad_request)?;
        load_theme(&script).map_err(|error| Error::bad_request(error.summary()))?;
    }
    settings.set(setting, &text).map_err(Error::bad_request)?;
    Ok(setting)
}

fn to_json(settings: &Settings) -> Json<Value> {
    let mut json: Value = CHANGEABLE.iter().map(|&it| (it.key(), settings.get(it))).collect();
    json["hard"] = json!(settings.hard);
    Json(json)
}

#[derive(serde::Deserialize)]
pub(crate) struct Showing {
    /// The id of the game on the screen.
    game: Option<String>,
}

pub(crate) fn dialog(visit: &Visit, Query(Showing { game }): Query<Showing>) -> Result<Page> {
    let (app, caller, settings) = (&visit.app, visit.caller, visit.settings()?);
    let (catalog, game) = (app.catalog, game.and_then(|id| visit.game(&id).ok()));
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
    Ok(super::html(html! {
        h2 #dialog-title { "Settings" }
        @if let Some(game) = game.as_ref().filter(|it| is_owner && !follows(app, &settings, it)) {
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
    }))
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
                && usual.setup.list.hash() == played.list().base().hash()
        })
}
