//! Counts the work, memory and time that a script uses, and stops it for good at a limit.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use mlua::{HookTriggers, Lua, Table, Value, VmState};

use super::budget::{Limits, Stop};
use super::profile::Profiler;

/// Instructions between two checks of the limits.
const HOOK_INTERVAL: u32 = 128;

/// The price of new memory. One instruction can make a table, which takes as long as twenty others.
const BYTES_PER_STEP: u64 = 3;

/// Most states are closed before they hold this much, and collecting their garbage would be waste.
const MIN_HEAP_TO_COLLECT: usize = 256 << 10;

/// How many times the memory limit the allocator allows. The limit is on what survives a
/// collection; Lua also needs room for garbage, and for two copies of whatever is growing.
const ALLOCATOR_FACTOR: usize = 2;

/// Keys in the Lua registry, which the sandbox fills for [`disable_close_handlers`].
pub(super) const METATABLES: &str = "metatables";
pub(super) const NO_OP: &str = "no-op";

/// A call from Lua into Rust takes about as long as this many instructions.
pub(super) const CALL_STEPS: u64 = 30;

/// Charges for a call into Rust, where the meter is not at hand.
pub(super) fn charge_call(lua: &Lua) -> mlua::Result<()> {
    lua.app_data_ref::<Rc<Meter>>().map_or(Ok(()), |meter| meter.charge(lua, CALL_STEPS))
}

/// The steps, memory and time that one Lua state has used.
#[derive(Default)]
pub(super) struct Meter {
    limits: Limits,
    steps: Cell<u64>,
    /// The step at which to read the clock next.
    next_check: Cell<u64>,
    stopwatch: Stopwatch,
    native_bytes: Cell<usize>,
    /// The size of Lua's heap when it was last seen, and all that it has grown by in this call.
    heap: Cell<usize>,
    allocated: Cell<u64>,
    /// The size of the heap, and of that and the native bytes, after the last collection. Lua's
    /// own collector is off: it frees a little at a time, which would hide what a script allocates.
    live_heap: Cell<usize>,
    live_total: Cell<usize>,
    stop: Cell<Option<Stop>>,
    profiler: Option<Profiler>,
    /// Stops a call while it is set.
    pub interrupt: Cell<Option<&'static AtomicBool>>,
}

impl Meter {
    pub fn new(lua: &Lua, limits: Limits, profiler: Option<Profiler>) -> Rc<Self> {
        lua.gc_stop();
        Rc::new(Self { limits, profiler, ..Self::default() })
    }

    /// Resets the counts for a new call.
    pub fn start(self: &Rc<Self>, lua: &Lua) -> mlua::Result<()> {
        self.steps.set(0);
        self.next_check.set(0);
        self.allocated.set(0);
        self.stopwatch.restart();
        self.stop.set(None);
        lua.set_memory_limit(self.limits.memory.saturating_mul(ALLOCATOR_FACTOR))?;
        let meter = Rc::clone(self);
        lua.set_global_hook(
            HookTriggers::new().every_nth_instruction(HOOK_INTERVAL),
            move |lua, _| meter.charge(lua, HOOK_INTERVAL.into()).map(|()| VmState::Continue),
        )
    }

    /// Does not charge for the heap's latest growth, which the host caused.
    pub fn rebase_heap(&self, lua: &Lua) {
        self.heap.set(lua.used_memory());
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.stop.get()
    }

    pub fn steps_left(&self) -> u64 {
        self.limits.steps.saturating_sub(self.steps.get())
    }

    /// The limit to report when Lua runs out of memory.
    pub fn out_of_memory(&self) -> Stop {
        Stop::Memory(self.limits.memory)
    }

    #[inline]
    pub fn charge(&self, lua: &Lua, steps: u64) -> mlua::Result<()> {
        let steps = self.spend(lua, steps, None)?;
        if steps >= self.next_check.get() { self.check(lua) } else { Ok(()) }
    }

