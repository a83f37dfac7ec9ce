//! Ctrl-C in a long command: the first asks it to finish with what it has, the second ends it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;
use indicatif::ProgressBar;

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// A flag that the first Ctrl-C sets, which it also says on `bar`.
pub(crate) fn watch(bar: &ProgressBar) -> anyhow::Result<&'static AtomicBool> {
    static INTERRUPT: AtomicBool = AtomicBool::new(false);
    let bar = bar.downgrade();
    ctrlc::set_handler(move || {
        if INTERRUPT.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED);
        }
        if let Some(bar) = bar.upgrade() {
            bar.set_prefix("Finishing (Ctrl-C again to quit)");
        }
    })
    .context("cannot watch for Ctrl-C")?;
    Ok(&INTERRUPT)
}
