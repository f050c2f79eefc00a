use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How far a bake has come. Share it with the thread that draws the loading screen.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
}

impl Progress {
    /// From 0 to 1. It starts again with each bake.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub(super) fn expect(&self, jobs: usize) {
        self.done.store(0, Relaxed);
        self.total.store(jobs, Relaxed);
    }

    pub(super) fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}
