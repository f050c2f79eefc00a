//! Walking distances from one start to all the ground round it. Unlike a path's cost they ignore the body's `costs`,
//! and a ladder counts as far as the body would run while it climbs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Plan;
use super::plan::Transition;
use crate::geometry::flat;
use crate::geometry::{Funnel, Funnels};
use crate::navmesh::{Action, NavMesh, PolygonId, Portal, Spot};

const NONE: u32 = u32::MAX;
/// A second way to a portal is followed up only if it is this many metres shorter.
const WORTHWHILE: f32 = 0.1;
/// Two ways that meet at an angle with a lower cosine have come round something.
const OPPOSED: f32 = 0.3;

/// That makes a loop if it is this many metres across.
const LEAST_LOOP: f32 = 7.0;

/// Ground with an edge this long, in metres, is no dead end.
const VAST: f32 = 60.0;

/// How far a field reaches.
#[derive(Debug, Clone, Copy)]
pub(crate) struct FieldLimits {
    /// In metres.
    pub range: f32,
    /// It goes on past its range until it has the first number of entries, and stops short of it at the second.
    pub entries: (usize, usize),
    /// It spreads only toward this, and no further.
    pub goal: Option<Spot>,
    /// It takes links against their direction too, as a sound does.
    pub is_two_way: bool,
    /// It takes no link that needs more, in m/s.
    pub top_speed: f32,
}

impl FieldLimits {
    pub fn of(range: f32) -> Self {
        Self { range, entries: (0, 4000), goal: None, is_two_way: false, top_speed: f32::INFINITY }
    }

    /// It covers its whole range, however much work that is.
    pub fn whole(range: f32) -> Self {
        Self { entries: (0, usize::MAX), ..Self::of(range) }
    }
}

/// One way into a polygon.
#[derive(Debug, Clone, Copy)]
struct Entry {
    polygon: PolygonId,
    funnel: Funnel,
    parent: u32,
    link: u32,
    /// The entry before it into the same polygon.
    sibling: u32,
    /// It is on the way to a loop, or out of range.
    leads_on: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Field {
    funnels: Funnels,
    entries: Vec<Entry>,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
    /// For each portal and link: the least distances to its ends and middle, and the entry that last beat one.
    records: FxHashMap<(u64, u64), (Vec3, u32)>,
    last_entry: FxHashMap<u64, u32>,
    /// The nearest first, without the forbidden ones.
    polygons: Vec<PolygonId>,
}

impl Field {
    pub fn spread(&mut self, mesh: &NavMesh, start: Spot, limits: FieldLimits) {
        self.begin(start);
        self.advance(mesh, limits, usize::MAX);
    }

    pub fn begin(&mut self, start: Spot) {
        self.funnels.clear();
        self.entries.clear();
        self.queue.clear();
        self.records.clear();
        self.last_entry.clear();
        self.polygons.clear();
        let funnel = self.funnels.start(start.position.xz(), 0.0);
        self.offer(start.polygon, funnel, [NONE; 2], 0.0);
    }

    /// Goes on until it is complete, or its `work` has got to `until`. Returns whether it is complete.
    pub fn advance(&mut self, mesh: &NavMesh, mut limits: FieldLimits, until: usize) -> bool {
        while self.work() < until
            && let Some(Reverse((bits, index))) = self.queue.pop()
        {
            let entry = self.entries[index as usize];
            if self.is_beyond(f32::from_bits(bits), &limits) || self.entries.len() > limits.entries.1 {
                self.mark_way_on(entry.parent);
                continue;
            }
            match self.last_entry.insert(entry.polygon.bits(), index) {
                Some(sibling) => self.entries[index as usize].sibling = sibling,
                None => self.polygons.extend(mesh.is_open(entry.polygon).then_some(entry.polygon)),
            }
            if let Some(goal) = limits.goal.filter(|goal| goal.polygon == entry.polygon) {
                limits.range = limits.range.min(self.distance_by(index, goal.position.xz()) - WORTHWHILE);
            }
            self.cross_portals(mesh, index, &limits);
            self.cross_links(mesh, index, &limits);
        }
        self.queue.is_empty()
    }

