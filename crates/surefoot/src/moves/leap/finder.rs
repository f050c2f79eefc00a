//! Finds the jumps and drops of a tile.
//!
//! Each ledge is paired with the ground in front of it. A pair becomes a link if no way that is already known is
//! nearly as short, and if the mover can fly it. The higher side owns a link, so tiles do not depend on each other.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::design::{Freedom, Leaper};
use super::detour::Detours;
use super::findings::Findings;
use super::ledges::{self, Ledge, Pairing};
use crate::geometry::Bounds;
use crate::navmesh::{Action, Difference, Flaw, FoundLinks, NavMesh};
use crate::work;

/// A ledge is given up, for one direction, after this many flights fail.
const MAX_FAILURES: usize = 4;
/// Only until this many have failed does it try to fit a jump to what is in the way.
const MAX_FITTED: usize = 1;

pub(crate) fn are_sought(mesh: &NavMesh) -> bool {
    mesh.level.auto_links && (mesh.metrics.jump_height > 0.0 || mesh.metrics.max_drop > 0.0)
}

/// Holds buffers, to reuse from tile to tile.
#[derive(Default)]
pub(crate) struct LinkFinder {
    ledges: Vec<Ledge>,
    pairings: Vec<Pairing>,
    detours: Detours,
}

impl LinkFinder {
    /// First finds the links for the body. Where that forbids something, it then adds those for agents whose costs
    /// allow it, on the `unrestricted` navmesh. With the `difference` from an earlier navmesh, it gives the same sooner.
    pub async fn find(
        &mut self,
        mesh: &NavMesh,
        unrestricted: Option<&NavMesh>,
        slot: u32,
        difference: Option<&Difference>,
    ) -> FoundLinks {
        if !are_sought(mesh) {
            return FoundLinks::default();
        }
        let mut findings = Findings::new(mesh, slot, difference);
        self.add_links(mesh, slot, &mut findings).await;
        if let Some(unrestricted) = unrestricted.filter(|_| forbids_any_in(mesh, &findings.found.surveyed)) {
            findings.ledge_keys = None;
            self.add_links(unrestricted, slot, &mut findings).await;
        }
        findings.found
    }

    async fn add_links(&mut self, mesh: &NavMesh, slot: u32, findings: &mut Findings<'_>) {
        let leaper = Leaper::new(mesh);
        if !leaper.can_leap() {
            return;
        }
        ledges::find(&leaper, slot, findings.ledge_keys.as_ref(), &mut self.ledges).await;
        for i in 0..self.ledges.len() {
            work::pause().await;
            let key = self.ledges[i].key;
            if findings.keep_ledge(key) {
                continue;
            }
            let mut surveyed = self.ledges[i].pair(&leaper, &mut self.pairings);
            for is_upward in [false, true] {
                surveyed = surveyed.union(self.link_ledge(&leaper, i, is_upward, findings).await);
            }
            findings.end_ledge(key, surveyed);
        }
    }

    /// Adds the links that leave a ledge, or those that lead up onto it. Gives a box round all that it read.
    async fn link_ledge(
        &mut self,
        leaper: &Leaper<'_>,
        ledge: usize,
        is_upward: bool,
        findings: &mut Findings<'_>,
    ) -> Bounds {
        let (mesh, mut surveyed) = (leaper.mesh, Bounds::EMPTY);
        self.detours.begin(self.ledges[ledge].middle, is_upward);
        let (mut failures, mut has_looked_aside) = (0, false);
        for pairing in &self.pairings {
            let [from, to] = pairing.ends(is_upward).map(|end| end.position);
            if is_upward != (to.y - from.y > mesh.metrics.step) {
                continue;
            }
            let may_reach = leaper.may_reach(from, to);
            if !(may_reach || (!has_looked_aside && leaper.nearly_reaches(from, to)))
                || self.detours.is_needless(mesh, &findings.found.links, pairing)
            {
                continue;
            }
            surveyed = surveyed.union(pairing.airspace(leaper));
            if !leaper.has_room(from, to) {
                continue;
            }
            surveyed = surveyed.union(pairing.surroundings(leaper));
            let freedom = if failures < MAX_FITTED { Freedom::Fitted } else { Freedom::Plain };
            let mut proof = leaper.prove_with(pairing.ends(is_upward), freedom, findings).await;
            // Whether the only leap that just works is found must not depend on where the ledge happens to be cut.
            if proof == Err(Flaw::TooFar) && !std::mem::replace(&mut has_looked_aside, true) {
                let mut beside = ledges::beside(mesh, pairing);
                while proof.is_err()
                    && let Some(pairing) = beside.next()
                {
                    proof = leaper.prove_with(pairing.ends(is_upward), Freedom::Plain, findings).await;
                }
            }
            match proof {
                Ok(link) => {
                    self.detours.admit(pairing);
                    if !findings.found.links.iter().any(|known| known.is_like(&link)) {
                        findings.found.links.push(Arc::new(link));
                    }
                }
                Err(_) => failures += usize::from(may_reach),
            }
            if failures == MAX_FAILURES {
                break;
            }
        }
        surveyed.union(self.detours.surveyed)
    }
}

/// Whether the body forbids a kind of leap, or an area that reaches into `bounds`.
fn forbids_any_in(mesh: &NavMesh, bounds: &Bounds) -> bool {
    let column = Bounds::column(bounds.min.xz(), bounds.max.xz());
    [Action::Jump, Action::Drop].iter().any(|action| mesh.forbids(action.name()))
        || mesh.level.areas().any(|area| area.bounds().overlaps(&column) && mesh.forbids(&area.name))
}
