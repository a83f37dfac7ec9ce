//! How large a replay may be. A file has no limit, because it is streamed.

/// The most bytes in one line of a replay.
pub const LINE_BYTES: usize = 64 << 10;
/// The most bytes in one replay, sealed or not.
pub const REPLAY_BYTES: usize = 8 << 20;

pub(super) const LINE_TOO_LONG: &str = "this line is longer than the limit of 64 KiB";
pub(super) const REPLAY_TOO_LONG: &str = "this replay is longer than the limit of 8 MiB";
