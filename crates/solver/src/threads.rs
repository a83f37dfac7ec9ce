//! The threads on which searches run, and the results that they share.

use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rayon::ThreadPoolBuilder;
use rustc_hash::FxHashMap;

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

/// A cache that forgets everything when it is full. Its values must follow from their keys alone.
pub(super) struct Memo<K, V> {
    capacity: usize,
    /// The entries, and about how many bytes they take.
    state: Mutex<(Entries<K, V>, usize)>,
}

type Entries<K, V> = FxHashMap<K, Arc<OnceLock<V>>>;

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub(super) fn of_megabytes(megabytes: usize) -> Memo<K, V> {
        Memo { capacity: megabytes << 20, state: Mutex::default() }
    }

    /// The value for `key`, which with it takes about `bytes`. A thread that asks while another is
    /// working it out waits, so `work` must not use a thread pool that the askers are in.
    pub(super) fn get(&self, key: K, bytes: usize, work: impl FnOnce() -> V) -> V {
        let entry = {
            let (entries, used) = &mut *self.state.lock();
            if *used > self.capacity {
                entries.clear();
                *used = 0;
            }
            Arc::clone(entries.entry(key).or_insert_with(|| {
                *used += bytes;
                Arc::default()
            }))
        };
        entry.get_or_init(work).clone()
    }
}
