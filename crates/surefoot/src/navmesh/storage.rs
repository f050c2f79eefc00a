//! A navmesh as bytes. What can be worked out quickly, such as the indices and the regions, is not stored.

use std::sync::Arc;

use super::{Connection, FoundLinks, Landmarks, NavMesh, PolygonId, Square, Tile, Transit};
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
        if self.level.is_streamed() {
            self.write_streamed_tiles(writer);
        } else {
            writer.put(&self.tiles);
            writer.put(&self.found_links);
        }
        writer.put(&self.attachments);
        writer.put(&self.detected_ladders);
        if self.level.has_machines() {
            writer.put::<Transit>(&self.transit);
        }
    }

    pub(crate) fn read_ground(reader: &mut Reader, body: Body, level: Arc<Level>) -> Read<Self> {
        let metrics = Metrics::new(&body).map_err(|_| Refusal::Damaged)?;
        let mut mesh = Self { level, ..Self::empty(body, metrics) };
        if mesh.level.is_streamed() {
            mesh.read_streamed_tiles(reader)?;
        } else {
            (mesh.tiles, mesh.found_links) = reader.take()?;
        }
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
        mesh.index_all_tiles();
        Ok(mesh)
    }

    fn index_all_tiles(&mut self) {
        self.tree_slots =
            (0..).zip(&self.tiles).filter(|(_, tile)| !tile.polygons.is_empty()).map(|(slot, _)| slot).collect();
        self.index_tiles();
    }

    /// What the chunks have is only named.
    fn write_streamed_tiles(&self, writer: &mut Writer) {
        let slots = Vec::from_iter((0..).zip(&self.tiles).zip(&self.found_links).map(|((slot, tile), found)| {
            let is_named = self.source_of(slot).is_some();
            let links = (!(is_named && found.is_from_chunk)).then(|| Arc::clone(found));
            (tile.square, (!is_named).then(|| Arc::clone(tile)), links)
        }));
        writer.put(&slots);
        writer.put(&self.chunk_links);
    }

    fn read_streamed_tiles(&mut self, reader: &mut Reader) -> Read<()> {
        type Slot = (Square, Option<Arc<Tile>>, Option<Arc<FoundLinks>>);
        let slots: Vec<Slot> = reader.take()?;
        for (square, tile, _) in &slots {
            let named = || Some(Arc::new(self.chunk_tile(*square)?.tile.clone()));
            self.tiles.push(tile.clone().or_else(named).ok_or(Refusal::Damaged)?);
        }
        self.index_all_tiles();
        self.stitch(&self.tree_slots.clone());
        for (slot, (.., found)) in (0..).zip(slots) {
            let named = || Some(Arc::new(self.links_of(self.source_of(slot)?)));
            self.found_links.push(found.or_else(named).ok_or(Refusal::Damaged)?);
        }
        self.chunk_links = reader.take()?;
        Ok(())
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
