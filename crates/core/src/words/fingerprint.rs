//! Short hashes that say whether two lists or scripts are the same.

use std::str::FromStr;

use crate::text::Source;

const DIGITS: usize = 16;

/// The first 16 hex digits of a BLAKE3 hash.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{_0:0DIGITS$x}")]
pub struct Fingerprint(u64);

/// A text is not a [`Fingerprint`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a fingerprint is 16 hex digits")]
#[non_exhaustive]
pub struct FingerprintError;

impl Fingerprint {
    #[doc(hidden)]
    pub fn of_hash(hash: &blake3::Hash) -> Fingerprint {
        Fingerprint(u64::from_be_bytes(std::array::from_fn(|index| hash.as_bytes()[index])))
    }

    /// The fingerprint of a script, whatever its byte-order mark and line ends.
    pub fn of_script(text: &str) -> Fingerprint {
        Fingerprint::of_hash(&blake3::hash(Source::new("", text).text().as_bytes()))
    }
}

impl FromStr for Fingerprint {
    type Err = FingerprintError;

    fn from_str(text: &str) -> Result<Fingerprint, FingerprintError> {
        if text.len() != DIGITS || text.starts_with('+') {
            return Err(FingerprintError);
        }
        u64::from_str_radix(text, 16).map(Fingerprint).map_err(|_| FingerprintError)
    }
}

serde_plain::derive_serialize_from_display!(Fingerprint);
serde_plain::derive_deserialize_from_fromstr!(Fingerprint, "a fingerprint");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_is_the_same_however_it_was_saved() {
        let clean = Fingerprint::of_script("a\nb\n");
        assert_eq!(Fingerprint::of_script("\u{feff}a\r\nb\r"), clean);
        assert_eq!(clean.to_string(), blake3::hash(b"a\nb\n").to_hex()[..16]);
        assert_eq!(clean.to_string().to_uppercase().parse(), Ok(clean));
        assert!("+123456789abcdef".parse::<Fingerprint>().is_err());
    }
}
