//! What a player can choose once and for all, and `settings.toml`, which is changed a line at a time.

use std::fs::{self, File};
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use toml::de::DeValue;
use toml_edit::{DocumentMut, Item, Value};

use super::Home;
use crate::catalog::files::{self, Limit};
use crate::catalog::{CatalogError, advice};
use polydle_core::replay::{Player, Record};
use polydle_core::text::{Fields, Mistake, Mistakes, Name, Source, excerpt};
use polydle_solver::Objective;
use polydle_view::Layout;

const NO_ADDRESS: &str = "`site` is an address with no `#`, like https://example.org/polydle/";
const SWITCH: &[&str] = &["on", "off"];

/// Where the answers come from when the command line does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Random,
    Daily,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// A name or a path.
    pub rules: String,
    /// A name or a path, or empty for the usual list.
    pub words: String,
    pub mode: Mode,
    pub hard: bool,
    pub league: Option<Name>,
    pub player: Option<Player>,
    /// A name or a path.
    pub theme: String,
    pub layout: String,
    pub known: bool,
    pub animation: bool,
    pub sealed: bool,
    pub by: Objective,
    /// The address of a static site, or empty.
    pub site: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rules: "octordle".into(),
            words: String::new(),
            mode: Mode::Random,
            hard: false,
            league: None,
            player: None,
            theme: "classic".into(),
            layout: "auto".into(),
            known: true,
            animation: true,
            sealed: true,
            by: Objective::Guesses,
            site: String::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Rules,
    Words,
    Mode,
    Hard,
    League,
    Player,
    Theme,
    Layout,
    Known,
    Animation,
    Sealed,
    By,
    Site,
}

/// A setting, its key, what it is for, and its values if there are only a few.
type Row = (Setting, &'static str, &'static str, &'static [&'static str]);

const TABLE: [Row; 13] = [
    (Setting::Rules, "rules", "the ruleset to start with", &[]),
    (Setting::Words, "words", "a list in place of en5", &[]),
    (Setting::Mode, "mode", "random or daily", &["random", "daily"]),
    (Setting::Hard, "hard", "use every letter found", SWITCH),
    (Setting::League, "league", "a group's own dailies", &[]),
    (Setting::Player, "player", "your name in replays", &[]),
    (Setting::Theme, "theme", "colours and squares", &[]),
    (Setting::Layout, "layout", "auto, wide, narrow or compact", &Layout::NAMES),
    (Setting::Known, "known", "a line of the letters found", SWITCH),
    (Setting::Animation, "animation", "reveal tiles one by one", SWITCH),
    (Setting::Sealed, "sealed", "end :share with the replay", SWITCH),
    (Setting::By, "by", "judge moves by guesses or score", &["guesses", "score"]),
    (Setting::Site, "site", "share by links to this address", &[]),
];

impl Setting {
    pub fn all() -> [Self; TABLE.len()] {
        TABLE.map(|row| row.0)
    }

    fn row(self) -> &'static Row {
        TABLE.iter().find(|row| row.0 == self).expect("every setting has a row")
    }

    pub fn key(self) -> &'static str {
        self.row().1
    }

    pub fn purpose(self) -> &'static str {
        self.row().2
    }

    pub fn choices(self) -> &'static [&'static str] {
        self.row().3
    }

    fn is_switch(self) -> bool {
        self.choices() == SWITCH
    }

    /// The setting of this key, or what to tell whoever asked for it.
    pub fn named(key: &str) -> Result<Self, String> {
        let keys = Self::all().map(Self::key);
        let known = Self::all().into_iter().find(|setting| setting.key().eq_ignore_ascii_case(key));
        let refusal = || format!("there is no setting `{}`; {}", excerpt(key), advice(key, &keys));
        known.ok_or_else(refusal)
    }

    /// Which of its choices `value` is.
    fn choose(self, value: &str) -> Result<&'static str, String> {
        let value = match value.to_lowercase().as_str() {
            "true" | "yes" if self.is_switch() => "on".to_owned(),
            "false" | "no" if self.is_switch() => "off".to_owned(),
            other => other.to_owned(),
        };
        self.choices().iter().copied().find(|&choice| choice == value).ok_or_else(|| {
            let advice = advice(&value, self.choices());
            format!("`{}` cannot be `{}`; {advice}", self.key(), excerpt(&value))
        })
    }
}

