//! The ranges that the settings of behaviours must lie in.

use crate::error::{Result, check_range};

/// The longest distance in a setting, in metres, and the longest time, in seconds.
const FURTHEST: f32 = 200_000.0;
const LONGEST: f32 = 1e6;

pub(super) fn check_distance(name: &'static str, metres: f32) -> Result<()> {
    check_range(name, metres, 0.0, FURTHEST)
}

pub(super) fn check_time(name: &'static str, seconds: f32) -> Result<()> {
    check_range(name, seconds, 0.0, LONGEST)
}

pub(super) fn check_pace(pace: f32) -> Result<()> {
    check_range("pace", pace, 0.01, 1.0)
}
