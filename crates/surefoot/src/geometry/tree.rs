//! A tree of boxes with four children to a node, so that one vector instruction tests them all.
//!
//! It is built by sorting along a Morton curve: the bake builds one for each tile, so building must be cheap.

use std::ops::Range;

use glam::{UVec3, Vec3, Vec4};

use super::Bounds;

/// Marks a child that is an item rather than a node.
const ITEM: u32 = 1 << 31;
/// Bits of each axis in a sort key.
const KEY_BITS: u32 = 13;
/// The rest of a key holds the item.
const INDEX_BITS: u32 = 64 - 3 * KEY_BITS;

#[derive(Debug, Clone)]
struct Node {
    min: [Vec4; 3],
    max: [Vec4; 3],
    children: [u32; 4],
    /// A bit for each child that is there.
    used: u32,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    bounds: Bounds,
}

impl Tree {
    pub const MAX_ITEMS: usize = 1 << INDEX_BITS;

    /// Bytes on the heap.
    pub fn memory(&self) -> usize {
        size_of_val(&*self.nodes)
    }

    /// Queries name items by their place in `items`.
    pub fn new(items: &[Bounds]) -> Self {
        let mut tree = Self { nodes: Vec::with_capacity(items.len() / 2 + 1), bounds: Bounds::EMPTY };
        tree.rebuild(items, &mut Vec::new());
        tree
    }

