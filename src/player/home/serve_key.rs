//! The key of `polydle serve`. It is kept, so that a phone stays signed in from run to run.

use std::{fs, io};

use super::Home;
use super::system::{TOKEN_BYTES, random_token};
use crate::catalog::files;

impl Home<'_> {
    /// Where it cannot be kept, it lasts for this run.
    pub(crate) fn serve_key(&self) -> io::Result<String> {
        let Ok(path) = self.root().map(|root| root.join("cache/serve.key")) else {
            return random_token();
        };
        let is_token = |key: &String| {
            key.len() == TOKEN_BYTES * 8 / 5 && key.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        if let Some(key) = fs::read_to_string(&path).ok().filter(is_token) {
            return Ok(key);
        }
        random_token().inspect(|key| drop(files::write_private(&path, key.as_bytes())))
    }
}
