//! What is drawn the same from frame to frame, and when it is built again.

use anyhow::Result;
use glam::Vec3;
use surefoot::{BodyId, Drawing, NavMesh};

use super::batch::{Batch, SURFACE_PULL, paint};
use super::scenery::Scenery;
use crate::game::Game;
use crate::settings::Settings;

/// Opacities, and widths in points.
const PLAIN_OPACITY: f32 = 0.3;
const MARKED_OPACITY: f32 = 0.55;
const OUTLINE_OPACITY: f32 = 0.55;
const OUTLINE_WIDTH: f32 = 1.2;
const LINK_OPACITY: f32 = 0.85;
const LINK_WIDTH: f32 = 1.7;

/// A navmesh: the game's revision, and whose it is.
type MeshKey = (u64, BodyId);

#[derive(Default)]
pub struct RenderCache {
    pub(super) scenery: Cached<(u64, bool), Scenery>,
    /// Its key holds the place that reach is judged from, if it shows that.
    pub(super) ground: Cached<(MeshKey, Option<Vec3>), Batch>,
    pub(super) links: Cached<MeshKey, Batch>,
}

pub(super) struct Cached<K, T> {
    key: Option<K>,
    pub value: T,
    /// It was built in this frame.
    pub is_new: bool,
}

impl<K, T: Default> Default for Cached<K, T> {
    fn default() -> Self {
        Self { key: None, value: T::default(), is_new: false }
    }
}

impl<K: PartialEq, T> Cached<K, T> {
    fn refresh(&mut self, key: K, build: impl FnOnce() -> Result<T>) -> Result<()> {
        self.is_new = self.key.as_ref() != Some(&key);
        if self.is_new {
            (self.value, self.key) = (build()?, Some(key));
        }
        Ok(())
    }
}

impl RenderCache {
    pub fn refresh(&mut self, game: &Game, settings: &Settings) -> Result<()> {
        self.scenery.refresh((game.revision(), settings.is_cut), || Scenery::new(game, settings.is_cut))?;
        if !game.world().is_up_to_date() {
            return Ok(());
        }
        let (mesh, key) = (game.mesh_of(game.selected())?, (game.revision(), game.world().body_of(game.selected())?));
        let known = self.ground.key.filter(|known| known.0 == key).and_then(|known| known.1);
        let start = settings.has_reach.then(|| reach_origin(mesh, known, game.footing())).transpose()?;
        self.ground.refresh((key, start), || ground(mesh, start))?;
        if settings.has_links {
            self.links.refresh(key, || Ok(links(mesh)))?;
        }
        Ok(())
    }

    /// The first point of the level that shows along a ray, and its normal.
    pub fn pick(&self, ray: (Vec3, Vec3)) -> Option<(Vec3, Vec3)> {
        self.scenery.value.pick(ray)
    }
}

/// The known place serves for as long as there is a way from it to the agent and back.
fn reach_origin(mesh: &NavMesh, known: Option<Vec3>, footing: Vec3) -> Result<Vec3> {
    Ok(match (known, mesh.ground_at(footing)?) {
        (Some(known), Some(here)) if !(mesh.is_reachable(known, here)? && mesh.is_reachable(here, known)?) => here,
        (known, here) => known.or(here).unwrap_or(footing),
    })
}

fn ground(mesh: &NavMesh, start: Option<Vec3>) -> Result<Batch> {
    let (mut drawing, mut batch) = (Drawing::default(), Batch::default());
    match start {
        Some(start) => drawing.add_ground_from(mesh, start)?,
        None => drawing.add_ground(mesh),
    }
    for &(corners, ink) in &drawing.triangles {
        let is_plain = start.is_none() && matches!(ink, surefoot::Ink::Ground(_));
        batch.triangle(corners, paint(ink, if is_plain { PLAIN_OPACITY } else { MARKED_OPACITY }), SURFACE_PULL);
    }
    batch.lines(&drawing, OUTLINE_OPACITY, OUTLINE_WIDTH);
    Ok(batch)
}

fn links(mesh: &NavMesh) -> Batch {
    let (mut drawing, mut batch) = (Drawing::default(), Batch::default());
    drawing.add_links(mesh);
    batch.lines(&drawing, LINK_OPACITY, LINK_WIDTH);
    batch
}
