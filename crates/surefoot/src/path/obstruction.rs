//! What one agent's search would rather avoid, besides what its costs say.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::geometry::Bounds;
use crate::navmesh::{self, Connection, NavMesh, Technique};
use crate::store::stored;

/// The longest detour, in metres, round a link that needs more speed than the agent may have.
const TOO_FAST_TOLL: f32 = 5000.0;

#[derive(Debug, Clone)]
pub(crate) struct Hindrances {
    pub obstructions: Vec<Obstruction>,
    /// In m/s.
    pub top_speed: f32,
    /// The machines' time when it sets out. Without it, a ride costs what it does on average.
    pub clock: Option<f64>,
}

stored!(Hindrances { obstructions, top_speed, clock });

impl Default for Hindrances {
    fn default() -> Self {
        Self { obstructions: Vec::new(), top_speed: f32::INFINITY, clock: None }
    }
}

impl Hindrances {
    pub fn set<'a>(&mut self, obstructions: impl IntoIterator<Item = &'a Obstruction>, top_speed: f32) {
        self.obstructions.clear();
        self.obstructions.extend(obstructions);
        self.top_speed = top_speed;
    }

    /// Of the link with this index, for one who has come `metres` by the time that it is at the start.
    #[inline]
    pub(super) fn cost_of(&self, mesh: &NavMesh, index: u32, link: &Connection, metres: f32) -> f32 {
        /// In seconds: what it loses in setting off and in joining those who wait.
        const DELAY: f32 = 0.2;
        let (Technique::Ride(ride), Some(clock)) = (&link.technique, self.clock) else {
            return mesh.link_factor(index) * link.length();
        };
        let speed = mesh.metrics.speed.min(self.top_speed);
        let arrival = clock + f64::from(metres / speed + DELAY);
        let seconds = navmesh::duration(&ride.itinerary, &mesh.level, arrival, &mesh.metrics, speed);
        seconds.map_or(TOO_FAST_TOLL, |seconds| mesh.move_factor(link) * seconds * speed)
    }

    pub(super) fn toll_for_speed(&self, link: &Connection) -> f32 {
        if link.technique.needed_speed() > self.top_speed { TOO_FAST_TOLL } else { 0.0 }
    }
}

/// A place where someone stands who will not move, or where a queue does.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Obstruction {
    pub center: Vec3,
    /// It takes in links that start or end this near to the centre.
    pub radius: f32,
    /// A line from wall to wall.
    pub ends: [Vec2; 2],
    /// What it costs to get past, in seconds.
    pub delay: f32,
}

stored!(Obstruction { center, radius, ends, delay } if |obstruction| obstruction.delay >= 0.0);

impl Obstruction {
    /// The longest detour, in seconds, round one who will not move.
    pub const FIXTURE_DELAY: f32 = 200.0;

    pub(super) fn is_on(&self, ground: &Bounds) -> bool {
        ground.distance_squared(self.center) <= self.radius * self.radius
    }

    /// Whether a straight walk crosses its line.
    pub(super) fn bars(&self, from: Vec2, to: Vec2) -> bool {
        let [a, b] = self.ends;
        let parts =
            |p: Vec2, q: Vec2, r: Vec2, s: Vec2| ((q - p).perp_dot(r - p) > 0.0) != ((q - p).perp_dot(s - p) > 0.0);
        parts(a, b, from, to) && parts(from, to, a, b)
    }

    pub(super) fn covers(&self, point: Vec3) -> bool {
        point.xz().distance(self.center.xz()) < self.radius && (point.y - self.center.y).abs() < self.radius
    }
}
