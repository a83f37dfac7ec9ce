//! The exit status.

/// How a command ended. Over several inputs the greatest stands: `status.max(other)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// 0.
    #[default]
    Fine,
    /// 3: a replay is unfinished or unchecked.
    Incomplete,
    /// 1: a replay is invalid, a checked file is wrong, or a bot forfeited.
    Wrong,
    /// 2: bad usage, or a file that cannot be read, written or loaded.
    Failed,
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        match status {
            Status::Fine => 0,
            Status::Wrong => 1,
            Status::Failed => 2,
            Status::Incomplete => 3,
        }
    }
}
