//! Baking, crossing and planning across an open world. It runs before any level is loaded, since it measures the
//! memory of the whole process.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use surefoot::{
    Body, Chunk, ChunkBaker, ChunkId, ChunkIndex, ChunkLoader, Level, NavMesh, PathOptions, Progress, Random,
    Reachability, Status, Vec2, Vec3, World,
};

use crate::crowds::{TICK, step_of_walkers};
use crate::levels::country::{self, SIDE};
use crate::row::{Row, timed};
use crate::test_level::TestLevel;

/// In metres, like the next three.
const CHUNK: u32 = 256;
const LOADED_RADIUS: f32 = 300.0;
/// The others start and end this near to the traveller.
const ESCORT_RADIUS: f32 = 60.0;
const LONG_PATHS: std::ops::Range<f32> = 9_500.0..11_000.0;
const OTHERS: usize = 200;
/// Each step counts with its least time.
const CROSSINGS: usize = 2;
/// In seconds of the world's time.
const LONGEST_CROSSING: f32 = 4000.0;
const PATHS: usize = 60;
const PATH_RUNS: usize = 3;

pub struct OpenWorld {
    bakes: Vec<Row>,
    /// In seconds, each with a note.
    worst_step: (f64, String),
    path: (f64, String),
}

struct Folder<'a>(&'a Path);

impl Folder<'_> {
    fn file(&self, id: ChunkId) -> PathBuf {
        self.0.join(id.to_string())
    }

    fn chunk(&self, id: ChunkId) -> Result<Chunk> {
        Ok(Chunk::from_bytes(id, &fs::read(self.file(id))?)?)
    }

    fn navmesh(&self, index: &ChunkIndex, ids: impl IntoIterator<Item = ChunkId>) -> Result<NavMesh> {
        let mut level = Level::streamed(index);
        for id in ids {
            level.load_chunk(&self.chunk(id)?)?;
        }
        Ok(NavMesh::bake(&level, &Body::default())?)
    }
}

impl OpenWorld {
    pub fn measure(folder: &Path) -> Result<Self> {
        let (folder, mut bakes, mut index) = (Folder(folder), Vec::new(), Vec::new());
        for side in [SIDE / 4.0, SIDE / 2.0, SIDE] {
            let row;
            (index, row) = bake(&folder, side)?;
            bakes.push(row);
        }
        let index = ChunkIndex::from_bytes(&index)?;
        let ends = [Vec2::ZERO, Vec2::splat(SIDE - 1.0)].map(|corner| on_ground(country::town_near(corner)));
        let (mut steps, mut travelled) = (Vec::<(f64, bool)>::new(), 0.0);
        for _ in 0..CROSSINGS {
            travelled = cross(&folder, &index, ends, &mut steps)?;
        }
        let memory = peak_megabytes()?;
        let whole = folder.navmesh(&index, index.chunks())?;
        let shortest = exact_length(
            &whole,
            ends.map(|end| whole.nearest_point(end, ESCORT_RADIUS).ok().flatten().unwrap_or(end)),
        )?;
        let worst =
            |is_streaming: bool| steps.iter().filter(|it| it.1 == is_streaming).map(|it| it.0).fold(0.0, f64::max);
        let note = format!(
            "{travelled:.0} m walked, {:.1}% over the shortest; peak {memory:.0} MB; mean step {:.2} ms; worst other step {:.1} ms",
            100.0 * (travelled / shortest - 1.0),
            1e3 * steps.iter().map(|it| it.0).sum::<f64>() / steps.len() as f64,
            1e3 * worst(false),
        );
        Ok(Self { bakes, worst_step: (worst(true), note), path: paths(&folder, &index, &whole)? })
    }

