//! Commands that show and change the settings.

use std::path;

use anyhow::{Error, Result};

use super::Prompt;
use crate::catalog::{Catalog, Kind, Origin, load_theme};
use crate::player::home::Setting;
use crate::repl::line::first_word;
use crate::repl::output::painter_of;
use polydle_core::text::printable;
use polydle_view::Tone;

impl Prompt<'_> {
    pub(super) fn show_settings(&mut self) {
        let row = |setting: Setting| {
            (format!("{:<9} {}", setting.key(), self.shown(setting)), setting.purpose().to_owned())
        };
        let rows = Setting::ALL.map(row);
        self.out.reply.is_page = true;
        self.out.list(&rows, None);
        self.out.say(Tone::Dim, ":set NAME VALUE changes one, such as :set hard on.");
        if let Ok(path) = self.session.home().settings_path() {
            self.out.say(Tone::Dim, &format!("They are kept in {}", path.display()));
        }
    }

    fn shown(&self, setting: Setting) -> String {
        match self.settings.get(setting) {
            "" => "none".to_owned(),
            value => printable(value).into_owned(),
        }
    }

    pub(super) fn theme(&mut self, name: &str) -> Result<()> {
        if !name.is_empty() {
            return self.change(Setting::Theme, name);
        }
        let names = self.session.home().catalog.names(Kind::Theme);
        let names = names.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let text = format!("The theme is {}. Choose from {names}.", self.settings.theme);
        self.out.say(Tone::Plain, &text);
        Ok(())
    }

    pub(super) fn set(&mut self, argument: &str) -> Result<()> {
        let (key, value) = argument
            .split_once('=')
            .filter(|(key, _)| first_word(key).1.is_empty())
            .unwrap_or(first_word(argument));
        let setting = Setting::named(key.trim()).map_err(Error::msg)?;
        let value = value.trim();
        let is_optional =
            matches!(setting, Setting::Words | Setting::League | Setting::Player | Setting::Site);
        match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => self.change(setting, quoted),
            None if value.is_empty() => {
                let (key, shown) = (setting.key(), self.shown(setting));
                self.out.say(Tone::Plain, &format!("{key} is {shown}: {}.", setting.purpose()));
                Ok(())
            }
            None if is_optional && value.eq_ignore_ascii_case("none") => self.change(setting, ""),
            None => self.change(setting, value),
        }
    }

    /// Tries a value before it is stored, so that a bad one never reaches the file.
    fn change(&mut self, setting: Setting, value: &str) -> Result<()> {
        let (home, mut settings) = (self.session.home(), self.settings.clone());
        settings.set(setting, &absolute(home.catalog, setting, value)).map_err(Error::msg)?;
        if setting == Setting::Theme {
            let script = home.catalog.script(polydle_lua::Kind::Theme, &settings.theme)?;
            self.out.painter = painter_of(Ok(load_theme(&script)?));
        } else if setting == Setting::Words && !value.is_empty() {
            home.catalog.list(&settings.words)?;
        }
        let plan = self.session.plan().following(setting, &settings, home.catalog)?;
        self.settings = settings;
        if let Err(error) = home.store_settings(&self.settings, &[setting]) {
            self.out.notices.add(format!("this setting lasts only until you leave: {error}"));
        }
        let has_to_wait = plan.is_some() && self.session.is_begun();
        let when = if has_to_wait { ", from the next game" } else { "" };
        let text = format!("Set {} to {}{when}.", setting.key(), self.shown(setting));
        self.out.say(Tone::Plain, &text);
        plan.map_or(Ok(()), |plan| self.session.change_plan(plan))
    }
}

/// A value that means the same in whichever folder the next game is started.
fn absolute(catalog: &Catalog, setting: Setting, value: &str) -> String {
    let kind = match setting {
        Setting::Rules => Kind::Ruleset,
        Setting::Words => Kind::List,
        Setting::Theme => Kind::Theme,
        _ => return value.to_owned(),
    };
    match catalog.find(kind, value).map(|entry| entry.origin) {
        Ok(Origin::Path(path)) => path::absolute(&path).unwrap_or(path).display().to_string(),
        _ => value.to_owned(),
    }
}
