//! Finds transfers. It follows a platform through its round, notes what ground lies before each place on its rim, and
//! proves the best of those.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::rim::{self, INSET, RimPlace};
use super::{Passing, places};
use crate::body::Mover;
use crate::geometry::{Bounds, flat};
use crate::level::{Frame, Installed, Level, MachineId, Operation, Part, Parts};
use crate::moves::flight_time;
use crate::navmesh::{Action, Line, NavMesh, Spot, Transfer, TransferSide};

/// Bound the work for one platform and one other side.
const MAX_TIMES: f64 = 512.0;
const MAX_MOMENTS: usize = 4096;
const MAX_ATTEMPTS: usize = 32;
const MAX_TRANSFERS: usize = 32;
const MAX_LINES: usize = 9;
/// In metres. Lines that are nearer to each other belong to one transfer.
const SPACING: f32 = 6.0;
/// In metres: how much further than its neighbour ground may be, for a body that walks there.
const WALKING_REACH: f32 = 2.0;
/// In metres: the room that a line should have on each side.
const ELBOW_ROOM: f32 = 1.2;
/// The shares of the body's upward speed that it tries, in this order.
const JUMPS: [f32; 2] = [0.7, 1.0];
/// A line is proven with this share of the body's speeds, and also when it sets out this many seconds early or late.
const SPEED_SHARE: f32 = 0.8;
const LEEWAY: f32 = 0.05;

/// A platform, and the other one unless the other side is the ground, at one time.
type Moment = [Option<Part>; 2];

/// Two places that are near at one moment. The first is on the platform's rim.
#[derive(Clone, Copy)]
struct Candidate {
    moment: usize,
    spots: [Spot; 2],
    regions: [u32; 2],
    /// In the level's coordinates.
    points: [Vec3; 2],
    is_at_rest: bool,
    /// The lower, the better.
    score: f32,
}

struct Finder<'a> {
    /// The ground's, and those of the two sides.
    ground: &'a NavMesh,
    meshes: [&'a NavMesh; 2],
    moments: Vec<Moment>,
}

/// All transfers between `platform` and `other`, which is the ground if it is `None`, in both directions.
pub(crate) fn find_transfers(mesh: &NavMesh, platform: MachineId, other: Option<MachineId>) -> Vec<Arc<Transfer>> {
    let machines = [Some(platform), other].map(|id| Some((id?, mesh.level.machines.get(id?)?)));
    let states = |side: usize, clock: f64| -> Vec<Option<Part>> {
        match machines[side] {
            None => vec![None],
            Some((id, installed)) if installed.is_operated_by(Operation::Timetable) => {
                vec![Some(Part::new(id, Arc::clone(installed), clock))]
            }
            Some((id, installed)) => {
                let stops = 0..installed.platform().map_or(0, |platform| platform.stops.len());
                stops.map(|stop| Some(Part::docked(id, Arc::clone(installed), stop, clock))).collect()
            }
        }
    };
    let at = |clock: f64| {
        let others = states(1, clock);
        Vec::from_iter(
            states(0, clock).into_iter().flat_map(|own| others.iter().map(move |other| [own.clone(), other.clone()])),
        )
    };
    let times = times(&Vec::from_iter(machines.into_iter().flatten().map(|(_, installed)| &**installed)), mesh);
    let found = Finder::run(mesh, [Some(platform), other], times.into_iter().flat_map(at).take(MAX_MOMENTS).collect());
    // Two motions that are out of step may have been near only once.
    let recurs = |transfer: &Arc<Transfer>| {
        /// In seconds: long after the round in which it was found.
        const LATER: f64 = 10_000.0;
        crate::navmesh::duration(std::slice::from_ref(transfer), &mesh.level, LATER, &mesh.metrics, 1.0).is_some()
    };
    found.into_iter().filter(recurs).collect()
}

