//! Random keys that last from run to run, such as the one that keeps a phone signed in to `serve`.

use std::path::PathBuf;
use std::{fs, io};

use super::Home;
use super::system::{TOKEN_BYTES, random_token};
use crate::catalog::files;

impl Home<'_> {
    /// The key of this name, or else a new one.
    pub(crate) fn kept_key(&self, name: &str) -> io::Result<String> {
        let is_token = |key: &String| {
            key.len() == TOKEN_BYTES * 8 / 5 && key.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        let kept = self.key_path(name).and_then(|path| fs::read_to_string(path).ok());
        kept.filter(is_token).map_or_else(random_token, Ok)
    }

    /// Where it cannot be kept, it lasts for this run.
    pub(crate) fn keep_key(&self, name: &str, key: &str) {
        self.key_path(name).map(|path| files::write_private(&path, key.as_bytes()));
    }

    fn key_path(&self, name: &str) -> Option<PathBuf> {
        Some(self.root().ok()?.join(format!("cache/{name}.key")))
    }
}
