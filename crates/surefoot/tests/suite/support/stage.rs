use surefoot::{AgentId, Body, EventKind, Level, Motion, Pose, Status, Vec3, World};

use super::is_clear_in;

/// One agent in a world, with all that it has done.
pub struct Stage {
    pub world: World,
    pub agent: AgentId,
    pub body: Body,
    pub tick: f32,
    pub track: Vec<Pose>,
    pub events: Vec<EventKind>,
    /// For a body that a solid has been put on.
    pub may_overlap: bool,
    /// For one that is given impulses.
    pub may_be_thrown: bool,
}

impl Stage {
    pub fn new(level: Level, body: Body, start: Vec3) -> Self {
        let mut world = World::new(level);
        let kind = world.add_body(body.clone()).unwrap();
        let agent = world.spawn(kind, start).unwrap();
        let track = vec![world.pose(agent).unwrap()];
        Self {
            world,
            agent,
            body,
            tick: 1.0 / 60.0,
            track,
            events: Vec::new(),
            may_overlap: false,
            may_be_thrown: false,
        }
    }

    pub fn going(level: Level, body: Body, start: Vec3, goal: Vec3) -> Self {
        let mut stage = Self::new(level, body, start);
        stage.go_to(goal);
        stage
    }

    pub fn go_to(&mut self, goal: Vec3) {
        self.world.go_to(self.agent, goal).unwrap();
    }

    pub fn pose(&self) -> Pose {
        self.world.pose(self.agent).unwrap()
    }

    pub fn status(&self) -> Status {
        self.world.status(self.agent).unwrap()
    }

    pub fn time(&self) -> f32 {
        (self.track.len() - 1) as f32 * self.tick
    }

    pub fn has_been(&self, motion: Motion) -> bool {
        self.track.iter().any(|pose| pose.motion == motion)
    }

    pub fn count(&self, is_wanted: impl Fn(&EventKind) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }

    pub fn step(&mut self) {
        let before = self.pose();
        self.world.step(self.tick).unwrap();
        let pose = self.pose();
        let top_speed = self.body.speed.max(self.body.air_speed.unwrap_or(0.0));
        let stride = (pose.position - before.position).with_y(0.0).length();
        let was_thrown = self.world.is_thrown(self.agent).unwrap() || before.velocity.with_y(0.0).length() > top_speed;
        assert!(
            (self.may_be_thrown && was_thrown) || stride <= 1.1 * top_speed * self.tick + 0.05,
            "too fast: {before:?} to {pose:?}"
        );
        let is_excused = self.may_overlap || pose.motion == Motion::Link;
        assert!(
            is_excused || is_clear_in(self.world.level(), &self.body, &pose),
            "in the level: {pose:?} {:?}",
            self.body
        );
        self.track.push(pose);
        self.events.extend(self.world.events().iter().map(|event| event.kind.clone()));
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds / self.tick).round() as u32).for_each(|_| self.step());
    }

    #[track_caller]
    pub fn run_until(&mut self, limit: f32, is_done: impl Fn(&Self) -> bool) {
        let deadline = self.time() + limit;
        while !is_done(self) {
            assert!(self.time() < deadline, "not within {limit} s: {:?}, {:?}", self.status(), self.pose());
            self.step();
        }
    }

    #[track_caller]
    pub fn arrives(&mut self, goal: Vec3, limit: f32) {
        self.run_until(limit, |stage| stage.status() == Status::Arrived);
        let offset = self.pose().position - goal;
        assert!(offset.with_y(0.0).length() < 0.02 && offset.y.abs() <= 0.02 + self.body.step_height, "{offset} off");
    }
}
