//! The names that costs can be given to.

use std::collections::BTreeSet;

use super::{Action, CROUCH, DEEP_WATER, SWIM};
use crate::level::{Level, ZONE_NAMES, key_area};

impl Level {
    /// All that a [`Costs`](crate::Costs) can name here, in order: areas, the labels of links, moves, and the ground
    /// that water and machines make. A cost under any other name has no effect.
    pub fn cost_names(&self) -> Vec<String> {
        use Action::{Climb, Drop, Jump, Launch, Mantle, Ride, Teleport, Vault};
        let moves = [Jump, Drop, Climb, Mantle, Vault, Ride, Launch, Teleport].map(Action::name);
        let labels = self.links.values().chain(self.chunk_links()).filter_map(|link| link.label.as_deref());
        let placed = self.areas().map(|area| &*area.name).chain(labels);
        let names = placed.chain(moves).chain([CROUCH, SWIM, DEEP_WATER]).chain(ZONE_NAMES).map(str::to_owned);
        BTreeSet::from_iter(names.chain(self.keys().map(key_area))).into_iter().collect()
    }
}
