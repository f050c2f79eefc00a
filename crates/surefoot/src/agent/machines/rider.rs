//! An agent that waits for a platform, gets on or off one, or walks about on one.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::agent::journey::Need;
use crate::agent::{Agent, Surroundings, steering};
use crate::body::Motion;
use crate::geometry::flat;
use crate::level::{Frame, MachineId};
use crate::moves::{Outcome, Passing};
use crate::navmesh::{Action, Forecast, Itinerary, NavMesh, Spot, Transfer};
use crate::report::Cue;
use crate::store::stored;

/// In radii. This near to its waiting place it stands.
const NEAR_ENOUGH: f32 = 0.25;
/// One that others keep from its goal on a deck settles after this many seconds, within this many radii of it.
const SETTLING_TIME: f32 = 0.6;
const NEAR_GOAL: f32 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Stage {
    Waiting,
    /// Its turn has come, and it makes for the start of the line with this index.
    Called(usize),
    Passing(usize),
}

stored!(enum Stage { 0 => Waiting, 1 => Called(line), 2 => Passing(line) });

#[derive(Debug, Clone)]
pub(in crate::agent) struct Rider {
    /// What is left. With none, it walks to its goal on this deck, or waits for a way to appear.
    pub(super) itinerary: Itinerary,
    /// The goal that this leads to.
    pub(super) goal: Vec3,
    pub(super) stage: Stage,
    /// Since the stage began.
    pub(super) seconds: f32,
    /// Where it waits, and where it will on the next deck. Each is in the coordinates of what it is on.
    pub(super) place: Option<Vec3>,
    pub(super) next_place: Option<Vec3>,
    /// When it began to wait. The earlier goes first.
    pub(super) since: f64,
}

stored!(Rider { itinerary, goal, stage, seconds, place, next_place, since } if |rider| match rider.stage {
    Stage::Waiting => true,
    Stage::Called(line) | Stage::Passing(line) => rider.itinerary.first().is_some_and(|next| line < next.lines.len()),
});

impl Rider {
    pub(super) fn new(itinerary: Itinerary, goal: Vec3, since: f64) -> Self {
        Self { itinerary, goal, stage: Stage::Waiting, seconds: 0.0, place: None, next_place: None, since }
    }

    pub(super) fn next(&self) -> Option<&Arc<Transfer>> {
        self.itinerary.first()
    }

    pub(super) fn enter(&mut self, stage: Stage) {
        (self.stage, self.seconds) = (stage, 0.0);
    }

    fn passing(&self) -> Option<Passing<'_>> {
        let (Stage::Passing(line), Some(transfer)) = (self.stage, self.next()) else { return None };
        Some(Passing { transfer, line: &transfer.lines[line] })
    }
}

/// What a rider is to the crowd.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Waiting,
    /// To its goal on a deck, or to the start of its line.
    Walking,
    /// Over its line.
    Stepping,
    Leaping,
}

impl Agent {
    pub fn role(&self) -> Option<Role> {
        self.rider.as_ref().map(|rider| match rider.passing() {
            Some(passing) if passing.transfer.action == Action::Walk => Role::Stepping,
            Some(_) => Role::Leaping,
            None if rider.stage != Stage::Waiting || self.deck_walk().is_some() => Role::Walking,
            None => Role::Waiting,
        })
    }

    pub(in crate::agent) fn is_passing(&self) -> bool {
        self.rider.as_ref().is_some_and(|rider| rider.passing().is_some())
    }

    /// The platform that it is on, unless that lies on the ground and it walks over it.
    pub fn aboard(&self) -> Option<MachineId> {
        self.mover.platform().filter(|_| self.foothold.is_none())
    }

    /// Where it gets back to the ground, once it has set out on a ride.
    pub fn ride_end(&self) -> Option<Vec3> {
        let rider = self.rider.as_ref().filter(|rider| rider.stage != Stage::Waiting || self.aboard().is_some())?;
        rider.itinerary.last().filter(|last| last.sides[1].platform.is_none()).map(|last| last.end())
    }

