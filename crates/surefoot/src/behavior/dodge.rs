//! Getting round a threat at close quarters. The shortest way out of a room leads through the threat, so a runaway
//! plays out a few ways of circling it, and takes the one that gets past best.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::target::Target;
use super::view::View;
use crate::body::Metrics;
use crate::navmesh::{NavMesh, Spot};
use crate::path::{Field, FieldLimits};

/// Seconds in a step of a rehearsal, and how many steps it has.
const STEP: f32 = 0.125;
const STEPS: usize = 26;
/// The agent is sent to where the rehearsal has it after this many steps.
const AIMED_STEP: usize = 4;
/// The distances that it tries to keep, in summed radii.
const BERTHS: [f32; 3] = [2.0, 2.8, 4.0];
/// How fast it lets a larger distance shrink to that, in 1/s.
const DARING: [f32; 2] = [1.0, 3.0];
/// Steps for which it first draws the threat to the other side.
const FEINTS: [usize; 2] = [0, 6];
/// In summed radii. Any nearer to the threat, and it is caught.
const CAUGHT_GAP: f32 = 1.8;
/// In summed radii. A wider gap is no safer.
const SAFE_GAP: f32 = 3.0;
/// It is past once it has this lead on the way out, in metres.
const LEAD: f32 = 2.0;
/// What a metre of gap is worth, in metres of lead.
const GAP_WORTH: f32 = 8.0;
/// Likewise a second that is saved.
const SECOND_WORTH: f32 = 1.0;
/// Likewise keeping to the side that it has chosen.
const SAME_SIDE_WORTH: f32 = 1.5;
/// A threat that is slower, in m/s, is taken to stay where it is.
const STANDING: f32 = 0.5;

#[derive(Debug, Clone, Copy)]
pub(super) struct Dodge {
    /// Where to run to for now.
    pub aim: Vec3,
    /// Which way round the threat: 1 or -1.
    pub side: f32,
    /// The least distance to the threat on the way, and what would be enough.
    gap: (f32, f32),
    pub gets_past: bool,
    /// The shortest way will do from here.
    pub is_past_already: bool,
    score: f32,
}

impl Dodge {
    pub fn is_safe(&self) -> bool {
        self.gap.0 >= self.gap.1
    }
}

/// A runaway and a threat that can walk straight at it.
pub(super) struct Encounter<'a> {
    view: &'a View<'a>,
    runners: [Runner; 2],
    /// Their summed radii.
    reach: f32,
}

#[derive(Clone, Copy)]
struct Runner {
    spot: Spot,
    velocity: Vec2,
    speed: f32,
    acceleration: f32,
}

#[derive(Clone, Copy)]
struct Tactic {
    side: f32,
    berth: f32,
    daring: f32,
    feint: usize,
}

impl Runner {
    fn new(spot: Spot, velocity: Vec3, body: &Metrics) -> Self {
        Self { spot, velocity: velocity.xz(), speed: body.speed, acceleration: body.acceleration }
    }

    fn at(&self) -> Vec2 {
        self.spot.position.xz()
    }

    /// Heights are left as they were.
    fn step(&mut self, mesh: &NavMesh, heading: Vec2) {
        self.velocity = self.velocity.move_towards(heading * self.speed, self.acceleration * STEP);
        let mut left = STEP;
        for _ in 0..2 {
            let traced = mesh.trace(self.spot.polygon, self.at(), self.velocity * left, |_, _| true);
            let travel = self.velocity * (left * traced.share);
            self.spot = Spot { polygon: traced.polygon, position: self.spot.position + travel.extend(0.0).xzy() };
            let Some(wall) = traced.wall else { break };
            (self.velocity, left) = (wall * wall.dot(self.velocity), left * (1.0 - traced.share));
        }
    }
}

impl<'a> Encounter<'a> {
    pub fn between(view: &'a View<'a>, threat: &Target) -> Option<Self> {
        let own = &view.own;
        let (here, there) = (own.footing()?, threat.footing_on(own.mesh)?);
        let mut runners = [
            Runner::new(here, own.agent.mover().velocity, own.body()),
            Runner::new(there, threat.velocity, threat.body()),
        ];
        if runners[1].velocity.length() < STANDING && !threat.is_crossing() {
            runners[1].speed = 0.0;
        }
        let (polygon, travel) = (there.polygon, runners[0].at() - runners[1].at());
        let is_open = own.mesh.trace(polygon, runners[1].at(), travel, |_, _| true).polygon == here.polygon;
        is_open.then_some(Self { view, runners, reach: own.body().radius + threat.radius() })
    }

