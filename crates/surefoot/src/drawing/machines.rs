//! Platforms, doors, pads, teleporters and water.

use glam::Vec3;

use super::{Drawing, Ink};
use crate::level::{Block, Level, Machine};
use crate::navmesh::Action;

/// A pad's arrow shows how far it throws in this many seconds.
const ARROW_TIME: f32 = 0.2;

impl Drawing {
    /// The machines of a level where they are now: the solids of platforms and doors, the tracks that those move on,
    /// and the boxes of pads and teleporters.
    pub fn add_machines(&mut self, level: &Level) {
        for part in level.parts.iter() {
            let (block, center) = (Block::of(&part.installed.extent, part.frame), part.frame.position);
            part.surfaces_in(&part.bounds.grown(Vec3::ONE), |surface| {
                self.triangles.push((surface.triangle.0, Ink::Machine))
            });
            let ink = match &part.installed.machine {
                Machine::Platform(platform) => {
                    let closing = platform.stops.first().filter(|_| platform.is_loop);
                    self.add_line(platform.stops.iter().chain(closing).copied(), Ink::Machine);
                    Ink::Trim
                }
                Machine::Door(_) => Ink::Trim,
                Machine::Pad(pad) => {
                    self.add_line([center, center + pad.velocity * ARROW_TIME], Ink::Way(Action::Launch));
                    Ink::Way(Action::Launch)
                }
                Machine::Teleporter(teleporter) => {
                    self.add_marker(teleporter.to, block.size.min_element() / 2.0, Ink::Way(Action::Teleport));
                    Ink::Way(Action::Teleport)
                }
            };
            self.add_edges(&block, ink);
        }
    }

    /// The edges of each box of water.
    pub fn add_water(&mut self, level: &Level) {
        level.all_waters().for_each(|water| self.add_edges(&water.block, Ink::Water));
    }

    fn add_edges(&mut self, block: &Block, ink: Ink) {
        let corner =
            |i: u32| block.frame.to_world((glam::UVec3::new(i & 1, i >> 1 & 1, i >> 2).as_vec3() - 0.5) * block.size);
        let edges =
            (0..8).flat_map(|i| [1, 2, 4].into_iter().filter(move |bit| i & bit == 0).map(move |bit| [i, i | bit]));
        self.lines.extend(edges.map(|ends| (ends.map(corner), ink)));
    }
}
