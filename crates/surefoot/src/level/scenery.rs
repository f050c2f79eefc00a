//! What a chunk holds of a level: all that touches one column of it, and never changes.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::solid::Shape;
use super::{Area, Ladder, Level, Link, PlacedSolid, Placement, Solid, Surface, Water, shells};
use crate::geometry::{Bounds, Tree, Triangle};
use crate::store::{Stored, digest, record};

/// Some triangles of solids, in the level's coordinates. They are not cut, so they have the bits of the whole.
#[derive(Debug, Default)]
struct Piece {
    shape: Shape,
    /// For each triangle: the number of its closed shell, from 1, or else 0.
    shells: Vec<u32>,
    /// That of the shape's mask.
    placement: Placement,
}

record!(Piece { 1 => shape, 2 => shells, 3 => placement } if |piece| {
    piece.shells.len() == piece.shape.triangles.len() && piece.placement.check().is_ok()
});

/// A part of a level as it is stored. Its order does not depend on how the level was put together.
#[derive(Debug, Default)]
pub(crate) struct Excerpt {
    /// The corners of the column. Outside it, the pieces no longer tell what is inside a solid.
    corners: [Vec3; 2],
    /// One for each terrain, and one for all other solids.
    pieces: Vec<Piece>,
    areas: Vec<Area>,
    waters: Vec<Water>,
    pub ladders: Vec<Ladder>,
    links: Vec<Link>,
}

record!(Excerpt { 1 => corners, 2 => pieces, 3 => areas, 4 => waters, 5 => ladders, 6 => links });

/// An excerpt that is ready for queries.
#[derive(Debug, Default)]
pub(crate) struct Scenery {
    pub(super) solids: Vec<Arc<PlacedSolid>>,
    pub(super) areas: Vec<Area>,
    pub(super) waters: Vec<Water>,
    pub(super) ladders: Vec<Ladder>,
    pub(super) links: Vec<Link>,
}

impl Level {
    /// All but the machines that touches `column`. Of placed links, those that end in it.
    pub(crate) fn excerpt(&self, column: &Bounds) -> Excerpt {
        let (index, mut pieces) = (self.solid_index(), Vec::new());
        index.tree.overlapping(column, |item| pieces.extend(Piece::of(&index.solids[item].1, column)));
        let (mut pieces, others): (Vec<_>, Vec<_>) = in_order(pieces).into_iter().partition(|it| it.shape.is_terrain);
        pieces.extend((!others.is_empty()).then(|| Piece::joined(others)));
        let has_end = |link: &&Link| [link.from, link.to].iter().any(|&end| column.distance_squared(end) == 0.0);
        Excerpt {
            corners: [column.min, column.max],
            pieces,
            areas: in_order(self.placed_areas().filter_map(|area| area.part_in(column))),
            waters: in_order(self.waters_in(column).copied()),
            ladders: in_order(self.all_ladders().filter(|ladder| ladder.bounds().overlaps(column)).copied()),
            links: in_order(self.links.values().chain(self.chunk_links()).filter(has_end).cloned()),
        }
    }
}

fn in_order<T: Stored>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_by_cached_key(|item| digest(|writer| writer.put(item)));
    items
}

impl Piece {
    /// `None` if no triangle touches `column`.
    fn of(placed: &PlacedSolid, column: &Bounds) -> Option<Self> {
        let mut touching = Vec::new();
        placed.tree.overlapping(column, |index| touching.push(index));
        // That keeps the barriers last.
        touching.sort_unstable();
        let (mut piece, mut vertices, mut shells) = (Self::default(), FxHashMap::default(), FxHashMap::default());
        let shape = &mut piece.shape;
        for surface in touching.into_iter().map(|index| &placed.surfaces[index]) {
            shape.triangles.push(surface.triangle.0.map(|corner| {
                *vertices.entry(corner.to_array().map(f32::to_bits)).or_insert_with(|| {
                    shape.vertices.push(corner);
                    shape.vertices.len() as u32 - 1
                })
            }));
            shape.barriers += usize::from(surface.is_barrier);
            let next = shells.len() as u32 + 1;
            piece.shells.push(if surface.shell == shells::OPEN {
                0
            } else {
                *shells.entry(surface.shell).or_insert(next)
            });
        }
        let Solid { shape: whole, placement } = &placed.solid;
        shape.is_terrain = whole.is_terrain;
        if let Some(mask) = &whole.mask {
            let local = Bounds::around(column.footprint().map(|corner| placement.to_local(corner)));
            let (part, origin) = mask.part_between(local.min.xz(), local.max.xz());
            shape.mask = Some(part);
            piece.placement = Placement { position: placement.to_world()(origin), ..*placement };
        }
        (!piece.shells.is_empty()).then_some(piece)
    }

    fn joined(pieces: Vec<Self>) -> Self {
        let (mut all, mut shell_count) = (Self::default(), 0);
        for Self { shape, shells, .. } in pieces {
            let first = all.shape.vertices.len() as u32;
            all.shape.vertices.extend(shape.vertices);
            all.shape.triangles.extend(shape.triangles.iter().map(|indices| indices.map(|index| first + index)));
            all.shells.extend(shells.iter().map(|&shell| if shell == 0 { 0 } else { shell_count + shell }));
            shell_count += shells.into_iter().max().unwrap_or(0);
        }
        all
    }

    fn placed(self, column: Bounds) -> PlacedSolid {
        let Self { shape, shells, placement } = self;
        let surface = |(i, indices): (usize, &[u32; 3])| Surface {
            triangle: Triangle(indices.map(|index| shape.vertices[index as usize])),
            shell: shells[i].checked_sub(1).unwrap_or(shells::OPEN),
            is_barrier: i >= shape.visible_count(),
        };
        let surfaces = shape.triangles.iter().enumerate().map(surface);
        let surfaces = Vec::from_iter(surfaces.filter(|surface| PlacedSolid::has_area(&surface.triangle)));
        let visible = surfaces.iter().filter(|surface| !surface.is_barrier);
        // The surfaces are all that it needs of its triangles.
        let shape = Shape { is_terrain: shape.is_terrain, mask: shape.mask, ..Shape::default() };
        PlacedSolid {
            solid: Solid { shape: Arc::new(shape), placement },
            tree: Tree::new(&Vec::from_iter(surfaces.iter().map(|surface| surface.triangle.bounds()))),
            visible_bounds: Bounds::around(visible.flat_map(|surface| surface.triangle.0)),
            surfaces,
            degenerate_count: 0,
            whole_in: Some(column),
        }
    }
}

impl From<Excerpt> for Scenery {
    fn from(Excerpt { corners: [min, max], pieces, areas, waters, ladders, links }: Excerpt) -> Self {
        let solids = pieces.into_iter().map(|piece| Arc::new(piece.placed(Bounds { min, max }))).collect();
        Self { solids, areas, waters, ladders, links }
    }
}
