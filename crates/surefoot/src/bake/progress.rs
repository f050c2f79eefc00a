use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Units in a whole bake.
const WHOLE: f32 = (1_u64 << 40) as f32;

/// How far a bake has come. Share it with the thread that draws the loading screen.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    each_job: AtomicU64,
}

impl Progress {
    /// From 0 to 1. It starts again with each bake.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / WHOLE).min(1.0)
    }

    /// Spreads the next `jobs` over this `span` of the fraction.
    pub(crate) fn expect(&self, span: Range<f32>, jobs: usize) {
        self.done.store((if jobs == 0 { span.end } else { span.start } * WHOLE) as u64, Relaxed);
        self.each_job.store((((span.end - span.start) * WHOLE) as u64).div_ceil(jobs.max(1) as u64), Relaxed);
    }

    pub(crate) fn advance(&self) {
        self.done.fetch_add(self.each_job.load(Relaxed), Relaxed);
    }
}
