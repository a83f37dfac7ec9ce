//! Text that people wrote: reading it, naming its mistakes, and showing it safely.

mod decode;
mod fields;
mod mistakes;
mod name;
mod pasted;
mod phrase;
mod printable;

pub use decode::{DecodeError, decode, decode_as, encoding_named};
pub use fields::Fields;
pub use mistakes::{Mistake, Mistakes, Source};
pub use name::{MAX_NAME_LENGTH, Name, NameError};
pub(crate) use pasted::closing_quote;
pub use pasted::{strict_json, without_fences};
pub use phrase::{count, listed, nearest, ordinal, shell_word, thousands};
pub use printable::{excerpt, is_unprintable, printable, printable_lines};

/// Writes a field by its `Display`, and reads it by its `FromStr`.
pub mod as_text {
    use std::fmt::Display;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(value: &impl Display, json: S) -> Result<S::Ok, S::Error> {
        json.collect_str(value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: std::str::FromStr<Err: Display>>(
        json: D,
    ) -> Result<T, D::Error> {
        String::deserialize(json)?.parse().map_err(de::Error::custom)
    }
}
