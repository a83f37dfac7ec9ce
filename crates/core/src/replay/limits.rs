//! How large a replay may be. A file has no limit, because it is streamed.

pub use crate::game::replay_size::{LINE_BYTES, REPLAY_BYTES};

pub(super) const LINE_TOO_LONG: &str = "this line is longer than the limit of 64 KiB";
pub(super) const REPLAY_TOO_LONG: &str = "this replay is longer than the limit of 8 MiB";
