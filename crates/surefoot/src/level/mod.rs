//! Solids, terrain, areas, water, ladders, placed links, machines and chunks, and edits to them.

mod area;
mod cast;
mod changes;
mod chunks;
mod identity;
mod link;
mod machines;
mod placed;
mod placement;
mod scenery;
mod shells;
mod solid;
mod solid_index;
mod storage;
mod terrain;
mod water;

use std::sync::{Arc, OnceLock};

use glam::Vec3;

pub use area::Area;
pub(crate) use area::{AreaShape, Facets};
pub use cast::Hit;
pub(crate) use changes::Changes;
pub use chunks::MAX_CHUNKS;
pub(crate) use chunks::{ChunkGrid, Chunks, LoadedChunk};
pub use link::{Ladder, Link, LinkKind};
pub(crate) use machines::{Block, Frame, Installed, Part, Parts, ZONE_NAMES, is_swept, key_area, key_of};
pub use machines::{Door, MAX_MACHINES, Machine, Operation, Pad, Platform, Teleporter};
use placed::PlacedSolid;
pub(crate) use placed::Surface;
pub(crate) use placement::Placement;
pub(crate) use scenery::{Excerpt, Scenery};
pub use solid::{MAX_TRIANGLES, Solid};
pub(crate) use solid_index::SolidIndex;
use terrain::Mask;
pub use terrain::Terrain;
pub use water::{MAX_WATERS, Water};

use crate::arena::{Arena, ids};
use crate::error::{Error, Result, check_count, check_range};
use crate::geometry::Bounds;

ids! {
    /// Names a solid in its [`Level`].
    SolidId;
    /// Names an area in its [`Level`].
    AreaId;
    /// Names a ladder in its [`Level`].
    LadderId;
    /// Names a placed link in its [`Level`].
    LinkId;
    /// Names a machine in its [`Level`].
    MachineId;
    /// Names a box of water in its [`Level`].
    WaterId;
}

/// The place that characters move through. Clones share their triangles.
#[derive(Debug, Clone)]
pub struct Level {
    solids: Arena<SolidId, Arc<PlacedSolid>>,
    areas: Arena<AreaId, Area>,
    waters: Arena<WaterId, Water>,
    pub(crate) ladders: Arena<LadderId, Ladder>,
    pub(crate) links: Arena<LinkId, Link>,
    pub(crate) machines: Arena<MachineId, Arc<Installed>>,
    /// The machines as they run. A navmesh's level has none, but has the zones that they make for its body.
    pub(crate) parts: Parts,
    pub(crate) zones: Vec<Area>,
    pub(crate) chunks: Chunks,
    gravity: f32,
    pub(crate) auto_links: bool,
    pub(crate) detect_ladders: bool,
    /// Of all solids.
    triangles: usize,
    /// Built on the first query after an edit, so that adding many solids stays linear.
    solid_index: OnceLock<Arc<SolidIndex>>,
}

