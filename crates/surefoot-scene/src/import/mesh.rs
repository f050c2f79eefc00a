//! What a mesh file holds, and how that gets into a level.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{DMat4, DVec3, Vec3};
use surefoot::{Area, Body, Ladder, Level, Link, MAX_COORDINATE, Placed, Solid, SolidId};

use super::{FORMATS, Format, MeshOptions, Names, Up, heuristics};
use crate::error::{Error, Result};
use crate::limits::{self, MAX_FILE_BYTES};
use crate::warning::{Warning, WarningKind};

/// A mesh file, or a Roblox place or model, as it was read.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// In metres with Y up, with all of the file's own transforms applied.
    pub vertices: Vec<Vec3>,
    /// Indices into `vertices`, anticlockwise from the front.
    pub triangles: Vec<[u32; 3]>,
    /// In m/s². Only a Roblox place has one.
    pub gravity: Option<f32>,
    /// What may not be as it was meant.
    pub warnings: Vec<Warning>,
    /// The other files that were read: a glTF's buffers.
    pub(crate) buffers: Vec<PathBuf>,
    /// The character that a Roblox place gives its players.
    pub(crate) player: Option<Body>,
    /// The triangles of each area, by its name.
    pub(super) surfaces: BTreeMap<String, Vec<[u32; 3]>>,
    pub(super) volumes: Vec<Volume>,
    pub(super) link_sources: Vec<LinkSource>,
}

/// An area that is a box.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Volume {
    pub name: String,
    pub center: Vec3,
    pub size: Vec3,
    pub yaw: f32,
}

/// An object in the file that gives a link or ladders.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct LinkSource {
    /// For messages.
    pub title: String,
    pub link: Option<Link>,
    pub ladders: Vec<Ladder>,
}

impl Mesh {
    /// Reads an OBJ, glTF, GLB or Roblox file, by its extension. Material files and textures need not exist.
    pub fn load(file: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(file, &MeshOptions::default())
    }

    /// Reads a file, and converts it.
    pub fn load_with(file: impl AsRef<Path>, options: &MeshOptions) -> Result<Self> {
        let file = file.as_ref();
        format_of(file)?;
        let bytes = limits::read_whole(file, MAX_FILE_BYTES).map_err(|cause| Error::new(file, cause))?;
        Self::parse(&bytes, file, options)
    }

    /// Reads a file's bytes. `file` gives the format and is named in errors, and buffers are looked for beside it.
    pub fn parse(bytes: &[u8], file: impl AsRef<Path>, options: &MeshOptions) -> Result<Self> {
        let (file, mut names) = (file.as_ref(), Names::new(options));
        let (format, blame) = (format_of(file)?, |cause: String| Error::new(file, cause));
        options.check().and_then(|()| limits::check_bytes(bytes.len() as u64, MAX_FILE_BYTES)).map_err(blame)?;
        if format == Format::Roblox && options.up == Some(Up::Z) {
            return Err(blame("a Roblox file always has Y up".into()));
        }
        let mut mesh = format.read(file, bytes, &mut names)?;
        if names.keeps_only_colliders && !names.has_colliders && format != Format::Roblox {
            names.keeps_only_colliders = false;
            mesh = format.read(file, bytes, &mut names)?;
        }
        if let Some(name) = names.collision_name.as_ref().filter(|_| options.collision_names.is_none()) {
            let message = format!(
                "it has an engine's collision names, such as \"{name}\", but all of it is taken as solid; to heed \
                 them, pass --collision-names, or write collision_names = true under [[mesh]]"
            );
            mesh.warnings.push(Warning::new(file, WarningKind::CollisionNames, message));
        }
        names.finish().map_err(blame)?;
        mesh.convert(options);
        mesh.check(options).map_err(blame)?;
        if format != Format::Roblox {
            mesh.warnings.extend(heuristics::warnings(file, &mesh, options));
        }
        Ok(mesh)
    }

    /// Adds its solid, areas, ladders and links, turned by `yaw` and then moved to `position`. It leaves the level's
    /// gravity alone.
    pub fn add_to(&self, level: &mut Level, position: Vec3, yaw: f32) -> surefoot::Result<SolidId> {
        let mut edited = level.clone();
        let id = edited.add_solid(self.clone().into_solid()?.turned(yaw).at(position))?;
        self.add_areas_and_links(&mut edited, position, yaw)?;
        *level = edited;
        Ok(id)
    }

    /// Only its triangles, for [`Level::add_solid`].
    pub fn into_solid(self) -> surefoot::Result<Solid> {
        Solid::mesh(self.vertices, self.triangles)
    }

