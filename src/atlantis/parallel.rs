//! Jobs that are shared among the cores. What comes of them never depends on how many there are.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;

#[cfg(test)]
thread_local! {
    /// Stands for the number of cores.
    pub static THREADS: std::cell::Cell<Option<usize>> = const { std::cell::Cell::new(None) };
}

/// What `job` makes of each item, in their order.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], job: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    map_on(threads(), items, job)
}

/// The same on so many threads, or on one.
pub fn map_on<'a, T: Sync, R: Send>(
    threads: usize,
    items: &'a [T],
    job: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
    share_out(threads, items.len(), &|index| {
        let result = job(&items[index]);
        *locked(&results[index]) = Some(result);
    });
    results.into_iter().filter_map(|result| result.into_inner().ok()?).collect()
}

/// What `job` and `aside` make. `aside` has a thread of its own.
pub fn both<A, B: Send>(job: impl FnOnce() -> A, aside: &(dyn Fn() -> B + Sync)) -> (A, B) {
    #[cfg(test)]
    let threads = THREADS.get();
    #[cfg(test)]
    let aside = &|| {
        THREADS.set(threads);
        aside()
    };
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, aside);
        (job(), other.map_or_else(|_| aside(), |other| outcome(other.join())))
    })
}

/// What a thread came to. Its panic goes on in this one.
pub fn outcome<T>(joined: thread::Result<T>) -> T {
    joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// A panic that has poisoned it goes on by [`outcome`].
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn share_out(threads: usize, count: usize, job: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
    let work = || std::iter::from_fn(take).for_each(job);
    thread::scope(|scope| {
        // A thread that the system refuses only leaves more to the others.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads.min(count)).filter_map(spawn).collect();
        work();
        others.into_iter().for_each(|other| outcome(other.join()));
    });
}

pub fn threads() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    #[cfg(test)]
    if let Some(threads) = THREADS.get() {
        return threads;
    }
    *CORES
}
