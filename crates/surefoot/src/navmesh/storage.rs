//! A navmesh as bytes. What can be worked out quickly, such as the indices and the regions, is not stored.

use std::sync::Arc;

use super::{Connection, FoundLinks, Landmarks, NavMesh, PolygonId, Tile, Transit};
use crate::body::{Body, Metrics};
use crate::error::Refusal;
use crate::level::Level;
use crate::store::{Catalogue, Read, Reader, Root, Shared, Stored, Writer, digest, require};
use crate::work;

impl Shared for Tile {}
impl Shared for FoundLinks {}
impl Shared for NavMesh {}

impl NavMesh {
    pub(crate) fn write_ground(&self, writer: &mut Writer) {
        writer.put(&self.tiles);
        writer.put(&self.found_links);
        writer.put(&self.attachments);
        writer.put(&self.detected_ladders);
        if self.level.has_machines() {
            writer.put::<Transit>(&self.transit);
        }
    }

    pub(crate) fn read_ground(reader: &mut Reader, body: Body, level: Arc<Level>) -> Read<Self> {
        let metrics = Metrics::new(&body).map_err(|_| Refusal::Damaged)?;
        let mut mesh = Self { level, ..Self::empty(body, metrics) };
        (mesh.tiles, mesh.found_links) = reader.take()?;
        (mesh.attachments, mesh.detected_ladders) = reader.take()?;
        if mesh.level.has_machines() {
            mesh.transit = Arc::new(reader.take()?);
        }
        let borders_hold = |tile: &Arc<Tile>| {
            tile.borders.iter().all(|border| {
                mesh.has(border.across) && mesh.tiles[border.across.tile as usize].square.adjoins(&tile.square)
            })
        };
        require(mesh.found_links.len() == mesh.tiles.len() && mesh.tiles.iter().all(borders_hold))?;
        mesh.tree_slots =
            (0..).zip(&mesh.tiles).filter(|(_, tile)| !tile.polygons.is_empty()).map(|(slot, _)| slot).collect();
        mesh.index_tiles();
        Ok(mesh)
    }

    /// Reads one that is being rebuilt. Its links may lead to ground that is gone, and are not indexed.
    pub(crate) fn read_draft(reader: &mut Reader) -> Read<Self> {
        let (body, level) = reader.take()?;
        Self::read_ground(reader, body, level)
    }

    pub(crate) fn with_links_indexed(mut self) -> Read<Self> {
        require(self.listed_links().all(|link| self.has_ends_of(link)))?;
        self.index_links();
        self.landmarks = Arc::new(work::finish(Landmarks::measure(&self)));
        Ok(self)
    }

    pub(crate) fn has(&self, id: PolygonId) -> bool {
        self.tiles.get(id.tile as usize).is_some_and(|tile| (id.index as usize) < tile.polygons.len())
    }

    pub(crate) fn has_ends_of(&self, link: &Connection) -> bool {
        self.has(link.from.polygon) && self.has(link.to.polygon)
    }
}

impl Stored for NavMesh {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.body);
        writer.put(&self.level);
        self.write_ground(writer);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        Self::read_draft(reader)?.with_links_indexed()
    }
}

impl Root for NavMesh {
    fn identity(&self) -> u64 {
        digest(|writer| {
            writer.put(&self.body);
            self.write_ground(writer);
        })
    }

    fn list_parts(&self, catalogue: &mut Catalogue) {
        self.tiles.iter().for_each(|tile| catalogue.add(tile));
        self.found_links.iter().for_each(|links| catalogue.add(links));
        self.transit.decks.values().for_each(|deck| catalogue.add(deck));
    }
}
