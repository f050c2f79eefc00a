//! The line down the middle of a corridor or a door that has room for two abreast. It is found from the walls beside
//! an agent's way, so those who come from either end find the same line.

use glam::{Vec2, Vec3Swizzles};

use super::{CrowdView, Presence};
use crate::agent::Agent;
use crate::geometry::{Bounds, flat};
use crate::navmesh::{NavMesh, Portal, Spot};
use crate::store::stored;

/// The cosines of the widest angles between a way and the walls that it runs along, and between two parts of a passage.
const ALONG: f32 = 0.85;
const STRAIGHT: f32 = 0.95;
/// A door needs a divider if this many beyond it make for it, within the angle of this cosine.
const LEAST_ONCOMERS: u32 = 3;
const TOWARD_DOOR: f32 = 0.5;

// All in body radii.
/// Between the places at which the walls are tested.
const SPACING: f32 = 2.5;
/// How far ahead it finds a passage, and a door.
const PASSAGE_HORIZON: f32 = 24.0;
const DOOR_HORIZON: f32 = 20.0;
/// The most room for the body's centre in a passage, and in a door. In a wider one avoidance does as well.
const WIDEST_PASSAGE: f32 = 18.0;
const WIDEST_DOOR: f32 = 14.0;
/// Half the side of the square beyond a door in which oncomers count.
const DOOR_REACH: f32 = 10.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Divider {
    start: Vec2,
    /// Of unit length, the way that the agent goes.
    pub axis: Vec2,
    pub length: f32,
    /// From the line to the furthest that a body's centre gets to either side.
    pub half_width: f32,
}

stored!(Divider { start, axis, length, half_width });

impl Divider {
    /// The metres that `point` is past the start, and to the right of the line.
    pub fn place(&self, point: Vec2) -> (f32, f32) {
        ((point - self.start).dot(self.axis), (point - self.start).dot(self.axis.perp()))
    }

    /// The inverse of `place`.
    pub fn point(&self, along: f32, aside: f32) -> Vec2 {
        self.start + self.axis * along + self.axis.perp() * aside
    }

    /// Of the first passage on the agent's way, if that is near. It covers only the next few metres.
    pub fn of_passage(agent: &Agent, mesh: &NavMesh) -> Option<Self> {
        let (spacing, horizon) = (SPACING * mesh.metrics.radius, PASSAGE_HORIZON * mesh.metrics.radius);
        let (plan, start) = agent.way(mesh).plan?;
        let mut found: Option<Self> = None;
        // From where it stands, or one that is inside would take its next stride for the entrance.
        let mut strides = plan.leg.corridor.strides(mesh, start, spacing).peekable();
        let here = strides.peek().map(|&(_, heading, _)| (start, heading, 0.0));
        for (spot, heading, along) in here.into_iter().chain(strides) {
            match (Self::at(mesh, spot, heading), &mut found) {
                (Some(next), Some(first)) if next.axis.dot(first.axis) > STRAIGHT => {
                    first.length = first.place(next.start).0;
                    if first.length > 2.0 * spacing {
                        break;
                    }
                }
                (_, Some(first)) if first.length > 0.0 => break,
                _ if along > horizon => return None,
                (next, _) => found = next,
            }
        }
        found.filter(|divider| divider.length > 0.0)
    }

    /// Of the narrowest gap on the agent's way, if that is near and has a throng on its far side.
    pub fn of_door(agent: &Agent, own: &Presence, mesh: &NavMesh, crowd: &CrowdView) -> Option<Self> {
        let (radius, feet) = (own.radius, own.feet.xz());
        let (plan, _) = agent.way(mesh).plan?;
        let is_near = |portal: &&Portal| {
            flat::nearest_on_segment(feet, portal.left, portal.right).distance(feet) < DOOR_HORIZON * radius
        };
        let width = |portal: &Portal| portal.left.distance(portal.right);
        let gaps = plan.leg.corridor.portals().take_while(is_near);
        let gap = gaps
            .filter(|portal| width(portal) < WIDEST_DOOR * radius && is_between_walls(portal, mesh))
            .min_by(|a, b| width(a).total_cmp(&width(b)))
            .filter(|gap| width(gap) > 2.0 * radius)?;
        let (middle, axis) = (gap.left.midpoint(gap.right), (gap.right - gap.left).perp().try_normalize()?);
        let (reach, mut oncomers) = (DOOR_REACH * radius, 0);
        let beyond = flat::at_height(middle + axis * reach, own.feet.y);
        crowd.bodies_in(&Bounds { min: beyond - reach, max: beyond + reach }, |_, other| {
            oncomers += u32::from(other.heading.dot((middle - other.feet.xz()).normalize_or_zero()) > TOWARD_DOOR);
        });
        let divider = Self { start: middle - axis * radius, axis, length: 2.0 * radius, half_width: width(gap) / 2.0 };
        (oncomers >= LEAST_ONCOMERS).then_some(divider)
    }

    /// If `spot` lies between two walls that run the way of `heading`.
    fn at(mesh: &NavMesh, spot: Spot, heading: Vec2) -> Option<Self> {
        let (across, point) = (heading.perp() * WIDEST_PASSAGE * mesh.metrics.radius, spot.position.xz());
        let wall = |travel: Vec2| {
            let traced = mesh.trace(spot.polygon, point, travel, |_, _| true);
            let wall = traced.wall.filter(|wall| wall.dot(heading).abs() > ALONG)?;
            Some((traced.share, wall * wall.dot(heading).signum()))
        };
        let (left, left_wall) = wall(-across)?;
        let (right, right_wall) = wall(across * (1.0 - left))?;
        let (right, axis) = (right * (1.0 - left), (left_wall + right_wall).normalize());
        let (start, half_width) =
            (point + across * (right - left) / 2.0, (left + right) / 2.0 * across.dot(axis.perp()));
        (half_width > mesh.metrics.radius).then_some(Self { start, axis, length: 0.0, half_width })
    }
}

/// Whether the ground ends near both ends of `portal`, rather than go on in other polygons.
fn is_between_walls(portal: &Portal, mesh: &NavMesh) -> bool {
    /// In metres: the test runs this far inside the polygon, since one along its edge could go either way.
    const INSIDE: f32 = 0.01;
    /// From the middle, as a share of the width.
    const NEAR: f32 = 0.75;
    let across = portal.right - portal.left;
    let middle = portal.left.midpoint(portal.right) + across.perp().normalize_or_zero() * INSIDE;
    [across, -across].into_iter().all(|travel| mesh.trace(portal.polygon, middle, travel, |_, _| true).share < NEAR)
}
