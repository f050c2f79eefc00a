//! Works out how a body could leap between two spots, and has the mover try it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::clearance;
use super::flight::flight_time;
use crate::body::Mover;
use crate::geometry::{Bounds, flat};
use crate::moves::ledges::Findings;
use crate::navmesh::{Action, Connection, Flaw, Leap, NavMesh, Rehearsal, Spot, Technique};
use crate::store::digest;
use crate::work;

/// The longest link that the bake looks for, in metres.
const MAX_REACH: f32 = 50.0;
/// Where there is room, a leap is lengthened so that a runner keeps this share of its speed, by at most this many
/// body radii.
const PACE_SHARE: f32 = 0.7;
const MAX_STRETCH: f32 = 4.0;
/// Shares of the full jump height to choose from.
const HEIGHTS: [f32; 4] = [0.4, 0.6, 0.8, 1.0];
/// Shares of the top speed at which a jump over or under something is tried.
const ARCHING_SHARES: [f32; 3] = [0.6, 0.35, 0.9];
/// In seconds. A drop that starts far from its ledge gets there within this time.
const LONGEST_LEAD: f32 = 3.0;
/// Lets a landing that is exactly at a limit pass, in metres.
const ROUNDING: f32 = 0.002;
/// The work of designing one leap.
const DESIGN_WORK: usize = 150;

pub(crate) struct Leaper<'a> {
    pub mesh: &'a NavMesh,
    gravity: f32,
    can_drop: bool,
    /// In m/s. It designs no leap that needs more.
    speed_cap: f32,
    /// 0 if jumps are forbidden.
    pub jump_height: f32,
    /// No leap is longer, from navmesh to navmesh.
    pub reach: f32,
    /// No leap needs more ground before or after it.
    pub run_length: f32,
}

/// What a proof may try.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freedom {
    /// The ends stay where the level's maker has put them.
    FixedEnds,
    /// The ends may move apart to suit a runner.
    Plain,
    /// It also measures the room over and under what is in the way, and fits a jump to that.
    Fitted,
}

/// One way of leaping.
#[derive(Clone, Copy, PartialEq)]
enum LeapKind {
    Drop,
    /// With the height of the jump.
    Jump(f32),
    /// From the very brink to the very brink.
    Stretch,
    /// Straight up, and then over.
    Hop,
}

/// A line of flight, and the free ground before and after it.
#[derive(Clone, Copy)]
struct FlightLine {
    from: Spot,
    to: Spot,
    heading: Vec2,
    behind: f32,
    beyond: f32,
}

impl<'a> Leaper<'a> {
    pub fn new(mesh: &'a NavMesh) -> Self {
        let (body, gravity) = (&mesh.metrics, mesh.level.gravity());
        let jump_height = if mesh.forbids(Action::Jump.name()) { 0.0 } else { body.jump_height };
        let can_drop = body.max_drop > 0.0 && !mesh.forbids(Action::Drop.name());
        let run_length = (body.braking_distance(body.top_speed()) + (MAX_STRETCH + 1.0) * body.radius).min(MAX_REACH);
        let mut leaper =
            Self { mesh, gravity, can_drop, speed_cap: f32::INFINITY, jump_height, reach: 0.0, run_length };
        leaper.reach = leaper.range(-body.max_drop).min(MAX_REACH);
        leaper
    }

    /// For an agent with a top speed of its own.
    pub fn capped(self, speed_cap: f32) -> Self {
        Self { speed_cap, ..self }
    }

    pub fn can_leap(&self) -> bool {
        self.jump_height > 0.0 || self.can_drop
    }

    fn upward_speed(&self, height: f32) -> f32 {
        (2.0 * self.gravity * height).sqrt()
    }

    /// The longest link to ground that is `rise` higher.
    pub fn range(&self, rise: f32) -> f32 {
        let body = &self.mesh.metrics;
        let jumped = body.air_speed * flight_time(self.upward_speed(self.jump_height), rise, self.gravity);
        let dropped = body.speed * flight_time(0.0, rise, self.gravity);
        dropped.max(if self.jump_height > 0.0 { jumped } else { 0.0 }) + 2.0 * body.ledge_margin + body.foot_radius
    }

    fn check_limits(&self, from: Vec3, to: Vec3) -> Result<(), Flaw> {
        let (body, rise) = (&self.mesh.metrics, to.y - from.y);
        // A body that may not drop at all jumps only up.
        let depth = if body.max_drop > 0.0 { -rise - body.max_drop } else { body.step - rise };
        match () {
            () if rise >= -body.step && body.is_afloat(&self.mesh.level, from) => Err(Flaw::TooHigh(rise.max(0.0))),
            () if rise > self.jump_height + ROUNDING => Err(Flaw::TooHigh(rise - self.jump_height)),
            () if depth > ROUNDING => Err(Flaw::TooDeep((-rise - body.max_drop).max(0.0))),
            () if from.xz().distance(to.xz()) > self.range(rise) => Err(Flaw::TooFar),
            () => Ok(()),
        }
    }

