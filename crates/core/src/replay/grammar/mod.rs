//! The syntax of single lines, once they have been tidied. It knows nothing of legality.

pub(super) mod body;
pub(super) mod cell;
mod clock;
pub(super) mod header;
pub(super) mod keyword;
pub(super) mod tokens;
