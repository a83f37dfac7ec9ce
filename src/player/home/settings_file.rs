//! Reads `settings.toml`, and changes one line of it at a time.

use std::fs::{self, File};
use std::path::PathBuf;

use toml::de::DeValue;
use toml_edit::{DocumentMut, Item, Value};

use super::{Error, Home, Setting, Settings};
use crate::catalog::CatalogError;
use crate::catalog::files::{self, Limit};
use polydle_core::text::{Fields, Mistake, Mistakes, Source};

/// Reports every mistake in a settings file.
pub(crate) fn check_settings(source: &Source) -> Result<(), Mistakes> {
    read(source, &mut Settings::default())
}

/// Takes each setting that is right, whatever is wrong with the others.
fn read(source: &Source, settings: &mut Settings) -> Result<(), Mistakes> {
    let mut fields = Fields::parse(source)?;
    for setting in Setting::ALL {
        let Some(value) = fields.raw(setting.key()) else { continue };
        let taken = match value.get_ref() {
            DeValue::String(text) => settings.set(setting, text),
            DeValue::Boolean(is_on) if setting.is_switch() => {
                settings.set(setting, &is_on.to_string())
            }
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
    pub(crate) fn settings_path(&self) -> Result<PathBuf, CatalogError> {
        Ok(self.root()?.join("settings.toml"))
    }

    /// The settings with a default for each that cannot be read, and what is wrong with the file.
    pub(crate) fn usable_settings(&self) -> (Settings, Option<Error>) {
        let mut settings = Settings::default();
        let outcome = self.settings_source().and_then(|source| Ok(read(&source, &mut settings)?));
        (settings, outcome.err().map(Error::from))
    }

    fn settings_source(&self) -> Result<Source, CatalogError> {
        match self.settings_path() {
            Ok(path) if path.exists() => files::read_text(&path, Limit::TOML),
            _ => Ok(Source::new("settings.toml", "")),
        }
    }

    /// Writes those of `settings` that have `changed` to the file. All else in it stays, comments included.
    pub(crate) fn store_settings(
        &self,
        settings: &Settings,
        changed: &[Setting],
    ) -> Result<(), Error> {
        if self.is_read_only {
            return Err(Error::Setting("nothing is being saved".to_owned()));
        }
        let path = self.settings_path()?;
        let _turn = self.wait_for_other_copies();
        let source = self.settings_source()?;
        let mut document: DocumentMut = source.text().parse().map_err(|_| {
            let path = path.display();
            Error::Setting(format!("{path} has a mistake, which `polydle check` on it shows"))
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
        let folder = self.root().ok()?.join("cache");
        fs::create_dir_all(&folder).ok()?;
        File::create(folder.join("settings.lock")).ok().filter(|file| file.lock().is_ok())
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
        let mistakes = read(&source, &mut settings).unwrap_err();
        assert_eq!(settings, Settings { hard: true, ..Settings::default() });
        assert_eq!(mistakes.count(), 2);
        assert!(mistakes.to_string().contains("did you mean `theme`?"));
    }
}
