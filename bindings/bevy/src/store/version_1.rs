//! The manifest as version 1 stores it, in postcard's wire format. The library's snapshot follows it.
//!
//! Players' saves depend on the order and the types of these fields, so they never change, and use no type from
//! elsewhere. To store more, add a module for the next version, and keep reading this one.

use serde::{Deserialize, Serialize};

pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub last_serial: u64,
    pub last_revision: u64,
    pub entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub serial: u64,
    pub name: Option<String>,
    pub is_disabled: bool,
    pub transform: Option<Transform>,
    pub placement: Placement,
    pub settings: Option<Settings>,
    pub solid: Option<Record>,
    pub area: Option<Record>,
    pub ladder: Option<Record>,
    pub link: Option<Record>,
    pub body: Option<Record>,
    pub agent: Option<Record>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Transform {
    pub translation: [f32; 3],
    /// A quaternion: x, y, z and w.
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

/// The four columns of an affine transform.
pub(super) type Placement = [f32; 12];

#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    pub speed_limit: f32,
    pub look_at: Option<[f32; 3]>,
    pub solid: bool,
    pub pushable: bool,
    pub priority: u8,
    pub takes_over_jumps: bool,
    pub takes_over_drops: bool,
    pub takes_over_climbs: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub id: Option<u64>,
    pub placement: Placement,
    pub revision: u64,
}
