//! A bot's own data file.

use polydle_core::text::{self, DecodeError};
use polydle_core::words::Fingerprint;

/// What a bot reads as `polydle.data`.
pub struct Data {
    /// As it was typed.
    pub path: String,
    pub(super) bytes: Vec<u8>,
    pub(super) fingerprint: Fingerprint,
    /// Why it was kept as it is, if it looks like text in a legacy encoding.
    pub encoding_error: Option<DecodeError>,
}

impl Data {
    /// UTF-8 and UTF-16 become UTF-8 with LF line ends. Any other file is kept as it is.
    pub fn new(path: String, bytes: Vec<u8>) -> Self {
        let is_binary = |bytes: &[u8]| {
            bytes.iter().any(|byte| byte.is_ascii_control() && !b"\t\n\r".contains(byte))
        };
        let (encoding_error, bytes) = match text::decode(&bytes) {
            Ok(text) if !is_binary(text.as_bytes()) => (None, text.into_bytes()),
            decoded => (decoded.err().filter(|_| !is_binary(&bytes)), bytes),
        };
        let fingerprint = Fingerprint::of_hash(&blake3::hash(&bytes));
        Self { path, bytes, fingerprint, encoding_error }
    }

    /// The fingerprint of a bot that has this data, from that of its script alone.
    pub fn joined_to(&self, script: Fingerprint) -> Fingerprint {
        let mut hasher = blake3::Hasher::new_derive_key("polydle 1 bot with data");
        let text = format!("{script}\n{}", self.fingerprint);
        Fingerprint::of_hash(&hasher.update(text.as_bytes()).finalize())
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn data(bytes: &[u8]) -> Data {
        Data::new("file".into(), bytes.to_vec())
    }

    #[test]
    fn text_is_the_same_however_it_was_saved() {
        let saved = data("\u{feff}año\r\n\tb\r\n".as_bytes());
        assert_eq!(saved.bytes, "año\n\tb\n".as_bytes());
        assert_eq!(saved.fingerprint, data("año\n\tb\n".as_bytes()).fingerprint);
    }

    #[test]
    fn other_files_keep_every_byte() {
        for bytes in [&b"\r\n\0"[..], b"\x01\r\n", b"a\xf1o\r\n"] {
            assert_eq!(data(bytes).bytes, bytes);
        }
    }
}