    fn is_beyond(&self, distance: f32, limits: &FieldLimits) -> bool {
        distance > limits.range && self.entries.len() > limits.entries.0
    }

    fn offer(&mut self, polygon: PolygonId, funnel: Funnel, [parent, link]: [u32; 2], estimate: f32) {
        self.queue.push(Reverse((estimate.to_bits(), self.entries.len() as u32)));
        self.entries.push(Entry { polygon, funnel, parent, link, sibling: NONE, leads_on: false });
    }

    fn cross_portals(&mut self, mesh: &NavMesh, index: u32, limits: &FieldLimits) {
        let entry = self.entries[index as usize];
        let walked_from = self.entries.get(entry.parent as usize).filter(|_| entry.link == NONE);
        let came_from = walked_from.map_or(PolygonId::NONE, |parent| parent.polygon);
        for (edge, next) in flat::ring(mesh.edges(entry.polygon)) {
            let Some(across) = mesh.passage(entry.polygon, edge).filter(|&across| across != came_from) else {
                if edge.start.distance_squared(next.start) > VAST * VAST {
                    self.mark_way_on(index);
                }
                continue;
            };
            let [left, right] = [next.start, edge.start].map(|end| self.funnels.extend(entry.funnel, end, 1.0));
            let (funnel, middle) = (self.funnels.funnel(left, right), edge.start.midpoint(next.start));
            let scores = Vec3::new(self.funnels.cost(left), self.distance_by(index, middle), self.funnels.cost(right));
            let (near, far) = (entry.polygon.bits(), across.bits());
            let (key, oriented) = if near < far { ((near, far), scores) } else { ((far, near), scores.zyx()) };
            let (is_better, rival) = self.beat_record(key, oriented, index);
            if rival != NONE && self.closes_loop([index, rival], middle) {
                self.mark_way_on(index);
                self.mark_way_on(rival);
            }
            if is_better {
                let nearest_to = |point: Vec2| flat::nearest_on_segment(point, edge.start, next.start);
                let bend = self.funnels.place(self.funnels.last_bend(funnel, middle));
                let least = scores.min_element().min(self.distance_by(index, nearest_to(bend)));
                let rest = limits.goal.map_or(0.0, |goal| nearest_to(goal.position.xz()).distance(goal.position.xz()));
                self.offer(across, funnel, [index, NONE], least + rest);
            }
        }
    }

    fn cross_links(&mut self, mesh: &NavMesh, index: u32, limits: &FieldLimits) {
        let polygon = self.entries[index as usize].polygon;
        for is_backward in [false, true].into_iter().take(1 + usize::from(limits.is_two_way)) {
            for (link_index, link) in mesh.links_at(polygon, is_backward) {
                if link.technique.needed_speed() > limits.top_speed {
                    continue;
                }
                let (near, far) = if is_backward { (link.to, link.from) } else { (link.from, link.to) };
                let is_slow = link.action() == Action::Climb && !limits.is_two_way;
                let effort = if is_slow { (mesh.metrics.speed / mesh.metrics.climb_speed).max(1.0) } else { 1.0 };
                let distance =
                    self.distance_by(index, near.position.xz()) + effort * near.position.distance(far.position);
                let key = (u64::MAX - u64::from(is_backward), link_index.into());
                if self.is_beyond(distance, limits) {
                    self.mark_way_on(index);
                } else if self.distance_to(far) > distance && self.beat_record(key, Vec3::splat(distance), index).0 {
                    let funnel = self.funnels.leap(
                        self.entries[index as usize].funnel,
                        [near, far].map(|end| end.position.xz()),
                        distance,
                    );
                    let rest = limits.goal.map_or(0.0, |goal| goal.position.xz().distance(far.position.xz()));
                    self.offer(far.polygon, funnel, [index, link_index], distance + rest);
                }
            }
        }
    }

