//! Long work that can pause, so that it is spread over steps.
//!
//! Such work is an `async` function that [`count`]s what it does, and calls [`pause`] now and then. Nothing here waits
//! for anything: `async` only saves writing each loop as a state machine. A unit of work takes about 10 ns, but no clock
//! is read, so it pauses at the same place on every machine.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::sync::{Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::store::{Read, Reader, Stored, Writer};

thread_local! {
    /// The units that the work on this thread has done since it was last set going.
    static DONE: Cell<u64> = const { Cell::new(0) };
    /// Those at which this step's share begins and ends. The units before it repeat what earlier steps did.
    static SHARE: Cell<(u64, u64)> = const { Cell::new((0, u64::MAX)) };
}

#[inline]
pub(crate) fn count(units: usize) {
    DONE.set(DONE.get().wrapping_add(units as u64));
}

/// Stops here until the next step, if this one's work is done.
pub(crate) async fn pause() {
    reserve(0).await;
}

/// Counts work that comes next and cannot pause. If it does not fit in this step, it waits to be the first of the next.
pub(crate) async fn reserve(units: usize) {
    let may_go_on = || {
        let (done, (start, end)) = (DONE.get(), SHARE.get());
        done <= start || done.saturating_add(units as u64) < end
    };
    std::future::poll_fn(|_| if may_go_on() { Poll::Ready(()) } else { Poll::Pending }).await;
    count(units);
}

/// Does all of `work` at once.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let (Poll::Ready(result), _) = run(work.as_mut(), (0, u64::MAX)) {
            return result;
        }
    }
}

/// Also gives the units that it did.
fn run<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>, share: (u64, u64)) -> (Poll<T>, u64) {
    let outer = (DONE.replace(0), SHARE.replace(share));
    let poll = work.poll(&mut Context::from_waker(Waker::noop()));
    SHARE.set(outer.1);
    (poll, DONE.replace(outer.0))
}

/// Work that is under way. A copy or a snapshot holds only how far it has got, and does that much again.
pub(crate) struct Job<T> {
    done: u64,
    /// The lock is never contended. It lets a world be shared between threads.
    running: Mutex<Option<Pin<Box<dyn Future<Output = T> + Send>>>>,
}

impl<T> Job<T> {
    fn at(done: u64) -> Self {
        Self { done, running: Mutex::new(None) }
    }

    /// Goes on for about `budget` units, and takes them from it. `start` must give the same work each time, until this
    /// has given a result. Then it is ready for other work.
    pub fn advance<F>(&mut self, budget: &mut u64, start: impl FnOnce() -> F) -> Option<T>
    where
        F: Future<Output = T> + Send + 'static,
    {
        let running = self.running.get_mut().unwrap_or_else(PoisonError::into_inner);
        let repeated = if running.is_none() { self.done } else { 0 };
        let work = running.get_or_insert_with(|| Box::pin(start()));
        let (poll, done) = run(work.as_mut(), (repeated, repeated.saturating_add(*budget)));
        let new = done.saturating_sub(repeated);
        *budget = if poll.is_ready() { budget.saturating_sub(new) } else { 0 };
        self.done = self.done.saturating_add(new);
        let Poll::Ready(result) = poll else { return None };
        *self = Self::default();
        Some(result)
    }
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self::at(0)
    }
}

impl<T> Clone for Job<T> {
    fn clone(&self) -> Self {
        Self::at(self.done)
    }
}

impl<T> std::fmt::Debug for Job<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Job").field("done", &self.done).finish_non_exhaustive()
    }
}

impl<T> Stored for Job<T> {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.done);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        reader.take().map(Self::at)
    }
}
