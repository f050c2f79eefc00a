//! How high to jump between two places: over a fence or a sill, and under a lintel or a ceiling.

use glam::Vec3;

use super::design::Leaper;
use crate::geometry::Capsule;

/// The heights that are tried lie at most this many radii apart.
const SPACING: f32 = 0.25;
/// Bounds the work for a high jumper.
const MAX_HEIGHTS: f32 = 16.0;
/// Room that is left over the head, in metres.
const HEADROOM: f32 = 0.01;

/// The highest that the feet may rise above `from`, if the body passes from one place to the other at that height.
/// `None` if it passes at no height, or at all heights, so that there is nothing to fit a jump to.
pub(super) fn jump_height(leaper: &Leaper, from: Vec3, to: Vec3) -> Option<f32> {
    let (body, level) = (&leaper.mesh.metrics, &leaper.mesh.level);
    let (lowest, highest) = (from.y.max(to.y), from.y + leaper.jump_height);
    if highest <= lowest {
        return None;
    }
    let body_at = |place: Vec3, feet: f32| Capsule {
        start: place.with_y(feet + body.hip),
        end: place.with_y(feet + body.head),
        radius: body.radius,
    };
    let free_length =
        |capsule: Capsule, travel: Vec3| level.sweep(capsule, travel).ok().flatten().map(|hit| hit.distance);
    let across = (to - from).with_y(0.0);
    let is_free = |feet: f32| free_length(body_at(from, feet), across).is_none();
    let ceiling = |place: Vec3, feet: f32| {
        free_length(body_at(place, feet), Vec3::Y * (highest - feet)).map_or(highest, |metres| feet + metres - HEADROOM)
    };
    let top = ceiling(from, from.y).min(ceiling(to, to.y));
    let count = ((top - lowest) / (SPACING * body.radius)).ceil().min(MAX_HEIGHTS);
    let mut heights = (1..=count as u32).rev().map(|i| lowest + (top - lowest) * i as f32 / count);
    let found = heights.find(|&feet| is_free(feet))?;
    let is_fenced = || level.solid_index().is_blocked(from.with_y(lowest + body.step), to.with_y(lowest + body.step));
    (found < highest - HEADROOM || is_fenced()).then_some(found - from.y)
}
