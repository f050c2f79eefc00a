//! A goal that lies on a platform when it is given stays on that platform.

use glam::Vec3;

use crate::agent::journey::Need;
use crate::agent::{Agent, Surroundings};
use crate::error::is_near_bounds;
use crate::geometry::Bounds;
use crate::level::MachineId;
use crate::navmesh::{Itinerary, TransferSide};
use crate::store::record;

/// What a goal has been found to lie on.
#[derive(Debug, Clone)]
pub(in crate::agent) struct BoundGoal {
    /// As it was given.
    given: Vec3,
    /// The platform, and the place on its deck.
    pub(super) deck: Option<(MachineId, Vec3)>,
    /// How it gets there from the ground. Empty if no way is known.
    pub(super) way_aboard: Itinerary,
}

record!(BoundGoal {
    1 => given, 2 => deck; replay way_aboard
} if |goal| goal.deck.is_none_or(|(_, place)| is_near_bounds(place)));

impl Agent {
    /// Finds out what a new goal lies on.
    pub fn bind_goal(&mut self, around: Surroundings) {
        let Some(journey) = &mut self.journey else {
            self.bound_goal = None;
            return;
        };
        let is_current = |bound: &BoundGoal| {
            bound.given == journey.goal && bound.deck.is_none_or(|(id, _)| around.level.parts.get(id).is_some())
        };
        if !self.bound_goal.as_ref().is_some_and(is_current) {
            let (deck, old) = (deck_at(journey.goal, around), self.bound_goal.take());
            let platform = |deck: Option<(MachineId, Vec3)>| deck.map(|(platform, _)| platform);
            let is_same_platform = platform(deck) == platform(old.as_ref().and_then(|old| old.deck));
            if !is_same_platform {
                journey.adopt(None, Need::Plan);
            }
            let way_aboard = old.filter(|_| is_same_platform).map_or(Vec::new(), |old| old.way_aboard);
            self.bound_goal = Some(BoundGoal { given: journey.goal, deck, way_aboard });
        }
    }

    /// The platform that its goal is on, and the place there.
    pub(in crate::agent) fn deck_goal(&self) -> Option<(MachineId, Vec3)> {
        self.bound_goal.as_ref().filter(|_| self.journey.is_some())?.deck
    }

    /// The deck that its goal is on.
    pub(super) fn goal_side(&self, around: Surroundings) -> Option<TransferSide> {
        self.deck_goal().and_then(|(platform, place)| side_at(platform, place, around))
    }

    /// What a search on the ground makes for. `None` while no way onto its goal's platform is known.
    pub(in crate::agent) fn ground_goal(&self) -> Option<Vec3> {
        match self.bound_goal.as_ref().filter(|bound| bound.deck.is_some()) {
            Some(bound) => bound.way_aboard.first().map(|boarding| boarding.start()),
            None => self.journey.as_ref().map(|journey| journey.goal),
        }
    }

    /// Where it is, as its goal counts places: on the deck, if that and it are on one platform.
    pub(in crate::agent) fn place_by_goal(&self) -> Vec3 {
        let is_there = self.deck_goal().is_some_and(|(platform, _)| self.mover.platform() == Some(platform));
        if is_there { self.mover.local_position() } else { self.mover.position }
    }
}

/// The part of a deck that a body at `place` on it can walk about.
pub(super) fn side_at(platform: MachineId, place: Vec3, around: Surroundings) -> Option<TransferSide> {
    let deck = around.mesh.deck(platform)?;
    deck.beside(place).map(|spot| TransferSide {
        platform: Some(platform),
        stop: None,
        region: deck.region(spot.polygon),
    })
}

/// The deck that is nearer to `point` than the ground is.
fn deck_at(point: Vec3, around: Surroundings) -> Option<(MachineId, Vec3)> {
    let (reach, mut nearest) = (around.mesh.metrics.height, None::<(f32, MachineId, Vec3)>);
    let near = Bounds::around([point]).grown(Vec3::splat(reach));
    around.level.parts.near(&near, |part| {
        let local = part.frame.to_local(point);
        let spot =
            around.mesh.deck(part.id).filter(|_| part.bounds.overlaps(&near)).and_then(|deck| deck.locate(local));
        let found = spot.map(|spot| (spot.position.distance(local), part.id, spot.position));
        nearest = [nearest, found].into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
    });
    let (distance, platform, place) = nearest.filter(|nearest| nearest.0 < reach)?;
    around
        .mesh
        .locate(point)
        .is_none_or(|ground| distance < ground.position.distance(point))
        .then_some((platform, place))
}
