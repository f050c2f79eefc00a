//! What a change to the level, to its costs or to its body does to an agent.
//!
//! Its body meets an edit to the level at once, and its plan does when the navmesh has caught up.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::journey::Need;
use super::{Agent, Foothold, Mode, Surroundings};
use crate::bake::RebakeDiff;
use crate::body::Motion;
use crate::geometry::Bounds;
use crate::moves::Rail;
use crate::navmesh::{NavMesh, Spot};
use crate::path::Plan;
use crate::report::EventKind;

impl Agent {
    /// Solids have come, gone or moved, and `around.mesh` does not know yet.
    pub fn feel_edits(&mut self, around: Surroundings) {
        if matches!(self.mode, Mode::Free) && self.advice.is_none() && around.is_unsettled(&self.mover, 0.0) {
            self.meet_level(around);
        }
    }

    fn meet_level(&mut self, around: Surroundings) {
        if self.is_parked() {
            return;
        }
        self.is_still = false;
        self.mover.duck_if_needed(around.level);
        if self.mover.is_buried(around.level) {
            self.lose_way();
            self.mover.velocity = Vec3::ZERO;
            self.mode = Mode::Buried(Arc::clone(&around.mesh.level));
        } else if self.mover.basic_motion() == Motion::Ground {
            self.mover.release(around.level);
        }
    }

    /// In polygons.
    pub fn plan_size(&self) -> usize {
        let plans = self.journey.iter().flat_map(|journey| &journey.plan);
        plans.flat_map(|plan| plan.legs()).map(|leg| leg.corridor.polygons().count()).sum()
    }

    /// `around.mesh` has just replaced the navmesh that its foothold and its plan refer to.
    pub fn renew(&mut self, around: Surroundings, diff: &RebakeDiff) {
        let mesh = around.mesh;
        let is_renewed = |tile: u32| diff.slots.binary_search(&tile).is_ok();
        if self
            .aside
            .as_ref()
            .and_then(|aside| aside.plan.as_ref())
            .is_some_and(|plan| plan.is_touched(mesh, &diff.slots) || is_renewed(plan.start.polygon.tile))
        {
            self.aside = None;
        }
        let is_adrift = match &self.mode {
            Mode::Crossing(_) => {
                self.journey.iter().flat_map(|journey| &journey.plan).any(|plan| is_renewed(plan.start.polygon.tile))
            }
            _ => self.foothold.is_some_and(|foothold| is_renewed(foothold.polygon.tile)),
        };
        self.foothold.take_if(|foothold| is_renewed(foothold.polygon.tile));
        if is_adrift && matches!(self.mode, Mode::Free) {
            (self.foothold, self.aside) = (Foothold::find(&self.mover, mesh), None);
        }
        self.is_still &= !self.mover.is_crouched();
        self.look_for_way_out(mesh);
        if self.turn_back_if_barred(around) {
            return;
        }
        let way_left = self.way_to_goal(mesh).plan.filter(|_| !is_adrift);
        let is_untouched = |(plan, _): &(&Plan, _)| !plan.is_touched(mesh, &diff.slots);
        let may_gain = way_left.filter(is_untouched).is_some_and(|(plan, start)| may_gain(plan, start, mesh, diff));
        let Some(journey) = &mut self.journey else { return };
        // One that stands at the end of its stretch may have a better way now, or none.
        let may_go_on =
            journey.next_chunk.is_some_and(|chunk| !mesh.level.chunks.lacks(chunk) || journey.plan.is_none());
        if !journey.is_reachable || may_gain || may_go_on {
            journey.need = Need::Plan;
        }
        let Some(plan) = journey.plan.as_ref().filter(|plan| is_adrift || plan.is_touched(mesh, &diff.slots)) else {
            return;
        };
        let start = match &self.mode {
            Mode::Crossing(crossing) => mesh.landing(crossing.link.end()),
            _ => self.foothold.map(|foothold| foothold.spot(&self.mover, mesh)),
        };
        let Some((plan, failure)) = start.map(|start| plan.repaired(mesh, start)) else {
            return journey.adopt(None, Need::Plan);
        };
        // Links near a change are chosen afresh, so one that is gone need not have been cut.
        let changes = &diff.changes;
        let margin = Vec3::splat(mesh.metrics.height + mesh.metrics.ledge_margin);
        let is_cut = |place: Bounds| {
            let mut boxes = changes.solids.iter().chain(&changes.areas).chain(&changes.placed);
            changes.voids_links || boxes.any(|change| change.grown(margin).overlaps(&place))
        };
        if failure.is_some_and(is_cut) {
            self.events.push(EventKind::Blocked);
        }
        let is_stale = failure.is_some() || !changes.areas.is_empty() || self::may_gain(&plan, plan.start, mesh, diff);
        let need = if is_stale { Need::Plan } else { journey.need };
        journey.adopt(Some(plan), need);
    }