    pub fn may_reach(&self, from: Vec3, to: Vec3) -> bool {
        self.check_limits(from, to).is_ok()
    }

    /// Whether it would, if the two were a little nearer.
    pub fn nearly_reaches(&self, from: Vec3, to: Vec3) -> bool {
        const NEARLY: f32 = 0.92;
        self.may_reach(from, from.lerp(to, NEARLY).with_y(to.y))
    }

    /// Rules out most hopeless pairs with a few rays, which cost far less than a flight.
    pub fn has_room(&self, from: Vec3, to: Vec3) -> bool {
        let (body, solid_index) = (&self.mesh.metrics, self.mesh.level.solid_index());
        let [start, end] = [from, to].map(|feet| feet + Vec3::Y * (body.hip + body.head) / 2.0);
        let is_clear_by = |apex: Vec3| !solid_index.is_blocked(apex, end) && !solid_index.is_blocked(start, apex);
        let top = start.y + self.jump_height;
        let share =
            ((top - start.y).sqrt() / ((top - start.y).sqrt() + (top - end.y).max(0.0).sqrt()).max(1e-6)).max(0.5);
        let apex = start.lerp(end, if to.y > from.y { 1.0 - share } else { 0.6 });
        is_clear_by(apex.with_y(start.y.max(end.y))) || (self.jump_height > 0.0 && is_clear_by(apex.with_y(top)))
    }

    /// A link that the mover has flown, between two places that stay as they are.
    pub fn prove(&self, from: Spot, to: Spot) -> Result<Connection, Flaw> {
        work::finish(self.prove_with([from, to], Freedom::FixedEnds, &mut Findings::default()))
    }

    pub(super) async fn prove_with(
        &self,
        [from, to]: [Spot; 2],
        freedom: Freedom,
        findings: &mut Findings<'_>,
    ) -> Result<Connection, Flaw> {
        self.check_limits(from.position, to.position)?;
        let heading = (to.position - from.position).xz().try_normalize().ok_or(Flaw::Obstructed)?;
        let room = |spot: Spot, direction: Vec2| self.mesh.slide(spot, direction * self.run_length).1;
        let line = FlightLine { from, to, heading, behind: room(from, -heading), beyond: room(to, heading) };
        let is_fixed = freedom == Freedom::FixedEnds;
        let mut flaw = Flaw::TooFar;
        for kind in self.kinds(&line) {
            let line = if is_fixed { line } else { self.stretched(line, kind) };
            if let Some(link) = self.fly(&line, kind, findings, &mut flaw).await {
                return Ok(link);
            }
        }
        let fitted = (freedom != Freedom::Plain).then(|| clearance::jump_height(self, from.position, to.position));
        let Some(height) = fitted.flatten() else { return Err(flaw) };
        for share in ARCHING_SHARES.into_iter().take(if is_fixed { 1 } else { ARCHING_SHARES.len() }) {
            let line = if is_fixed { line } else { self.arched(line, height, share) };
            if let Some(link) = self.fly(&line, LeapKind::Jump(height), findings, &mut flaw).await {
                return Ok(link);
            }
        }
        Err(flaw)
    }

    /// The link, if the mover gets from the start of its run-up onto the navmesh at its end. If it is within range, the
    /// `flaw` becomes that something is in the way.
    async fn fly(
        &self,
        line: &FlightLine,
        kind: LeapKind,
        findings: &mut Findings<'_>,
        flaw: &mut Flaw,
    ) -> Option<Connection> {
        work::count(DESIGN_WORK);
        work::pause().await;
        let can_take_off = kind == LeapKind::Drop || !self.mesh.metrics.is_afloat(&self.mesh.level, line.from.position);
        let leap = self.design(line, kind).filter(|_| can_take_off)?;
        *flaw = Flaw::Obstructed;
        let (mesh, start) = (self.mesh, self.mesh.slide(line.from, leap.heading * -leap.run_up).0.position);
        let landing = self.rehearse(&leap, start, findings)?;
        let mut link = Connection::new(line.from, line.to, Technique::Leap(leap));
        link.areas = mesh.is_aboard_near(line.to, landing).then(|| leap.passed_areas(&link, mesh))?;
        let has_headroom = mesh.crouches_on(&link) == mesh.metrics.is_crouched();
        (has_headroom && mesh.factor_of(&link).is_finite()).then_some(link)
    }

