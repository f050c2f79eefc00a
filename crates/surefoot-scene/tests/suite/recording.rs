//! A whole run of one of the scenes in `scenes/`.

use std::collections::BTreeMap;

use surefoot::{Activity, Motion, Progress, Status, Vec3};
use surefoot_scene::{Run, Scene};

/// One agent after one step.
pub struct Moment {
    pub position: Vec3,
    pub motion: Motion,
    pub status: Status,
    pub activity: Option<Activity>,
}

pub struct Track(pub Vec<Moment>);

/// Each agent's track, by name. Fails if anyone gets stuck.
pub fn record(name: &str) -> BTreeMap<String, Track> {
    let scene = Scene::load(format!("{}/../../scenes/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut run = Run::new(&scene, &Progress::default()).unwrap();
    let mut tracks = BTreeMap::new();
    while run.step().unwrap() {
        for (name, agent) in run.agents() {
            let world = run.world();
            let (pose, status) = (world.pose(agent).unwrap(), world.status(agent).unwrap());
            assert_ne!(status, Status::Stuck, "{name} at {} s", run.time());
            let activity = world.activity(agent).unwrap();
            let moment = Moment { position: pose.position, motion: pose.motion, status, activity };
            tracks.entry(name.to_owned()).or_insert(Track(Vec::new())).0.push(moment);
        }
    }
    tracks
}

impl Track {
    pub fn end(&self) -> &Moment {
        self.0.last().unwrap()
    }

    pub fn ever(&self, is_so: impl Fn(&Moment) -> bool) -> bool {
        self.0.iter().any(is_so)
    }

    /// Whether it did these in this order, whatever it did between.
    pub fn did(&self, activities: &[Activity]) -> bool {
        let mut moments = self.0.iter();
        activities.iter().all(|&activity| moments.any(|moment| moment.activity == Some(activity)))
    }

    /// Likewise.
    pub fn moved(&self, motions: &[Motion]) -> bool {
        let mut moments = self.0.iter();
        motions.iter().all(|&motion| moments.any(|moment| moment.motion == motion))
    }

    pub fn length(&self) -> f32 {
        self.0.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum()
    }

    /// The z of each place where it crossed this x.
    pub fn crossings(&self, x: f32) -> Vec<f32> {
        let crossing = self.0.windows(2).filter(|pair| (pair[0].position.x < x) != (pair[1].position.x < x));
        crossing.map(|pair| pair[1].position.z).collect()
    }

    pub fn nearest_to(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a.position.distance(b.position)).fold(f32::INFINITY, f32::min)
    }

    #[track_caller]
    pub fn ends_beside(&self, leader: &Self) {
        assert_eq!(leader.end().status, Status::Arrived);
        let distance = self.end().position.distance(leader.end().position);
        assert!(distance < 2.6, "{distance} m from the leader");
    }
}
