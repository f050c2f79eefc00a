use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use serde::Serialize;
use surefoot::{Drawing, Ink, Miss, NavMesh, PathOptions, Vec3};
use surefoot_scene::Scene;

use super::{BodyChoice, LevelFile, coordinates};
use crate::picture::{self, Content, Layer, Picture};
use crate::{output, progress};

/// Paths that are held in memory before they are printed.
const BATCH: usize = 4096;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    level: LevelFile,
    /// Where the path starts
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = coordinates::<3>, required_unless_present = "pairs")]
    from: Option<[f32; 3]>,
    /// Where it should end
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = coordinates::<3>, required_unless_present = "pairs")]
    to: Option<[f32; 3]>,
    /// A file with a start and a goal on each line, as six numbers between commas, semicolons or tabs. It may have a
    /// header
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
    #[command(flatten)]
    body: BodyChoice,
    /// Draw the path into this PNG file
    #[arg(long, value_name = "FILE", value_parser = |name: &str| picture::file_name(name, &["png"]), conflicts_with = "pairs")]
    picture: Option<PathBuf>,
    /// Add waypoints so that none are further apart than this
    #[arg(long, value_name = "METRES")]
    spacing: Option<f32>,
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    length: f32,
    waypoints: Vec<Waypoint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    miss: Option<NearestMiss>,
    /// Prints as one line.
    #[serde(skip)]
    is_brief: bool,
}

#[derive(Serialize)]
struct NearestMiss {
    from: [f32; 3],
    to: [f32; 3],
    reason: String,
}

#[derive(Serialize)]
struct Waypoint {
    position: [f32; 3],
    action: &'static str,
    label: String,
}

impl Arguments {
    pub fn execute(&self, out: &mut impl Write, json: bool) -> Result<()> {
        let pairs = match &self.pairs {
            Some(file) => read_pairs(file)?,
            None => self.from.zip(self.to).map(|(from, to)| (from.into(), to.into())).into_iter().collect(),
        };
        let scene = self.level.load()?;
        let mesh = self.body.navmesh(&scene, &self.level)?;
        let mut options = PathOptions::default();
        options.spacing = self.spacing;
        let done = AtomicUsize::new(0);
        let answer = |&(from, to): &(Vec3, Vec3)| {
            done.fetch_add(1, Relaxed);
            let miss = if self.pairs.is_none() { mesh.explain(from, to)? } else { None };
            mesh.path_with(from, to, &options).map(|path| Report::new(&path, miss, self.pairs.is_some()))
        };
        for batch in pairs.chunks(BATCH) {
            let fraction = || done.load(Relaxed) as f32 / pairs.len() as f32;
            for report in progress::show("searching", fraction, || batch.par_iter().map(answer).collect::<Vec<_>>()) {
                output::print(out, &report?, json)?;
            }
        }
        self.picture.iter().try_for_each(|file| self.draw(&scene, &mesh, pairs[0])?.save(file))
    }

    fn draw(&self, scene: &Scene, mesh: &NavMesh, (from, to): (Vec3, Vec3)) -> Result<Picture> {
        let (mut ground, mut way, path) = (Drawing::default(), Drawing::default(), mesh.path(from, to)?);
        let mut content =
            Content::new(&scene.level, &self.level.level, &format!("{}, {:.1} m", path.status.name(), path.length));
        ground.add_ground_from(mesh, from)?;
        way.add_path(mesh, from, to)?;
        [&ground, &way].into_iter().for_each(|drawing| content.explain(drawing, mesh));
        for (place, ink, name) in [(from, Ink::Character(2), "start"), (to, Ink::Character(3), "goal")] {
            way.add_marker(place, 0.5, ink);
            content.legend.push((ink, name.into()));
        }
        if let Some(miss) = mesh.explain(from, to)? {
            way.add_line([miss.from, miss.to], Ink::Fault);
            way.add_marker(miss.from, 0.3, Ink::Fault);
            content.legend.push((Ink::Fault, miss.cause.to_string()));
        }
        content.focus_on_lines(&way);
        let mut picture = Picture::new(&content, picture::WIDTH, 4)?;
        picture.draw(&ground, Layer::Backdrop(0.7));
        picture.draw(&way, Layer::Foreground);
        Ok(picture)
    }
}

fn read_pairs(file: &Path) -> Result<Vec<(Vec3, Vec3)>> {
    let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let rows = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).map(between_commas);
    let mut lines = (1..).zip(rows).filter(|(_, line)| !line.is_empty()).peekable();
    let _header = lines.next_if(|(_, line)| line.split(',').all(|cell| cell.trim().parse::<f32>().is_err()));
    let pair = |(number, line): (usize, String)| match coordinates::<6>(&line) {
        Ok(numbers) => Ok((Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..]))),
        Err(cause) => Err(anyhow!("{}:{number}: {cause}", file.display())),
    };
    lines.map(pair).collect()
}

/// Spreadsheets quote cells, and pad rows with empty ones. Where they part cells by tabs or semicolons, a comma is a
/// decimal mark.
fn between_commas(line: &str) -> String {
    const OTHER_SEPARATORS: [char; 2] = [';', '\t'];
    let line = line.replace('"', "");
    let line = line.trim_start().trim_end_matches([',', ';', ' ', '\t']);
    if line.split(OTHER_SEPARATORS).count() > 1 && !line.contains(",\t") {
        line.replace(',', ".").replace(OTHER_SEPARATORS, ",")
    } else {
        line.to_owned()
    }
}

impl Report {
    fn new(path: &surefoot::Path, miss: Option<Miss>, is_brief: bool) -> Self {
        let waypoint = |waypoint: &surefoot::Waypoint| Waypoint {
            position: waypoint.position.into(),
            action: waypoint.action.name(),
            label: waypoint.label().to_owned(),
        };
        Self {
            status: path.status.name(),
            length: path.length,
            waypoints: path.waypoints.iter().map(waypoint).collect(),
            miss: miss.map(|miss| NearestMiss {
                from: miss.from.into(),
                to: miss.to.into(),
                reason: miss.cause.to_string(),
            }),
            is_brief,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.waypoints.is_empty() {
            return writeln!(formatter, "{}: the start is on no walkable ground", self.status);
        }
        writeln!(formatter, "{}: {:.2} m, {} waypoints", self.status, self.length, self.waypoints.len())?;
        if let Some(NearestMiss { from, to, reason }) = &self.miss {
            writeln!(formatter, "{reason}, from {} to {}", output::point(*from), output::point(*to))?;
        }
        if self.is_brief {
            return Ok(());
        }
        writeln!(formatter)?;
        let row = |waypoint: &Waypoint| {
            [waypoint.action.to_owned(), output::point(waypoint.position), waypoint.label.clone()]
        };
        output::table(formatter, ["action", "to", "label"], self.waypoints.iter().map(row))
    }
}
