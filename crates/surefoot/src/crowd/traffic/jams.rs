//! Where queues are long. Searches count the wait there, so a crowd spreads over the doors that it has.

use glam::{Vec2, Vec3Swizzles};

use super::Traffic;
use super::lane::Lane;
use crate::crowd::{CrowdView, Member};
use crate::navmesh::NavMesh;
use crate::path::Obstruction;

/// Seconds between two surveys.
const PERIOD: f64 = 0.5;
/// Seconds that each one who waits at a narrow place adds to its delay.
const DELAY_EACH_AT_DOOR: f32 = 0.4;
/// Likewise at a link.
const DELAY_EACH_AT_LINK: f32 = 2.3;
/// It adds its own wait too, this many times. A queue that stands is worse than one that moves.
const WAIT_FACTOR: f32 = 1.5;
/// Links that start within this many radii share a queue.
const LINK_SPREAD: f32 = 5.5;
/// Shorter delays, in seconds, are not worth a detour.
const LEAST_DELAY: f32 = 2.0;
/// One that needs no lane is in a queue once it has been blocked for this many seconds.
const HELD_UP: f32 = 0.5;
/// Only the worst count. Each adds to the work of every search.
const MAX_JAMS: usize = 16;
/// Seconds that one waits before it looks for another way, and again.
const SECOND_THOUGHTS: f32 = 1.8;

impl Traffic {
    pub fn jams(&self) -> &[Obstruction] {
        &self.jams
    }

    pub(super) fn survey_jams(&mut self, members: &mut [Member], crowd: &CrowdView) {
        if self.clock < self.next_survey {
            return;
        }
        self.next_survey = self.clock + PERIOD;
        self.jams.clear();
        for (i, member) in members.iter_mut().enumerate() {
            let Some((place, each)) = queue_of(member, i, crowd) else { continue };
            let is_same = |jam: &Obstruction| jam.center.distance(place.center) < jam.radius + place.radius / 2.0;
            let index = self.jams.iter().position(is_same).unwrap_or_else(|| {
                self.jams.push(place);
                self.jams.len() - 1
            });
            let waited = member.agent.progress().stalled();
            self.jams[index].delay += each + WAIT_FACTOR * waited;
            if waited >= SECOND_THOUGHTS && f64::from(waited % SECOND_THOUGHTS) < PERIOD {
                member.agent.plan_again();
            }
        }
        self.jams.retain(|jam| jam.delay >= LEAST_DELAY);
        self.jams.sort_by(|a, b| b.delay.total_cmp(&a.delay));
        self.jams.truncate(MAX_JAMS);
    }
}

/// The place that a member is held up before, if any, and the seconds that it adds to the delay there.
fn queue_of(member: &Member, index: usize, crowd: &CrowdView) -> Option<(Obstruction, f32)> {
    let Member { claim, agent, side, .. } = member;
    let (lane, is_hindered) = (&claim.lane, agent.steering().is_hindered);
    if agent.refuge().is_some() {
        return None;
    }
    if !claim.needs_lane() {
        let is_held_up = is_hindered && agent.progress().blocked() > HELD_UP;
        return side
            .entrance(&crowd.bodies[index])
            .filter(|_| is_held_up)
            .map(|entrance| (entrance, DELAY_EACH_AT_DOOR));
    }
    // A link with one mark is only an entrance, and as quick as a door.
    let (radii, each) =
        if lane.link.len() <= 1 { (2.0, DELAY_EACH_AT_DOOR) } else { (LINK_SPREAD, DELAY_EACH_AT_LINK) };
    (claim.is_held || !claim.is_granted() || is_hindered)
        .then(|| (across(crowd.around(member).mesh, lane, neck(lane), radii * lane.radius).0, each))
}

/// The mark that all in a queue for `lane` have to pass.
fn neck(lane: &Lane) -> usize {
    match () {
        () if lane.link.is_empty() => lane.core.start.midpoint(lane.core.end),
        // Leaps from many places lead to one post.
        () if !lane.is_rail && lane.marks[lane.link.end..].iter().any(|mark| mark.is_in_flight) => lane.link.end - 1,
        () => lane.link.start,
    }
}

/// A line across a lane at one of its marks, as an obstruction with no delay. Also gives where it meets the walls.
pub(super) fn across(mesh: &NavMesh, lane: &Lane, mark: usize, radius: f32) -> (Obstruction, [Vec2; 2]) {
    let (feet, side) = (lane.marks[mark].feet, lane.marks[mark].heading.xz().normalize_or(Vec2::X).perp());
    let spot = mesh.nearest(feet, radius, |_| true);
    let wall = |side: Vec2| spot.map_or(feet, |spot| mesh.slide(spot, side * 3.0 * radius).0.position).xz();
    let walls = [wall(side), wall(-side)];
    // It reaches into the walls, for the sake of smaller bodies.
    let ends = [walls[0] + side * lane.radius, walls[1] - side * lane.radius];
    (Obstruction { center: feet, radius, ends, delay: 0.0 }, walls)
}
