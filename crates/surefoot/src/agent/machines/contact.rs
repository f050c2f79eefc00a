//! What machines do to an agent, whether it means them to or not.

use glam::Vec3;

use crate::agent::journey::passing;
use crate::agent::{Agent, Foothold, Surroundings};
use crate::body::{Motion, Mover};
use crate::geometry::{Bounds, flat};
use crate::level::MachineId;
use crate::navmesh::Action;
use crate::report::EventKind;

impl Agent {
    /// Holds all the machines that matter to it in this slice: those that it could not stop short of.
    pub(super) fn vicinity(&self, seconds: f32) -> Bounds {
        /// In radii.
        const MARGIN: f32 = 3.0;
        let (body, feet) = (&self.mover.metrics, self.mover.position);
        let stride = (self.mover.velocity.length() + body.speed) * seconds;
        let reach = body.braking_distance(body.speed) + stride + MARGIN * body.radius;
        Bounds::around([feet, feet + Vec3::Y * body.height]).grown(Vec3::new(reach, body.step + stride, reach))
    }

    /// Follows the machines, which have just moved. Returns whether it has any to reckon with in this slice.
    pub fn ride_machines(&mut self, around: Surroundings, seconds: f32) -> bool {
        self.is_near_machine = self.mover.platform().is_some()
            || self.rider.is_some()
            || self.deck_goal().is_some()
            || self.planned_links().next().is_some_and(|link| link.action() == Action::Ride)
            || around.level.parts.any_near(&self.vicinity(seconds), |_| true);
        if self.is_near_machine && self.advice.is_none() {
            let (before, was_grounded) = (self.mover.position, self.mover.ground_normal().is_some());
            let start = self.foothold.map(|foothold| foothold.spot(&self.mover, around.mesh));
            let ridden = self.mover.ride(around.level);
            self.posture.yaw = flat::wrapped(self.posture.yaw + ridden.turn);
            self.is_still &= !ridden.is_shoved && was_grounded == self.mover.ground_normal().is_some();
            // One that has arrived on the ground goes back there.
            let is_displaced = self.mover.position != before && self.has_ended_journey() && self.deck_goal().is_none();
            if let Some(machine) = ridden.crusher {
                self.events.push(EventKind::Crushed { machine });
                self.start_afresh();
            } else if is_displaced {
                (self.foothold, self.is_still) = (None, false);
            } else if let Some(start) = start.filter(|_| self.mover.position != before) {
                let passed = passing([&mut self.journey, &mut self.aside]);
                self.foothold = Some(Foothold::traced(start, &self.mover, around.mesh, passed));
            }
        }
        self.is_near_machine
    }

    /// After all have moved. It stood on `old_platform` before this slice. Gives the teleporter that it touches, if
    /// any, and the exit from that, where there `is_room`.
    pub fn meet_machines(
        &mut self,
        around: Surroundings,
        old_platform: Option<MachineId>,
        is_room: impl Fn(Vec3) -> bool,
    ) -> Option<(MachineId, Vec3)> {
        self.mover.find_support(around.level);
        self.conclude_passing(around);
        // A launch meets its pads by itself.
        let is_launched = self.link().is_some_and(|link| link.action() == Action::Launch);
        if let Some(pad) = (self.advice.is_none() && !is_launched).then(|| self.mover.meet_pad(around.level)).flatten()
        {
            self.events.push(EventKind::Launched { pad });
            self.start_afresh();
        }
        // It keeps its way over a platform that lies on the ground, until that takes it off the navmesh.
        let is_carried_off = |foothold: Foothold| {
            let ground = foothold.spot(&self.mover, around.mesh).position;
            !foothold.is_aboard || (self.mover.position.y - ground.y).abs() > self.mover.metrics.step
        };
        if self.mover.platform().is_some() && self.foothold.is_some_and(is_carried_off) {
            self.lose_way();
        }
        if old_platform != self.mover.platform() {
            self.events.extend(old_platform.map(|platform| EventKind::Alighted { platform }));
            self.events.extend(self.mover.platform().map(|platform| EventKind::Boarded { platform }));
        }
        let is_loose = self.advice.is_none() && self.mover.basic_motion() != Motion::Link;
        is_loose.then(|| self.mover.teleporter(around.level, is_room)).flatten()
    }

    pub fn teleport(&mut self, around: Surroundings, teleporter: MachineId, exit: Vec3) {
        self.events.push(EventKind::Teleported { teleporter, from: self.mover.position });
        self.mover = Mover::placed(around.level, self.mover.metrics, exit);
        self.start_afresh();
    }

    /// The host has put its body at `position`, which may be through the teleporter that it was making for.
    pub(in crate::agent) fn note_hosted_teleport(&mut self, position: Vec3) {
        let is_through = |link: &crate::navmesh::Connection| {
            link.action() == Action::Teleport && position.distance(link.end()) < position.distance(link.start())
        };
        if self.link().is_some_and(is_through) {
            self.start_afresh();
        }
    }
}
