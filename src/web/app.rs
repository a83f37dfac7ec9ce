//! What all handlers share.

use std::collections::HashMap;
use std::sync::Arc;

use maud::Markup;
use parking_lot::Mutex;

use super::limits::{Rate, SlowLane};
use super::views::{Page, shell};
use super::{Backend, Caller, Result};
use crate::catalog::{self, Catalog, built_in_look, load_theme};
use crate::player::Snapshot;
use crate::player::home::{Home, Settings, Tally};
use polydle_core::text::Name;
use polydle_lua::Kind;
use polydle_view::page::palette;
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
    /// For a league's new members and guests.
    pub joins: Rate,
    /// The name of the cookie with a player's key.
    pub cookie: String,
    pub organiser_cookie: String,
    /// The themes without hooks that have been loaded, by their scripts' text.
    looks: Mutex<HashMap<String, Look>>,
    /// Logs a server error. It is given no key, seed or word.
    pub log: fn(&str),
}

impl App {
    /// `tag` tells its cookies from those of another server on the same host.
    pub fn new(
        backend: Arc<dyn Backend>,
        tag: &str,
        catalog: &'static Catalog,
        address: Address,
        log: fn(&str),
    ) -> Shared {
        let cookie = format!("polydle-{tag:.8}");
        Arc::new(Self {
            backend,
            catalog,
            address,
            slow: SlowLane::new(),
            wrong_keys: Rate::new("wrong keys", 300, 1),
            joins: Rate::new("new players", 1000, 50),
            organiser_cookie: format!("{cookie}-organiser"),
            cookie,
            looks: Mutex::default(),
            log,
        })
    }

    /// The rulesets that a request may name: a league's first.
    pub fn ruleset_names(&self) -> Vec<Name> {
        let own =
            Vec::from_iter(self.backend.own_rulesets().iter().map(|it| it.rules.name.clone()));
        let installed = self.catalog.names(catalog::Kind::Ruleset).into_iter();
        own.iter().cloned().chain(installed.filter(|name| !own.contains(name))).collect()
    }

    /// A theme's script runs once, and again when its text changes. One with hooks runs for each
    /// request, because a shared Lua state could carry one player's letters to another.
    fn theme(&self, settings: &Settings) -> std::result::Result<Theme, String> {
        let script =
            self.catalog.script(Kind::Theme, &settings.theme).map_err(|it| it.to_string())?;
        let looks = || self.looks.lock();
        if let Some(look) = looks().get(script.source().text()) {
            return Ok(look.clone().into());
        }
        let theme = load_theme(&script).map_err(|error| error.summary())?;
        if theme.hooks.is_none() {
            looks().insert(script.source().text().to_owned(), theme.look.clone());
        }
        Ok(theme)
    }

    pub fn painter(&self, settings: &Settings) -> Painter {
        Painter::new(self.theme(settings), Depth::True, built_in_look)
    }
}

/// A request with a right key. A handler takes it as an argument, so it cannot forget the check.
pub(super) struct Visit {
    pub app: Shared,
    pub caller: Caller,
    /// Whether it comes from the game's page, which gets markup beside each reply.
    pub has_view: bool,
}

impl Visit {
    pub fn home(&self) -> Home<'static> {
        Home::new(self.app.catalog)
    }

    pub fn settings(&self) -> Result<Settings> {
        self.app.backend.settings(self.caller)
    }

    pub fn game(&self, id: &str) -> Result<Snapshot> {
        self.app.backend.act(self.caller, id, None)
    }

    pub fn statistics(&self) -> Result<Vec<Tally>> {
        Ok(self.app.backend.library(self.caller)?.statistics(self.app.backend.now().date()))
    }

    /// A page with the caller's menu.
    pub fn page(&self, title: &str, content: Markup) -> Result<Page> {
        Ok(shell::page(title, self.caller.menu(), content))
    }

    /// The link to a path here. One that carries a whole challenge leads to the caller's site, if any.
    pub fn link_to_share(&self, path: &str) -> Result<String> {
        let settings = self.settings()?;
        let on_site = path.strip_prefix("/?challenge=").and_then(|word| settings.link(word));
        Ok(on_site.unwrap_or_else(|| format!("{}{path}", self.app.address.url)))
    }

    /// Empty if the theme fails to load, which the game's page reports.
    pub fn theme_css(&self) -> Result<String> {
        let stylesheet = |it: Theme| palette::stylesheet(&it.look, &built_in_look(Manner::Tiles));
        Ok(self.app.theme(&self.settings()?).map(stylesheet).unwrap_or_default())
    }
}