    /// Where the line that it has been called to ends now.
    pub(super) fn next_line_end(&self, around: Surroundings) -> Option<Vec3> {
        let rider = self.rider.as_ref()?;
        let (Stage::Called(line) | Stage::Passing(line), Some(transfer)) = (rider.stage, rider.next()) else {
            return Some(self.mover.position);
        };
        Some(around.level.parts.frame_in(transfer.sides[1].platform, 0.0).to_world(transfer.lines[line].ends[1]))
    }

    /// Its goal, if it has only to walk there over the deck that it is on.
    pub(in crate::agent) fn deck_walk(&self) -> Option<Vec3> {
        let (platform, place) = self.deck_goal()?;
        (self.aboard() == Some(platform) && self.rider.as_ref()?.itinerary.is_empty()).then_some(place)
    }

    /// The navmesh that it stands on, where that is now, and its spot there.
    fn underfoot<'a>(&self, around: Surroundings<'a>) -> Option<(&'a NavMesh, Frame, Spot)> {
        let Some(platform) = self.aboard() else {
            return self.foothold.map(|foothold| (around.mesh, Frame::GROUND, foothold.spot(&self.mover, around.mesh)));
        };
        let (deck, frame) = (around.mesh.deck(platform)?, around.level.parts.frame_in(Some(platform), 0.0));
        deck.beside(frame.to_local(self.mover.position)).map(|spot| (deck, frame, spot))
    }

    /// Chooses the velocity that it wants.
    pub(in crate::agent) fn steer_as_rider(&mut self, around: Surroundings, seconds: f32) {
        let Some(rider) = &self.rider else { return };
        let (body, goal) = (self.mover.metrics, self.deck_walk());
        (self.aside, self.is_still) = (None, false);
        if let Some(passing) = rider.passing() {
            self.steering.wanted = passing.wanted(&self.mover, around.level, seconds);
            return;
        }
        let (target, slack) = match (rider.stage, rider.next()) {
            (Stage::Called(line), Some(transfer)) => (Some(transfer.lines[line].ends[0]), 0.0),
            (_, Some(_)) => (rider.place, NEAR_ENOUGH * body.radius),
            (_, None) => (goal, 0.0),
        };
        let (Some(target), Some((mesh, frame, start))) = (target, self.underfoot(around)) else { return };
        let feet = frame.to_local(self.mover.position).xz();
        let (heading, distance) = (target.xz() - feet).normalize_and_length();
        let is_kept_off = self.progress.blocked() > SETTLING_TIME && distance < NEAR_GOAL * body.radius;
        if goal.is_some() && (steering::has_reached(&self.mover, distance, seconds) || is_kept_off) {
            self.rider = None;
            return self.journey.iter_mut().for_each(|journey| journey.adopt(None, Need::Nothing));
        }
        let is_no_dearer = |portal: crate::navmesh::Portal, _| mesh.cost(portal.polygon) <= mesh.cost(start.polygon);
        let traced = mesh.trace(start.polygon, start.position.xz(), (target - start.position).xz(), is_no_dearer);
        let (velocity, room) = if (1.0 - traced.share) * distance < body.radius / 8.0 {
            (heading * body.approach_speed((distance - slack).max(0.0), 0.0, seconds), distance)
        } else {
            let course =
                steering::follow(&mesh.plan(start, target, false).leg.corridor, &body, feet, None, None, seconds);
            (course.velocity, course.room_ahead)
        };
        // A pace is for getting somewhere, and would make it miss its turn.
        let limit = if goal.is_some() { self.speed_limit() } else { self.top_speed() };
        let is_there = distance <= 1.1 * slack;
        self.steering.wanted = frame.direction_to_world(velocity).clamp_length_max(if is_there { 0.0 } else { limit });
        self.steering.room_ahead = room;
    }

    /// Returns false if it is on the ground's navmesh, and moves as any walker does.
    pub(in crate::agent) fn move_as_rider(&mut self, around: Surroundings, seconds: f32) -> bool {
        let (role, before) = (self.role(), self.mover.clone());
        match role {
            Some(Role::Stepping | Role::Leaping) => self.mover.drive(around.level, self.steering.wanted, seconds),
            Some(_) if self.aboard().is_some() && self.mover.basic_motion() == Motion::Ground => {
                self.mover.accelerate(self.steering.wanted, seconds);
                let travel = self.along_deck(around, self.mover.velocity.xz() * seconds);
                self.mover.velocity = flat::at_height(travel / seconds, 0.0);
                self.mover.coast(around.level, seconds);
            }
            _ => return false,
        }
        // It does not step off an edge, as where the platform has left after all.
        let target = self.rider.as_ref().and_then(|rider| rider.next()).map(|next| next.sides[1].platform);
        let has_to_leave = role == Some(Role::Leaping) && target != Some(before.platform());
        if !has_to_leave && before.basic_motion() == Motion::Ground && self.mover.basic_motion() != Motion::Ground {
            self.mover = before;
            self.mover.velocity = Vec3::ZERO;
        }
        true
    }

    /// The part of `travel` that keeps it on the navmesh of its deck, if it is on that.
    pub(in crate::agent) fn along_deck(&self, around: Surroundings, travel: Vec2) -> Vec2 {
        let is_kept = self.aboard().is_some() && !self.is_passing() && travel != Vec2::ZERO;
        let Some((deck, frame, start)) = is_kept.then(|| self.underfoot(around)).flatten() else { return travel };
        let local = frame.direction_to_local(travel);
        let off_deck = (start.position - frame.to_local(self.mover.position)).xz();
        let is_free = deck.trace(start.polygon, start.position.xz(), local, |_, _| true).wall.is_none();
        match is_free || off_deck.dot(local) > 0.0 {
            true => travel,
            false => frame.direction_to_world((deck.glide(start, local, |_, _| {}).position - start.position).xz()),
        }
    }

    /// What a body that the host moves has to do as it sets out on a line.
    pub(in crate::agent) fn riding_cue(&self) -> Option<Cue> {
        let rider = self.rider.as_ref().filter(|rider| rider.seconds == 0.0)?;
        let upward_speed = rider.passing()?.transfer.upward_speed;
        (upward_speed > 0.0).then_some(Cue::Jump { upward_speed })
    }

    /// After it has moved: goes on to the next transfer, or back to waiting.
    pub(super) fn conclude_passing(&mut self, around: Surroundings) {
        let Some((rider, passing)) = self.rider.as_ref().and_then(|rider| Some((rider, rider.passing()?))) else {
            return;
        };
        let (Passing { transfer, line }, mover) = (passing, &self.mover);
        let is_on =
            |side: usize| mover.basic_motion() == Motion::Ground && mover.platform() == transfer.sides[side].platform;
        let has_left = || transfer.gap(line, Forecast::Actual(around.level), line.seconds / 2.0, &mover.metrics) > 0.0;
        let is_across = match passing.outcome(mover, around.level, rider.seconds) {
            Outcome::Across => true,
            Outcome::Failed => is_on(1),
            Outcome::UnderWay if transfer.action == Action::Walk && has_left() && rider.seconds > line.seconds => {
                is_on(1)
            }
            Outcome::UnderWay => return,
        };
        let goes_on = if is_across { transfer.sides[1].platform.is_some() } else { is_on(0) };
        self.rider.take_if(|_| !goes_on);
        if let Some(rider) = &mut self.rider {
            rider.place = rider.next_place.take().filter(|_| is_across);
            rider.itinerary.drain(..usize::from(is_across));
            rider.enter(Stage::Waiting);
        }
        self.lose_way();
    }
}
