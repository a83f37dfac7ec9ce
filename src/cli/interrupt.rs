//! Stopping a long command. The first Ctrl-C asks it to finish with what it has; the second ends it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::caller;

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;
/// How long a search may go on improving its result once asked to stop. It must end within two seconds.
const GRACE: Duration = Duration::from_millis(600);
const POLL: Duration = Duration::from_millis(20);

static INTERRUPT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A flag that the first Ctrl-C sets. Call it before a bar shows, as then Ctrl-C must not kill.
pub(crate) fn watch() -> Result<&'static AtomicBool> {
    if let Some(stop) = caller::with(|caller| caller.stop) {
        return Ok(stop);
    }
    // Handlers run in this order, so the exit sees only an earlier Ctrl-C.
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED, Arc::clone(&INTERRUPT))
        .and_then(|_| flag::register(SIGINT, Arc::clone(&INTERRUPT)))
        .context("cannot watch for Ctrl-C")?;
    Ok(&INTERRUPT)
}

/// Has `bar` say when Ctrl-C has been pressed.
pub(crate) fn shown_on(bar: ProgressBar) -> ProgressBar {
    if !bar.is_hidden() && caller::with(|_| ()).is_none() {
        let bar = bar.downgrade();
        // A signal handler may not draw. Without this thread, only the label is lost.
        let _ = thread::Builder::new().spawn(move || {
            while !INTERRUPT.load(Relaxed) {
                thread::sleep(POLL);
            }
            bar.upgrade().inspect(|bar| bar.set_prefix("Finishing (Ctrl-C again to quit)"));
        });
    }
    bar
}

/// As [`watch`], but SIGTERM and `deadline` set the first flag too. The second is set a moment later.
pub(crate) fn watch_until(deadline: Option<Instant>) -> Result<[&'static AtomicBool; 2]> {
    static ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    let callers = caller::with(|caller| caller.stop);
    let (asked, overdue) = (callers.unwrap_or(&ASKED), &*Box::leak(Box::<AtomicBool>::default()));
    // A second SIGTERM does not end the program, because `timeout` sends two.
    for signal in [SIGINT, SIGTERM].into_iter().filter(|_| callers.is_none()) {
        flag::register(signal, Arc::clone(&ASKED)).context("cannot watch for signals")?;
    }
    watch()?;
    let is_due = move || deadline.is_some_and(|deadline| Instant::now() >= deadline);
    asked.fetch_or(is_due(), Relaxed);
    let timer = thread::Builder::new().spawn(move || {
        while !asked.load(Relaxed) && !is_due() {
            thread::sleep(POLL);
        }
        asked.store(true, Relaxed);
        thread::sleep(GRACE);
        overdue.store(true, Relaxed);
    });
    timer.context("cannot start a thread to keep time").map(|_| [asked, overdue])
}
