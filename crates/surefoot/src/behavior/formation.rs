//! Holding a slot beside a leader, and falling into file where there is no room for that.

use glam::{Vec2, Vec3Swizzles};

use super::context::Context;
use super::decision::{CALM_PERIOD, Decision, KEEN_PERIOD, Move};
use super::escort::Escort;
use super::post_chooser::Distances;
use super::target::Target;
use super::view::View;
use crate::agent::Task;
use crate::geometry::flat;
use crate::navmesh::Spot;
use crate::path::FieldLimits;
use crate::report::Status;
use crate::store::{record, stored};

/// The formation turns as if the leader drew it by a rod of this many metres. So a step aside or back does not swing
/// it.
const ROD: f32 = 1.5;
/// It aims at where its slot will be in this many seconds, which is also about how long it takes to close a gap.
const LEAD: f32 = 0.8;
/// A leader that is slower, in m/s, stands.
const STANDING: f32 = 0.15;
/// In radii: a slot may give way to a wall by this much, and one that is this near to its slot rests.
const SQUEEZE: f32 = 2.0;
const NEAR_ENOUGH: f32 = 1.0;
/// A slot may be this many times as far on foot as it is in a straight line, as behind a tree.
const DETOUR: f32 = 1.25;
/// The share of its speed at which it covers the last bit to a slot that stands.
const SETTLING_PACE: f32 = 0.3;
/// Seconds for which there must have been room before it leaves the file.
const ROOM_TIME: f32 = 0.3;

#[derive(Debug, Clone, Default)]
enum Place {
    /// At its slot, or on the way there.
    #[default]
    Slot,
    /// With the seconds for which its slot has had room again.
    File(Escort, f32),
}

stored!(enum Place { 0 => Slot, 1 => File(escort, roomy) });

#[derive(Debug, Clone, Default)]
pub(super) struct Formation {
    /// The way that it faces, of unit length. Zero until it has seen the leader.
    heading: Vec2,
    /// The far end of the rod.
    tail: Vec2,
    place: Place,
}

record!(Formation { 1 => heading, 2 => tail; replay place } if |formation| {
    formation.heading.length() < 2.0 && formation.tail.is_finite()
});

impl Formation {
    /// What it has worked out for itself no longer holds.
    pub fn lose_bearings(&mut self) {
        self.place = Place::Slot;
    }

    pub fn decide(&mut self, leader: &Target, offset: Vec2, in_file: Distances, context: &Context) -> Decision {
        self.turn_with(leader, context.elapsed);
        let offset = flat::turned(flat::at_height(offset, 0.0), self.heading).xz();
        let slot = slot_and_aim(leader, offset, context.view);
        match (&mut self.place, slot) {
            (Place::Slot, None) => self.place = Place::File(Escort::trailing(), 0.0),
            (Place::File(_, roomy), None) => *roomy = 0.0,
            (Place::File(_, roomy), Some(_)) if *roomy < ROOM_TIME => *roomy += context.elapsed,
            (_, Some(_)) => self.place = Place::Slot,
        }
        match (&mut self.place, slot) {
            (Place::File(escort, _), _) => escort.decide(leader, in_file, context),
            (Place::Slot, None) => Decision::KEEP,
            (Place::Slot, Some([slot, aim])) => {
                let ahead = context.view.own.feet() + flat::at_height(self.heading * crate::MAX_COORDINATE, 0.0);
                let post = Some((leader.id, Some(slot.position)));
                Decision { post, ..hold(slot, aim, leader.velocity.xz(), offset.length(), context.view).facing(ahead) }
            }
        }
    }

