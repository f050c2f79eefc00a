//! The tiles and links that a chunk holds for one body, and how a navmesh takes them in.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::{Connection, FoundLinks, GateGraph, NavMesh, PolygonId, Spot, Square, Tile};
use crate::body::Body;
use crate::chunk_id::ChunkId;
use crate::geometry::Bounds;
use crate::level::Level;
use crate::store::{Object, stored};

/// What a chunk or an index holds for each body.
pub(crate) type ByBody<T> = Vec<(Body, T)>;

/// A tile that is joined to no other yet.
#[derive(Debug)]
pub(crate) struct ChunkTile {
    pub tile: Tile,
    /// Those that were found from its ledges. The tiles of their ends are numbered as in `squares`.
    links: Vec<Connection>,
    squares: Vec<Square>,
    surveyed: Bounds,
}

stored!(ChunkTile { tile, links, squares, surveyed } if |chunk_tile| {
    let mut ends = chunk_tile.links.iter().flat_map(|link| [link.from, link.to]);
    ends.all(|end| (end.polygon.tile as usize) < chunk_tile.squares.len())
});

impl ChunkTile {
    /// `found` are its links in `mesh`.
    pub fn new(tile: Tile, found: &FoundLinks, mesh: &NavMesh) -> Self {
        let mut squares = Vec::new();
        let mut renumbered = |end: Spot| {
            let square = mesh.tiles[end.polygon.tile as usize].square;
            let tile = squares.iter().position(|&known| known == square).unwrap_or_else(|| {
                squares.push(square);
                squares.len() - 1
            });
            Spot { polygon: PolygonId { tile: tile as u32, ..end.polygon }, ..end }
        };
        let links = found.links.iter();
        let links =
            links.map(|link| Connection { from: renumbered(link.from), to: renumbered(link.to), ..(**link).clone() });
        Self { tile, links: links.collect(), squares, surveyed: found.surveyed }
    }
}

impl NavMesh {
    /// In metres. No tile of a streamed level is larger, so a chunk's bake can tell the tiles round it from little.
    pub(crate) fn largest_chunk_tile(chunk_size: u32) -> i32 {
        const LARGEST: u32 = 32;
        chunk_size.min(LARGEST) as i32
    }

    fn own_part<'a, T: 'static>(&self, baked: &'a Object) -> Option<&'a T> {
        let parts: &ByBody<T> = baked.downcast_ref()?;
        let same = parts.iter().find(|(body, _)| *body == self.body);
        same.or_else(|| parts.iter().find(|(body, _)| body.bakes_like(&self.body))).map(|(_, part)| part)
    }

    /// The index of its level's chunks, if that is streamed and was baked for its body.
    pub(crate) fn gates(&self) -> Option<&GateGraph> {
        self.gates_in(&self.level)
    }

    pub(crate) fn gates_in<'a>(&self, level: &'a Level) -> Option<&'a GateGraph> {
        self.own_part(&level.chunks.grid.as_ref()?.baked)
    }

    /// In the order of their squares. `None` unless the chunk is loaded, and was baked for this body by a release that
    /// bakes alike.
    pub(crate) fn tiles_of_chunk(&self, id: ChunkId) -> Option<&[ChunkTile]> {
        self.own_part::<Vec<ChunkTile>>(&self.level.chunks.loaded.get(&id)?.baked).map(Vec::as_slice)
    }

    pub(crate) fn chunk_tile(&self, square: Square) -> Option<&ChunkTile> {
        let tiles = self.tiles_of_chunk(ChunkId::at(square.low(), self.level.chunks.grid.as_ref()?.size))?;
        tiles.binary_search_by_key(&square, |it| it.tile.square).ok().map(|index| &tiles[index])
    }

    /// The one that the tile in `slot` is a copy of, unless an edit has had that baked afresh.
    pub(crate) fn source_of(&self, slot: u32) -> Option<&ChunkTile> {
        let tile = &self.tiles[slot as usize];
        tile.is_from_chunk.then(|| self.chunk_tile(tile.square))?
    }

    /// Chunks are `size` metres wide.
    #[inline]
    pub(crate) fn chunk_of(&self, id: PolygonId, size: u32) -> ChunkId {
        let Square { x, z, .. } = self.tiles[id.tile as usize].square;
        ChunkId { x: x.div_euclid(size as i32), z: z.div_euclid(size as i32) }
    }

    /// Whether all the tiles that the links of `source` depend on are as their chunks have them.
    pub(crate) fn has_ground_of(&self, source: &ChunkTile, is_edited: impl Fn(&Bounds) -> bool) -> bool {
        let mut is_same = !is_edited(&source.surveyed);
        self.tiles_in(&source.surveyed, |_, tile| is_same &= tile.is_from_chunk);
        is_same
    }

    /// Those of its links that have both ends on loaded ground.
    pub(crate) fn links_of(&self, source: &ChunkTile) -> FoundLinks {
        /// In metres. An end that is further from its polygon comes from a chunk of another bake.
        const SLACK: f32 = 0.1;
        let slots = Vec::from_iter(source.squares.iter().map(|&square| self.slot_of(square)));
        let placed = |end: Spot| {
            let polygon = PolygonId { tile: slots[end.polygon.tile as usize]?, ..end.polygon };
            let Bounds { min, max } = self.has(polygon).then(|| self.polygon(polygon).bounds)?;
            let is_on_it = Bounds::column(min.xz(), max.xz()).distance_squared(end.position) < SLACK * SLACK;
            is_on_it.then_some(Spot { polygon, ..end })
        };
        let placed =
            |link: &Connection| Some(Connection { from: placed(link.from)?, to: placed(link.to)?, ..link.clone() });
        let links = source.links.iter().filter_map(placed).map(Arc::new).collect();
        FoundLinks { links, surveyed: source.surveyed, is_from_chunk: true, ..FoundLinks::default() }
    }

    pub(crate) fn slot_of(&self, square: Square) -> Option<u32> {
        let mut found = None;
        self.tiles_in(&square.column(0.0), |slot, tile| found = found.or((tile.square == square).then_some(slot)));
        found
    }
}
