use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use serde::Serialize;
use surefoot::{MAX_COORDINATE, PathOptions, Vec3};

use crate::{output, progress};

/// Paths that are held in memory before they are printed.
const BATCH: usize = 4096;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene, or an OBJ, glTF or GLB mesh
    level: PathBuf,
    /// Where the path starts
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = coordinates::<3>, required_unless_present = "pairs")]
    from: Option<[f32; 3]>,
    /// Where it should end
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = coordinates::<3>, required_unless_present = "pairs")]
    to: Option<[f32; 3]>,
    /// A file with a start and a goal on each line, as six numbers between commas
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    pairs: Option<PathBuf>,
    /// One of the scene's bodies
    #[arg(long, value_name = "NAME", default_value = "default")]
    body: String,
    /// Add waypoints so that none are further apart than this
    #[arg(long, value_name = "METRES")]
    spacing: Option<f32>,
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    length: f32,
    waypoints: Vec<Waypoint>,
    /// Prints as one line.
    #[serde(skip)]
    is_brief: bool,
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
        let scene = super::load(&self.level)?;
        let body = scene.body(&self.body).with_context(|| {
            let known: Vec<&str> = scene.bodies().map(|(name, _)| name).collect();
            format!("{}: no body is named \"{}\"; it has {}", self.level.display(), self.body, known.join(", "))
        })?;
        let mesh = super::bake(&scene, &self.body, body)?;
        let mut options = PathOptions::default();
        options.spacing = self.spacing;
        let done = AtomicUsize::new(0);
        let answer = |&(from, to): &(Vec3, Vec3)| {
            done.fetch_add(1, Relaxed);
            mesh.path_with(from, to, &options).map(|path| Report::new(&path, self.pairs.is_some()))
        };
        for batch in pairs.chunks(BATCH) {
            let fraction = || done.load(Relaxed) as f32 / pairs.len() as f32;
            for report in progress::show("searching", fraction, || batch.par_iter().map(answer).collect::<Vec<_>>()) {
                output::print(out, &report?, json)?;
            }
        }
        Ok(())
    }
}

fn coordinates<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let number = |word: &str| {
        let number = word.trim().parse::<f32>().ok().filter(|number| number.abs() <= MAX_COORDINATE);
        number.ok_or(format!("\"{}\" is not a number from -{MAX_COORDINATE} to {MAX_COORDINATE}", word.trim()))
    };
    let words: Vec<&str> = text.split(',').collect();
    let words: [&str; N] = words
        .try_into()
        .map_err(|words: Vec<_>| format!("{N} numbers between commas are needed, not {}", words.len()))?;
    let mut numbers = [0.0; N];
    numbers.iter_mut().zip(words).try_for_each(|(slot, word)| number(word).map(|number| *slot = number))?;
    Ok(numbers)
}

fn read_pairs(file: &Path) -> Result<Vec<(Vec3, Vec3)>> {
    let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !line.trim().is_empty());
    let pair = |(number, line): (usize, &str)| match coordinates::<6>(line) {
        Ok(numbers) => Ok((Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..]))),
        Err(cause) => Err(anyhow!("{}:{number}: {cause}", file.display())),
    };
    lines.map(pair).collect()
}

impl Report {
    fn new(path: &surefoot::Path, is_brief: bool) -> Self {
        let waypoint = |waypoint: &surefoot::Waypoint| Waypoint {
            position: waypoint.position.into(),
            action: waypoint.action.name(),
            label: waypoint.label().to_owned(),
        };
        Self {
            status: path.status.name(),
            length: path.length,
            waypoints: path.waypoints.iter().map(waypoint).collect(),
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
