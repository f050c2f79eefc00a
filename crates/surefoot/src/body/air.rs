//! One short move through the air: glancing off walls and ceilings, and landing.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Metrics;
use super::crease::Contact;
use super::ground::{MAX_PUSHES, SLOP};
use super::nearby::Facet;
use super::stance::Footing;
use crate::geometry::{Bounds, flat};
use crate::level::Level;

/// Where a move through the air ended.
pub(super) struct Flown {
    pub feet: Vec3,
    pub velocity: Vec3,
    pub landing: Option<Footing>,
    /// Held by surfaces that are too steep to stand on, as in a crevice.
    pub is_wedged: bool,
    pub touched: bool,
}

/// In radii: how near a miss is. It is more than half of the longest stride through the air.
const CLOSE: f32 = 0.3;

impl Metrics {
    /// Whether nothing is near enough to matter while the feet go from `start` to `end`.
    pub(super) fn is_open_air(&self, level: &Level, start: Vec3, end: Vec3) -> bool {
        let radius = self.radius;
        let below = if self.floats_clear() { CLOSE * radius / 4.0 } else { radius };
        let around = Bounds {
            min: start.min(end) - Vec3::new(radius, below, radius),
            max: start.max(end) + Vec3::new(radius, self.height, radius),
        };
        !level.parts.has_solid_in(&around)
            && self.swim_planes(level, &around).next().is_none()
            && !level.solid_index().any_surface_in(&around, |surface| {
                // The box of a slope or of a turned wall holds mostly air.
                let normal = surface.triangle.scaled_normal();
                let extent = normal.xz().length() * radius
                    + (normal.y.abs() * (self.height + below) + normal.dot(end - start).abs()) / 2.0;
                normal.dot(around.center() - surface.triangle.0[0]).abs() <= extent
            })
    }

    pub(super) fn fly(&self, facets: &[Facet], start: Vec3, travel: Vec3, mut velocity: Vec3, gravity: f32) -> Flown {
        let mut feet = start + travel;
        let (mut touched, mut is_wedged) = (false, false);
        let (mut contacts, approach) = ([Contact::default(); MAX_PUSHES], velocity);
        for push in 0..MAX_PUSHES {
            if let Some((height, footing)) = self.ground_above_feet(facets, feet, start.y, velocity.y) {
                // Ground that rises under a jump takes its climb out of the jump.
                let left = velocity.y.max(0.0) * velocity.y - 2.0 * gravity * (height - feet.y);
                (feet.y, touched) = (height, true);
                velocity.y = left.max(0.0).sqrt();
                // Stepping up must not lift it into something overhead.
                let is_clear = || self.deepest_contact(facets, feet).is_none_or(|(_, depth)| depth < 10.0 * SLOP);
                if left <= 0.0 && is_clear() {
                    return Flown { feet, velocity, landing: Some(footing), is_wedged: false, touched };
                }
            }
            let Some((normal, depth)) = self.deepest_contact(facets, feet) else {
                velocity.y = if is_wedged { 0.0 } else { self.sliding_fall(approach.y, velocity.y) };
                return Flown { feet, velocity, landing: None, is_wedged, touched };
            };
            (contacts[push], touched) = (Contact::new(feet, normal, depth), true);
            if travel.y <= 0.0
                && let Some(seat) = self.seat(&contacts[..=push], start + travel, approach.with_y(approach.y.min(0.0)))
            {
                (feet, velocity, is_wedged) = (seat.feet, seat.velocity, seat.holds);
                continue;
            }
            is_wedged = travel.y < 0.0 && contacts[push].is_balanced();
            if normal.y.abs() < self.min_normal_y && (normal.y > 0.0 || velocity.y == 0.0) {
                // Too steep to climb: it pushes sideways, and running at it gains no height.
                let sideways = normal.with_y(0.0).normalize();
                feet += sideways * (depth / normal.xz().length());
                velocity -= sideways * velocity.dot(sideways).min(0.0);
            } else {
                feet += normal * depth;
            }
            velocity -= normal * velocity.dot(normal).min(0.0);
        }
        let depth = |feet: Vec3| self.deepest_contact(facets, feet).map_or(0.0, |(_, depth)| depth);
        let straight_on = start.with_y(start.y + travel.y);
        if depth(straight_on) == 0.0 && self.ground_above_feet(facets, straight_on, start.y, travel.y).is_none() {
            // Squeezed between two walls, but free to rise or fall.
            let velocity = Vec3::Y * velocity.y;
            return Flown { feet: straight_on, velocity, landing: None, is_wedged: false, touched };
        }
        let feet = if depth(feet) < depth(start).max(10.0 * SLOP) { feet } else { start };
        Flown { feet, velocity: Vec3::ZERO, landing: None, is_wedged: travel.y < 0.0, touched }
    }

