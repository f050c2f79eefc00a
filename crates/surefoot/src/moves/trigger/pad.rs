//! Being thrown by a pad, or by several in turn. The bake lets the body fly with each of some ways of steering, and
//! keeps those that come down somewhere new. At the end an agent steers for that place.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::entrance::{Entrance, entrances};
use super::{LONGEST_WALK, advice, landing_after, with_triggers};
use crate::body::{FIXED_SLICE, FixedSlices, Metrics, Motion, Mover};
use crate::geometry::flat;
use crate::level::{Installed, Level, MachineId};
use crate::moves::{Arrival, Outcome, Performer, Readiness, Span, Stage, flight_time};
use crate::navmesh::{Attachment, Connection, Flaw, Launch, NavMesh, Piloting, Spot, Technique};
use crate::report::{Advice, EventKind, Next, Upcoming};
use crate::store::record;

/// It tries steering in this many directions, with these shares of its air speed.
const DIRECTIONS: u8 = 8;
const STEERING_SHARES: [f32; 2] = [0.4, 0.8];
/// In metres. Landings in one region that are nearer to each other are one.
const SPACING: f32 = 10.0;
/// Pads that throw it more often, or for more seconds, throw it round in a ring.
const MAX_THROWS: u8 = 8;
const LONGEST_FLIGHT: f32 = 60.0;

/// In seconds: how soon it tries to be back on the line of a pad's centre.
const CENTRING_TIME: f32 = 0.15;

/// How far a body has got.
#[derive(Debug, Clone, Copy, Default)]
struct Throws {
    count: u8,
    /// The pad of the last.
    pad: MachineId,
    /// Seconds that it has been on the ground since then.
    on_foot: f32,
    outcome: Outcome,
    /// Where the centre of that pad would have flown to by now, seen from above.
    centre_line: Vec2,
}

record!(Throws { 1 => count, 2 => pad, 3 => on_foot, 4 => outcome, 5 => centre_line = Vec2::ZERO });

/// A launch that is under way.
#[derive(Debug, Clone, Default)]
pub(crate) struct Thrown {
    /// As the host sees them.
    throws: Throws,
    slices: Option<FixedSlices<Throws>>,
}

record!(Thrown { 1 => throws; replay slices });

/// `level` has the triggers at work.
pub(crate) fn attach_pad(mesh: &NavMesh, level: &Level, id: MachineId, installed: &Installed) -> Attachment {
    let (block, air_speed) = (installed.block(), mesh.metrics.air_speed);
    let direction = |index: u8| flat::heading(block.frame.yaw + 360.0 * f32::from(index) / f32::from(DIRECTIONS));
    let steered = |share: f32| (0..DIRECTIONS).map(move |index| direction(index) * share * air_speed);
    let steerings = || std::iter::once(Vec2::ZERO).chain(STEERING_SHARES.into_iter().flat_map(steered));
    let (mut links, mut flaw) = (Vec::new(), None);
    for Entrance { from, entry, areas } in entrances(mesh, level, id, &block) {
        let (mut ends, mover) = (vec![from], Mover::placed(level, mesh.metrics, from.position));
        for (piloting, steering) in [Piloting::Steady, Piloting::Centred]
            .into_iter()
            .flat_map(|it| steerings().map(move |steering| (it, steering)))
        {
            let tried =
                Launch { entry, steering, piloting, throws: u8::MAX, touchdown: None, end: entry.point, seconds: 0.0 };
            let (launch, to) = match tried.explore(mesh, level, from) {
                Ok(found) => found,
                Err(cause) => {
                    flaw = flaw.or(Some(cause));
                    continue;
                }
            };
            let is_known = |end: &Spot| {
                mesh.region(end.polygon) == mesh.region(to.polygon)
                    && end.position.xz().distance(to.position.xz()) < SPACING
                    && (end.position.y - to.position.y).abs() < mesh.metrics.height
            };
            // The sooner it aims, the more it forgives.
            let mut ways = [Launch { piloting: Piloting::Direct, ..launch }, launch].into_iter();
            if !ends.iter().any(is_known)
                && let Some(launch) = ways.find(|launch| launch.holds(&mover, level))
            {
                links.push(Arc::new(Connection {
                    areas: areas.clone(),
                    ..Connection::new(from, to, Technique::Launch(launch))
                }));
                ends.push(to);
            }
        }
    }
    Attachment { flaw: links.is_empty().then(|| flaw.unwrap_or(Flaw::NoGround(block.frame.position))), links }
}

