//! The best ways so far to each portal and link, from the start and from the goal.

use glam::Vec4;
use rustc_hash::FxHashMap;

pub(super) const NONE: u32 = u32::MAX;
/// A second way to a portal is followed up only if one of its scores is better by this share of its estimate.
/// Without it, ways that differ by millimetres double the work.
pub(super) const WORTHWHILE: Vec4 = Vec4::new(0.002, 0.002, 0.002, 0.0004);
/// An exact search keeps this much of that, against rounding.
const EXACT_SHARE: f32 = 0.01;

/// Of one portal, whichever way it was crossed, or of one link. Each field is for the forward and the backward search.
#[derive(Debug, Clone, Copy)]
struct Record {
    /// The least of each of a node's scores.
    best: [Vec4; 2],
    /// The node that last beat one.
    holder: [u32; 2],
}

#[derive(Debug, Clone, Default)]
pub(super) struct Records {
    worthwhile: Vec4,
    all: Vec<Record>,
    index_of: FxHashMap<(u64, u64), u32>,
    /// Pairs of a forward and a backward node that have come to one portal, and have not been looked at.
    pub meetings: Vec<[u32; 2]>,
}

impl Records {
    pub fn begin(&mut self, is_exact: bool) {
        self.worthwhile = WORTHWHILE * if is_exact { EXACT_SHARE } else { 1.0 };
        self.all.clear();
        self.index_of.clear();
        self.meetings.clear();
    }

    /// Gives the record's index if `node` is worth following up.
    #[inline]
    pub fn beat(&mut self, key: (u64, u64), side: usize, node: u32, scores: Vec4) -> Option<u32> {
        let index = *self.index_of.entry(key).or_insert_with(|| {
            self.all.push(Record { best: [Vec4::INFINITY; 2], holder: [NONE; 2] });
            self.all.len() as u32 - 1
        });
        let record = &mut self.all[index as usize];
        if !(scores + self.worthwhile * scores.w).cmplt(record.best[side]).any() {
            return None;
        }
        (record.best[side], record.holder[side]) = (record.best[side].min(scores), node);
        if record.holder[1 - side] != NONE {
            self.meetings.push(record.holder);
        }
        Some(index)
    }

    /// Whether others have since done better in every way.
    #[inline]
    pub fn has_outdone(&self, index: u32, side: usize, scores: Vec4) -> bool {
        self.all.get(index as usize).is_some_and(|record| scores.cmpgt(record.best[side]).all())
    }
}
