//! Keeping to one side. In a passage with room for several, one that sees others come the other way stays to the
//! right of the middle, from before the entrance until past the exit. Two files form, and neither has to wait.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::divider::Divider;
use super::{CrowdView, Presence};
use crate::agent::Agent;
use crate::geometry::{Bounds, flat};
use crate::navmesh::NavMesh;
use crate::path::Obstruction;
use crate::store::stored;

/// Seconds between two looks ahead.
const PERIOD: f32 = 0.25;
/// It looks when it has this many neighbours, or has been blocked by them for this many seconds.
const CROWD: usize = 6;
const HELD_UP: f32 = 0.5;
/// It brakes so as not to be on the wrong side within this many seconds.
const LOOKOUT: f32 = 0.15;
/// One that has been blocked inside for this many seconds may use the whole width.
const GIVES_UP_AFTER: f32 = 3.0;
/// Cosines to the axis. Another comes the other way below the first. Its own way has turned off below the second
/// before the entrance, where it may have to go round the throng, and below the third inside.
const ONCOMING: f32 = -0.7;
const TURNED_OUTSIDE: f32 = -0.2;
const TURNED_INSIDE: f32 = 0.5;
/// It slides along a wall that it meets at an angle whose cosine is greater.
const SLIDING: f32 = 0.5;

// All in body radii.
/// It looks for oncomers in a square that reaches this far to each side of a point that lies this far ahead.
const SIGHT: f32 = 30.0;
const SIGHT_AHEAD: f32 = 21.0;
/// Likewise for the throng, before the entrance.
const THRONG_REACH: f32 = 15.0;
/// The apron is this long, and longer by this for each rank of the throng.
const LEAST_APRON: f32 = 1.0;
const RANK_DEPTH: f32 = 2.0;
/// A point this far before the divider's start is outside the passage.
const FRONT: f32 = 3.5;
/// It counts as inside from this far before the start, and cannot be pushed over from this far.
const MOUTH: f32 = 1.25;
const GUARDED: f32 = 2.0;
/// It keeps its side for this far past the end.
const EXIT: f32 = 4.0;
/// This near to its goal or its link, it goes straight there.
const LAST_STRETCH: f32 = 8.0;
/// It makes for this far right of the line, and is not pushed nearer than this.
const AIM: f32 = 1.1;
const LEAST_ASIDE: f32 = 1.02;
/// It aims at a point this far ahead: from its own side, and from the wrong one.
const LEAD: f32 = 3.0;
const LEAD_FROM_LEFT: f32 = 1.0;

/// Inside a passage it goes this many metres on for each that it crosses over, rather than cut across the others.
const MERGING: f32 = 3.0;

#[derive(Debug, Clone, Default)]
pub(super) struct Side {
    divider: Option<Divider>,
    /// Seconds until it looks ahead again.
    next_look: f32,
    /// Whether there are enough others about for a look to be worth it.
    is_crowded: bool,
    /// How far before the entrance the two files part, in metres.
    apron: f32,
}

stored!(Side { divider, next_look, is_crowded, apron });

impl Side {
    pub fn is_kept(&self) -> bool {
        self.divider.is_some()
    }

    /// In metres, to the middle of its own half.
    pub fn to_entrance(&self, feet: Vec3) -> f32 {
        self.divider.map_or(0.0, |divider| feet.xz().distance(divider.point(0.0, divider.half_width / 2.0)))
    }

    /// The line across the entrance that it has yet to get to, as an obstruction with no delay.
    pub fn entrance(&self, own: &Presence) -> Option<Obstruction> {
        let divider = self.divider.filter(|divider| divider.place(own.feet.xz()).0 < 0.0)?;
        // It reaches into the walls, for the sake of smaller bodies.
        let reach = divider.half_width + own.radius;
        let [center, left, right] = [0.0, -reach, reach].map(|aside| divider.point(own.radius, aside));
        Some(Obstruction {
            center: flat::at_height(center, own.feet.y),
            radius: reach,
            ends: [left, right],
            delay: 0.0,
        })
    }

    pub fn is_inside(&self, agent: &Agent) -> bool {
        let place = self.divider.map(|divider| divider.place(agent.mover().position.xz()));
        place.is_some_and(|(along, aside)| along > -MOUTH * agent.mover().metrics.radius && aside > 0.0)
    }

    /// How far it may go in `direction` before it is on the wrong side.
    pub fn room(&self, own: &Presence, direction: Vec2) -> f32 {
        let Some(divider) = self.divider else { return f32::INFINITY };
        let (spare, closing) = (divider.place(own.feet.xz()).1 - own.radius, -direction.dot(divider.axis.perp()));
        if closing > 0.0 { spare.max(0.0) / closing } else { f32::INFINITY }
    }

    /// The part of `travel` from `feet` that does not take it over to the wrong side.
    pub fn confine(&self, feet: Vec2, radius: f32, travel: Vec2) -> Vec2 {
        let Some(divider) = self.divider else { return travel };
        let ((along, aside), right) = (divider.place(feet), divider.axis.perp());
        if along < -GUARDED * radius || aside < 0.0 {
            return travel;
        }
        travel + right * (-travel.dot(right) - (aside - LEAST_ASIDE * radius).max(0.0)).max(0.0)
    }

    /// Takes out of the velocity that `agent` wants what would carry it over.
    pub fn hold(&self, agent: &mut Agent, own: &Presence) {
        if self.is_kept() {
            agent.veer(self.confine(own.feet.xz(), own.radius, agent.steering().wanted * LOOKOUT) / LOOKOUT);
        }
    }