/// A link is pasted into chats and shells, so it must be one plain word.
fn is_address(text: &str) -> bool {
    let rest = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or_default();
    !rest.is_empty() && rest.chars().all(|it| it.is_alphanumeric() || ":/.-_~%[]".contains(it))
}

impl Settings {
    /// A setting as [`Settings::set`] reads it. One that is not set is empty.
    pub fn get(&self, setting: Setting) -> &str {
        let switch = |is_on| if is_on { "on" } else { "off" };
        match setting {
            Setting::Rules => &self.rules,
            Setting::Words => &self.words,
            Setting::Mode if self.mode == Mode::Daily => "daily",
            Setting::Mode => "random",
            Setting::Hard => switch(self.hard),
            Setting::League => self.league.as_ref().map_or("", Name::as_str),
            Setting::Player => self.player.as_ref().map_or("", Player::as_str),
            Setting::Theme => &self.theme,
            Setting::Layout => &self.layout,
            Setting::Known => switch(self.known),
            Setting::Animation => switch(self.animation),
            Setting::Sealed => switch(self.sealed),
            Setting::By => self.by.name(),
            Setting::Site => &self.site,
        }
    }

    /// The link that opens a challenge or a sealed replay, if there is a site.
    pub fn link(&self, word: &str) -> Option<String> {
        (!self.site.is_empty()).then(|| format!("{}#{word}", self.site))
    }

    /// What follows the squares of a game that is shared.
    pub fn proof(&self, record: &Record) -> Option<String> {
        let sealed = self.sealed.then(|| record.sealed())?;
        self.link(&sealed).or(Some(sealed))
    }

    /// The objective that `name` stands for, as a value of the setting `by`.
    pub fn objective_named(name: &str) -> Result<Objective, String> {
        let mut settings = Self::default();
        settings.set(Setting::By, name).map(|()| settings.by)
    }

    /// Changes a setting, or says why `value` will not do.
    pub fn set(&mut self, setting: Setting, value: &str) -> Result<(), String> {
        fn optional<T: std::str::FromStr<Err: ToString>>(value: &str) -> Result<Option<T>, String> {
            let value = Some(value).filter(|value| !value.is_empty());
            value.map(str::parse).transpose().map_err(|error: T::Err| error.to_string())
        }
        let value = value.trim();
        match setting {
            Setting::Rules | Setting::Theme if value.is_empty() => {
                return Err(format!("`{}` needs a name or a path", setting.key()));
            }
            Setting::Rules => self.rules = value.to_owned(),
            Setting::Words => self.words = value.to_owned(),
            Setting::Mode if setting.choose(value)? == "daily" => self.mode = Mode::Daily,
            Setting::Mode => self.mode = Mode::Random,
            Setting::Hard => self.hard = setting.choose(value)? == "on",
            Setting::League => self.league = optional(value)?,
            Setting::Player => self.player = optional(value)?,
            Setting::Theme => self.theme = value.to_owned(),
            Setting::Layout => self.layout = setting.choose(value)?.to_owned(),
            Setting::Known => self.known = setting.choose(value)? == "on",
            Setting::Animation => self.animation = setting.choose(value)? == "on",
            Setting::Sealed => self.sealed = setting.choose(value)? == "on",
            Setting::By if setting.choose(value)? == "score" => self.by = Objective::Score,
            Setting::By => self.by = Objective::Guesses,
            Setting::Site if value.is_empty() || is_address(value) => self.site = value.to_owned(),
            Setting::Site => return Err(NO_ADDRESS.to_owned()),
        }
        Ok(())
    }
}

/// Takes each setting that is right, and reports every mistake.
pub fn read_settings(source: &Source, settings: &mut Settings) -> Result<(), Mistakes> {
    let mut fields = Fields::parse(source)?;
    for setting in Setting::all() {
        let Some(value) = fields.raw(setting.key()) else { continue };
        let taken = match value.get_ref() {
            DeValue::String(text) => settings.set(setting, text),
            DeValue::Boolean(it) if setting.is_switch() => settings.set(setting, &it.to_string()),
            _ if setting.is_switch() => Err(format!("`{}` is true or false", setting.key())),
            _ => Err(format!("`{}` is text in quotes", setting.key())),
        };
        if let Err(message) = taken {
            fields.report(Mistake::new(value.span(), message));
        }
    }
    fields.finish(Some(()))
}

