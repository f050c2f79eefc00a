//! One trip along a complete path, and whether the character gets there without cheating.

use surefoot::{AgentId, BodyId, EventKind, Level, NavMesh, Solid, Status, Vec3, World};

use crate::clearance::{is_clear, is_clear_in};

/// A trip may take this many times as long as its path at full speed and a stop at each waypoint, plus the seconds.
const TIME_FACTOR: f32 = 3.0;
const SPARE_SECONDS: f32 = 10.0;
/// Below this height, in metres, a body has fallen out of the level.
const ABYSS: f32 = -20.0;
/// How far from its goal it may arrive, seen from above, in metres.
const AIM: f32 = 0.02;
/// How much further than its speed allows a body may move in one step, in metres.
const JOLT: f32 = 0.05;

#[derive(Clone, Copy)]
pub struct Trip {
    pub from: Vec3,
    pub to: Vec3,
}

pub struct Tester<'a> {
    pub world: World,
    pub body: BodyId,
    pub mesh: &'a NavMesh,
    pub tick: f32,
    pub is_verbose: bool,
}

impl Tester<'_> {
    /// Gives the number of leaps and mantles that the trip took, or says how it was lost.
    pub fn travel(&mut self, trip: Trip) -> Result<usize, String> {
        let agent = self.world.spawn(self.body, trip.from).unwrap();
        let outcome = self.follow(agent, trip);
        self.world.despawn(agent).unwrap();
        outcome
    }

    /// Prints the triangles that a body at `feet` reaches into, relative to its feet.
    fn describe_overlap(&self, feet: Vec3) {
        for corners in self.world.level().triangles() {
            let mut alone = Level::new();
            alone.add_solid(Solid::mesh(corners.to_vec(), vec![[0, 1, 2]]).unwrap()).unwrap();
            if !is_clear(&alone, self.mesh.body(), feet) {
                let [a, b, c] = corners.map(|corner| corner - feet);
                println!("In {a:.2} {b:.2} {c:.2}, with the normal {:.2}", (b - a).cross(c - a).normalize());
            }
        }
    }

    fn follow(&mut self, agent: AgentId, trip: Trip) -> Result<usize, String> {
        let (body, path) = (self.mesh.body(), self.mesh.path(trip.from, trip.to).unwrap());
        let Some(end) = self.mesh.ground_at(trip.to).unwrap() else { return Err("the goal is on no ground".into()) };
        let stops = path.waypoints.len() as f32 * body.speed / body.acceleration;
        let pace = if body.swim_speed > 0.0 { body.speed.min(body.swim_speed) } else { body.speed };
        let limit = TIME_FACTOR * (path.length / pace + stops) + SPARE_SECONDS;
        if self.is_verbose {
            println!("{path:?}");
        }
        self.world.go_to(agent, trip.to).unwrap();
        let (mut time, mut leaps, mut last) = (0.0, 0, self.world.pose(agent).unwrap());
        let top_speed = body.speed.max(body.air_speed.unwrap_or(0.0));
        loop {
            self.world.step(self.tick).unwrap();
            time += self.tick;
            let (pose, events) = (self.world.pose(agent).unwrap(), self.world.events());
            leaps += events
                .iter()
                .filter(|event| matches!(event.kind, EventKind::TookOff { .. } | EventKind::MantleStarted { .. }))
                .count();
            if self.is_verbose {
                let kinds: Vec<_> = events.iter().map(|event| &event.kind).collect();
                println!("{time:.3} s {:.3} {:.2} {:?} {kinds:?}", pose.position, pose.velocity, pose.motion);
            }
            let moved = pose.position - std::mem::replace(&mut last, pose).position;
            let mishap = match self.world.status(agent).unwrap() {
                _ if moved.with_y(0.0).length() > 1.1 * top_speed * self.tick + JOLT => "moved too far in one step",
                _ if !is_clear_in(self.world.level(), body, &pose) => {
                    if self.is_verbose {
                        self.describe_overlap(pose.position);
                    }
                    "reached into the level"
                }
                Status::Arrived if (pose.position - end).with_y(0.0).length() <= AIM => return Ok(leaps),
                Status::Arrived => "arrived elsewhere",
                Status::Stuck => "stuck",
                Status::Unreachable => "lost its way",
                _ if pose.position.y < ABYSS => "fell",
                _ if time > limit => "too slow",
                _ => continue,
            };
            return Err(format!("{mishap} at {:.2} after {time:.1} s and {leaps} leaps", pose.position));
        }
    }
}
