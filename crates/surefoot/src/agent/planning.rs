//! Asking for plans, and taking them in. A search may take several steps, and the agent moves on meanwhile.

use glam::Vec3;

use super::journey::Need;
use super::{Agent, Foothold, Mode};
use crate::body::Motion;
use crate::navmesh::{NavMesh, Spot};
use crate::path::{Hindrances, Obstruction, Plan, Stretch};
use crate::store::stored;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Request {
    pub start: Spot,
    pub goal: Vec3,
    /// The search is only for this, if the way goes on over ground that is not loaded.
    pub stretch: Option<Stretch>,
}

stored!(Request { start, goal, stretch });

impl Request {
    /// Where the search is to end.
    pub fn end(&self) -> Vec3 {
        self.stretch.map_or(self.goal, |stretch| stretch.end)
    }
}

impl Agent {
    pub fn needs_plan(&self) -> bool {
        let can_start = match self.mode {
            Mode::Free => {
                self.mover.basic_motion() == Motion::Ground && self.recovery.is_none() && !self.mover.is_thrown()
            }
            Mode::Crossing(_) => self.aside.is_none(),
            Mode::Buried(_) | Mode::Escaping(_) | Mode::FallenOut => false,
        };
        can_start
            && !self.is_parked()
            && self.journey.as_ref().is_some_and(|journey| journey.need != Need::Nothing)
            && (self.is_crossing() || self.aboard().is_none())
            && !self.is_passing()
            && self.ground_goal().is_some()
    }

    pub fn list_hindrances(&self, jams: &[Obstruction], hindrances: &mut Hindrances) {
        let own = self.journey.iter().flat_map(|journey| &journey.obstructions);
        hindrances.set(own.chain(jams.iter().filter(|_| self.settings.is_solid)), self.top_speed());
    }

    /// Adds to `work` what it takes to plan over ground that is not loaded, in polygons.
    pub fn request(&mut self, mesh: &NavMesh, work: &mut u64) -> Option<Request> {
        let goal = self.ground_goal().filter(|_| self.needs_plan())?;
        let journey = self.journey.as_mut()?;
        let start = match &self.mode {
            Mode::Crossing(crossing) => {
                let end = if journey.need == Need::WayBack { crossing.link.start() } else { crossing.link.end() };
                // The link's own polygons may have been rebuilt since it set out.
                mesh.landing(end)?
            }
            _ => {
                self.foothold = self.foothold.or_else(|| Foothold::find(&self.mover, mesh));
                let Some(foothold) = self.foothold else {
                    if !self.begin_recovery() {
                        self.give_up();
                    }
                    return None;
                };
                foothold.spot(&self.mover, mesh)
            }
        };
        let far_way = &mut self.journey.as_mut()?.far_way;
        let stretch = mesh
            .level
            .is_streamed()
            .then(|| far_way.get_or_insert_default().next_stretch(mesh, start, goal, work))
            .flatten();
        Some(Request { start, goal, stretch })
    }

    /// Asks for a new plan, and follows the old one until that comes.
    pub fn plan_again(&mut self) {
        self.journey.iter_mut().filter(|journey| journey.plan.is_some()).for_each(|journey| journey.need = Need::Plan);
    }

    /// There is no way to its goal, and none that leads nearer.
    pub(super) fn give_up(&mut self) {
        if let Some(journey) = &mut self.journey {
            journey.adopt(None, Need::Nothing);
            (journey.is_reachable, journey.next_chunk, self.is_still) = (false, None, false);
        }
    }

    pub fn stands_for_plan(&self) -> bool {
        matches!(self.mode, Mode::Free) && self.journey.as_ref().is_some_and(|journey| journey.plan.is_none())
    }

    /// Walks `stretch`, which starts where it stands, until its plan comes.
    pub fn set_off(&mut self, stretch: Option<Plan>) {
        self.journey.iter_mut().zip(stretch).for_each(|(journey, stretch)| journey.adopt(Some(stretch), Need::Plan));
    }

    /// One that `holds_course` does not turn back on its ladder.
    pub fn receive(&mut self, request: Request, mut plan: Plan, mesh: &NavMesh, holds_course: bool) {
        let is_current = Some(request.goal) == self.ground_goal();
        let Some(journey) = self.journey.as_mut().filter(|journey| journey.need != Need::Nothing) else { return };
        let mut need = if is_current { Need::Nothing } else { Need::Plan };
        match (&mut self.mode, self.foothold) {
            (Mode::Crossing(crossing), _) if self.aside.is_none() => {
                let starts_at = |end: Vec3| end.distance(request.start.position) <= mesh.metrics.radius;
                let factor = mesh.move_factor(&crossing.link);
                let costs = crossing.distances(&self.mover).map(|both| both.map(|metres| metres * factor));
                match (costs, journey.need, &journey.plan) {
                    (Some([back, on]), Need::WayBack, Some(onward)) if starts_at(crossing.link.start()) => {
                        let is_no_better =
                            (!plan.is_complete, back + plan.cost) >= (!onward.is_complete, on + onward.cost);
                        if holds_course || is_no_better || !crossing.turn_back(&self.mover, &mesh.level) {
                            journey.need = need;
                            return;
                        }
                    }
                    _ if !starts_at(crossing.link.end()) => return journey.need = Need::Plan,
                    (Some(_), ..) if is_current => need = Need::WayBack,
                    _ => {}
                }
            }
            (Mode::Free, Some(foothold)) if foothold.is_aboard && foothold.polygon == request.start.polygon => {}
            (Mode::Free, Some(foothold)) => {
                let traced = Foothold::traced(request.start, &self.mover, mesh, |portal, from| {
                    plan.leg.corridor.pass(portal, from)
                });
                if !traced.is_aboard && traced.polygon != foothold.polygon {
                    // It has gone round a corner since it asked. It stops, and asks again.
                    return journey.adopt(None, Need::Plan);
                }
                self.aside.take_if(|_| traced.polygon != foothold.polygon);
                self.foothold = Some(Foothold { is_aboard: traced.is_aboard || self.advice.is_some(), ..traced });
            }
            _ => return,
        }
        // A link that has failed may have left it on a scrap of ground, from which a player would still get on.
        if !plan.is_complete && matches!(self.mode, Mode::Free) && self.advice.is_none() && journey.take_failure() {
            self.begin_recovery();
            return;
        }
        if is_current {
            journey.is_reachable = plan.is_complete;
        }
        journey.next_chunk = request.stretch.filter(|_| plan.is_complete).map(|stretch| stretch.next_chunk);
        plan.is_complete &= request.stretch.is_none();
        if plan.is_complete
            && journey
                .far_way
                .as_mut()
                .is_some_and(|far_way| far_way.doubts(mesh, [request.start.position, plan.end()], plan.cost))
        {
            need = Need::Plan;
        }
        journey.adopt(Some(plan), need);
    }
}