    /// Where something has shut a ladder ahead of it and not behind it, it goes back and plans again.
    fn turn_back_if_barred(&mut self, around: Surroundings) -> bool {
        let Mode::Crossing(crossing) = &mut self.mode else { return false };
        let is_barred = crossing.is_barred(&self.mover, around.level) && crossing.turn_back(&self.mover, around.level);
        if is_barred {
            self.events.push(EventKind::Blocked);
            self.lose_way();
        }
        is_barred
    }

    /// Fills in what a snapshot leaves out. `mesh` is the one that it was on.
    pub fn restore_on(&mut self, mesh: &NavMesh) {
        self.fit_mover(&mesh.metrics);
        let plans = || [&self.journey, &self.aside].into_iter().flatten().flat_map(|journey| &journey.plan);
        let fits = plans().all(|plan| plan.fits(mesh) && (!self.is_crossing() || mesh.has(plan.start.polygon)))
            && self.foothold.is_none_or(|foothold| mesh.has(foothold.polygon));
        if !fits {
            self.forget_navmesh();
        }
    }

    /// Likewise, on a navmesh whose polygons it has never known.
    pub fn restore_on_new_ground(&mut self, around: Surroundings) {
        self.fit_mover(&around.mesh.metrics);
        self.forget_navmesh();
        self.take_stance(around);
    }

    /// It has another body, whose navmesh is `around.mesh`. It must not be on a link.
    pub fn change_body(&mut self, around: Surroundings) {
        self.restore_on_new_ground(around);
        self.journey.iter_mut().for_each(|journey| journey.obstructions.clear());
        self.revisions.way = self.revisions.way.wrapping_add(1);
    }

    /// Its costs have changed, and `mesh` has the new ones.
    pub fn change_costs(&mut self, mesh: &NavMesh) {
        if matches!(&self.mode, Mode::Crossing(crossing) if mesh.move_factor(&crossing.link).is_infinite()) {
            self.call_off_link();
        }
        // Forbidden ground is a wall to it, but nothing else would keep it off a forbidden link.
        let legs =
            [&self.journey, &self.aside].into_iter().flatten().flat_map(|journey| &journey.plan).flat_map(Plan::legs);
        if legs.filter_map(|leg| leg.link.as_ref()).any(|link| mesh.factor_of(link).is_infinite()) {
            self.lose_way();
        }
        self.is_still = false;
        self.journey.iter_mut().filter(|journey| !journey.has_arrived()).for_each(|journey| journey.need = Need::Plan);
    }

    /// Stands it where it is, or starts it on its way out if the level leaves it no room there.
    pub(super) fn take_stance(&mut self, around: Surroundings) {
        if matches!(self.mode, Mode::Free) && self.advice.is_none() {
            self.meet_level(around);
        }
        self.look_for_way_out(around.mesh);
    }

    fn forget_navmesh(&mut self) {
        (self.recovery, self.rider) = (None, None);
        self.lose_way();
        self.journey.iter_mut().for_each(|journey| journey.plan = None);
    }

    /// A buried body slides out to the nearest ground that no older wall is in front of.
    fn look_for_way_out(&mut self, mesh: &NavMesh) {
        let (Mode::Buried(old_level), false) = (&self.mode, self.is_parked()) else { return };
        let (feet, waist) = (self.mover.position, Vec3::Y * mesh.metrics.storey_gap());
        let is_open =
            |id| !old_level.solid_index().is_blocked(feet + waist, mesh.nearest_in(id, feet.xz()).position + waist);
        if let Some(spot) = mesh.nearest(feet, f32::INFINITY, is_open) {
            self.mode = Mode::Escaping(Rail::straight(feet, spot.position));
        } else if !self.mover.is_buried(&mesh.level) {
            self.mode = Mode::Free;
        }
    }
}

/// Whether a way by one of the changes could be much shorter than what is left of `plan`, as when a door has opened.
fn may_gain(plan: &Plan, start: Spot, mesh: &NavMesh, diff: &RebakeDiff) -> bool {
    /// A detour that is longer than this many times the straight lines by way of a change is planned again.
    const DETOUR: f32 = 1.3;
    let by = |change: &Bounds| {
        [start.position, plan.end()].map(|end| change.distance_squared(end).sqrt()).iter().sum::<f32>()
    };
    let least = diff.changes.solids.iter().chain(&diff.changes.placed).map(by).fold(f32::INFINITY, f32::min);
    least.is_finite() && plan.length_from(mesh, start) > DETOUR * least.max(start.position.distance(plan.end()))
}
