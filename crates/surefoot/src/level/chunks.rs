//! The chunks of a streamed level: which there are, and which are loaded.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::{Ladder, Level, Link, Scenery, Water};
use crate::chunk_id::ChunkId;
use crate::error::{ChunkFault, Refusal, Result, check_count};
use crate::geometry::Bounds;
use crate::store::{Object, Read, Reader, Writer, digest};

/// The most chunks in a world.
pub const MAX_CHUNKS: usize = 1 << 20;

/// All the chunks of a world.
#[derive(Debug)]
pub(crate) struct ChunkGrid {
    /// In metres.
    pub size: u32,
    /// Of what each chunk was baked from.
    pub digests: BTreeMap<ChunkId, u64>,
    /// Of the whole index.
    pub digest: u64,
    /// The gravity, and whether links were sought.
    pub settings: (f32, bool),
    /// What the bake made for each body. A level only carries it, for its navmeshes.
    pub baked: Object,
}

#[derive(Debug)]
pub(crate) struct LoadedChunk {
    pub scenery: Scenery,
    /// Like that of the grid.
    pub baked: Object,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Chunks {
    /// `None` unless the level is streamed.
    pub grid: Option<Arc<ChunkGrid>>,
    pub loaded: BTreeMap<ChunkId, Arc<LoadedChunk>>,
    /// Those of the loaded ones, each once.
    pub(super) waters: Vec<Water>,
}

impl Chunks {
    pub fn has_grid_of(&self, other: &Self) -> bool {
        self.grid.as_ref().map(|grid| grid.digest) == other.grid.as_ref().map(|grid| grid.digest)
    }

    /// Whether there is such a chunk, and it is not loaded.
    pub fn lacks(&self, id: ChunkId) -> bool {
        self.grid.as_ref().is_some_and(|grid| !self.loaded.contains_key(&id) && grid.digests.contains_key(&id))
    }

    pub fn lacking_at(&self, point: Vec3) -> Option<ChunkId> {
        Some(ChunkId::at(point.xz(), self.grid.as_ref()?.size)).filter(|&id| self.lacks(id))
    }

    /// Those that only one of the two has loaded.
    pub(super) fn differing<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = ChunkId> + 'a {
        let only = |own: &'a Self, other: &'a Self| own.loaded.keys().filter(|id| !other.loaded.contains_key(id));
        only(self, other).chain(only(other, self)).copied()
    }

    pub(super) fn sceneries(&self) -> impl Iterator<Item = &Scenery> {
        self.loaded.values().map(|chunk| &chunk.scenery)
    }

    /// For a stored navmesh.
    pub(super) fn digest(&self) -> Option<u64> {
        let loaded = Vec::from_iter(self.loaded.keys().copied());
        self.grid.as_ref().map(|grid| digest(|writer| writer.put(&(grid.digest, loaded))))
    }

    /// For a snapshot. What the chunks hold does not count, so that saved games outlast a patch to the world.
    pub(super) fn identity(&self) -> Option<u32> {
        self.grid.as_ref().map(|grid| grid.size)
    }

    /// Only names the chunks.
    pub(super) fn write(&self, writer: &mut Writer) {
        let loaded = Vec::from_iter(self.loaded.keys().copied());
        writer.replay(|writer| writer.put(&(self.grid.as_ref().map(|grid| grid.digest), loaded)));
    }
}

impl Level {
    pub(crate) fn of_grid(grid: Arc<ChunkGrid>) -> Self {
        let (gravity, auto_links) = grid.settings;
        Self { gravity, auto_links, chunks: Chunks { grid: Some(grid), ..Chunks::default() }, ..Self::default() }
    }

    /// A level that is only `scenery`, with the settings of this one.
    pub(crate) fn with_only(&self, scenery: Scenery) -> Self {
        let mut level = Self { gravity: self.gravity, auto_links: self.auto_links, ..Self::default() };
        let chunk = Arc::new(LoadedChunk { scenery, baked: Arc::new(()) });
        level.change_chunks(|chunks| drop(chunks.loaded.insert(ChunkId::default(), chunk)));
        level
    }

    pub(crate) fn change_chunks(&mut self, change: impl FnOnce(&mut Chunks)) {
        change(&mut self.chunks);
        let mut waters: Vec<Water> = Vec::new();
        for water in self.chunks.sceneries().flat_map(|scenery| &scenery.waters) {
            if !waters.contains(water) {
                waters.push(*water);
            }
        }
        self.chunks.waters = waters;
        self.solid_index.take();
    }

