//! One short stride on the ground: over steps, along walls, and off ledges.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Metrics;
use super::nearby::Facet;
use super::stance::Footing;
use crate::geometry::{Outline, flat};

/// Overlap in metres that is left alone, so that a body at rest against a wall stays at rest.
pub(super) const SLOP: f32 = 0.001;
/// A stride that is not clear after this many pushes is not taken.
pub(super) const MAX_PUSHES: usize = 6;

/// Pushes make a stride at most this much longer, in metres.
const MAX_JOLT: f32 = 0.005;

/// Where a stride ended.
pub(super) struct Stride {
    pub feet: Vec3,
    /// `None` past a ledge.
    pub footing: Option<Footing>,
    pub velocity: Vec2,
    /// There was no room to walk upright, but the round of the body may yet get on, as along a gully.
    pub is_squeezed: bool,
}

#[derive(Clone, Copy)]
struct Push {
    direction: Vec2,
    depth: f32,
    is_from_slope: bool,
}

impl Metrics {
    /// Short enough that the centre cannot cross the lowest thing that stops the body.
    pub(super) fn max_stride(&self) -> f32 {
        (0.8 * self.step / self.max_grade).clamp(0.04 * self.radius, 0.4 * self.radius)
    }

    /// Walks by `stride`, sliding along what is in the way and taking that part out of `velocity`.
    pub(super) fn stride(&self, facets: &[Facet], feet: Vec3, from: Footing, stride: Vec2, velocity: Vec2) -> Stride {
        let start = feet.xz();
        let (mut point, mut slid) = (start + stride, velocity);
        let mut previous: Option<Vec2> = None;
        let mut has_met_slope = false;
        // A body that has come down in a tight place is not thrown out of it.
        let longest = stride.length() + MAX_JOLT;
        for _ in 0..MAX_PUSHES {
            let footing = self.next_footing(facets, point, from, point - start);
            let level = footing.unwrap_or(from);
            let push = self.deepest_wall(facets, point, level).or_else(|| match footing {
                Some(_) => None,
                None => self.steep_rise(facets, point, feet.y),
            });
            let height = || footing.map_or(feet.y, |footing| self.feet_height(facets, point, footing, feet.y));
            let push = match push {
                Some(push) => push,
                None => {
                    let feet = flat::at_height(point, height());
                    let unsupported = || footing.is_none().then(|| self.deepest_low_contact(facets, feet)).flatten();
                    match self.deepest_overhang(facets, feet, level).or_else(unsupported) {
                        Some(push) => push,
                        None if point.distance(start) > longest => break,
                        None => return Stride { feet, footing, velocity: slid, is_squeezed: false },
                    }
                }
            };
            has_met_slope |= push.is_from_slope;
            let mut shift = push.direction * push.depth;
            slid -= push.direction * slid.dot(push.direction).min(0.0);
            if let Some(other) = previous.filter(|other| other.dot(push.direction) < 0.0) {
                // In a sharp corner, go back along the other wall rather than into it.
                let along = push.direction - other * other.dot(push.direction);
                shift = (along * (push.depth / along.length_squared().max(1e-6))).clamp_length_max(self.max_stride());
                slid = Vec2::ZERO;
            }
            previous = Some(push.direction);
            point += shift;
        }
        // A body that something has closed in on must be able to work its way out.
        let depth = |point: Vec2| self.deepest_wall(facets, point, from).map_or(0.0, |push| push.depth);
        let before = depth(start);
        let is_squeezed = has_met_slope || before > 0.0 || self.deepest_overhang(facets, feet, from).is_some();
        let point = start.move_towards(point, longest);
        let overlap =
            |point: Vec2| self.deepest_contact(facets, flat::at_height(point, feet.y)).map_or(0.0, |(_, depth)| depth);
        // The far side of a low wall is no way out, though it may be less deep.
        let (shin, travel) =
            (flat::at_height(start, from.height + self.step + SLOP), flat::at_height(point - start, 0.0));
        let passes_wall = || facets.iter().any(|facet| facet.triangle.ray_share(shin, travel).is_some());
        let gets_out = depth(point) < before && overlap(point) <= overlap(start).max(10.0 * SLOP) && !passes_wall();
        let point = if gets_out { point } else { start };
        Stride { feet: flat::at_height(point, feet.y), footing: Some(from), velocity: Vec2::ZERO, is_squeezed }
    }

