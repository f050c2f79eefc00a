//! A plan as the points that users see.

use std::sync::Arc;

use glam::Vec3;

use super::{Corridor, Plan};
use crate::error::{Result, check_range};
use crate::navmesh::{Action, NavMesh, Spot};

/// Whether a path gets there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PathStatus {
    /// It ends at the goal.
    Complete,
    /// It ends at the reachable place that is nearest to the goal.
    Partial,
    /// The start is on no walkable ground. There are no waypoints.
    None,
}

impl PathStatus {
    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Partial => "partial",
            Self::None => "none",
        }
    }
}

/// A point of a [`Path`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Waypoint {
    /// On the ground.
    pub position: Vec3,
    /// How it is reached.
    pub action: Action,
    label: Option<Arc<str>>,
}

impl Waypoint {
    /// That of the placed link that leads to it, or the name of the area that it is walked to in, or else empty.
    pub fn label(&self) -> &str {
        self.label.as_deref().unwrap_or("")
    }
}

/// A way through a level.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Whether it gets there.
    pub status: PathStatus,
    /// From waypoint to waypoint, in metres. Costs do not count.
    pub length: f32,
    /// The start, each corner, both ends of each link, and the end.
    pub waypoints: Vec<Waypoint>,
}

/// What [`NavMesh::path_with`] takes.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct PathOptions {
    /// Adds waypoints evenly between the corners, at most this many metres apart seen from above. At least 0.01.
    pub spacing: Option<f32>,
    /// Finds the cheapest way, which can take ten times as long. Otherwise a long path may be a few per cent dearer.
    pub exact: bool,
}

impl PathOptions {
    /// Sets [`spacing`](Self::spacing).
    #[must_use]
    pub fn with_spacing(mut self, spacing: f32) -> Self {
        self.spacing = Some(spacing);
        self
    }

    /// Sets [`exact`](Self::exact).
    #[must_use]
    pub fn with_exact(mut self, exact: bool) -> Self {
        self.exact = exact;
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        self.spacing.map_or(Ok(()), |spacing| check_range("spacing", spacing, 0.01, f32::INFINITY))
    }
}

impl Path {
    pub(super) const NONE: Self = Self { status: PathStatus::None, length: 0.0, waypoints: Vec::new() };

    pub(super) fn along(mesh: &NavMesh, plan: &Plan, options: &PathOptions) -> Self {
        let status = if plan.is_complete { PathStatus::Complete } else { PathStatus::Partial };
        let mut path = Self { status, ..Self::NONE };
        let mut start = plan.start;
        path.walk_to(mesh, start);
        for leg in plan.legs() {
            path.walk_through(mesh, start, &leg.corridor, options);
            if let Some(link) = &leg.link {
                path.push(Waypoint { position: link.end(), action: link.action(), label: link.label.clone() });
                start = link.to;
            }
        }
        path
    }

    fn walk_through(&mut self, mesh: &NavMesh, start: Spot, corridor: &Corridor, options: &PathOptions) {
        let mut from = corridor.outset(start);
        for corner in corridor.corners(from.at) {
            let parts = options.spacing.map_or(1.0, |spacing| (from.at.distance(corner.at) / spacing).ceil());
            for share in (1..parts as u32).map(|part| part as f32 / parts) {
                self.walk_to(
                    mesh,
                    mesh.spot(corridor.polygon_at(&from, &corner, share), from.at.lerp(corner.at, share)),
                );
            }
            if corner.at != from.at {
                self.walk_to(mesh, mesh.spot(corner.polygon, corner.at));
            }
            from = corner;
        }
    }

    fn walk_to(&mut self, mesh: &NavMesh, spot: Spot) {
        self.push(Waypoint {
            position: spot.position,
            action: Action::Walk,
            label: mesh.area_name(spot.polygon).cloned(),
        });
    }

    fn push(&mut self, waypoint: Waypoint) {
        self.length += self.waypoints.last().map_or(0.0, |last| last.position.distance(waypoint.position));
        self.waypoints.push(waypoint);
    }
}
