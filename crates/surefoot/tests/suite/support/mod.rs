//! Levels to test on, and a world that checks physical laws in every step.

mod chunked;
mod clearance;
mod levels;
mod monkey;
mod stage;
mod throng;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use chunked::*;
pub use clearance::*;
pub use levels::*;
pub use monkey::*;
pub use stage::*;
use surefoot::{Body, Random, Vec3};
pub use throng::*;

pub fn v(x: impl Into<f64>, y: impl Into<f64>, z: impl Into<f64>) -> Vec3 {
    Vec3::new(x.into() as f32, y.into() as f32, z.into() as f32)
}

pub fn walker() -> Body {
    Body::default().with_jump_height(0.0).with_max_drop(0.0).with_climb_speed(0.0)
}

/// Runs a property test on `count` seeds, or on those in `SUREFOOT_SEEDS`, such as `0..1000`. Names all that fail.
pub fn each_seed(count: u64, mut test: impl FnMut(u64, &mut Random)) {
    let range = std::env::var("SUREFOOT_SEEDS").unwrap_or(format!("0..{count}"));
    let (first, end) = range.split_once("..").unwrap();
    let fails = |&seed: &u64| catch_unwind(AssertUnwindSafe(|| test(seed, &mut Random::new(seed)))).is_err();
    let failed: Vec<u64> = (first.parse().unwrap()..end.parse().unwrap()).filter(fails).collect();
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
