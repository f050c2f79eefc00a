//! Which transfers an agent takes. A search on the ground chooses rides by itself. This is for the rest: getting onto
//! the platform that its goal is on, and getting anywhere from a platform.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::goal::side_at;
use super::rider::{Rider, Stage};
use crate::agent::journey::Need;
use crate::agent::{Agent, Foothold, Mode, Surroundings};
use crate::body::Motion;
use crate::level::{MachineId, Operation};
use crate::moves;
use crate::navmesh::{self, Forecast, Itinerary, NavMesh, Spot, Technique, Transfer, TransferSide};

/// In radii: it joins those who wait when it has this far to go to the start of a ride, or this far if they hinder it.
const JOINING: f32 = 12.0;
const JOINING_THRONG: f32 = 30.0;
/// In metres. A goal that has moved less keeps its itinerary.
const SAME_GOAL: f32 = 2.0;
/// Of the places where it can get off, it searches on from this many.
const MAX_EXITS: usize = 4;
/// In seconds. A transfer to a platform that the host moves is given up if it does not come within this.
const HOSTED_PATIENCE: f32 = 10.0;

/// What agents share of what lies ahead, within one slice.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outlook {
    /// Now and then, those who have no way look again, and those who wait move up.
    pub is_review: bool,
    /// The transfers of platforms that the host moves, by the address of a body's decks.
    hosted: Vec<(usize, MachineId, Vec<Arc<Transfer>>)>,
}

impl Outlook {
    pub fn begin(&mut self, is_review: bool) {
        self.is_review = is_review;
        self.hosted.clear();
    }

    /// Those that were baked, and those that these platforms have now if the host moves them.
    fn transfers(&mut self, around: Surroundings, platforms: [Option<MachineId>; 2]) -> Vec<Arc<Transfer>> {
        let (mut all, body) = (around.mesh.transit.transfers.clone(), Arc::as_ptr(&around.mesh.transit).addr());
        for platform in platforms.into_iter().flatten().filter(|&platform| is_hosted(platform, around)) {
            let known = self.hosted.iter().position(|known| (known.0, known.1) == (body, platform));
            let index = known.unwrap_or_else(|| {
                self.hosted.push((body, platform, moves::transfers_ahead(around.mesh, around.level, platform)));
                self.hosted.len() - 1
            });
            all.extend_from_slice(&self.hosted[index].2);
        }
        all
    }
}

fn is_hosted(platform: MachineId, around: Surroundings) -> bool {
    around.level.parts.get(platform).is_some_and(|part| part.installed.is_operated_by(Operation::Host))
}

/// Whether the first transfer of `itinerary` can still be counted on.
fn still_holds(itinerary: &[Arc<Transfer>], around: Surroundings) -> bool {
    let Some(next) = itinerary.first() else { return false };
    let is_there =
        |side: &TransferSide| side.platform.is_none_or(|platform| around.level.parts.get(platform).is_some());
    let comes =
        || next.chance(&next.lines[0], Forecast::Actual(around.level), [0.0, HOSTED_PATIENCE], &around.mesh.metrics);
    let is_passing_by =
        next.sides.iter().any(|side| side.stop.is_none() && side.platform.is_some_and(|id| is_hosted(id, around)));
    next.sides.iter().all(is_there)
        && if is_passing_by { comes().is_some() } else { around.mesh.transit.transfers.contains(next) }
}

impl Agent {
    fn wants_to_travel(&self) -> bool {
        matches!(self.mode, Mode::Free)
            && !self.settings.is_paused
            && self.journey.as_ref().is_some_and(|journey| !journey.has_arrived())
    }

    /// Before the searches: finds the way from its platform, or onto that of its goal.
    pub fn choose_transfers(&mut self, around: Surroundings, outlook: &mut Outlook) {
        if self.is_passing() {
            return;
        }
        if !self.wants_to_travel() || self.mover.basic_motion() != Motion::Ground {
            self.rider = None;
        } else if let Some(platform) = self.aboard() {
            self.route_from(platform, around, outlook);
        } else if self.deck_goal().is_some() {
            self.route_aboard(around, outlook);
        }
    }

    /// Whether it has just been given a goal, or has lost its way.
    fn is_unrouted(&self) -> bool {
        self.journey.as_ref().is_some_and(|journey| journey.need == Need::Plan)
    }