    /// Where a body that starts at rest at `start` comes down, if the leap works.
    fn rehearse(&self, leap: &Leap, start: Vec3, findings: &mut Findings) -> Option<Vec3> {
        let (level, body) = (&self.mesh.level, self.mesh.metrics);
        let key = digest(|writer| writer.put(&(start, *leap, body.is_crouched())));
        let fly = || {
            let mover = Mover::placed(level, body, start);
            let mut swept = mover.reach(0.0).union(Bounds::around([start]));
            let landed = leap.rehearse_within(&mover, level, &mut swept);
            Rehearsal { key, swept, landing: landed.map(|mover| mover.ground_position()) }
        };
        findings.rehearse(key, fly).landing
    }

    /// The kinds to try, the most natural first.
    fn kinds(&self, line: &FlightLine) -> impl Iterator<Item = LeapKind> + use<> {
        let (body, rise) = (&self.mesh.metrics, line.rise());
        let drop = (self.can_drop && rise < -body.step).then_some(LeapKind::Drop);
        let jumps = (self.jump_height > 0.0).then(|| {
            let mut heights = HEIGHTS
                .iter()
                .map(|share| share * self.jump_height)
                .filter(|&height| height >= rise + body.radius / 2.0);
            let lowest = heights.find(|&height| self.design(line, LeapKind::Jump(height)).is_some());
            let full = LeapKind::Jump(self.jump_height);
            let last = if self.design(line, full).is_none() {
                Some(LeapKind::Stretch)
            } else {
                (rise > body.step).then_some(LeapKind::Hop)
            };
            [lowest.map(LeapKind::Jump).filter(|&kind| kind != full), Some(full), last]
        });
        drop.into_iter().chain(jumps.into_iter().flatten().flatten())
    }

    fn flight_time(&self, line: &FlightLine, kind: LeapKind) -> f32 {
        flight_time(self.upward_speed(self.height(kind)), line.rise(), self.gravity)
    }

    fn height(&self, kind: LeapKind) -> f32 {
        match kind {
            LeapKind::Drop => 0.0,
            LeapKind::Jump(height) => height,
            LeapKind::Stretch | LeapKind::Hop => self.jump_height,
        }
    }

    fn top_speed(&self, kind: LeapKind) -> f32 {
        let speed = if kind == LeapKind::Drop { self.mesh.metrics.speed } else { self.mesh.metrics.air_speed };
        Leap::TOP_SHARE * speed.min(self.speed_cap)
    }

    /// Moves the landing in from the rim, and the lower end away from the higher.
    fn stretched(&self, line: FlightLine, kind: LeapKind) -> FlightLine {
        let body = &self.mesh.metrics;
        let (time, length) = (self.flight_time(&line, kind), line.length());
        let spare = (self.top_speed(kind) * time - length).max(0.0);
        let inset = (line.beyond / 2.0).min(body.radius / 2.0).min(spare / 2.0);
        let ledge = if kind == LeapKind::Drop { body.ledge_margin + body.foot_radius } else { 0.0 };
        let wanted =
            (PACE_SHARE * self.top_speed(kind) * time + ledge - length - inset).clamp(0.0, MAX_STRETCH * body.radius);
        let (back, onward) = match kind {
            LeapKind::Stretch | LeapKind::Hop => (0.0, inset),
            _ if line.rise() > body.step => (wanted.min(line.behind / 2.0), inset),
            _ => (0.0, (inset + wanted).min(line.beyond / 2.0)),
        };
        self.lengthened(line, back, onward, self.height(kind))
    }

    /// Moves the ends apart, so that a jump of `height` at a `share` of the top speed peaks between them.
    fn arched(&self, line: FlightLine, height: f32, share: f32) -> FlightLine {
        /// The share of the free ground at each end that this may take. The rest is for running up and stopping.
        const ROOM_SHARE: f32 = 0.75;
        let kind = LeapKind::Jump(height);
        let (speed, rising) = (share * self.top_speed(kind), self.upward_speed(height) / self.gravity);
        let extra = |seconds: f32, room: f32| (speed * seconds - line.length() / 2.0).clamp(0.0, ROOM_SHARE * room);
        self.lengthened(
            line,
            extra(rising, line.behind),
            extra(self.flight_time(&line, kind) - rising, line.beyond),
            height,
        )
    }

