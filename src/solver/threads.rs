//! The threads that search for an opener.

/// Searches recurse, so workers get as much stack as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Runs parallel work on a pool of its own, as large as the current one. The caller may be a worker
/// of that pool, and if it took up other jobs while waiting, they could be waiting for this opener.
pub(super) fn on_own_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    let pool = pool.stack_size(STACK_BYTES).build();
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| match pool {
            Ok(pool) => pool.install(work),
            Err(_) => work(),
        });
        waiter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
