//! Chooses what to mantle: for the bake, from the pairings of a ledge; for a driven body, from what is ahead of it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Mantler;
use crate::geometry::{Bounds, flat};
use crate::moves::ledges::{Detours, Findings, Pairing, Scope};
use crate::navmesh::{Connection, Spot};
use crate::work;

/// A ledge is given up, for one direction, after this many designs fail.
const MAX_FAILURES: usize = 4;

impl<'a> Mantler<'a> {
    /// `None` if the body does not mantle.
    pub(in crate::moves) fn scope(&self) -> Option<Scope<'a>> {
        let (mesh, body) = (self.mesh, &self.mesh.metrics);
        let depth = self.highest_rise(body.swims_in(&mesh.level)).max(body.max_drop);
        self.is_allowed().then_some(Scope {
            mesh,
            length: self.longest(),
            rise: body.mantle_height,
            depth,
            seeks_windows: true,
        })
    }

    /// Adds the links that leave a ledge, or those that lead up onto it. Gives a box round all that its proofs read.
    pub(in crate::moves) async fn link_ledge(
        &self,
        pairings: impl Iterator<Item = &Pairing>,
        is_upward: bool,
        detours: &mut Detours,
        findings: &mut Findings<'_>,
    ) -> Bounds {
        let (mesh, mut surveyed, mut failures) = (self.mesh, Bounds::EMPTY, 0);
        for pairing in pairings {
            let [from, to] = pairing.ends(is_upward);
            let rise = self.highest_rise_from(from.position);
            if rise <= mesh.metrics.step.max(to.position.y - from.position.y) || failures == MAX_FAILURES {
                continue;
            }
            if detours.is_needless(mesh, &findings.found.links, pairing) {
                continue;
            }
            work::pause().await;
            surveyed = surveyed.union(pairing.surroundings(mesh, rise, mesh.metrics.height));
            match self.prove_near(from, to) {
                Some(link) => {
                    detours.admit(pairing);
                    findings.add_link(link);
                }
                None => failures += 1,
            }
        }
        surveyed
    }

    /// The link for a body at `feet`, on the ground or in the air, that has a wall right ahead along `heading`.
    pub fn ahead(&self, feet: Vec3, heading: Vec2) -> Option<Connection> {
        /// The cosine of the widest angle between the link and the heading.
        const WIDEST: f32 = 0.8;
        let (mesh, body, Scope { length, depth, .. }) = (self.mesh, &self.mesh.metrics, self.scope()?);
        let (rise, aim) = (self.highest_rise_from(feet), feet.xz() + heading * (1.5 * body.radius + body.ledge_margin));
        let ahead = Bounds::around([feet - Vec3::Y * depth, feet + flat::at_height(heading * length, rise)]);
        let mut landings: Vec<Spot> = Vec::new();
        mesh.polygons_in(&ahead.grown(Vec3::splat(body.radius)), |id| {
            let landing = mesh.inset(id, mesh.nearest_in(id, aim).position.xz());
            let (direction, distance) = (landing.position - feet).xz().normalize_and_length();
            let is_ahead = direction.dot(heading) >= WIDEST && (body.radius..=length).contains(&distance);
            landings
                .extend(Some(landing).filter(|_| is_ahead && mesh.is_open(id) && landing.position.y <= feet.y + rise));
        });
        landings.sort_by_key(|landing| landing.position.xz().distance(aim).to_bits());
        landings.into_iter().take(MAX_FAILURES).find_map(|to| self.prove(Spot { position: feet, ..to }, to))
    }
}