    /// Beside a step of 1,000 walkers and a path in `test_level`.
    pub fn rows(&self, test_level: &TestLevel) -> Result<Vec<Row>> {
        const TRIPS: usize = 2000;
        let trips = test_level.trips(TRIPS)?;
        let path = trips.iter().map(|&[from, to]| least(|| timed(|| test_level.mesh.path(from, to)).0)).sum::<f64>();
        let row = |work: &str, (ours, note): &(f64, String), other: &'static str, theirs: f64| Row {
            note: note.clone(),
            ..Row::new(work, *ours, other, Some(theirs))
        };
        let step = row(
            "open world, worst step that streams",
            &self.worst_step,
            "1,000 walkers",
            step_of_walkers(test_level, 1000)?,
        );
        let path = row("open world, path of 10 km", &self.path, "a path here", path / TRIPS as f64);
        Ok(self.bakes.iter().cloned().chain([step, path]).collect())
    }
}

fn least(measure: impl Fn() -> f64) -> f64 {
    (0..PATH_RUNS).map(|_| measure()).fold(f64::INFINITY, f64::min)
}

fn on_ground(place: Vec2) -> Vec3 {
    Vec3::new(place.x, country::height(place), place.y)
}

/// The most that the process has had in memory so far.
fn peak_megabytes() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status").context("memory is measured only on Linux")?;
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok());
    Ok(kilobytes.context("the kernel tells no peak of memory")? * 1024.0 / 1e6)
}

/// Bakes a corner of the world that is `side` metres wide, and gives its index. Making the geometry is not timed.
fn bake(folder: &Folder, side: f32) -> Result<(Vec<u8>, Row)> {
    let (baker, count) = (ChunkBaker::new(CHUNK, &[Body::default()])?, side as i32 / CHUNK as i32);
    let ids = Vec::from_iter((0..count).flat_map(|x| (0..count).map(move |z| ChunkId { x, z })));
    let (mut baking, mut size) = (0.0, 0);
    for &id in &ids {
        let level = country::part(baker.reach(&Level::new(), id)?)?;
        let (seconds, bytes) = timed(|| baker.bake(&level, id));
        (baking, size) = (baking + seconds, size + bytes.as_ref().map_or(0, Vec::len));
        fs::write(folder.file(id), bytes?)?;
    }
    let (indexing, index) =
        timed(|| ChunkIndex::make(&ids, |id| fs::read(folder.file(id)).ok(), None, &Progress::default()));
    let (index, area) = (index?, f64::from(side / 1000.0).powi(2));
    let note = format!(
        "{:.0}% of it for the index; peak {:.0} MB; chunks {:.0} MB, index {:.2} MB",
        100.0 * indexing / (baking + indexing),
        peak_megabytes()?,
        size as f64 / 1e6,
        index.len() as f64 / 1e6,
    );
    Ok((
        index,
        Row {
            note,
            ..Row::new(format!("open world, bake of {area:.0} km², each km²"), (baking + indexing) / area, "", None)
        },
    ))
}