    /// Returns the steps taken so far. A profile has them under `cause`, or else under the helper.
    #[inline]
    fn spend(&self, lua: &Lua, steps: u64, cause: Option<&str>) -> mlua::Result<u64> {
        if let Some(profiler) = &self.profiler {
            self.note(profiler, lua, steps, cause);
        }
        let steps = self.steps.get().saturating_add(steps);
        self.steps.set(steps);
        if steps > self.limits.steps {
            return Err(self.halt(lua, Stop::Work(self.limits.steps)));
        }
        Ok(steps)
    }

    #[cold]
    fn note(&self, profiler: &Profiler, lua: &Lua, steps: u64, cause: Option<&str>) {
        if let steps @ 1.. = steps.min(self.steps_left()) {
            self.stopwatch.paused_for(|| profiler.note(lua, self.steps.get(), steps, cause));
        }
    }

    /// Charges for new memory, collects garbage if that is due, and checks the time and Ctrl-C.
    fn check(&self, lua: &Lua) -> mlua::Result<()> {
        if self.interrupt.get().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(self.halt(lua, Stop::Interrupted));
        }
        let heap = lua.used_memory();
        let before = self.allocated.get();
        let allocated = before + heap.saturating_sub(self.heap.replace(heap)) as u64;
        self.allocated.set(allocated);
        if self.is_collection_due(heap) {
            self.collect(lua)?;
        }
        // Rounding the totals keeps the price the same wherever the checks fall.
        let price = allocated / BYTES_PER_STEP - before / BYTES_PER_STEP;
        let steps = self.spend(lua, price, Some("(new memory)"))?;
        self.next_check.set(steps + u64::from(HOOK_INTERVAL));
        if self.stopwatch.has_passed(self.limits.time_for(steps)) {
            return Err(self.halt(lua, Stop::Time));
        }
        Ok(())
    }

    /// Near the limit a quarter of it must be new, or a script would do little but collect.
    fn is_collection_due(&self, heap: usize) -> bool {
        let limit = self.limits.memory;
        heap > MIN_HEAP_TO_COLLECT.max(2 * self.live_heap.get())
            || heap + self.native_bytes.get() > limit.max(self.live_total.get() + limit / 4)
    }

    /// Collects garbage now if that is due, without waiting for the next check.
    pub fn make_room(&self, lua: &Lua) -> mlua::Result<()> {
        if self.is_collection_due(lua.used_memory()) { self.check(lua) } else { Ok(()) }
    }

    /// Stops a script that ends a call holding more than its limit.
    pub fn finish(&self, lua: &Lua) -> mlua::Result<()> {
        if self.is_over_limit(lua) { self.collect(lua) } else { Ok(()) }
    }

    fn is_over_limit(&self, lua: &Lua) -> bool {
        lua.used_memory() + self.native_bytes.get() > self.limits.memory
    }

    /// Whether the heap takes a sizeable part of the limit.
    pub fn is_heap_large(&self, lua: &Lua) -> bool {
        lua.used_memory() > self.limits.memory / 4
    }

    /// Collects garbage, and stops the script if what is left is over the limit.
    fn collect(&self, lua: &Lua) -> mlua::Result<()> {
        // This fails only with no stack to spare, and the next check tries again.
        let Ok(()) = lua.gc_collect() else { return Ok(()) };
        // An object with a finaliser is freed only by a second collection.
        if self.is_over_limit(lua) && lua.gc_collect().is_ok() && self.is_over_limit(lua) {
            return Err(self.halt(lua, self.out_of_memory()));
        }
        self.rebase_heap(lua);
        self.live_heap.set(self.heap.get());
        self.live_total.set(self.heap.get() + self.native_bytes.get());
        Ok(())
    }

    /// Charges `steps` and runs the solver with the stopwatch paused, since the solver may be
    /// building its tables, or waiting for a thread that is.
    pub fn pay<T>(&self, lua: &Lua, steps: u64, work: impl FnOnce() -> T) -> mlua::Result<T> {
        self.charge(lua, steps)?;
        Ok(self.stopwatch.paused_for(work))
    }

    /// Runs `make`, which allocates a few KiB at most and charges nothing. Under a memory limit mlua
    /// guards every allocation with a protected call, so the limit is lifted while it is far off.
    #[inline]
    pub fn unguarded<T>(
        &self,
        lua: &Lua,
        make: impl FnOnce() -> mlua::Result<T>,
    ) -> mlua::Result<T> {
        if self.is_heap_large(lua) {
            return make();
        }
        let limit = lua.set_memory_limit(0)?;
        let made = make();
        lua.set_memory_limit(limit)?;
        made
    }

    /// Accounts for memory that a Lua value holds outside Lua's heap, until the lease is dropped.
    pub fn lease(self: &Rc<Self>, lua: &Lua, bytes: usize) -> mlua::Result<Lease> {
        self.native_bytes.update(|held| held + bytes);
        let lease = Lease { meter: Rc::clone(self), bytes };
        self.make_room(lua).map(|()| lease)
    }

    /// Stops the script. From now on its every instruction fails, so `pcall` cannot carry on.
    #[cold]
    pub fn halt(&self, lua: &Lua, stop: Stop) -> mlua::Error {
        if let Some(earlier) = self.stop.get() {
            return mlua::Error::runtime(earlier);
        }
        self.stop.set(Some(stop));
        // With no memory limit this fails only on a full stack, where no handler can run either.
        lua.set_memory_limit(0).and_then(|_| disable_close_handlers(lua)).ok();
        let always = HookTriggers::new().every_nth_instruction(1);
        let refused = lua.set_global_hook(always, move |_, _| Err(mlua::Error::runtime(stop)));
        refused.err().unwrap_or_else(|| mlua::Error::runtime(stop))
    }
}