impl Launch {
    /// The velocity to steer for.
    fn wanted(&self, throws: &Throws, mover: &Mover, gravity: f32, seconds: f32) -> Vec2 {
        let is_rising = mover.velocity.y > 0.0;
        let aim =
            self.touchdown.filter(|_| throws.count == self.throws && (self.piloting == Piloting::Direct || !is_rising));
        match (mover.basic_motion(), aim) {
            _ if throws.count == 0 => self.entry.wanted(mover, seconds),
            (Motion::Ground, _) if throws.count < self.throws => Vec2::ZERO,
            (Motion::Ground, _) => {
                let (heading, distance) = (self.end - mover.position).xz().normalize_and_length();
                heading * mover.metrics.approach_speed(distance, 0.0, seconds)
            }
            (_, None) if is_rising && self.piloting == Piloting::Centred => {
                (throws.centre_line - mover.position.xz()) / CENTRING_TIME
            }
            (_, None) => self.steering,
            (_, Some(touchdown)) => {
                let time = flight_time(mover.velocity.y, touchdown.y - mover.position.y, gravity);
                (if time > seconds { (touchdown - mover.position).xz() / time } else { mover.velocity.xz() })
                    - mover.boost
            }
        }
    }

    /// A body at the start of the link, as it sets out.
    fn set_out(&self, mover: &Mover) -> (Mover, Throws) {
        let mut mover = mover.clone();
        self.entry.begin(&mut mover);
        (mover, Throws::default())
    }

    /// Moves on by one slice of time, and tells of the pad that has thrown it in that.
    fn step(&self, throws: &mut Throws, mover: &mut Mover, level: &Level, seconds: f32) -> Option<MachineId> {
        mover.drive(level, self.wanted(throws, mover, level.gravity(), seconds), seconds);
        let pad = mover.meet_pad(level);
        throws.note(mover, pad, seconds);
        let centre = pad.and_then(|pad| level.parts.get(pad)).map(|part| part.frame.position.xz());
        throws.centre_line = centre.unwrap_or(throws.centre_line + mover.boost * seconds);
        throws.outcome = match mover.teleporter(level, |_| true) {
            Some(_) if self.touchdown.is_none() && throws.count == self.throws => Outcome::Across,
            Some(_) => Outcome::Failed,
            None => self.judge(throws, mover),
        };
        pad
    }

    fn judge(&self, throws: &Throws, mover: &Mover) -> Outcome {
        let (body, offset) = (&mover.metrics, self.end - mover.position);
        let is_there = offset.xz().length() < body.radius && offset.y.abs() < body.storey_gap();
        let has_missed = mover.velocity.y < 0.0
            && mover.position.y < self.end.y.min(self.entry.point.y) - body.max_drop - body.height;
        match mover.basic_motion() {
            _ if throws.count > self.throws || throws.on_foot > LONGEST_WALK || has_missed => Outcome::Failed,
            Motion::Ground if throws.count > 0 && is_there && mover.velocity.length() <= body.speed / 2.0 => {
                Outcome::Across
            }
            _ => Outcome::UnderWay,
        }
    }

    /// Lets the body fly with its steering until it comes to rest. Gives the launch that leads there.
    fn explore(&self, mesh: &NavMesh, level: &Level, from: Spot) -> Result<(Self, Spot), Flaw> {
        let (body, mut touchdown) = (mesh.metrics, None);
        let (mut mover, mut throws) = self.set_out(&Mover::placed(level, body, from.position));
        for slice in 0..(LONGEST_FLIGHT / FIXED_SLICE) as u32 {
            let pad = self.step(&mut throws, &mut mover, level, FIXED_SLICE);
            let is_grounded = mover.basic_motion() == Motion::Ground;
            touchdown = touchdown.or(is_grounded.then_some(mover.position)).filter(|_| pad.is_none());
            let found = |to: Spot, touchdown: Option<Vec3>| {
                let seconds = slice as f32 * FIXED_SLICE;
                (Self { throws: throws.count, touchdown, end: to.position, seconds, ..*self }, to)
            };
            if mover.position.y + body.height < level.bottom() {
                return Err(Flaw::Void);
            } else if let Some((_, exit)) = mover.teleporter(level, |_| true) {
                return landing_after(exit, mesh, level).map(|to| found(to, None)).ok_or(Flaw::NoGround(exit));
            } else if throws.count > MAX_THROWS || throws.on_foot > LONGEST_WALK {
                break;
            } else if touchdown.is_some() && throws.count > 0 && mover.velocity == Vec3::ZERO {
                let too_deep = from.position.y - mover.position.y - body.max_drop.max(body.step);
                let to = mesh.beside(mover.position).ok_or(Flaw::NoGround(mover.position))?;
                return if too_deep > 0.0 { Err(Flaw::TooDeep(too_deep)) } else { Ok(found(to, touchdown)) };
            }
        }
        Err(Flaw::Obstructed)
    }

