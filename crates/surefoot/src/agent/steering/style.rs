//! A course as a body takes it that keeps from walls, takes corners on arcs, or cannot step sideways.

use glam::Vec2;

use super::arcs::{self, Curve, Turn};
use super::{Course, Exit, Sweep, follow, margin};
use crate::body::Metrics;
use crate::navmesh::{NavMesh, PolygonId};
use crate::path::Corridor;

/// Below this share of the speed that it wants, one that can step sideways sets off in any direction.
const SETTING_OFF: f32 = 0.3;

/// An agent on the navmesh, at the start of a slice.
pub(in crate::agent) struct Walker<'a> {
    pub mesh: &'a NavMesh,
    pub body: &'a Metrics,
    pub polygon: PolygonId,
    pub position: Vec2,
    /// The way that it goes or else faces, of unit length.
    pub heading: Vec2,
    pub speed: f32,
    /// It leaves the string for no ground that costs more than this.
    pub dearest: f32,
}

impl Walker<'_> {
    /// The polygon in which a straight walk from `point` ends, and the share of it that is free.
    pub(super) fn share_free(&self, polygon: PolygonId, point: Vec2, travel: Vec2) -> (PolygonId, f32) {
        let traced =
            self.mesh.trace(polygon, point, travel, |portal, _| self.mesh.cost(portal.polygon) <= self.dearest);
        (traced.polygon, traced.share)
    }

    pub(super) fn is_free(&self, travel: Vec2) -> bool {
        self.share_free(self.polygon, self.position, travel).1 >= 1.0
    }

    /// Like [`follow`], at no more than `top_speed`.
    pub fn follow(&self, corridor: &Corridor, exit: Option<Exit>, top_speed: f32, seconds: f32) -> Course {
        let widest = arcs::radius_at(self.body.speed.min(top_speed), self.body);
        let turn = Turn::ahead(corridor, self, widest.max(self.body.wall_margin));
        let sweep = turn.as_ref().map(|turn| Sweep { corners: turn.count, speed: self.body.arc_speed(turn.radius) });
        let course = follow(corridor, self.body, self.position, exit, sweep, seconds);
        let (heading, speed) = course.velocity.clamp_length_max(top_speed).normalize_and_length();
        if speed == 0.0 {
            return course;
        }
        let (heading, arc) = match turn {
            Some(turn) if widest > 0.0 => turn.aim(self),
            Some(turn) => (turn.straight(self), Curve::of(0.0)),
            None => (heading, Curve::of(widest)),
        };
        let heading = if self.body.wall_margin > 0.0 {
            margin::keep(heading, corridor, course.straight_to_end, self)
        } else {
            heading
        };
        if widest == 0.0 || (self.body.sidesteps && self.speed < SETTING_OFF * speed) {
            return Course { velocity: heading * speed, ..course };
        }
        Course { velocity: arcs::turn_toward(heading * speed, arc, course.straight_to_end, self, seconds), ..course }
    }
}
