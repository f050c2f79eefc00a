//! The costs between one spot and many, by ways that stay in one chunk.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use crate::geometry::{Funnel, Funnels, flat};
use crate::navmesh::{NavMesh, PolygonId, Spot};

/// One way into a polygon.
#[derive(Clone, Copy)]
struct Entry {
    polygon: PolygonId,
    came_from: PolygonId,
    funnel: Funnel,
    /// Into `Spread::records`: that of its portal or its link.
    record: u32,
}

/// Each portal keeps only the way that is cheapest to its middle, so a cost may be a little too high.
#[derive(Default)]
pub(crate) struct Spread {
    funnels: Funnels,
    entries: Vec<Entry>,
    queue: BinaryHeap<Reverse<u64>>,
    /// By the two polygons of a portal, or by a link.
    record_numbers: FxHashMap<(u64, u64), u32>,
    /// The least cost so far, and the entry that has it.
    records: Vec<(f32, u32)>,
}

impl Spread {
    /// The costs from `origin` to each of `targets`, or to it from each if it `is_backward`. Chunks are `size` wide.
    pub fn costs(
        &mut self,
        mesh: &NavMesh,
        size: u32,
        origin: Spot,
        is_backward: bool,
        targets: &[Option<Spot>],
    ) -> Vec<f32> {
        let chunk = mesh.chunk_of(origin.polygon, size);
        let is_inside = |from: PolygonId, to: PolygonId| from.tile == to.tile || mesh.chunk_of(to, size) == chunk;
        let numbered = targets.iter().enumerate().filter_map(|(number, &target)| Some((target?, number)));
        let mut targets_by_polygon = Vec::from_iter(numbered);
        targets_by_polygon.sort_by_key(|(target, _)| target.polygon);
        let mut costs = vec![f32::INFINITY; targets.len()];
        self.funnels.clear();
        self.entries.clear();
        self.record_numbers.clear();
        self.records.clear();
        let funnel = self.funnels.start(origin.position.xz(), 0.0);
        self.offer((u64::MAX, u64::MAX), 0.0, [origin.polygon, PolygonId::NONE], |_| funnel);
        while let Some(Reverse(key)) = self.queue.pop() {
            let Entry { polygon, came_from, funnel, record } = self.entries[key as u32 as usize];
            if self.records[record as usize].1 != key as u32 {
                continue;
            }
            let factor = mesh.cost(polygon);
            let cost_to = |funnels: &Funnels, point: Vec2| funnels.cost_to(funnel, point, factor);
            let here = &targets_by_polygon[targets_by_polygon.partition_point(|it| it.0.polygon < polygon)..];
            for (target, number) in here.iter().take_while(|it| it.0.polygon == polygon) {
                costs[*number] = costs[*number].min(cost_to(&self.funnels, target.position.xz()));
            }
            for (edge, next) in flat::ring(mesh.edges(polygon)) {
                let across =
                    mesh.passage(polygon, edge).filter(|&across| across != came_from && is_inside(polygon, across));
                let Some(across) = across else { continue };
                let middle = edge.start.midpoint(next.start);
                let portal = (polygon.bits().min(across.bits()), polygon.bits().max(across.bits()));
                self.offer(portal, cost_to(&self.funnels, middle), [across, polygon], |funnels| {
                    let [left, right] = [next.start, edge.start].map(|end| funnels.extend(funnel, end, factor));
                    let onward = funnels.funnel(left, right);
                    if mesh.cost(across) == factor {
                        return onward;
                    }
                    let pin = flat::nearest_on_segment(funnels.place(onward.apex), edge.start, next.start);
                    funnels.pinned(onward, pin, cost_to(funnels, pin), mesh.cost(across))
                });
            }
            for (index, link) in mesh.links_at(polygon, is_backward) {
                let (near, far) = if is_backward { (link.to, link.from) } else { (link.from, link.to) };
                if is_inside(polygon, far.polygon) {
                    let cost = cost_to(&self.funnels, near.position.xz()) + link.length() * mesh.link_factor(index);
                    let ends = [far.polygon, PolygonId::NONE];
                    self.offer((u64::MAX, index.into()), cost, ends, |funnels| funnels.start(far.position.xz(), cost));
                }
            }
        }
        costs
    }

    #[inline]
    fn offer(
        &mut self,
        key: (u64, u64),
        cost: f32,
        [polygon, came_from]: [PolygonId; 2],
        funnel: impl FnOnce(&mut Funnels) -> Funnel,
    ) {
        /// A second way is followed up only if it costs this much less.
        const WORTHWHILE: f32 = 0.1;
        let record = *self.record_numbers.entry(key).or_insert(self.records.len() as u32);
        self.records.resize(self.record_numbers.len(), (f32::INFINITY, 0));
        if cost + WORTHWHILE < self.records[record as usize].0 {
            self.records[record as usize] = (cost, self.entries.len() as u32);
            self.queue.push(Reverse(u64::from(cost.to_bits()) << 32 | self.entries.len() as u64));
            self.entries.push(Entry { polygon, came_from, funnel: funnel(&mut self.funnels), record });
        }
    }

    /// That of the last spread, in polygons.
    pub fn work(&self) -> u64 {
        self.entries.len() as u64
    }
}
