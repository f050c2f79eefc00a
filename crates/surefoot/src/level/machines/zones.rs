//! The areas that machines make for one body, so that its paths keep clear of them at no cost in a search.

use std::sync::Arc;

use glam::Vec3;

use super::{Block, Installed, Machine, Operation, Parts};
use crate::level::{Area, Level};

/// The names of the ground on which a body touches a pad or a teleporter, on which a platform comes to stand, and over
/// which one passes. Each with its cost where the body gives none.
const TRIGGER: (&str, f32) = ("pad or teleporter", f32::INFINITY);
const STOP: (&str, f32) = ("platform stop", 8.0);
const TRACK: (&str, f32) = ("platform track", 1.5);
pub(crate) const ZONE_NAMES: [&str; 3] = [TRIGGER.0, STOP.0, TRACK.0];
/// With a key after it, it names the ground in the doors that need that key.
const KEY: &str = "key:";

/// In metres: the room that a body leaves to a machine.
const BERTH: f32 = 0.1;
/// In metres. A solid that rises less over the ground is level with it.
const FLUSH: f32 = 0.05;

pub(crate) fn key_area(key: &str) -> String {
    [KEY, key].concat()
}

pub(crate) fn key_of(area: &str) -> Option<&str> {
    area.strip_prefix(KEY)
}

/// Whether a platform comes to the ground of this area.
pub(crate) fn is_swept(area: &str) -> bool {
    area == STOP.0 || area == TRACK.0
}

impl Level {
    /// As a navmesh holds it: with the zones for a body of this size, and without the machines' solids.
    pub(crate) fn for_body(self: &Arc<Self>, radius: f32, height: f32) -> Arc<Self> {
        if self.machines.is_unused() {
            return Arc::clone(self);
        }
        self.solid_index();
        let zones = self.machines.values().flat_map(|installed| zones_of(installed, radius, height)).collect();
        Arc::new(Self { zones, parts: Parts::default(), ..Self::clone(self) })
    }

    /// The cost of a zone for a body that gives it none.
    pub(crate) fn zone_cost(&self, name: &str) -> Option<f32> {
        if self.zones.is_empty() {
            return None;
        }
        let locked = || key_of(name).filter(|&key| self.keys().any(|own| own == key)).map(|_| f32::INFINITY);
        [TRIGGER, STOP, TRACK].into_iter().find(|zone| zone.0 == name).map(|zone| zone.1).or_else(locked)
    }

    /// Those that its doors need.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.machines().filter_map(|(_, machine)| if let Machine::Door(door) = machine { door.key() } else { None })
    }
}

fn zones_of(installed: &Installed, radius: f32, height: f32) -> Vec<Area> {
    // Where the feet are of a body that touches `block`, but for those that are less than `sunk` under its top.
    let zone = |name: &str, block: Block, berth: f32, sunk: f32| {
        let size = block.size + Vec3::new(2.0 * (radius + berth), (height - sunk).max(0.0), 2.0 * (radius + berth));
        Area::new(name, size).at(block.frame.position - Vec3::Y * (height + sunk) / 2.0).turned(block.frame.yaw)
    };
    let zones = match &installed.machine {
        Machine::Pad(_) | Machine::Teleporter(_) => vec![zone(TRIGGER.0, installed.block(), BERTH / 2.0, 0.0)],
        Machine::Door(door) => {
            Vec::from_iter(door.key().map(|key| zone(&key_area(key), installed.block(), BERTH / 2.0, FLUSH)))
        }
        Machine::Platform(platform) => {
            let stands = platform.wait > 0.0 || platform.operation != Operation::Timetable || platform.stops.len() == 1;
            let stops = platform.stops.iter().filter(|_| stands && platform.spin == 0.0);
            let stops = stops.map(|&stop| (STOP.0, Block::of(&installed.extent, installed.home.at(stop))));
            let blocks = installed.sweep.iter().map(|&block| (TRACK.0, block)).chain(stops);
            blocks.map(|(name, block)| zone(name, block, BERTH, FLUSH)).collect()
        }
    };
    zones.into_iter().filter(|zone| zone.check().is_ok()).collect()
}
