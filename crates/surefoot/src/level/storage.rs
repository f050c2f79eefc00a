//! A level in a snapshot, and the digests by which stored things tell which level they belong to.

use std::sync::OnceLock;

use super::solid::Shape;
use super::{Area, AreaShape, Level, MAX_TRIANGLES, PlacedSolid, Solid};
use crate::error::Refusal;
use crate::store::{Catalogue, Read, Reader, Root, Shared, Stored, Writer, digest, require};

/// A snapshot may hold the level as it is, and as it was for a few navmeshes.
const MAX_BUILT: usize = 4 * MAX_TRIANGLES;

impl Shared for Shape {}
impl Shared for PlacedSolid {}
impl Shared for Level {}

impl Stored for PlacedSolid {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.solid);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let solid: Solid = reader.take()?;
        reader.built += solid.shape.triangles.len();
        require(reader.built <= MAX_BUILT)?;
        Self::new(solid).map_err(|_| Refusal::Damaged)
    }
}

impl PlacedSolid {
    fn digest(&self) -> u64 {
        let Solid { shape, placement } = &self.solid;
        let shape = *shape.digest.get_or_init(|| digest(|writer| writer.put::<Shape>(shape)));
        digest(|writer| writer.put(&(shape, *placement)))
    }
}

impl Area {
    fn digest(&self) -> u64 {
        digest(|writer| writer.put(self))
    }
}

impl Stored for Level {
    fn write(&self, writer: &mut Writer) {
        writer.put(&self.solids);
        writer.put(&self.areas);
        self.write_fittings(writer);
    }

    fn read(reader: &mut Reader) -> Read<Self> {
        let (solids, areas) = reader.take()?;
        let (ladders, links) = reader.take()?;
        let (gravity, auto_links, detect_ladders) = reader.take()?;
        let (triangles, solid_index) = (0, OnceLock::new());
        let mut level =
            Self { solids, areas, ladders, links, gravity, auto_links, detect_ladders, triangles, solid_index };
        level.triangles = level.solids.values().map(|placed| placed.triangle_count()).sum();
        require(level.set_gravity(gravity).is_ok()).map(|()| level)
    }
}

impl Root for Level {
    fn identity(&self) -> u64 {
        digest(|writer| {
            writer.put(&self.solids.map(|placed| placed.digest()));
            writer.put(&self.areas.map(Area::digest));
            self.write_fittings(writer);
        })
    }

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
    }
}

impl Level {
    fn write_fittings(&self, writer: &mut Writer) {
        writer.put(&self.ladders);
        writer.put(&self.links);
        writer.put(&self.settings());
    }

    /// Of all that bears on a navmesh. The order of solids and areas does not; the ids of ladders and links do.
    pub(crate) fn digest(&self) -> u64 {
        let filled = self.solids.values().filter(|placed| !placed.surfaces.is_empty());
        let mut parts: Vec<u64> = filled.map(|placed| placed.digest()).collect();
        parts.extend(self.areas.values().map(Area::digest));
        parts.extend(self.ladders.iter().map(|(id, &ladder)| digest(|writer| writer.put(&(id, ladder)))));
        parts.extend(self.links.iter().map(|(id, link)| digest(|writer| writer.put(&(id, link.clone())))));
        parts.sort_unstable();
        digest(|writer| writer.put(&(parts, self.settings())))
    }
}