    /// The same with no chunk loaded.
    pub(crate) fn without_chunks(self: &Arc<Self>) -> Arc<Self> {
        if self.chunks.loaded.is_empty() {
            return Arc::clone(self);
        }
        let mut level = Self::clone(self);
        level.change_chunks(|chunks| chunks.loaded.clear());
        Arc::new(level)
    }

    /// Takes the chunks that a snapshot names from those that the reader has at hand. Another release's names none.
    pub(super) fn read_chunks(&mut self, reader: &mut Reader) -> Read<()> {
        let at_hand: Arc<Chunks> =
            reader.at_hand.clone().and_then(|it| it.downcast().ok()).ok_or(Refusal::OtherLevel)?;
        let (grid, mut loaded) = (at_hand.grid.clone(), BTreeMap::new());
        if let Some((digest, ids)) = reader.replay(|reader| reader.take::<(Option<u64>, Vec<ChunkId>)>())? {
            let is_same = digest == grid.as_ref().map(|grid| grid.digest);
            let found = ids.into_iter().map(|id| Some((id, Arc::clone(at_hand.loaded.get(&id)?))));
            loaded = found.collect::<Option<_>>().filter(|_| is_same).ok_or(Refusal::OtherLevel)?;
        }
        self.change_chunks(|chunks| (chunks.grid, chunks.loaded) = (grid, loaded));
        Ok(())
    }

    #[inline]
    pub(crate) fn is_streamed(&self) -> bool {
        self.chunks.grid.is_some()
    }

    /// Takes a chunk out of a [streamed](Self::streamed) level.
    pub fn unload_chunk(&mut self, id: ChunkId) -> Result<()> {
        if !self.chunks.loaded.contains_key(&id) {
            return Err(ChunkFault::NotLoaded.of(id));
        }
        self.change_chunks(|chunks| drop(chunks.loaded.remove(&id)));
        Ok(())
    }

    /// The chunks that are loaded, in order.
    pub fn loaded_chunks(&self) -> impl Iterator<Item = ChunkId> + '_ {
        self.chunks.loaded.keys().copied()
    }

    /// Those of its chunks too. One near a seam comes twice.
    pub(crate) fn all_ladders(&self) -> impl Iterator<Item = &Ladder> {
        self.ladders.values().chain(self.chunk_ladders())
    }

    pub(crate) fn chunk_ladders(&self) -> impl Iterator<Item = &Ladder> {
        self.chunks.sceneries().flat_map(|scenery| &scenery.ladders)
    }

    pub(crate) fn chunk_links(&self) -> impl Iterator<Item = &Link> {
        self.chunks.sceneries().flat_map(|scenery| &scenery.links)
    }

    /// Where the host has put something that shapes the ground, and so is in no chunk.
    pub(crate) fn edited_ground(&self) -> Vec<Bounds> {
        let solids = self.solids.values().map(|placed| placed.tree.bounds()).filter(|bounds| !bounds.is_empty());
        let areas = self.areas.values().chain(&self.zones).map(|area| area.bounds());
        solids.chain(areas).chain(self.waters.values().map(|water| water.bounds)).collect()
    }

    /// Where it has put anything at all.
    pub(crate) fn edited_places(&self) -> Vec<Bounds> {
        let links = self.links.values().map(Link::bounds).chain(self.ladders.values().map(Ladder::bounds));
        let machines = self.machines.values().map(|installed| installed.range);
        self.edited_ground().into_iter().chain(links).chain(machines).collect()
    }

    /// Whether the links of its chunks were found under its gravity, and are wanted.
    pub(crate) fn has_settings_of_chunks(&self) -> bool {
        self.chunks.grid.as_ref().is_some_and(|grid| grid.settings == (self.gravity, self.auto_links))
    }

    /// The chunks of `size` metres that any triangle or water reaches into.
    pub(crate) fn occupied_chunks(&self, size: u32) -> Result<BTreeSet<ChunkId>> {
        /// In metres. What ends at a seam is no part of the chunk beyond.
        const INSET: f32 = 0.005;
        let triangles = self.triangles().map(Bounds::around);
        let (mut found, mut last) = (BTreeSet::new(), None);
        for bounds in triangles.chain(self.all_waters().map(|water| water.bounds)) {
            let inner = bounds.grown(-((bounds.max - bounds.min) / 2.0).min(Vec3::splat(INSET)));
            let corners = Some([inner.min, inner.max].map(|corner| ChunkId::at(corner.xz(), size)));
            if std::mem::replace(&mut last, corners) != corners {
                found.extend(ChunkId::all_in(&inner, size).take(MAX_CHUNKS + 1));
                check_count("chunks in a world", found.len(), MAX_CHUNKS)?;
            }
        }
        Ok(found)
    }
}
