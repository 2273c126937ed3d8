//! Works on a stream of boards with all threads, and delivers the results in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::search::{locked, threads};

/// How far the other threads run ahead of a slow board. Then they wait, and their cores help it.
const MAX_AHEAD: usize = 4096;

struct ReorderBuffer<R, F> {
    /// The results from the oldest undelivered one on.
    waiting: VecDeque<Option<R>>,
    delivered: usize,
    deliver: F,
    is_closed: bool,
    sleepers: usize,
}

/// See [`Solver::in_order`](super::Solver::in_order), which runs this on `count` threads.
pub(super) fn run<T, R: Send>(
    count: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    deliver: impl FnMut(R) -> ControlFlow<()> + Send,
) {
    let inbox = Mutex::new(items.fuse().enumerate());
    let outbox = ReorderBuffer {
        waiting: VecDeque::new(),
        delivered: 0,
        deliver,
        is_closed: false,
        sleepers: 0,
    };
    let (outbox, room) = (Mutex::new(outbox), Condvar::new());
    let take = || locked(&inbox).next();
    let serve = || {
        // If this thread panics, the others must not wait for its result.
        let _closer = OnPanic(|| {
            locked(&outbox).is_closed = true;
            room.notify_all();
        });
        while let Some((number, item)) = take() {
            let result = work(item);
            let mut outbox = locked(&outbox);
            outbox.post(number, result);
            if outbox.sleepers > 0 && !outbox.is_full() {
                room.notify_all();
            }
            outbox.sleepers += 1;
            outbox = room
                .wait_while(outbox, |outbox| outbox.is_full())
                .unwrap_or_else(PoisonError::into_inner);
            outbox.sleepers -= 1;
            if outbox.is_closed {
                return;
            }
        }
    };
    threads::on_each(count, serve);
}

impl<R, F: FnMut(R) -> ControlFlow<()>> ReorderBuffer<R, F> {
    fn post(&mut self, number: usize, result: R) {
        let place = number - self.delivered;
        self.waiting.resize_with(self.waiting.len().max(place + 1), || None);
        self.waiting[place] = Some(result);
        while !self.is_closed
            && let Some(result) = self.waiting.front_mut().and_then(Option::take)
        {
            self.waiting.pop_front();
            self.delivered += 1;
            self.is_closed = (self.deliver)(result).is_break();
        }
    }

    fn is_full(&self) -> bool {
        !self.is_closed && self.waiting.len() >= MAX_AHEAD
    }
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}