    /// A look costs much, and a few walkers get by each other without sides. So it looks only when it has many
    /// `neighbours`, is held up by them, or sees that they `keep_sides`.
    pub fn note_company(&mut self, neighbours: usize, keep_sides: bool, agent: &Agent) {
        self.is_crowded =
            neighbours >= CROWD || keep_sides || (agent.steering().is_hindered && agent.progress().blocked() > HELD_UP);
    }

    pub fn clear(&mut self) {
        self.divider = None;
    }

    /// Bends the velocity that `agent` wants, so that it stays on its side or gets there.
    pub fn keep(&mut self, agent: &mut Agent, own: &Presence, mesh: &NavMesh, crowd: &CrowdView, seconds: f32) {
        self.next_look -= seconds;
        if self.next_look < 0.0 && (self.is_crowded || self.is_kept()) {
            self.look(agent, own, mesh, crowd);
        }
        let Some(divider) = self.divider else { return };
        if is_done(&divider, agent, own, mesh) {
            return self.clear();
        }
        let ((heading, speed), feet) = (agent.steering().wanted.normalize_and_length(), own.feet.xz());
        let (along, aside) = divider.place(feet);
        let lead = own.radius * if aside < 0.0 { LEAD_FROM_LEFT } else { LEAD };
        let lead = if along > -own.radius { lead.max(MERGING * (AIM * own.radius - aside)) } else { lead };
        // From the wrong side it goes round the tip of the apron, or it would cut through those who come out.
        let goes_round = along < -own.radius && aside < -own.radius / 2.0;
        let ahead = if goes_round { f32::MIN } else { along + lead.min(agent.steering().room_ahead) };
        let aim = divider.point(ahead.max(-self.apron), (AIM * own.radius).min(divider.half_width));
        let bent = (aim - feet).normalize_or(heading);
        if (heading.perp_dot(bent) > 0.0 || aside < 0.0)
            && let Some(polygon) = agent.polygon()
        {
            let wall = mesh.trace(polygon, feet, bent * own.radius, |_, _| true).wall;
            if wall.is_none_or(|wall| wall.dot(bent).abs() > SLIDING) {
                agent.veer(bent * speed);
            }
        }
    }

    fn look(&mut self, agent: &Agent, own: &Presence, mesh: &NavMesh, crowd: &CrowdView) {
        let heading = self.divider.map_or(agent.heading(), |divider| divider.axis);
        let find =
            || Divider::of_passage(agent, mesh).or(self.divider).or_else(|| Divider::of_door(agent, own, mesh, crowd));
        let divider = is_met(own, heading, crowd).then(find).flatten();
        let apron = divider.and_then(|divider| apron(&divider, agent, own, mesh, crowd));
        *self = Self { divider: apron.and(divider), next_look: PERIOD, is_crowded: false, apron: apron.unwrap_or(0.0) };
    }
}

/// Whether its way no longer runs along `divider`.
fn is_done(divider: &Divider, agent: &Agent, own: &Presence, mesh: &NavMesh) -> bool {
    let (along, heading) = (divider.place(own.feet.xz()).0, agent.heading());
    let least_cosine = if along > 0.0 { TURNED_INSIDE } else { TURNED_OUTSIDE };
    let end = agent.way(mesh).plan.map(|(plan, _)| plan.leg.corridor.end.position);
    along > divider.length + EXIT * own.radius
        || (heading != Vec2::ZERO && heading.dot(divider.axis) < least_cosine)
        || end.is_some_and(|end| end.distance(own.feet) < LAST_STRETCH * own.radius)
        || (along > 0.0 && agent.progress().blocked() > GIVES_UP_AFTER)
}

/// Whether someone ahead comes the other way.
fn is_met(own: &Presence, heading: Vec2, crowd: &CrowdView) -> bool {
    /// The steepest rise at which another still seems to be on the same ground.
    const GRADE: f32 = 0.5;
    let (ahead, reach) = (own.feet + flat::at_height(heading * SIGHT_AHEAD * own.radius, 0.0), SIGHT * own.radius);
    let mut is_met = false;
    crowd.bodies_in(&Bounds { min: ahead - reach, max: ahead + reach }, |_, other| {
        is_met |= other.heading.dot(heading) < ONCOMING
            && other.priority >= own.priority
            && (other.feet.y - own.feet.y).abs() < own.height + GRADE * other.feet.xz().distance(own.feet.xz());
    });
    is_met
}

/// It grows with the throng at the entrance. `None` if the agent has yet to come into sight of that.
fn apron(divider: &Divider, agent: &Agent, own: &Presence, mesh: &NavMesh, crowd: &CrowdView) -> Option<f32> {
    let (polygon, feet) = (agent.polygon()?, own.feet.xz());
    let seen = |along: f32| {
        let point = divider.point(along, 0.0);
        let traced = mesh.trace(polygon, feet, point - feet, |_, _| true);
        traced.wall.is_none().then(|| (mesh.spot(traced.polygon, point), -along))
    };
    let (spot, before) = seen(divider.place(feet).0.max(0.0)).or_else(|| seen(-FRONT * own.radius))?;
    let (reach, mut throng) = (THRONG_REACH * own.radius, 0.0);
    let center = flat::at_height(divider.point(-reach, 0.0), own.feet.y);
    crowd.bodies_in(&Bounds { min: center - reach, max: center + reach }, |_, other| {
        throng += f32::from(other.is_walking);
    });
    let further = (LEAST_APRON + RANK_DEPTH * throng.sqrt()) * own.radius - before;
    Some(before + mesh.slide(spot, -divider.axis * further.max(0.0)).1.min(further))
}
