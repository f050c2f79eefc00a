//! Solids, terrain and areas, and edits to them.

mod area;
mod cast;
mod placed;
mod placement;
mod scenery;
mod shells;
mod solid;
mod terrain;

use std::sync::{Arc, OnceLock};

use glam::Vec3;
use slotmap::SlotMap;

pub use area::Area;
pub use cast::Hit;
use placed::PlacedSolid;
pub(crate) use placed::Surface;
use placement::Placement;
pub(crate) use scenery::Scenery;
pub use solid::{MAX_TRIANGLES, Solid};
use terrain::Mask;
pub use terrain::Terrain;

use crate::error::{Result, check_range};
use crate::geometry::Bounds;

slotmap::new_key_type! {
    /// Names a solid in its [`Level`].
    pub struct SolidId;
    /// Names an area in its [`Level`].
    pub struct AreaId;
}

/// The place that characters move through. Clones share their triangles.
#[derive(Debug, Clone)]
pub struct Level {
    solids: SlotMap<SolidId, Arc<PlacedSolid>>,
    areas: SlotMap<AreaId, Area>,
    gravity: f32,
    /// Built on the first query after an edit, so that adding many solids stays linear.
    scenery: OnceLock<Arc<Scenery>>,
}

impl Default for Level {
    fn default() -> Self {
        Self { solids: SlotMap::default(), areas: SlotMap::default(), gravity: 9.81, scenery: OnceLock::new() }
    }
}

impl Level {
    /// An empty level, with a gravity of 9.81 m/s².
    pub fn new() -> Self {
        Self::default()
    }

    /// In m/s², toward -Y.
    pub fn gravity(&self) -> f32 {
        self.gravity
    }

    /// Sets the gravity, from 0.1 to 1,000 m/s².
    pub fn set_gravity(&mut self, gravity: f32) -> Result<()> {
        check_range("gravity", gravity, 0.1, 1000.0)?;
        self.gravity = gravity;
        Ok(())
    }

    /// Adds a box, a ramp, a mesh or terrain.
    pub fn add_solid(&mut self, solid: Solid) -> Result<SolidId> {
        let placed = PlacedSolid::new(solid)?;
        self.scenery.take();
        Ok(self.solids.insert(Arc::new(placed)))
    }

    /// Names some ground.
    pub fn add_area(&mut self, area: Area) -> Result<AreaId> {
        area.check()?;
        Ok(self.areas.insert(area))
    }

    /// The box round all solids, or `None` when there are no triangles.
    pub fn bounds(&self) -> Option<Bounds> {
        self.solids.values().map(|placed| placed.visible_bounds).reduce(Bounds::union).filter(|all| !all.is_empty())
    }

    /// How many triangles the solids were given.
    pub fn triangle_count(&self) -> usize {
        self.solids.values().map(|placed| placed.triangle_count()).sum()
    }

    /// How many of those have no area, and are skipped.
    pub fn degenerate_count(&self) -> usize {
        self.solids.values().map(|placed| placed.degenerate_count).sum()
    }

    /// The corners of every triangle that can be seen, for drawing.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        let surfaces = self.solids.values().flat_map(|placed| &placed.surfaces);
        surfaces.filter(|surface| !surface.is_barrier).map(|surface| surface.triangle.0)
    }

    pub(crate) fn areas(&self) -> impl Iterator<Item = &Area> {
        self.areas.values()
    }

    /// The solids as they stand now.
    pub(crate) fn scenery(&self) -> &Arc<Scenery> {
        self.scenery.get_or_init(|| Arc::new(Scenery::new(self.solids.iter())))
    }
}
