//! Carves each floor down to the convex pieces on which the body fits.

use std::ops::Range;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Rules;
use super::blocker::{Blocker, Kind, Obstacle};
use super::convex::{self, Cutter, Fit, Line, Vertex};
use super::input::{Face, Plane, TileInput};
use super::lift::Lifts;
use super::rims::{Rim, Rims};
use super::rules::{APRON_FAR_OVERRUN, APRON_OVERRUN, FLUSH, MAX_GAIN, OVERHANG};
use crate::geometry::{Bounds, Outline, flat};

/// Convex ground on one plane.
#[derive(Debug, Clone)]
pub(super) struct Piece {
    pub corners: Range<u32>,
    pub bounds: Bounds,
    pub plane: Plane,
    /// The triangle that holds it up.
    pub face: u32,
    /// Something low that is not ground lies on it or beside it, so its plane does not give the height of the feet.
    pub is_rough: bool,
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
        let bounds = bounds_on(&model.plane, corners);
        self.pieces.push(Piece { corners: start..self.corners.len() as u32, bounds, ..*model });
    }
}

fn bounds_on(plane: &Plane, corners: &[Vertex]) -> Bounds {
    Bounds::around(corners.iter().map(|corner| corner.at.as_vec2()).map(|at| flat::at_height(at, plane.at(at))))
}

/// A piece of the floor in hand.
#[derive(Clone)]
struct Fragment {
    corners: Range<usize>,
    min: Vec2,
    max: Vec2,
}

impl Fragment {
    fn new(pool: &[Vertex], start: usize) -> Self {
        let (min, max) = convex::extent(&pool[start..]);
        Self { corners: start..pool.len(), min, max }
    }

    fn may_meet(&self, obstacle: &Obstacle) -> bool {
        self.min.cmplt(obstacle.max).all() && obstacle.min.cmplt(self.max).all()
    }
}

#[derive(Default)]
pub(super) struct Carver {
    ground: Ground,
    obstacles: Vec<Obstacle>,
    /// Indices of obstacles, after a rank that puts the large ones first: they leave little for the small to cut.
    order: Vec<(u32, u32)>,
    lifts: Lifts,
    blocker: Blocker,
    lifter_blocker: Blocker,
    fragments: Vec<Fragment>,
    pool: Vec<Vertex>,
    cutter: Cutter,
    shadow: Cutter,
}

