//! The regions of a navmesh, as seen from one start.

use glam::{Vec3, Vec3Swizzles};

use super::NavMesh;
use crate::error::{Result, check_point};

/// Whether a body gets to some ground from a start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    /// There and back.
    Open,
    /// There, but not back.
    Trap,
    /// Not there.
    Unreachable,
}

/// Ground that is all joined on foot.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// A place in its largest polygon.
    pub position: Vec3,
    /// Where the body's centre may be, seen from above, in m².
    pub area: f32,
    /// From the start.
    pub access: Access,
}

impl NavMesh {
    /// Every region, by [`Patch::region`](crate::Patch::region). If `start` is on no ground, all are unreachable.
    pub fn regions(&self, start: Vec3) -> Result<Vec<Region>> {
        check_point("start", start)?;
        let ways =
            self.locate(start).map(|start| (self.reach_from(start.polygon), self.regions_leading_to(start.polygon)));
        let none = Region { position: Vec3::ZERO, area: 0.0, access: Access::Unreachable };
        let mut regions = vec![(none, -1.0); self.regions.open_count];
        for id in self.polygon_ids() {
            let (index, polygon) = (self.region(id) as usize, self.polygon(id));
            let ((region, largest), area) = (&mut regions[index], self.tiles[id.tile as usize].area_of(polygon));
            region.area += area;
            if area > *largest {
                (region.position, *largest) = (self.nearest_in(id, polygon.bounds.center().xz()).position, area);
            }
            if let Some((_, leads_back)) = ways.as_ref().filter(|(reach, _)| reach.holds(id)) {
                region.access = if leads_back[index] { Access::Open } else { Access::Trap };
            }
        }
        Ok(regions.into_iter().map(|(region, _)| region).collect())
    }

    /// The names of the level's areas, sorted.
    pub fn area_names(&self) -> Vec<&str> {
        let names: std::collections::BTreeSet<&str> = self.level.areas().map(|area| &*area.name).collect();
        names.into_iter().collect()
    }
}