impl Default for Level {
    fn default() -> Self {
        Self {
            solids: Arena::default(),
            areas: Arena::default(),
            waters: Arena::default(),
            ladders: Arena::default(),
            links: Arena::default(),
            machines: Arena::default(),
            parts: Parts::default(),
            zones: Vec::new(),
            chunks: Chunks::default(),
            gravity: 9.81,
            auto_links: true,
            detect_ladders: false,
            triangles: 0,
            solid_index: OnceLock::new(),
        }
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

    /// Sets whether a bake finds jumps and drops. It does by default.
    pub fn set_auto_links(&mut self, on: bool) {
        self.auto_links = on;
    }

    /// Whether a bake finds jumps and drops.
    pub fn auto_links(&self) -> bool {
        self.auto_links
    }

    /// Whether a bake takes stacked bars for a ladder.
    pub fn detects_ladders(&self) -> bool {
        self.detect_ladders
    }

    /// Sets whether a bake takes four or more stacked bars for a ladder. It does not by default.
    pub fn set_detect_ladders(&mut self, on: bool) {
        self.detect_ladders = on;
    }

    /// Adds a box, a ramp, a mesh or terrain.
    pub fn add_solid(&mut self, solid: Solid) -> Result<SolidId> {
        check_count("triangles in a level", self.triangles + solid.shape.visible_count(), MAX_TRIANGLES)?;
        let placed = PlacedSolid::new(solid)?;
        self.triangles += placed.triangle_count();
        self.solid_index.take();
        Ok(self.solids.insert(Arc::new(placed)))
    }

    /// Takes a solid out, and gives it back to be added again.
    pub fn remove_solid(&mut self, id: SolidId) -> Result<Solid> {
        let placed = self.solids.remove(id).ok_or(Error::StaleId("solid"))?;
        self.triangles -= placed.triangle_count();
        self.solid_index.take();
        Ok(placed.solid.clone())
    }

    /// Puts a solid somewhere else, as by [`Solid::at`] and [`Solid::turned`]. It carries nobody along.
    pub fn move_solid(&mut self, id: SolidId, position: Vec3, yaw: f32) -> Result<()> {
        let placed = self.solids.get_mut(id).ok_or(Error::StaleId("solid"))?;
        if placed.solid.placement != (Placement { position, yaw }) {
            *placed = Arc::new(PlacedSolid::new(placed.solid.clone().at(position).turned(yaw))?);
            self.solid_index.take();
        }
        Ok(())
    }

    /// Names some ground.
    pub fn add_area(&mut self, area: Area) -> Result<AreaId> {
        area.check()?;
        Ok(self.areas.insert(area))
    }

    /// Takes an area out, and gives it back.
    pub fn remove_area(&mut self, id: AreaId) -> Result<Area> {
        self.areas.remove(id).ok_or(Error::StaleId("area"))
    }

    /// Puts an area somewhere else, as by [`Area::at`] and [`Area::turned`].
    pub fn move_area(&mut self, id: AreaId, position: Vec3, yaw: f32) -> Result<()> {
        let area = self.areas.get_mut(id).ok_or(Error::StaleId("area"))?;
        let placement = Placement { position, yaw };
        placement.check().map(|()| area.placement = placement)
    }

    /// Adds a ladder. [`NavMesh::flaws`](crate::NavMesh::flaws) tells if a body cannot use it.
    pub fn add_ladder(&mut self, ladder: Ladder) -> Result<LadderId> {
        ladder.check()?;
        Ok(self.ladders.insert(ladder))
    }

    /// Takes a ladder out, and gives it back.
    pub fn remove_ladder(&mut self, id: LadderId) -> Result<Ladder> {
        self.ladders.remove(id).ok_or(Error::StaleId("ladder"))
    }

    /// Places a link. [`NavMesh::flaws`](crate::NavMesh::flaws) tells if a body cannot use it.
    pub fn add_link(&mut self, link: Link) -> Result<LinkId> {
        link.check()?;
        Ok(self.links.insert(link))
    }

    /// Takes a placed link out, and gives it back.
    pub fn remove_link(&mut self, id: LinkId) -> Result<Link> {
        self.links.remove(id).ok_or(Error::StaleId("link"))
    }

    /// Switches a placed link on or off. Whoever is on it gets across.
    pub fn set_link_enabled(&mut self, id: LinkId, enabled: bool) -> Result<()> {
        self.links.get_mut(id).map(|link| link.enabled = enabled).ok_or(Error::StaleId("link"))
    }

    /// A placed link as it is now, with whether it is [enabled](Link::enabled).
    pub fn link(&self, id: LinkId) -> Result<&Link> {
        self.links.get(id).ok_or(Error::StaleId("link"))
    }

    /// The position and the yaw that a solid was last given.
    pub fn solid_placement(&self, id: SolidId) -> Result<(Vec3, f32)> {
        let Placement { position, yaw } = self.solids.get(id).ok_or(Error::StaleId("solid"))?.solid.placement;
        Ok((position, yaw))
    }

    /// The position and the yaw that an area was last given.
    pub fn area_placement(&self, id: AreaId) -> Result<(Vec3, f32)> {
        let Placement { position, yaw } = self.areas.get(id).ok_or(Error::StaleId("area"))?.placement;
        Ok((position, yaw))
    }

    /// The box round all solids but those of machines, or `None` when there are no triangles.
    pub fn bounds(&self) -> Option<Bounds> {
        self.all_solids().map(|(_, placed)| placed.visible_bounds).reduce(Bounds::union).filter(|all| !all.is_empty())
    }

    /// How many triangles the solids were given. Those of chunks do not count.
    pub fn triangle_count(&self) -> usize {
        self.triangles
    }

    /// How many of those have no area, and are skipped.
    pub fn degenerate_count(&self) -> usize {
        self.solids.values().map(|placed| placed.degenerate_count).sum()
    }

    /// The corners of every triangle that can be seen, for drawing.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> + '_ {
        let surfaces = self.all_solids().flat_map(|(_, placed)| &placed.surfaces);
        surfaces.filter(|surface| !surface.is_barrier).map(|surface| surface.triangle.0)
    }

    /// Zones too.
    pub(crate) fn areas(&self) -> impl Iterator<Item = &Area> {
        self.placed_areas().chain(&self.zones)
    }

    pub(crate) fn placed_areas(&self) -> impl Iterator<Item = &Area> {
        self.areas.values().chain(self.chunks.sceneries().flat_map(|scenery| &scenery.areas))
    }

    /// Those of its chunks too, whose ids name nothing.
    fn all_solids(&self) -> impl Iterator<Item = (SolidId, &Arc<PlacedSolid>)> {
        let of_chunks = self.chunks.sceneries().flat_map(|scenery| &scenery.solids);
        self.solids.iter().chain(of_chunks.map(|placed| (SolidId::default(), placed)))
    }

    fn settings(&self) -> (f32, bool, bool) {
        (self.gravity, self.auto_links, self.detect_ladders)
    }

    /// A copy that shares the index of its solids, so that this is built only once.
    pub(crate) fn shared(&self) -> Arc<Self> {
        self.solid_index();
        Arc::new(self.clone())
    }

    /// The solids as they stand now.
    #[inline]
    pub(crate) fn solid_index(&self) -> &SolidIndex {
        self.solid_index.get_or_init(|| Arc::new(SolidIndex::new(self.all_solids())))
    }
}