    fn route_from(&mut self, platform: MachineId, around: Surroundings, outlook: &mut Outlook) {
        let Some(goal) = self.journey.as_ref().map(|journey| journey.goal) else { return };
        let goal_platform = self.deck_goal().map(|(platform, _)| platform);
        let is_due = match &self.rider {
            None => outlook.is_review || self.is_unrouted(),
            Some(rider) => {
                let ends_on = rider.itinerary.last().map_or(Some(platform), |last| last.sides[1].platform);
                let has_moved =
                    if ends_on.is_some() { ends_on != goal_platform } else { rider.goal.distance(goal) > SAME_GOAL };
                let is_astray = rider.next().is_some_and(|next| next.sides[0].platform != Some(platform));
                let is_void = || has_moved || (self.deck_walk().is_none() && !still_holds(&rider.itinerary, around));
                is_astray || (outlook.is_review && is_void())
            }
        };
        if !is_due {
            return;
        }
        let transfers = outlook.transfers(around, [Some(platform), goal_platform.filter(|&other| other != platform)]);
        let itinerary = self.best_from(platform, &transfers, around);
        // The host may yet bring its platform, or that of its goal, to where there is a way.
        let may_come =
            [Some(platform), goal_platform].into_iter().flatten().any(|platform| is_hosted(platform, around))
                && goal_platform != Some(platform);
        let Some(itinerary) = itinerary.or(may_come.then(Vec::new)) else {
            self.rider = None;
            return self.give_up();
        };
        match self.rider.as_mut().filter(|rider| rider.next() == itinerary.first()) {
            Some(rider) => (rider.itinerary, rider.goal) = (itinerary, goal),
            None => self.rider = Some(Box::new(Rider::new(itinerary, goal, around.level.parts.clock))),
        }
        self.resume_journey();
    }

    fn resume_journey(&mut self) {
        if let Some(journey) = &mut self.journey {
            (journey.is_reachable, self.is_still) = (true, false);
            journey.adopt(None, Need::Plan);
        }
    }