/// The transfers that a platform which the host moves has in the next seconds, if it goes on as it does.
pub(crate) fn transfers_ahead(mesh: &NavMesh, level: &Level, platform: MachineId) -> Vec<Arc<Transfer>> {
    /// In seconds.
    const TIMES: [f32; 3] = [1.5, 3.5, 7.0];
    let Some(part) = level.parts.get(platform) else { return Vec::new() };
    let (mut found, reach) = (Vec::new(), Vec3::splat(reach(mesh)));
    let others = level.parts.iter().filter(|other| other.id != platform).map(Some);
    for other in others.chain([None]) {
        let is_moving = part.is_moving() || other.is_some_and(Part::is_moving);
        for seconds in &TIMES[..if is_moving { TIMES.len() } else { 1 }] {
            let ahead = |part: &Part| part.frame_in(*seconds).bounds_to_world(&part.installed.extent);
            let is_near = other.is_none_or(|other| ahead(other).overlaps(&ahead(part).grown(reach)));
            let moment = || [Some(part), other].map(|part| part.map(|part| part.forecast(*seconds)));
            let sides = [Some(platform), other.map(|other| other.id)];
            found.extend(is_near.then(|| Finder::run(mesh, sides, vec![moment()])).into_iter().flatten());
        }
    }
    found
}

/// In metres: nothing that is further from a platform can be got to from it.
fn reach(mesh: &NavMesh) -> f32 {
    let (body, gravity) = (&mesh.metrics, mesh.level.gravity());
    let leap = body.air_speed * flight_time((2.0 * gravity * body.jump_height).sqrt(), 0.0, gravity);
    let leaps = if mesh.level.auto_links { leap.max(body.max_drop).max(body.jump_height) } else { 0.0 };
    leaps.max(WALKING_REACH)
}

/// First those at which a platform waits, and then enough others that it moves a body's width between two.
fn times(machines: &[&Installed], mesh: &NavMesh) -> Vec<f64> {
    /// Motions that are out of step are followed for this many of the longest round.
    const ROUNDS: f64 = 4.0;
    const IN_STEP: f64 = 0.01;
    let periods = || machines.iter().flat_map(|installed| installed.periods());
    let Some(longest) = periods().reduce(f64::max) else { return vec![0.0] };
    let is_in_step = periods().all(|period| (longest / period - (longest / period).round()).abs() < IN_STEP);
    let span = if is_in_step { longest } else { ROUNDS * longest };
    let speed = f64::from(machines.iter().map(|installed| installed.top_speed()).sum::<f32>());
    let count = (span * speed / f64::from(mesh.metrics.radius)).ceil().min(MAX_TIMES);
    let resting = machines.iter().flat_map(|installed| installed.resting_times());
    resting.chain((0..count as u32).map(|index| span * f64::from(index) / count)).collect()
}

fn frame_of(part: &Option<Part>) -> Frame {
    part.as_ref().map_or(Frame::GROUND, |part| part.frame)
}

impl<'a> Finder<'a> {
    fn run(ground: &'a NavMesh, sides: [Option<MachineId>; 2], moments: Vec<Moment>) -> Vec<Arc<Transfer>> {
        let [Some(own), Some(other)] = sides.map(|side| side.map_or(Some(ground), |id| ground.deck(id))) else {
            return Vec::new();
        };
        let finder = Self { ground, meshes: [own, other], moments };
        let mut candidates = finder.candidates(&rim::places(own));
        candidates.sort_by(|a, b| a.score.total_cmp(&b.score));
        [0, 1].into_iter().flat_map(|from| finder.choose(&candidates, from)).map(Arc::new).collect()
    }

    fn candidates(&self, rim: &[RimPlace]) -> Vec<Candidate> {
        let (reach, mut found, mut seen) = (reach(self.ground), Vec::new(), Vec::new());
        for (index, moment) in self.moments.iter().enumerate() {
            let frames = moment.each_ref().map(frame_of);
            let is_at_rest = moment.iter().flatten().all(|part| part.frame_in(LEEWAY) == part.frame_in(-LEEWAY));
            let near = frames[1].bounds_to_local(&frames[0].bounds_to_world(&self.meshes[0].bounds()));
            if seen.contains(&frames) || !self.meshes[1].bounds().overlaps(&near.grown(Vec3::splat(reach))) {
                continue;
            }
            seen.extend(is_at_rest.then_some(frames));
            found.extend(rim.iter().filter_map(|place| self.before(place, index, is_at_rest, reach)));
        }
        found
    }

