//! A leap as an agent takes it: when to commit to it, and what to report.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::design::Leaper;
use super::flight::Phase;
use crate::body::{FIXED_SLICE, FixedSlices, Metrics, Mover};
use crate::geometry::flat;
use crate::level::Level;
use crate::moves::{Arrival, Outcome, Performer, Readiness, Span, Stage};
use crate::navmesh::{Connection, Leap, NavMesh, Spot, Technique};
use crate::report::{Advice, Cue, EventKind, Next, Upcoming};
use crate::store::{Read, Reader, Stored, Writer};

/// A leap that is under way.
#[derive(Debug, Clone)]
pub(crate) struct Flight {
    /// As the host sees it.
    phase: Phase,
    slices: Option<FixedSlices<Phase>>,
}

impl Stored for Flight {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.phase);
        writer.replay(|writer| writer.put(&self.slices));
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        Ok(Self { phase: reader.take()?, slices: reader.replay(Reader::take)?.flatten() })
    }
}

impl Performer for Leap {
    fn entry_speed(&self, _: &Metrics) -> f32 {
        self.speed
    }

    fn readiness(&self, link: &Connection, arrival: &Arrival) -> Readiness {
        match () {
            () if !self.is_due(arrival) => Readiness::NotYet,
            () if arrival.is_lined_up && self.holds(link, arrival) => Readiness::Ready,
            () => Readiness::NeedsRunUp(self.heading * -self.run_up),
        }
    }

    fn begin(&self, _: &Arc<Connection>, _: &mut Mover, _: &mut Vec<EventKind>) -> Stage {
        Stage::Flight(Flight { phase: Phase::Running, slices: None })
    }

    fn advance(
        &self,
        stage: &mut Stage,
        mover: &mut Mover,
        level: &Level,
        seconds: f32,
        events: &mut Vec<EventKind>,
    ) -> Outcome {
        let Stage::Flight(Flight { phase, slices }) = stage else { return Outcome::Failed };
        let was_running = *phase == Phase::Running;
        slices.take_if(|slices| !slices.is_undisturbed(mover));
        let slices = slices.get_or_insert_with(|| FixedSlices::new(mover, *phase));
        let is_over = |phase| outcome_of(phase) != Outcome::UnderWay;
        let shown =
            slices.advance(mover, seconds, |phase, mover, seconds| self.step(phase, mover, level, seconds), is_over);
        *phase = if is_over(shown) { slices.state() } else { shown };
        if was_running && *phase == Phase::Flying {
            let (action, flight_time) = (Technique::Leap(*self).action(), self.time_left(mover, level.gravity()));
            events.push(EventKind::TookOff { action, flight_time });
        }
        outcome_of(*phase)
    }

    fn advise(&self, stage: &mut Stage, mover: &Mover, gravity: f32, seconds: f32) -> (Advice, Outcome) {
        let Stage::Flight(Flight { phase, .. }) = stage else { return (Advice::default(), Outcome::Failed) };
        *phase = self.judge(*phase, mover);
        let is_due = *phase == Phase::Running
            && self.is_jump()
            && self.distance_to_take_off(mover) <= mover.velocity.length() * seconds / 2.0;
        let velocity = flat::at_height(self.wanted(*phase, mover, gravity, seconds), 0.0);
        (Advice { velocity, cue: is_due.then_some(Cue::Jump { upward_speed: self.upward_speed }) }, outcome_of(*phase))
    }

    fn can_call_off(&self, link: &Connection, stage: &Stage, mover: &Mover) -> bool {
        let room = (link.start() - mover.position).xz().dot(self.heading);
        matches!(stage, Stage::Flight(Flight { phase: Phase::Running, .. }))
            && room >= mover.metrics.braking_distance(mover.velocity.length())
    }

    fn between(&self, [from, to]: [Spot; 2], mesh: &NavMesh, top_speed: f32) -> Option<Connection> {
        let slow = top_speed.is_finite().then(|| Leaper::new(mesh).capped(top_speed).prove(from, to).ok());
        slow.flatten().or_else(|| Leaper::new(mesh).prove(from, to).ok())
    }

    fn shortening(&self, link: &Connection, mesh: &NavMesh) -> [Vec2; 2] {
        /// In radii: how far inside the rim of the navmesh each end stays.
        const INSET: f32 = 0.1;
        let across = if link.placed.is_some() { 0.0 } else { link.start().xz().distance(link.end().xz()) };
        [(link.from, self.heading), (link.to, -self.heading)].map(|(end, heading)| {
            heading * (mesh.slide(end, heading * across).1 - INSET * mesh.metrics.radius).max(0.0)
        })
    }

