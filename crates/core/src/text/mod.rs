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
