//! Text that people wrote: reading it, naming its mistakes, and showing it safely.

mod decode;
mod fields;
mod mistakes;
mod name;
mod pasted;
mod phrase;
mod printable;

pub use decode::{DecodeError, decode};
pub use decode::{decode_as, encoding_named};
pub use fields::Fields;
pub use mistakes::{Mistake, Mistakes, Source};
pub use name::{MAX_NAME_LENGTH, Name, NameError};
pub use pasted::{strict_json, without_fences};
pub use phrase::{count, excerpt, listed, nearest, ordinal, shell_word, thousands};
pub use printable::{is_unprintable, printable, printable_lines};