    /// The ground that lies before a place on the rim.
    fn before(&self, place: &RimPlace, moment: usize, is_at_rest: bool, reach: f32) -> Option<Candidate> {
        /// In metres: how much room a body on the other side leaves to the platform.
        const BERTH: f32 = 0.15;
        /// The cosine of the widest angle between a line and the way straight out.
        const ASKEW: f32 = 0.7;
        /// In metres of a line's length: what a metre of rise counts for, and that the platform does not wait.
        const RISE_COST: f32 = 2.0;
        const MOVING_COST: f32 = 1.0;
        let ([own, other], body) = (self.meshes, &self.ground.metrics);
        let frames = self.moments[moment].each_ref().map(frame_of);
        let (point, outward) = (frames[0].to_world(place.spot.position), frames[0].direction_to_world(place.outward));
        let clear = body.ledge_margin + (1.0 + INSET) * body.radius;
        let beyond = frames[1].to_local(point + flat::at_height(outward * (clear + BERTH), 0.0));
        let nearest = other.nearest(beyond, reach, |id| places::is_safe(other, id))?;
        let (heading, distance) = (frames[1].to_world(nearest.position) - point).xz().normalize_and_length();
        if heading.dot(outward) < ASKEW || distance < clear {
            return None;
        }
        let onward = frames[1].direction_to_local(heading);
        let spot = Some(other.slide(nearest, onward * INSET * body.radius).0)
            .filter(|spot| places::is_safe(other, spot.polygon))?;
        let cramp = |mesh: &NavMesh, spot: Spot, heading: Vec2| {
            [1.0, -1.0]
                .map(|side| 1.0 - mesh.slide(spot, heading.perp() * side * ELBOW_ROOM).1 / ELBOW_ROOM)
                .iter()
                .sum::<f32>()
        };
        let points = [point, frames[1].to_world(spot.position)];
        let score = distance
            + RISE_COST * (points[1].y - point.y).abs()
            + MOVING_COST * f32::from(!is_at_rest)
            + (cramp(own, place.spot, place.outward) + cramp(other, spot, onward)) * body.radius;
        let regions = [own.region(place.spot.polygon), other.region(spot.polygon)];
        Some(Candidate { moment, spots: [place.spot, spot], regions, points, is_at_rest, score })
    }

    /// The transfers that start on the side `from`.
    fn choose(&self, candidates: &[Candidate], from: usize) -> Vec<Transfer> {
        let (mut chosen, mut transfers, mut failures) = (Vec::<&Candidate>::new(), Vec::new(), Vec::new());
        for candidate in candidates {
            let attempts = failures.iter().filter(|&&regions| regions == candidate.regions).count();
            let is_served = chosen.iter().any(|known| self.serves(known, candidate));
            if is_served || attempts >= MAX_ATTEMPTS || !self.is_in_range(candidate, from) {
                continue;
            }
            let Some(mut transfer) = self.moves().find_map(|kind| self.prove(candidate, from, kind)) else {
                failures.push(candidate.regions);
                continue;
            };
            let mut starts = vec![self.start_of(candidate, from)];
            let is_beside = |other: &&Candidate| {
                other.moment == candidate.moment && other.spots != candidate.spots && self.serves(candidate, other)
            };
            // Leapers go one at a time.
            for other in
                candidates.iter().filter(is_beside).filter(|_| transfer.action == Action::Walk).take(2 * MAX_LINES)
            {
                if let Some(beside) = self.prove(other, from, (Action::Walk, 0.0)).filter(|_| starts.len() < MAX_LINES)
                {
                    transfer.lines.extend(beside.lines);
                    starts.push(self.start_of(other, from));
                }
            }
            transfer.places = places::behind(&starts, self.meshes[from], &transfer);
            transfers.push(transfer);
            chosen.push(candidate);
            if transfers.len() == MAX_TRANSFERS {
                break;
            }
        }
        transfers
    }

    /// Whether a transfer at `known` leaves no need for one at `other`. Each stop is worth one, but not each place that
    /// a platform passes.
    fn serves(&self, known: &Candidate, other: &Candidate) -> bool {
        let offsets = [0, 1].map(|side| known.spots[side].position - other.spots[side].position);
        let [on_deck, beyond] =
            offsets.map(|offset| offset.xz().length() < SPACING && offset.y.abs() < self.ground.metrics.storey_gap());
        known.regions == other.regions && ((on_deck && beyond) || (!other.is_at_rest && (on_deck || known.is_at_rest)))
    }

