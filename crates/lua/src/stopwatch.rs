//! How long a call has run, without the time spent in the solver, suspended or waiting for a core.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Times one call at a time, on the thread that makes it.
#[derive(Default)]
pub(super) struct Stopwatch {
    last_check: Cell<Option<Instant>>,
    elapsed: Cell<Duration>,
    /// The longest wait between two checks is not counted: the program may have been suspended.
    longest_gap: Cell<Duration>,
    processor_time_at_start: Cell<Option<Duration>>,
}

impl Stopwatch {
    pub fn restart(&self) {
        self.last_check.set(Some(Instant::now()));
        self.elapsed.take();
        self.longest_gap.take();
        self.processor_time_at_start.set(processor_time());
    }

    /// Whether the call has run for longer than `limit`. Waiting for a core is not running, so
    /// neither a busy machine nor a large `--jobs` can stop a script.
    pub fn has_passed(&self, limit: Duration) -> bool {
        // The wall clock is far cheaper to read, and is corrected only when it says to stop.
        if self.update() > limit
            && let Some((start, now)) = self.processor_time_at_start.get().zip(processor_time())
        {
            let at_most = now.saturating_sub(start) + self.longest_gap.get();
            self.elapsed.update(|elapsed| elapsed.min(at_most));
        }
        self.reading() > limit
    }

    pub fn paused_for<T>(&self, work: impl FnOnce() -> T) -> T {
        self.update();
        let result = work();
        self.last_check.set(Some(Instant::now()));
        result
    }

    fn update(&self) -> Duration {
        let now = Instant::now();
        let gap = now - self.last_check.replace(Some(now)).unwrap_or(now);
        self.elapsed.update(|elapsed| elapsed + gap);
        self.longest_gap.update(|longest| longest.max(gap));
        self.reading()
    }

    fn reading(&self) -> Duration {
        self.elapsed.get() - self.longest_gap.get()
    }
}

/// How long this thread has been on a core, where the system tells.
fn processor_time() -> Option<Duration> {
    cfg_select! {
        any(target_os = "linux", target_os = "macos", target_os = "freebsd") => {
            rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
        }
        _ => None,
    }
}

#[cfg(target_os = "linux")]
#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_millis(50);

    #[test]
    fn only_time_on_a_core_counts() {
        let stopwatch = Stopwatch::default();
        stopwatch.restart();
        for _ in 0..4 {
            std::thread::sleep(LIMIT);
            assert!(!stopwatch.has_passed(LIMIT));
        }
        let start = processor_time().unwrap();
        while !stopwatch.has_passed(LIMIT) {}
        assert!(processor_time().unwrap() - start > LIMIT / 2);
    }
}