    fn turn_with(&mut self, leader: &Target, elapsed: f32) {
        let feet = leader.feet.xz();
        let (heading, length) = (feet - self.tail).normalize_and_length();
        let has_warped = length > 2.0 * (ROD + leader.body().top_speed().max(leader.velocity.length()) * elapsed);
        if self.heading == Vec2::ZERO || has_warped {
            let facing = leader.viewed.map(|viewed| flat::heading(viewed.agent.pose().yaw));
            self.heading = facing.unwrap_or(self.heading.normalize_or(Vec2::Y));
        } else if length >= ROD {
            self.heading = heading;
        } else {
            return;
        }
        self.tail = feet - self.heading * ROD;
    }
}

/// Where its slot is, and where that will be soon. `None` if there is no room at either.
fn slot_and_aim(leader: &Target, offset: Vec2, view: &View) -> Option<[Spot; 2]> {
    let mesh = view.own.mesh;
    let center = leader.spot_on(mesh).filter(|_| !leader.is_crossing() && leader.platform().is_none())?;
    let slot = room_at(center, offset, view)?;
    let (heading, speed) = leader.velocity.xz().normalize_and_length();
    // The leader itself stops at its goal, and turns before a wall.
    let to_stop = leader.viewed.and_then(|viewed| viewed.agent.stop_ahead()).map(|stop| stop.distance(leader.feet));
    let run = mesh.slide(center, heading * (speed * LEAD).min(to_stop.unwrap_or(f32::INFINITY))).1;
    Some([slot, room_at(slot, heading * run, view)?])
}

/// The ground at `travel` from `start`, or near there, if it is no dearer and no long way round.
fn room_at(start: Spot, travel: Vec2, view: &View) -> Option<Spot> {
    let (mesh, squeeze) = (view.own.mesh, SQUEEZE * view.own.body().radius);
    let (reached, free) = mesh.slide(start, travel);
    let spot = if free >= travel.length() {
        reached
    } else {
        let wanted = flat::at_height(start.position.xz() + travel, reached.position.y);
        let limits = FieldLimits::of(DETOUR * travel.length() + squeeze);
        let is_on_foot = |id| mesh.region(id) == mesh.region(start.polygon);
        mesh.nearest(wanted, squeeze, is_on_foot)
            .filter(|&spot| view.distance(mesh, [start, spot], limits).is_finite())?
    };
    (mesh.cost(spot.polygon) <= mesh.cost(start.polygon).max(1.0)).then_some(spot)
}

/// Goes with a slot that moves at `velocity`, or comes to rest on one that stands. The slot is `reach` from the leader.
fn hold(slot: Spot, aim: Spot, velocity: Vec2, reach: f32, view: &View) -> Decision {
    let (own, body) = (&view.own, view.own.body());
    let gap = slot.position - own.feet();
    let is_in_line = own.footing().is_some_and(|here| own.mesh.slide(here, gap.xz()).0.polygon == slot.polygon);
    let is_near = is_in_line || gap.length() < SQUEEZE * body.radius;
    let speed = if is_near { (gap.xz() / LEAD + velocity).length() } else { body.speed };
    if velocity.length() > STANDING {
        // On the inside of a turn its slot falls back for a while. It waits for that rather than turn round.
        let is_ahead = (aim.position - own.feet()).xz().dot(velocity) < 0.0 && gap.length() < reach;
        let speed = if is_ahead && is_near { 0.0 } else { speed };
        return Decision {
            movement: Move::Track(aim.position),
            period: KEEN_PERIOD,
            ..Decision::KEEP.limited_to(speed)
        };
    }
    // It finishes its last strides, but does not turn back or set off for so little.
    let is_ahead = own.agent.status() == Status::Moving && own.agent.mover().velocity.dot(gap) > 0.0;
    if gap.length() <= NEAR_ENOUGH * body.radius && !is_ahead {
        return Decision { period: CALM_PERIOD, ..Decision::to(Task::Rest) };
    }
    let speed = (2.0 * speed).max(SETTLING_PACE * body.speed);
    Decision { period: KEEN_PERIOD, ..Decision::to(Task::GoTo(slot.position)).limited_to(speed) }
}
