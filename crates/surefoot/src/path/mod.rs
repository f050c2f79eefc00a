//! Paths, reachability and random points.

mod corridor;
mod sample;
mod search;
mod strings;
mod waypoints;

use glam::Vec3;

pub(crate) use corridor::{Corner, Corridor};
pub use waypoints::{Action, Path, PathOptions, PathStatus, Waypoint};

use crate::error::{Result, check_point};
use crate::navmesh::{NavMesh, Spot};

/// The way to a goal, or to the nearest place that can be reached.
#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub corridor: Corridor,
    pub is_complete: bool,
}

impl NavMesh {
    /// The cheapest way from `from` to `to`, however long. Both are put on the ground as by
    /// [`ground_at`](Self::ground_at).
    pub fn path(&self, from: Vec3, to: Vec3) -> Result<Path> {
        self.path_with(from, to, &PathOptions::default())
    }

    /// Like [`path`](Self::path), with options.
    pub fn path_with(&self, from: Vec3, to: Vec3, options: &PathOptions) -> Result<Path> {
        check_point("from", from)?;
        check_point("to", to)?;
        options.check()?;
        Ok(self.locate(from).map_or(Path::NONE, |start| Path::along(self, start, &self.plan(start, to), options)))
    }

    /// Whether the path from `from` to `to` would be complete. It takes no search.
    pub fn is_reachable(&self, from: Vec3, to: Vec3) -> Result<bool> {
        check_point("from", from)?;
        check_point("to", to)?;
        let ends = self.locate(from).zip(self.locate(to));
        Ok(ends.is_some_and(|(start, goal)| self.reachable_from(start.polygon)(goal.polygon)))
    }

    pub(crate) fn plan(&self, start: Spot, to: Vec3) -> Plan {
        let is_reachable = self.reachable_from(start.polygon);
        let goal = self.locate(to).filter(|goal| is_reachable(goal.polygon));
        let end = goal.or_else(|| self.nearest(to, f32::INFINITY, &is_reachable)).unwrap_or(start);
        match search::find(self, start, end) {
            Some(corridor) => Plan { corridor, is_complete: goal.is_some() },
            None => Plan { corridor: Corridor::new(Vec::new(), start), is_complete: false },
        }
    }
}