    fn lengthened(&self, line: FlightLine, back: f32, onward: f32, height: f32) -> FlightLine {
        let (from, to) =
            (self.mesh.slide(line.from, line.heading * -back).0, self.mesh.slide(line.to, line.heading * onward).0);
        // On a slope the ends also move up or down, which may put them out of range.
        if self.may_reach(from.position, to.position) && to.position.y - from.position.y <= height.max(line.rise()) {
            FlightLine { from, to, behind: line.behind - back, beyond: line.beyond - onward, ..line }
        } else {
            line
        }
    }

    /// How far into a hop it may start forward, for its feet to be above the ledge when they get there.
    fn release_height(&self, rise: f32) -> f32 {
        let (body, speed) = (&self.mesh.metrics, self.upward_speed(self.jump_height));
        let to_ledge = 2.0 * speed / self.gravity - flight_time(speed, rise, self.gravity);
        let time = (to_ledge - (2.0 * (body.radius - body.foot_radius) / body.acceleration).sqrt()).max(0.0);
        time * (speed - self.gravity * time / 2.0)
    }

    /// The leap of this kind, if the body's speed and acceleration allow it.
    fn design(&self, line: &FlightLine, kind: LeapKind) -> Option<Leap> {
        let (body, heading) = (&self.mesh.metrics, line.heading);
        let (time, top_speed, acceleration) =
            (self.flight_time(line, kind), self.top_speed(kind), body.planned_acceleration());
        let to_rim = || self.mesh.slide(line.from, heading * line.length()).1;
        // How far past the link's start it leaves the ground, and how far before its end it comes down.
        let (lead, run_out) = match kind {
            LeapKind::Drop => (to_rim() + body.ledge_margin + body.foot_radius, 0.0),
            LeapKind::Stretch => (
                to_rim() + body.ledge_margin,
                self.mesh.slide(line.to, heading * -line.length()).1 + 0.75 * body.ledge_margin,
            ),
            _ => (0.0, 0.0),
        };
        let distance = (line.length() - lead - run_out).max(0.0);
        let speed_within = |room: f32| (2.0 * acceleration * room).sqrt();
        let launch_limit = if kind == LeapKind::Hop {
            0.0
        } else {
            speed_within(line.behind * Leap::TOP_SHARE + lead).min(body.speed)
        };
        let landing_speed = speed_within(line.beyond + run_out + body.ledge_margin.min(body.radius) / 4.0);
        let covered = |cruise: f32| distance_flown(time, [launch_limit, landing_speed], cruise, acceleration);
        if covered(top_speed) < distance {
            return None;
        }
        let cruise = bisect(0.0, top_speed, |cruise| covered(cruise) >= distance);
        let slowest = if kind == LeapKind::Drop { (body.speed / 8.0).max(lead / LONGEST_LEAD) } else { 0.0 };
        let speed = cruise.max(slowest.min(Leap::TOP_SHARE * self.speed_cap)).min(launch_limit);
        let along = |distance: f32| flat::at_height(heading * distance, 0.0);
        Some(Leap {
            take_off: line.from.position + along(if kind == LeapKind::Drop { 0.0 } else { lead }),
            touchdown: line.to.position - along(run_out),
            run_out,
            heading,
            run_up: (body.braking_distance(speed) - lead).clamp(0.0, line.behind * Leap::TOP_SHARE),
            speed,
            upward_speed: self.upward_speed(self.height(kind)),
            landing_speed,
            peak_speed: cruise.max(speed),
            hold_until: (kind == LeapKind::Hop).then(|| line.from.position.y + self.release_height(line.rise())),
        })
    }
}

impl FlightLine {
    fn rise(&self) -> f32 {
        self.to.position.y - self.from.position.y
    }

    fn length(&self) -> f32 {
        self.from.position.xz().distance(self.to.position.xz())
    }
}

/// How far a body flies in `time` if it starts and ends within `limits`, and goes no faster than `cruise`.
fn distance_flown(time: f32, limits: [f32; 2], cruise: f32, acceleration: f32) -> f32 {
    let [first, last] = limits.map(|limit| limit.min(cruise).min(limits[0].min(limits[1]) + acceleration * time));
    let peak = cruise.min((first + last + acceleration * time) / 2.0);
    peak * time - ((peak - first) * (peak - first) + (peak - last) * (peak - last)) / (2.0 * acceleration)
}

/// The least value between `low` and `high` that `suffices`.
fn bisect(mut low: f32, mut high: f32, suffices: impl Fn(f32) -> bool) -> f32 {
    const ROUNDS: usize = 10;
    for _ in 0..ROUNDS {
        let middle = (low + high) / 2.0;
        (low, high) = if suffices(middle) { (low, middle) } else { (middle, high) };
    }
    high
}
