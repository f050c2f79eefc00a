//! Paths, reachability and random points.

mod corner_cache;
mod corridor;
mod estimate;
mod far;
mod field;
mod flood;
mod frontier;
mod obstruction;
mod plan;
mod records;
mod repair;
mod sample;
mod search;
mod waypoints;

use glam::Vec3;

pub(crate) use corridor::{Corner, Corridor};
pub(crate) use far::{FarWay, Spread, Stretch};
pub use far::{LongPath, Reachability};
pub(crate) use field::{Field, FieldLimits};
pub(crate) use obstruction::{Hindrances, Obstruction};
pub(crate) use plan::{Leg, Plan};
pub(crate) use search::{Search, TURN};
pub use waypoints::{Path, PathOptions, PathStatus, Waypoint};

use crate::error::{Result, check_point};
use crate::navmesh::NavMesh;

impl NavMesh {
    /// A way from `from` to `to`, however long, that is the cheapest or [nearly so](PathOptions::exact).
    /// Both are put on the ground as by [`ground_at`](Self::ground_at).
    pub fn path(&self, from: Vec3, to: Vec3) -> Result<Path> {
        self.path_with(from, to, &PathOptions::default())
    }

    /// Like [`path`](Self::path), with options.
    pub fn path_with(&self, from: Vec3, to: Vec3, options: &PathOptions) -> Result<Path> {
        check_point("from", from)?;
        check_point("to", to)?;
        options.check()?;
        Ok(self
            .locate(from)
            .map_or(Path::NONE, |start| Path::along(self, &self.plan(start, to, options.exact), options)))
    }

    /// Whether the path from `from` to `to` would be complete. It takes no search.
    pub fn is_reachable(&self, from: Vec3, to: Vec3) -> Result<bool> {
        check_point("from", from)?;
        check_point("to", to)?;
        let ends = self.locate(from).zip(self.locate(to));
        Ok(ends.is_some_and(|(start, goal)| self.reach_from(start.polygon).holds(goal.polygon)))
    }
}