    pub fn is_threat_standing(&self) -> bool {
        self.runners[1].speed == 0.0
    }

    /// Whether running along `heading` brings the threat too near too fast.
    pub fn is_rash(&self, heading: Vec2) -> bool {
        let careful = Tactic { side: 1.0, berth: BERTHS[1], daring: DARING[0], feint: 0 };
        self.steer(&self.runners, heading, careful) != heading
    }

    /// The best way round toward `exit`. `habit` is the side that it took last, or 0.
    pub fn dodge(&self, exit: Spot, range: f32, habit: f32) -> Option<Dodge> {
        let limits = FieldLimits { is_two_way: true, ..FieldLimits::of(range) };
        self.view.with_field(self.view.own.mesh, exit, limits, |field| {
            let styles = BERTHS.into_iter().flat_map(|berth| DARING.map(|daring| (berth, daring)));
            let tactics = styles.flat_map(|(berth, daring)| {
                FEINTS.into_iter().flat_map(move |feint| [1.0, -1.0].map(|side| Tactic { side, berth, daring, feint }))
            });
            tactics.map(|tactic| self.rehearse(tactic, field, habit)).max_by(|a, b| a.score.total_cmp(&b.score))
        })
    }

    /// `heading`, or else the nearest one on the tactic's side that keeps its distance.
    fn steer(&self, [own, threat]: &[Runner; 2], heading: Vec2, tactic: Tactic) -> Vec2 {
        let (away, gap) = (own.at() - threat.at()).normalize_and_length();
        /// Some of its speed is always kept for circling.
        const MOST_RETREAT: f32 = 0.95;
        let retreat =
            ((threat.speed - tactic.daring * (gap - tactic.berth * self.reach)) / own.speed).min(MOST_RETREAT);
        if retreat <= -1.0 || heading.dot(away) >= retreat {
            return heading;
        }
        away * retreat + away.perp() * tactic.side * (1.0 - retreat * retreat).sqrt()
    }

    fn rehearse(&self, tactic: Tactic, exit: &Field, habit: f32) -> Dodge {
        let (mesh, mut runners) = (self.view.own.mesh, self.runners);
        let first_gap = runners[0].at().distance(runners[1].at());
        let (mut aim, mut gap, mut lead, mut steps) = (runners[0].spot, f32::INFINITY, 0.0, 0);
        let mut has_swerved = false;
        while steps < STEPS && (lead < LEAD || steps < AIMED_STEP) {
            let side = if steps < tactic.feint { -tactic.side } else { tactic.side };
            let shortest = exit.heading_to_start(runners[0].spot);
            let heading = self.steer(&runners, shortest, Tactic { side, ..tactic });
            has_swerved |= heading != shortest;
            runners[0].step(mesh, heading);
            runners[1].step(mesh, (runners[0].at() - runners[1].at()).normalize_or_zero());
            steps += 1;
            aim = if steps <= AIMED_STEP { runners[0].spot } else { aim };
            gap = gap.min(runners[0].at().distance(runners[1].at()));
            let [own, theirs] = runners.map(|runner| exit.distance_to(runner.spot).min(crate::MAX_COORDINATE));
            lead = (theirs - own).clamp(-LEAD, LEAD);
        }
        self.view.spend(steps);
        let side = if tactic.feint > 0 { -tactic.side } else { tactic.side };
        let score = lead + GAP_WORTH * gap.min(SAFE_GAP * self.reach) - SECOND_WORTH * STEP * steps as f32
            + SAME_SIDE_WORTH * f32::from(side == habit);
        Dodge {
            aim: mesh.nearest_in(aim.polygon, aim.position.xz()).position,
            side,
            gap: (gap, (CAUGHT_GAP * self.reach).min(0.9 * first_gap)),
            gets_past: lead >= LEAD,
            is_past_already: lead >= LEAD && !has_swerved,
            score,
        }
    }
}
