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
    pub(super) fn feet_height(&self, facets: &[Facet], point: Vec2, footing: Footing) -> f32 {
        let ground = self.surface_under(facets, point, footing).unwrap_or(footing.height);
        let ceiling = (ground.max(footing.height) + self.hip).min(ground + self.height - 0.01);
        // Slightly thin, so that a wall which the body touches does not lift it.
        let ball = self.radius * 0.985;
        let mut feet = ground;
        for facet in facets {
            let hip = flat::at_height(point, feet + self.hip);
            let distance = facet.plane_distance(hip);
            let is_clear = distance >= ball || (facet.normal.y < 0.01 && distance <= -ball);
            if is_clear || facet.bounds.max.y <= hip.y - ball || !facet.may_be_within(ball, point) {
                continue;
            }
            let mut part = Outline::from(&facet.triangle);
            if part.keep(|corner| ceiling - corner.y) {
                feet = part.ball_height(point, ball, facet.normal).map_or(feet, |center| feet.max(center - self.hip));
            }
        }
        feet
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
    pub fn stand_on<'a>(&self, floors: impl Iterator<Item = &'a Triangle>, place: Vec3) -> Option<(f32, Footing)> {
        /// In metres.
        const FLUSH: f32 = 0.002;
        with_floors(floors, place, self.foot_radius, |facets| {
            let footing = self.highest_footing(facets, Vec2::ZERO, |_| true)?;
            let feet = self.surface_under(facets, Vec2::ZERO, footing).filter(|feet| footing.height - feet < FLUSH)?;
            Some((place.y + feet, Footing { height: place.y + footing.height, ..footing }))
        })
    }

    /// Stands the body at `place`, which is within a step of the ground: the height of its feet, and its footing.
    pub fn stand(&self, level: &Level, place: Vec3) -> Option<(f32, Footing)> {
        let mut reach = self.reach(0.0);
        reach.max.y += self.hip - self.height;
        with_facets(level, place, reach, |facets| {
            let slack = self.max_grade * self.foot_radius;
            let footing = self.highest_footing(facets, Vec2::ZERO, |found| found.height.abs() <= self.step + slack)?;
            let feet = self.feet_height(facets, Vec2::ZERO, footing);
            Some((place.y + feet, Footing { height: place.y + footing.height, ..footing }))
        })
    }
}
