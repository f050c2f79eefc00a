//! The ranges that the settings of behaviours must lie in.

use crate::error::{Result, check_range};

/// The longest distance in a setting, in metres, and the longest time, in seconds.
const FURTHEST: f32 = 200_000.0;
const LONGEST: f32 = 1e6;
/// In metres.
const LONGEST_WALK: f32 = 500.0;

pub(super) fn check_distance(name: &'static str, metres: f32) -> Result<()> {
    check_range(name, metres, 0.0, FURTHEST)
}

/// For a distance that is measured by a search of the ground, whose work this bounds.
pub(super) fn check_walk(name: &'static str, metres: f32) -> Result<()> {
    check_range(name, metres, 0.0, LONGEST_WALK)
}

pub(super) fn check_time(name: &'static str, seconds: f32) -> Result<()> {
    check_range(name, seconds, 0.0, LONGEST)
}

pub(super) fn check_pace(pace: f32) -> Result<()> {
    check_range("pace", pace, 0.01, 1.0)
}
