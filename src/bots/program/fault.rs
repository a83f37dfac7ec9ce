//! The ways in which a program fails to move.

use std::process::ExitStatus;
use std::time::Duration;

use polydle_core::protocol::Refused;

/// In bytes.
pub(super) const MAX_LINE: usize = 64 << 10;

pub(crate) const UNIX_ONLY: &str =
    "`exec:` bots do not start on Windows; they need Linux, macOS or WSL";

/// Whatever a program wrote is kept as an excerpt.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(unix), expect(dead_code, reason = "no program starts there"))]
pub(super) enum Fault {
    #[error("the program cannot be started: {0}")]
    NotStarted(String),
    #[error("the program answered \"{0}\": {1}")]
    Refused(String, Refused),
    #[error("the program ended without answering{}", ending(*.0))]
    Ended(Option<ExitStatus>),
    #[error(
        "the program gave no answer in {} s: it must flush each line, and --move-time allows longer",
        .0.as_secs_f64()
    )]
    Silent(Duration),
    #[error(
        "the program wrote \"{0}\" out of turn: standard output is for one line a turn, and standard error for the rest"
    )]
    OutOfTurn(String),
    #[error("the program wrote a line longer than the limit of {} KiB", MAX_LINE >> 10)]
    LongLine,
    #[error("the game was interrupted")]
    Interrupted,
}

fn ending(status: Option<ExitStatus>) -> String {
    match status.and_then(|status| status.code()) {
        Some(code) => format!(", with exit status {code}"),
        None => String::new(),
    }
}
