/// How much long work one step may do. It is counted in work, not in time, so that results do not depend on the
/// machine. What does not fit waits for the next step, in turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// Polygons that path searches may look at. Behaviours may look at half as many besides. Default 4,000.
    pub search: u32,
    /// Added to `search` for each agent in the world. Default 16.
    pub search_per_agent: u32,
    /// Tiles whose ground or whose links may be rebuilt, for each body. Default 4; 0 counts as 1.
    pub tiles: u32,
}

impl Default for Budget {
    fn default() -> Self {
        Self { search: 4000, search_per_agent: 16, tiles: 4 }
    }
}

impl Budget {
    /// Every search and every rebuild ends in the step that starts it.
    pub const UNLIMITED: Self = Self { search: u32::MAX, search_per_agent: 0, tiles: u32::MAX };
}
