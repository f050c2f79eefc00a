//! Carves each floor down to the convex pieces on which the body fits.

use std::ops::Range;

use glam::{Vec2, Vec3Swizzles};

use super::Rules;
use super::blocker::{Kind, Obstacle};
use super::convex::{Cutter, Line, Vertex};
use super::floor::{Floor, Neighbour};
use super::fragments::Fragments;
use super::input::{Face, Plane, TileInput};
use super::lift::Lifts;
use super::postures::{self, Stance};
use super::rims::{Rim, Rims};
use super::rules::{APRON_FAR_OVERRUN, APRON_OVERRUN, MAX_GAIN, OVERHANG};
use crate::geometry::{Bounds, Outline, flat};
use crate::work;

/// Convex ground on one plane.
#[derive(Debug, Clone)]
pub(super) struct Piece {
    pub corners: Range<u32>,
    pub bounds: Bounds,
    pub plane: Plane,
    /// The triangle that holds it up.
    pub face: u32,
    /// Its plane does not give the height of the feet: it is a proxy's, or something that is not ground lifts them.
    pub is_rough: bool,
    pub stance: Stance,
}

/// The pieces of one tile. They overlap wherever the body can pass from one to another.
#[derive(Default)]
pub(super) struct Ground {
    pub pieces: Vec<Piece>,
    pub corners: Vec<Vertex>,
    pub next_line: u32,
}

impl Ground {
    pub fn corners_of(&self, piece: &Piece) -> &[Vertex] {
        &self.corners[piece.corners.start as usize..piece.corners.end as usize]
    }

    pub fn new_line(&mut self) -> u32 {
        self.next_line += 1;
        self.next_line - 1
    }

    /// Adds a piece like `model`, with other corners.
    pub fn add(&mut self, corners: &[Vertex], model: &Piece) {
        let start = self.corners.len() as u32;
        self.corners.extend_from_slice(corners);
        let bounds = model.plane.bounds_of(corners);
        self.pieces.push(Piece { corners: start..self.corners.len() as u32, bounds, ..*model });
    }
}

#[derive(Default)]
pub(super) struct Carver {
    ground: Ground,
    /// Of the floor in hand.
    neighbours: Vec<Neighbour>,
    /// Indices of neighbours, under a rank that puts the large ones first: they leave little for the small to cut.
    order: Vec<u64>,
    fragments: Fragments,
    lifts: Lifts,
    cutter: Cutter,
}

impl Carver {
    pub fn ground(&mut self) -> &mut Ground {
        &mut self.ground
    }

    /// Starts afresh, with the ground on which the body is upright or afloat.
    pub async fn carve(&mut self, input: &TileInput, rims: &Rims, rules: &Rules) {
        self.ground.pieces.clear();
        self.ground.corners.clear();
        self.ground.next_line = input.first_free_line();
        self.carve_floors(input, rims, rules, |_, _| true).await;
    }

    /// Adds the ground for the `crouched` body, of those floors that something may hang over.
    pub async fn carve_low(&mut self, input: &TileInput, rims: &Rims, crouched: &Rules, upright: &Rules) {
        let is_wanted = |face: u32, floor: &Floor| {
            (face as usize) < input.first_swim_plane && postures::may_be_low(floor, input, upright)
        };
        self.carve_floors(input, rims, crouched, is_wanted).await;
    }

    async fn carve_floors(
        &mut self,
        input: &TileInput,
        rims: &Rims,
        rules: &Rules,
        is_wanted: impl Fn(u32, &Floor) -> bool,
    ) {
        let carve = |carver: &mut Self, plane: Plane, face: u32, strip: f32| {
            let bounds = plane.bounds_of(&carver.cutter.corners);
            let floor = Floor::new(plane, bounds, input.faces[face as usize].slack, strip, rules);
            if is_wanted(face, &floor) {
                carver.carve_floor(&floor, face, input, rims);
            }
        };
        let borders = [(); 4].map(|()| self.ground.new_line());
        let half = input.half_size;
        let corner = |i: usize, x: f32, z: f32| Vertex { at: Vec2::new(x, z).as_dvec2(), line: borders[i] };
        let tile = [corner(0, -half, -half), corner(1, half, -half), corner(2, half, half), corner(3, -half, half)];
        for (index, face) in input.faces.iter().enumerate() {
            if let Some(plane) =
                face.plane.filter(|_| face.is_ground && input.boxes[index].overlaps(&input.window(OVERHANG)))
                && self.lay_floor(&tile, face, &input.boxes[index])
            {
                // Its outline may move outward, over the edge of a tread.
                carve(self, plane, index as u32, 2.0 * MAX_GAIN as f32);
                work::pause().await;
            }
        }
        for step in &rims.steps {
            if self.lay_apron(&tile, step, rules.apron - input.faces[step.face as usize].slack) {
                // With nothing under the centre, any tread under the foot may hold the body up.
                carve(self, step.plane, step.face, rules.metrics.foot_radius);
                work::pause().await;
            }
        }
    }

    fn lay_floor(&mut self, tile: &[Vertex], face: &Face, bounds: &Bounds) -> bool {
        let sides = flat::ring(&face.triangle.0).zip(face.shared_lines).map(|((a, b), shared)| match shared {
            Some(id) => Line::left_of(a.xz(), b.xz(), id),
            None => {
                let line = Line::left_of(a.xz(), b.xz(), self.ground.new_line());
                Line { offset: line.offset + f64::from(OVERHANG), ..line }
            }
        });
        if !self.cutter.intersect(tile, sides) {
            return false;
        }
        // The overhang of a sliver would run far past its tip.
        let (min, max) = (bounds.min.xz() - 2.0 * OVERHANG, bounds.max.xz() + 2.0 * OVERHANG);
        let frame = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        face.shared_lines.iter().all(Option::is_some) || self.keep_within(&frame)
    }

