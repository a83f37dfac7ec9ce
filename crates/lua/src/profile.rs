//! Where a script's steps go. It only watches the meter, so it changes no count and no move.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use mlua::Lua;
use parking_lot::Mutex;

use super::trace;

/// The steps of one script, over all its states.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// By the script's line, if one was running, and by the helper that it had called.
    steps: BTreeMap<(Option<usize>, Option<String>), u64>,
    /// The most that one call took, which is what the budget limits.
    pub costliest_call: u64,
}

impl Profile {
    pub fn total(&self) -> u64 {
        self.steps.values().sum()
    }

    /// Each line's steps with those of the helpers that it calls, the most first.
    pub fn lines(&self) -> Vec<(usize, u64)> {
        ranked(self.steps.iter().filter_map(|((line, _), &steps)| Some(((*line)?, steps))))
    }

    /// Each helper's steps, and those of the script's own instructions, the most first.
    pub fn helpers(&self) -> Vec<(&str, u64)> {
        let steps = self.steps.iter();
        ranked(steps.map(|((_, name), &steps)| (name.as_deref().unwrap_or("(own code)"), steps)))
    }
}

fn ranked<K: Ord>(steps: impl Iterator<Item = (K, u64)>) -> Vec<(K, u64)> {
    let mut sums = BTreeMap::new();
    steps.for_each(|(key, steps)| *sums.entry(key).or_default() += steps);
    let mut sums = Vec::from_iter(sums);
    sums.sort_by_key(|&(_, steps)| std::cmp::Reverse(steps));
    sums
}

/// Profiles one state. Threads share the whole, so it is added to only when the state is closed.
pub(super) struct Profiler {
    own: RefCell<Profile>,
    whole: Arc<Mutex<Profile>>,
}

impl Profiler {
    pub fn new(whole: Arc<Mutex<Profile>>) -> Self {
        Self { own: RefCell::default(), whole }
    }

    /// Notes `steps` at the place that is running. The call had taken `before` already.
    pub fn note(&self, lua: &Lua, before: u64, steps: u64, cause: Option<&str>) {
        let ((line, helper), mut own) = (trace::place(lua), self.own.borrow_mut());
        *own.steps.entry((line, cause.map(str::to_owned).or(helper))).or_default() += steps;
        own.costliest_call = own.costliest_call.max(before + steps);
    }
}

impl Drop for Profiler {
    fn drop(&mut self) {
        let own = self.own.take();
        let mut whole = self.whole.lock();
        whole.costliest_call = whole.costliest_call.max(own.costliest_call);
        for (place, steps) in own.steps {
            *whole.steps.entry(place).or_default() += steps;
        }
    }
}
