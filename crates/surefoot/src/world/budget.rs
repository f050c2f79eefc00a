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
    /// Tiles whose ground may be rebuilt, for each body; or the links of twice as many. Default 1; 0 counts as 1.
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
}
