//! What one request, or one address, may ask of the server.

use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::error::{Error, Result};
use crate::game::View;

/// Slow requests that are running or waiting.
const MAX_SLOW: usize = 12;
/// Addresses that a limiter remembers before it forgets the idle ones.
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

/// Runs work that blocks, away from the threads that answer requests.
pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.unwrap_or_else(|_| Err(Error::unavailable("the server failed on this request")))
}

/// Reviews, hints and tables take turns, so that they leave the processor to guesses.
pub(super) struct SlowLane {
    places: Arc<Semaphore>,
    workers: Arc<Semaphore>,
}

impl SlowLane {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let workers = Semaphore::new((cores / 2).max(2));
        Self { places: Semaphore::new(MAX_SLOW).into(), workers: workers.into() }
    }

    /// Refuses at once if the lane is full. Work that has begun keeps its place until it ends,
    /// even if whoever asked for it has gone.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place: OwnedSemaphorePermit =
            self.places.clone().try_acquire_owned().map_err(|_| {
                Error::busy(format!("{MAX_SLOW} slow requests are waiting; try again in a moment"))
            })?;
        self.run_when_free(move || work().inspect(|_| drop(place))).await
    }

    /// For the rest of a request that has been let in.
    pub async fn run_when_free<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let worker = self.workers.clone().acquire_owned().await;
        blocking(move || work().inspect(|_| drop(worker))).await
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
        // One household has a whole /64.
        let address = match address.to_canonical() {
            IpAddr::V6(own) => Ipv6Addr::from_bits(own.to_bits() >> 64 << 64).into(),
            own => own,
        };
        let refusal =
            |_| Error::busy(format!("too many {} from your address; wait a little", self.what));
        self.limiter.check_key(&address).map_err(refusal)
    }
}
