//! Getting across one link. It outlasts orders: a body that has left the ground lands before it does anything else.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::rail::Rail;
use super::{Advice, Cue, EventKind, Surroundings, steering};
use crate::body::{Leap, Metrics, Motion, Mover, Phase};
use crate::geometry::flat;
use crate::navmesh::{Action, Connection, Technique};
use crate::store::stored;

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

stored!(Takeover { jumps, drops, climbs });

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

stored!(enum Manner { 0 => Leap(leap, phase), 1 => Climb(rail), 2 => Straight(rail), 3 => Hosted });

#[derive(Debug, Clone)]
pub(super) struct Crossing {
    pub link: Arc<Connection>,
    manner: Manner,
}

stored!(Crossing { link, manner });

pub(super) enum Outcome {
    UnderWay,
    Across,
    Failed,
}

impl Outcome {
    fn of(phase: Phase) -> Self {
        match phase {
            Phase::Done => Self::Across,
            Phase::Failed => Self::Failed,
            _ => Self::UnderWay,
        }
    }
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

    pub fn is_leap(&self) -> bool {
        matches!(self.manner, Manner::Leap(..))
    }

    pub fn further_on_rail(&self, mover: &Mover, metres: f32) -> Option<Vec3> {
        let (Manner::Climb(rail) | Manner::Straight(rail)) = &self.manner else { return None };
        Some(rail.further(mover.position, metres))
    }

    /// Whether it is only running up, and can still stop on the navmesh.
    pub fn can_call_off(&self, mover: &Mover) -> bool {
        let Manner::Leap(leap, Phase::Running) = &self.manner else { return false };
        (self.link.start() - mover.position).xz().dot(leap.heading)
            >= mover.metrics.braking_distance(mover.velocity.length())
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
        let body = mover.metrics;
        let (is_across, event) = match &mut self.manner {
            Manner::Leap(leap, phase) => {
                let was_running = *phase == Phase::Running;
                *phase = leap.advance(*phase, mover, around.level, seconds);
                if was_running && *phase == Phase::Flying {
                    let flight_time = leap.time_left(mover, around.level.gravity());
                    events.push(EventKind::TookOff { action: self.link.action(), flight_time });
                }
                return Outcome::of(*phase);
            }
            Manner::Climb(rail) => (
                rail.carry(mover, Motion::Climb, seconds, |heading| climbing_pace(&body, heading)),
                EventKind::ClimbEnded,
            ),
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

    /// For a body that the host moves.
    pub fn advise(&mut self, mover: &Mover, gravity: f32, seconds: f32) -> (Advice, Outcome) {
        let (body, yaw) = (&mover.metrics, self.facing());
        match &mut self.manner {
            Manner::Leap(leap, phase) => {
                *phase = leap.judge(*phase, mover);
                let is_due = *phase == Phase::Running
                    && leap.is_jump()
                    && leap.distance_to_take_off(mover) <= mover.velocity.length() * seconds / 2.0;
                let velocity = flat::at_height(leap.wanted(*phase, mover, gravity, seconds), 0.0);
                (
                    Advice { velocity, cue: is_due.then_some(Cue::Jump { upward_speed: leap.upward_speed }) },
                    Outcome::of(*phase),
                )
            }
            Manner::Climb(rail) | Manner::Straight(rail) => {
                let near = (mover.velocity.length() * seconds).max(body.radius / 20.0);
                let Some(heading) = rail.guide(mover.position, near) else {
                    return (Advice::default(), Outcome::Across);
                };
                let (speed, cue) =
                    yaw.map_or((body.speed, Cue::Cross), |yaw| (climbing_pace(body, heading), Cue::Climb { yaw }));
                (Advice { velocity: heading * speed, cue: Some(cue) }, Outcome::UnderWay)
            }
            Manner::Hosted => (Advice::default(), Outcome::UnderWay),
        }
    }
}

/// The direction in which a link is entered, and the top speed for that.
pub(super) fn entry(link: &Connection, body: &Metrics) -> (Vec2, f32) {
    let heading = (link.end() - link.start()).xz().normalize_or_zero();
    match link.technique {
        Technique::Leap(leap) => (heading, leap.speed),
        Technique::Climb { .. } => (heading, mounting_speed(body)),
        Technique::Straight => (heading, body.speed),
        Technique::Custom => (heading, 0.0),
    }
}

fn climbing_pace(body: &Metrics, heading: Vec3) -> f32 {
    (body.climb_speed / heading.y.abs()).min(mounting_speed(body) / heading.xz().length())
}

/// How fast it gets on and off a ladder.
fn mounting_speed(body: &Metrics) -> f32 {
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
