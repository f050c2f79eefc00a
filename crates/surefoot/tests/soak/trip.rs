//! One trip along a complete path, and whether the character gets there.

use surefoot::{AgentId, BodyId, EventKind, NavMesh, Status, Vec3, World};

/// A trip may take this many times as long as its path at full speed and a stop at each waypoint, plus the seconds.
const TIME_FACTOR: f32 = 3.0;
const SPARE_SECONDS: f32 = 10.0;
/// Below this height, in metres, a body has fallen out of the level.
const ABYSS: f32 = -20.0;
/// How far from the end of its path it may arrive, seen from above, in metres.
const AIM: f32 = 0.02;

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
    /// Gives the number of leaps that the trip took, or says how it was lost.
    pub fn travel(&mut self, trip: Trip) -> Result<usize, String> {
        let agent = self.world.spawn(self.body, trip.from).unwrap();
        let outcome = self.follow(agent, trip);
        self.world.despawn(agent).unwrap();
        outcome
    }

    fn follow(&mut self, agent: AgentId, trip: Trip) -> Result<usize, String> {
        let (body, path) = (self.mesh.body(), self.mesh.path(trip.from, trip.to).unwrap());
        let Some(end) = path.waypoints.last() else { return Err("there is no path".into()) };
        let stops = path.waypoints.len() as f32 * body.speed / body.acceleration;
        let limit = TIME_FACTOR * (path.length / body.speed + stops) + SPARE_SECONDS;
        if self.is_verbose {
            println!("{path:?}");
        }
        self.world.go_to(agent, trip.to).unwrap();
        let (mut time, mut leaps) = (0.0, 0);
        loop {
            self.world.step(self.tick).unwrap();
            time += self.tick;
            let (pose, events) = (self.world.pose(agent).unwrap(), self.world.events());
            leaps += events.iter().filter(|event| matches!(event.kind, EventKind::TookOff { .. })).count();
            if self.is_verbose {
                let kinds: Vec<_> = events.iter().map(|event| &event.kind).collect();
                println!("{time:.3} s {:.3} {:.2} {:?} {kinds:?}", pose.position, pose.velocity, pose.motion);
            }
            let mishap = match self.world.status(agent).unwrap() {
                Status::Arrived if (pose.position - end.position).with_y(0.0).length() <= AIM => return Ok(leaps),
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
