//! What the search of one tile for links has found so far. In a rebake it takes over each ledge and each flight of the
//! bake before that the edit has not touched.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::geometry::Bounds;
use crate::navmesh::{Connection, Difference, FoundLinks, LedgeSurvey, NavMesh, Rehearsal};
use crate::store::digest;
use crate::work;

/// The work of looking up a ledge or a flight.
const LOOK_UP_WORK: usize = 40;

#[derive(Default)]
pub(crate) struct Findings<'a> {
    pub found: FoundLinks,
    /// Those of all the earlier ledges, if the tile and the solids round it are as they were.
    pub ledge_keys: Option<FxHashSet<u64>>,
    earlier: Option<(&'a FoundLinks, &'a Difference)>,
    /// Of the earlier ones, those that still hold, by their keys.
    ledges: FxHashMap<u64, &'a LedgeSurvey>,
    rehearsals: FxHashMap<u64, &'a Rehearsal>,
}

impl<'a> Findings<'a> {
    pub fn new(mesh: &NavMesh, slot: u32, difference: Option<&'a Difference>) -> Self {
        let square = mesh.tiles[slot as usize].square;
        let mut findings = Self::default();
        findings.found.surveyed = square.column(mesh.metrics.radius);
        findings.earlier = difference.and_then(|difference| Some((difference.found_in(square)?, difference)));
        if let Some((found, difference)) = findings.earlier {
            let is_same = !difference.has_anything_in(&square.column(2.0 * mesh.metrics.radius));
            findings.ledge_keys = is_same.then(|| found.ledges.iter().map(|ledge| ledge.key).collect());
            let ledges = found.ledges.iter().filter(|ledge| !difference.has_anything_in(&ledge.surveyed));
            findings.ledges = ledges.map(|ledge| (ledge.key, ledge)).collect();
            let rehearsals = found.rehearsals.iter().filter(|rehearsal| !difference.has_solids_in(&rehearsal.swept));
            findings.rehearsals = rehearsals.map(|rehearsal| (rehearsal.key, rehearsal)).collect();
        }
        findings
    }

    /// Takes over what came of a ledge before, and returns whether that still holds.
    pub fn keep_ledge(&mut self, key: u64) -> bool {
        work::count(LOOK_UP_WORK);
        let Some(((found, difference), &ledge)) = self.earlier.zip(self.ledges.get(&key)) else { return false };
        let links: Option<Vec<_>> = found.links_of(ledge).iter().map(|link| difference.carry_over(link)).collect();
        let Some(links) = links.filter(|_| ledge.known_links == self.known_links(&ledge.surveyed)) else {
            return false;
        };
        self.found.links.extend(links);
        self.found.rehearsals.extend_from_slice(found.rehearsals_of(ledge));
        self.add_ledge(key, ledge.surveyed, ledge.known_links);
        true
    }

    /// Unless it has the same move already.
    pub fn add_link(&mut self, link: Connection) {
        if !self.found.links.iter().any(|known| known.is_like(&link)) {
            self.found.links.push(Arc::new(link));
        }
    }

    /// Notes that the links and flights since the last ledge are those of this one.
    pub fn end_ledge(&mut self, key: u64, surveyed: Bounds) {
        let flown = &self.found.rehearsals[self.ended().1 as usize..];
        let surveyed = flown.iter().fold(surveyed, |bounds, rehearsal| bounds.union(rehearsal.swept));
        self.add_ledge(key, surveyed, self.known_links(&surveyed));
    }

    fn add_ledge(&mut self, key: u64, surveyed: Bounds, known_links: u64) {
        let (first, found) = (self.ended(), &mut self.found);
        let (links, rehearsals) = (first.0..found.links.len() as u32, first.1..found.rehearsals.len() as u32);
        found.ledges.push(LedgeSurvey { key, surveyed, known_links, links, rehearsals });
        found.surveyed = found.surveyed.union(surveyed);
    }

    /// How many links and flights belong to ledges that have been ended.
    fn ended(&self) -> (u32, u32) {
        self.found.ledges.last().map_or((0, 0), |ledge| (ledge.links.end, ledge.rehearsals.end))
    }

    fn known_links(&self, bounds: &Bounds) -> u64 {
        let links = self.found.links[..self.ended().0 as usize].iter().map(|link| [link.start(), link.end()]);
        work::count(links.len());
        digest(|writer| links.filter(|&ends| bounds.overlaps(&Bounds::around(ends))).for_each(|ends| writer.put(&ends)))
    }

    /// The flight with this key: an earlier one that still holds, or else what `fly` gives.
    pub fn rehearse(&mut self, key: u64, fly: impl FnOnce() -> Rehearsal) -> Rehearsal {
        work::count(LOOK_UP_WORK);
        let rehearsal = self.rehearsals.get(&key).map_or_else(fly, |&&known| known);
        self.found.rehearsals.push(rehearsal);
        rehearsal
    }
}
