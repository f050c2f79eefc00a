//! How a body stands at a spot: what holds it up, and how high its feet are.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Metrics;
use super::nearby::{Facet, with_facets, with_floors};
use crate::geometry::{Bounds, Outline, Triangle, flat};
use crate::level::Level;
use crate::store::stored;

/// The highest ground within a body's foot radius. Steps and walls are measured from it.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub(crate) struct Footing {
    pub height: f32,
    pub gradient: Vec2,
}

stored!(fixed Footing { height, gradient });

impl Footing {
    pub fn normal(&self) -> Vec3 {
        flat::at_height(-self.gradient, 1.0).normalize()
    }
}

impl Metrics {
    /// The footing at `point` for a body that walked there by `stride` from the footing `from`.
    pub(super) fn next_footing(&self, facets: &[Facet], point: Vec2, from: Footing, stride: Vec2) -> Option<Footing> {
        let onward = from.height + from.gradient.dot(stride);
        let reach = self.foot_radius + stride.length();
        let allowance = self.step + from.gradient.length() * reach;
        let (low, high) = (from.height.min(onward) - allowance, from.height.max(onward) + allowance);
        self.highest_footing(facets, point, |footing| {
            let slope = footing.gradient.length() * reach;
            (low - slope..=high + slope).contains(&footing.height)
        })
    }

    pub(super) fn highest_footing(
        &self,
        facets: &[Facet],
        point: Vec2,
        accepts: impl Fn(Footing) -> bool,
    ) -> Option<Footing> {
        let mut highest: Option<Footing> = None;
        for facet in facets {
            let floor = highest.map_or(f32::MIN, |footing| footing.height);
            if facet.normal.y < self.min_normal_y
                || facet.bounds.max.y <= floor
                || !facet.may_be_within(self.foot_radius, point)
            {
                continue;
            }
            // Its plane counts where that is lower, so that the next triangle of a slope is no step.
            let mut height = facet.plane_height(point);
            if height <= floor {
                continue;
            }
            let (nearest, is_over) = Outline::from(&facet.triangle).nearest_from_above(point);
            if !is_over {
                if nearest.xz().distance_squared(point) > self.foot_radius * self.foot_radius {
                    continue;
                }
                height = height.min(nearest.y);
            }
            let footing = Footing { height, gradient: facet.gradient() };
            if height > floor && accepts(footing) {
                highest = Some(footing);
            }
        }
        highest
    }

    /// The feet rest on what is under the centre, or as far above it as the capsule needs to clear the next steps.
    /// `before` is their height so far.
    pub(super) fn feet_height(&self, facets: &[Facet], point: Vec2, footing: Footing, before: f32) -> f32 {
        let ground = self.surface_under(facets, point, footing);
        let ground = self.among_treads(facets, point, footing, ground, before);
        let lift = |from: f32| {
            let ceiling = (from.max(footing.height) + self.hip + footing.gradient.length() * self.radius)
                .min(from + self.height - 0.01);
            self.lifted(facets, point, ground, from, ceiling)
        };
        // A body that has been lifted may touch something higher.
        let feet = lift(ground);
        if feet > ground { lift(feet) } else { feet }
    }

    /// The least height from `feet` at which the round of the capsule rests on what is under `ceiling`, and on slopes.
    fn lifted(&self, facets: &[Facet], point: Vec2, ground: f32, mut feet: f32, ceiling: f32) -> f32 {
        /// The least y of the normal of a slope that the body cannot stand on. What is steeper is a wall.
        const SLOPE: f32 = 0.3;
        // Slightly thin, so that a wall which the body touches does not lift it.
        let ball = self.radius * 0.985;
        for facet in facets {
            let hip = flat::at_height(point, feet + self.hip);
            let distance = facet.plane_distance(hip);
            let is_clear = distance >= ball || (facet.normal.y < 0.01 && distance <= -ball);
            if is_clear || facet.bounds.max.y <= hip.y - ball || !facet.may_be_within(ball, point) {
                continue;
            }
            let mut part = Outline::from(&facet.triangle);
            // The body rolls onto a slope that it stands at the foot of, however high that touches it.
            let is_ramp = facet.normal.y >= self.min_normal_y.min(SLOPE)
                && facet.plane_height(point) <= ground + self.step
                && facet.triangle.nearest_point(hip).distance(hip) < self.radius;
            // The round of the head passes under an overhang that is nearer than a radius, seen from above.
            let head = hip.with_y(feet + self.head);
            let touches = |mut part: Outline| {
                ceiling <= head.y
                    || facet.triangle.nearest_point(head).distance(head) < self.radius
                    || (part.keep(|corner| head.y - corner.y)
                        && part.ball_height(point, ball, facet.normal).is_some_and(|center| center > hip.y))
            };
            if is_ramp || (part.keep(|corner| ceiling - corner.y) && touches(part)) {
                feet = part.ball_height(point, ball, facet.normal).map_or(feet, |center| feet.max(center - self.hip));
            }
        }
        feet
    }