impl Home<'_> {
    pub fn settings_path(&self) -> Result<PathBuf, CatalogError> {
        Ok(self.catalog.home()?.join("settings.toml"))
    }

    /// The settings with a default for each that cannot be read, and what is wrong with the file.
    pub fn usable_settings(&self) -> (Settings, Option<CatalogError>) {
        let mut settings = Settings::default();
        let outcome = self.settings_source().and_then(|it| Ok(read_settings(&it, &mut settings)?));
        (settings, outcome.err())
    }

    fn settings_source(&self) -> Result<Source, CatalogError> {
        match self.settings_path() {
            Ok(path) if path.exists() => files::read_text(&path, Limit::TOML),
            _ => Ok(Source::new("settings.toml", "")),
        }
    }

    /// Writes those of `settings` that have `changed` to the file. All else in it stays, comments included.
    pub fn store_settings(&self, settings: &Settings, changed: &[Setting]) -> Result<()> {
        ensure!(!self.is_read_only, "nothing is being saved");
        let (path, _turn) = (self.settings_path()?, self.wait_for_other_copies());
        let mut document: DocumentMut = self.settings_source()?.text().parse().map_err(|_| {
            anyhow!("{} has a mistake, which `polydle check` on it shows", path.display())
        })?;
        for &setting in changed {
            let text = settings.get(setting);
            let value =
                if setting.is_switch() { Value::from(text == "on") } else { Value::from(text) };
            put(&mut document, setting.key(), value);
        }

        let mut text = document.to_string();
        if fs::read(&path).is_ok_and(|old| old.windows(2).any(|pair| pair == b"\r\n")) {
            text = text.replace('\n', "\r\n");
        }
        Ok(files::write(&path, text.as_bytes())?)
    }

    /// A lock that lasts until it is dropped. None where the file system has no locks.
    fn wait_for_other_copies(&self) -> Option<File> {
        let path = self.cache("settings.lock")?;
        fs::create_dir_all(path.parent()?).ok()?;
        File::create(path).ok().filter(|file| file.lock().is_ok())
    }
}

fn put(document: &mut DocumentMut, key: &str, mut value: Value) {
    if let Some(old) = document.get_mut(key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
        return;
    }
    // Comments below the last key would otherwise end up below the new one.
    let comments = document.trailing().as_str().unwrap_or_default().to_owned();
    document.set_trailing("");
    document.insert(key, Item::Value(value));
    if let Some(mut key) = document.key_mut(key) {
        let line_end = if comments.is_empty() || comments.ends_with('\n') { "" } else { "\n" };
        key.leaf_decor_mut().set_prefix(comments + line_end);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_reads_back() {
        let mut settings = Settings::default();
        for setting in Setting::all() {
            for choice in setting.choices() {
                settings.set(setting, &choice.to_uppercase()).unwrap();
                assert_eq!(settings.get(setting), *choice);
            }
        }
    }

    #[test]
    fn a_slip_is_answered_with_the_nearest_right_thing() {
        let refusal = Settings::default().set(Setting::Mode, "dayly").unwrap_err();
        assert_eq!(refusal, "`mode` cannot be `dayly`; did you mean `daily`?");
        assert!(Setting::named("thme").unwrap_err().ends_with("did you mean `theme`?"));
    }

    fn after_setting_theme(text: &str) -> String {
        let mut document = text.parse().unwrap();
        put(&mut document, "theme", "mono".into());
        document.to_string()
    }

    #[test]
    fn comments_stay_where_they_were() {
        let commented = "# mine\ntheme  = 'light' # by day\nhard = true\n";
        assert_eq!(after_setting_theme(commented), commented.replace("'light'", "\"mono\""));
        assert_eq!(after_setting_theme("# mine"), "# mine\ntheme = \"mono\"\n");
    }

    #[test]
    fn the_sound_lines_of_a_faulty_file_still_count() {
        let source = Source::new("settings.toml", "thme = 'x'\nhard = true\nmode = 3\n");
        let mut settings = Settings::default();
        let mistakes = read_settings(&source, &mut settings).unwrap_err();
        assert_eq!(settings, Settings { hard: true, ..Settings::default() });
        assert_eq!(mistakes.count(), 2);
        assert!(mistakes.to_string().contains("did you mean `theme`?"));
    }
}
