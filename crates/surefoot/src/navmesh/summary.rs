//! What a navmesh holds, for reports and for drawing.

use glam::Vec3;

use super::{Connection, NavMesh, PolygonId, Tile};

/// The size of a navmesh.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Tiles that hold some ground.
    pub tiles: usize,
    /// Convex polygons.
    pub polygons: usize,
    /// Stretches of ground that are not joined to each other on foot.
    pub regions: usize,
    /// Jumps, drops, climbs and placed links. One that goes both ways counts twice.
    pub links: usize,
    /// Where the body's centre may be, seen from above, in m².
    pub area: f32,
    /// Memory, without the level's.
    pub bytes: usize,
}

/// One convex polygon of a navmesh.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Patch<'a> {
    /// On the ground, clockwise seen from above. The ground between them need not be flat.
    pub corners: Vec<Vec3>,
    /// Patches that are joined on foot share this.
    pub region: u32,
    /// The name of its [`Area`](crate::Area).
    pub area: Option<&'a str>,
}

impl NavMesh {
    /// Counts what it holds.
    pub fn summary(&self) -> Summary {
        let area_of = |id: PolygonId| f64::from(self.tiles[id.tile as usize].area_of(self.polygon(id)));
        Summary {
            tiles: self.tree_slots.len(),
            polygons: self.polygon_ids().count(),
            links: self.connections().count(),
            regions: self.regions.open_count,
            area: self.polygon_ids().map(area_of).fold(0.0, |sum, area| sum + area) as f32,
            bytes: self.tiles.iter().map(|tile| size_of::<Tile>() + tile.memory()).sum::<usize>()
                + self.found_links.iter().map(|found| found.memory()).sum::<usize>()
                + self.tree.memory()
                + self.landmarks.memory()
                + self.regions.memory()
                + self.links.iter().count() * size_of::<Connection>(),
        }
    }

    /// Every polygon, for drawing.
    pub fn patches(&self) -> impl Iterator<Item = Patch<'_>> {
        self.polygon_ids().map(|id| Patch {
            corners: self.edges(id).iter().map(|edge| self.spot(id, edge.start).position).collect(),
            region: self.region(id),
            area: self.area_name(id).map(|name| &**name),
        })
    }

    /// All but the forbidden ones.
    pub(crate) fn polygon_ids(&self) -> impl Iterator<Item = PolygonId> + '_ {
        let count = |tile: u32| self.tiles[tile as usize].polygons.len() as u32;
        let all =
            self.tree_slots.iter().flat_map(move |&tile| (0..count(tile)).map(move |index| PolygonId { tile, index }));
        all.filter(|&id| self.is_open(id))
    }
}