    /// Adds all but the solid. Gives the title of each link source, and what it became.
    pub(crate) fn add_areas_and_links(
        &self,
        level: &mut Level,
        position: Vec3,
        yaw: f32,
    ) -> surefoot::Result<Vec<(String, Vec<Placed>)>> {
        let (sin, cos) = libm::sincosf(yaw.to_radians());
        let place = |at: Vec3| position + Vec3::new(at.x * cos + at.z * sin, at.y, at.z * cos - at.x * sin);
        for (name, triangles) in &self.surfaces {
            level.add_area(Area::surface(name, &self.vertices, triangles)?.turned(yaw).at(position))?;
        }
        for volume in &self.volumes {
            level.add_area(Area::new(&volume.name, volume.size).turned(yaw + volume.yaw).at(place(volume.center)))?;
        }
        let add = |source: &LinkSource| {
            let LinkSource { title, link, ladders } = source.clone().moved(place);
            let link = link.map(|link| level.add_link(link).map(Placed::Link));
            let ladders = ladders.into_iter().map(|ladder| level.add_ladder(ladder).map(Placed::Ladder));
            Ok((title, link.into_iter().chain(ladders).collect::<surefoot::Result<_>>()?))
        };
        self.link_sources.iter().map(add).collect()
    }

    /// Adds a copy of a shape. A mirrored one keeps its fronts outward.
    pub(super) fn append(&mut self, vertices: &[[f64; 3]], triangles: &[[u32; 3]], frame: DMat4, area: Option<&str>) {
        let (first, is_mirrored) = (self.vertices.len() as u32, frame.determinant() < 0.0);
        self.vertices.extend(vertices.iter().map(|&vertex| frame.transform_point3(DVec3::from(vertex)).as_vec3()));
        let placed = |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index);
        self.extend(triangles.iter().map(placed), area);
    }

    pub(super) fn extend(&mut self, triangles: impl IntoIterator<Item = [u32; 3]>, area: Option<&str>) {
        let first = self.triangles.len();
        self.triangles.extend(triangles);
        if let Some(area) = area {
            self.surfaces.entry(area.to_owned()).or_default().extend(&self.triangles[first..]);
        }
    }

    fn convert(&mut self, options: &MeshOptions) {
        let scale = options.scale.unwrap_or(1.0);
        let converted = |at: Vec3| scale * if options.up == Some(Up::Z) { Vec3::new(at.x, at.z, -at.y) } else { at };
        self.vertices.iter_mut().for_each(|vertex| *vertex = converted(*vertex));
        for volume in &mut self.volumes {
            (volume.center, volume.size) = (volume.center * scale, volume.size * scale);
        }
        self.link_sources = self.link_sources.drain(..).map(|source| source.moved(converted)).collect();
        if options.flip == Some(true) {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        if !options.exclude.is_empty() || options.collision_names == Some(true) {
            self.drop_unused_vertices();
        }
    }

    /// Those of a sky that was left out may be beyond the limit on coordinates.
    fn drop_unused_vertices(&mut self) {
        let old = std::mem::take(&mut self.vertices);
        let mut places = vec![None; old.len()];
        for index in self.triangles.iter_mut().chain(self.surfaces.values_mut().flatten()).flatten() {
            *index = *places[*index as usize].get_or_insert_with(|| {
                self.vertices.push(old[*index as usize]);
                self.vertices.len() as u32 - 1
            });
        }
    }

    fn check(&self, options: &MeshOptions) -> Result<(), String> {
        if self.triangles.is_empty() && self.link_sources.is_empty() && self.volumes.is_empty() {
            let but = if options.exclude.is_empty() { "" } else { " but those that are excluded" };
            let reasons: String = self.warnings.iter().map(|warning| format!("; {}", warning.message)).collect();
            return Err(format!("it holds no triangles{but}{reasons}"));
        }
        if !self.vertices.iter().all(|vertex| vertex.is_finite()) {
            return Err("a vertex is not a finite number once it is transformed".into());
        }
        let reach = self.vertices.iter().map(|vertex| vertex.abs().max_element()).fold(0.0, f32::max);
        if reach > MAX_COORDINATE {
            let advice = heuristics::scale_advice(options);
            return Err(format!(
                "it reaches {reach} m from the origin, and the limit is {MAX_COORDINATE}; if it is in centimetres, {advice}"
            ));
        }
        Ok(())
    }
}

impl LinkSource {
    fn moved(mut self, place: impl Fn(Vec3) -> Vec3) -> Self {
        self.link.iter_mut().for_each(|link| (link.from, link.to) = (place(link.from), place(link.to)));
        self.ladders.iter_mut().for_each(|ladder| *ladder = Ladder::new(place(ladder.bottom), place(ladder.top)));
        self
    }
}

fn format_of(file: &Path) -> Result<Format> {
    Format::of(file).ok_or_else(|| Error::new(file, format!("it must be {FORMATS}")))
}
