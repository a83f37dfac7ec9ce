//! Commands that show and change the settings.

use std::convert::Infallible;
use std::path;

use anyhow::{Error, Result};

use super::listing;
use crate::catalog::{Kind, Origin};
use crate::home::{Setting, Settings};
use crate::render::{Painter, Tone};
use crate::repl::console::depth;
use crate::repl::line::first_word;
use crate::repl::session::Session;
use crate::repl::{Answers, Plan};
use crate::script::{self, theme::Theme};
use crate::text::printable;

impl Session<'_> {
    pub(super) fn show_settings(&mut self) {
        let row = |setting: Setting| {
            (format!("{:<9} {}", setting.key(), self.shown(setting)), setting.purpose().to_owned())
        };
        self.page(listing(&self.painter, &Setting::ALL.map(row), None));
        self.say(Tone::Dim, ":set NAME VALUE changes one, such as :set hard on.");
        if let Ok(path) = self.home.settings_path() {
            self.say(Tone::Dim, &format!("They are kept in {}", path.display()));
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
        let names: Vec<_> =
            self.catalog.names(Kind::Theme).iter().map(ToString::to_string).collect();
        let text =
            format!("The theme is {}. Choose from {}.", self.settings.theme, names.join(", "));
        self.say(Tone::Plain, &text);
        Ok(())
    }

    pub(super) fn set(&mut self, argument: &str) -> Result<()> {
        let (key, value) = argument
            .split_once('=')
            .filter(|(key, _)| first_word(key).1.is_empty())
            .unwrap_or(first_word(argument));
        let setting = Setting::named(key.trim()).map_err(Error::msg)?;
        let value = value.trim();
        let is_optional = matches!(setting, Setting::League | Setting::Player);
        match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => self.change(setting, quoted),
            None if value.is_empty() => {
                let (key, shown) = (setting.key(), self.shown(setting));
                self.say(Tone::Plain, &format!("{key} is {shown}: {}.", setting.purpose()));
                Ok(())
            }
            None if is_optional && value.eq_ignore_ascii_case("none") => self.change(setting, ""),
            None => self.change(setting, value),
        }
    }

    /// Tries a value before it is stored, so that a bad one never reaches the file.
    fn change(&mut self, setting: Setting, value: &str) -> Result<()> {
        let mut settings = self.settings.clone();
        settings.set(setting, &self.lasting(setting, value)).map_err(Error::msg)?;
        if setting == Setting::Theme {
            self.painter = self.working_painter(&settings.theme)?;
        }
        let plan = self.plan_under(&settings, setting)?;
        self.settings = settings;
        if let Err(error) = self.home.store_setting(&self.settings, setting) {
            self.notices.add(format!("this setting lasts only until you leave: {error}"));
        }

        let has_to_wait = plan.is_some() && self.sitting.is_begun();
        let when = if has_to_wait { ", from the next game" } else { "" };
        self.say(Tone::Plain, &format!("Set {} to {}{when}.", setting.key(), self.shown(setting)));
        match plan {
            Some(plan) if has_to_wait => self.plan = plan,
            Some(plan) => self.switch_to(plan)?,
            None => {}
        }
        Ok(())
    }

    /// A value that means the same in whichever folder the next game is started.
    fn lasting(&self, setting: Setting, value: &str) -> String {
        let kind = match setting {
            Setting::Rules => Kind::Ruleset,
            Setting::Theme => Kind::Theme,
            _ => return value.to_owned(),
        };
        match self.catalog.find(kind, value).map(|entry| entry.origin) {
            Ok(Origin::Path(path)) => path::absolute(&path).unwrap_or(path).display().to_string(),
            _ => value.to_owned(),
        }
    }

    fn working_painter(&self, theme: &str) -> Result<Painter> {
        let theme = Theme::load(&self.catalog.script(script::Kind::Theme, theme)?)?;
        Ok(Painter::new(Ok::<_, Infallible>(theme), depth()))
    }

    /// The plan once `setting` has changed, if it has a bearing on which game is played and how.
    fn plan_under(&self, settings: &Settings, setting: Setting) -> Result<Option<Plan>> {
        let mut plan = self.plan.clone();
        match setting {
            Setting::Rules => plan = self.plan_for(&settings.rules)?,
            Setting::Mode => plan.answers = Answers::by_default(settings.mode, &plan.setup.rules),
            Setting::Hard => plan.set_hard(settings.hard),
            Setting::League => plan.league.clone_from(&settings.league),
            Setting::Player => {}
            Setting::Theme | Setting::Layout | Setting::Animation | Setting::Sealed => {
                return Ok(None);
            }
        }
        Ok(Some(plan))
    }
}
