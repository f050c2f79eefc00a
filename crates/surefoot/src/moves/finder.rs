//! Finds the jumps, drops, mantles and vaults of a tile.
//!
//! Each ledge is paired with the ground in front of it. A pair becomes a link if no way that is already known is
//! nearly as short, and if the body manages it. The higher side owns a link, so tiles do not depend on each other.

use std::borrow::Cow;

use glam::Vec3Swizzles;

use super::leap::Leaper;
use super::ledges::{self, Detours, Findings, Ledge, Pairing, Scope};
use super::mantle::Mantler;
use crate::geometry::Bounds;
use crate::navmesh::{Action, CROUCH, Difference, FoundLinks, NavMesh, SWIM};
use crate::work;

pub(crate) fn are_sought(mesh: &NavMesh) -> bool {
    mesh.level.auto_links && (mesh.metrics.jump_height > 0.0 || mesh.metrics.max_drop > 0.0 || Mantler::suits(mesh))
}

/// A navmesh as each search sees it. Making these takes a look at every tile, so all tiles share them.
pub(crate) struct Views<'a> {
    own: View<'a>,
    /// For agents whose costs allow what the body forbids.
    unrestricted: Option<View<'a>>,
}

struct View<'a> {
    upright: Cow<'a, NavMesh>,
    crouched: Option<NavMesh>,
}

impl<'a> Views<'a> {
    pub fn of(mesh: &'a NavMesh) -> Self {
        let unrestricted =
            |mesh: NavMesh| View { upright: Cow::Owned(mesh.upright().into_owned()), crouched: mesh.crouched() };
        Self {
            own: View { upright: mesh.upright(), crouched: mesh.crouched() },
            unrestricted: mesh.unrestricted().map(unrestricted),
        }
    }
}

/// What one search of a tile looks for.
#[derive(Clone, Copy, PartialEq)]
enum Sought {
    Leaps,
    /// Out of low places.
    CrouchedDrops,
    /// And vaults. No leap makes one needless, so that an agent who may not jump still has them.
    Mantles,
}

/// Holds buffers, to reuse from tile to tile.
#[derive(Default)]
pub(crate) struct LinkFinder {
    ledges: Vec<Ledge>,
    pairings: Vec<Pairing>,
    detours: Detours,
}

impl LinkFinder {
    /// With the `difference` from an earlier navmesh, it gives the same sooner.
    pub async fn find(&mut self, views: &Views<'_>, slot: u32, difference: Option<&Difference>) -> FoundLinks {
        let mesh = &*views.own.upright;
        if !are_sought(mesh) {
            return FoundLinks::default();
        }
        let mut findings = Findings::new(mesh, slot, difference);
        for sought in [Sought::Leaps, Sought::CrouchedDrops, Sought::Mantles] {
            let first_rival = if sought == Sought::Mantles { findings.found.links.len() } else { 0 };
            self.search(&views.own, (sought, false), slot, first_rival, &mut findings).await;
            if let Some(view) = views.unrestricted.as_ref().filter(|_| forbids_any_in(mesh, &findings.found.surveyed)) {
                self.search(view, (sought, true), slot, first_rival, &mut findings).await;
            }
        }
        findings.found
    }

    /// Only the links from `first_rival` on can make another needless.
    async fn search(
        &mut self,
        view: &View<'_>,
        (sought, is_unrestricted): (Sought, bool),
        slot: u32,
        first_rival: usize,
        findings: &mut Findings<'_>,
    ) {
        let mesh = if sought == Sought::CrouchedDrops { view.crouched.as_ref() } else { Some(&*view.upright) };
        let Some(mesh) = mesh else { return };
        let (leaper, mantler) = (Leaper::new(mesh), Mantler::new(mesh));
        let scope = if sought == Sought::Mantles { mantler.scope() } else { leaper.scope() };
        let Some(scope): Option<Scope> = scope else { return };
        // An earlier bake may have had no need of the unrestricted search.
        let known = findings.ledge_keys.as_ref().filter(|_| !is_unrestricted);
        ledges::find(&scope, slot, 2 * sought as u8 + u8::from(is_unrestricted), known, &mut self.ledges).await;
        let Self { ledges, pairings, detours } = self;
        for ledge in ledges.iter() {
            work::pause().await;
            if findings.keep_ledge(ledge.key) {
                continue;
            }
            let mut surveyed = ledge.pair(&scope, pairings);
            for is_upward in [false, true] {
                detours.begin(ledge.middle, is_upward, first_rival);
                let pairings = pairings.iter().filter(|pairing| pairing.leads_up(is_upward, mesh) == is_upward);
                let read = match sought {
                    Sought::Mantles => mantler.link_ledge(pairings, is_upward, detours, findings).await,
                    _ => leaper.link_ledge(pairings, is_upward, detours, findings).await,
                };
                surveyed = surveyed.union(read).union(detours.surveyed);
            }
            findings.end_ledge(ledge.key, surveyed);
        }
    }
}

/// Whether the body forbids a kind of move, or an area that reaches into `bounds`.
fn forbids_any_in(mesh: &NavMesh, bounds: &Bounds) -> bool {
    let column = Bounds::column(bounds.min.xz(), bounds.max.xz());
    let moves = [Action::Jump, Action::Drop, Action::Mantle, Action::Vault].map(Action::name);
    mesh.body().forbidden().any(|name| moves.contains(&name) || [CROUCH, SWIM].contains(&name))
        || mesh.level.areas().any(|area| area.bounds().overlaps(&column) && mesh.forbids(&area.name))
}