    /// The itinerary that gets it to its goal soonest.
    fn best_from(&self, platform: MachineId, transfers: &[Arc<Transfer>], around: Surroundings) -> Option<Itinerary> {
        let (mesh, feet, goal_side) = (around.mesh, self.mover.local_position(), self.goal_side(around));
        let (start, speed) = (side_at(platform, feet, around)?, self.travel_speed());
        if goal_side.is_some_and(|side| side.is_on(&start)) {
            return Some(Vec::new());
        }
        let (mut direct, mut exits) = (Vec::new(), Vec::new());
        for itinerary in navmesh::itineraries(start, transfers.iter()) {
            let last = &itinerary[itinerary.len() - 1];
            let Some(seconds) = self.duration(&itinerary, feet.distance(itinerary[0].start()), around) else {
                continue;
            };
            if goal_side.is_some_and(|side| side.is_on(&last.sides[1])) {
                direct.push((seconds, itinerary));
            } else if let Some(exit) = last.sides[1].platform.is_none().then(|| mesh.landing(last.end())).flatten() {
                let target = match goal_side {
                    Some(side) => self.best_aboard(exit, side, transfers, around).map(|way| way[0].start()),
                    None => self.journey.as_ref().map(|journey| journey.goal).filter(|&goal| leads(mesh, exit, goal)),
                };
                exits.extend(target.map(|target| (seconds, exit, target, itinerary)));
            }
        }
        exits.sort_by_key(|(seconds, exit, target, _)| (seconds + exit.position.distance(*target) / speed).to_bits());
        let onward = exits.into_iter().take(MAX_EXITS).filter_map(|(seconds, exit, target, itinerary)| {
            let plan = mesh.plan(exit, target, false);
            // There is no sense in getting off to get on again.
            let gets_on_again = matches!(plan.leg.link.as_deref().map(|link| &link.technique),
                Some(Technique::Ride(ride)) if ride.itinerary[0].sides[1].is_on(&start));
            (!gets_on_again).then_some((seconds + plan.cost / speed, itinerary))
        });
        let best = |ways: Vec<(f32, Itinerary)>| ways.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|way| way.1);
        best(direct).or_else(|| best(onward.collect()))
    }

    fn route_aboard(&mut self, around: Surroundings, outlook: &mut Outlook) {
        let Some(bound) = &self.bound_goal else { return };
        let is_new = bound.way_aboard.is_empty() && self.is_unrouted() && self.rider.is_none();
        if !is_new && (!outlook.is_review || still_holds(&bound.way_aboard, around)) {
            return;
        }
        let platform = bound.deck.map(|(platform, _)| platform);
        let transfers = outlook.transfers(around, [platform, None]);
        let start = self.foothold.or_else(|| Foothold::find(&self.mover, around.mesh));
        let ends = start.map(|start| start.spot(&self.mover, around.mesh)).zip(self.goal_side(around));
        let way = ends.and_then(|(start, side)| self.best_aboard(start, side, &transfers, around));
        let (is_found, goal) = (way.is_some(), self.mover.position);
        self.bound_goal.iter_mut().for_each(|bound| bound.way_aboard = way.clone().unwrap_or_default());
        let may_come = platform.is_some_and(|platform| is_hosted(platform, around));
        self.rider = (!is_found && may_come).then(|| Box::new(Rider::new(Vec::new(), goal, around.level.parts.clock)));
        if is_found || may_come { self.resume_journey() } else { self.give_up() }
    }

    /// The itinerary that gets a body on the ground at `start` onto the deck at `goal` soonest, by straight lines.
    fn best_aboard(
        &self,
        start: Spot,
        goal: TransferSide,
        transfers: &[Arc<Transfer>],
        around: Surroundings,
    ) -> Option<Itinerary> {
        let boardings = transfers.iter().filter(|transfer| transfer.sides[0].platform.is_none());
        let ways = boardings.filter_map(|boarding| {
            let mut way = vec![Arc::clone(boarding)];
            if !boarding.sides[1].is_on(&goal) {
                let ends_there = |rest: &Itinerary| rest[rest.len() - 1].sides[1].is_on(&goal);
                way.extend(navmesh::itineraries(boarding.sides[1], transfers.iter()).into_iter().find(ends_there)?);
            }
            leads(around.mesh, start, boarding.start()).then_some(())?;
            Some((self.duration(&way, start.position.distance(boarding.start()), around)?, way))
        });
        ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|way| way.1)
    }

    fn travel_speed(&self) -> f32 {
        self.mover.metrics.speed.min(self.top_speed())
    }

    /// The seconds to the end of `itinerary`, if it has `metres` to walk to the start.
    fn duration(&self, itinerary: &[Arc<Transfer>], metres: f32, around: Surroundings) -> Option<f32> {
        let (speed, level) = (self.travel_speed(), around.level);
        let clock = level.parts.clock + f64::from(metres / speed);
        navmesh::duration(itinerary, level, clock, &around.mesh.metrics, speed).map(|seconds| seconds + metres / speed)
    }

    /// After the searches, on the ground: joins those who wait for the ride that comes next, or leaves them.
    pub fn join_ride(&mut self, around: Surroundings) {
        let on_ground = self.wants_to_travel() && self.aboard().is_none() && !self.is_passing();
        let Some((journey, plan)) = self.journey.as_ref().and_then(|journey| Some((journey, journey.plan.as_ref()?)))
        else {
            return;
        };
        let way_aboard = self.bound_goal.as_ref().map_or(&[][..], |bound| &bound.way_aboard);
        let itinerary = match plan.leg.link.as_deref().map(|link| &link.technique) {
            _ if !on_ground => return,
            Some(Technique::Ride(ride)) => &ride.itinerary,
            None if plan.is_complete
                && way_aboard.first().is_some_and(|first| first.start().distance(plan.end()) < SAME_GOAL) =>
            {
                way_aboard
            }
            _ => return self.rider = None,
        };
        if let Some(rider) = self.rider.as_mut().filter(|rider| rider.next() == itinerary.first()) {
            if rider.itinerary != itinerary {
                rider.itinerary = itinerary.to_vec();
            }
            return rider.goal = journey.goal;
        }
        let mut from = self.mover.position.xz();
        let corners = plan.leg.corridor.corners(from);
        let length: f32 = corners.map(|corner| std::mem::replace(&mut from, corner.at).distance(corner.at)).sum();
        let body = &self.mover.metrics;
        let range = body.radius * if self.steering.is_hindered { JOINING_THRONG } else { JOINING }
            + body.braking_distance(body.speed);
        let is_near = length < range;
        self.rider = is_near.then(|| Box::new(Rider::new(itinerary.to_vec(), journey.goal, around.level.parts.clock)));
        if is_near {
            self.aside = None;
            self.revisions.way = self.revisions.way.wrapping_add(1);
            // Its plan may be old, and count on a platform that has left.
            self.plan_again();
        }
    }

    /// The platforms that it waits for, each with its stop and with whether it is getting on or off there now.
    pub fn wanted_stops(&self) -> impl Iterator<Item = (MachineId, usize, bool)> {
        let next = self.rider.iter().filter_map(|rider| Some((rider.next()?, rider.stage != Stage::Waiting)));
        next.flat_map(|(next, is_called)| {
            next.sides.iter().filter_map(move |side| Some((side.platform?, side.stop?, is_called)))
        })
    }
}

/// Whether there is a way from `start` to `goal`.
fn leads(mesh: &NavMesh, start: Spot, goal: Vec3) -> bool {
    mesh.locate(goal).is_some_and(|goal| mesh.reach_from(start.polygon).holds(goal.polygon))
}
