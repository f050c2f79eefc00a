//! The areas that a leap passes, so that costs can forbid it without a bake.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use crate::geometry::Bounds;
use crate::moves::Performer;
use crate::navmesh::{Connection, Leap, NavMesh, PassedAreas};

impl Leap {
    /// Those under its run-up and its skid, and the boxes that the body's middle goes through.
    pub(super) fn passed_areas(&self, link: &Connection, mesh: &NavMesh) -> PassedAreas {
        let (body, mut names) = (&mesh.metrics, Vec::new());
        let skid = body.braking_distance(self.speed.min(self.landing_speed));
        let apex = self.upward_speed.powi(2) / (2.0 * mesh.level.gravity());
        let reach = Vec3::splat(self.run_up.max(skid)).with_y(apex) + body.height;
        let around = Bounds::around([link.start(), link.end()]).grown(reach);
        let near = Vec::from_iter(mesh.level.placed_areas().filter(|area| area.bounds().overlaps(&around)));
        let zones = Vec::from_iter(mesh.level.zones.iter().filter(|zone| zone.bounds().overlaps(&around)));
        if near.is_empty() && zones.is_empty() {
            return PassedAreas::default();
        }
        for (end, travel) in [(link.from, self.heading * -self.run_up), (link.to, self.heading * skid)] {
            mesh.trace(end.polygon, end.position.xz(), travel, |portal, _| {
                names.extend_from_slice(mesh.areas_of(portal.polygon));
                true
            });
        }
        let feet = [vec![link.start()], self.track(link, mesh), vec![link.end()]].concat();
        // A zone holds the places of the feet at which the body touches its machine.
        for (areas, lift) in [(near, Vec3::Y * body.height / 2.0), (zones, Vec3::ZERO)] {
            let passed =
                areas.iter().filter(|area| feet.windows(2).any(|pair| area.is_pierced(pair[0] + lift, pair[1] + lift)));
            names.extend(passed.map(|area| Arc::clone(&area.name)));
        }
        PassedAreas::new(names)
    }
}