    /// The vertical velocity of a body that a contact would slow from `before` to `after`. It slides on at a fair
    /// pace, or else its own braking would hold it on a slope or an edge, the more so the shorter the tick.
    fn sliding_fall(&self, before: f32, after: f32) -> f32 {
        /// As a share of the top speed, and at least in m/s.
        const PACE: f32 = 0.4;
        const SLOWEST: f32 = 0.4;
        let pace = (PACE * self.speed * self.max_grade.min(1.0)).max(SLOWEST);
        if before < 0.0 { after.min(before.max(-pace)) } else { after }
    }

    /// One stride of a body that may have no footing. `None` unless ground or a crease holds it at the end.
    pub(super) fn scramble(&self, facets: &[Facet], stride: Vec2, velocity: Vec2, gravity: f32) -> Option<Flown> {
        /// In radii: how far the feet feel downward for a hold, besides following a slope.
        const FEEL: f32 = 0.05;
        let dip = (FEEL * self.radius + self.max_grade * stride.length()).min(self.radius / 2.0);
        let flown =
            self.fly(facets, Vec3::ZERO, flat::at_height(stride, -dip), flat::at_height(velocity, 0.0), gravity);
        (flown.is_wedged || flown.landing.is_some()).then_some(Flown { velocity: flown.velocity.with_y(0.0), ..flown })
    }

    /// The height of the highest ground that falling feet come close to. Their strides could just as well hit it.
    pub(super) fn skimmed_ground(&self, facets: &[Facet], feet: Vec3) -> Option<f32> {
        let lowest = feet.y - CLOSE * self.radius / 4.0;
        let wide = Self { foot_radius: self.foot_radius + CLOSE * self.radius, ..*self };
        let is_near = |footing: Footing| (lowest..=self.step).contains(&footing.height);
        wide.highest_footing(facets, feet.xz(), is_near).map(|footing| footing.height)
    }

    /// The stance that the feet have reached or passed.
    fn ground_above_feet(&self, facets: &[Facet], feet: Vec3, came_from: f32, rising: f32) -> Option<(f32, Footing)> {
        let lowest = feet.y - if rising > 0.0 { 0.0 } else { self.radius };
        let reachable = lowest..=feet.y.max(came_from) + self.step;
        let footing = self.highest_footing(facets, feet.xz(), |footing| reachable.contains(&footing.height))?;
        if footing.height < feet.y && self.floats_clear() && self.steep_over_feet(facets, feet).is_none() {
            return None;
        }
        let height = self.feet_height(facets, feet.xz(), footing, feet.y);
        (height >= feet.y).then_some((height, footing))
    }

    /// How far the facets reach into a body that stands at their origin.
    pub(super) fn overlap(&self, facets: &[Facet]) -> f32 {
        self.deepest_contact(facets, Vec3::ZERO).map_or(0.0, |(_, depth)| depth)
    }

    /// The way out of the deepest overlap, and how far it is.
    pub(super) fn deepest_contact(&self, facets: &[Facet], feet: Vec3) -> Option<(Vec3, f32)> {
        let (hip, head) = (feet + Vec3::Y * self.hip, feet + Vec3::Y * self.head);
        let mut deepest = self.steep_over_feet(facets, feet).map(|(facet, sunk)| (facet.normal, sunk * facet.normal.y));
        for facet in facets {
            let is_level_with = facet.bounds.max.y > hip.y - self.radius && facet.bounds.min.y < head.y + self.radius;
            if !(is_level_with && facet.may_be_within(self.radius, feet.xz())) || self.clears_plane(facet, hip, head) {
                continue;
            }
            let (on_axis, touch) = facet.triangle.nearest_to_segment(hip, head);
            let depth = self.radius - on_axis.distance(touch);
            if depth > deepest.map_or(SLOP, |(_, depth)| depth) {
                deepest = Some(((on_axis - touch).normalize_or(facet.normal), depth));
            }
        }
        deepest
    }
}
