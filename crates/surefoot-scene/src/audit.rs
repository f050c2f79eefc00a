//! Playtests a level: sends a body on trips, and notes where it fails.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::Vec3;
use rayon::prelude::*;
use surefoot::{Action, AgentId, Budget, EventKind, Motion, NavMesh, Random, Result, Status, World};

use crate::Scene;

/// A trip may take this many times as long as its path does at the body's slowest pace.
const TIME_LIMIT_FACTOR: f32 = 4.0;
/// Seconds that a trip may take on top of that.
const TIME_LIMIT_MARGIN: f32 = 15.0;
/// And for each ride, with its waits.
const TIME_LIMIT_FOR_RIDE: f32 = 900.0;

/// Sends one body over its navmesh.
#[derive(Debug)]
pub struct Audit<'a> {
    scene: &'a Scene,
    mesh: &'a NavMesh,
    trials_done: AtomicUsize,
    trial_count: AtomicUsize,
}

/// A trip for which there is a complete path.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// Where the body is put.
    pub from: Vec3,
    /// Where it is sent.
    pub to: Vec3,
}

/// How a trial failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mishap {
    /// Its status became [`Status::Stuck`].
    #[error("stuck")]
    Stuck,
    /// It came to a place from which there is no way to the goal.
    #[error("lost its way")]
    Lost,
    /// It fell out of the level.
    #[error("fell")]
    Fell,
    /// It was still under way long after it should have arrived.
    #[error("too slow")]
    TooSlow,
}

/// A trial that did not end at its goal.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Failure {
    /// Which.
    pub trial: Trial,
    /// What happened.
    pub mishap: Mishap,
    /// Where the body last stood.
    pub position: Vec3,
    /// Seconds from the start.
    pub time: f32,
}

impl<'a> Audit<'a> {
    /// `mesh` must have been baked from the scene's level.
    pub fn new(scene: &'a Scene, mesh: &'a NavMesh) -> Self {
        Self { scene, mesh, trials_done: AtomicUsize::new(0), trial_count: AtomicUsize::new(0) }
    }

    /// Trips between random places that can be reached from `start`.
    pub fn trips(&self, start: Vec3, count: usize, seed: u64) -> Result<Vec<Trial>> {
        /// Two traps may have no way between them, so it draws more than it needs.
        const OVERSAMPLING: usize = 4;
        let places = self.mesh.random_points(start, f32::INFINITY, 2 * OVERSAMPLING * count, &mut Random::new(seed))?;
        let has_way = |trial: &Trial| self.mesh.is_reachable(trial.from, trial.to) == Ok(true);
        let either_way =
            |&[a, b]: &[Vec3; 2]| [[a, b], [b, a]].map(|[from, to]| Trial { from, to }).into_iter().find(has_way);
        Ok(places.as_chunks().0.iter().filter_map(either_way).take(count).collect())
    }

    /// A trip from the start to the end of each link.
    pub fn links(&self) -> Vec<Trial> {
        self.mesh.connections().map(|link| Trial { from: link.start(), to: link.end() }).collect()
    }

    /// How far the latest [`run`](Self::run) has got, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.trials_done.load(Relaxed) as f32 / self.trial_count.load(Relaxed).max(1) as f32
    }

    /// Makes each trip alone, on all threads.
    pub fn run(&self, trials: &[Trial]) -> Result<Vec<Failure>> {
        self.trials_done.store(0, Relaxed);
        self.trial_count.store(trials.len(), Relaxed);
        let mut world = World::new(self.scene.level.clone());
        let body = world.add_navmesh(self.mesh.clone());
        world.set_budget(Budget::UNLIMITED);
        let has_machines = self.scene.level.machines().next().is_some();
        let outcomes = trials.par_iter().map_with(world, |world, &trial| {
            // Each trip finds the machines as they start, as the scene that shows its failure does.
            let mut fresh = has_machines.then(|| world.clone());
            let world = fresh.as_mut().unwrap_or(world);
            let agent = world.spawn(body, trial.from)?;
            let failure = self.attempt(world, agent, trial)?;
            self.trials_done.fetch_add(1, Relaxed);
            world.despawn(agent).map(|()| failure)
        });
        outcomes.filter_map(Result::transpose).collect()
    }

    fn attempt(&self, world: &mut World, agent: AgentId, trial: Trial) -> Result<Option<Failure>> {
        let (body, tick) = (self.mesh.body(), self.scene.tick_rate.recip() as f32);
        let pace =
            [body.climb_speed, body.swim_speed].into_iter().filter(|&speed| speed > 0.0).fold(body.speed, f32::min);
        let path = self.mesh.path(trial.from, trial.to)?;
        let rides = path.waypoints.iter().filter(|waypoint| waypoint.action == Action::Ride).count();
        let limit = TIME_LIMIT_FACTOR * (path.length / pace + body.speed / body.acceleration)
            + TIME_LIMIT_FOR_RIDE * rides as f32;
        let fall_limit = self.scene.level.bounds().map_or(0.0, |bounds| bounds.min.y) - body.height;
        let (mut position, mut time) = (trial.from, 0.0);
        world.go_to(agent, trial.to)?;
        loop {
            world.step(tick)?;
            time += tick;
            if world.events().iter().any(|event| matches!(event.kind, EventKind::HandedOver { .. })) {
                world.complete_link(agent)?;
            }
            let pose = world.pose(agent)?;
            if matches!(pose.motion, Motion::Ground | Motion::Crouch | Motion::Swim) {
                position = pose.position;
            }
            let mishap = match world.status(agent)? {
                Status::Arrived => return Ok(None),
                Status::Stuck => Mishap::Stuck,
                Status::Unreachable => Mishap::Lost,
                _ if pose.position.y < fall_limit && pose.motion == Motion::Fall => Mishap::Fell,
                _ if time > limit + TIME_LIMIT_MARGIN => Mishap::TooSlow,
                _ => continue,
            };
            return Ok(Some(Failure { trial, mishap, position, time }));
        }
    }
}

impl Failure {
    /// The text of a scene file that shows it: the level of `scene`, and one agent with the body of this name.
    pub fn scene(&self, scene: &Scene, body: &str) -> Result<String, crate::Error> {
        /// Seconds that it goes on after the failure.
        const EXTRA_TIME: f64 = 2.0;
        let point = |point: Vec3| toml::Value::from(point.to_array().map(f64::from).to_vec());
        let keys = [
            ("name", "tester".into()),
            ("body", body.into()),
            ("at", point(self.trial.from)),
            ("go_to", point(self.trial.to)),
        ];
        let mut document = scene.level_document()?;
        document.insert("duration".into(), (f64::from(self.time).ceil() + EXTRA_TIME).into());
        document
            .insert("agent".into(), vec![toml::Table::from_iter(keys.map(|(key, value)| (key.into(), value)))].into());
        Ok(document.to_string())
    }
}