    fn outset(&self, link: &Connection, mesh: &NavMesh) -> (Vec3, f32) {
        let (body, across) = (&mesh.metrics, (link.end() - link.start()).xz());
        let lead = match self.is_jump() {
            true => link.start().xz().distance(self.take_off.xz()),
            false => mesh.slide(link.from, across).1 + body.ledge_margin + body.foot_radius,
        };
        (link.start() + flat::at_height(self.heading * lead, 0.0), if lead > 0.0 { lead / self.speed } else { 0.0 })
    }

    fn upcoming(&self, link: &Connection, stage: &Stage, mover: &Mover, level: &Level) -> Option<Upcoming> {
        /// Far more slices than any run-up that was proven takes.
        const LONGEST: u16 = 1000;
        let Stage::Flight(Flight { phase, .. }) = stage else { return None };
        if *phase == Phase::Flying {
            let seconds = self.time_left(mover, level.gravity()).max(0.0);
            return Some(Upcoming { what: Next::Landing, seconds, position: self.touchdown });
        }
        let (mut mover, mut phase) = (mover.clone(), *phase);
        for slices in 1..LONGEST {
            let position = mover.position;
            phase = (phase == Phase::Running).then(|| self.step(phase, &mut mover, level, FIXED_SLICE))?;
            if phase == Phase::Flying {
                let seconds = (f32::from(slices) - 0.5) * FIXED_SLICE;
                return Some(Upcoming { what: Next::Move(link.action()), seconds, position });
            }
        }
        None
    }

    fn span(&self, link: &Connection, mesh: &NavMesh) -> Span<'_> {
        Span::Arc {
            heading: self.heading,
            apex: link.start().y + self.upward_speed.powi(2) / (2.0 * mesh.level.gravity()),
            run_up: self.run_up,
            skid: mesh.metrics.braking_distance(self.speed.min(self.landing_speed)),
        }
    }

    fn track(&self, link: &Connection, mesh: &NavMesh) -> Vec<Vec3> {
        /// Far more slices than any leap that was proven takes.
        const LONGEST: usize = 1000;
        let start = mesh.slide(link.from, self.heading * -self.run_up).0.position;
        let (mut mover, mut phase) = (
            Mover::placed(&mesh.level, mesh.metrics.posed(mesh.metrics.is_crouched() || mesh.crouches_on(link)), start),
            Phase::Running,
        );
        let mut points = Vec::new();
        for slice in 0..LONGEST {
            let (before, was_running) = (mover.position, phase == Phase::Running);
            phase = self.step(phase, &mut mover, &mesh.level, FIXED_SLICE);
            match phase {
                Phase::Running => {}
                Phase::Flying if was_running => points.push(if self.is_jump() { self.take_off } else { before }),
                Phase::Flying => points.extend((slice % 2 == 0).then_some(mover.position)),
                _ => break,
            }
        }
        points.push(self.touchdown);
        points
    }
}

impl Leap {
    /// Whether this is the last moment to choose between leaping as it runs, and stopping for a proper run-up.
    fn is_due(&self, &Arrival { mover, distance, seconds, .. }: &Arrival) -> bool {
        let (body, speed) = (&mover.metrics, mover.velocity.length());
        let is_before_it = self.distance_to_take_off(mover) > 0.0;
        let last_moment = if is_before_it { body.braking_distance(speed) + self.run_up } else { 0.0 };
        distance <= last_moment + speed * seconds + body.radius / 8.0
    }

    /// Whether it works from the body's present course. One that comes askew lands askew, with less room to stop.
    fn holds(&self, link: &Connection, &Arrival { mover, level, mesh, .. }: &Arrival) -> bool {
        self.rehearse(mover, level).is_some_and(|landed| {
            let (body, (heading, speed)) = (&landed.metrics, landed.velocity.xz().normalize_and_length());
            let skid = (landed.position - link.end()).xz() + heading * body.braking_distance(speed);
            mesh.is_aboard_near(link.to, landed.ground_position())
                && skid.length() - mesh.slide(link.to, skid).1 <= body.ledge_margin.min(body.radius)
        })
    }
}

fn outcome_of(phase: Phase) -> Outcome {
    match phase {
        Phase::Done => Outcome::Across,
        Phase::Failed => Outcome::Failed,
        Phase::Running | Phase::Flying | Phase::Finishing => Outcome::UnderWay,
    }
}
