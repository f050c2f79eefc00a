//! Brings a navmesh up to date with a level, at once or a little in each step. A first bake is this, from an empty
//! level.
//!
//! It works on a copy, so nobody ever plans on new ground with old links.

use std::cell::LazyCell;
use std::sync::{Arc, OnceLock};

use glam::Vec3;

use super::attach;
use super::ground::{Rules, TileBaker};
use super::{Progress, streaming, tiling};
use crate::body::{Body, Metrics};
use crate::geometry::Bounds;
use crate::level::{Changes, Ladder, Level};
use crate::moves::{self, LinkFinder, Views};
use crate::navmesh::{Attachment, Difference, FoundLinks, Landmarks, NavMesh, Square, Tile};
use crate::parallel;
use crate::store::{Read, Reader, Stored, Writer, require, stored};
use crate::work::{self, Job};

/// The share of the progress bar that the ground takes.
const GROUND_SHARE: f32 = 0.6;
/// The work of indexing the tiles, for each; and of `finish`, for each link and each tile.
const INDEX_WORK: u64 = 30;
const FINISH_WORK: u64 = 15;
/// The work of finding out that a square has to be baked again.
const SQUARE_WORK: u64 = 5000;
/// The work of taking in a chunk's tile, and for each of its polygons; and its links, for each, and for the tile.
const TILE_COPY_WORK: u64 = 12_000;
const POLYGON_COPY_WORK: u64 = 400;
const LINK_COPY_WORK: u64 = 30;
const LINKS_COPY_WORK: u64 = 600;
/// The work of attaching a chunk's ladder.
const LADDER_WORK: u64 = 25_000;

/// What a rebake changed.
#[derive(Debug, Clone, Default)]
pub(crate) struct RebakeDiff {
    /// Ids of polygons in these slots no longer hold. Sorted.
    pub slots: Vec<u32>,
    pub changes: Changes,
}

stored!(RebakeDiff { slots, changes });

/// The first two have what is still to do, the next last. Each has the work that is under way.
#[derive(Debug, Clone)]
enum RebakeStage {
    Ground(Vec<Square>, Job<Tile>),
    Links(Vec<u32>, Job<FoundLinks>),
    Landmarks(Job<Landmarks>),
}

stored!(enum RebakeStage { 0 => Ground(squares, job), 1 => Links(slots, job), 2 => Landmarks(job) });

#[derive(Debug, Clone)]
pub(crate) struct Rebake {
    mesh: Arc<NavMesh>,
    old: Arc<NavMesh>,
    rules: Rules,
    /// Before the stage of the ground: the squares that are still to get a chunk's tile, or to lose theirs.
    copies: Vec<Square>,
    stage: RebakeStage,
    /// After the links: the ladders of chunks that are still to be attached, and those that have been.
    ladders: (Vec<Ladder>, Vec<(Ladder, Attachment)>),
    /// The columns of the squares that are baked again.
    renewed: Vec<Bounds>,
    diff: RebakeDiff,
    /// Worked out when the ground is done. `None` if no earlier link is of any use.
    difference: OnceLock<Option<Arc<Difference>>>,
}

