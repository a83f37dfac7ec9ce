//! Work shared among threads, with its results taken in order and in bounded memory.
//!
//! These are plain threads because a bot may wait on the solver while the solver uses rayon. A
//! rayon worker that took up another game in the meantime could end up waiting for itself.

use std::io;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use anyhow::Result;

use polydle_solver::STACK_BYTES;

/// Items for each thread in a batch. At the end of a batch the threads wait for the slowest.
const BATCH_PER_THREAD: u64 = 256;

/// Hands `gather` the result of `work` on each item, in order, until one fails or it returns false.
/// Each thread keeps an `S` between items. No item is begun once `should_continue` returns false.
pub(super) fn map<S: Default, T: Send>(
    items: Range<u64>,
    threads: usize,
    may_end_early: bool,
    work: impl Fn(&mut S, u64) -> Result<T> + Sync,
    should_continue: &(dyn Fn() -> bool + Sync),
    mut gather: impl FnMut(T) -> Result<bool>,
) -> Result<()> {
    let stopped = AtomicBool::new(false);
    let mut start = items.start;
    while start < items.end && !stopped.load(Relaxed) {
        // An early end wastes the rest of its batch, so those batches start small.
        let small = ((start - items.start) / 8 / threads as u64).clamp(2, BATCH_PER_THREAD);
        let per_thread = if may_end_early { small } else { BATCH_PER_THREAD };
        let end = items.end.min(start + per_thread * threads as u64);
        let next = AtomicU64::new(start);
        let worker = || {
            let (mut state, mut done) = (S::default(), Vec::new());
            while !stopped.load(Relaxed)
                && let Some(item) = Some(next.fetch_add(1, Relaxed)).filter(|&item| item < end)
            {
                let result = work(&mut state, item);
                if result.is_err() || !should_continue() {
                    stopped.store(true, Relaxed);
                }
                done.push((item, result));
            }
            done
        };
        let mut results = Vec::new();
        thread::scope(|scope| {
            let spawn =
                |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
            for handle in (start..end).take(threads).map(spawn).collect::<io::Result<Vec<_>>>()? {
                results.extend(handle.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            io::Result::Ok(())
        })?;
        results.sort_by_key(|&(item, _)| item);
        for (_, result) in results {
            if !gather(result?)? {
                return Ok(());
            }
        }
        start = end;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gathered(fail_at: u64, should_continue: &(dyn Fn() -> bool + Sync)) -> (Vec<u64>, bool) {
        let mut seen = Vec::new();
        let work = |_: &mut (), item| if item == fail_at { anyhow::bail!("no") } else { Ok(item) };
        let result = map(5..2000, 3, false, work, should_continue, |item| {
            seen.push(item);
            Ok(true)
        });
        (seen, result.is_ok())
    }

    #[test]
    fn results_come_in_order_up_to_the_first_error() {
        assert_eq!(gathered(0, &|| true), ((5..2000).collect(), true));
        assert_eq!(gathered(900, &|| true), ((5..900).collect(), false));
    }

    #[test]
    fn an_early_end_wastes_little_work() {
        let (done, mut last) = (AtomicU64::new(0), 0);
        let work = |_: &mut (), item| {
            done.fetch_add(1, Relaxed);
            Ok(item)
        };
        let gather = |item| {
            last = item;
            Ok(item < 80)
        };
        map(0..2000, 2, true, work, &|| true, gather).unwrap();
        assert!(last == 80 && done.into_inner() <= 90);
    }

    #[test]
    fn stopping_leaves_no_gap() {
        // From the hundredth item on, each of the three threads stops after the one that it has.
        let done = AtomicU64::new(0);
        let (seen, ok) = gathered(0, &|| done.fetch_add(1, Relaxed) < 99);
        assert!(ok && (100..103).contains(&seen.len()));
        assert!(seen.iter().copied().eq(5..5 + seen.len() as u64));
    }
}
