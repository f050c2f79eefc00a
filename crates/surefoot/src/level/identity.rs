//! The hashes by which a stored file tells which level it belongs to.
//!
//! Users' files hold them, so a level must hash alike in every release. They are therefore spelled out here, value by
//! value, apart from how a level is stored. Whatever a level gains may be added only where it differs from its default.

use super::solid::Shape;
use super::{Area, AreaShape, Ladder, Level, Link, LinkKind, Machine, Operation, PlacedSolid, Placement, Solid, Water};
use crate::store::{Stored, Writer, digest};

/// These tell water and chunks from whatever else is hashed in their place.
const WATER: u8 = b'w';
const CHUNKS: u8 = b'c';

impl Level {
    /// For a navmesh. The order of solids and areas does not count; the ids of ladders and links do.
    pub(crate) fn digest(&self) -> u64 {
        let filled = self.solids.values().filter(|placed| !placed.surfaces.is_empty());
        let mut parts: Vec<u64> = filled.map(|placed| solid(placed)).collect();
        parts.extend(self.areas.values().map(area));
        parts.extend(self.ladders.iter().map(|(id, each)| digest(|writer| writer.put(&(id, ladder(each))))));
        parts.extend(self.links.iter().map(|(id, each)| digest(|writer| writer.put(&(id, link(each))))));
        parts.extend(self.machines.iter().map(|(id, each)| digest(|writer| writer.put(&(id, each.digest)))));
        parts.extend(self.waters.values().map(water));
        parts.extend(self.chunks.digest());
        parts.sort_unstable();
        digest(|writer| writer.put(&(parts, self.hashed_settings())))
    }

    /// For a snapshot. All ids count, and so do those that the level will give out next.
    pub(super) fn identity_with_ids(&self) -> u64 {
        digest(|writer| {
            writer.put(&self.solids.map(|placed| solid(placed)));
            writer.put(&self.areas.map(area));
            writer.put(&self.ladders.map(ladder));
            writer.put(&self.links.map(link));
            writer.put(&self.hashed_settings());
            if self.has_machines() {
                writer.put(&self.machines.map(|installed| installed.digest));
            }
            if !self.waters.is_unused() {
                writer.put(&(WATER, self.waters.map(water)));
            }
            self.chunks.identity().iter().for_each(|&size| writer.put(&(CHUNKS, size)));
        })
    }

    fn hashed_settings(&self) -> (f32, bool, bool) {
        (self.gravity, self.auto_links, self.detect_ladders)
    }
}

fn solid(placed: &PlacedSolid) -> u64 {
    loose_solid(&placed.solid)
}

fn loose_solid(solid: &Solid) -> u64 {
    let (shape, Placement { position, yaw }) = (&solid.shape, solid.placement);
    let shape = *shape.digest.get_or_init(|| digest(|writer| write_shape(shape, writer)));
    digest(|writer| writer.put(&(shape, position, yaw)))
}

fn write_shape(shape: &Shape, writer: &mut Writer) {
    writer.put(&shape.vertices);
    writer.put(&shape.triangles);
    writer.put(&(shape.barriers, shape.is_terrain, shape.mask.is_some()));
    if let Some(mask) = &shape.mask {
        writer.put(&(mask.grid.columns, mask.grid.rows, mask.grid.size));
        writer.put(&mask.open);
    }
}

fn area(area: &Area) -> u64 {
    const BOX: u8 = 0;
    const SURFACE: [u8; 2] = [1, 0];
    digest(|writer| {
        writer.put(&area.name);
        match &area.shape {
            AreaShape::Box(size) => writer.put(&(BOX, *size)),
            AreaShape::Surface(facets) => {
                writer.put(&SURFACE);
                writer.put_all(facets.triangles.iter().map(|triangle| &triangle.0));
            }
        }
        writer.put(&(area.placement.position, area.placement.yaw));
    })
}

fn water(water: &Water) -> u64 {
    let Placement { position, yaw } = water.placement();
    digest(|writer| writer.put(&(WATER, [water.block.size, position], yaw)))
}

pub(super) fn machine(machine: &Machine) -> u64 {
    digest(|writer| match machine {
        Machine::Platform(platform) => {
            let operation: u8 = match platform.operation {
                Operation::Timetable => 0,
                Operation::Called => 1,
                Operation::Host => 2,
            };
            writer.put(&(0_u8, loose_solid(&platform.solid), platform.stops.clone()));
            writer.put(&(operation, platform.is_loop, [platform.speed, platform.wait, platform.phase, platform.spin]));
        }
        Machine::Door(door) => {
            writer.put(&(1_u8, loose_solid(&door.solid), door.slide));
            writer.put(&(door.speed, door.wait, door.key.clone()));
        }
        Machine::Pad(pad) => writer.put(&(2_u8, [pad.size, pad.velocity, pad.placement.position], pad.placement.yaw)),
        Machine::Teleporter(teleporter) => {
            let Placement { position, yaw } = teleporter.placement;
            writer.put(&(3_u8, [teleporter.size, teleporter.to, position], yaw));
        }
    })
}

fn ladder(ladder: &Ladder) -> impl Stored + use<> {
    [ladder.bottom, ladder.top]
}

fn link(link: &Link) -> impl Stored + use<> {
    let kind: u8 = match link.kind {
        LinkKind::Jump => 0,
        LinkKind::Straight => 1,
        LinkKind::Custom => 2,
    };
    ((kind, link.from, link.to), (link.two_way, link.enabled, link.label.clone()))
}
