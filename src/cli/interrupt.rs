//! Ctrl-C in a long command: the first asks it to finish with what it has, the second ends it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use indicatif::ProgressBar;
use signal_hook::{consts::SIGINT, flag};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// A flag that the first Ctrl-C sets, and the bar that `show` makes, which then says so.
///
/// The bar is made last: once it can be seen, Ctrl-C must no longer kill the program.
pub(crate) fn watch(
    show: impl FnOnce() -> ProgressBar,
) -> anyhow::Result<(&'static AtomicBool, ProgressBar)> {
    static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    // Handlers run in this order, so the exit sees only an earlier Ctrl-C.
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED, Arc::clone(&INTERRUPT))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&INTERRUPT)))
        .context("cannot watch for Ctrl-C")?;
    let bar = show();
    if !bar.is_hidden() {
        let bar = bar.downgrade();
        // A signal handler may not draw. Without this thread, only the label is lost.
        let _ = thread::Builder::new().spawn(move || {
            while !INTERRUPT.load(Relaxed) {
                thread::sleep(Duration::from_millis(50));
            }
            bar.upgrade().inspect(|bar| bar.set_prefix("Finishing (Ctrl-C again to quit)"));
        });
    }
    Ok((&INTERRUPT, bar))
}
