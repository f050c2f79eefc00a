//! The scene file: a level, the bodies and agents in it, and what happens when.

mod agents;
mod bodies;
mod cost_names;
mod events;
mod level;
mod links;
mod machines;
mod meshes;
mod names;
mod orders;
mod settings;
mod table;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use agents::{AgentEntry, MarkerEntry};
pub(crate) use events::{Command, TimedEvent};
pub(crate) use level::LevelInfo;
use names::Names;
use surefoot::{Body, Level, NavMesh};
use table::{Source, Table};
use toml::de::DeTable;

use crate::error::{Error, Result};
use crate::import::{self, FORMATS, Format, Mesh, MeshOptions};
use crate::limits::{self, MAX_SCENE_BYTES};
use crate::warning::Warning;

const KEYS: [&str; 21] = [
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
    "water",
    "bake",
    "ladder",
    "link",
    "platform",
    "door",
    "pad",
    "teleporter",
    "agent",
    "marker",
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
    /// How a bare mesh was read.
    bare_options: Option<MeshOptions>,
    pub(crate) level_info: LevelInfo,
    pub(crate) bodies: BTreeMap<String, Body>,
    pub(crate) agents: Vec<AgentEntry>,
    pub(crate) markers: Vec<MarkerEntry>,
    /// By time.
    pub(crate) events: Vec<TimedEvent>,
}

impl Scene {
    /// Reads a scene from a `.toml` file. A bare mesh file gives a scene with that mesh and the default body, and a
    /// bare Roblox file one with Roblox's gravity and character.
    pub fn load(file: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(file, &MeshOptions::default())
    }

    /// Like [`load`](Self::load), with options for a bare mesh. A scene takes none: it has its own for each mesh.
    pub fn load_with(file: impl AsRef<Path>, options: &MeshOptions) -> Result<Self> {
        let file = file.as_ref();
        let blame = |cause: String| Error::new(file, cause);
        if let Some(format) = Format::of(file) {
            return Self::from_mesh(file, format, options);
        }
        if import::extension(file) != "toml" {
            return Err(blame(format!("a level must be a .toml scene, {FORMATS}")));
        }
        if let Some((key, value)) = meshes::keys(options).into_iter().next() {
            return Err(blame(format!("{key} is for a bare mesh; in a scene, write {key} = {value} under [[mesh]]")));
        }
        let bytes = limits::read_whole(file, MAX_SCENE_BYTES).map_err(blame)?;
        let text = str::from_utf8(&bytes).map_err(|error| {
            Error::at(file, &bytes, error.valid_up_to(), "this is not UTF-8; save the scene as UTF-8")
        })?;
        let mut scene = Self::parse(text, file)?;
        scene.level_info.files.insert(0, file.to_owned());
        Ok(scene)
    }

    fn from_mesh(file: &Path, format: Format, options: &MeshOptions) -> Result<Self> {
        let mut scene = Self { bare_options: Some(options.clone()), ..Self::parse("", file)? };
        let mut mesh = Mesh::load_with(file, options)?;
        if format == Format::Roblox {
            mesh.gravity.get_or_insert(import::ROBLOX_GRAVITY);
            scene.bodies.insert(bodies::DEFAULT.to_owned(), mesh.player.take().unwrap_or_else(Body::roblox));
        }
        let solid = meshes::add_contents(mesh, file, None, &mut scene.level, &mut scene.level_info);
        solid.and_then(|solid| scene.level.add_solid(solid)).map_err(|cause| Error::new(file, cause))?;
        Ok(scene)
    }

    /// Reads a scene from text. `file` is named in errors, and other files are looked for beside it.
    pub fn parse(text: &str, file: impl AsRef<Path>) -> Result<Self> {
        let source = Source { file: file.as_ref(), text };
        limits::check_bytes(text.len() as u64, MAX_SCENE_BYTES).map_err(|cause| Error::new(source.file, cause))?;
        let document = DeTable::parse(text)
            .map_err(|error| source.error(error.span().map_or(0, |span| span.start), error.message()))?;
        let root = Table { source, entries: document.get_ref(), offset: 0 };
        root.allow(&KEYS)?;
        let bodies = bodies::read(&root)?;
        let names = Names::read(&root, &agents::keys())?;
        let agents = agents::read(&root, &names, &bodies)?;
        let (level, mut level_info) = level::read(&root)?;
        level_info.warnings.extend(cost_names::warnings(&root, &level)?.into_iter().map(|warning| (warning, 0.0)));
        Ok(Self {
            duration: root.within("duration", 30.0, 0.0..=LONGEST_RUN)?,
            tick_rate: root.within("tick_rate", 60.0, 0.1..=10_000.0)?,
            seed: root.get("seed")?.unwrap_or(0),
            events: events::read(&root, &names, &Vec::from_iter(bodies.keys().map(String::as_str)), &level_info)?,
            markers: agents::read_markers(&root, &names)?,
            file: source.file.to_owned(),
            text: text.to_owned(),
            bare_options: None,
            level,
            level_info,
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

    /// The scene's links, ladders and machines that the body of `mesh` cannot use, each with its line and the reason.
    pub fn flaws<'a>(&'a self, mesh: &'a NavMesh) -> impl Iterator<Item = Error> + 'a {
        let flaws: BTreeMap<_, _> = mesh.flaws().collect();
        self.level_info.origins.iter().filter_map(move |origin| {
            let all: Vec<_> = origin.placed.iter().map(|placed| flaws.get(placed)).collect::<Option<_>>()?;
            let is_machine = matches!(origin.placed.first()?, surefoot::Placed::Machine(_));
            let fault = if is_machine { "does not work as it should" } else { "cannot be used, or only one way" };
            let cause = format!("{} {fault}: {}", origin.title, all.first()?);
            Some(match origin.offset {
                Some(offset) => Error::at(&self.file, self.text.as_bytes(), offset, cause),
                None => Error::new(&self.file, cause),
            })
        })
    }

    /// What in its files may not be as it was meant.
    pub fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.level_info.warnings.iter().map(|(warning, _)| warning)
    }

    /// Every file that was read for it, each once: the scene itself, meshes, their buffers, heightmaps and masks.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.level_info.files.iter().map(PathBuf::as_path)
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
        document.retain(|key, _| !matches!(key, "agent" | "marker" | "event"));
        let tables = document.iter_mut().filter_map(|(_, value)| value.as_array_mut()).flatten();
        for (key, value) in tables.filter_map(toml::Value::as_table_mut).flatten() {
            if let ("file" | "heightmap" | "mask", Some(name)) = (key.as_str(), value.as_str()) {
                *value = file.with_file_name(name).display().to_string().into();
            }
        }
        if let Some(options) = &self.bare_options {
            let mut mesh = meshes::keys(options);
            mesh.insert("file".into(), file.display().to_string().into());
            document.insert("mesh".into(), vec![mesh].into());
            document.insert("gravity".into(), number(self.level.gravity()));
            document.insert("body".into(), bodies::keys(&self.bodies).into());
        }
        Ok(document)
    }

    /// The body of this name. There always is one named `default`.
    pub fn body(&self, name: &str) -> Option<&Body> {
        self.bodies.get(name)
    }
}

/// With no more digits than it takes to read it back.
fn number(value: f32) -> toml::Value {
    value.to_string().parse().unwrap_or(f64::from(value)).into()
}
