//! A body between surfaces that it cannot stand on, as in a ditch or a crevice. Where two of them meet they form a
//! crease. A gentle crease holds the body as ground does, and it slides down a steep one.

use glam::{Vec3, Vec3Swizzles};

use super::Metrics;
use super::ground::SLOP;
use crate::geometry::flat;

/// A surface that the body has met, as a plane that its feet must stay in front of.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Contact {
    pub normal: Vec3,
    offset: f32,
}

impl Contact {
    pub fn new(feet: Vec3, normal: Vec3, depth: f32) -> Self {
        Self { normal, offset: normal.dot(feet) + depth }
    }

    /// Whether the body is right on top of an edge or a tip, with no side to slide off.
    pub fn is_balanced(&self) -> bool {
        /// The cosine of about a degree.
        const UPRIGHT: f32 = 0.9998;
        self.normal.y > UPRIGHT
    }

    fn depth(&self, feet: Vec3) -> f32 {
        self.offset - self.normal.dot(feet)
    }
}

/// Where a crease puts the body.
pub(super) struct Seat {
    pub feet: Vec3,
    pub velocity: Vec3,
    /// Otherwise it slides on down.
    pub holds: bool,
}

/// The line on which the feet touch two contacts at once.
struct Crease {
    point: Vec3,
    /// Of unit length, and never pointing down.
    along: Vec3,
}

impl Crease {
    /// `None` unless the two face each other, so that a fall leads into the crease. Its point is nearest to `feet`.
    fn between(a: &Contact, b: &Contact, feet: Vec3) -> Option<Self> {
        /// The sine of the angle under which two surfaces are parallel.
        const PARALLEL: f32 = 0.02;
        /// Lets an upright wall, which bears no weight, count in spite of rounding.
        const ROUNDING: f32 = 1e-4;
        let (along, sine) = a.normal.cross(b.normal).normalize_and_length();
        let cosine = a.normal.dot(b.normal);
        let least_load = (a.normal.y - cosine * b.normal.y).min(b.normal.y - cosine * a.normal.y);
        if a.normal.xz().dot(b.normal.xz()) >= 0.0 || sine < PARALLEL || least_load < -ROUNDING {
            return None;
        }
        let (in_a, in_b) = (a.depth(feet), b.depth(feet));
        let shift = (a.normal * (in_a - cosine * in_b) + b.normal * (in_b - cosine * in_a)) / (sine * sine);
        Some(Self { point: feet + shift, along: along * along.y.signum() })
    }

    /// The stretch, in metres from its point, that is clear of all `contacts`.
    fn free_span(&self, contacts: &[Contact]) -> Option<(f32, f32)> {
        let (mut low, mut high) = (f32::MIN, f32::MAX);
        for contact in contacts {
            let (depth, facing) = (contact.depth(self.point) - SLOP / 2.0, contact.normal.dot(self.along));
            match facing {
                _ if facing > 0.0 => low = low.max(depth / facing),
                _ if facing < 0.0 => high = high.min(depth / facing),
                _ if depth > 0.0 => return None,
                _ => {}
            }
        }
        (low <= high).then_some((low, high))
    }
}

impl Metrics {
    /// The place in a crease of `contacts` that is nearest to `target`, where the body was bound at `velocity`.
    pub(super) fn seat(&self, contacts: &[Contact], target: Vec3, velocity: Vec3) -> Option<Seat> {
        let pairs = contacts.iter().enumerate().flat_map(|(i, a)| contacts[..i].iter().map(move |b| (a, b)));
        let seats =
            pairs.filter_map(|(a, b)| self.seat_in(&Crease::between(a, b, target)?, contacts, target, velocity));
        let distance = |seat: &Seat| seat.feet.xz().distance_squared(target.xz());
        seats
            .filter(|seat| seat.feet.distance(target) <= self.radius)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn seat_in(&self, crease: &Crease, contacts: &[Contact], target: Vec3, velocity: Vec3) -> Option<Seat> {
        let (low, high) = crease.free_span(contacts)?;
        let (along, offset) = (crease.along, target - crease.point);
        let (heading, run) = along.xz().normalize_and_length();
        let is_gentle = run >= self.min_normal_y;
        let (wanted, velocity) = if is_gentle {
            (offset.xz().dot(heading) / run, flat::at_height(heading * velocity.xz().dot(heading), 0.0))
        } else {
            // Running at a steep crease neither gains height nor slows the fall.
            (offset.y / along.y, along * velocity.dot(along).min(velocity.y * along.y))
        };
        let reached = wanted.clamp(low, high);
        Some(Seat {
            feet: crease.point + along * reached,
            velocity: if reached == wanted { velocity } else { Vec3::ZERO },
            holds: is_gentle || wanted < low,
        })
    }
}
