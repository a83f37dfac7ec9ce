//! The threads on which searches run.

use rayon::ThreadPoolBuilder;

/// Searches and scripts recurse, so every worker gets as much stack as a main thread has on Linux.
pub const STACK_BYTES: usize = 8 << 20;

/// A pool of so many workers, yet to be started.
pub fn thread_pool(threads: usize) -> ThreadPoolBuilder {
    ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES)
}

/// Runs parallel work on a pool of its own, as large as the current one. The caller may be a worker
/// of that pool, and if it took up other jobs while waiting, they could be waiting for this opener.
pub(super) fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // WebAssembly has no threads, and so no other jobs to wait for.
    let Ok(pool) = thread_pool(rayon::current_num_threads()).build() else { return work() };
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| pool.install(work));
        waiter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