impl Rebake {
    /// `None` if the navmesh is up to date.
    pub fn new(old: &Arc<NavMesh>, level: &Arc<Level>) -> Option<Self> {
        let level = &level.for_body(old.metrics.radius, old.metrics.height);
        let mut changes = Some(level.changes_since(&old.level)).filter(|changes| !changes.is_empty())?;
        let (rules, mut mesh, mut slots) = (Rules::new(old.metrics), NavMesh::clone(old), Vec::new());
        if !level.chunks.has_grid_of(&old.level.chunks) {
            // It is another world, and nothing of the old one can be kept.
            (mesh, slots) = (NavMesh::empty(old.body().clone(), old.metrics), (0..old.tiles.len() as u32).collect());
            changes = level.changes_since(&mesh.level);
        }
        let old_level = std::mem::replace(&mut mesh.level, Arc::clone(level));
        let (copies, squares, mut renewed) = match level.chunks.grid.as_ref().map(|grid| grid.size) {
            None => (
                Vec::new(),
                tiling::squares(old_level.solid_index(), level.solid_index(), &changes, &rules),
                Vec::new(),
            ),
            Some(size) => (
                streaming::squares_to_copy(&mesh, &changes, size),
                streaming::squares_to_bake(&mesh, &changes, &rules, size),
                changes.chunks.iter().map(|id| id.column(size, 0.0)).collect(),
            ),
        };
        renewed.extend(squares.iter().map(|square| square.column(0.0)));
        Some(Self {
            mesh: Arc::new(mesh),
            old: Arc::clone(old),
            rules,
            renewed,
            copies,
            ladders: Default::default(),
            stage: RebakeStage::Ground(squares, Job::default()),
            diff: RebakeDiff { slots, changes },
            difference: OnceLock::new(),
        })
    }

    /// The one that it catches up with.
    pub fn level(&self) -> &Level {
        &self.mesh.level
    }

    /// What `new` has taken, in the units of a budget.
    pub fn work_to_begin(&self) -> u64 {
        SQUARE_WORK * self.renewed.len() as u64
    }

    /// Takes on a body that bakes like its own.
    pub fn set_body(&mut self, body: &Body, metrics: Metrics) {
        Arc::make_mut(&mut self.mesh).set_draft_body(body, metrics);
        self.rules = Rules::new(metrics);
    }

    /// Does all that is left, on all threads.
    pub fn complete(&mut self, progress: &Progress) {
        while !self.copies.is_empty() {
            self.copy_tiles(&mut { u64::MAX });
        }
        if let RebakeStage::Ground(squares, _) = &mut self.stage {
            let squares = std::mem::take(squares);
            progress.expect(0.0..GROUND_SHARE, squares.len());
            let tiles = parallel::map(&squares, |baker: &mut TileBaker, &square| {
                progress.advance();
                work::finish(baker.bake(&self.mesh.level, &self.rules, square))
            });
            self.add_tiles(&squares, tiles);
            self.end_ground();
        }
        let difference = self.difference();
        if let RebakeStage::Links(slots, _) = &mut self.stage {
            let slots = std::mem::take(slots);
            progress.expect(GROUND_SHARE..1.0, slots.len());
            let (views, edits) = (Views::of(&self.mesh), self.edits());
            let found = parallel::map(&slots, |finder: &mut LinkFinder, &slot| {
                progress.advance();
                self.links_of_chunk(slot, &edits)
                    .unwrap_or_else(|| work::finish(finder.find(&views, slot, difference.as_deref())))
            });
            slots.into_iter().zip(found).for_each(|(slot, found)| self.add_links(slot, found));
            self.end_links();
        }
        self.measure_landmarks(u64::MAX);
    }

    /// Does about `budget` units of work. Returns whether it is time to `finish`, which is part of that work.
    pub fn advance(&mut self, budget: u64) -> bool {
        if budget == u64::MAX {
            self.complete(&Progress::default());
            return true;
        }
        // Each step puts its tiles in place, or may have just found out what has changed.
        let whole = budget.saturating_sub(INDEX_WORK * self.mesh.tiles.len() as u64).max(budget / 2);
        let mut left = whole;
        self.copy_tiles(&mut left);
        if self.copies.is_empty() {
            self.bake_ground(&mut left);
        }
        let edits = self.edits();
        while left > 0 && self.find_links(&mut left, &edits) {}
        let is_done =
            matches!(&self.stage, RebakeStage::Links(slots, _) if slots.is_empty()) && self.attach_ladders(&mut left);
        let ending = whole.min(FINISH_WORK * (self.old.links.iter().count() + self.mesh.tiles.len()) as u64);
        if is_done && left >= ending {
            self.end_links();
            left -= ending;
        }
        self.measure_landmarks(left)
    }

