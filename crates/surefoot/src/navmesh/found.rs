//! The links that the bake found from the ledges of one tile, and enough of how it found them to spare a rebake most
//! of that work.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use super::Connection;
use crate::geometry::Bounds;
use crate::store::stored;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct FoundLinks {
    pub links: Vec<Arc<Connection>>,
    pub ledges: Vec<LedgeSurvey>,
    pub rehearsals: Vec<Rehearsal>,
    /// They hold as long as no ground in here changes.
    pub surveyed: Bounds,
    /// They are those that a chunk holds, which come without ledges and rehearsals.
    pub is_from_chunk: bool,
}

stored!(FoundLinks { links, ledges, rehearsals, surveyed; is_from_chunk } if |found| {
    let is_within = |range: &Range<u32>, count: usize| range.start <= range.end && range.end as usize <= count;
    found.ledges.iter().all(|ledge| {
        is_within(&ledge.links, found.links.len()) && is_within(&ledge.rehearsals, found.rehearsals.len())
    })
});

/// What came of one ledge. It holds as long as the solids, the polygons and the earlier links in `surveyed` stay.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct LedgeSurvey {
    /// A hash of where the ledge is.
    pub key: u64,
    pub surveyed: Bounds,
    /// A hash of the links in `surveyed` that the tile's earlier ledges gave.
    pub known_links: u64,
    /// Into the tile's lists.
    pub links: Range<u32>,
    pub rehearsals: Range<u32>,
}

stored!(LedgeSurvey { key, surveyed, known_links, links, rehearsals });

/// One flight of the mover. It goes the same way again as long as the solids in `swept` stay.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rehearsal {
    /// A hash of the start and of the leap.
    pub key: u64,
    pub swept: Bounds,
    /// Where it came down, if that was as planned.
    pub landing: Option<Vec3>,
}

stored!(Rehearsal { key, swept, landing });

impl FoundLinks {
    pub fn links_of(&self, ledge: &LedgeSurvey) -> &[Arc<Connection>] {
        &self.links[ledge.links.start as usize..ledge.links.end as usize]
    }

    pub fn rehearsals_of(&self, ledge: &LedgeSurvey) -> &[Rehearsal] {
        &self.rehearsals[ledge.rehearsals.start as usize..ledge.rehearsals.end as usize]
    }

    /// Bytes on the heap.
    pub fn memory(&self) -> usize {
        size_of_val(&*self.ledges) + size_of_val(&*self.rehearsals)
    }
}