/// Gives the metres that the traveller walks. `steps` gets the time of each step with its calls to load and unload, and
/// whether any chunk was coming or going. Reading a chunk is left out, since any thread can do it.
fn cross(folder: &Folder, index: &ChunkIndex, [from, to]: [Vec3; 2], steps: &mut Vec<(f64, bool)>) -> Result<f32> {
    let (mut world, mut loader, mut random) =
        (World::new(Level::streamed(index)), ChunkLoader::new(LOADED_RADIUS)?, Random::new(1));
    let body = world.add_body(Body::default())?;
    let mut places = |center: Vec3| -> Result<Vec<Vec3>> {
        let mesh = folder.navmesh(index, index.chunk_at(center))?;
        let center = mesh.nearest_point(center, ESCORT_RADIUS)?.context("no ground")?;
        Ok([vec![center], mesh.random_points(center, ESCORT_RADIUS, OTHERS, &mut random)?].concat())
    };
    let mut agents = Vec::new();
    for (start, goal) in places(from)?.into_iter().zip(places(to)?) {
        agents.push(world.spawn(body, start)?);
        world.go_to(agents[agents.len() - 1], goal)?;
    }
    // A little slower, so that the others stay round it.
    world.set_speed_limit(agents[0], 0.97 * Body::default().speed)?;
    loader.follow(agents[0]);
    let (mut travelled, mut step) = (0.0, 0);
    while world.status(agents[0])? != Status::Arrived {
        let before = world.pose(agents[0])?.position;
        ensure!((step as f32) < LONGEST_CROSSING / TICK, "the traveller is {:?} at {before}", world.status(agents[0])?);
        let (choosing, wanted) = timed(|| loader.update(&mut world));
        let chunks = wanted?.into_iter().map(|id| folder.chunk(id)).collect::<Result<Vec<_>>>()?;
        let (loading, loaded) = timed(|| chunks.iter().try_for_each(|chunk| world.load_chunk(chunk)));
        let is_streaming = !world.is_up_to_date();
        let (stepping, stepped) = timed(|| world.step(TICK));
        loaded.and(stepped)?;
        steps.resize(steps.len().max(step + 1), (f64::INFINITY, is_streaming));
        steps[step].0 = steps[step].0.min(choosing + loading + stepping);
        (travelled, step) = (travelled + world.pose(agents[0])?.position.with_y(before.y).distance(before), step + 1);
    }
    let near =
        agents.iter().filter(|&&agent| world.pose(agent).is_ok_and(|pose| pose.position.distance(to) < LOADED_RADIUS));
    ensure!(near.clone().count() > OTHERS, "only {} have kept up", near.count());
    Ok(travelled)
}

/// Seen from above, as a long path's cost is.
fn exact_length(whole: &NavMesh, [from, to]: [Vec3; 2]) -> Result<f32> {
    let waypoints = whole.path_with(from, to, &PathOptions::default().with_exact(true))?.waypoints;
    Ok(waypoints.windows(2).map(|pair| (pair[1].position - pair[0].position).with_y(0.0).length()).sum())
}

/// The mean time of a path, of which every other starts and ends in a town. Only the chunks of its ends are loaded.
fn paths(folder: &Folder, index: &ChunkIndex, whole: &NavMesh) -> Result<(f64, String)> {
    let (mut random, mut results) = (Random::new(2), Vec::new());
    while results.len() < PATHS {
        let is_urban = results.len() % 2 == 0;
        let [Some(from), Some(to)] = [(); 2].map(|()| {
            let place = Vec2::new(random.between(0.0, SIDE), random.between(0.0, SIDE));
            let place = if is_urban { country::town_near(place) + (place / SIDE - 0.5) * 100.0 } else { place };
            whole.ground_at(on_ground(place)).ok().flatten()
        }) else {
            continue;
        };
        if !(whole.is_reachable(from, to)? && from.distance(to) > 0.7 * LONG_PATHS.start) {
            continue;
        }
        let mesh = folder.navmesh(index, [from, to].into_iter().filter_map(|end| index.chunk_at(end)))?;
        let path = mesh.long_path(from, to)?;
        ensure!(path.reachability == Reachability::Yes, "the index has no way from {from} to {to}");
        if LONG_PATHS.contains(&path.cost) {
            let excess = 100.0 * (f64::from(path.cost / exact_length(whole, [from, to])?) - 1.0);
            results.push([least(|| timed(|| mesh.long_path(from, to)).0), excess]);
        }
    }
    let column = |index: usize| results.iter().map(move |result| result[index]);
    let [mean, most] = [
        |all: Vec<f64>| all.iter().sum::<f64>() / all.len() as f64,
        |all: Vec<f64>| all.into_iter().fold(0.0, f64::max),
    ];
    let note = format!(
        "slowest {:.1} ms; too long by {:.2}%, and at most {:.2}%",
        1e3 * most(column(0).collect()),
        mean(column(1).collect()),
        most(column(1).collect()),
    );
    Ok((mean(column(0).collect()), note))
}
