//! What water does to a body that swims.
//!
//! To such a body each box of water has a swim plane, a draught under its surface. That is ground like any other, but
//! only from above: a body that is under it floats up.

use glam::{Vec3, Vec3Swizzles};

use super::nearby::with_facets;
use super::{Metrics, Mover};
use crate::geometry::{Bounds, Triangle, flat};
use crate::level::Level;

/// In metres. Feet that are this near to the swim plane are on it.
const FLUSH: f32 = 0.006;
/// In metres. A body that is further under the swim plane than this leaves the bed.
const SUBMERGED: f32 = 0.05;
/// In seconds: water takes the speed that a body has beyond its own within this time.
const DRAG_TIME: f32 = 0.25;
/// In body heights a second.
const SURFACING_SPEED: f32 = 2.0;

impl Metrics {
    /// Whether any water of `level` can hold it up.
    #[inline]
    pub fn swims_in(&self, level: &Level) -> bool {
        self.swim_speed > 0.0 && level.has_water()
    }

    /// The triangles of its swim planes that may touch `bounds`.
    pub fn swim_planes<'a>(&self, level: &'a Level, bounds: &'a Bounds) -> impl Iterator<Item = Triangle> + use<'a> {
        let draught = self.draught;
        let waters = self.swims_in(level).then(|| level.waters_in(bounds)).into_iter().flatten();
        waters.filter_map(move |water| water.plane(draught)).flatten().filter(|plane| plane.bounds().overlaps(bounds))
    }

    /// The first floor or swim plane under `point`.
    pub fn floor_under(&self, level: &Level, point: Vec3) -> Option<f32> {
        let column = Bounds { min: point.with_y(f32::MIN), max: point };
        let planes = self.swim_planes(level, &column).filter_map(|plane| plane.height_at(point.xz()));
        planes.chain(level.solid_index().floor_under(point)).reduce(f32::max)
    }

    /// Whether a body that stands or floats at `feet` swims.
    pub fn is_afloat(&self, level: &Level, feet: Vec3) -> bool {
        self.swims_in(level) && level.water_depth(feet) >= self.draught - FLUSH
    }
}

impl Mover {
    /// Notes whether it swims, after it has moved. Water lifts it off a bed that is too deep to stand on.
    #[inline]
    pub(crate) fn feel_water(&mut self, level: &Level) {
        let is_afloat = self.carried.is_none() && self.metrics.is_afloat(level, self.position);
        if !std::mem::replace(&mut self.is_swimming, is_afloat) && is_afloat {
            self.duck(level, false);
        }
        if self.is_swimming && self.depth_under_swim_plane(level) > SUBMERGED {
            (self.footing, self.is_wedged) = (None, false);
        }
    }

    fn depth_under_swim_plane(&self, level: &Level) -> f32 {
        level.water_depth(self.position) - self.metrics.draught
    }

    /// How fast its velocity may change in water, in m/s².
    pub(super) fn acceleration_in_water(&self) -> f32 {
        let speed = self.velocity.xz().length();
        self.metrics.acceleration.max(if speed > self.metrics.swim_speed { speed / DRAG_TIME } else { 0.0 })
    }

    /// Floats up for at most `seconds`, and stays under whatever is in the way. Returns false if it is not under water.
    pub(super) fn surface(&mut self, level: &Level, seconds: f32) -> bool {
        if !self.is_swimming || self.footing.is_some() || self.depth_under_swim_plane(level) <= FLUSH {
            return false;
        }
        let (body, rising) = (Metrics { swim_speed: 0.0, ..self.metrics }, SURFACING_SPEED * self.metrics.height);
        let drift = self.velocity.xz().clamp_length_max(self.metrics.swim_speed);
        let stride = 0.4 * body.radius;
        let parts = (flat::at_height(drift, rising).length() * seconds / stride).ceil();
        for _ in 0..parts as u32 {
            let rise = self.depth_under_swim_plane(level).clamp(0.0, rising * seconds / parts);
            let travel = flat::at_height(drift * seconds / parts, rise);
            let flown = with_facets(level, &body, self.position, body.reach(stride), |facets| {
                body.fly(facets, Vec3::ZERO, travel, flat::at_height(drift, rising), level.gravity())
            });
            (self.position, self.velocity) = (self.position + flown.feet, flown.velocity);
        }
        if self.depth_under_swim_plane(level) <= FLUSH {
            self.release(level);
        }
        true
    }
}
