//! The level's file: reading it, and noticing that it has changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use surefoot::{Body, NavMesh, Patch, Vec3};
use surefoot_scene::{MeshOptions, Scene};

pub const PLAYER: &str = "player";
const TOUR_NAME: &str = "tour.toml";
const TOUR_TEXT: &str = include_str!("../../../scenes/tour.toml");
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// From the player to the second agent, in a level that has none of its own.
const TO_SECOND_AGENT: Vec3 = Vec3::new(2.0, 0.0, 0.0);

/// When a file was last written, and its length. `None` if it is gone.
type Stamp = Option<(SystemTime, u64)>;

pub struct Source {
    /// `None` for the tour.
    file: Option<PathBuf>,
    options: MeshOptions,
    watched: BTreeMap<PathBuf, Stamp>,
    last_poll: Instant,
    has_changed: bool,
}

impl Source {
    pub fn new(file: Option<PathBuf>, options: MeshOptions) -> Self {
        Self { file, options, watched: BTreeMap::new(), last_poll: Instant::now(), has_changed: false }
    }

    pub fn name(&self) -> String {
        self.file.as_deref().and_then(Path::file_name).map_or(TOUR_NAME.into(), |name| name.display().to_string())
    }

    /// The scene, made endless. It has at least one agent.
    pub fn load(&mut self) -> Result<Scene> {
        let mut scene = match &self.file {
            Some(file) => self.read(&file.clone())?,
            None => Scene::parse(TOUR_TEXT, TOUR_NAME)?,
        };
        ensure!(scene.level.bounds().is_some(), "{}: the level has no solids", self.name());
        if scene.start().is_none() {
            populate(&mut scene).with_context(|| self.name())?;
        }
        scene.duration = f64::INFINITY;
        Ok(scene)
    }

    /// Watches the files that it reads. If it fails, it goes on watching those it had, and the one at fault.
    fn read(&mut self, file: &Path) -> Result<Scene> {
        // Stamped first, so that a change while they are read is noticed.
        self.watched.iter_mut().for_each(|(file, known)| *known = stamp(file));
        let outcome = Scene::load_with(file, &self.options);
        let files: Vec<&Path> = match &outcome {
            Ok(scene) => scene.files().collect(),
            Err(error) => self.watched.keys().chain(&error.named_file).map(PathBuf::as_path).collect(),
        };
        let known = |file: &Path| (file.to_owned(), self.watched.get(file).copied().unwrap_or_else(|| stamp(file)));
        self.watched = files.into_iter().map(known).collect();
        outcome.iter().flat_map(Scene::warnings).for_each(|warning| eprintln!("warning: {warning}"));
        Ok(outcome?)
    }

    /// True once a file has changed and then stayed the same for a moment, so that none is read half written.
    pub fn is_stale(&mut self) -> bool {
        if self.last_poll.elapsed() < POLL_INTERVAL {
            return false;
        }
        self.last_poll = Instant::now();
        let mut is_changing = false;
        for (file, known) in &mut self.watched {
            is_changing |= std::mem::replace(known, stamp(file)) != *known;
        }
        std::mem::replace(&mut self.has_changed, is_changing) && !is_changing
    }
}

fn stamp(file: &Path) -> Stamp {
    let facts = file.metadata().ok()?;
    Some((facts.modified().ok()?, facts.len()))
}

/// Stands a player and one other in the level.
fn populate(scene: &mut Scene) -> Result<()> {
    let mesh = NavMesh::bake(&scene.level, scene.body("default").unwrap_or(&Body::default()))?;
    let start = default_start(&mesh).context("the body can stand nowhere; is the level in metres, with Y up?")?;
    let start = mesh.nearest_point(start, f32::INFINITY)?.unwrap_or(start);
    scene.add_agent(PLAYER, start);
    scene.add_agent("npc", mesh.ground_ray(start, start + TO_SECOND_AGENT)?.map_or(start, |ray| ray.end));
    Ok(())
}

/// A roomy place in the middle of the region with the most to see. The largest is often a roof, or a bare slab.
fn default_start(mesh: &NavMesh) -> Option<Vec3> {
    /// In metres. More room round a place is no better.
    const ENOUGH_ROOM: f32 = 2.5;
    /// A place this many metres from the middle has half the merit.
    const HALF_MERIT_DISTANCE: f32 = 15.0;
    let mut regions: BTreeMap<u32, Vec<(Vec3, f32)>> = BTreeMap::new();
    for Patch { corners, region, .. } in mesh.patches() {
        let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let to_side = |(a, b): (&Vec3, &Vec3)| (centre - a).reject_from(b - a).length();
        regions.entry(region).or_default().push((centre, sides.map(to_side).fold(ENOUGH_ROOM, f32::min)));
    }
    let places = regions.into_values().max_by_key(Vec::len)?;
    let middle = places.iter().map(|place| place.0).sum::<Vec3>() / places.len() as f32;
    let merit = |&(centre, room): &(Vec3, f32)| room / (HALF_MERIT_DISTANCE + centre.distance(middle));
    places.into_iter().max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|place| place.0)
}
