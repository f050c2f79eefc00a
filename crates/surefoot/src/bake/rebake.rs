//! Brings a navmesh up to date with a level, a few tiles at a time. A first bake is this, from an empty level.
//!
//! It works on a copy, so nobody ever plans on new ground with old links.

use std::sync::Arc;

use super::attach;
use super::ground::{Rules, TileBaker};
use super::{Progress, tiling};
use crate::body::{Body, Metrics};
use crate::geometry::Bounds;
use crate::level::{Changes, Level};
use crate::moves::{self, LinkFinder};
use crate::navmesh::{NavMesh, Square};
use crate::store::{Read, Reader, Stored, Writer, require, stored};
use crate::{parallel, work};

/// The share of the progress bar that the ground takes.
const GROUND_SHARE: f32 = 0.6;

/// What a rebake changed.
#[derive(Debug, Clone, Default)]
pub(crate) struct RebakeDiff {
    /// Ids of polygons in these slots no longer hold. Sorted.
    pub slots: Vec<u32>,
    pub changes: Changes,
}

stored!(RebakeDiff { slots, changes });

#[derive(Debug, Clone)]
enum RebakeStage {
    /// With the squares that are still to be baked.
    Ground(Vec<Square>),
    /// With the slots whose links are still to be found.
    Links(Vec<u32>),
}

stored!(enum RebakeStage { 0 => Ground(squares), 1 => Links(slots) });

#[derive(Debug, Clone)]
pub(crate) struct Rebake {
    mesh: NavMesh,
    old_level: Arc<Level>,
    rules: Rules,
    stage: RebakeStage,
    /// The columns of the squares that are baked again.
    renewed: Vec<Bounds>,
    diff: RebakeDiff,
}

impl Rebake {
    /// `None` if the navmesh is up to date.
    pub fn new(mesh: &NavMesh, level: &Arc<Level>) -> Option<Self> {
        let changes = Some(level.changes_since(&mesh.level)).filter(|changes| !changes.is_empty())?;
        let rules = Rules::new(mesh.metrics);
        let squares = tiling::squares(mesh.level.solid_index(), level.solid_index(), &changes, &rules);
        let mut mesh = mesh.clone();
        Some(Self {
            old_level: std::mem::replace(&mut mesh.level, Arc::clone(level)),
            mesh,
            rules,
            renewed: squares.iter().map(|square| square.column(0.0)).collect(),
            stage: RebakeStage::Ground(squares),
            diff: RebakeDiff { slots: Vec::new(), changes },
        })
    }

    /// Takes on a body that bakes like its own.
    pub fn set_body(&mut self, body: &Body, metrics: Metrics) {
        self.mesh.set_draft_body(body, metrics);
        self.rules = Rules::new(metrics);
    }

    /// Bakes the ground of up to `budget` tiles or the links of twice as many.
    /// Returns whether that was the last of them.
    pub fn advance(&mut self, mut budget: usize, progress: &Progress) -> bool {
        let Self { mesh, rules, renewed, diff, .. } = self;
        if let RebakeStage::Ground(squares) = &mut self.stage {
            let batch = squares.split_off(squares.len().saturating_sub(budget));
            progress.expect(0.0..GROUND_SHARE, batch.len());
            budget -= batch.len();
            let tiles = parallel::map(&batch, |baker: &mut TileBaker, &square| {
                progress.advance();
                work::finish(baker.bake(&mesh.level, rules, square))
            });
            diff.slots.extend(mesh.replace_tiles(&batch, tiles));
            if !squares.is_empty() {
                return false;
            }
            diff.slots.sort_unstable();
            diff.slots.dedup();
            let is_stale = |&slot: &u32| {
                diff.changes.voids_links
                    || diff.slots.binary_search(&slot).is_ok()
                    || renewed.iter().any(|column| column.overlaps(&mesh.found_links[slot as usize].surveyed))
            };
            self.stage = RebakeStage::Links((0..mesh.tiles.len() as u32).filter(is_stale).collect());
            budget = if moves::are_sought(mesh) { budget } else { usize::MAX };
        }
        let RebakeStage::Links(slots) = &mut self.stage else { return false };
        let batch = slots.split_off(slots.len().saturating_sub(budget.saturating_mul(2)));
        progress.expect(GROUND_SHARE..1.0, batch.len());
        let unrestricted = mesh.unrestricted();
        let found = parallel::map(&batch, |finder: &mut LinkFinder, &slot| {
            progress.advance();
            finder.find(mesh, unrestricted.as_ref(), slot)
        });
        for (&slot, found) in batch.iter().zip(found) {
            let known = &mut mesh.found_links[slot as usize];
            if **known != found {
                *known = Arc::new(found);
            }
        }
        slots.is_empty()
    }

    pub fn finish(mut self) -> (NavMesh, RebakeDiff) {
        let changes = &self.diff.changes;
        let is_touched =
            |bounds: &Bounds| changes.voids_links || self.renewed.iter().any(|column| column.overlaps(bounds));
        attach::attach_all(&mut self.mesh, &self.old_level, is_touched);
        self.mesh.index_links();
        (self.mesh, self.diff)
    }
}

impl Stored for Rebake {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.mesh);
        writer.put(&self.old_level);
        writer.put(&self.stage);
        writer.put(&self.renewed);
        writer.put(&self.diff);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let mesh = NavMesh::read_draft(reader)?;
        let (old_level, stage) = reader.take()?;
        let (renewed, diff) = reader.take()?;
        require(match &stage {
            RebakeStage::Ground(squares) => squares.iter().all(|square| square.size > 0),
            RebakeStage::Links(slots) => slots.iter().all(|&slot| (slot as usize) < mesh.tiles.len()),
        })?;
        Ok(Self { rules: Rules::new(mesh.metrics), mesh, old_level, stage, renewed, diff })
    }
}
