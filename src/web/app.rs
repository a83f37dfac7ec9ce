//! What all handlers share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::backend::{Backend, Caller};
use super::error::{Error, Result};
use super::limits::{Rate, SlowLane};
use crate::catalog::{self, Catalog, built_in_look, load_theme};
use crate::player::home::Settings;
use polydle_core::text::Name;
use polydle_core::words::Fingerprint;
use polydle_lua::Kind;
use polydle_view::theme::{Look, Manner, Theme};
use polydle_view::{Depth, Painter};

pub(super) type Shared = Arc<App>;

/// Where the server is found.
#[derive(Clone)]
pub(crate) struct Address {
    /// What links start with. It has no final slash.
    pub url: String,
    /// The one that it listens on, which behind a proxy is not that of `url`.
    pub port: u16,
    pub is_loopback: bool,
    /// Whether `url` was given, as it is behind a proxy.
    pub is_proxied: bool,
}

pub(super) struct App {
    pub backend: Arc<dyn Backend>,
    pub catalog: &'static Catalog,
    pub address: Address,
    pub slow: SlowLane,
    /// Only wrong keys are limited, so one stale tab cannot lock out an office on one address.
    pub wrong_keys: Rate,
    /// The name of the cookie with a player's key.
    pub cookie: String,
    pub organiser_cookie: String,
    /// The themes without hooks that have been loaded, by their scripts.
    looks: Mutex<HashMap<Fingerprint, Look>>,
    /// Logs a server error. It is given no key, seed or word.
    pub log: fn(&str),
}

impl App {
    pub fn new(
        backend: Arc<dyn Backend>,
        catalog: &'static Catalog,
        address: Address,
        log: fn(&str),
    ) -> Shared {
        let cookie = format!("polydle-{}", backend.tag());
        Arc::new(Self {
            backend,
            catalog,
            address,
            slow: SlowLane::new(),
            wrong_keys: Rate::new("wrong keys", 300, 1),
            organiser_cookie: format!("{cookie}-organiser"),
            cookie,
            looks: Mutex::default(),
            log,
        })
    }

    /// The rulesets that a request may name: a league's first.
    pub fn ruleset_names(&self) -> Vec<Name> {
        let mut names =
            Vec::from_iter(self.backend.own_rulesets().iter().map(|it| it.rules.name.clone()));
        let mut installed = self.catalog.names(catalog::Kind::Ruleset);
        installed.retain(|name| !names.contains(name));
        names.append(&mut installed);
        names
    }

    pub fn link(&self, path: &str) -> String {
        format!("{}{path}", self.address.url)
    }

    /// As [`App::link`], but one that carries a whole challenge leads to the caller's site, if any.
    pub fn link_to_share(&self, caller: Caller, path: &str) -> Result<String> {
        let settings = self.backend.settings(caller)?;
        let on_site = path.strip_prefix("/?challenge=").and_then(|word| settings.link(word));
        Ok(on_site.unwrap_or_else(|| self.link(path)))
    }

    /// A theme's script runs once, and again when its text changes. One with hooks runs for each
    /// request, because a shared Lua state could carry one player's letters to another.
    fn theme(&self, settings: &Settings) -> std::result::Result<Theme, String> {
        let script =
            self.catalog.script(Kind::Theme, &settings.theme).map_err(|it| it.to_string())?;
        let looks = || self.looks.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(look) = looks().get(&script.fingerprint()) {
            return Ok(look.clone().into());
        }
        let theme = load_theme(&script).map_err(|error| error.summary())?;
        if theme.hooks.is_none() {
            looks().insert(script.fingerprint(), theme.look.clone());
        }
        Ok(theme)
    }

    pub fn painter(&self, settings: &Settings) -> Painter {
        Painter::new(self.theme(settings), Depth::True, built_in_look)
    }

    /// Empty if the theme fails to load, which the game's page reports.
    pub fn theme_css(&self, caller: Caller) -> Result<String> {
        let Ok(chosen) = self.theme(&self.backend.settings(caller)?) else {
            return Ok(String::new());
        };
        let usual = built_in_look(Manner::Tiles);
        Ok(polydle_view::page::palette::stylesheet(&chosen.look, &usual))
    }
}

/// 160 random bits in base32.
pub(super) fn random_token() -> Result<String> {
    crate::player::home::random_token().map_err(Error::unavailable)
}
