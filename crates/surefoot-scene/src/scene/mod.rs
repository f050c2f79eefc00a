//! The scene file: a level, the bodies and agents in it, and what happens when.

mod agents;
mod bodies;
mod events;
mod level;
mod links;
mod orders;
mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use agents::AgentEntry;
pub(crate) use events::{Cue, Deed};
pub(crate) use level::Fittings;
use surefoot::{Body, Level, NavMesh, Placed};
use table::{Source, Table};
use toml::de::DeTable;

use crate::error::{Error, Result};
use crate::import::{self, Mesh};

const KEYS: [&str; 15] = [
    "duration",
    "tick_rate",
    "gravity",
    "seed",
    "body",
    "box",
    "ramp",
    "mesh",
    "terrain",
    "area",
    "bake",
    "ladder",
    "link",
    "agent",
    "event",
];
/// In seconds: a little over a day.
const LONGEST_RUN: f64 = 100_000.0;

/// A scene file as it was read, with every name and number checked.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Scene {
    /// Of a run, in seconds.
    pub duration: f64,
    /// Steps a second.
    pub tick_rate: f64,
    /// Seeds whatever is left to chance.
    pub seed: u64,
    /// As it stands at the start.
    pub level: Level,
    file: PathBuf,
    /// It is empty for a bare mesh.
    text: String,
    pub(crate) fittings: Fittings,
    pub(crate) bodies: BTreeMap<String, Body>,
    pub(crate) agents: Vec<AgentEntry>,
    /// By time.
    pub(crate) cues: Vec<Cue>,
}

impl Scene {
    /// Reads a scene from a `.toml` file. A bare mesh file gives a scene with that mesh and the default body.
    pub fn load(file: impl AsRef<Path>) -> Result<Self> {
        let file = file.as_ref();
        match import::extension(file).as_str() {
            "toml" => Self::parse(&std::fs::read_to_string(file).map_err(|cause| Error::new(file, cause))?, file),
            "obj" | "gltf" | "glb" => {
                let mut scene = Self::parse("", file)?;
                let added = Mesh::load(file)?.into_solid().and_then(|solid| scene.level.add_solid(solid));
                added.map(|_| scene).map_err(|cause| Error::new(file, cause))
            }
            _ => Err(Error::new(file, "a level must be a .toml scene, or an .obj, .gltf or .glb mesh")),
        }
    }

    /// Reads a scene from text. `file` is named in errors, and other files are looked for beside it.
    pub fn parse(text: &str, file: impl AsRef<Path>) -> Result<Self> {
        let source = Source { file: file.as_ref(), text };
        let document = DeTable::parse(text)
            .map_err(|error| source.error(error.span().map_or(0, |span| span.start), error.message()))?;
        let root = Table { source, entries: document.get_ref(), offset: 0 };
        root.allow(&KEYS)?;
        let bodies = bodies::read(&root)?;
        let agents = agents::read(&root, &bodies)?;
        let (level, fittings) = level::read(&root)?;
        Ok(Self {
            duration: root.within("duration", 30.0, 0.0..=LONGEST_RUN)?,
            tick_rate: root.within("tick_rate", 60.0, 0.1..=10_000.0)?,
            seed: root.get("seed")?.unwrap_or(0),
            cues: events::read(&root, &agents, &fittings)?,
            file: source.file.to_owned(),
            text: text.to_owned(),
            level,
            fittings,
            bodies,
            agents,
        })
    }

    /// The bodies that the scene describes or uses, by name. With none, it has the default.
    pub fn bodies(&self) -> impl Iterator<Item = (&str, &Body)> {
        let is_used = |name: &str| self.agents.iter().any(|agent| agent.body == name);
        let is_needless = move |name: &str, body: &Body| {
            name == bodies::DEFAULT && *body == Body::default() && self.bodies.len() > 1 && !is_used(name)
        };
        self.bodies
            .iter()
            .map(|(name, body)| (name.as_str(), body))
            .filter(move |(name, body)| !is_needless(name, body))
    }

    /// The scene's links and ladders that the body of `mesh` cannot use, each with its line and the reason.
    pub fn flaws<'a>(&'a self, mesh: &'a NavMesh) -> impl Iterator<Item = Error> + 'a {
        mesh.flaws().map(|(placed, flaw)| {
            let what = if matches!(placed, Placed::Ladder(_)) { "ladder" } else { "link" };
            let cause = format!("this {what} cannot be used, or only one way: {flaw}");
            Error { line: self.fittings.lines.get(&placed).copied(), ..Error::new(&self.file, cause) }
        })
    }

    /// Where its first agent starts.
    pub fn start(&self) -> Option<surefoot::Vec3> {
        self.agents.first().map(|agent| agent.at)
    }

    /// Adds an idle agent with the default body.
    pub fn add_agent(&mut self, name: &str, at: surefoot::Vec3) {
        self.agents.push(AgentEntry::idle(name, at));
    }

    /// The scene without its agents and events, in a form that can be saved anywhere.
    pub(crate) fn level_document(&self) -> Result<toml::Table> {
        let blame = |cause: &dyn std::error::Error| Error::new(&self.file, cause);
        let file = std::path::absolute(&self.file).map_err(|cause| blame(&cause))?;
        let mut document: toml::Table = self.text.parse().map_err(|cause| blame(&cause))?;
        document.retain(|key, _| !matches!(key, "agent" | "event"));
        let tables = document.iter_mut().filter_map(|(_, value)| value.as_array_mut()).flatten();
        for (key, value) in tables.filter_map(toml::Value::as_table_mut).flatten() {
            if let ("file" | "heightmap" | "mask", Some(name)) = (key.as_str(), value.as_str()) {
                *value = file.with_file_name(name).display().to_string().into();
            }
        }
        if self.text.is_empty() {
            let mesh = toml::Table::from_iter([("file".into(), file.display().to_string().into())]);
            document.insert("mesh".into(), vec![mesh].into());
        }
        Ok(document)
    }

    /// The body of this name. There always is one named `default`.
    pub fn body(&self, name: &str) -> Option<&Body> {
        self.bodies.get(name)
    }
}