    /// Whether it leads to its end for a body that sets out as `mover` is.
    fn holds(&self, mover: &Mover, level: &Level) -> bool {
        let (mut mover, mut throws) = self.set_out(mover);
        let mut outcomes = (0..(LONGEST_FLIGHT / FIXED_SLICE) as u32).map(|_| {
            self.step(&mut throws, &mut mover, level, FIXED_SLICE);
            throws.outcome
        });
        outcomes.find(|&outcome| outcome != Outcome::UnderWay) == Some(Outcome::Across)
    }
}

impl Throws {
    fn note(&mut self, mover: &Mover, pad: Option<MachineId>, seconds: f32) {
        if let Some(pad) = pad {
            *self = Self { count: self.count.saturating_add(1), pad, ..Self::default() };
        } else if mover.basic_motion() == Motion::Ground {
            self.on_foot += seconds;
        }
    }
}

impl Performer for Launch {
    fn entry_speed(&self, body: &Metrics) -> f32 {
        body.speed
    }

    /// Pads that throw into pads forgive little. So it tries the launch from where it is, and otherwise stops at the
    /// very spot from which that was proven.
    fn readiness(&self, _: &Connection, arrival: &Arrival) -> Readiness {
        match arrival.is_at_start() {
            false => Readiness::NotYet,
            true if self.holds(arrival.mover, arrival.level) => Readiness::Ready,
            true => Readiness::NeedsRunUp(Vec2::ZERO),
        }
    }

    fn begin(&self, _: &Arc<Connection>, mover: &mut Mover, _: &mut Vec<EventKind>) -> Stage {
        self.entry.begin(mover);
        Stage::Thrown(Thrown::default())
    }

    fn advance(
        &self,
        stage: &mut Stage,
        mover: &mut Mover,
        level: &Level,
        seconds: f32,
        events: &mut Vec<EventKind>,
    ) -> Outcome {
        let Stage::Thrown(Thrown { throws, slices }) = stage else { return Outcome::Failed };
        slices.take_if(|slices| !slices.is_undisturbed(mover));
        let slices = slices.get_or_insert_with(|| FixedSlices::new(mover, *throws));
        let step = |mut throws: Throws, mover: &mut Mover, seconds: f32| {
            self.step(&mut throws, mover, level, seconds);
            throws
        };
        let shown = slices.advance(mover, seconds, step, |throws| throws.outcome != Outcome::UnderWay);
        events.extend((shown.count > throws.count).then_some(EventKind::Launched { pad: shown.pad }));
        *throws = Throws { count: shown.count.max(throws.count), ..shown };
        slices.state().outcome
    }

    /// The host's own pad throws the body, so it counts as thrown for the last time once it flies up.
    fn advise(&self, stage: &mut Stage, mover: &Mover, gravity: f32, seconds: f32) -> (Advice, Outcome) {
        let Stage::Thrown(Thrown { throws, .. }) = stage else { return (Advice::default(), Outcome::Failed) };
        throws.note(mover, None, seconds);
        let is_thrown = mover.velocity.y > self.entry.upward_speed || throws.count > 0;
        if mover.basic_motion() != Motion::Ground && is_thrown {
            *throws = Throws { count: self.throws, centre_line: mover.position.xz(), ..Throws::default() };
        }
        let cue = self.entry.cue(mover).filter(|_| throws.count == 0);
        (advice(self.wanted(throws, mover, gravity, seconds), cue), self.judge(throws, mover))
    }

    fn upcoming(&self, _: &Connection, stage: &Stage, mover: &Mover, level: &Level) -> Option<Upcoming> {
        let position = self.touchdown?;
        let seconds = flight_time(mover.velocity.y, position.y - mover.position.y, level.gravity()).max(0.0);
        let is_last_flight = matches!(stage, Stage::Thrown(Thrown { throws, .. }) if throws.count == self.throws);
        (is_last_flight && mover.basic_motion() != Motion::Ground).then_some(Upcoming {
            what: Next::Landing,
            seconds,
            position,
        })
    }

    fn span(&self, _: &Connection, _: &NavMesh) -> Span<'_> {
        Span::Ends
    }

    fn track(&self, link: &Connection, mesh: &NavMesh) -> Vec<Vec3> {
        let level = with_triggers(mesh);
        let (mut mover, mut throws) = self.set_out(&Mover::placed(&level, mesh.metrics, link.start()));
        let points = (0..(LONGEST_FLIGHT / FIXED_SLICE) as u32).map_while(|_| {
            self.step(&mut throws, &mut mover, &level, FIXED_SLICE);
            (throws.outcome == Outcome::UnderWay).then_some(mover.position)
        });
        points.step_by(2).collect()
    }
}
