use crate::store::record;

/// How much long work one step may do. It is counted in work, not in time, so that results do not depend on the
/// machine. What does not fit waits for the next step, in turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// Polygons that path searches may look at. Behaviours may look at twice as many besides. Default 2,000.
    pub search: u32,
    /// Added to `search` for each agent in the world. Default 2.
    pub search_per_agent: u32,
    /// Rebuilding of each body's navmesh, counted in tiles of usual detail, which take about 3 ms each. A tile that
    /// takes more work is spread over several steps. Default 1; 0 counts as 1.
    pub tiles: u32,
}

record!(Budget { 1 => search, 2 => search_per_agent, 3 => tiles });

impl Default for Budget {
    fn default() -> Self {
        Self { search: 2000, search_per_agent: 2, tiles: 1 }
    }
}

impl Budget {
    /// Every search and every rebuild ends in the step that starts it.
    pub const UNLIMITED: Self = Self { search: u32::MAX, search_per_agent: 0, tiles: u32::MAX };

    /// In the units of the module `work`.
    pub(super) fn rebuilding_work(&self) -> u64 {
        const TILE_WORK: u64 = 300_000;
        if self.tiles == u32::MAX { u64::MAX } else { u64::from(self.tiles.max(1)) * TILE_WORK }
    }
}