    /// `keys` is scratch space.
    pub fn rebuild(&mut self, items: &[Bounds], keys: &mut Vec<u64>) {
        self.nodes.clear();
        self.bounds = Bounds::EMPTY;
        if !items.is_empty() {
            keys.clear();
            keys.extend(0..items.len() as u64);
            sort_along_curve(keys, items);
            self.bounds = self.add_node(keys, items);
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn add_node(&mut self, keys: &mut [u64], items: &[Bounds]) -> Bounds {
        if keys.len() > 4 && keys[0] >> INDEX_BITS == keys[keys.len() - 1] >> INDEX_BITS {
            // A few far items made the curve too coarse to tell these apart.
            sort_along_curve(keys, items);
        }
        let mut parts: [Range<usize>; 4] = [0..keys.len(), 0..0, 0..0, 0..0];
        let count = keys.len().min(4);
        for new in 1..count {
            let largest = (0..new).max_by_key(|&part| parts[part].len()).unwrap_or(0);
            let middle = parts[largest].start + split(&keys[parts[largest].clone()]);
            parts[new] = middle..parts[largest].end;
            parts[largest].end = middle;
        }
        let index = self.nodes.len();
        let mut node = Node { min: [Vec4::MAX; 3], max: [Vec4::MIN; 3], children: [0; 4], used: (1 << count) - 1 };
        self.nodes.push(node.clone());
        let mut whole = Bounds::EMPTY;
        for (lane, part) in parts.into_iter().take(count).enumerate() {
            let bounds = if part.len() == 1 {
                node.children[lane] = item_of(keys[part.start]) as u32 | ITEM;
                items[item_of(keys[part.start])]
            } else {
                node.children[lane] = self.nodes.len() as u32;
                self.add_node(&mut keys[part], items)
            };
            for axis in 0..3 {
                node.min[axis][lane] = bounds.min[axis];
                node.max[axis][lane] = bounds.max[axis];
            }
            whole = whole.union(bounds);
        }
        self.nodes[index] = node;
        whole
    }

    /// Visits every item whose box touches `bounds`.
    #[inline]
    pub fn overlapping(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        self.any_overlapping(bounds, |item| {
            visit(item);
            false
        });
    }

    /// Like `overlapping`, but stops at the first item that is `wanted`.
    #[inline]
    pub fn any_overlapping(&self, bounds: &Bounds, mut wanted: impl FnMut(usize) -> bool) -> bool {
        let query = [bounds.min, bounds.max].map(|corner| corner.to_array().map(Vec4::splat));
        !self.nodes.is_empty() && self.any_below(0, &query, &mut wanted)
    }

    fn any_below(&self, node: u32, query: &[[Vec4; 3]; 2], wanted: &mut impl FnMut(usize) -> bool) -> bool {
        let node = &self.nodes[node as usize];
        let touches = |axis: usize| node.min[axis].cmple(query[1][axis]) & node.max[axis].cmpge(query[0][axis]);
        let mut lanes = (touches(0) & touches(1) & touches(2)).bitmask() & node.used;
        while lanes != 0 {
            let child = node.children[lanes.trailing_zeros() as usize & 3];
            lanes &= lanes - 1;
            if if child & ITEM != 0 { wanted((child ^ ITEM) as usize) } else { self.any_below(child, query, wanted) } {
                return true;
            }
        }
        false
    }

    /// Visits the items that a box may meet as it moves by up to `limit` shares of `travel`, near ones first.
    /// `visit` lowers the limit when it finds a hit.
    pub fn along(&self, start: &Bounds, travel: Vec3, limit: &mut f32, mut visit: impl FnMut(usize, &mut f32)) {
        /// Keeps rounding from losing a ray that runs along the side of a box.
        const PADDING: f32 = 1e-3;
        let start = start.grown(Vec3::splat(PADDING));
        let inverse = travel.to_array().map(|part| if part.abs() > 1e-20 { part.recip() } else { 1e20 });
        let entry = |node: &Node| {
            let (mut enter, mut leave) = (Vec4::ZERO, Vec4::MAX);
            for (axis, inverse) in inverse.into_iter().enumerate() {
                let low = (node.min[axis] - start.max[axis]) * inverse;
                let high = (node.max[axis] - start.min[axis]) * inverse;
                enter = enter.max(low.min(high));
                leave = leave.min(low.max(high));
            }
            Vec4::select(enter.cmple(leave), enter, Vec4::INFINITY)
        };
        if !self.nodes.is_empty() {
            self.best_first(0, &entry, limit, &mut visit);
        }
    }

    /// Visits the items whose boxes are within `limit`, a squared distance, of `point`, near ones first.
    /// `visit` lowers the limit when it finds something.
    pub fn around(&self, point: Vec3, limit: &mut f32, mut visit: impl FnMut(usize, &mut f32)) {
        let distance = |node: &Node| {
            let gap = |axis: usize| (node.min[axis] - point[axis]).max(point[axis] - node.max[axis]).max(Vec4::ZERO);
            gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2)
        };
        if !self.nodes.is_empty() {
            self.best_first(0, &distance, limit, &mut visit);
        }
    }

    fn best_first(
        &self,
        node: u32,
        score: &impl Fn(&Node) -> Vec4,
        limit: &mut f32,
        visit: &mut impl FnMut(usize, &mut f32),
    ) {
        let node = &self.nodes[node as usize];
        let mut scores = score(node);
        for lane in node.used.count_ones() as usize..4 {
            scores[lane] = f32::INFINITY;
        }
        loop {
            let lane = scores.min_position();
            if scores[lane] > *limit || !scores[lane].is_finite() {
                return;
            }
            scores[lane] = f32::INFINITY;
            match node.children[lane] {
                child if child & ITEM != 0 => visit((child ^ ITEM) as usize, limit),
                child => self.best_first(child, score, limit, visit),
            }
        }
    }
}

fn item_of(key: u64) -> usize {
    (key & ((1 << INDEX_BITS) - 1)) as usize
}

fn sort_along_curve(keys: &mut [u64], items: &[Bounds]) {
    let centers = Bounds::around(keys.iter().map(|&key| items[item_of(key)].center()));
    let scale = ((1 << KEY_BITS) - 1) as f32 / (centers.max - centers.min).max_element().max(1e-6);
    for key in keys.iter_mut() {
        let cell: UVec3 = ((items[item_of(*key)].center() - centers.min) * scale).as_uvec3();
        *key = (spread(cell.x) << 2 | spread(cell.z) << 1 | spread(cell.y)) << INDEX_BITS | item_of(*key) as u64;
    }
    keys.sort_unstable();
}

/// Puts two zero bits after each bit.
fn spread(value: u32) -> u64 {
    let mut bits = u64::from(value);
    bits = (bits | bits << 16) & 0x0000_0000_FF00_00FF;
    bits = (bits | bits << 8) & 0x0000_00F0_0F00_F00F;
    bits = (bits | bits << 4) & 0x0000_0C30_C30C_30C3;
    (bits | bits << 2) & 0x0000_2492_4924_9249
}

/// Where sorted keys first differ in their highest differing bit.
fn split(keys: &[u64]) -> usize {
    let differing = (keys[0] ^ keys[keys.len() - 1]) >> INDEX_BITS;
    if differing == 0 {
        return keys.len() / 2;
    }
    let bit = 1 << (differing.ilog2() + INDEX_BITS);
    keys.partition_point(|key| key & bit == 0)
}
