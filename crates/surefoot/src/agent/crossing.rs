//! Getting across one link. It outlasts orders: a body that has left the ground lands before it does anything else.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::rail::Rail;
use super::{EventKind, Surroundings, steering};
use crate::body::{Leap, Motion, Mover, Phase, Physique};
use crate::navmesh::{Action, Connection, Technique};

/// Which moves the host performs for an agent, as it does custom links: see [`EventKind::HandedOver`].
/// For games whose animations move the character.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Takeover {
    /// Across gaps, and up.
    pub jumps: bool,
    /// Off ledges.
    pub drops: bool,
    /// On ladders.
    pub climbs: bool,
}

impl Takeover {
    /// The host performs these actions, and no others but custom links.
    pub fn of(actions: &[Action]) -> Self {
        let [jumps, drops, climbs] =
            [Action::Jump, Action::Drop, Action::Climb].map(|action| actions.contains(&action));
        Self { jumps, drops, climbs }
    }

    pub(super) fn covers(self, link: &Connection) -> bool {
        match link.action() {
            Action::Jump => self.jumps,
            Action::Drop => self.drops,
            Action::Climb => self.climbs,
            Action::Walk | Action::Link => link.technique == Technique::Custom,
        }
    }
}

#[derive(Debug, Clone)]
enum Manner {
    Leap(Leap, Phase),
    Climb(Rail),
    Straight(Rail),
    Hosted,
}

#[derive(Debug, Clone)]
pub(super) struct Crossing {
    pub link: Arc<Connection>,
    manner: Manner,
}

pub(super) enum Outcome {
    UnderWay,
    Across,
    Failed,
}

impl Crossing {
    pub fn begin(link: Arc<Connection>, takeover: Takeover, mover: &mut Mover, events: &mut Vec<EventKind>) -> Self {
        let connection = Arc::clone(&link);
        let (manner, event) = match link.technique {
            Technique::Leap(leap) if !takeover.covers(&link) => (Manner::Leap(leap, Phase::Running), None),
            Technique::Climb { via, .. } if !takeover.covers(&link) => {
                let rise = link.end().y - link.start().y;
                (
                    Manner::Climb(Rail::new(mover.position, link.start(), via, link.end())),
                    Some(EventKind::ClimbStarted { rise }),
                )
            }
            Technique::Straight => (
                Manner::Straight(Rail::straight(mover.position, link.end())),
                Some(EventKind::LinkEntered { connection }),
            ),
            _ => {
                mover.carry(mover.position, Vec3::ZERO, motion_of(link.action()));
                (Manner::Hosted, Some(EventKind::HandedOver { connection }))
            }
        };
        events.extend(event);
        Self { link, manner }
    }

    pub fn is_hosted(&self) -> bool {
        matches!(self.manner, Manner::Hosted)
    }

    /// Whether it is only running up, and can still stop on the navmesh.
    pub fn can_call_off(&self, mover: &Mover) -> bool {
        let Manner::Leap(leap, Phase::Running) = &self.manner else { return false };
        (self.link.start() - mover.position).xz().dot(leap.heading)
            >= mover.physique.braking_distance(mover.velocity.length())
    }

    /// On a ladder, what it costs to go back and what it costs to go on.
    pub fn climbing_costs(&self, mover: &Mover) -> Option<[f32; 2]> {
        let Manner::Climb(rail) = &self.manner else { return None };
        Some(rail.distances(mover.position).map(|distance| distance * self.link.factor))
    }

    pub fn turn_back(&mut self) {
        if let Manner::Climb(rail) = &mut self.manner {
            rail.reverse();
            self.link = Arc::new(Connection { from: self.link.to, to: self.link.from, ..(*self.link).clone() });
        }
    }

    /// The yaw that the link holds the body to.
    pub fn facing(&self) -> Option<f32> {
        if let Technique::Climb { yaw, .. } = self.link.technique { Some(yaw) } else { None }
    }

    pub fn advance(
        &mut self,
        mover: &mut Mover,
        around: Surroundings,
        seconds: f32,
        events: &mut Vec<EventKind>,
    ) -> Outcome {
        let body = mover.physique;
        let (is_across, event) = match &mut self.manner {
            Manner::Leap(leap, phase) => {
                let was_running = *phase == Phase::Running;
                *phase = leap.advance(*phase, mover, around.level, seconds);
                if was_running && *phase == Phase::Flying {
                    let flight_time = leap.time_left(mover, around.level.gravity());
                    events.push(EventKind::TookOff { action: self.link.action(), flight_time });
                }
                return match phase {
                    Phase::Done => Outcome::Across,
                    Phase::Failed => Outcome::Failed,
                    _ => Outcome::UnderWay,
                };
            }
            Manner::Climb(rail) => {
                let pace = |direction: Vec3| {
                    (body.climb_speed / direction.y.abs()).min(mounting_speed(&body) / direction.xz().length())
                };
                (rail.carry(mover, Motion::Climb, seconds, pace), EventKind::ClimbEnded)
            }
            Manner::Straight(rail) => {
                let leaving = steering::turning_speed(&body, Vec2::X, Vec2::Y);
                let limit = body.approach_speed(rail.distances(mover.position)[1], leaving, seconds);
                let speed = limit.min(mover.velocity.length() + body.acceleration * seconds);
                (rail.carry(mover, Motion::Link, seconds, |_| speed), EventKind::LinkLeft)
            }
            Manner::Hosted => return Outcome::UnderWay,
        };
        if !is_across {
            return Outcome::UnderWay;
        }
        mover.release(around.level);
        events.push(event);
        Outcome::Across
    }
}

/// The direction in which a link is entered, and the top speed for that.
pub(super) fn entry(link: &Connection, body: &Physique) -> (Vec2, f32) {
    let heading = (link.end() - link.start()).xz().normalize_or_zero();
    match link.technique {
        Technique::Leap(leap) => (heading, leap.speed),
        Technique::Climb { .. } => (heading, mounting_speed(body)),
        Technique::Straight => (heading, body.speed),
        Technique::Custom => (heading, 0.0),
    }
}

/// How fast it gets on and off a ladder.
fn mounting_speed(body: &Physique) -> f32 {
    body.speed.min(1.5 * body.climb_speed)
}

fn motion_of(action: Action) -> Motion {
    match action {
        Action::Jump => Motion::Jump,
        Action::Drop => Motion::Fall,
        Action::Climb => Motion::Climb,
        Action::Walk | Action::Link => Motion::Link,
    }
}
