//! What one request, or one address, may ask of the server.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::pin::Pin;
use std::sync::Arc;

use axum::response::{IntoResponse, Response};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use super::{Caller, Error, Result, Visit};
use polydle_core::game::View;

/// One caller's slow requests that are running or waiting.
pub(super) const MAX_SLOW: usize = 12;
/// Past this many addresses, a rate limiter drops the idle ones.
const MAX_ADDRESSES: usize = 10_000;
/// A review's time grows with both.
const MAX_REVIEWED_BOARDS: usize = 64;
const MAX_REVIEWED_GUESSES: usize = 100;

pub(super) fn allow_review(game: &View) -> Result<()> {
    if game.rules().boards > MAX_REVIEWED_BOARDS || game.history().len() > MAX_REVIEWED_GUESSES {
        return Err(Error::too_large(format!(
            "the limit for a review here is {MAX_REVIEWED_BOARDS} boards and \
             {MAX_REVIEWED_GUESSES} guesses; the terminal has none"
        )));
    }
    Ok(())
}

type Reply<R> = Pin<Box<dyn Future<Output = Result<R>> + Send>>;

/// Runs work that blocks, away from the threads that answer requests.
fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Reply<T> {
    cfg_select! {
        target_os = "wasi" => Box::pin(std::future::ready(work())),
        _ => Box::pin(async move {
            let outcome = tokio::task::spawn_blocking(work).await;
            outcome.unwrap_or_else(|_| Err(Error::unavailable("the server failed on this request")))
        }),
    }
}

/// A handler's call, boxed so that what runs it is compiled once and not for each route.
fn call<W: Send + 'static, A: Send + 'static, R: IntoResponse + 'static>(
    handler: fn(&W, A) -> Result<R>,
    (who, sent): (W, A),
) -> Box<dyn FnOnce() -> Result<Response> + Send> {
    Box::new(move || handler(&who, sent).map(R::into_response))
}

/// A route's handler from a function that may block. It takes who asks, and what they sent.
pub(super) fn quick<W: Send + 'static, A: Send + 'static, R: IntoResponse + 'static>(
    handler: fn(&W, A) -> Result<R>,
) -> impl Fn(W, A) -> Reply<Response> + Clone {
    move |who, sent| blocking(call(handler, (who, sent)))
}

/// As [`quick`], in the [`SlowLane`].
pub(super) fn slow<A: Send + 'static, R: IntoResponse + 'static>(
    handler: fn(&Visit, A) -> Result<R>,
) -> impl Fn(Visit, A) -> Reply<Response> + Clone {
    move |visit, sent| {
        let (app, caller, work) = (visit.app.clone(), visit.caller, call(handler, (visit, sent)));
        Box::pin(async move { app.slow.run(MAX_SLOW, caller, work).await })
    }
}

/// Runs reviews, hints and tables on a few threads, so that they leave the processor to guesses.
///
/// Each caller has a queue, and only its first request waits for a thread. So callers take turns,
/// however many requests one of them sends.
pub(super) struct SlowLane {
    queues: Mutex<HashMap<Caller, Arc<Semaphore>>>,
    /// Anyone with a challenge link can become many guests, so all guests count as one caller.
    guests: Arc<Semaphore>,
    workers: Arc<Semaphore>,
}

