//! The ground plane seen from above. A `Vec2` there is (x, z), and "left" is the side of `Vec2::perp`.

use glam::{Vec2, Vec3};

pub(crate) fn at_height(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

/// The share of the way from `a` to `b` that is nearest to `point`.
pub(crate) fn nearest_share(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    let along = b - a;
    let length_squared = along.length_squared();
    if length_squared > 0.0 { ((point - a).dot(along) / length_squared).clamp(0.0, 1.0) } else { 0.0 }
}

pub(crate) fn nearest_on_segment(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    a + (b - a) * nearest_share(point, a, b)
}

/// Each item with the one after it, the last with the first.
pub(crate) fn ring<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> + '_ {
    (0..items.len()).map(move |i| (items[i], items[if i + 1 == items.len() { 0 } else { i + 1 }]))
}

/// The direction that a yaw in degrees faces.
pub(crate) fn heading(yaw: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(yaw).to_radians());
    // Quarter turns come out exact, so that turned boxes still share their corners.
    let tidy = |value: f64| if value.abs() < 1e-12 { 0.0 } else { value as f32 };
    Vec2::new(tidy(sin), tidy(cos))
}

/// The yaw in degrees, from -180 to 180, that faces `direction`.
pub(crate) fn yaw_of(direction: Vec2) -> f32 {
    libm::atan2f(direction.x, direction.y).to_degrees()
}

/// The same angle, from -180 to 180 degrees.
pub(crate) fn wrapped(degrees: f32) -> f32 {
    if degrees.abs() <= 180.0 { degrees } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 }
}

/// Turns a point about +Y so that +Z goes to `heading`.
pub(crate) fn turned(point: Vec3, heading: Vec2) -> Vec3 {
    Vec3::new(point.x * heading.y + point.z * heading.x, point.y, point.z * heading.y - point.x * heading.x)
}

/// The turn from one direction to another, in radians from -π to π. It is positive to the left.
pub(crate) fn angle_between(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(from.perp_dot(to), from.dot(to))
}

/// `direction`, turned to the left by `radians`.
pub(crate) fn rotated(direction: Vec2, radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin).rotate(direction)
}

/// The share of a velocity along `before` that has to go, for a turn onto `after`. Both are of unit length.
pub(crate) fn across(before: Vec2, after: Vec2) -> f32 {
    if before.dot(after) < 0.0 { 1.0 } else { before.perp_dot(after).abs() }
}
