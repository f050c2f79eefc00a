//! The links that are cheaper than any walk, such as teleporters.
//!
//! A search has to know a cost per metre that no way beats. If one such link set that for the whole level, every
//! search would flood it. So these links are listed apart, and a search reckons with each by itself.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use super::Connection;

/// Each adds to the work of every search. Any more of them lower the cost per metre instead.
const MAX_SHORTCUTS: usize = 32;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Shortcut {
    /// Its start and its end, seen from above.
    pub ends: [Vec2; 2],
    pub cost: f32,
}

#[derive(Debug, Clone)]
pub(crate) struct Shortcuts {
    pub listed: Vec<Shortcut>,
    /// Nothing else costs less than this for a metre, seen from above.
    pub least_cost: f32,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { listed: Vec::new(), least_cost: 1.0 }
    }
}

impl Shortcuts {
    /// Each link comes with its factor.
    pub(super) fn new<'a>(links: impl Iterator<Item = (&'a Arc<Connection>, &'a f32)>, least_ground_cost: f32) -> Self {
        let shortcut = |(link, factor): (&Arc<Connection>, &f32)| Shortcut {
            ends: [link.start().xz(), link.end().xz()],
            cost: factor * link.length(),
        };
        let per_metre = |shortcut: &Shortcut| shortcut.cost / shortcut.ends[0].distance(shortcut.ends[1]);
        let cheap = links.filter(|(_, factor)| **factor < least_ground_cost).map(shortcut);
        let mut listed: Vec<Shortcut> = cheap.filter(|shortcut| per_metre(shortcut) < least_ground_cost).collect();
        listed.sort_by(|a, b| per_metre(a).total_cmp(&per_metre(b)));
        let least_cost = listed.get(MAX_SHORTCUTS).map_or(least_ground_cost, per_metre);
        listed.truncate(MAX_SHORTCUTS);
        Self { listed, least_cost }
    }
}
