//! What an agent knows of those that its reaction is about.

use glam::Vec3;

use super::view::View;
use super::{Sight, Sighting};
use crate::report::{AgentId, EventKind};
use crate::store::record;

/// Seconds for which a target may be hidden, as by a pillar, before it is lost.
const BLINK: f32 = 0.35;

/// What one agent knows of one target.
#[derive(Debug, Clone)]
pub(super) struct Awareness {
    pub target: AgentId,
    pub sighting: Option<Sighting>,
    pub is_noticed: bool,
    /// Of a chaser: it is near enough to attack.
    pub is_in_range: bool,
}

record!(Awareness { 1 => target, 2 => sighting, 3 => is_noticed, 4 => is_in_range = false });

impl Awareness {
    pub fn of(target: AgentId) -> Self {
        Self { target, sighting: None, is_noticed: false, is_in_range: false }
    }

    /// Returns whether the target is in sight, or has been hidden for only a blink.
    pub fn look(&mut self, view: &View, sight: Sight, elapsed: f32) -> bool {
        let target = view.target(self.target).filter(|target| target.feet.distance(view.own.feet()) <= sight.range);
        if let Some(seen) = target.filter(|target| view.sees(target, sight)) {
            self.sighting = Some(seen.sighting());
            return true;
        }
        self.look_away(elapsed);
        self.is_noticed && target.is_some() && self.sighting.is_some_and(|sighting| sighting.age < BLINK)
    }

    /// Takes the place of `look`.
    pub fn look_away(&mut self, elapsed: f32) {
        self.sighting.iter_mut().for_each(|sighting| sighting.age += elapsed);
    }

    /// Whether it saw the target when it last looked.
    pub fn is_in_sight(&self) -> bool {
        self.sighting.is_some_and(|sighting| sighting.age == 0.0)
    }

    /// Someone else has seen the target. What it sees itself counts for more.
    pub fn learn(&mut self, position: Vec3, velocity: Vec3) {
        if !self.is_in_sight() {
            // An age of 0 would say that it is in sight.
            self.sighting = Some(Sighting { position, velocity, age: f32::MIN_POSITIVE });
        }
    }

    pub fn set_noticed(&mut self, is_noticed: bool, events: &mut Vec<EventKind>) {
        self.set_in_range(self.is_in_range && is_noticed, events);
        if std::mem::replace(&mut self.is_noticed, is_noticed) != is_noticed {
            let target = self.target;
            events.push(if is_noticed { EventKind::Noticed { target } } else { EventKind::Lost { target } });
        }
    }

    pub fn set_in_range(&mut self, is_in_range: bool, events: &mut Vec<EventKind>) {
        if std::mem::replace(&mut self.is_in_range, is_in_range) != is_in_range {
            let target = self.target;
            events.push(if is_in_range { EventKind::InRange { target } } else { EventKind::OutOfRange { target } });
        }
    }
}