    fn is_in_range(&self, candidate: &Candidate, from: usize) -> bool {
        let (body, rise) = (&self.ground.metrics, candidate.points[1 - from].y - candidate.points[from].y);
        (-body.max_drop.max(body.step)..=body.jump_height.max(body.step)).contains(&rise)
    }

    /// Each with its upward speed, the gentlest first.
    fn moves(&self) -> impl Iterator<Item = (Action, f32)> {
        let (body, level) = (&self.ground.metrics, &self.ground.level);
        let jumps = JUMPS.map(|share| (Action::Jump, share * (2.0 * level.gravity() * body.jump_height).sqrt()));
        let leaps = (body.max_drop > 0.0)
            .then_some((Action::Drop, 0.0))
            .into_iter()
            .chain(jumps.into_iter().filter(|jump| jump.1 > 0.0));
        std::iter::once((Action::Walk, 0.0)).chain(leaps.filter(|_| level.auto_links))
    }

    /// With the way back from it, in the coordinates of its side.
    fn start_of(&self, candidate: &Candidate, from: usize) -> (Spot, Vec2) {
        let back = (candidate.points[from] - candidate.points[1 - from]).xz().normalize_or_zero();
        (candidate.spots[from], frame_of(&self.moments[candidate.moment][from]).direction_to_local(back))
    }

    /// A transfer with one line and no places, if the body gets over by this move.
    fn prove(&self, candidate: &Candidate, from: usize, (action, upward_speed): (Action, f32)) -> Option<Transfer> {
        let (body, level, moment) = (self.ground.metrics, &*self.ground.level, &self.moments[candidate.moment]);
        let (order, offset) = ([from, 1 - from], candidate.points[1 - from] - candidate.points[from]);
        let (reach, rise) = (offset.xz().length(), offset.y);
        let on_foot = |metres: f32| body.travel_time(metres, [0.0, body.speed], body.speed);
        let seconds = match action {
            Action::Walk => on_foot(reach),
            Action::Drop if rise < -body.step => {
                on_foot(body.ledge_margin + body.radius) + flight_time(0.0, rise, level.gravity())
            }
            Action::Jump if upward_speed.powi(2) > 2.0 * level.gravity() * rise => {
                flight_time(upward_speed, rise, level.gravity())
            }
            _ => return None,
        };
        let side = |side: usize| {
            let part = moment[side].as_ref();
            let region = part.map_or(0, |_| candidate.regions[side]);
            TransferSide { platform: part.map(|part| part.id), stop: part.and_then(Part::stop), region }
        };
        let line = Line { ends: order.map(|side| candidate.spots[side].position), reach, rise, seconds };
        let shown = order.map(|side| candidate.points[side]);
        let transfer =
            Transfer { sides: order.map(side), lines: vec![line], action, upward_speed, places: Vec::new(), shown };
        let passing = Passing { transfer: &transfer, line: &line };
        let holds = |early: f32| {
            let parts = moment.iter().flatten().map(|part| part.forecast(-early - LEEWAY).forecast(LEEWAY));
            let preview = level.preview(Parts::of(parts));
            let start = preview.parts.frame_in(transfer.sides[0].platform, 0.0).to_world(line.ends[0]);
            let mover = Mover::placed(&preview, body, start);
            mover.platform() == transfer.sides[0].platform
                && passing.is_open(&preview, &body)
                && passing.rehearse(&mover, preview, SPEED_SHARE)
        };
        // One that waits only briefly may be there for the start of a step, or else for its end.
        let middles = if action == Action::Walk { &[0.5, 0.0, 1.0][..] } else { &[1.0] };
        let is_proven = |share: &f32| [0.0, LEEWAY, -LEEWAY].into_iter().all(|leeway| holds(share * seconds + leeway));
        middles.iter().any(is_proven).then_some(transfer)
    }
}

/// Holds all the ground that the transfers of a platform depend on.
pub(crate) fn survey(mesh: &NavMesh, installed: &Installed) -> Bounds {
    installed.range.grown(Vec3::splat(reach(mesh) + SPACING))
}
