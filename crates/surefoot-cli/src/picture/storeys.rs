//! The heights at which a level is cut open, so that the ground that matters can be seen.

use std::ops::Range;

use surefoot::{Level, Vec3};

/// A cut is at least this far above the ground that it shows, in metres.
const MIN_CLEARANCE: f32 = 0.6;
/// Where there is room, it is this far above.
const PREFERRED_CLEARANCE: f32 = 2.0;
/// No view is added for less than this share of the focus.
const NEGLIGIBLE: f32 = 0.05;
const MAX_PLACES: usize = 3000;

/// The lowest first. Infinity cuts nothing.
pub fn cuts(level: &Level, focus: &[(Vec3, f32)], most: usize) -> Vec<f32> {
    let top = level.bounds().map_or(0.0, |bounds| bounds.max.y);
    let window = |&(place, weight): &(Vec3, f32)| {
        let low = place + Vec3::Y * MIN_CLEARANCE;
        let ceiling = level.raycast(low, low.with_y(top.max(low.y))).ok().flatten();
        (low.y..ceiling.map_or(f32::INFINITY, |hit| hit.point.y - 0.05), weight)
    };
    let mut hidden: Vec<(Range<f32>, f32)> = focus.iter().step_by(focus.len() / MAX_PLACES + 1).map(window).collect();
    let total: f32 = hidden.iter().map(|place| place.1).sum();
    let mut cuts = Vec::new();
    while cuts.len() < most {
        let shown = |cut: f32| hidden.iter().filter(|place| place.0.contains(&cut)).map(|place| place.1).sum::<f32>();
        let candidates =
            hidden.iter().flat_map(|(window, _)| [window.start, window.start + PREFERRED_CLEARANCE - MIN_CLEARANCE]);
        // Of cuts that show as much, none is best, and then the highest.
        let merit = |cut: f32| shown(cut) + if cut == f32::MAX { NEGLIGIBLE * total } else { 0.0 };
        let merits = candidates.chain([f32::MAX]).map(|cut| (merit(cut), cut));
        let best = merits.max_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        let Some((_, cut)) = best.filter(|best| cuts.is_empty() || shown(best.1) > NEGLIGIBLE * total) else { break };
        hidden.retain(|place| !place.0.contains(&cut));
        cuts.push(if cut == f32::MAX { f32::INFINITY } else { cut });
    }
    cuts.sort_by(f32::total_cmp);
    cuts
}
