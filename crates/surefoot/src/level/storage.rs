//! A level in a snapshot.

use super::machines::SavedParts;
use super::solid::Shape;
use super::{AreaShape, Level, MAX_TRIANGLES, Parts, PlacedSolid, Solid};
use crate::error::Refusal;
use crate::store::{Catalogue, Read, Reader, Root, Shared, Stored, Writer, require};

/// A snapshot may hold the level as it is, and as it was for a few navmeshes.
const MAX_BUILT: usize = 4 * MAX_TRIANGLES;

impl Shared for Shape {}
impl Shared for PlacedSolid {}
impl Shared for Level {}

impl Solid {
    /// Refuses it if a reader has had too many triangles to build.
    pub(super) fn count_as_built(&self, reader: &mut Reader) -> Read<()> {
        reader.built += self.shape.triangles.len();
        require(reader.built <= MAX_BUILT)
    }
}

impl Stored for PlacedSolid {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.solid);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let solid: Solid = reader.take()?;
        solid.count_as_built(reader)?;
        Self::new(solid).map_err(|_| Refusal::Damaged)
    }
}

impl Stored for Level {
    fn write(&self, writer: &mut Writer) {
        writer.field(1, &self.solids);
        writer.field(2, &self.areas);
        writer.field(3, &self.ladders);
        writer.field(4, &self.links);
        writer.field(5, &self.gravity);
        writer.field(6, &self.auto_links);
        writer.field(7, &self.detect_ladders);
        if !writer.is_durable() || !self.machines.is_unused() {
            writer.field(8, &self.machines);
            writer.field(9, &self.parts.saved());
            writer.field(10, &self.zones);
        }
        if !writer.is_durable() || !self.waters.is_unused() {
            writer.field(11, &self.waters);
        }
        writer.field_unless(12, &self.is_streamed(), false);
        writer.end_record();
        if self.is_streamed() {
            self.chunks.write(writer);
        }
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let mut level = Self {
            solids: reader.field(1)?,
            areas: reader.field(2)?,
            ladders: reader.field(3)?,
            links: reader.field(4)?,
            gravity: reader.field(5)?,
            auto_links: reader.field(6)?,
            detect_ladders: reader.field(7)?,
            ..Self::default()
        };
        level.machines = reader.field_or(8, Default::default())?;
        level.parts =
            Parts::restored(reader.field_or(9, SavedParts::default())?, &level.machines).ok_or(Refusal::Damaged)?;
        level.zones = reader.field_or(10, Vec::new())?;
        level.waters = reader.field_or(11, Default::default())?;
        let is_streamed = reader.field_or(12, false)?;
        reader.end_record()?;
        if is_streamed {
            level.read_chunks(reader)?;
        }
        level.triangles = level.solids.values().map(|placed| placed.triangle_count()).sum();
        require(level.set_gravity(level.gravity).is_ok()).map(|()| level)
    }
}

impl Root for Level {
    fn identity(&self) -> u64 {
        self.identity_with_ids()
    }

    /// Snapshots refer to parts by their places in this list, so its order never changes.
    fn list_parts(&self, catalogue: &mut Catalogue) {
        for placed in self.solids.values() {
            catalogue.add(placed);
            catalogue.add::<Shape>(&placed.solid.shape);
        }
        for area in self.areas.values() {
            if let AreaShape::Surface(facets) = &area.shape {
                catalogue.add(facets);
            }
        }
        self.machines.values().for_each(|installed| catalogue.add(installed));
    }
}
