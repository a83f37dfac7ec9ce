//! Commands that show and change the settings.

use anyhow::{Error, Result};

use super::listing;
use crate::catalog::Kind;
use crate::home::Setting;
use crate::render::Tone;
use crate::repl::line::first_word;
use crate::repl::session::Session;
use crate::repl::{Answers, painter};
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
        settings.set(setting, value).map_err(Error::msg)?;
        let mut plan = self.plan.clone();
        match setting {
            Setting::Rules => plan = self.plan_for(&settings.rules)?,
            Setting::Mode => plan.answers = Answers::by_default(settings.mode, &plan.setup.rules),
            Setting::Hard => plan.set_hard(settings.hard),
            Setting::League => plan.league.clone_from(&settings.league),
            Setting::Theme => {
                let painter = painter(self.catalog, &settings.theme)?;
                if let Some(failure) = painter.take_failure() {
                    return Err(Error::msg(
                        failure.split_once('\n').map_or(&*failure, |it| it.1).to_owned(),
                    ));
                }
                self.painter = painter;
            }
            Setting::Player | Setting::Layout | Setting::Animation | Setting::Sealed => {}
        }
        // A name or a path must mean the same in whichever folder the next game starts.
        if matches!(setting, Setting::Rules | Setting::Theme)
            && let kind = if setting == Setting::Rules { Kind::Ruleset } else { Kind::Theme }
            && let Ok(crate::catalog::Origin::Path(path)) =
                self.catalog.find(kind, value).map(|it| it.origin)
        {
            settings
                .set(setting, &std::path::absolute(path)?.to_string_lossy())
                .map_err(Error::msg)?;
        }
        self.settings = settings;
        if let Err(error) = self.home.store_setting(&self.settings, setting) {
            self.notices.add(format!("this setting lasts only until you leave: {error}"));
        }

        use Setting::{Hard, League, Mode, Player, Rules};
        let shapes_game = matches!(setting, Rules | Mode | Hard | League | Player);
        let waits = shapes_game && self.sitting.is_begun();
        let when = if waits { ", from the next game" } else { "" };
        self.say(Tone::Plain, &format!("Set {} to {}{when}.", setting.key(), self.shown(setting)));
        if waits {
            self.plan = plan;
        } else if shapes_game {
            self.switch_to(plan)?;
        }
        Ok(())
    }
}