    /// Also gives the entry that held the record.
    fn beat_record(&mut self, key: (u64, u64), scores: Vec3, index: u32) -> (bool, u32) {
        let record = self.records.entry(key).or_insert((Vec3::INFINITY, NONE));
        let (is_better, rival) = ((scores + WORTHWHILE).cmplt(record.0).any(), record.1);
        if is_better {
            *record = (record.0.min(scores), index);
        }
        (is_better, rival)
    }

    fn mark_way_on(&mut self, mut index: u32) {
        while let Some(entry) = self.entries.get_mut(index as usize).filter(|entry| !entry.leads_on) {
            (entry.leads_on, index) = (true, entry.parent);
        }
    }

    fn distance_by(&self, index: u32, point: Vec2) -> f32 {
        self.funnels.cost_to(self.entries[index as usize].funnel, point, 1.0)
    }

    /// Whether two ways that meet at `point` have come round something that is large enough to be chased round.
    fn closes_loop(&self, entries: [u32; 2], point: Vec2) -> bool {
        let [a, b] = entries.map(|index| self.funnels.last_bend(self.entries[index as usize].funnel, point));
        let heading = |bend: u32| (point - self.funnels.place(bend)).normalize_or_zero();
        a != b && heading(a).dot(heading(b)) < OPPOSED && self.funnels.span_between(a, b) > LEAST_LOOP
    }

    fn entries_into(&self, polygon: PolygonId) -> impl Iterator<Item = u32> + '_ {
        let last = self.last_entry.get(&polygon.bits()).copied();
        std::iter::successors(last, |&index| Some(self.entries[index as usize].sibling).filter(|&next| next != NONE))
    }

    /// Infinite if its polygon is out of range.
    pub fn distance_to(&self, spot: Spot) -> f32 {
        let distances = self.entries_into(spot.polygon).map(|index| self.distance_by(index, spot.position.xz()));
        distances.fold(f32::INFINITY, f32::min)
    }

    /// Along the shortest way. Zero if its polygon is out of range.
    pub fn heading_to_start(&self, spot: Spot) -> Vec2 {
        let point = spot.position.xz();
        let best = self.entries_into(spot.polygon).min_by_key(|&index| self.distance_by(index, point).to_bits());
        let bend = best.map(|index| self.funnels.last_bend(self.entries[index as usize].funnel, point));
        bend.map_or(Vec2::ZERO, |bend| (self.funnels.place(bend) - point).normalize_or_zero())
    }

    /// Otherwise it is in a dead end.
    pub fn leads_on(&self, polygon: PolygonId) -> bool {
        self.entries_into(polygon).any(|index| self.entries[index as usize].leads_on)
    }

    pub fn polygons(&self) -> &[PolygonId] {
        &self.polygons
    }

    pub fn work(&self) -> usize {
        self.entries.len()
    }

    /// The shortest way from `start`, where it was spread from, to `end`. Not for one that is two-way.
    pub fn plan(&self, mesh: &NavMesh, start: Spot, end: Spot) -> Option<Plan> {
        let distance = |index: &u32| self.distance_by(*index, end.position.xz());
        let last = self.entries_into(end.polygon).min_by_key(|index| distance(index).to_bits())?;
        let way_back =
            std::iter::successors(self.entries.get(last as usize), |entry| self.entries.get(entry.parent as usize));
        let transition = |entry: &Entry| match entry.link {
            NONE => {
                let [left, right] = [entry.funnel.left, entry.funnel.right].map(|bend| self.funnels.place(bend));
                Transition::Portal(Portal { polygon: entry.polygon, left, right })
            }
            link => Transition::Link(link),
        };
        let transitions: Vec<Transition> = way_back.filter(|entry| entry.parent != NONE).map(transition).collect();
        Some(Plan::new(mesh, &transitions, [start, end], distance(&last), true))
    }
}