/// Replaces every `__close` handler with one that does nothing. As mlua raises an error from the
/// meter's hook, it closes the variables of the running function, and does so with the hook off.
fn disable_close_handlers(lua: &Lua) -> mlua::Result<()> {
    let no_op: Value = lua.named_registry_value(NO_OP)?;
    lua.named_registry_value::<Table>(METATABLES)?.for_each(|metatable: Table, _: Value| {
        match metatable.raw_get("__close")? {
            Value::Nil => Ok(()),
            _ => metatable.raw_set("__close", &no_op),
        }
    })
}

/// Native memory counted against a script.
pub(super) struct Lease {
    meter: Rc<Meter>,
    bytes: usize,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.meter.native_bytes.update(|held| held - self.bytes);
    }
}

/// Times one call at a time, on the thread that makes it. Time spent in the solver, suspended or
/// waiting for a core is left out.
#[derive(Default)]
struct Stopwatch {
    last_check: Cell<Option<Instant>>,
    elapsed: Cell<Duration>,
    /// The longest wait between two checks is not counted: the program may have been suspended.
    longest_gap: Cell<Duration>,
    processor_time_at_start: Cell<Option<Duration>>,
}

impl Stopwatch {
    fn restart(&self) {
        self.last_check.set(Some(Instant::now()));
        self.elapsed.take();
        self.longest_gap.take();
        self.processor_time_at_start.set(processor_time());
    }

    /// Whether the call has run for longer than `limit`. Waiting for a core is not running, so
    /// neither a busy machine nor a large `--jobs` can stop a script.
    fn has_passed(&self, limit: Duration) -> bool {
        // The wall clock is far cheaper to read, and is corrected only when it says to stop.
        if self.update() > limit
            && let Some((start, now)) = self.processor_time_at_start.get().zip(processor_time())
        {
            let at_most = now.saturating_sub(start) + self.longest_gap.get();
            self.elapsed.update(|elapsed| elapsed.min(at_most));
        }
        self.reading() > limit
    }

    fn paused_for<T>(&self, work: impl FnOnce() -> T) -> T {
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
