//! The areas that a leap passes, so that costs can forbid it without a bake.

use glam::{Vec3, Vec3Swizzles};

use crate::geometry::Bounds;
use crate::moves::{Performer, areas};
use crate::navmesh::{CROUCH, Connection, Leap, NavMesh, PassedAreas};

impl Leap {
    /// Those under its run-up and its skid, low ground among them, and the boxes that the body's middle goes through.
    pub(super) fn passed_areas(&self, link: &Connection, mesh: &NavMesh) -> PassedAreas {
        let (body, mut names) = (&mesh.metrics, Vec::new());
        let skid = body.braking_distance(self.speed.min(self.landing_speed));
        let apex = self.upward_speed.powi(2) / (2.0 * mesh.level.gravity());
        let reach = Vec3::splat(self.run_up.max(skid)).with_y(apex) + body.height;
        let around = Bounds::around([link.start(), link.end()]).grown(reach);
        let ends = [link.from, link.to].into_iter().filter(|end| mesh.is_low(end.polygon));
        names.extend(ends.map(|_| CROUCH.into()));
        let has_boxes = mesh.level.areas().any(|area| area.bounds().overlaps(&around))
            || mesh.level.waters_in(&around).next().is_some();
        if !has_boxes && !body.can_crouch() {
            return PassedAreas::default();
        }
        for (end, travel) in [(link.from, self.heading * -self.run_up), (link.to, self.heading * skid)] {
            mesh.trace(end.polygon, end.position.xz(), travel, |portal, _| {
                names.extend_from_slice(mesh.areas_of(portal.polygon));
                true
            });
        }
        if has_boxes {
            // It may come down short of the link's end, on a shore that slopes away.
            let bed = mesh.level.solid_index().floor_under(self.touchdown + Vec3::Y * body.step);
            names.extend(bed.and_then(|bed| areas::deep_water(mesh, self.touchdown.with_y(bed))));
            names
                .extend(areas::pierced(mesh, &[vec![link.start()], self.track(link, mesh), vec![link.end()]].concat()));
        }
        PassedAreas::new(names)
    }
}
