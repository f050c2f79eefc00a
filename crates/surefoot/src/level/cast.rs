//! Rays and sweeps against a level.

use glam::Vec3;

use super::{Level, MachineId, SolidId, Surface};
use crate::error::{Result, check_point, check_range};
use crate::geometry::{Bounds, Capsule};

/// Where a ray or a swept capsule first meets the level.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far it travelled, in metres.
    pub distance: f32,
    /// The point of the level that it touched.
    pub point: Vec3,
    /// Of unit length, pointing from that point back toward the ray or capsule.
    pub normal: Vec3,
    /// What it touched. It names nothing if that is a machine, or a part of a chunk.
    pub solid: SolidId,
    /// The platform or the door that it touched, if it is one.
    pub machine: Option<MachineId>,
}

impl Level {
    /// The first surface on the line from `from` to `to`. The walls of a terrain's mask do not stop it.
    pub fn raycast(&self, from: Vec3, to: Vec3) -> Result<Option<Hit>> {
        check_point("from", from)?;
        check_point("to", to)?;
        let travel = to - from;
        Ok(self.first_hit(&Bounds { min: from, max: from }, travel, |surface, _| {
            let share = surface.triangle.ray_share(from, travel).filter(|_| !surface.is_barrier)?;
            let normal = surface.triangle.scaled_normal().normalize();
            Some((share, from + travel * share, if normal.dot(travel) > 0.0 { -normal } else { normal }))
        }))
    }

    /// The first surface that `capsule` touches as it moves by `travel`.
    ///
    /// A surface that it already touches stops it at distance 0, unless it moves along that surface or away.
    pub fn sweep(&self, capsule: Capsule, travel: Vec3) -> Result<Option<Hit>> {
        check_point("the capsule's start", capsule.start)?;
        check_point("the capsule's end", capsule.end)?;
        check_range("the capsule's radius", capsule.radius, 0.0, crate::MAX_COORDINATE)?;
        check_point("the end of the sweep", capsule.start + travel)?;
        Ok(self.first_hit(&capsule.bounds(), travel, |surface, limit| {
            capsule.sweep(travel, limit, &surface.triangle).map(|touch| (touch.share, touch.point, touch.normal))
        }))
    }

    /// Whether `point` is inside a closed solid, or on terrain that is walled off.
    pub fn contains(&self, point: Vec3) -> Result<bool> {
        check_point("point", point).map(|()| self.solid_index().is_inside_solid(point))
    }

    /// `meet` gives the share of `travel`, the point and the normal at which a surface is met.
    fn first_hit(
        &self,
        start: &Bounds,
        travel: Vec3,
        meet: impl Fn(&Surface, f32) -> Option<(f32, Vec3, Vec3)>,
    ) -> Option<Hit> {
        let solid_index = self.solid_index();
        let (mut first, mut limit) = (None, 1.0);
        let swept = start.union(Bounds { min: start.min + travel, max: start.max + travel });
        self.parts.surfaces_in(&swept, |machine, surface| {
            if let Some((share, point, normal)) = meet(surface, limit).filter(|met| met.0 <= limit) {
                let (distance, solid) = (share * travel.length(), SolidId::default());
                (first, limit) = (Some(Hit { distance, point, normal, solid, machine: Some(machine) }), share);
            }
        });
        solid_index.tree.along(start, travel, &mut limit, |i, limit| {
            let (solid, placed) = &solid_index.solids[i];
            placed.tree.along(start, travel, limit, |i, limit| {
                if let Some((share, point, normal)) = meet(&placed.surfaces[i], *limit).filter(|met| met.0 <= *limit) {
                    *limit = share;
                    first =
                        Some(Hit { distance: share * travel.length(), point, normal, solid: *solid, machine: None });
                }
            });
        });
        first
    }
}
