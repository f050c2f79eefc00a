//! What a rebake has to do for a streamed level: take in the tiles of chunks, drop them, and bake what edits touch.

use super::ground::Rules;
use super::tiling;
use crate::chunk_id::ChunkId;
use crate::geometry::Bounds;
use crate::level::Changes;
use crate::navmesh::{NavMesh, Square};

/// In metres: more than rounding.
const SLACK: f32 = 0.01;

/// The squares whose tiles are to be those of the chunks that are loaded now, or none; the next last. `mesh` has the
/// new level, and the old tiles.
pub(super) fn squares_to_copy(mesh: &NavMesh, changes: &Changes, size: u32) -> Vec<Square> {
    let (loaded, unloaded): (Vec<ChunkId>, Vec<_>) =
        changes.chunks.iter().partition(|&&id| !mesh.level.chunks.lacks(id));
    let tiles = loaded.into_iter().filter_map(|id| mesh.tiles_of_chunk(id)).flatten();
    let whole = |ChunkId { x, z }| Square { x: x * size as i32, z: z * size as i32, size: size as i32 };
    tiles.map(|it| it.tile.square).chain(unloaded.into_iter().map(whole)).collect()
}

/// The squares that edits touch, in loaded chunks or in none. A chunk that comes has to catch up with all earlier
/// edits.
pub(super) fn squares_to_bake(mesh: &NavMesh, changes: &Changes, rules: &Rules, size: u32) -> Vec<Square> {
    let (level, edits) = (&mesh.level, mesh.level.edited_ground());
    let mut changed = Vec::from_iter(changes.solids.iter().chain(&changes.areas).copied());
    for &id in changes.chunks.iter().filter(|&&id| !level.chunks.lacks(id)) {
        // A box in here touches no tile of another chunk.
        let inner = id.column(size, -(rules.margin + SLACK).min(size as f32 / 2.0));
        if mesh.tiles_of_chunk(id).is_none() {
            changed.push(inner);
        }
        let clamped = |edit: &Bounds| Bounds::around([edit.min, edit.max].map(|it| it.max(inner.min).min(inner.max)));
        changed.extend(edits.iter().filter(|edit| edit.overlaps(&id.column(size, rules.margin))).map(clamped));
    }
    let chunk_of = |square: &Square| ChunkId::at(square.low(), size);
    // Triangles at a seam count twice once both chunks are loaded, so only the tiles tell how a square was split.
    let was_split = |square: &Square| {
        let mut is_whole = changes.chunks.contains(&chunk_of(square));
        mesh.tiles_in(&square.column(0.0), |_, tile| {
            is_whole |= tile.square.size >= square.size && tile.square.overlaps(square);
        });
        !is_whole
    };
    let largest = (NavMesh::largest_chunk_tile(size), rules.margin);
    tiling::squares_in(
        level.solid_index(),
        &changed,
        rules,
        largest,
        |root| !level.chunks.lacks(chunk_of(root)),
        was_split,
    )
}