impl Carver {
    pub fn carve(&mut self, input: &TileInput, rims: &Rims, rules: &Rules) -> &mut Ground {
        self.ground.pieces.clear();
        self.ground.corners.clear();
        self.ground.next_line = input.first_free_line();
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
                self.carve_floor(plane, index as u32, 2.0 * MAX_GAIN as f32, input, rims, rules);
            }
        }
        for step in &rims.steps {
            if self.lay_apron(&tile, step, rules) {
                // With nothing under the centre, any tread under the foot may hold the body up.
                self.carve_floor(step.plane, step.face, rules.metrics.foot_radius, input, rims, rules);
            }
        }
        &mut self.ground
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
    fn lay_apron(&mut self, tile: &[Vertex], step: &Rim, rules: &Rules) -> bool {
        let (start, end, lengthwise) = (step.start.xz(), step.end.xz(), step.outward.perp() * rules.apron);
        let (back, out) = (step.outward * -OVERHANG, step.outward * rules.apron);
        let (near, far) = (lengthwise * APRON_OVERRUN, lengthwise * APRON_FAR_OVERRUN);
        self.cutter.load(tile);
        self.keep_within(&[start - near + back, start - far + out, end + far + out, end + near + back])
    }

    fn keep_within(&mut self, frame: &[Vec2]) -> bool {
        flat::ring(frame).all(|(a, b)| self.cutter.keep(&Line::left_of(a, b, self.ground.new_line())))
    }

    /// Carves the polygon that is in the cutter. Within `strip` metres of a higher tread, the feet may be on that.
    fn carve_floor(&mut self, plane: Plane, face: u32, strip: f32, input: &TileInput, rims: &Rims, rules: &Rules) {
        self.pool.clear();
        self.pool.extend_from_slice(&self.cutter.corners);
        self.fragments.clear();
        self.fragments.push(Fragment::new(&self.pool, 0));
        let bounds = bounds_on(&plane, &self.pool);
        self.obstacles.clear();
        self.lifts.clear();
        self.gather_faces(&plane, &bounds, strip, input, rules);
        self.gather_ledges(&plane, &bounds, rims, rules);

        let rank = |obstacle: &Obstacle| match obstacle.kind {
            Kind::Cover => 0,
            Kind::Column => u32::MAX,
            _ => !(obstacle.max - obstacle.min).length_squared().to_bits(),
        };
        self.order.clear();
        self.order.extend(self.obstacles.iter().map(rank).zip(0..));
        self.order.sort_unstable();
        for i in 0..self.order.len() {
            self.subtract(self.order[i].1 as usize, &plane, rules);
            if self.fragments.is_empty() {
                return;
            }
        }

        for fragment in &self.fragments {
            let corners = &self.pool[fragment.corners.clone()];
            let mut near =
                self.lifts.lifters.iter().map(|lifter| &lifter.obstacle).filter(|lifter| fragment.may_meet(lifter));
            let is_rough = near.any(|lifter| match lifter.kind {
                Kind::Tread { .. } => false,
                Kind::Cover => {
                    self.blocker.build(lifter, &plane, rules, &mut self.ground.next_line);
                    self.shadow.intersect(corners, self.blocker.lines.iter().copied())
                }
                _ => true,
            });
            self.ground.add(corners, &Piece { corners: 0..0, bounds, plane, face, is_rough });
        }
    }

    fn gather_faces(&mut self, floor: &Plane, bounds: &Bounds, strip: f32, input: &TileInput, rules: &Rules) {
        /// Lets a ceiling that is exactly as high as the body pass in spite of rounding.
        const HEAD_ROUNDING: f32 = 0.001;
        /// Keeps a slope that is exactly at the limit from touching its own foot.
        const SLOPE_LENIENCE: f32 = 1.02;
        /// A wall whose knee is hardly above a step is not worth tapering.
        const LEAST_TAPER: f32 = 1.07;
        /// In metres. A lower step does not lift a head visibly into a ceiling.
        const LEAST_STEP: f32 = 0.02;
        let body = &rules.metrics;
        // On a slope the round of the head is nearer to a ceiling that slopes the same way.
        let top = body.head + body.radius * (1.0 + floor.gradient.length_squared()).sqrt() - HEAD_ROUNDING;
        let mut reach = bounds.grown(Vec3::new(1.0, floor.gradient.length(), 1.0) * rules.reach());
        reach.min.y += FLUSH;
        reach.max.y += top + rules.highest_lift();
        let (inner_min, inner_max) = (bounds.min.xz() + 2.0 * OVERHANG, bounds.max.xz() - 2.0 * OVERHANG);
        input.tree.overlapping(&reach, |index| {
            let face = &input.faces[index];
            let rises = Vec3::from(face.triangle.0.map(|corner| floor.rise_of(corner)));
            let (lowest, highest) = (rises.min_element(), rises.max_element());
            if highest <= FLUSH || lowest >= top + rules.highest_lift() {
                return;
            }
            let own = &input.boxes[index];
            let lies_over = own.min.xz().cmplt(inner_max).all() && inner_min.cmplt(own.max.xz()).all();
            if lies_over
                && lowest <= body.step
                && !face.is_upright
                && let Some(part) = face.part_between(floor, FLUSH, top)
            {
                let cover = Obstacle::new(part, Kind::Cover, rules);
                if face.is_ground { self.obstacles.push(cover) } else { self.lifts.add_bump(cover, floor, rules) }
            }
            if face.is_ground
                && (LEAST_STEP..=body.step).contains(&lowest)
                && let Some(part) = face.part_between(floor, FLUSH, top)
            {
                self.lifts.add_bump(Obstacle::new(part, Kind::Tread { strip }, rules), floor, rules);
            }
            let mut is_tapered = false;
            if highest > body.step
                && lowest < top
                && let Some(part) = face.part_between(floor, body.step, top)
            {
                let turn = face.plane.map_or(0.0, |plane| plane.gradient.distance(floor.gradient));
                let ramp = face.is_ground.then_some(turn);
                let knee = body.knee(rules.clearance * SLOPE_LENIENCE, body.max_grade.max(turn), ramp);
                is_tapered = knee > body.step * if face.plane.is_some() { 1.0 } else { LEAST_TAPER };
                self.obstacles.push(Obstacle::new(
                    part,
                    Kind::Wall { knee: if is_tapered { knee } else { 0.0 } },
                    rules,
                ));
            }
            self.lifts.add_face(index, face, lowest, is_tapered, floor, rules);
        });
        self.obstacles.extend(self.lifts.ceilings(&input.faces, floor, top, rules));
    }

    fn gather_ledges(&mut self, floor: &Plane, bounds: &Bounds, rims: &Rims, rules: &Rules) {
        let (low, high) = (-rules.metrics.storey_gap(), rules.metrics.step);
        let mut reach = bounds.grown(Vec3::new(1.0, floor.gradient.length(), 1.0) * rules.reach());
        reach.min.y += low;
        reach.max.y += high;
        rims.ledge_tree.overlapping(&reach, |index| {
            let ledge = &rims.ledges[index];
            let mut part = Outline::new(&[ledge.start, ledge.end]);
            if part.keep(|end| floor.rise_of(end) - low) && part.keep(|end| high - floor.rise_of(end)) {
                self.obstacles.push(Obstacle::new(part, Kind::Ledge { outward: ledge.outward }, rules));
            }
        });
    }

    fn subtract(&mut self, obstacle: usize, floor: &Plane, rules: &Rules) {
        let obstacle = &self.obstacles[obstacle];
        let mut is_built = false;
        for i in (0..self.fragments.len()).rev() {
            if !self.fragments[i].may_meet(obstacle) {
                continue;
            }
            if !std::mem::replace(&mut is_built, true) {
                self.blocker.build(obstacle, floor, rules, &mut self.ground.next_line);
                if let Some(lifter) = obstacle.lifter.map(|index| &self.lifts.lifters[index].obstacle) {
                    self.lifter_blocker.build(lifter, floor, rules, &mut self.ground.next_line);
                    self.blocker.lines.extend_from_slice(&self.lifter_blocker.lines);
                }
            }
            let corners = &self.pool[self.fragments[i].corners.clone()];
            let lines = &self.blocker.lines;
            if !self.shadow.intersect(corners, lines.iter().copied())
                || self.blocker.spares(obstacle, &self.shadow.corners)
            {
                continue;
            }
            self.cutter.load(corners);
            self.fragments.swap_remove(i);
            for line in lines.iter().filter(|line| self.shadow.corners.iter().any(|corner| corner.line == line.id)) {
                if convex::fit(&self.cutter.corners, line) == Fit::Astride {
                    let start = self.pool.len();
                    convex::push_inside(&self.cutter.corners, &line.opposite(), &mut self.pool);
                    self.fragments.push(Fragment::new(&self.pool, start));
                    self.cutter.keep(line);
                }
            }
        }
    }
}