    fn copy_tiles(&mut self, budget: &mut u64) {
        let (mut squares, mut tiles) = (Vec::new(), Vec::new());
        while let Some(square) = self.copies.pop_if(|_| *budget > 0) {
            let tile = self.mesh.chunk_tile(square).map(|source| source.tile.clone());
            // Dropping a chunk takes a step's share, for all the tiles round it.
            *budget = tile.as_ref().map_or(0, |tile| {
                budget.saturating_sub(TILE_COPY_WORK + POLYGON_COPY_WORK * tile.polygons.len() as u64)
            });
            squares.push(square);
            tiles.extend(tile);
        }
        if !squares.is_empty() {
            self.add_tiles(&squares, tiles);
        }
    }

    /// Where the links that chunks hold may be wrong. It is empty unless the level is streamed.
    fn edits(&self) -> Vec<Bounds> {
        let edits = if self.mesh.level.is_streamed() { self.mesh.level.edited_ground() } else { Default::default() };
        edits.into_iter().map(|edit| edit.grown(Vec3::splat(self.rules.margin))).collect()
    }

    /// Those that its chunk holds for the tile in `slot`, if they are still right.
    fn links_of_chunk(&self, slot: u32, edits: &[Bounds]) -> Option<FoundLinks> {
        let source = self.mesh.source_of(slot).filter(|_| self.mesh.level.has_settings_of_chunks())?;
        let is_edited = |bounds: &Bounds| edits.iter().any(|edit| edit.overlaps(bounds));
        self.mesh.has_ground_of(source, is_edited).then(|| self.mesh.links_of(source))
    }

    fn bake_ground(&mut self, budget: &mut u64) {
        let RebakeStage::Ground(squares, job) = &mut self.stage else { return };
        let (mut baked, mut tiles) = (Vec::new(), Vec::new());
        while let Some(&square) = squares.last().filter(|_| *budget > 0) {
            let (level, rules) = (Arc::clone(&self.mesh.level), self.rules);
            let start = || async move { TileBaker::default().bake(&level, &rules, square).await };
            if let Some(tile) = job.advance(budget, start) {
                baked.extend(squares.pop());
                tiles.push(tile);
            }
        }
        let is_done = squares.is_empty();
        if !baked.is_empty() {
            self.add_tiles(&baked, tiles);
        }
        if is_done {
            self.end_ground();
        }
    }

    fn add_tiles(&mut self, squares: &[Square], tiles: Vec<Tile>) {
        self.diff.slots.extend(Arc::make_mut(&mut self.mesh).replace_tiles(squares, tiles));
    }

    fn end_ground(&mut self) {
        let Self { mesh, renewed, diff, .. } = self;
        diff.slots.sort_unstable();
        diff.slots.dedup();
        let is_stale = |&slot: &u32| {
            diff.changes.voids_links
                || diff.slots.binary_search(&slot).is_ok()
                || renewed.iter().any(|column| column.overlaps(&mesh.found_links[slot as usize].surveyed))
        };
        self.stage = RebakeStage::Links((0..mesh.tiles.len() as u32).filter(is_stale).collect(), Job::default());
        self.ladders.0 = attach::stale_chunk_ladders(&self.mesh, |bounds| self.is_touched(bounds));
    }

    fn difference(&self) -> Option<Arc<Difference>> {
        let is_of_use = moves::are_sought(&self.mesh)
            && !self.diff.changes.voids_links
            && self.diff.changes.chunks.is_empty()
            && !self.old.tiles.is_empty();
        let compare = || Arc::new(Difference::new(&self.old, &self.mesh, &self.diff.changes, &self.diff.slots));
        self.difference.get_or_init(|| is_of_use.then(compare)).clone()
    }

