//! Getting across one link. It outlasts orders: a body that has left the ground lands before it does anything else.

use std::sync::Arc;

use glam::Vec3;

use crate::body::Mover;
use crate::level::Level;
use crate::moves::{self, HandOver, Outcome, Performer, Rail, Stage};
use crate::navmesh::{Action, Connection};
use crate::report::{Advice, EventKind, Upcoming};
use crate::store::record;

/// Which moves the host performs for an agent, as it does custom links: see [`EventKind::HandedOver`].
/// For games whose animations move the character.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub struct Takeover {
    /// Across gaps, and up.
    pub jumps: bool,
    /// Off ledges.
    pub drops: bool,
    /// On ladders.
    pub climbs: bool,
    /// Onto ledges, and out of water.
    pub mantles: bool,
    /// Over fences.
    pub vaults: bool,
}

record!(Takeover { 1 => jumps, 2 => drops, 3 => climbs, 4 => mantles = false, 5 => vaults = false });

impl Takeover {
    /// The host performs these actions, and no others but custom links.
    pub fn of(actions: &[Action]) -> Self {
        let [jumps, drops, climbs, mantles, vaults] =
            [Action::Jump, Action::Drop, Action::Climb, Action::Mantle, Action::Vault]
                .map(|action| actions.contains(&action));
        Self { jumps, drops, climbs, mantles, vaults }
    }

    /// What takes an agent across a link.
    pub(super) fn performer(self, link: &Connection) -> &dyn Performer {
        let is_taken_over = match link.action() {
            Action::Jump => self.jumps,
            Action::Drop => self.drops,
            Action::Climb => self.climbs,
            Action::Mantle => self.mantles,
            Action::Vault => self.vaults,
            _ => false,
        };
        if is_taken_over { &HandOver } else { moves::of(link) }
    }
}

#[derive(Debug, Clone)]
pub(super) struct Crossing {
    pub link: Arc<Connection>,
    stage: Stage,
}

record!(Crossing { 1 => link, 2 => stage });

impl Crossing {
    pub fn begin(link: Arc<Connection>, takeover: Takeover, mover: &mut Mover, events: &mut Vec<EventKind>) -> Self {
        Self { stage: takeover.performer(&link).begin(&link, mover, events), link }
    }

    /// For a body that is on `rail` already.
    pub fn on_rail(link: Arc<Connection>, rail: Rail) -> Self {
        Self { link, stage: Stage::Rail(rail) }
    }

    /// The same with another rail, unless the host has taken it over.
    pub fn along(self, rail: Rail) -> Self {
        if self.is_hosted() { self } else { Self::on_rail(self.link, rail) }
    }

    pub fn rail(&self) -> Option<&Rail> {
        if let Stage::Rail(rail) = &self.stage { Some(rail) } else { None }
    }

    pub fn is_hosted(&self) -> bool {
        matches!(self.stage, Stage::Hosted)
    }

    pub fn is_flight(&self) -> bool {
        matches!(self.stage, Stage::Flight(_) | Stage::Thrown(_) | Stage::Entering(_))
    }

    pub fn further_on_rail(&self, mover: &Mover, metres: f32) -> Option<Vec3> {
        self.rail().map(|rail| rail.further(mover.position, metres))
    }

    /// Whether it is only running up, and can still stop on the navmesh.
    pub fn can_call_off(&self, mover: &Mover) -> bool {
        moves::of(&self.link).can_call_off(&self.link, &self.stage, mover)
    }

    /// Where it may turn back: the metres to the start, and to the end.
    pub fn distances(&self, mover: &Mover) -> Option<[f32; 2]> {
        let Stage::Rail(rail) = &self.stage else { return None };
        moves::of(&self.link).is_reversible().then(|| rail.distances(mover.position))
    }

    /// Whether it is on a ladder, and the level leaves it no room to go on to the end.
    pub fn is_barred(&self, mover: &Mover, level: &Level) -> bool {
        let Stage::Rail(rail) = &self.stage else { return false };
        moves::of(&self.link).is_reversible() && !rail.is_open(mover, level, f32::INFINITY)
    }

    /// Returns false, and goes on as it did, if the way back is barred.
    pub fn turn_back(&mut self, mover: &Mover, level: &Level) -> bool {
        let mut back = self.clone();
        if let Stage::Rail(rail) = &mut back.stage {
            rail.reverse();
            back.link = Arc::new(Connection { from: self.link.to, to: self.link.from, ..(*self.link).clone() });
        }
        (!back.is_barred(mover, level)).then(|| *self = back).is_some()
    }

    /// The yaw that the link holds the body to.
    pub fn facing(&self) -> Option<f32> {
        moves::of(&self.link).facing()
    }

    pub fn advance(&mut self, mover: &mut Mover, level: &Level, seconds: f32, events: &mut Vec<EventKind>) -> Outcome {
        let performer = if self.is_hosted() { &HandOver } else { moves::of(&self.link) };
        performer.advance(&mut self.stage, mover, level, seconds, events)
    }

    pub fn upcoming(&self, mover: &Mover, level: &Level) -> Option<Upcoming> {
        moves::of(&self.link).upcoming(&self.link, &self.stage, mover, level)
    }

    /// For a body that the host moves.
    pub fn advise(&mut self, mover: &Mover, gravity: f32, seconds: f32) -> (Advice, Outcome) {
        let performer = if self.is_hosted() { &HandOver } else { moves::of(&self.link) };
        performer.advise(&mut self.stage, mover, gravity, seconds)
    }
}
