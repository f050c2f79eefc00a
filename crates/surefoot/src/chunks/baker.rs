//! Bakes one chunk at a time.

use std::sync::Arc;

use super::crossings;
use super::file::{self, Header, Recipe, SMALLEST, is_chunk_size};
use crate::bake::{BAKE_REVISION, Margins, bake_chunk, unplaced_ladders};
use crate::body::Body;
use crate::chunk_id::ChunkId;
use crate::error::{MAX_COORDINATE, Result, invalid};
use crate::geometry::Bounds;
use crate::level::{Excerpt, Level};
use crate::navmesh::Square;
use crate::store::digest;

/// Bakes an open world chunk by chunk, in any order and on any number of machines.
///
/// A chunk's bytes depend only on the geometry [near it](Self::reach), so each call may be given the whole level or
/// only that part.
#[derive(Debug, Clone)]
pub struct ChunkBaker {
    size: u32,
    bodies: Vec<Body>,
}

impl ChunkBaker {
    /// The least size of a chunk, in metres.
    pub const SMALLEST: u32 = SMALLEST;
    /// The greatest.
    pub const LARGEST: u32 = Square::LARGEST as u32;

    /// For chunks that are `size` metres wide, which is a power of two. They will serve only these bodies.
    pub fn new(size: u32, bodies: &[Body]) -> Result<Self> {
        if !is_chunk_size(size) {
            return Err(invalid(
                "the size of a chunk",
                size,
                format!("a power of two from {} to {}", Self::SMALLEST, Self::LARGEST),
            ));
        }
        if bodies.is_empty() {
            return Err(invalid("the number of bodies", 0, "at least 1"));
        }
        bodies.iter().try_for_each(Body::check).map(|()| Self { size, bodies: bodies.to_vec() })
    }

    /// The chunks that a level reaches into, in order.
    pub fn chunks_of(&self, level: &Level) -> Result<Vec<ChunkId>> {
        level.occupied_chunks(self.size).map(Vec::from_iter)
    }

    /// All that touches this box bears on a chunk, and nothing else does. Only the gravity of `level` is read: the
    /// further bodies leap, the larger the box.
    pub fn reach(&self, level: &Level, id: ChunkId) -> Result<Bounds> {
        let column = id.column(self.size, 0.0);
        if column.footprint().iter().all(|corner| corner.abs().max_element() > MAX_COORDINATE) {
            return Err(invalid("the chunk", id, format!("within {MAX_COORDINATE} m of the origin")));
        }
        self.margins(level).map(|margins| id.column(self.size, margins.read))
    }

    /// The contents of a chunk's file, for [`Chunk::from_bytes`](crate::Chunk::from_bytes): its collision geometry,
    /// areas, water, ladders and placed links, and a navmesh for each body.
    ///
    /// A level with machines is refused. Add those to the streamed level instead.
    pub fn bake(&self, level: &Level, id: ChunkId) -> Result<Vec<u8>> {
        let (header, excerpt) = self.source(level, id)?;
        let near = Arc::new(level.with_only(excerpt.into()));
        let (mut crossings, mut tiles) = (Vec::new(), Vec::new());
        for body in &self.bodies {
            let (own, mesh) = bake_chunk(&near, body, id, self.size)?;
            crossings.push(crossings::find(&mesh, id, self.size));
            tiles.push(own);
        }
        let kept = near.excerpt(&id.column(self.size, self.margins(level)?.kept));
        Ok(file::write(&header, &kept, &crossings, &tiles))
    }

    /// Whether `bytes` are whole, and are what [`bake`](Self::bake) would give. It takes a small part of a bake's time.
    pub fn is_current(&self, level: &Level, id: ChunkId, bytes: &[u8]) -> Result<bool> {
        let (header, _) = self.source(level, id)?;
        Ok(file::open(id, bytes).is_ok_and(|opened| opened.header == header))
    }

    fn margins(&self, level: &Level) -> Result<Margins> {
        self.bodies.iter().try_fold(Margins::default(), |most, body| Ok(most.max(Margins::of(level, body, self.size)?)))
    }

    /// All that a chunk is baked from.
    fn source(&self, level: &Level, id: ChunkId) -> Result<(Header, Excerpt)> {
        if let count @ 1.. = level.machines().count() {
            return Err(invalid("the number of machines in a level that is baked in chunks", count, "0"));
        }
        let reach = self.reach(level, id)?;
        let mut excerpt = level.excerpt(&reach);
        if level.detects_ladders() {
            let radius = self.bodies.iter().map(|body| body.radius).fold(0.0, f32::max);
            excerpt.ladders.extend(unplaced_ladders(&level.with_only(level.excerpt(&reach).into()), radius));
        }
        let recipe = Recipe {
            size: self.size,
            gravity: level.gravity(),
            auto_links: level.auto_links(),
            bodies: self.bodies.clone(),
        };
        let digest = digest(|writer| {
            writer.put(&recipe);
            writer.put(&excerpt);
        });
        Ok((Header { id, recipe, digest, bake_revision: BAKE_REVISION }, excerpt))
    }
}