    /// Works on the links of the next tile, and returns whether there was one.
    fn find_links(&mut self, budget: &mut u64, edits: &[Bounds]) -> bool {
        let RebakeStage::Links(slots, _) = &self.stage else { return false };
        let Some(&slot) = slots.last() else { return false };
        let copied = self.links_of_chunk(slot, edits);
        let (mesh, difference) = (Arc::clone(&self.mesh), self.difference());
        let RebakeStage::Links(slots, job) = &mut self.stage else { return false };
        let start = || async move { LinkFinder::default().find(&Views::of(&mesh), slot, difference.as_deref()).await };
        let found = match copied {
            Some(found) => {
                *budget = budget.saturating_sub(LINKS_COPY_WORK + LINK_COPY_WORK * found.links.len() as u64);
                drop(start);
                Some(found)
            }
            None => job.advance(budget, start),
        };
        if let Some(found) = found {
            slots.pop();
            self.add_links(slot, found);
        }
        true
    }

    fn add_links(&mut self, slot: u32, found: FoundLinks) {
        // Links that are as they were stay shared, so that a snapshot leaves them out.
        if *self.mesh.found_links[slot as usize] != found {
            Arc::make_mut(&mut self.mesh).found_links[slot as usize] = Arc::new(found);
        }
    }

    /// Returns whether none is left.
    fn attach_ladders(&mut self, budget: &mut u64) -> bool {
        let unrestricted = LazyCell::new(|| self.mesh.unrestricted());
        while let Some(ladder) = self.ladders.0.pop_if(|_| *budget > 0) {
            self.ladders.1.push((ladder, attach::attach_ladder(&self.mesh, &unrestricted, &ladder)));
            *budget = budget.saturating_sub(LADDER_WORK);
        }
        self.ladders.0.is_empty()
    }

    fn is_touched(&self, bounds: &Bounds) -> bool {
        self.diff.changes.voids_links || self.renewed.iter().any(|column| column.overlaps(bounds))
    }

    fn end_links(&mut self) {
        let (mut mesh, (_, ready)) = (NavMesh::clone(&self.mesh), std::mem::take(&mut self.ladders));
        attach::attach_all(&mut mesh, &self.old.level, &ready, |bounds| self.is_touched(bounds));
        self.mesh = Arc::new(mesh);
        self.stage = RebakeStage::Landmarks(Job::default());
    }

    /// Returns whether they are done. They are not stored, so `finish` has to follow at once.
    fn measure_landmarks(&mut self, mut budget: u64) -> bool {
        let RebakeStage::Landmarks(job) = &mut self.stage else { return false };
        let start = || {
            let mut mesh = NavMesh::clone(&self.mesh);
            async move {
                mesh.index_links();
                Landmarks::measure(&mesh).await
            }
        };
        let landmarks =
            if Landmarks::suit(&self.mesh) { job.advance(&mut budget, start) } else { Some(Landmarks::default()) };
        landmarks.map(|landmarks| Arc::make_mut(&mut self.mesh).landmarks = Arc::new(landmarks)).is_some()
    }

    pub fn finish(self) -> (NavMesh, RebakeDiff) {
        let mut mesh = Arc::unwrap_or_clone(self.mesh);
        mesh.index_links();
        (mesh, self.diff)
    }
}

impl Stored for Rebake {
    fn write(&self, writer: &mut Writer) {
        writer.put::<NavMesh>(&self.mesh);
        writer.put(&self.old);
        writer.put(&self.stage);
        writer.put(&self.renewed);
        writer.put(&self.copies);
        writer.put(&self.ladders);
        writer.put(&self.diff);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let mesh = Arc::new(NavMesh::read_draft(reader)?);
        let (old, stage) = reader.take()?;
        let ((renewed, copies), (ladders, diff)) = reader.take()?;
        require(match &stage {
            RebakeStage::Ground(squares, _) => squares.iter().all(|square| square.size > 0),
            RebakeStage::Links(slots, _) => slots.iter().all(|&slot| (slot as usize) < mesh.tiles.len()),
            RebakeStage::Landmarks(_) => true,
        })?;
        Ok(Self {
            rules: Rules::new(mesh.metrics),
            mesh,
            old,
            copies,
            ladders,
            stage,
            renewed,
            diff,
            difference: OnceLock::new(),
        })
    }
}
