//! What all handlers share.

use std::sync::Arc;

use super::backend::{Backend, Caller};
use super::error::{Error, Result};
use super::limits::{Rate, SlowLane};
use super::listener::Address;
use crate::catalog::Catalog;
use crate::home::Settings;
use crate::render::{Depth, Painter};
use crate::script::{Kind, theme};
use crate::theme::Theme;

pub(super) type Shared = Arc<App>;

pub(super) struct App {
    pub backend: Arc<dyn Backend>,
    pub catalog: &'static Catalog,
    pub address: Address,
    pub slow: SlowLane,
    /// A right key is never held up by this, so one stale tab cannot lock an office out.
    pub wrong_keys: Rate,
    /// The name of the cookie with a player's key.
    pub cookie: String,
    pub organiser_cookie: String,
    /// Told why the server could not keep something. It is given no key, seed or word.
    pub log: fn(&str),
}

impl App {
    pub fn new(
        backend: Arc<dyn Backend>,
        catalog: &'static Catalog,
        address: Address,
        log: fn(&str),
    ) -> Shared {
        let (cookie, slow) = (format!("polydle-{}", backend.tag()), SlowLane::new());
        let organiser_cookie = format!("{cookie}-organiser");
        let wrong_keys = Rate::new("wrong keys", 300, 1);
        Arc::new(Self {
            backend,
            catalog,
            address,
            slow,
            wrong_keys,
            cookie,
            organiser_cookie,
            log,
        })
    }

    pub fn link(&self, path: &str) -> String {
        format!("{}{path}", self.address.url)
    }

    fn theme(&self, settings: &Settings) -> std::result::Result<Theme, String> {
        let script =
            self.catalog.script(Kind::Theme, &settings.theme).map_err(|it| it.to_string())?;
        theme::load(&script).map_err(|error| error.summary())
    }

    pub fn painter(&self, settings: &Settings) -> Painter {
        Painter::new(self.theme(settings), Depth::True, theme::built_in_look)
    }

    /// The caller's theme as CSS. One that fails is reported with the game.
    pub fn theme_css(&self, caller: Caller) -> Result<String> {
        let Ok(chosen) = self.theme(&self.backend.settings(caller)?) else {
            return Ok(String::new());
        };
        let usual = theme::built_in_look(crate::theme::Manner::Tiles);
        Ok(crate::render::page::palette::stylesheet(&chosen.look, &usual))
    }
}

/// 160 random bits in base32.
pub(super) fn random_token() -> Result<String> {
    crate::home::random_token().map_err(Error::unavailable)
}
