//! Finds the jumps and drops of a tile.
//!
//! Each ledge is paired with the ground in front of it. A pair becomes a link if no way that is already known is
//! nearly as short, and if the mover can fly it. The higher side owns a link, so tiles do not depend on each other.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::design::{Freedom, Leaper};
use super::detour::Detours;
use super::ledges::{self, Ledge, Pairing};
use crate::geometry::Bounds;
use crate::navmesh::{Action, Flaw, FoundLinks, NavMesh};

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
    /// allow it, on the `unrestricted` navmesh.
    pub fn find(&mut self, mesh: &NavMesh, unrestricted: Option<&NavMesh>, slot: u32) -> FoundLinks {
        let mut found = FoundLinks::default();
        if !are_sought(mesh) {
            return found;
        }
        found.surveyed = mesh.tiles[slot as usize].square.column(mesh.metrics.radius);
        self.add_links(mesh, slot, &mut found);
        if let Some(unrestricted) = unrestricted.filter(|_| forbids_any_in(mesh, &found.surveyed)) {
            self.add_links(unrestricted, slot, &mut found);
        }
        found
    }

    fn add_links(&mut self, mesh: &NavMesh, slot: u32, found: &mut FoundLinks) {
        let leaper = Leaper::new(mesh);
        if !leaper.can_leap() {
            return;
        }
        ledges::find(&leaper, slot, &mut self.ledges);
        for i in 0..self.ledges.len() {
            found.surveyed = found.surveyed.union(self.ledges[i].pair(&leaper, &mut self.pairings));
            for is_upward in [false, true] {
                self.link_ledge(&leaper, i, is_upward, found);
            }
        }
    }

    /// Adds the links that leave a ledge, or those that lead up onto it.
    fn link_ledge(&mut self, leaper: &Leaper, ledge: usize, is_upward: bool, found: &mut FoundLinks) {
        let mesh = leaper.mesh;
        self.detours.begin(self.ledges[ledge].middle, is_upward);
        let (mut failures, mut has_looked_aside) = (0, false);
        for pairing in &self.pairings {
            let [from, to] = pairing.ends(is_upward).map(|end| end.position);
            let may_reach = leaper.may_reach(from, to);
            if is_upward != (to.y - from.y > mesh.metrics.step)
                || !(may_reach || (!has_looked_aside && leaper.nearly_reaches(from, to)))
                || self.detours.is_needless(mesh, &found.links, pairing)
                || !leaper.has_room(from, to)
            {
                continue;
            }
            let prove = |pairing: &Pairing, freedom| {
                let [from, to] = pairing.ends(is_upward);
                leaper.prove(from, to, freedom)
            };
            let mut proof = prove(pairing, if failures < MAX_FITTED { Freedom::Fitted } else { Freedom::Plain });
            // Whether the only leap that just works is found must not depend on where the ledge happens to be cut.
            if proof == Err(Flaw::TooFar) && !std::mem::replace(&mut has_looked_aside, true) {
                let beside = ledges::beside(mesh, pairing).find_map(|pairing| prove(&pairing, Freedom::Plain).ok());
                proof = beside.ok_or(Flaw::TooFar);
            }
            match proof {
                Ok(link) => {
                    self.detours.admit(pairing);
                    if !found.links.iter().any(|known| known.is_like(&link)) {
                        found.links.push(Arc::new(link));
                    }
                }
                Err(_) => failures += usize::from(may_reach),
            }
            if failures == MAX_FAILURES {
                break;
            }
        }
        found.surveyed = found.surveyed.union(self.detours.surveyed);
    }
}

/// Whether the body forbids a kind of leap, or an area that reaches into `bounds`.
fn forbids_any_in(mesh: &NavMesh, bounds: &Bounds) -> bool {
    let column = Bounds::column(bounds.min.xz(), bounds.max.xz());
    [Action::Jump, Action::Drop].iter().any(|action| mesh.forbids(action.name()))
        || mesh.level.areas().any(|area| area.bounds().overlaps(&column) && mesh.forbids(&area.name))
}
