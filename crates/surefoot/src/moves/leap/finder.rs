//! Makes jumps and drops of the pairings of one ledge.

use super::design::{Freedom, Leaper};
use crate::geometry::Bounds;
use crate::moves::ledges::{self, Detours, Findings, Pairing, Scope};
use crate::navmesh::Flaw;

/// A ledge is given up, for one direction, after this many flights fail.
const MAX_FAILURES: usize = 4;
/// Only until this many have failed does it try to fit a jump to what is in the way.
const MAX_FITTED: usize = 1;

impl<'a> Leaper<'a> {
    /// `None` if the body does not leap.
    pub(in crate::moves) fn scope(&self) -> Option<Scope<'a>> {
        let depth = self.mesh.metrics.max_drop.max(self.jump_height);
        self.can_leap().then_some(Scope {
            mesh: self.mesh,
            length: self.reach,
            rise: self.jump_height,
            depth,
            seeks_windows: false,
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
        let (mesh, mut surveyed) = (self.mesh, Bounds::EMPTY);
        let (mut failures, mut has_looked_aside) = (0, false);
        for pairing in pairings {
            let [from, to] = pairing.ends(is_upward).map(|end| end.position);
            let may_reach = self.may_reach(from, to);
            if !(may_reach || (!has_looked_aside && self.nearly_reaches(from, to)))
                || detours.is_needless(mesh, &findings.found.links, pairing)
            {
                continue;
            }
            surveyed = surveyed.union(pairing.airspace(mesh, self.jump_height));
            if !self.has_room(from, to) {
                continue;
            }
            surveyed = surveyed.union(pairing.surroundings(mesh, self.jump_height, self.run_length));
            let freedom = if failures < MAX_FITTED { Freedom::Fitted } else { Freedom::Plain };
            let mut proof = self.prove_with(pairing.ends(is_upward), freedom, findings).await;
            // Whether the only leap that just works is found must not depend on where the ledge happens to be cut.
            if proof == Err(Flaw::TooFar) && !std::mem::replace(&mut has_looked_aside, true) {
                let mut beside = ledges::beside(mesh, pairing);
                while proof.is_err()
                    && let Some(pairing) = beside.next()
                {
                    proof = self.prove_with(pairing.ends(is_upward), Freedom::Plain, findings).await;
                }
            }
            match proof {
                Ok(link) => {
                    detours.admit(pairing);
                    findings.add_link(link);
                }
                Err(_) => failures += usize::from(may_reach),
            }
            if failures == MAX_FAILURES {
                break;
            }
        }
        surveyed
    }
}
