//! A character that shows its facing and its motion.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Drawing, Ink};
use crate::body::Motion;
use crate::error::Result;
use crate::geometry::flat;
use crate::report::AgentId;
use crate::world::World;

/// Of a capsule, round its axis.
const SIDES: u8 = 12;
/// Of each of its round ends.
const RINGS: u8 = 3;
/// Strides a second.
const CADENCE: f64 = 1.8;
/// How far it leans at top speed, for each metre of height.
const LEAN: f32 = 0.16;

impl Drawing {
    /// A capsule with a visor and feet. It leans into its run, and its feet walk, tuck and climb.
    pub fn add_figure(&mut self, world: &World, agent: AgentId, ink: Ink) -> Result<()> {
        let (pose, body) = (world.pose(agent)?, &world.agent(agent)?.mover().metrics);
        let (facing, lean) =
            (flat::heading(pose.yaw), flat::at_height(pose.velocity.xz() / body.top_speed(), 0.0) * LEAN);
        let place = |point: Vec3| pose.smooth_position + flat::turned(point, facing) + lean * point.y;
        let (radius, sole) = (body.radius, 0.3 * body.radius.min(body.height / 4.0));
        let crown = body.height - radius;
        self.add_limb(
            [radius + sole, crown.max(radius + sole)].map(|y| Vec3::Y * y),
            Vec3::splat(0.95 * radius),
            ink,
            place,
        );
        let visor = Vec3::new(0.0, crown + 0.1 * radius, 0.55 * radius);
        self.add_limb([visor; 2], Vec3::new(0.72, 0.32, 0.58) * radius, Ink::Trim, place);
        let swing = flat::heading(((world.time() * CADENCE).fract() * 360.0) as f32)
            * (pose.velocity.length() / body.speed).min(1.0).sqrt();
        for side in [-1.0, 1.0] {
            let Vec2 { x: forward, y: up } = swing * side;
            let (ahead, lift) = match pose.motion {
                Motion::Jump | Motion::Fall => (0.6 * side, 0.5),
                Motion::Climb | Motion::Mantle => (0.7, 0.7 + forward),
                _ => (1.1 * forward, 0.5 * up.max(0.0)),
            };
            let foot = Vec3::new(0.5 * side, lift, ahead + 0.2) * radius + Vec3::Y * sole;
            self.add_limb([foot; 2], Vec3::new(0.3 * radius, sole, 0.5 * radius), Ink::Trim, place);
        }
        Ok(())
    }

    /// An upright capsule between two centres, with a radius along each axis.
    fn add_limb(&mut self, ends: [Vec3; 2], radii: Vec3, ink: Ink, place: impl Fn(Vec3) -> Vec3) {
        let (around, half) = (SIDES, RINGS);
        let point = |ring: u8, facet: u8| {
            let is_upper = ring > half;
            let latitude = flat::heading(90.0 * f32::from(ring - u8::from(is_upper)) / f32::from(half));
            let outward = flat::heading(360.0 * f32::from(facet) / f32::from(around)) * latitude.x;
            place(ends[usize::from(is_upper)] + flat::at_height(outward, -latitude.y) * radii)
        };
        for (ring, facet) in (0..=2 * half).flat_map(|ring| (0..around).map(move |facet| (ring, facet))) {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, on)| point(ring + up, facet + on));
            let has_area = |[a, b, c]: &[Vec3; 3]| a != b && b != c && c != a;
            self.triangles.extend([[a, b, c], [a, c, d]].into_iter().filter(has_area).map(|corners| (corners, ink)));
        }
    }
}
