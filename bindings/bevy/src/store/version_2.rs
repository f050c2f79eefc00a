//! What version 2 stores after a manifest of version 1, in the same wire format: one [`Addition`] for each entry.
//!
//! Players' saves depend on the order and the types of these fields, so they never change.

use serde::{Deserialize, Serialize};

use super::version_1::Record;

pub(super) const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Addition {
    pub water: Option<Record>,
    pub machine: Option<Record>,
    pub marker: Option<Record>,
    pub settings: Option<Settings>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    pub top_speed: f32,
    pub turn_rate: Option<f32>,
    pub paused: bool,
    pub auto_climb: bool,
    pub crouching: bool,
    pub team: Option<u32>,
    pub takes_over_mantles: bool,
    pub takes_over_vaults: bool,
}
