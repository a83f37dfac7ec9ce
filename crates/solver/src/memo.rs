//! Remembers results, in bounded memory, for all threads.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

/// A cache that forgets everything when it is full. Its values must follow from their keys alone.
pub(super) struct Memo<K, V> {
    capacity: usize,
    state: Mutex<State<K, V>>,
}

struct State<K, V> {
    entries: FxHashMap<K, Arc<OnceLock<V>>>,
    bytes: usize,
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub(super) fn of_megabytes(megabytes: usize) -> Memo<K, V> {
        let state = Mutex::new(State { entries: FxHashMap::default(), bytes: 0 });
        Memo { capacity: megabytes << 20, state }
    }

    /// The value for `key`, which with it takes about `bytes`. A thread that asks while another is
    /// working it out waits, so `work` must not use a thread pool that the askers are in.
    pub(super) fn get(&self, key: K, bytes: usize, work: impl FnOnce() -> V) -> V {
        let entry = {
            let state = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
            if state.bytes > self.capacity {
                state.entries.clear();
                state.bytes = 0;
            }
            Arc::clone(state.entries.entry(key).or_insert_with(|| {
                state.bytes += bytes;
                Arc::default()
            }))
        };
        entry.get_or_init(work).clone()
    }
}
