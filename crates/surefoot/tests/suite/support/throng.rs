use surefoot::{AgentId, Body, BodyId, Event, Level, Motion, Random, Status, Vec3, World};

use super::v;

/// Several agents in a world. It checks in every step that none overlap by more than a tenth.
pub struct Throng {
    pub world: World,
    pub agents: Vec<(AgentId, BodyId)>,
    pub events: Vec<Event>,
    pub tick: f32,
    pub time: f32,
    /// As a share of the summed radii.
    pub worst_overlap: f32,
}

impl Throng {
    pub fn new(level: Level) -> Self {
        Self {
            world: World::new(level),
            agents: Vec::new(),
            events: Vec::new(),
            tick: 1.0 / 60.0,
            time: 0.0,
            worst_overlap: 0.0,
        }
    }

    /// Default bodies, each with a start and a goal.
    pub fn travelling(level: Level, trips: &[(Vec3, Vec3)]) -> Self {
        let mut throng = Self::new(level);
        let body = throng.world.add_body(Body::default()).unwrap();
        for &(start, goal) in trips {
            let agent = throng.spawn(body, start);
            throng.world.go_to(agent, goal).unwrap();
        }
        throng
    }

    pub fn spawn(&mut self, body: BodyId, at: Vec3) -> AgentId {
        self.agents.push((self.world.spawn(body, at).unwrap(), body));
        self.agents[self.agents.len() - 1].0
    }

    pub fn add(&mut self, body: Body, at: Vec3) -> AgentId {
        let body = self.world.add_body(body).unwrap();
        self.spawn(body, at)
    }

    pub fn at(&self, agent: AgentId) -> Vec3 {
        self.world.pose(agent).unwrap().position
    }

    pub fn apart(&self, a: AgentId, b: AgentId) -> f32 {
        self.at(a).distance(self.at(b))
    }

    pub fn speed(&self, agent: AgentId) -> f32 {
        self.world.pose(agent).unwrap().velocity.length()
    }

    pub fn step(&mut self) {
        /// Bodies that are placed on each other have this many seconds to part.
        const GRACE: f32 = 1.0;
        self.world.step(self.tick).unwrap();
        self.time += self.tick;
        self.events.extend_from_slice(self.world.events());
        let shape = |&(agent, body): &(AgentId, BodyId)| {
            let body = self.world.navmesh(body).unwrap().body();
            (self.at(agent), body.radius, body.height, agent)
        };
        let mut shapes: Vec<_> = self.agents.iter().map(shape).collect();
        shapes.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
        for (i, a) in shapes.iter().enumerate().filter(|_| self.time > GRACE) {
            for b in shapes[i + 1..].iter().take_while(|b| b.0.x - a.0.x < 2.0) {
                let above = (a.0.y - b.0.y - b.2).max(b.0.y - a.0.y - a.2) + a.1 + b.1;
                let overlap = 1.0 - (a.0 - b.0).with_y(above.max(0.0)).length() / (a.1 + b.1);
                let poses = || [a.3, b.3].map(|agent| (agent, self.world.pose(agent)));
                assert!(overlap < 0.1, "{overlap} at {} s: {:?}", self.time, poses());
                self.worst_overlap = self.worst_overlap.max(overlap);
            }
        }
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.tick).round() as u32).for_each(|_| self.step());
    }

    #[track_caller]
    pub fn all_arrive(&mut self, limit: f32) {
        let deadline = self.time + limit;
        let is_done = |world: &World, agent| matches!(world.status(agent).unwrap(), Status::Arrived | Status::Idle);
        while let Some(&(late, _)) = self.agents.iter().find(|(agent, _)| !is_done(&self.world, *agent)) {
            assert!(self.time < deadline, "not within {limit} s: {:?}, {:?}", self.world.status(late), self.at(late));
            self.step();
        }
    }

    /// Small, ordinary and large agents, on the ground that is joined both ways to `hub`.
    pub fn mixed(level: Level, hub: Vec3, count: usize, random: &mut Random) -> Self {
        let mut throng = Self::new(level);
        let bodies = [
            Body::default(),
            Body::default().with_radius(0.25).with_height(1.1).with_speed(6.0).with_climb_speed(3.0),
            Body::default().with_speed(3.5).with_acceleration(15.0),
            Body::default().with_radius(0.55).with_height(2.2).with_speed(4.0),
        ];
        let bodies = bodies.map(|body| throng.world.add_body(body).unwrap());
        while throng.agents.len() < count {
            let body = bodies[throng.agents.len() % bodies.len()];
            let place = throng.random_place(body, hub, random);
            if throng.world.poses().all(|(_, pose)| pose.position.distance(place) > 1.3) {
                throng.spawn(body, place);
            }
        }
        throng
    }

    pub fn random_place(&self, body: BodyId, hub: Vec3, random: &mut Random) -> Vec3 {
        let mesh = self.world.navmesh(body).unwrap();
        let mut places = std::iter::repeat_with(|| mesh.random_point(hub, f32::INFINITY, random).unwrap().unwrap());
        places.find(|&place| mesh.is_reachable(place, hub).unwrap()).unwrap()
    }

    /// Sends everyone to random goals, with rests between.
    pub fn soak(&mut self, hub: Vec3, seconds: f32, random: &mut Random) -> Soak {
        let (mut soak, abyss) = (Soak::default(), self.world.level().bounds().unwrap().min.y);
        // For each: where it last was a metre from, and when; whether it has taken off on purpose; and how long
        // it has been stuck.
        let mut marks: Vec<_> = self.agents.iter().map(|&(agent, _)| (self.at(agent), 0.0, false, 0.0)).collect();
        while self.time < seconds {
            self.events.clear();
            self.step();
            for (&(agent, body), mark) in self.agents.iter().zip(&mut marks) {
                let (pose, status) = (self.world.pose(agent).unwrap(), self.world.status(agent).unwrap());
                let is_resting = matches!(status, Status::Arrived | Status::Idle);
                if is_resting || pose.position.distance(mark.0) > 1.0 {
                    (mark.0, mark.1) = (pose.position, self.time);
                }
                mark.3 = if status == Status::Stuck { mark.3 + self.tick } else { 0.0 };
                soak.longest_stuck = soak.longest_stuck.max(mark.3);
                if self.time - mark.1 > soak.longest_wait.0 {
                    soak.longest_wait = (self.time - mark.1, self.time, agent, pose.position);
                }
                let took_off =
                    |event: &Event| event.agent == agent && matches!(event.kind, surefoot::EventKind::TookOff { .. });
                mark.2 =
                    matches!(pose.motion, Motion::Jump | Motion::Fall) && (mark.2 || self.events.iter().any(took_off));
                if !mark.2 && pose.velocity.y < -4.0 || pose.position.y < abyss || status == Status::Unreachable {
                    soak.falls.push((self.time, agent, pose.position));
                    self.world.warp(agent, self.random_place(body, hub, random) + v(0, 0.01, 0)).unwrap();
                }
                if is_resting && random.unit() < self.tick {
                    soak.trips += 1;
                    self.world.go_to(agent, self.random_place(body, hub, random)).unwrap();
                }
            }
        }
        soak
    }
}

#[derive(Debug, Default)]
pub struct Soak {
    pub trips: usize,
    /// In seconds, by anyone's own report.
    pub longest_stuck: f32,
    /// When, who and where.
    pub falls: Vec<(f32, AgentId, Vec3)>,
    /// The most seconds that anyone with a goal stayed within a metre; until when, who and where.
    pub longest_wait: (f32, f32, AgentId, Vec3),
}