    /// A strip beyond a step, on which the body is held up by the ground behind it.
    fn lay_apron(&mut self, tile: &[Vertex], step: &Rim, depth: f32) -> bool {
        let (start, end, lengthwise) = (step.start.xz(), step.end.xz(), step.outward.perp() * depth);
        let (back, out) = (step.outward * -OVERHANG, step.outward * depth);
        let (near, far) = (lengthwise * APRON_OVERRUN, lengthwise * APRON_FAR_OVERRUN);
        self.cutter.load(tile);
        self.keep_within(&[start - near + back, start - far + out, end + far + out, end + near + back])
    }

    fn keep_within(&mut self, frame: &[Vec2]) -> bool {
        flat::ring(frame).all(|(a, b)| self.cutter.keep(&Line::left_of(a, b, self.ground.new_line())))
    }

    /// Carves the polygon that is in the cutter.
    ///
    /// In detailed places most floors vanish, so it looks no further afield than what is left of this one needs.
    fn carve_floor(&mut self, floor: &Floor, face: u32, input: &TileInput, rims: &Rims) {
        let &Floor { plane, bounds, strip, rules, .. } = floor;
        self.fragments.begin(&self.cutter.corners, plane);
        self.neighbours.clear();
        let column = floor.surroundings(&bounds, 0.0, floor.heights());
        // In foliage, the few faces right over the middle of a leaf are enough to take all of it.
        let is_small = (bounds.max - bounds.min).xz().max_element() < 2.0 * rules.clearance;
        let middle = Bounds::around([bounds.center()]);
        let core = if is_small { floor.surroundings(&middle, 0.0, floor.heights()) } else { column };
        self.subtract_faces(floor, &core, &Bounds::EMPTY, input);
        if is_small && !self.fragments.is_empty() {
            self.subtract_faces(floor, &column, &core, input);
        }
        if !self.fragments.is_empty() {
            self.subtract_ledges(floor, input, rims);
        }
        if !self.fragments.is_empty() {
            let around = floor.surroundings(&self.fragments.bounds(), rules.reach(), floor.heights());
            self.subtract_faces(floor, &around, &column, input);
        }
        if self.fragments.is_empty() {
            return;
        }
        let Self { ground, neighbours, fragments, lifts, .. } = self;
        neighbours
            .retain(|near| fragments.may_be_near(&input.boxes[near.face as usize], rules.reach().max(2.0 * strip)));
        lifts.find(floor, neighbours, input);
        lifts.carve_under_ceilings(floor, neighbours, input, fragments, &mut ground.next_line);
        let stance = Stance::on(face, input, rules);
        for fragment in 0..fragments.count() {
            let is_rough =
                floor.slack > 0.0 || stance == Stance::Crouched || lifts.roughens(floor, fragments, fragment);
            ground.add(fragments.corners(fragment), &Piece { corners: 0..0, bounds, plane, face, is_rough, stance });
        }
    }

    /// Subtracts the faces that touch `within`, but not those that touch `done`.
    fn subtract_faces(&mut self, floor: &Floor, within: &Bounds, done: &Bounds, input: &TileInput) {
        let Self { ground, neighbours, order, fragments, .. } = self;
        let (rules, mut seen) = (floor.rules, 0);
        order.clear();
        input.tree.overlapping(within, |index| {
            let (face, bounds) = (&input.faces[index], &input.boxes[index]);
            seen += 1;
            let Some(near) = floor.neighbour(index, face).filter(|_| !bounds.overlaps(done)) else { return };
            let may_cover = face.is_ground && near.lowest <= rules.metrics.step;
            if may_cover || floor.is_wall(near, face) {
                let size = (bounds.max - bounds.min).xz().length_squared();
                let rank = if may_cover { 0 } else { !size.to_bits() };
                order.push(u64::from(rank) << 32 | neighbours.len() as u64);
            }
            neighbours.push(near);
        });
        order.sort_unstable();
        work::count(30 + 2 * seen + order.len());
        for &entry in order.iter() {
            let near = neighbours[entry as u32 as usize];
            let (face, bounds) = (&input.faces[near.face as usize], &input.boxes[near.face as usize]);
            if !fragments.may_be_near(bounds, rules.reach()) {
                continue;
            }
            work::count(15);
            if face.is_ground
                && let Some(cover) = floor.cover(near, face, bounds)
            {
                fragments.subtract(&cover, None, rules, &mut ground.next_line);
            }
            if let Some(wall) = floor.wall(near, face) {
                fragments.subtract(&wall, None, rules, &mut ground.next_line);
            }
            if fragments.is_empty() {
                return;
            }
        }
    }

    fn subtract_ledges(&mut self, floor: &Floor, input: &TileInput, rims: &Rims) {
        let Self { ground, fragments, .. } = self;
        let (rules, plane) = (floor.rules, &floor.plane);
        let (low, high) = (-rules.metrics.storey_gap(), rules.metrics.step);
        rims.ledge_tree.any_overlapping(
            &floor.surroundings(&fragments.bounds(), rules.reach(), [low, high]),
            |index| {
                let ledge = &rims.ledges[index];
                let mut part = Outline::new(&[ledge.start, ledge.end]);
                if part.keep(|end| plane.rise_of(end) - low) && part.keep(|end| high - plane.rise_of(end)) {
                    let (kind, slack) =
                        (Kind::Ledge { outward: ledge.outward }, input.faces[ledge.face as usize].slack);
                    fragments.subtract(&Obstacle::new(part, kind, slack, rules), None, rules, &mut ground.next_line);
                }
                fragments.is_empty()
            },
        );
    }
}