    /// The height of the feet among the treads near the centre, given the surface `under` it.
    ///
    /// They stay on a tread until they are clearly past it, or else rounding would make them flicker along its edge.
    /// Where the surface is more than a step down they take the lowest tread that is not, and so never change by two
    /// steps.
    fn among_treads(&self, facets: &[Facet], point: Vec2, footing: Footing, under: Option<f32>, before: f32) -> f32 {
        /// In metres: how far past a tread the feet may be and stay on it, and how far short of one and get on it.
        const GRIP: f32 = 0.01;
        const ROUNDING: f32 = 1e-4;
        if let Some(under) = under.filter(|&under| under >= footing.height) {
            return under;
        }
        let (mut lowest, mut kept) = (footing.height, f32::MIN);
        let may_hold =
            |facet: &&Facet| facet.normal.y >= self.min_normal_y && facet.may_be_within(self.foot_radius, point);
        for facet in facets.iter().filter(may_hold) {
            let (nearest, is_over) = Outline::from(&facet.triangle).nearest_from_above(point);
            let plane = facet.plane_height(point);
            let (distance, height) =
                if is_over { (0.0, plane) } else { (nearest.xz().distance(point), nearest.y.min(plane)) };
            if distance <= self.foot_radius && (0.0..=self.step).contains(&(footing.height - height)) {
                lowest = lowest.min(height);
                if distance <= ROUNDING || (distance <= GRIP && height <= before + ROUNDING) {
                    kept = kept.max(height);
                }
            }
        }
        under.unwrap_or(lowest).max(kept)
    }

    /// The highest surface of any slope under the centre, unless it is more than a step down.
    fn surface_under(&self, facets: &[Facet], point: Vec2, footing: Footing) -> Option<f32> {
        let mut highest = None::<f32>;
        for facet in facets.iter().filter(|facet| facet.may_be_within(0.0, point)) {
            let Some(height) = facet.triangle.height_at(point) else { continue };
            let grade = (facet.normal.xz().length() / facet.normal.y).min(self.max_grade);
            let depth = footing.height - height;
            if (-self.step - 0.01..=self.step + grade * self.foot_radius).contains(&depth) {
                highest = Some(highest.map_or(height, |other| other.max(height)));
            }
        }
        highest
    }

    /// What a body within a step of the ground can touch, relative to its feet.
    pub(super) fn reach(&self, stride: f32) -> Bounds {
        let aside = self.radius + stride;
        let rise = self.step + 2.0 * self.max_grade.min(2.0) * (self.foot_radius + stride);
        Bounds { min: Vec3::new(-aside, -rise - self.radius, -aside), max: Vec3::new(aside, self.height + rise, aside) }
    }

    /// Like `stand`, where nothing but `floors` can hold the body up. `None` beside a step, which may lift it.
    pub fn stand_on(&self, floors: impl FnOnce(&mut dyn FnMut(&Triangle)), place: Vec3) -> Option<(f32, Footing)> {
        /// In metres.
        const FLUSH: f32 = 0.002;
        with_floors(floors, place, |facets| {
            let footing = self.highest_footing(facets, Vec2::ZERO, |_| true)?;
            let feet = self.surface_under(facets, Vec2::ZERO, footing).filter(|feet| footing.height - feet < FLUSH)?;
            Some((place.y + feet, Footing { height: place.y + footing.height, ..footing }))
        })
    }

    /// Stands the body at `place`, which is within a step of the ground: the height of its feet, and its footing.
    /// `before` is the height of its feet so far.
    pub fn stand(&self, level: &Level, place: Vec3, before: f32) -> Option<(f32, Footing)> {
        let mut reach = self.reach(0.0);
        reach.max.y += self.hip - self.height;
        with_facets(level, self, place, reach, |facets| {
            let slack = self.max_grade * self.foot_radius;
            let is_near = |found: Footing| found.height.abs() <= self.step + slack;
            // The slack is for slopes. It must not lift the body onto a high step that it only stands beside.
            let is_within_step = |found: Footing| {
                let under = || Self { foot_radius: 0.0, ..*self }.highest_footing(facets, Vec2::ZERO, is_near);
                let is_step_from = |under: Footing| {
                    found.height - under.height
                        <= self.step + (found.gradient.length() + under.gradient.length()) * self.foot_radius
                };
                found.height <= self.step || under().is_none_or(is_step_from)
            };
            let footing = self.highest_footing(facets, Vec2::ZERO, |found| is_near(found) && is_within_step(found))?;
            let feet = self.feet_height(facets, Vec2::ZERO, footing, before - place.y);
            Some((place.y + feet, Footing { height: place.y + footing.height, ..footing }))
        })
    }
}