impl SlowLane {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers = Semaphore::new((cores / 2).max(2)).into();
        Self { queues: Mutex::default(), guests: Semaphore::new(1).into(), workers }
    }

    /// Refuses at once if the caller has `limit` requests in their queue.
    pub async fn run<T: Send + 'static>(
        &self,
        limit: usize,
        caller: Caller,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut permits = vec![self.queue_of(caller, limit)?.acquire_owned().await];
        if caller.is_guest() {
            permits.push(self.guests.clone().acquire_owned().await);
        }
        permits.push(self.workers.clone().acquire_owned().await);
        // The work holds the permits, as it goes on even if its client hangs up.
        blocking(move || work().inspect(|_| drop(permits))).await
    }

    /// Each running or waiting request holds one reference to its queue, and the map one more.
    fn queue_of(&self, caller: Caller, limit: usize) -> Result<Arc<Semaphore>> {
        let mut queues = self.queues.lock();
        queues.retain(|_, queue| Arc::strong_count(queue) > 1);
        // The one player of `serve` has nobody to take turns with.
        let at_once = if caller == Caller::Owner { MAX_SLOW } else { 1 };
        let queue = queues.entry(caller).or_insert_with(|| Semaphore::new(at_once).into());
        if Arc::strong_count(queue) > limit {
            let message = format!("you have {limit} slow requests waiting; try again in a moment");
            return Err(Error::busy(message));
        }
        Ok(queue.clone())
    }
}

/// What the limits count as one address. One household has a whole IPv6 /64.
pub(super) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// Lets each address do something `burst` times at once, and then `per_second` times a second.
pub(super) struct Rate {
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    what: &'static str,
}

impl Rate {
    pub fn new(what: &'static str, burst: u32, per_second: u32) -> Self {
        let [burst, rate] =
            [burst, per_second].map(|it| NonZeroU32::new(it).unwrap_or(NonZeroU32::MIN));
        Self { limiter: RateLimiter::keyed(Quota::per_second(rate).allow_burst(burst)), what }
    }

    pub fn count(&self, address: IpAddr) -> Result<()> {
        if self.limiter.len() > MAX_ADDRESSES {
            self.limiter.retain_recent();
        }
        let refusal =
            |_| Error::busy(format!("too many {} from your address; wait a little", self.what));
        self.limiter.check_key(&network_of(address)).map_err(refusal)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::league::Role;

    /// Queues a request of each of `hogs`. None of them ends until `check` has.
    async fn while_busy(hogs: Vec<Role>, check: impl AsyncFnOnce(&SlowLane)) {
        let (lane, gate) = (SlowLane::new(), Arc::new(tokio::sync::RwLock::new(0)));
        let closed = gate.write().await;
        let mut requests = Vec::new();
        for hog in hogs {
            let gate = gate.clone();
            let work = move || Ok(*gate.blocking_read());
            let mut request = Box::pin(lane.run(MAX_SLOW, Caller::League(hog), work));
            assert!((&mut request).now_or_never().is_none());
            requests.push(request);
        }
        check(&lane).await;
        drop(closed);
        for request in requests {
            request.await.unwrap();
        }
    }

    #[tokio::test]
    async fn a_full_queue_refuses_and_delays_only_its_own_caller() {
        while_busy(vec![Role::Member(1); MAX_SLOW], async |lane| {
            let run = |role| lane.run(MAX_SLOW, Caller::League(role), || Ok(()));
            assert_eq!(run(Role::Member(1)).await.unwrap_err().status, 429);
            for other in [Role::Member(2), Role::Guest(3), Role::Organiser] {
                run(other).await.unwrap();
            }
        })
        .await;
    }

    #[tokio::test]
    async fn many_guests_leave_a_thread_to_members() {
        while_busy((1..50).map(Role::Guest).collect(), async |lane| {
            lane.run(MAX_SLOW, Caller::League(Role::Member(50)), || Ok(())).await.unwrap();
        })
        .await;
    }

    #[test]
    fn an_address_is_counted_in_any_notation_and_ipv6_by_its_network() {
        let network = |text: &str| network_of(text.parse().unwrap());
        assert_eq!(network("::ffff:192.0.2.1"), network("192.0.2.1"));
        assert_ne!(network("::ffff:192.0.2.1"), network("::ffff:192.0.2.2"));
        assert_eq!(network("2001:db8::1"), network("2001:db8::ffff:2"));
        assert_ne!(network("2001:db8::1"), network("2001:db8:0:1::1"));
    }
}
