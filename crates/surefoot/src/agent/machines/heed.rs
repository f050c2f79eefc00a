//! Looking ahead for machines: opening the doors on its way, and waiting for what would hit it.

use glam::{Vec3, Vec3Swizzles};

use crate::agent::{Agent, Surroundings};
use crate::geometry::flat;
use crate::level::{Machine, MachineId, Operation, Part, Parts, key_area};

/// In radii: how much thinner a body counts as beside what stands still, since it may brush that.
const BRUSH: f32 = 0.1;
/// It keeps this many radii and this many seconds clear of what moves.
const BERTH: f32 = 0.3;
const LEEWAY: f32 = 0.25;
/// In radii: the most of its way that it looks at.
const FORESIGHT: f32 = 64.0;
/// A door is to be open this many seconds before it gets there.
const DOOR_LEAD: f32 = 0.1;

impl Agent {
    /// Visits places on its way, a radius apart, with the metres to them, while `visit` returns true.
    fn look_along_way(&self, around: Surroundings, mut visit: impl FnMut(Vec3, f32) -> bool) {
        let (radius, way) = (self.mover.metrics.radius, self.way(around.mesh));
        let (mut last, mut along) = (self.mover.position, 0.0);
        let mut end = match (way.crossing, self.next_line_end(around)) {
            (Some(link), _) => link.aim(),
            (None, Some(end)) => end,
            (None, None) => last + flat::at_height(self.heading() * Parts::DOOR_RANGE, 0.0),
        };
        if let Some((plan, start)) = way.plan.filter(|_| way.crossing.is_none()) {
            for (spot, _, metres) in plan.leg.corridor.strides(around.mesh, start, radius) {
                (last, along) = (spot.position, metres);
                if along > FORESIGHT * radius || !visit(last, along) {
                    return;
                }
            }
            end = plan.leg.link.as_ref().map_or(last, |link| link.aim());
        }
        let strides = (last.distance(end) / radius).ceil().min(FORESIGHT) as u32;
        (1..=strides)
            .map(|stride| stride as f32 * radius)
            .all(|metres| visit(last.move_towards(end, metres), along + metres));
    }

    /// Adds the doors that it is about to pass and has the key of, and those that would shut on it.
    pub fn list_doors(&self, around: Surroundings, doors: &mut Vec<MachineId>) {
        let (body, feet) = (&self.mover.metrics, self.mover.position);
        around.level.parts.near(&self.mover.reach(0.0), |part| {
            let Machine::Door(door) = &part.installed.machine else { return };
            let doorway = part.installed.block();
            let is_in_it =
                |feet: Vec3, radius: f32| doorway.touches(feet + Vec3::Y * body.step, radius, body.height - body.step);
            let mut is_wanted = part.frame != part.installed.home && is_in_it(feet, (1.0 - BRUSH / 4.0) * body.radius);
            if !is_wanted && !self.is_asleep() {
                let speed = body.speed.min(self.speed_limit());
                let lead = speed * (door.slide.length() / door.speed + DOOR_LEAD) + 2.0 * body.radius;
                self.look_along_way(around, |place, along| {
                    is_wanted = is_in_it(place, (1.0 - BRUSH) * body.radius);
                    !is_wanted && along < lead.min(Parts::DOOR_RANGE)
                });
                is_wanted = is_wanted && door.key().is_none_or(|key| !around.mesh.forbids(&key_area(key)));
            }
            doors.extend(is_wanted.then_some(part.id));
        });
    }

    /// Brakes short of each platform and door that it would meet. Returns whether it waits for one to move.
    pub(in crate::agent) fn heed_machines(&mut self, around: Surroundings, seconds: f32) -> bool {
        let (mut room, mut waits) = (f32::INFINITY, false);
        around.level.parts.near(&self.vicinity(seconds), |part| {
            let is_solid = matches!(part.installed.machine, Machine::Platform(_) | Machine::Door(_));
            if let Some(own) = is_solid.then(|| self.room_before(part, around, seconds)).flatten() {
                room = room.min(own);
                // Nothing says that the host will ever move it.
                waits |= part.is_moving() || part.installed.is_operated_by(Operation::Timetable);
            }
        });
        if room.is_finite() {
            self.brake_within(room, seconds);
        }
        waits
    }

    /// How far it may go, if it would meet `part` by going on. It stops before the track, unless it is on that already.
    fn room_before(&self, part: &Part, around: Surroundings, seconds: f32) -> Option<f32> {
        let (body, feet, speed) = (&self.mover.metrics, self.mover.position, self.mover.velocity.xz().length());
        let (top, vicinity) = (body.speed.min(self.speed_limit()), self.vicinity(seconds));
        let horizon = (vicinity.max.x - vicinity.min.x) / 2.0;
        let is_on_track = |feet: Vec3| {
            part.installed.sweep.iter().any(|block| block.touches(feet, (1.0 + BERTH) * body.radius, body.height))
        };
        let meets = |feet: Vec3, time: f32| {
            let frame = part.frame_in(time);
            let mut others = [time - LEEWAY, time + LEEWAY].into_iter().map(|time| part.frame_in(time.max(0.0)));
            part.meets(frame, body.capsule(feet, -BRUSH * body.radius))
                || others.any(|other| other != frame && part.meets(other, body.capsule(feet, BERTH * body.radius)))
        };
        let (mut entry, mut meeting) = (None, None);
        self.look_along_way(around, |place, along| {
            entry = is_on_track(place).then(|| entry.unwrap_or(along));
            let time = body.travel_time(along, [speed, top], top);
            meeting = (time.is_finite() && meets(place, time)).then_some(along);
            meeting.is_none() && (along < horizon || entry.is_some())
        });
        let meeting = meeting?;
        let is_safe_here = || (1..=6_u8).all(|quarter| !meets(feet, f32::from(quarter) * LEEWAY));
        match entry {
            Some(entry) if !is_on_track(feet) => Some(entry - 1.5 * body.radius),
            _ => is_safe_here().then_some(meeting - body.radius),
        }
    }
}