    /// The deepest overlap with what is too high to step on and lower than the head.
    fn deepest_wall(&self, facets: &[Facet], point: Vec2, footing: Footing) -> Option<Push> {
        /// The mover lets a body nearer than the bake does, so that all baked ground can be walked.
        const LENIENCE: f32 = 1.05;
        let step = self.step + SLOP;
        let rise = |corner: Vec3| corner.y - footing.height - footing.gradient.dot(corner.xz() - point).max(0.0);
        let top = self.wall_top(footing);
        let mut deepest: Option<Push> = None;
        for facet in facets {
            if facet.bounds.max.y <= footing.height + step
                || facet.bounds.min.y >= top
                || !facet.may_be_within(self.radius, point)
            {
                continue;
            }
            let is_ramp = facet.normal.y >= self.min_normal_y;
            let ramp = is_ramp.then(|| facet.gradient().length() + footing.gradient.length());
            let knee = self.knee(self.radius * LENIENCE, self.max_grade + ramp.unwrap_or(0.0), ramp).max(step);
            let mut part = Outline::from(&facet.triangle);
            if !part.keep(|corner| top - corner.y) {
                continue;
            }
            for tier in [step, (step + knee) / 2.0, knee] {
                let above_level = part.keep(|corner| corner.y - footing.height - tier);
                if !(above_level
                    && part.keep(|corner| corner.y - footing.height - footing.gradient.dot(corner.xz() - point) - tier))
                {
                    break;
                }
                let (nearest, is_over) = part.nearest_from_above(point);
                let offset = if is_over { nearest.xz() - point } else { point - nearest.xz() };
                let distance = if is_over { -offset.length() } else { offset.length() };
                let clearance = self.radius * (rise(nearest).max(tier) / knee).min(1.0);
                let depth = clearance - distance;
                if depth > deepest.map_or(SLOP, |push| push.depth) {
                    let direction = offset.try_normalize().unwrap_or_else(|| facet.normal.xz().normalize_or(Vec2::X));
                    deepest = Some(Push { direction, depth, is_from_slope: facet.is_slope() });
                }
                if distance >= self.radius || clearance >= self.radius {
                    break;
                }
            }
        }
        deepest
    }

    /// Past a ledge nothing lifts the body over what is within a step of its last footing, so that pushes it aside.
    fn deepest_low_contact(&self, facets: &[Facet], feet: Vec3) -> Option<Push> {
        let (normal, depth) = self.deepest_contact(facets, feet)?;
        (depth > self.radius / 40.0).then(|| Push {
            direction: normal.xz().normalize_or_zero(),
            depth,
            is_from_slope: false,
        })
    }

    /// Above this height the round of the head takes over from the upright side.
    fn wall_top(&self, footing: Footing) -> f32 {
        footing.height + (self.head - self.step).max(self.hip).max(self.step + 0.01)
    }

    /// The deepest overlap of the upper body, as a push along the ground.
    fn deepest_overhang(&self, facets: &[Facet], feet: Vec3, footing: Footing) -> Option<Push> {
        let head = feet + Vec3::Y * self.head;
        let chest = head.with_y(self.wall_top(footing).min(head.y));
        let mut deepest: Option<Push> = None;
        for facet in facets {
            let is_level_with = facet.bounds.max.y > chest.y && facet.bounds.min.y < head.y + self.radius - 2.0 * SLOP;
            if !(is_level_with && facet.may_be_within(self.radius, feet.xz())) || self.clears_plane(facet, chest, head)
            {
                continue;
            }
            let (on_axis, touch) = facet.triangle.nearest_to_segment(chest, head);
            let offset = on_axis - touch;
            if touch.y >= chest.y && offset.length() < self.radius - 2.0 * SLOP {
                let depth = (self.radius * self.radius - offset.y * offset.y).sqrt() - offset.xz().length();
                if depth > deepest.map_or(0.0, |push| push.depth) {
                    deepest = Some(Push { direction: offset.xz().normalize_or_zero(), depth, is_from_slope: false });
                }
            }
        }
        deepest
    }

    /// Whether the capsule between two centres lies wholly on one side of the facet's plane.
    pub(super) fn clears_plane(&self, facet: &Facet, low: Vec3, high: Vec3) -> bool {
        facet.plane_distance(low) >= self.radius - SLOP || facet.plane_distance(high) <= SLOP - self.radius
    }

    /// A push off a slope that is too steep to stand on and rises over the feet.
    fn steep_rise(&self, facets: &[Facet], point: Vec2, feet: f32) -> Option<Push> {
        let (facet, sunk) = self.steep_over_feet(facets, flat::at_height(point, feet))?;
        let (downhill, grade) = (-facet.gradient()).normalize_and_length();
        Some(Push { direction: downhill, depth: sunk / grade, is_from_slope: true })
    }

    /// Whether the round of the body has rolled onto a step that is too high for the feet to follow.
    pub(super) fn is_sunk(&self, facets: &[Facet], feet: Vec3) -> bool {
        let heights = facets.iter().filter_map(|facet| facet.triangle.height_at(feet.xz()));
        heights.map(|height| height - feet.y).any(|sunk| (self.step / 2.0..self.hip).contains(&sunk))
    }

    /// A steep facet that passes between the feet and the hips, and how far above the feet it does.
    pub(super) fn steep_over_feet<'a>(&self, facets: &'a [Facet], feet: Vec3) -> Option<(&'a Facet, f32)> {
        let steep =
            facets.iter().filter(|facet| facet.normal.y < self.min_normal_y && facet.may_be_within(0.0, feet.xz()));
        steep
            .filter_map(|facet| Some((facet, facet.triangle.height_at(feet.xz())? - feet.y)))
            .find(|(_, sunk)| (SLOP..self.hip).contains(sunk))
    }
}
