//! The routes of the settings.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use serde_json::{Value, json};

use super::app::{App, Shared};
use super::backend::Caller;
use super::body::Object;
use super::error::{Error, Result};
use super::limits::blocking;
use crate::catalog::{Kind, load_theme};
use crate::player::home::{Setting, Settings};

const CHANGEABLE: [Setting; 7] = [
    Setting::Mode,
    Setting::Rules,
    Setting::Words,
    Setting::Hard,
    Setting::Player,
    Setting::Theme,
    Setting::By,
];

pub(super) async fn get(State(app): State<Shared>, caller: Caller) -> Result<Json<Value>> {
    blocking(move || Ok(to_json(&app.backend.settings(caller)?))).await
}

/// Changes the settings that the body names, or none if any is invalid.
pub(super) async fn set(
    State(app): State<Shared>,
    caller: Caller,
    Object(changes): Object<BTreeMap<String, Value>>,
) -> Result<Json<Value>> {
    blocking(move || {
        let mut settings = app.backend.settings(caller)?;
        let change = |(key, value): (&String, &Value)| {
            if caller != Caller::Owner && key.eq_ignore_ascii_case(Setting::Player.key()) {
                return Err(Error::forbidden("only the organiser renames"));
            }
            change(&app, &mut settings, key, value)
        };
        let changed = changes.iter().map(change).collect::<Result<Vec<_>>>()?;
        app.backend.store_settings(caller, &settings, &changed)?;
        Ok(to_json(&settings))
    })
    .await
}

fn change(app: &App, settings: &mut Settings, key: &str, value: &Value) -> Result<Setting> {
    let setting = Setting::named(key).map_err(Error::bad_request)?;
    let text = match value {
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
